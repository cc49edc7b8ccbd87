//! A position, reduced to what decides whether one side can force a line.

use super::line_sets::LineSets;
use crate::game::{Cell, Mark, Position, Rules, Symmetries};

/// The search takes positions in which up to so many empty cells lie on open lines.
pub const MAX_LIVE_CELLS: usize = 64;

/// As a limit on the attacker's moves: none.
pub const ANY_LENGTH: u8 = u8::MAX;

/// Mirror images are merged while the board has at most so many marks; later they are rare.
pub const SYMMETRIC_MARKS: usize = 6;
/// Each is tried on every such position.
const MOST_MIRRORS: usize = 200;

/// Whether `attacker` can force a line from a position.
#[derive(Clone)]
pub struct Question {
    pub(super) sets: LineSets,
    /// The cell that each bit stands for.
    pub(super) cells: Vec<Cell>,
    /// Each bit's image under each symmetry but the identity.
    pub(super) mirrors: Vec<Vec<u8>>,
    pub(super) marks: usize,
    /// No win in fewer than so many moves is left to find.
    pub(super) least_length: u8,
}

impl Question {
    /// `None` if more than [`MAX_LIVE_CELLS`] cells still matter.
    pub fn new(position: &Position, attacker: Mark) -> Option<Question> {
        let grid = position.grid();
        let is_small = grid.area() <= MAX_LIVE_CELLS;
        let mut cells: Vec<Cell> = if is_small { grid.cells().collect() } else { Vec::new() };
        let mut masks = |mark: Mark| -> Option<Vec<u64>> {
            let mut bit = |cell: Cell| {
                let known = if is_small {
                    Some(cell.index())
                } else {
                    cells.iter().position(|&c| c == cell)
                };
                let bit = known.unwrap_or(cells.len());
                cells.extend(known.is_none().then_some(cell));
                (bit < MAX_LIVE_CELLS).then(|| 1u64 << bit)
            };
            let is_free = |cell: &Cell| position.is_free(*cell);
            let lines = position.open_lines(mark);
            lines
                .map(|(line, _)| line.iter().copied().filter(is_free).map(&mut bit).sum())
                .collect()
        };
        let lines = [masks(attacker)?, masks(attacker.other())?];
        let marks = position.mark_count();
        let mirrors = (is_small && marks <= SYMMETRIC_MARKS).then(|| mirrors(position.rules()));
        Some(Question {
            cells,
            mirrors: mirrors.unwrap_or_default(),
            marks,
            ..Question::of_sets(lines, position.to_move() == attacker)
        })
    }

    /// A game with any lines at all, the attacker's and the defender's, in which bit `n` is cell `n + 1`.
    pub fn of_sets([attacker, defender]: [Vec<u64>; 2], attacker_to_move: bool) -> Question {
        Question {
            sets: LineSets::new(attacker, defender, attacker_to_move),
            cells: (0..MAX_LIVE_CELLS).map(Cell::from_index).collect(),
            mirrors: Vec::new(),
            marks: 0,
            least_length: 1,
        }
    }

    /// The same question with the other side to move.
    pub fn after_pass(mut self) -> Question {
        self.sets.attacker_to_move ^= true;
        self
    }
}

fn mirrors(rules: Rules) -> Vec<Vec<u8>> {
    let symmetries = Symmetries::of(rules);
    let mirror =
        |symmetry| symmetries.images(symmetry).iter().map(|cell| cell.index() as u8).collect();
    symmetries.all().skip(1).take(MOST_MIRRORS).map(mirror).collect()
}
