/* ---- The table, a Moore machine. It can also be stepped by itself:
 *
 *     ttt_state state = TTT_X_FIRST;       or TTT_O_FIRST, whose move is the opening
 *     state = ttt_step(state, cell);       X took `cell`; TTT_NO_STATE if there is no such move
 *     ttt_move(state);                     the computer's cell, or 0 for none
 *     ttt_outcome(state);                  TTT_PLAYING until the game ends, or TTT_OPEN where the table does
 */

typedef @STATE@ ttt_state;

/* The start states. One that was not exported is TTT_NO_STATE. */
#define TTT_NO_STATE 0
#define TTT_X_FIRST @X_FIRST@
#define TTT_O_FIRST @O_FIRST@

/* A state outputs 8 * move + outcome. Its transitions are at offsets[state] and on, up to
 * offsets[state + 1], in inputs and targets. */
@ARRAYS@

static inline unsigned ttt_move(ttt_state state) { return (unsigned)(TTT_READ(ttt_outputs[state]) >> 3); }

static inline int ttt_outcome(ttt_state state) { return TTT_READ(ttt_outputs[state]) & 7; }

static inline ttt_state ttt_step(ttt_state state, unsigned cell) {
    @OFFSET@ end = TTT_READ(ttt_offsets[state + 1]);
    for (@OFFSET@ i = TTT_READ(ttt_offsets[state]); i < end; i++) {
        if (TTT_READ(ttt_inputs[i]) == cell) return TTT_READ(ttt_targets[i]);
    }
    return TTT_NO_STATE;
}

/* Where a game stands in the table; all zero once it has left. */
typedef struct {
    ttt_state state;
} ttt_walk;

/* Both of these give the cell that the table wants, or 0. */
static inline unsigned ttt_enter(ttt_walk *walk, int computer_first) {
    walk->state = computer_first ? TTT_O_FIRST : TTT_X_FIRST;
    return ttt_move(walk->state);
}

static inline unsigned ttt_follow(ttt_walk *walk, const ttt_board *board, unsigned input) {
    (void)board;
    walk->state = ttt_step(walk->state, input);
    return ttt_move(walk->state);
}
