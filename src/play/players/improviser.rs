//! Moves by search, for a player with promises to keep. Where the search's move is not the
//! proof's or the shield's, it is played only with a new proof in hand.

use super::{Move, Proofs, Source, Standing};
use crate::check::CheckedProof;
use crate::check::proof::Claim;
use crate::game::{Cell, Mark, Position, Value};
use crate::prove::strategy::Goal;
use crate::search::{Decision, Searcher};
use crate::system::budget::{Budget, Meter};
use crate::tabulate::proof;

/// The share of a move's time for the search; the rest is for proving its move.
const SEARCH_SHARE: f64 = 0.6;
/// The share of what is left then for finding the proof; the rest is for checking it.
const PROOF_SHARE: f64 = 0.6;
/// On a larger board, even a proof that takes no search takes long to write down.
const MAX_CELLS_TO_IMPROVISE: usize = 400;
/// How many times the nodes of a search the proof of its win may take.
const WIN_NODES: u64 = 8;

pub struct Improviser {
    pub searcher: Searcher,
    pub proofs: Proofs,
    /// Whether it leaves a proof for nothing less than a win.
    pub is_loyal: bool,
}

impl Improviser {
    /// Finds, checks and takes up a proof for `mark`, and tells whether it could.
    pub fn secure(&self, position: &Position, mark: Mark, goal: Goal, budget: &Budget) -> bool {
        let table = proof::of_side(position, mark, goal, budget);
        let checked = table.and_then(|table| CheckedProof::new(table).ok());
        checked.map(|proof| self.proofs.adopt(proof, position)).is_some()
    }

    /// The next move of a game that stands in a proof.
    pub fn within_proof(
        &mut self,
        position: &Position,
        standing: Standing,
        budget: &Budget,
    ) -> Option<Move> {
        let reply = standing.step.state.reply;
        let by_table = reply.map(|cell| Move { cell, source: Source::Table });
        if by_table.is_some() && standing.claim != Claim::NeverLoses {
            return by_table;
        }
        let meter = Meter::start(budget);
        let share = if reply.is_some() { SEARCH_SHARE } else { 1.0 };
        let found = self.searcher.choose(position, &budget.with_time_share(share))?;
        let is_win = matches!(found.value, Some(Value::Win { .. }));
        let may_leave =
            is_win || !self.is_loyal && position.rules().grid().area() <= MAX_CELLS_TO_IMPROVISE;
        let is_allowed = reply.is_none()
            || reply != Some(found.cell)
                && may_leave
                && self.secure_move(position, found, &meter.rest_of(budget));
        if is_allowed { Some(Move { cell: found.cell, source: Source::Search }) } else { by_table }
    }

    /// The next move of a game without a proof. A shield is left only for a proven win.
    pub fn beyond_proof(&mut self, position: &Position, budget: &Budget) -> Option<Cell> {
        let meter = Meter::start(budget);
        let found = self.searcher.choose_boldly(position, budget)?;
        if found.is_shielded || self.secure_move(position, found, &meter.rest_of(budget)) {
            return Some(found.cell);
        }
        Some(self.searcher.choose(position, &meter.rest_of(budget))?.cell)
    }

    fn secure_move(&self, position: &Position, found: Decision, budget: &Budget) -> bool {
        let (mover, mut after) = (position.to_move(), position.clone());
        after.advance(found.cell);
        let budget = Budget { threads: 1, ..budget.with_time_share(PROOF_SHARE) };
        match found.value {
            _ if after.winner().is_some() => true,
            Some(Value::Win { .. }) => {
                let nodes = budget.nodes.map(|nodes| nodes.saturating_mul(WIN_NODES));
                self.secure(&after, mover, Goal::Win, &Budget { nodes, ..budget })
            }
            _ => self.secure(&after, mover, Goal::NotLose, &budget),
        }
    }
}
