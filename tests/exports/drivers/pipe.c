/* Reads "FIRST SKILL SEED" to begin, or a cell. To each it answers with its cell, the result and the board. */
#include <stdio.h>

#include "player.h"

int main(void) {
    static ttt_game game;
    char line[80];
    while (fgets(line, sizeof line, stdin)) {
        unsigned first, skill, seed;
        int begins = sscanf(line, "%u %u %u", &first, &skill, &seed) == 3;
        unsigned reply = begins ? ttt_begin_with_skill(&game, (int)first, skill, seed) : ttt_reply(&game, first);
        printf("%u %d ", reply, ttt_result(&game));
        for (unsigned cell = 1; cell <= TTT_CELLS; cell++) putchar(ttt_mark(&game, cell) ? ttt_mark(&game, cell) : '.');
        putchar('\n');
        fflush(stdout);
    }
    return 0;
}
