/* ---- The pairs around the opponent's only two marks, if an open line of five holds both ---- */

/* Three pairs, one after the other. A cell is 0 past the edge, or past a mark of the computer's. */
typedef struct {
    uint8_t is_made;
    ttt_cell cells[6];
} ttt_pairs;

/* The cell that lies so many steps from another, or 0 unless the way there is open. */
static inline unsigned ttt_along(const ttt_board *board, unsigned from, int direction, int steps) {
    int right = direction == 1 ? 0 : direction == 3 ? -1 : 1, down = direction > 0, sign = steps < 0 ? -1 : 1;
    int column = (int)(from - 1) % TTT_WIDTH, row = (int)(from - 1) / TTT_WIDTH;
    for (; steps; steps -= sign) {
        column += sign * right;
        row += sign * down;
        if (column < 0 || column >= TTT_WIDTH || row < 0 || row >= TTT_HEIGHT) return 0;
        from = (unsigned)(row * TTT_WIDTH + column + 1);
        if (board->marks[from] == 'O') return 0;
    }
    return from;
}

/* `input` is the opponent's latest mark, which does not count. */
static inline void ttt_make_pairs(ttt_pairs *pairs, const ttt_board *board, unsigned input) {
    /* For marks 1 to 4 steps apart, in steps from the first; 0 is none. */
    static const int8_t steps[4][6] = {{-2, -1, 2, 3, 0, 0}, {-2, -1, 1, 3, 4, 5}, {-2, -1, 1, 2, 4, 5}, {-2, -1, 1, 2, 5, 6}};
    unsigned marks[2] = {0, 0}, count = 0;
    pairs->is_made = 1;
    for (unsigned cell = 1; cell <= TTT_CELLS; cell++) {
        if (board->marks[cell] == 'X' && cell != input) marks[count++ % 2] = cell;
    }
    for (int direction = 0; count == 2 && direction < 4; direction++) {
        int gap = 4, room = 0;
        while (gap && ttt_along(board, marks[0], direction, gap) != marks[1]) gap--;
        for (int i = gap - 4; gap && i <= 4; i++) room += ttt_along(board, marks[0], direction, i) != 0;
        for (int i = 0; room >= 5 && i < 6 && steps[gap - 1][i]; i++) {
            pairs->cells[i] = (ttt_cell)ttt_along(board, marks[0], direction, steps[gap - 1][i]);
        }
    }
}
