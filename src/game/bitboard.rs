//! Boards of up to 32 cells as sets of bits: cell `n` is bit `n - 1`.

use super::{Line, Lines, Rules};

/// The indices of the set bits, ascending.
pub fn bits(set: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut set = set.into();
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// The lines of a board of up to 32 cells, and how a game on it ends.
#[derive(Clone, Debug)]
pub struct LineMasks {
    lines: Vec<u32>,
    board: u32,
    rules: Rules,
}

impl LineMasks {
    pub fn new(rules: Rules) -> Option<LineMasks> {
        let spare = 32usize.checked_sub(rules.grid().area())?;
        let mask = |line: Line| line.iter().map(|cell| 1 << cell.index()).sum::<u32>();
        let lines = Lines::of(rules).iter().map(mask).collect();
        Some(LineMasks { lines, board: u32::MAX >> spare, rules })
    }

    /// Every cell.
    pub fn board(&self) -> u32 {
        self.board
    }

    /// The lines that `marks` holds whole.
    pub fn completed(&self, marks: u32) -> impl Iterator<Item = u32> + '_ {
        self.lines.iter().copied().filter(move |line| line & !marks == 0)
    }

    pub fn has_line(&self, marks: u32) -> bool {
        self.lines.iter().fold(false, |found, line| found | (line & !marks == 0))
    }

    /// Whether the marks of the side that made this ply, counted from 1, end the game.
    #[inline]
    pub fn finishes(&self, marks: u32, ply: usize) -> bool {
        match self.rules.is_maker_breaker() && ply.is_multiple_of(2) {
            true => !self.has_line(!marks),
            false => self.has_line(marks),
        }
    }

    /// Whether the side that ends the game wins it.
    pub fn finisher_wins(&self) -> bool {
        !self.rules.is_misere()
    }

    /// Whether the game has ended with the last move of `waiting`.
    pub fn is_finished(&self, to_move: u32, waiting: u32) -> bool {
        self.finishes(waiting, (to_move | waiting).count_ones() as usize)
    }

    /// Whether the game can have gone on until the last of these marks, which made this ply.
    pub fn has_last_move(&self, marks: u32, ply: usize) -> bool {
        !self.finishes(marks, ply) || bits(marks).any(|bit| !self.finishes(marks ^ 1 << bit, ply))
    }

    /// Whether a game can reach these marks, given that their counts are right.
    pub fn is_reachable(&self, to_move: u32, waiting: u32) -> bool {
        let ply = (to_move | waiting).count_ones() as usize;
        !self.finishes(to_move, ply + 1) && self.has_last_move(waiting, ply)
    }

    /// Whether neither side can complete a line in the moves that are left, and that is a draw.
    pub fn is_dead(&self, to_move: u32, waiting: u32) -> bool {
        let empty = (self.board & !(to_move | waiting)).count_ones();
        let can_complete = |own: u32, enemy: u32, moves: u32| {
            self.lines.iter().any(|line| line & enemy == 0 && (line & !own).count_ones() <= moves)
        };
        !self.rules.is_maker_breaker()
            && !can_complete(to_move, waiting, empty.div_ceil(2))
            && !can_complete(waiting, to_move, empty / 2)
    }
}
