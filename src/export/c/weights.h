/* ---- Weighing cells: each free cell of an open set gets 2^-(the set's free cells) ---- */

#define TTT_WORDS @WORDS@

/* Exact, in units of 2^-TTT_IN_A_ROW, with the lowest word first. */
typedef struct {
    uint32_t of[TTT_CELLS + 1][TTT_WORDS];
} ttt_weights;

/* Adds a set, unless `blocker` has a mark in it. */
static inline void ttt_weigh(ttt_weights *weights, const ttt_board *board, const ttt_cell *set, unsigned size, char blocker) {
    unsigned power = TTT_IN_A_ROW;
    for (unsigned i = 0; i < size; i++) {
        if (board->marks[set[i]] == blocker) return;
        power -= !board->marks[set[i]];
    }
    for (unsigned i = 0; i < size; i++) {
        uint32_t carry = board->marks[set[i]] ? 0 : (uint32_t)1 << power % 32;
        for (unsigned word = power / 32; carry && word < TTT_WORDS; word++) {
            weights->of[set[i]][word] += carry;
            carry = weights->of[set[i]][word] < carry;
        }
    }
}

/* The lowest of the heaviest cells, or 0 if none weighs anything. */
static inline unsigned ttt_heaviest(const ttt_weights *weights) {
    unsigned best = 0;
    for (unsigned cell = 1; cell <= TTT_CELLS; cell++) {
        unsigned word = TTT_WORDS - 1;
        while (word && weights->of[cell][word] == weights->of[best][word]) word--;
        if (weights->of[cell][word] > weights->of[best][word]) best = cell;
    }
    return best;
}
