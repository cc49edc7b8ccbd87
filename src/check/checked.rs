//! A table together with what its checker found.

use super::proof::{Claim, Reach};
use super::{Findings, Report, Unchecked, proof, verify};
use crate::automaton::{Stored, Strategy};
use crate::game::{Grid, InputError, Mark};

/// What the checker finds for the built-in table.
const GOMOKU_PLIES: u32 = 61;
const GOMOKU_REACH: Reach =
    Reach { frame: Grid::square(75), least: [15; 2], is_endless: [true; 2] };

/// A table of either kind, with what its checker found. Only this carries a guarantee.
#[derive(Debug)]
pub struct Checked {
    strategy: Strategy,
    /// By who moves first.
    claims: [Option<Claim>; 2],
    reach: Option<Reach>,
    /// Only a plain table has one, and it may refute the table.
    report: Option<Report>,
}

impl Checked {
    /// A plain table may be played even if it loses; a proof table that fails is refused.
    pub fn new(strategy: impl Into<Strategy>) -> Result<Checked, Unchecked> {
        let strategy = strategy.into();
        let (mut claims, mut reach, mut report) = ([None; 2], None, None);
        match &strategy {
            Strategy::Plain(table) => {
                for (first, findings) in &report.insert(verify(table)?).0 {
                    claims[first.index()] = findings.claim();
                }
            }
            Strategy::Proof(table) => {
                let verdicts;
                (verdicts, reach) = proof::check_with_reach(table)?;
                for (first, claim) in verdicts {
                    claims[first.index()] = Some(claim.map_err(Unchecked::Flawed)?);
                }
            }
        }
        Ok(Checked { strategy, claims, reach, report })
    }

    /// The first player's win in gomoku and on larger boards. Checking the built-in table would hold up every start, so a
    /// test does. One that was downloaded is checked here.
    pub(crate) fn gomoku() -> Option<Checked> {
        let strategy = Strategy::from_bytes(Stored::Gomoku.files().first()?).ok()?;
        if cfg!(target_family = "wasm") {
            return Checked::new(strategy).ok();
        }
        let claims = [None, Some(Claim::AlwaysWins { plies: GOMOKU_PLIES })];
        Some(Checked { strategy, claims, reach: Some(GOMOKU_REACH), report: None })
    }

    /// The boards on which it wins, if it is a first player's win.
    pub fn reach(&self) -> Option<Reach> {
        self.reach
    }

    /// The same win on another board, if it reaches that.
    pub fn on_board(&self, board: Grid) -> Option<Checked> {
        let reach = Some(self.reach.filter(|reach| reach.covers(board))?);
        let strategy = self.strategy.as_proof()?.on_board(board).ok()?.into();
        Some(Checked { strategy, claims: [None, self.claim(Mark::O)], reach, report: None })
    }

    pub fn strategy(&self) -> &Strategy {
        &self.strategy
    }

    pub fn into_strategy(self) -> Strategy {
        self.strategy
    }

    /// What is proven of the games that `first` starts.
    pub fn claim(&self, first: Mark) -> Option<Claim> {
        self.claims[first.index()]
    }

    /// What the verifier found in a plain table's automaton.
    pub(crate) fn findings(&self, first: Mark) -> Option<&Findings> {
        self.report.as_ref()?.0.iter().find(|found| found.0 == first).map(|found| &found.1)
    }
}

impl Strategy {
    /// What is proven when X moves first, and when O does. A plain table that can lose has no
    /// claim; a proof table that fails is refused with the state and the rule.
    pub fn verify(&self) -> Result<[Option<Claim>; 2], InputError> {
        Ok(Checked::new(self.clone()).map_err(InputError::of)?.claims)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_claim_is_the_checkers_own() {
        let built_in = Checked::gomoku().unwrap();
        let checked = Checked::new(built_in.strategy).unwrap();
        assert_eq!((checked.claims, checked.reach), (built_in.claims, built_in.reach));
    }
}
