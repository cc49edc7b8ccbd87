//! Grading a game on a solved board.

use super::Analyst;
use crate::game::{Cell, DeadDraw, Game, Mark, Value};

/// A move that threw away a win or a draw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub mark: Mark,
    /// The moves before it.
    pub history: Vec<Cell>,
    pub played: Cell,
    /// What the position was worth before it, and what the move was worth.
    pub had: Value,
    pub got: Value,
    /// The moves that would have kept the result.
    pub better: Vec<Cell>,
}

/// The mistakes of both sides, in order; `None` if the board is not solved.
pub fn mistakes<G: Game>(game: &G, analyst: &mut dyn Analyst<G>) -> Option<Vec<Mistake>> {
    let (mut replay, mut found) = (game.restarted(game.mover_at(0), DeadDraw::PlaysOn), Vec::new());
    analyst.exact(&replay)?;
    let result = |value: Value| value.rank().signum();
    for &played in game.history() {
        let values = analyst.exact(&replay)?;
        let had = values.iter().map(|&(_, value)| value).max_by_key(|value| value.rank())?;
        let &(_, got) = values.iter().find(|&&(cell, _)| cell == played)?;
        if result(got) < result(had) {
            let better = values
                .iter()
                .filter(|&&(_, value)| result(value) == result(had))
                .map(|&(cell, _)| cell);
            let (mark, history) = (replay.to_move(), replay.history().to_vec());
            found.push(Mistake { mark, history, played, had, got, better: better.collect() });
        }
        replay.play(played).ok()?;
    }
    Some(found)
}
