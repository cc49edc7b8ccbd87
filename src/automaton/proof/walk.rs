//! Following a whole game through a proof table.

use super::{Cursor, ProofTable};
use crate::automaton::StateId;
use crate::game::{Cell, Mark, Position};

/// Where a game has got to.
pub struct Walk {
    pub cursor: Cursor,
    /// The last input, with the state that read it.
    pub from: Option<(StateId, Cell)>,
    pub to: StateId,
    /// The reply to it, which may have been played since; `None` if any cell will do.
    pub reply: Option<Cell>,
}

impl Walk {
    /// Plays `moves` on `board`, the table's start. `None` if the computer, as `own`, leaves the table.
    pub fn along(
        table: &ProofTable,
        mut board: Position,
        moves: &[Cell],
        own: Mark,
    ) -> Option<Walk> {
        let first = if board.to_move() == own { Mark::O } else { Mark::X };
        let (cursor, reply) = Cursor::enter(table.entry(first)?);
        let reply = reply.filter(|&cell| board.mark_at(cell).is_none());
        let mut walk = Walk { from: None, to: cursor.state(), reply, cursor };
        for &cell in moves {
            let is_own = board.to_move() == own;
            board.advance(cell);
            if !is_own {
                let taken = walk.cursor.step(table, cell, &board, own);
                (walk.from, walk.to, walk.reply) =
                    (Some((taken.from, cell)), taken.to, taken.reply);
            } else if walk.reply.is_some_and(|reply| reply != cell) {
                return None;
            }
        }
        Some(walk)
    }
}
