//! The proofs that a player holds: the board's, and those that it has made during a game.
//!
//! It leaves one only for another, so that what it has announced holds at any budget.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Step;
use crate::automaton::proof::{ProofState, Walk};
use crate::automaton::{Ending, State};
use crate::check::CheckedProof;
use crate::check::proof::Claim;
use crate::game::{Mark, Position};

/// Clones share the proofs, so that a display can follow a player while it thinks.
#[derive(Clone, Default)]
pub struct Proofs {
    given: Option<Arc<CheckedProof>>,
    /// The latest last.
    made: Arc<Mutex<Vec<CheckedProof>>>,
}

/// Where a game stands in a proof.
#[derive(Clone, Copy)]
pub struct Standing {
    pub claim: Claim,
    pub step: Step,
}

impl Proofs {
    pub fn new(given: Option<Arc<CheckedProof>>) -> Proofs {
        Proofs { given, made: Arc::default() }
    }

    pub fn given(&self) -> Option<&Arc<CheckedProof>> {
        self.given.as_ref()
    }

    fn made(&self) -> MutexGuard<'_, Vec<CheckedProof>> {
        self.made.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes up a proof that starts at a position of `game`, and drops those of other games.
    pub fn adopt(&self, proof: CheckedProof, game: &Position) {
        let mut made = self.made();
        made.retain(|earlier| rewound_to_start(earlier, game).is_some());
        made.push(proof);
    }

    /// Where the player with `mark` stands, in the latest proof that it has kept to.
    pub fn standing(&self, game: &Position, mark: Mark) -> Option<Standing> {
        let made = self.made().iter().rev().find_map(|proof| follow(proof, game, mark));
        let made = made
            .map(|found| Standing { step: Step { is_improvised: true, ..found.step }, ..found });
        made.or_else(|| follow(self.given.as_ref()?, game, mark))
    }
}

/// The game as it stood at a proof's start, if it passed through that.
fn rewound_to_start(proof: &CheckedProof, game: &Position) -> Option<Position> {
    let (table, mut board) = (proof.table(), game.clone());
    (table.rules() == game.rules()).then_some(())?;
    let start = table.start();
    while board.mark_count() > start.mover.len() + start.waiter.len() {
        board.undo()?;
    }
    let mover = board.to_move();
    (board.cells_of(mover) == start.mover && board.cells_of(mover.other()) == start.waiter)
        .then_some(board)
}

fn follow(proof: &CheckedProof, game: &Position, mark: Mark) -> Option<Standing> {
    let (table, board) = (proof.table(), rewound_to_start(proof, game)?);
    let first = if board.to_move() == mark { Mark::O } else { Mark::X };
    let (claim, moves) = (proof.claim(first)?, &game.history()[board.history().len()..]);
    let Walk { from, to, reply, .. } = Walk::along(table, board, moves, mark)?;
    let ending = matches!(table.state(to), ProofState::Won(_)).then_some(Ending::Win);
    let is_free = reply.is_none() && (from.is_some() || first == Mark::O);
    let step = Step { from, to, state: State { reply, ending }, is_free, is_improvised: false };
    Some(Standing { claim, step })
}
