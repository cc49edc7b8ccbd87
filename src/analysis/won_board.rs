//! On a board that the first player wins, a game that has kept to the proof is decided by it.

use std::sync::Arc;

use super::solved;
use crate::automaton::proof::{Answer, ProofTable, Start, Walk};
use crate::check::CheckedProof;
use crate::game::{Cell, DeadDraw, Game, Position, Rules, Value};
use crate::prove::known;

/// Where such a game stands in the board's proof.
pub struct InProof {
    proof: Arc<CheckedProof>,
    /// With a reply only if the winner is to move.
    entry: Answer,
    is_winners_turn: bool,
}

impl InProof {
    pub fn of(position: &Position) -> Option<InProof> {
        let (rules, winner) = (position.rules(), position.mover_at(0));
        let is_whole_game = position.history().len() == position.mark_count();
        let opens_right =
            position.history().first().is_none_or(|&cell| cell == rules.grid().centre());
        let is_won = known::is_quick_win(rules) || rules == Rules::GOMOKU && opens_right;
        let proof = (is_won && is_whole_game && position.outcome().is_none())
            .then(|| solved::proof(rules))??;
        let start = position.restarted(winner, DeadDraw::PlaysOn);
        let walk = Walk::along(proof.table(), start, position.history(), winner)?;
        let is_winners_turn = position.to_move() == winner;
        let entry = walk.cursor.as_entry(walk.reply.filter(|_| is_winners_turn));
        Some(InProof { proof, entry, is_winners_turn })
    }

    /// For the side to move.
    pub fn value(&self) -> Value {
        if self.is_winners_turn { Value::Win { plies: None } } else { Value::Loss { plies: None } }
    }

    /// Whether the proof shows a move to have that value.
    pub fn covers(&self, cell: Cell) -> bool {
        !self.is_winners_turn || self.entry.reply.is_none_or(|reply| reply == cell)
    }

    /// The rest of the proof, as a table that starts at `position`.
    pub fn table(&self, position: &Position) -> Option<ProofTable> {
        let entry = Some(self.entry);
        let entries = if self.is_winners_turn { [None, entry] } else { [entry, None] };
        self.proof.table().entered_at(Start::of(position), entries)
    }
}
