/* ---- The table, a proof. Its states are patterns, which a symmetry lays on the board ---- */

#define TTT_HAS_DISTANT @DISTANT@

enum { TTT_WON, TTT_CHOICE, TTT_PAIRING, TTT_REGIONS, TTT_POTENTIAL, TTT_DISTANT };

typedef @NUMBER@ ttt_number;

/* states:   each is its kind, and then numbers of seven bits a byte, as the functions below read them
 * images:   for each symmetry, the board's cell for each of a state's; 0 off the board
 * composed: for each symmetry in force and each that an answer names, the one in force after that
 * spans:    how far the second cell of a pair may be from its first */
@ARRAYS@

/* A state by where it starts, or 0 for none, and the symmetry in force. */
typedef struct {
    ttt_number state, symmetry;
} ttt_cursor;

/* Where a game stands in the table, and in each part that it has entered; all zero once it has left. */
typedef struct {
    ttt_cursor cursors[@CURSORS@];
#if TTT_HAS_DISTANT
    ttt_pairs pairs;
#endif
} ttt_walk;

static inline ttt_number ttt_next(ttt_number *at) {
    ttt_number number = 0;
    for (uint8_t shift = 0;; shift = (uint8_t)(shift + 7)) {
        uint8_t byte = (uint8_t)TTT_READ(ttt_states[*at]);
        ++*at;
        number = (ttt_number)(number | (ttt_number)(byte & 127) << shift);
        if (byte < 128) return number;
    }
}

static inline unsigned ttt_image(const ttt_cursor *cursor, ttt_number cell) {
    return (unsigned)TTT_READ(ttt_images[cursor->symmetry * @ROW@ + cell]);
}

/* Reads so many cells, and says whether the input is among them. */
static inline int ttt_lists(const ttt_cursor *cursor, ttt_number *at, ttt_number count, unsigned input) {
    int is_listed = 0;
    while (count--) is_listed |= ttt_image(cursor, ttt_next(at)) == input;
    return is_listed;
}

/* Reads an answer: a reply, a symmetry, and how far back its target starts. It gives the reply. */
static inline unsigned ttt_answer(ttt_cursor *cursor, ttt_number *at) {
    unsigned reply = ttt_image(cursor, ttt_next(at));
    ttt_number named = ttt_next(at);
    cursor->symmetry = (ttt_number)TTT_READ(ttt_composed[cursor->symmetry * @NAMED@ + named]);
    cursor->state = (ttt_number)(cursor->state - ttt_next(at));
    return reply;
}

/* Lists of inputs, each with its answer. The last is empty, and stands for any other cell. */
static inline unsigned ttt_choice(ttt_cursor *cursor, ttt_number at, unsigned input) {
    for (ttt_number count; (count = ttt_next(&at)) != 0 && !ttt_lists(cursor, &at, count, input);) {
        ttt_cursor not_taken = *cursor;
        ttt_answer(&not_taken, &at);
    }
    return ttt_answer(cursor, &at);
}

/* The input's partner, or 0. A pair is the step to its first cell, and the place of its span. */
static inline unsigned ttt_partner(const ttt_cursor *cursor, ttt_number *at, unsigned input) {
    ttt_number first = 0;
    for (ttt_number count = ttt_next(at); count; count--) {
        ttt_number pair = ttt_next(at), span = (ttt_number)TTT_READ(ttt_spans[pair % (1u << @SPAN_BITS@)]);
        first = (ttt_number)(first + (pair >> @SPAN_BITS@));
        unsigned a = ttt_image(cursor, first), b = ttt_image(cursor, (ttt_number)(first + span));
        if (a == input || b == input) return a + b - input;
    }
    return 0;
}

/* Lists of cells, each with the offset of its cursor and a target. It gives the input's offset, or 0. */
static inline ttt_number ttt_region(const ttt_cursor *cursor, ttt_number *at, unsigned input) {
    for (ttt_number count; (count = ttt_next(at)) != 0; ttt_next(at)) {
        int is_inside = ttt_lists(cursor, at, count, input);
        ttt_number offset = ttt_next(at);
        if (is_inside) return offset;
    }
    return 0;
}

/* Lists of cells, of which the computer needs one each. */
static inline unsigned ttt_potential(const ttt_cursor *cursor, ttt_number at, const ttt_board *board) {
    ttt_weights weights;
    ttt_cell set[TTT_IN_A_ROW];
    memset(&weights, 0, sizeof weights);
    for (unsigned size; (size = (unsigned)ttt_next(&at)) != 0;) {
        for (unsigned i = 0; i < size; i++) set[i] = (ttt_cell)ttt_image(cursor, ttt_next(&at));
        ttt_weigh(&weights, board, set, size, 'O');
    }
    return ttt_heaviest(&weights);
}

/* Both of these give the cell that the table wants, or 0 if any will do. */
static inline unsigned ttt_enter(ttt_walk *walk, int computer_first) {
    ttt_number at = walk->cursors[0].state = computer_first ? @O_FIRST@ : @X_FIRST@;
    return at ? ttt_answer(walk->cursors, &at) : 0;
}

static inline unsigned ttt_follow(ttt_walk *walk, const ttt_board *board, unsigned input) {
    for (ttt_cursor *cursor = walk->cursors; cursor->state;) {
        ttt_number at = cursor->state, offset = 1, back;
        unsigned partner;
        switch (ttt_next(&at)) {
        case TTT_CHOICE:
            return ttt_choice(cursor, at, input);
        case TTT_POTENTIAL:
            return ttt_potential(cursor, at, board);
        case TTT_PAIRING:
            if ((partner = ttt_partner(cursor, &at, input)) != 0) return partner;
            break;
        case TTT_REGIONS:
            if ((offset = ttt_region(cursor, &at, input)) == 0) return 0;
            break;
#if TTT_HAS_DISTANT
        case TTT_DISTANT:
            if (!walk->pairs.is_made) ttt_make_pairs(&walk->pairs, board, input);
            for (unsigned i = 0; i < 6; i++) {
                if (walk->pairs.cells[i] == input) return walk->pairs.cells[i ^ 1];
            }
            break;
#endif
        default:
            return 0;
        }
        /* The input goes on to a part, which starts when it gets its first. */
        if ((back = ttt_next(&at)) == 0) return 0;
        if (!cursor[offset].state) {
            cursor[offset].state = (ttt_number)(cursor->state - back);
            cursor[offset].symmetry = cursor->symmetry;
        }
        cursor += offset;
    }
    return 0;
}
