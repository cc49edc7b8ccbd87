//! What a mark on one cell would make in one direction, and in all four together.

use std::sync::OnceLock;

/// What stands on a square. As bits, a wall blocks both sides.
pub type Stone = u8;
pub const EMPTY: Stone = 0;
pub const WALL: Stone = 3;

/// ```text
///  0          nothing: no room, or five or more marks still lacking
///  1,  2,  3  four lacking, to be had in one, two, or more ways
///  4,  5,  6  three lacking
///  7,  8,  9  two lacking; 8 and 9 are open threes
/// 10, 11      a four, and an open four
/// 12          a five
/// ```
pub type Shape = u8;
pub const SHAPES: usize = 13;
const TWO: Shape = 4;
const THREE: Shape = 7;
const OPEN_THREE: Shape = 8;
pub const FOUR: Shape = 10;
const OPEN_FOUR: Shape = 11;
const FIVE: Shape = 12;

/// The number of unordered pairs of shapes.
pub const PAIRS: usize = SHAPES * (SHAPES + 1) / 2;
/// Up to this K, shapes are looked up by the squares around a cell.
pub const TABULATED_WIN: usize = 5;

/// The shape that `own` makes by playing in the middle of a row; `at(i)` is the square `i` away.
pub fn classify(win: usize, own: Stone, at: impl Fn(isize) -> Stone) -> Shape {
    let is_usable = |i: &isize| at(*i) & !own == 0;
    let left = (1..win as isize).map(|i| -i).take_while(is_usable).count() as isize;
    let right = (1..win as isize).take_while(is_usable).count() as isize;
    let (length, is_own) = (win as isize, |i: isize| i == 0 || at(i) == own);
    if left + right + 1 < length {
        return 0;
    }
    let mut held = (-left..length - left - 1).filter(|&i| is_own(i)).count();
    // Two runs lack the same cells exactly if as many empty cells lie before each.
    let (mut most, mut ways, mut passed, mut passed_at_best) = (0, 0, 0, 0);
    for start in -left..=right + 1 - length {
        held += usize::from(is_own(start + length - 1));
        if held > most || (held == most && passed != passed_at_best) {
            (ways, most, passed_at_best) = (if held > most { 1 } else { ways + 1 }, held, passed);
        }
        if is_own(start) { held -= 1 } else { passed += 1 }
    }
    match win - most {
        0 => FIVE,
        // On short lines a lone mark would make every cell of the board worth a look.
        _ if most == 1 && win < 5 => 0,
        1 => FOUR + ways.min(2) - 1,
        lacking @ 2..=4 => 3 * (4 - lacking as u8) + ways.min(3),
        _ => 0,
    }
}

/// Where the square `offset` away, from -4 to 4, sits in the key of a cell's neighbourhood.
pub fn key_shift(offset: isize) -> u32 {
    2 * (offset + 4 - isize::from(offset > 0)) as u32
}

/// For every neighbourhood key, X's shape in the low four bits and O's in the high four.
pub fn table(win: usize) -> Option<&'static [u8; 1 << 16]> {
    static TABLES: [OnceLock<Box<[u8; 1 << 16]>>; TABULATED_WIN + 1] =
        [const { OnceLock::new() }; _];
    let build = || {
        let mut table = Box::new([0; 1 << 16]);
        for (key, shapes) in table.iter_mut().enumerate() {
            let at = |offset| (key >> key_shift(offset)) as Stone & WALL;
            *shapes = classify(win, 1, at) | classify(win, 2, at) << 4;
        }
        table
    };
    TABLES.get(win).map(|table| &**table.get_or_init(build))
}

/// The most that a move does, over all four directions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    #[default]
    None,
    /// Builds on a line, and threatens nothing.
    Quiet,
    Three,
    DoubleThree,
    Four,
    FourThree,
    /// An open four or two fours: one block is not enough.
    Unstoppable,
    Five,
}

/// One side's shapes at a cell, four bits a direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Code(pub u16);

impl Code {
    pub fn shape(self, direction: usize) -> Shape {
        (self.0 >> (4 * direction)) as Shape & 15
    }

    pub fn with(self, direction: usize, shape: Shape) -> Code {
        Code(self.0 & !(15 << (4 * direction)) | u16::from(shape) << (4 * direction))
    }

    pub fn is_valid(self) -> bool {
        (0..4).all(|direction| usize::from(self.shape(direction)) < SHAPES)
    }

    /// The index of each of the six pairs of its shapes.
    pub fn pairs(self) -> [usize; 6] {
        [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)].map(|(a, b)| {
            let (a, b) = (usize::from(self.shape(a)), usize::from(self.shape(b)));
            a.max(b) * (a.max(b) + 1) / 2 + a.min(b)
        })
    }

    /// Whether the move builds on a line in a second direction too.
    pub fn has_support(self) -> bool {
        (0..4).filter(|&direction| self.shape(direction) >= TWO).count() > 1
    }

    /// Whether it makes a three, or builds on two lines.
    pub fn is_sharp(self) -> bool {
        self.has_support() || (0..4).any(|direction| self.shape(direction) >= THREE)
    }

    pub fn threat(self) -> Threat {
        let at_least = |shape| (0..4).filter(|&direction| self.shape(direction) >= shape).count();
        match (at_least(FOUR), at_least(OPEN_THREE)) {
            _ if at_least(FIVE) > 0 => Threat::Five,
            (fours, _) if fours > 1 || at_least(OPEN_FOUR) > 0 => Threat::Unstoppable,
            (1, 1) => Threat::Four,
            (1, _) => Threat::FourThree,
            (_, 1) => Threat::Three,
            (_, 2..) => Threat::DoubleThree,
            _ if at_least(TWO) > 0 => Threat::Quiet,
            _ => Threat::None,
        }
    }
}
