//! Grading a game by proofs alone: every move on a solved board, else those that are decided.

use super::review::Judgement;
use crate::game::{Cell, Game, Mark, Value};
use crate::system::limits::Limits;

/// For each position of a board that is not solved: little, since a match has thousands.
const PROOF_NODES: u64 = 2000;
/// On so few cells any position can be decided in a moment, so it gets as many nodes as that takes.
const FEW_CELLS: usize = 30;
const FEW_CELLS_NODES: u64 = 1 << 19;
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
    pub(crate) fn among(
        mark: Mark,
        history: &[Cell],
        played: Cell,
        values: &[(Cell, Value)],
    ) -> Option<Mistake> {
        let result = |value: Value| value.rank().signum();
        let had = values.iter().map(|&(_, value)| value).max_by_key(|value| value.rank())?;
        let &(_, got) = values.iter().find(|&&(cell, _)| cell == played)?;
        if result(got) >= result(had) {
            return None;
        }
        let keeping = values.iter().filter(|&&(_, value)| result(value) == result(had));
        let better = keeping.map(|&(cell, _)| cell).collect();
        Some(Mistake { mark, history: history.to_vec(), played, had, got, better })
    }
}

/// What is proven about the moves of a game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marking {
    /// The places in the history, from 0, of the moves that are proven right or wrong.
    pub decided: Vec<usize>,
    /// Those of both sides, in order.
    pub mistakes: Vec<Mistake>,
    /// Whether the board is solved, so that every move is decided.
    pub is_solved: bool,
}

impl Game {
    /// The mistakes of both sides, in order; `None` if the board is not solved.
    pub fn mistakes(&self) -> Option<Vec<Mistake>> {
        self.is_solved().then(|| self.marking().mistakes)
    }

    fn is_solved(&self) -> bool {
        self.rewound().exact_values().is_some()
    }

    pub(crate) fn marking(&self) -> Marking {
        let mut game = self.played_out();
        let mut marking = Marking { is_solved: self.is_solved(), ..Marking::default() };
        let effort = if self.grid().area() <= FEW_CELLS { FEW_CELLS_NODES } else { PROOF_NODES };
        let (mut next, mut undecided) = (game.solve(&Limits::default().nodes(effort)).value, 0);
        for _ in 0..if marking.is_solved { usize::MAX } else { MAX_PLIES } {
            let Some(played) = game.undo() else { break };
            let got = next.map(Value::before_move);
            let values = match game.exact_values() {
                Some(values) => {
                    next = values.iter().map(|&(_, value)| value).max_by_key(|value| value.rank());
                    values
                }
                None if matches!(next, Some(Value::Loss { .. })) => {
                    next = got;
                    marking.decided.push(game.history().len());
                    continue;
                }
                None => {
                    let nodes = if undecided < MAX_UNDECIDED { effort } else { GLANCE_NODES };
                    let proof = game.solve(&Limits::default().nodes(nodes));
                    next = proof.value;
                    undecided += usize::from(next.is_none());
                    if Judgement::proven(next, got).is_none() {
                        continue;
                    }
                    got.map(|got| (played, got)).into_iter().chain(proof.best.zip(next)).collect()
                }
            };
            marking.decided.push(game.history().len());
            let mistake = Mistake::among(game.to_move(), game.history(), played, &values);
            marking.mistakes.extend(mistake);
        }
        marking.decided.reverse();
        marking.mistakes.reverse();
        marking
    }
}
