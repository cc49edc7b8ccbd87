/* A player for @RULES@. Written by `generator dump --format c`.
 *
 * @PROMISES@
 *
 * The computer is O. Cells count from 1, row by row from the top left.
 *
 *     ttt_game game;
 *     cell = ttt_begin(&game, computer_first);    its opening, or 0
 *     cell = ttt_reply(&game, opponents_cell);    its reply; 0 if that move was illegal or the last
 *
 *     ttt_is_legal(&game, cell)                   whether the opponent may take a cell
 *     ttt_mark(&game, cell)                       'X', 'O' or 0
 *     ttt_result(&game)                           TTT_PLAYING, or its TTT_WIN, TTT_DRAW or TTT_LOSS
 *
 * For a gentler opponent, with no guarantee, give a skill from 0 (random) to 100:
 *
 *     cell = ttt_begin_with_skill(&game, computer_first, skill, seed);
 */
#ifndef TTT_DFA_H
#define TTT_DFA_H @CHECKSUM@

#include <stdint.h>
#include <string.h>

/* On an AVR the arrays stay in flash. Another chip may need a qualifier for that: @ROM@. */
#if defined(__AVR__)
#if @BYTES@ > 60000
#error "these arrays do not fit in the 64 KiB of flash that an AVR reads directly; make the table with generator --prove --prefer small"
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

@PARTS@
#elif TTT_DFA_H != @CHECKSUM@
#error "another table has these names; write one of the two with generator dump --prefix"
#endif