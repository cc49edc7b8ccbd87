/* A game in a terminal, against the player in player.h. Give a skill from 0 to 100 if you like. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "player.h"

static void show(const ttt_game *game) {
    for (unsigned cell = 1; cell <= TTT_CELLS; cell++) {
        putchar(ttt_mark(game, cell) ? ttt_mark(game, cell) : '.');
        if (cell % TTT_WIDTH == 0) putchar('\n');
    }
}

int main(int argc, char **argv) {
    uint32_t seed = (uint32_t)time(NULL);
    char typed[80];
    for (int computer_first = 0;; computer_first = !computer_first) {
        ttt_game game;
        if (argc > 1) ttt_begin_with_skill(&game, computer_first, (unsigned)atoi(argv[1]), seed++);
        else ttt_begin(&game, computer_first);
        while (ttt_result(&game) == TTT_PLAYING) {
            show(&game);
            printf("Your cell, from 1 to %d?\n", TTT_CELLS);
            if (!fgets(typed, sizeof typed, stdin)) return 0;
            unsigned cell = (unsigned)atoi(typed);
            if (!ttt_is_legal(&game, cell)) puts("That is not a free cell.");
            ttt_reply(&game, cell);
        }
        show(&game);
        puts(ttt_result(&game) == TTT_WIN ? "I win." : ttt_result(&game) == TTT_DRAW ? "A draw." : "You win!");
    }
}
