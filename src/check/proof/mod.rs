//! Checking a proof table: each state once, from the last to the first, and then its start.

mod blame;
mod inference;
mod needs;
mod patterns;
mod reach;
mod rings;

pub use blame::Flaw;
pub use inference::TooWide;
use inference::{Keep, infer};
pub use needs::{ANY, Breach, FREE, Judge, Kind, Needs, OWN, most_on_a_line, on_cell, on_line};
pub use patterns::{Square, patterns};
pub use reach::Reach;

use crate::automaton::proof::{Answer, ProofTable};
use crate::game::Mark;

/// What an automaton is proven to do against every opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    NeverLoses,
    /// Within so many plies of the start.
    AlwaysWins {
        plies: u32,
    },
}

impl Claim {
    pub fn plies(self) -> Option<u32> {
        if let Claim::AlwaysWins { plies } = self { Some(plies) } else { None }
    }

    /// What is left of it after so many plies.
    pub(crate) fn after(self, played: i64) -> Claim {
        let left = |plies| (i64::from(plies) - played).max(0) as u32;
        self.plies().map_or(self, |plies| Claim::AlwaysWins { plies: left(plies) })
    }

    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Claim::NeverLoses => "never_loses",
            Claim::AlwaysWins { .. } => "always_wins",
        }
    }
}

/// The claim of each automaton or why it has none, with the side that moves first in it.
pub type Claims = Vec<(Mark, Result<Claim, Flaw>)>;

pub fn check(table: &ProofTable) -> Result<Claims, TooWide> {
    Ok(check_with_reach(table)?.0)
}

/// The same, with the boards on which it wins as the first player, if it does so from the empty one.
pub fn check_with_reach(table: &ProofTable) -> Result<(Claims, Option<Reach>), TooWide> {
    let (judge, board) = (Judge::new(table.frame()), table.rules().grid());
    let inferred = infer(table, &judge, Keep::Entries)?;
    let verdict = |first: Mark, entry: Answer| {
        let inferred = inferred.as_ref().map_err(|&(state, breach)| Flaw::of(state, breach))?;
        let needs = judge.answer(entry, &inferred[entry.target.index()]);
        if !judge.are_met(&needs, &table.start_in_frame(first), Mark::O) {
            return Err(blame::trace(table, &judge, first, entry));
        }
        let claim = match needs.kind {
            // With X first, the entry is no move.
            Kind::Wins(plies) => Claim::AlwaysWins { plies: plies - u32::from(first == Mark::X) },
            Kind::Guards | Kind::Mixed => Claim::NeverLoses,
        };
        let is_first_win =
            claim != Claim::NeverLoses && first == Mark::O && table.start().is_empty();
        let reach = is_first_win.then(|| Reach::of(table.frame(), &needs, &judge));
        if table.rules() != table.frame() && !reach.is_some_and(|reach| reach.covers(board)) {
            return Err(Flaw::out_of_reach(entry.target, board));
        }
        Ok((claim, reach))
    };
    let (mut claims, mut reach) = (Vec::new(), None);
    for (first, entry) in table.entries() {
        let found = verdict(first, entry);
        reach = reach.or(found.as_ref().ok().and_then(|&(_, reach)| reach));
        claims.push((first, found.map(|(claim, _)| claim)));
    }
    Ok((claims, reach))
}
