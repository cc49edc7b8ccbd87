//! A position's value in one byte.

use crate::game::Value;

/// An exact, depth-penalised value for the side to move; greater is better.
///
/// A draw is 128, and a game that ends on ply `p` is 128 ± (100 - p). Counting plies from the
/// empty board means that a score passes from layer to layer with only its sign changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub(super) u8);

impl Score {
    pub const DRAW: Score = Score(128);

    pub(super) fn lost_on(ply: usize) -> Score {
        Score(28 + ply as u8)
    }

    /// As seen from a position with `ply` marks on the board.
    pub fn value(self, ply: usize) -> Value {
        let end = 100 - u16::from(self.0.abs_diff(Score::DRAW.0));
        let plies = Some(end.saturating_sub(ply as u16));
        match self.cmp(&Score::DRAW) {
            std::cmp::Ordering::Greater => Value::Win { plies },
            std::cmp::Ordering::Equal => Value::Draw,
            std::cmp::Ordering::Less => Value::Loss { plies },
        }
    }
}

impl std::ops::Neg for Score {
    type Output = Score;

    fn neg(self) -> Score {
        Score(self.0.wrapping_neg())
    }
}
