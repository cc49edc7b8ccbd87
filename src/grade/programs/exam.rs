//! The games that a program is to be tried in.

use crate::game::{Mark, Rules};
use crate::grade::games::{Sample, sample};
use crate::grade::{Grade, Policy, grade};
use crate::solve::Solution;

/// A program may take a second for each position.
const SAMPLE: Sample = Sample { positions: 600, positions_once_lost: 50, at_a_time: 1 };

#[derive(Clone, Copy)]
pub struct Exam<'a> {
    pub rules: Rules,
    /// The one starting order, if not both.
    pub first: Option<Mark>,
    /// `None` on a board that is too large to solve.
    pub solution: Option<&'a Solution>,
}

impl Exam<'_> {
    /// In every position that the policy can be led into, unless the board has more cells than that.
    pub fn in_full(&self, policy: &mut dyn Policy, most_cells: usize) -> Option<Grade> {
        let solution = self.solution.filter(|_| Solution::effort(self.rules) <= most_cells)?;
        Some(grade(policy, solution, self.first))
    }

    pub fn in_games(&self, policy: &mut dyn Policy) -> Grade {
        sample(policy, self.rules, self.first, SAMPLE)
    }

    pub fn in_full_or_in_games(&self, policy: &mut dyn Policy, most_cells: usize) -> Grade {
        self.in_full(policy, most_cells).unwrap_or_else(|| self.in_games(policy))
    }
}
