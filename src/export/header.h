/* A strategy for @RULES@, as a Moore machine. Written by `generator dump --format c`.
 *
 * The computer is O. Cells are numbered from 1, row by row from the top left.
 *
 *     ttt_state state = TTT_X_FIRST;       or TTT_O_FIRST, whose move is the opening
 *     state = ttt_step(state, cell);       X took `cell`; TTT_NO_STATE if there is no such move
 *     ttt_move(state);                     the computer's cell, or 0 for none
 *     ttt_outcome(state);                  TTT_PLAYING until the game ends
 */
#ifndef TTT_DFA_H
#define TTT_DFA_H @CHECKSUM@

#include <stdint.h>

/* On an AVR the arrays stay in flash. Another chip may need a qualifier for that: @ROM@. */
#if defined(__AVR__)
#if @BYTES@ > 60000
#error "these arrays do not fit in the 64 KiB of flash that an AVR reads directly"
#endif
#include <avr/pgmspace.h>
#define TTT_STORED PROGMEM
#elif defined(@ROM@)
#define TTT_STORED @ROM@
#else
#define TTT_STORED
#endif

/* Where flash takes its own instructions to read, pgmspace.h and Arduino.h define them. */
#ifdef pgm_read_byte
#define TTT_READ(entry) (sizeof(entry) == 1 ? pgm_read_byte(&(entry)) : \
                         sizeof(entry) == 2 ? pgm_read_word(&(entry)) : pgm_read_dword(&(entry)))
#else
#define TTT_READ(entry) (entry)
#endif

#define TTT_WIDTH @WIDTH@
#define TTT_HEIGHT @HEIGHT@@LAYERS@
#define TTT_IN_A_ROW @LINE@

typedef @STATE@ ttt_state;

/* The start states. One that was not exported is TTT_NO_STATE. */
#define TTT_NO_STATE 0
#define TTT_X_FIRST @X_FIRST@
#define TTT_O_FIRST @O_FIRST@

/* The computer's result. At TTT_OPEN a bounded table stops, with the game unfinished. */
enum { TTT_PLAYING, TTT_WIN, TTT_DRAW, TTT_LOSS, TTT_OPEN };

/* A state outputs 8 * move + outcome. Its transitions are at offsets[state] and on, up to
 * offsets[state + 1], in inputs and targets. */
@ARRAYS@

static inline unsigned ttt_move(ttt_state state) { return TTT_READ(ttt_outputs[state]) >> 3; }

static inline int ttt_outcome(ttt_state state) { return TTT_READ(ttt_outputs[state]) & 7; }

static inline ttt_state ttt_step(ttt_state state, unsigned cell) {
    @OFFSET@ end = TTT_READ(ttt_offsets[state + 1]);
    for (@OFFSET@ i = TTT_READ(ttt_offsets[state]); i < end; i++) {
        if (TTT_READ(ttt_inputs[i]) == cell) return TTT_READ(ttt_targets[i]);
    }
    return TTT_NO_STATE;
}

#elif TTT_DFA_H != @CHECKSUM@
#error "another table has these names; write one of the two with generator dump --prefix"
#endif
