//! What is known of whole boards. It says where to look for a proof, and is never taken for one.

use crate::game::{Mark, Position, Rules, Symmetry};

/// The longer side, the shorter, and K.
fn shape(rules: Rules) -> (usize, usize, usize) {
    let (width, height) = (rules.grid().width(), rules.grid().height());
    (width.max(height), width.min(height), rules.win())
}

/// Whether the first player's win is proven in a fraction of a second.
pub fn is_quick_win(rules: Rules) -> bool {
    matches!(shape(rules), (4.., _, 3) | (6.., 5.., 4))
}

/// Whether a draw is proven in a fraction of a second.
pub fn is_quick_draw(rules: Rules) -> bool {
    let (long, short, win) = shape(rules);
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
        is_quick_win(self) || self.has_strip_proof() || self.has_gomoku_proof()
    }

    /// Whether a built-in proof for four in a row on four rows holds here.
    pub fn has_strip_proof(self) -> bool {
        matches!(shape(self), (9.., 4, 4))
    }

    /// Whether the built-in proof of gomoku holds here.
    pub fn has_gomoku_proof(self) -> bool {
        matches!(shape(self), (_, 15.., 5))
    }
}

/// Whether so few lines are open that blocking alone stands a chance, however long it takes.
pub fn is_thin(position: &Position) -> bool {
    let lines = position.open_lines(position.to_move()).count();
    position.rules().win() >= 8 || 2 * lines <= 3 * position.grid().area()
}

impl Position {
    /// The sides for which the proof of gomoku may have a way here. It opens in the centre.
    pub fn sides_in_gomoku_proof(&self) -> Vec<Mark> {
        let grid = self.grid();
        let centres = Symmetry::all(grid).map(|symmetry| symmetry.apply(grid, grid.centre()));
        let opener = self.is_blank().then(|| self.to_move());
        let sides = centres.filter_map(|cell| self.mark_at(cell)).chain(opener);
        sides.filter(|_| self.rules().has_gomoku_proof()).collect()
    }
}
