//! The play expected of both sides in k-in-a-row. Each function plays on in the game it is given.

use crate::automaton::proof::{Cursor, ProofTable};
use crate::game::{Cell, Mark, Position, Value};
use crate::prove::Exact;
use crate::search::Searcher;
use crate::solve::Solution;
use crate::system::budget::{Budget, Meter};

/// A line that proves no win says less with every move, so it stops after so many.
pub const OPEN_PLIES: usize = 8;
/// For a move that no proof rests on.
const GUESS_NODES: u64 = 1000;
/// For proving each move of a draw, and of a win.
const DRAW_NODES: u64 = 20_000;
const WIN_NODES: u64 = 1 << 21;

fn is_over(game: &Position) -> bool {
    game.winner().is_some() || game.is_dead()
}

pub fn by_solution(game: &mut Position, solution: &Solution) {
    let mover = game.to_move();
    let (mut to_move, mut waiting) = (game.mask(mover), game.mask(mover.other()));
    while !is_over(game) {
        let options = solution.moves(to_move, waiting);
        let Some((cell, _)) = options.min_by_key(|&(_, score)| -score) else { return };
        (to_move, waiting) = (waiting, to_move | 1 << cell.index());
        game.advance(cell);
    }
}

/// Goes on for as long as the budget proves each move. `solver` may know them already.
pub fn by_prover(game: &mut Position, value: Value, solver: Option<Exact>, budget: &Budget) {
    let (plies, nodes) =
        if value == Value::Draw { (OPEN_PLIES, DRAW_NODES) } else { (usize::MAX, WIN_NODES) };
    let mut meter = Meter::start(budget);
    let mut exact = solver
        .unwrap_or_else(|| Exact::new(game, &Budget { nodes: Some(nodes), ..budget.clone() }));
    for _ in 1..plies {
        let prove = |meter: &mut Meter| exact.prove(game, meter)?.1;
        match (!is_over(game) && !meter.is_spent()).then(|| meter.capped(nodes, prove)) {
            Some(Some(cell)) => game.advance(cell),
            _ => return,
        }
    }
}

/// Follows a proof that starts at this position to the winning move.
pub fn by_table(game: &mut Position, winner: Mark, table: &ProofTable) -> Option<()> {
    let first = if game.to_move() == winner { Mark::O } else { Mark::X };
    let (mut cursor, mut reply) = Cursor::enter(table.entry(first)?);
    while game.winner().is_none() {
        if game.to_move() == winner {
            let due = reply.filter(|&cell| game.mark_at(cell).is_none());
            let cell = game.completing_cells(winner).pop().or(due).or_else(|| guess(game))?;
            game.advance(cell);
        } else {
            let cell = guess(game)?;
            game.advance(cell);
            reply = cursor.step(table, cell, game, winner).reply;
        }
    }
    Some(())
}

pub fn by_search(game: &mut Position, budget: &Budget) {
    let meter = Meter::start(budget);
    for _ in 1..OPEN_PLIES {
        match (!is_over(game) && !meter.is_spent()).then(|| guess(game)) {
            Some(Some(cell)) => game.advance(cell),
            _ => return,
        }
    }
}

fn guess(game: &Position) -> Option<Cell> {
    Some(Searcher::new(0).choose(game, &Budget::nodes(GUESS_NODES))?.cell)
}
