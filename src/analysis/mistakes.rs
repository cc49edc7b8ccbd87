//! Grading a game by proofs alone: every move on a solved board, else those that are decided.

use super::Analyst;
use super::review::{Judgement, played_out};
use crate::game::{Cell, Game, Mark, Value};
use crate::system::budget::Budget;

/// For each position of a board that is not solved: little, since a match has thousands.
const PROOF_NODES: u64 = 2000;
/// Once so many positions of a game have defied that, the earlier ones get only a glance.
const MAX_UNDECIDED: usize = 10;
const GLANCE_NODES: u64 = 100;
/// Of a longer game only the end is graded.
const MAX_PLIES: usize = 120;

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
    /// The moves that would have kept the result; on a board that is not solved, one of them.
    pub better: Vec<Cell>,
}

impl Mistake {
    /// The mistake that `played` is, if it is one, among moves with these values.
    pub fn among<G: Game>(game: &G, played: Cell, values: &[(Cell, Value)]) -> Option<Mistake> {
        let result = |value: Value| value.rank().signum();
        let had = values.iter().map(|&(_, value)| value).max_by_key(|value| value.rank())?;
        let &(_, got) = values.iter().find(|&&(cell, _)| cell == played)?;
        (result(got) < result(had)).then_some(())?;
        let mut better = values.to_vec();
        better.retain(|&(_, value)| result(value) == result(had));
        Some(Mistake {
            mark: game.to_move(),
            history: game.history().to_vec(),
            played,
            had,
            got,
            better: better.into_iter().map(|(cell, _)| cell).collect(),
        })
    }
}

/// What is proven about the moves of a game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marking {
    /// The places in the history, from 0, of the moves that are proven right or wrong.
    pub decided: Vec<usize>,
    /// Those of both sides, in order.
    pub mistakes: Vec<Mistake>,
}

/// The mistakes of both sides, in order; `None` if the board is not solved.
pub fn mistakes<G: Game>(game: &G, analyst: &mut dyn Analyst<G>) -> Option<Vec<Mistake>> {
    analyst.exact(&game.restarted(Mark::X, game.dead_draw()))?;
    Some(marking(game, analyst).mistakes)
}

pub fn marking<G: Game>(game: &G, analyst: &mut dyn Analyst<G>) -> Marking {
    let (mut position, mut marking) = (played_out(game), Marking::default());
    let (mut next, mut undecided) =
        (analyst.solve(&position, &Budget::nodes(PROOF_NODES)).value, 0);
    for _ in 0..MAX_PLIES {
        let Some(played) = position.undo() else { break };
        let got = next.map(Value::before_move);
        let values = match analyst.exact(&position) {
            Some(values) => values,
            None if matches!(next, Some(Value::Loss { .. })) => {
                next = got;
                marking.decided.push(position.history().len());
                continue;
            }
            None => {
                let nodes = if undecided < MAX_UNDECIDED { PROOF_NODES } else { GLANCE_NODES };
                let proof = analyst.solve(&position, &Budget::nodes(nodes));
                next = proof.value;
                undecided += usize::from(next.is_none());
                if Judgement::proven(next, got).is_none() {
                    continue;
                }
                got.map(|got| (played, got)).into_iter().chain(proof.best.zip(next)).collect()
            }
        };
        marking.decided.push(position.history().len());
        marking.mistakes.extend(Mistake::among(&position, played, &values));
    }
    marking.decided.reverse();
    marking.mistakes.reverse();
    marking
}
