//! Grading a policy against the truth.

use std::sync::Arc;

use super::refusal;
use crate::analysis::grading::{self, Answer, Policy};
use crate::analysis::solved;
use crate::game::{Cell, InputError, Mark, Position, Rules};
use crate::solve::Solution;

/// How a policy fares as O in every position that it can be led into.
///
/// ```
/// use tictactoe_dfa::{Grader, Position, Rules};
///
/// let lowest = |position: &Position| position.legal_moves().first().copied();
/// let grade = Grader::new(Rules::CLASSIC)?.grade(None, |batch| Ok(batch.iter().map(lowest).collect()));
/// assert_eq!(grade.verdict(), "loses");
/// assert_eq!(grade.counterexample().map(|(_first, moves)| moves.len()), Some(5));
/// # Ok::<(), tictactoe_dfa::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Grade(pub(super) grading::Grade);

struct Batched<F>(F);

impl<F: FnMut(&[Position]) -> Result<Vec<Option<Cell>>, String>> Policy for Batched<F> {
    fn choose(&mut self, positions: &[Position]) -> Vec<Answer> {
        match self.0(positions) {
            Ok(cells) if cells.len() == positions.len() => cells.into_iter().map(Ok).collect(),
            Ok(cells) => {
                vec![Err(format!("it gave {} moves for {} boards", cells.len(), positions.len()))]
            }
            Err(why) => vec![Err(why)],
        }
    }
}

/// A solved board, on which any number of policies can be given a [`Grade`].
pub struct Grader(Arc<Solution>);

impl Grader {
    /// A board that cannot be solved in memory is refused.
    pub fn new(rules: Rules) -> Result<Grader, InputError> {
        solved::any_solution(rules).map(Grader).map_err(refusal)
    }

    /// Grades the games that `first` starts, or else all. `policy` gets positions in batches, and
    /// gives a move or a gap for each; an error ends it.
    pub fn grade(
        &self,
        first: Option<Mark>,
        policy: impl FnMut(&[Position]) -> Result<Vec<Option<Cell>>, String>,
    ) -> Grade {
        Grade(grading::grade(&mut Batched(policy), &self.0, first))
    }
}

impl Grade {
    /// `perfect`, `never_loses`, `loses`, `incomplete` or `unreadable`.
    pub fn verdict(&self) -> &'static str {
        self.0.verdict.name()
    }

    /// The shortest lost game: who starts it, and its moves.
    pub fn counterexample(&self) -> Option<(Mark, &[Cell])> {
        self.0.counterexample.as_ref().map(|game| (game.first, &game.moves[..]))
    }

    /// The positions that it was asked about.
    pub fn positions(&self) -> u64 {
        self.0.positions
    }

    /// The distinct moves that threw away a win or a draw.
    pub fn mistakes(&self) -> u64 {
        self.0.wins_thrown + self.0.draws_thrown
    }

    /// Whether it answers at random, so that only some of its games were seen.
    pub fn is_sampled(&self) -> bool {
        self.0.is_sampled
    }

    /// What the verdict rests on, a sentence for each finding, with cells counted from 1.
    pub fn findings(&self) -> Vec<String> {
        self.0.findings()
    }
}
