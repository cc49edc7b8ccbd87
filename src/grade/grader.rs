//! Grading a function.

use std::sync::Arc;

use super::games::{Sample, sample};
use super::{Grade, MAX_CELLS, Policy, Response, Trouble, grade};
use crate::game::{Cell, InputError, Mark, Position, Rules};
use crate::solve::Solution;

const SAMPLE: Sample = Sample { positions: 3000, positions_once_lost: 3000, at_a_time: 20 };

struct Batched<F>(F);

impl<F: FnMut(&[Position]) -> Result<Vec<Option<Cell>>, String>> Policy for Batched<F> {
    fn choose(&mut self, positions: &[Position]) -> Vec<Response> {
        match self.0(positions) {
            Ok(cells) if cells.len() == positions.len() => cells.into_iter().map(Ok).collect(),
            Ok(cells) => {
                let why = format!("it gave {} moves for {} boards", cells.len(), positions.len());
                vec![Err(Trouble::fatal(why))]
            }
            Err(why) => vec![Err(Trouble::fatal(why))],
        }
    }
}

/// A board on which any number of policies can be given a [`Grade`].
pub struct Grader {
    rules: Rules,
    solution: Option<Arc<Solution>>,
}

impl Grader {
    /// A board of up to 21 cells is solved, and refused if that does not fit in memory. On a larger
    /// one a policy is graded on seeded games.
    pub fn new(rules: Rules) -> Result<Grader, InputError> {
        let solution = (Solution::effort(rules) <= MAX_CELLS).then(|| Solution::shared(rules));
        Ok(Grader { rules, solution: solution.transpose().map_err(InputError::of)? })
    }

    /// Grades the games that `first` starts, or else all. `policy` gets positions in batches, and
    /// gives a move or a gap for each; an error ends it.
    pub fn grade(
        &self,
        first: Option<Mark>,
        policy: impl FnMut(&[Position]) -> Result<Vec<Option<Cell>>, String>,
    ) -> Grade {
        match &self.solution {
            Some(solution) => grade(&mut Batched(policy), solution, first),
            None => sample(&mut Batched(policy), self.rules, first, SAMPLE),
        }
    }
}
