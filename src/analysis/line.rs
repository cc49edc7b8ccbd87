//! The play expected of both sides.

use crate::automaton::{Strategy, Walk};
use crate::choose::Searcher;
use crate::game::{Cell, Mark, Position, Value};
use crate::prove::{Goal, Prover, Verdict};
use crate::solve::Solution;
use crate::system::limits::{Limits, Meter};
use crate::tactics::heaviest;

/// A line that proves no win says less with every move, so it stops after so many.
pub const OPEN_PLIES: usize = 8;
/// For a move that no proof rests on.
const GUESS_NODES: u64 = 1000;
/// On more cells than this even such a search takes a while to set up.
const MANY_CELLS: usize = 1000;
/// For proving each move of a draw, and of a win.
const DRAW_NODES: u64 = 20_000;
const WIN_NODES: u64 = 1 << 21;
/// After a long search, a move of a draw may take one in so many of its nodes.
const DRAW_SHARE: u64 = 32;
/// For the proof that takes a won line to its end, where the limits have not.
const FINISHING_NODES: u64 = 1 << 26;

/// From the best move on, of a verdict that took `spent` nodes. A win runs to the winning move,
/// even past the limits.
pub fn proven(
    position: &Position,
    verdict: Verdict,
    spent: u64,
    prover: &mut Prover,
    limits: &Limits,
) -> Vec<Cell> {
    let Some(first) = verdict.best else { return Vec::new() };
    if let Some(solution) = prover.solution_of(position) {
        return solved(position, first, solution);
    }
    let (mut game, mut meter) = (position.after(first), Meter::start(limits));
    let Some(winner) = verdict.value.winner(position.to_move()) else {
        let nodes = DRAW_NODES.max(spent / DRAW_SHARE);
        play_on(&mut game, OPEN_PLIES - 1, |game| {
            meter.capped(nodes, |meter| prover.holding_move(game, meter))
        });
        return guessed_on(position, game, &meter.rest_of(limits));
    };
    if verdict.value.plies().is_some() {
        play_on(&mut game, usize::MAX, |game| {
            if meter.is_spent() {
                return None;
            }
            meter.capped(WIN_NODES, |meter| prover.prove(game, meter))?.best
        });
    }
    if game.outcome().is_none() {
        let meter = &mut Meter::start(&limits.lifted().nodes(FINISHING_NODES));
        if position.rules().is_club() {
            play_on(&mut game, usize::MAX, |game| match game.to_move() == winner {
                true => meter.capped(WIN_NODES, |meter| prover.prove(game, meter))?.best,
                false => guess(game),
            });
        }
        // The search that gave the verdict may have written its strategy down already.
        let table = prover.written_down(position, verdict, winner);
        let table = table.or_else(|| {
            // Most of a built-in table would have to be copied for a strategy from here.
            play_on(&mut game, usize::MAX, |game| {
                let cell = prover.table_move(game, winner)?;
                if game.to_move() == winner { Some(cell) } else { guess(game) }
            });
            prover.strategy(&game, winner, Goal::of_winner(&game, winner, None), meter)
        });
        table.into_iter().for_each(|table| finish_by_table(&mut game, winner, &table.into()));
    }
    game.history()[position.history().len()..].to_vec()
}

/// From `first` on, to the end of the game.
pub fn solved(position: &Position, first: Cell, solution: &Solution) -> Vec<Cell> {
    let mut game = position.after(first);
    let is_endless = position.rules().loops()
        && solution.best(&game).is_some_and(|(_, value)| value == Value::Draw);
    play_on(&mut game, if is_endless { OPEN_PLIES - 1 } else { usize::MAX }, |game| {
        Some(solution.best(game)?.0)
    });
    game.history()[position.history().len()..].to_vec()
}

/// From `first` on, by a short search for each move.
pub fn guessed(position: &Position, first: Cell, limits: &Limits) -> Vec<Cell> {
    guessed_on(position, position.after(first), limits)
}

/// Fills a line up, even past the limits.
fn guessed_on(position: &Position, mut game: Position, limits: &Limits) -> Vec<Cell> {
    let (start, meter) = (position.history().len(), Meter::start(limits));
    let missing = OPEN_PLIES.saturating_sub(game.history().len() - start);
    play_on(&mut game, missing, |game| {
        let is_hurried = game.grid().area() > MANY_CELLS && meter.is_spent();
        if is_hurried { heaviest(game, 1, 0).pop() } else { guess(game) }
    });
    game.history()[start..].to_vec()
}

pub fn nodes_for_a_move(value: Value) -> u64 {
    if value == Value::Draw { DRAW_NODES } else { WIN_NODES }
}

/// Plays up to so many moves, until the game is decided or `next` has none.
fn play_on(game: &mut Position, plies: usize, mut next: impl FnMut(&Position) -> Option<Cell>) {
    for _ in 0..plies {
        if game.outcome().is_some() || game.is_dead() {
            return;
        }
        let Some(cell) = next(game) else { return };
        game.advance(cell);
    }
}

/// Follows the winner's table, whose start the game has passed through.
fn finish_by_table(game: &mut Position, winner: Mark, table: &Strategy) {
    play_on(game, usize::MAX, |game| {
        if game.to_move() != winner {
            return guess(game);
        }
        let (walk, _) = Walk::along(table, game, winner)?;
        game.completing_cells(winner).pop().or(walk.reply).or_else(|| guess(game))
    });
}

fn guess(game: &Position) -> Option<Cell> {
    Some(Searcher::new(0).choose(game, &Limits::default().nodes(GUESS_NODES))?.cell)
}
