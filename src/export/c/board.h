/* ---- The board and its rules ---- */

#define TTT_WIDTH @WIDTH@
#define TTT_HEIGHT @HEIGHT@
#define TTT_LAYERS @LAYERS@
#define TTT_CELLS @CELLS@
#define TTT_IN_A_ROW @LINE@
#define TTT_SETS @SETS@
/* Whether completing a set loses. */
#define TTT_MISERE @MISERE@
/* The side that wins by blocking every set: 1 for the first to move, 2 for the second, or 0. */
#define TTT_BREAKER @BREAKER@
/* How many marks a side keeps; 0 for all. */
#define TTT_MARKS @MARKS@

/* The computer's result. Only a plain table's ttt_outcome gives TTT_OPEN. */
enum { TTT_PLAYING, TTT_WIN, TTT_DRAW, TTT_LOSS, TTT_OPEN };

typedef @CELL@ ttt_cell;

/* Each winning set takes TTT_IN_A_ROW places, and a smaller one is filled up with 0. Then come
 * the marks that each side starts with, up to a 0. */
@ARRAYS@

typedef struct {
    char marks[TTT_CELLS + 1];
    char breaker;
    uint8_t result;
    unsigned free_cells;
#if TTT_MARKS
    unsigned plies;
    ttt_cell moves[@PLIES@];
#endif
} ttt_board;

static inline void ttt_put(ttt_board *board, unsigned cell, char mark) {
    board->marks[cell] = mark;
    board->free_cells--;
}

static inline void ttt_set_up(ttt_board *board, char first, char second) {
    unsigned i, cell;
    memset(board, 0, sizeof *board);
    board->free_cells = TTT_CELLS;
    board->breaker = TTT_BREAKER == 1 ? first : TTT_BREAKER == 2 ? second : '\0';
    for (i = 0; (cell = TTT_READ(ttt_set_up_first[i])) != 0; i++) ttt_put(board, cell, first);
    for (i = 0; (cell = TTT_READ(ttt_set_up_second[i])) != 0; i++) ttt_put(board, cell, second);
    if (!board->free_cells) board->result = TTT_DRAW;
}

static inline int ttt_is_free(const ttt_board *board, unsigned cell) {
    return cell >= 1 && cell <= TTT_CELLS && !board->marks[cell];
}

/* A set's cell, or 0 past its end. */
static inline unsigned ttt_cell_of(unsigned set, unsigned i) {
    return i < TTT_IN_A_ROW ? TTT_READ(ttt_sets[(size_t)set * TTT_IN_A_ROW + i]) : 0u;
}

/* The mark that goes with a side's next move, or 0. */
static inline unsigned ttt_vanishing(const ttt_board *board, char mark) {
#if TTT_MARKS
    for (unsigned back = 2 * TTT_MARKS - 1; back <= 2 * TTT_MARKS && back <= board->plies; back++) {
        unsigned cell = board->moves[board->plies - back];
        if (board->marks[cell] == mark) return cell;
    }
#endif
    (void)board, (void)mark;
    return 0;
}

static inline int ttt_blocks_all(const ttt_board *board, char mark, unsigned with) {
    for (unsigned set = 0; set < TTT_SETS; set++) {
        unsigned i = 0, cell;
        while ((cell = ttt_cell_of(set, i)) != 0 && cell != with && board->marks[cell] != mark) i++;
        if (!cell) return 0;
    }
    return 1;
}

/* The lowest free cell from `low` to `high` with which a side would end the game, or 0. */
static inline unsigned ttt_finishing(const ttt_board *board, char mark, unsigned low, unsigned high) {
    unsigned found = 0, vanishing = ttt_vanishing(board, mark);
    if (TTT_BREAKER && mark == board->breaker) {
        while (low <= high && (board->marks[low] || !ttt_blocks_all(board, mark, low))) low++;
        return low <= high ? low : 0;
    }
    for (unsigned set = 0; set < TTT_SETS; set++) {
        unsigned lacking = 0, cell;
        for (unsigned i = 0; (cell = ttt_cell_of(set, i)) != 0; i++) {
            if (board->marks[cell] == mark && cell != vanishing) continue;
            if (board->marks[cell] || lacking || cell < low || cell > high) break;
            lacking = cell;
        }
        if (!cell && lacking) found = high = lacking;
    }
    return found;
}

#if TTT_MARKS
/* Takes the oldest mark away. A third repetition is a draw, and so is the longest game. */
static inline void ttt_age(ttt_board *board, unsigned cell) {
    const unsigned kept = 2 * TTT_MARKS;
    unsigned plies = ++board->plies, times = 0;
    board->moves[plies - 1] = (ttt_cell)cell;
    if (plies > kept) {
        board->marks[board->moves[plies - kept - 1]] = 0;
        board->free_cells++;
    }
    for (unsigned end = plies; end >= kept; end -= 2) {
        times += !memcmp(board->moves + end - kept, board->moves + plies - kept, kept * sizeof(ttt_cell));
    }
    if (!board->result && (times >= 3 || plies == @PLIES@)) board->result = TTT_DRAW;
}
#endif

/* Takes a free cell. */
static inline void ttt_play(ttt_board *board, unsigned cell, char mark) {
    if (ttt_finishing(board, mark, cell, cell)) board->result = (mark == 'O') != TTT_MISERE ? TTT_WIN : TTT_LOSS;
    ttt_put(board, cell, mark);
#if TTT_MARKS
    ttt_age(board, cell);
#endif
    if (!board->result && !board->free_cells) board->result = TTT_DRAW;
}
