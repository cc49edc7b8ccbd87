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
use crate::game::{Mark, Position};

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
    let (judge, board) = (Judge::new(table.frame(), table.symmetries()), table.rules().grid());
    let inferred = infer(table, &judge, Keep::Entries)?;
    let verdict = |first: Mark, entry: Answer| {
        let inferred = inferred.as_ref().map_err(|&(state, breach)| Flaw::of(state, breach))?;
        let needs = judge.answer(entry, &inferred[entry.target.index()]);
        let start = table.start_in_frame(first);
        if !judge.are_met(&needs, &start, Mark::O) {
            return Err(blame::trace(table, &judge, first, entry));
        }
        let claim = claim(needs.kind, &start).ok_or_else(|| Flaw::wrong_side(entry.target))?;
        let is_first_win = claim != Claim::NeverLoses
            && first == Mark::O
            && table.start().is_empty()
            && table.rules().is_plain();
        let reach = is_first_win.then(|| Reach::of(*table.frame(), &needs, &judge));
        if table.is_framed() && !reach.is_some_and(|reach| reach.covers(board)) {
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

/// What the computer is sure of from `start`, which meets needs of this kind. In Maker-Breaker
/// nothing is drawn, and Breaker's own lines do not count.
fn claim(kind: Kind, start: &Position) -> Option<Claim> {
    match (kind, start.breaker()) {
        // With X to move, the entry is no move.
        (Kind::Wins(plies), None | Some(Mark::X)) => {
            Some(Claim::AlwaysWins { plies: plies - u32::from(start.to_move() == Mark::X) })
        }
        (Kind::Guards | Kind::Mixed, None) => Some(Claim::NeverLoses),
        (Kind::Guards, Some(Mark::O)) => {
            Some(Claim::AlwaysWins { plies: start.empty_count() as u32 })
        }
        _ => None,
    }
}
