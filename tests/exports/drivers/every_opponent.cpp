// Plays every opponent on a plain board, with a referee of its own. The argument is 1 if the player
// starts. It prints the player's worst result, and how often it passed over a win in one.
#include <algorithm>
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <unordered_map>
#include <vector>

#include "player.h"

typedef uint64_t Cells;
enum { LOSS, DRAW, WIN };

static std::vector<Cells> lines;
static std::unordered_map<std::string, int> known;
static long passed_over;

static Cells bit(unsigned cell) { return Cells(1) << (cell - 1); }

static bool has_line(Cells own) {
    for (Cells line : lines) if ((line & own) == line) return true;
    return false;
}

static bool wins_in_one(Cells own, Cells other) {
    for (Cells line : lines) if (!(line & other) && __builtin_popcountll(line & ~own) == 1) return true;
    return false;
}

// With the opponent to move. Once it has no line left, a draw is as good as proven.
static int worst(const ttt_game &game, Cells x, Cells o) {
    assert((ttt_result(&game) == TTT_WIN) == has_line(o));
    if (has_line(o)) return WIN;
    if (ttt_result(&game) || !has_line(~o)) return DRAW;
    std::string key = std::string((const char *)&game.walk, sizeof game.walk) + std::to_string(x << 32 | o);
    if (known.count(key)) return known[key];
    int result = WIN;
    for (unsigned cell = 1; cell <= TTT_CELLS; cell++) {
        if ((x | o) & bit(cell)) continue;
        if (has_line(x | bit(cell))) return LOSS;
        ttt_game next = game;
        unsigned reply = ttt_reply(&next, cell);
        assert(reply ? !((x | o | bit(cell)) & bit(reply)) : __builtin_popcountll(x | o) + 1 == TTT_CELLS);
        Cells after = reply ? o | bit(reply) : o;
        passed_over += wins_in_one(o, x | bit(cell)) && !has_line(after);
        result = std::min(result, worst(next, x | bit(cell), after));
    }
    return known[key] = result;
}

int main(int, char **arguments) {
    static_assert(TTT_CELLS <= 32, "a board's key has 32 bits a side");
    const int steps[4][2] = {{1, 0}, {0, 1}, {1, 1}, {-1, 1}};
    for (int start = 0; start < TTT_CELLS; start++) {
        for (auto step : steps) {
            Cells line = 0;
            for (int i = 0; i < TTT_IN_A_ROW; i++) {
                int column = start % TTT_WIDTH + i * step[0], row = start / TTT_WIDTH + i * step[1];
                if (column >= 0 && column < TTT_WIDTH && row < TTT_HEIGHT) line |= Cells(1) << (row * TTT_WIDTH + column);
            }
            if (__builtin_popcountll(line) == TTT_IN_A_ROW) lines.push_back(line);
        }
    }
    ttt_game game;
    unsigned opening = ttt_begin(&game, atoi(arguments[1]));
    const char *words[] = {"loss", "draw", "win"};
    const char *word = words[worst(game, 0, opening ? bit(opening) : 0)];
    printf("%s %ld\n", word, passed_over);
}
