//! Checking a proof table: each state once, from the last to the first, and then its start.

mod blame;
mod needs;
mod patterns;

use crate::automaton::StateId;
use crate::automaton::proof::{Answer, ProofTable};
use crate::game::Mark;
pub use blame::Flaw;
pub use needs::{ANY, Breach, FREE, Judge, Kind, Needs, OWN, on_cell, on_line};
pub use patterns::patterns;

/// The most limits that a check holds at once, at a byte each.
const MAX_HELD: usize = (1 << 31) - 1;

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

    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Claim::NeverLoses => "never_loses",
            Claim::AlwaysWins { .. } => "always_wins",
        }
    }
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("checking this table would take more than the limit of 2 GiB of memory")]
pub struct TooWide;

/// The claim of each automaton or why it has none, with the side that moves first in it.
pub type Verdicts = Vec<(Mark, Result<Claim, Flaw>)>;

pub fn check(table: &ProofTable) -> Result<Verdicts, TooWide> {
    let judge = Judge::new(table.rules());
    let inferred = infer(table, &judge, Keep::Entries)?;
    let verdict = |(first, entry): (Mark, Answer)| {
        let inferred = inferred.as_ref().map_err(|&(state, breach)| Flaw::of(state, breach))?;
        let needs = judge.answer(entry, &inferred[entry.target.index()]);
        match needs.kind {
            _ if !needs.are_met(&table.start_position(first), Mark::O) => {
                Err(blame::trace(table, &judge, first, entry))
            }
            // With X first, the entry is no move.
            Kind::Wins(plies) => {
                Ok(Claim::AlwaysWins { plies: plies - u32::from(first == Mark::X) })
            }
            Kind::Guards | Kind::Mixed => Ok(Claim::NeverLoses),
        }
    };
    Ok(table.entries().map(|entry| (entry.0, verdict(entry))).collect())
}

/// Whose needs to keep once every state that leads to them is done.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    Entries,
    All,
}

/// The needs of each state, or the first state found to break a rule.
pub type Inferred = Result<Vec<Needs>, (StateId, Breach)>;

/// Needs that are not kept are left empty.
pub fn infer(table: &ProofTable, judge: &Judge, keep: Keep) -> Result<Inferred, TooWide> {
    let mut uses = vec![u32::from(keep == Keep::All); table.states().len()];
    let entered = table.entries().map(|(_, entry)| entry.target);
    for target in table.states().iter().flat_map(|state| state.targets()).chain(entered) {
        uses[target.index()] += 1;
    }
    let (mut inferred, mut held) = (vec![Needs::EMPTY.clone(); uses.len()], 0);
    for id in table.ids().rev() {
        let state = table.state(id);
        let needs = match judge.state(state, |target| &inferred[target.index()]) {
            Ok(needs) => needs,
            Err(breach) => return Ok(Err((id, breach))),
        };
        let size = needs.cells.len() + needs.lines.len();
        (inferred[id.index()], held) = (needs, held + size);
        for target in state.targets() {
            uses[target.index()] -= 1;
            if uses[target.index()] == 0 {
                (inferred[target.index()], held) = (Needs::EMPTY.clone(), held - size);
            }
        }
        if held > MAX_HELD {
            return Err(TooWide);
        }
    }
    Ok(Ok(inferred))
}
