/* ---- The player ---- */

typedef struct {
    ttt_board board;
    ttt_walk walk;
    uint32_t random;
    unsigned skill;
} ttt_game;

/* A number below `limit`. */
static inline unsigned ttt_random(ttt_game *game, unsigned limit) {
    uint32_t bits = game->random += 0x9e3779b9u;
    bits = (bits ^ bits >> 16) * 0x21f0aaadu;
    bits = (bits ^ bits >> 15) * 0x735a2d97u;
    return (unsigned)((bits >> 16) * limit >> 16);
}

/* Each chance succeeds as often as the skill says. The plainer a thing is, the more it gets. */
static inline int ttt_notices(ttt_game *game, unsigned chances) {
    while (chances && ttt_random(game, 100) >= game->skill) chances--;
    return chances != 0;
}

/* The cell on the most weight of both sides' open sets, or 0. */
static inline unsigned ttt_by_eye(const ttt_board *board) {
    ttt_weights weights;
    ttt_cell cells[TTT_IN_A_ROW];
    memset(&weights, 0, sizeof weights);
    for (unsigned set = 0; set < TTT_SETS; set++) {
        unsigned size = 0, cell;
        while ((cell = ttt_cell_of(set, size)) != 0) cells[size++] = (ttt_cell)cell;
        if (board->breaker != 'X') ttt_weigh(&weights, board, cells, size, 'O');
        if (board->breaker != 'O') ttt_weigh(&weights, board, cells, size, 'X');
    }
    return ttt_heaviest(&weights);
}

/* A free cell at random. In misere it shuns those that lose on the spot, if it notices them. */
static inline unsigned ttt_any(ttt_game *game) {
    const ttt_board *board = &game->board;
    unsigned skipped = ttt_random(game, board->free_cells), cell = 1;
    while (board->marks[cell] || skipped--) cell++;
    for (unsigned tries = TTT_MISERE && ttt_notices(game, 4) ? TTT_CELLS : 0; tries; tries--) {
        if (!board->marks[cell] && !ttt_finishing(board, 'O', cell, cell)) break;
        cell = cell % TTT_CELLS + 1;
    }
    return cell;
}

/* `wanted` is the table's cell, or 0. */
static inline unsigned ttt_choose(ttt_game *game, unsigned wanted) {
    const ttt_board *board = &game->board;
    unsigned cell = 0;
    if (!TTT_MISERE && ttt_notices(game, 8)) cell = ttt_finishing(board, 'O', 1, TTT_CELLS);
    if (!cell && ttt_notices(game, 1)) cell = wanted;
    if (!cell && !TTT_MISERE && ttt_notices(game, 4)) cell = ttt_finishing(board, 'X', 1, TTT_CELLS);
    if (!cell && !TTT_MISERE && ttt_notices(game, 2)) cell = ttt_by_eye(board);
    return cell ? cell : ttt_any(game);
}

static inline unsigned ttt_take_turn(ttt_game *game, unsigned wanted) {
    unsigned cell;
    if (game->board.result) return 0;
    if (!ttt_is_free(&game->board, wanted)) wanted = 0;
    cell = ttt_choose(game, wanted);
    if (wanted && cell != wanted) memset(&game->walk, 0, sizeof game->walk);
    ttt_play(&game->board, cell, 'O');
    return cell;
}

static inline unsigned ttt_begin_with_skill(ttt_game *game, int computer_first, unsigned skill, uint32_t seed) {
    unsigned wanted;
    memset(&game->walk, 0, sizeof game->walk);
    game->skill = skill;
    game->random = seed;
    ttt_set_up(&game->board, computer_first ? 'O' : 'X', computer_first ? 'X' : 'O');
    wanted = ttt_enter(&game->walk, computer_first);
    return computer_first ? ttt_take_turn(game, wanted) : 0;
}

static inline unsigned ttt_begin(ttt_game *game, int computer_first) {
    return ttt_begin_with_skill(game, computer_first, 100, 0);
}

static inline int ttt_result(const ttt_game *game) { return game->board.result; }

static inline int ttt_is_legal(const ttt_game *game, unsigned cell) {
    return !game->board.result && ttt_is_free(&game->board, cell);
}

static inline char ttt_mark(const ttt_game *game, unsigned cell) {
    return cell <= TTT_CELLS ? game->board.marks[cell] : '\0';
}

static inline unsigned ttt_reply(ttt_game *game, unsigned cell) {
    if (!ttt_is_legal(game, cell)) return 0;
    ttt_play(&game->board, cell, 'X');
    return ttt_take_turn(game, ttt_follow(&game->walk, &game->board, cell));
}
