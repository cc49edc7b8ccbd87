/* The time of a reply in games that the player starts, against random cells near its last one. */
#define _POSIX_C_SOURCE 199309L
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "player.h"

enum { REPLIES = 500000 };

static double microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

static int ascending(const void *a, const void *b) { return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b); }

int main(void) {
    static double times[REPLIES];
    static ttt_game game;
    unsigned last = 0;
    for (int count = 0; count < REPLIES;) {
        if (!last || ttt_result(&game)) last = ttt_begin(&game, 1);
        unsigned cell = last + (rand() % 7 - 3) * TTT_WIDTH + rand() % 7 - 3;
        if (!ttt_is_legal(&game, cell)) continue;
        double start = microseconds();
        last = ttt_reply(&game, cell);
        times[count++] = microseconds() - start;
    }
    qsort(times, REPLIES, sizeof *times, ascending);
    printf("a median of %.1f us, and 99%% within %.1f us\n", times[REPLIES / 2], times[REPLIES / 100 * 99]);
    return 0;
}
