//! A board as a key, for walks that remember where they have been.

use crate::game::{Cell, Mark, Position};
use crate::system::sort::by_rising_key;

/// The marks on the board, exactly: a hash could let a wrong table through.
#[derive(PartialEq, Eq, Hash)]
pub(crate) enum ExactMarks {
    Small(u32, u32),
    Large(Box<[(Cell, Mark)]>),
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
        let marked = |&cell: &Cell| Some((cell, position.mark_at(cell)?));
        let mut marks: Vec<_> = position.history().iter().filter_map(marked).collect();
        by_rising_key(&mut marks, |(cell, _)| cell.index() as i32);
        ExactMarks::Large(marks.into())
    }
}
