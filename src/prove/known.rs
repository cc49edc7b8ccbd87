//! What is known of whole boards. It says where to look for a proof, and is never taken for one.

use crate::automaton::Stored;
use crate::game::{Mark, Position, Rules, Symmetries};

/// For a plain game: the longer side, the shorter, and K.
fn shape(rules: Rules) -> Option<(usize, usize, usize)> {
    let (width, height) = (rules.grid().width(), rules.grid().height());
    rules.is_plain().then_some((width.max(height), width.min(height), rules.win()))
}

/// Whether the first player's win is proven in a fraction of a second.
pub fn is_quick_win(rules: Rules) -> bool {
    matches!(shape(rules), Some((4.., _, 3) | (6.., 5.., 4)))
}

/// Whether a draw is proven in a fraction of a second.
pub fn is_quick_draw(rules: Rules) -> bool {
    let Some((long, short, win)) = shape(rules) else { return false };
    short < win
        || matches!(
            (long, short, win),
            (..=7, 4, 4)
                | (5, 5, 4)
                | (..=7, _, 5)
                | (8, ..=6, 5)
                | (..=9, _, 6)
                | (..=12, _, 7)
                | (_, _, 8..)
        )
}

impl Rules {
    /// Whether the first player is known to win. A board of which nothing is known gives `false`.
    pub fn is_first_player_win(self) -> bool {
        is_quick_win(self)
            || self.has_strip_proof()
            || self.has_gomoku_proof()
            || self == Rules::QUBIC
    }

    /// Whether a built-in proof for four in a row on four rows holds here.
    pub fn has_strip_proof(self) -> bool {
        matches!(shape(self), Some((9.., 4, 4)))
    }

    /// Whether the built-in proof of gomoku holds here.
    pub fn has_gomoku_proof(self) -> bool {
        matches!(shape(self), Some((_, 15.., 5)))
    }
}

/// Whether so few lines are open that blocking alone stands a chance, however long it takes.
pub fn is_thin(position: &Position) -> bool {
    if !position.rules().has_plain_lines() {
        // Lines that only cross each other cannot share their pairs.
        let lines = Mark::BOTH.map(|mark| position.open_lines(mark).count());
        return lines[0].max(lines[1]) <= position.grid().area();
    }
    let lines =
        position.open_lines(position.breaker().map_or(position.to_move(), Mark::other)).count();
    position.rules().win() >= 8 || 2 * lines <= 3 * position.grid().area()
}

impl Position {
    /// The sides for which the proof of gomoku may have a way here. It opens in the centre.
    pub(super) fn sides_in_gomoku_proof(&self) -> Vec<Mark> {
        let turns = Symmetries::of_grid(self.grid());
        let centres = turns.all().map(|turn| turns.apply(turn, self.grid().centre()));
        let opener = self.is_blank().then(|| self.to_move());
        centres.filter_map(|cell| self.mark_at(cell)).chain(opener).collect()
    }

    /// The stored proof that may be of use here: to one side, or else to either.
    pub fn stored_proof(&self, side: Option<Mark>) -> Option<Stored> {
        let serves = |&mark: &Mark| side.is_none_or(|side| side == mark);
        match self.rules() {
            Rules::QUBIC => Some(Stored::Qubic),
            rules if rules.has_strip_proof() => Some(Stored::Strips),
            rules
                if rules.has_gomoku_proof() && self.sides_in_gomoku_proof().iter().any(serves) =>
            {
                Some(Stored::Gomoku)
            }
            _ => None,
        }
    }
}
