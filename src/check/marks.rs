//! A board as a key, for walks that remember where they have been.

use crate::game::{Cell, Mark, Position};

/// The marks on the board, exactly: a hash could let a wrong table through.
#[derive(PartialEq, Eq, Hash)]
pub(crate) enum ExactMarks {
    Small(u32, u32),
    /// X's cells and then O's, and how many are X's.
    Large(Box<[Cell]>, u16),
    /// Marks that vanish, and the side to move.
    ByAge(Box<[Cell]>, Mark),
}

impl ExactMarks {
    pub(crate) fn of(position: &Position) -> ExactMarks {
        if position.rules().loops() {
            return ExactMarks::ByAge(position.recent_moves().into(), position.to_move());
        } else if position.grid().area() <= 32 {
            return ExactMarks::Small(position.mask(Mark::X), position.mask(Mark::O));
        }
        let [of_x, of_o] = Mark::BOTH.map(|mark| {
            let mut cells = position.history().to_vec();
            cells.retain(|&cell| position.mark_at(cell) == Some(mark));
            cells.sort_unstable();
            cells
        });
        ExactMarks::Large([&of_x[..], &of_o].concat().into(), of_x.len() as u16)
    }
}
