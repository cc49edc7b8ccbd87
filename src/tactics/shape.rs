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
/// 13          in renju, Black's overline, or two fours on the one line
/// ```
pub type Shape = u8;
pub const SHAPES: usize = 14;
const TWO: Shape = 4;
const THREE: Shape = 7;
const OPEN_THREE: Shape = 8;
pub const FOUR: Shape = 10;
const OPEN_FOUR: Shape = 11;
pub const FIVE: Shape = 12;
pub const FOUL: Shape = 13;

/// The number of unordered pairs of shapes, but for the foul.
pub const PAIRS: usize = (SHAPES - 1) * SHAPES / 2;
/// Up to this K, shapes are looked up by the squares around a cell.
pub const TABULATED_WIN: usize = 5;

/// The shape that `own` makes by playing in the middle of a row; `at(i)` is the square `i` away.
fn classify(win: usize, own: Stone, at: impl Fn(isize) -> Stone) -> Shape {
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
    // On short lines a lone mark would make every cell of the board worth a look.
    if most == 1 && win < 5 { 0 } else { lacking(win - most, ways) }
}

/// X's shape in the low four bits and O's in the high four.
#[inline(never)]
pub fn classify_both(win: usize, at: impl Fn(isize) -> Stone) -> u8 {
    classify(win, 1, &at) | classify(win, 2, &at) << 4
}

/// The shape that lacks so many marks, which can be had in so many ways.
pub fn lacking(marks: usize, ways: u8) -> Shape {
    match marks {
        0 => FIVE,
        1 => FOUR + ways.min(2) - 1,
        2..=4 => 3 * (4 - marks as u8) + ways.min(3),
        _ => 0,
    }
}

/// Where the square `offset` away, from -4 to 4, sits in the key of a cell's neighbourhood.
pub const fn key_shift(offset: isize) -> u32 {
    2 * (if offset > 0 { offset + 3 } else { offset + 4 }) as u32
}

/// What a stone is multiplied by to take that place; 0 if it lies further away.
#[inline(always)]
pub fn key_unit(offset: i8) -> u16 {
    static UNITS: [u16; 256] = {
        let (mut units, mut steps) = ([0; 256], 1);
        while steps <= 4 {
            units[steps] = 1 << key_shift(steps as isize);
            units[256 - steps] = 1 << key_shift(-(steps as isize));
            steps += 1;
        }
        units
    };
    UNITS[usize::from(offset as u8)]
}

/// Both sides' shapes, for every neighbourhood key.
pub fn table(win: usize) -> Option<&'static [u8; 1 << 16]> {
    static TABLES: [OnceLock<Box<[u8; 1 << 16]>>; TABULATED_WIN + 1] =
        [const { OnceLock::new() }; _];
    let build = || {
        let mut table = Box::new([0; 1 << 16]);
        for (key, shapes) in table.iter_mut().enumerate() {
            let at = |offset| (key >> key_shift(offset)) as Stone & WALL;
            *shapes = classify_both(win, at);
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

    /// Whether it has only shapes that have weights.
    pub fn is_valid(self) -> bool {
        self.count_from(FOUL) == 0
    }

    /// In how many directions it has this shape or a later one.
    fn count_from(self, shape: Shape) -> usize {
        (0..4).filter(|&direction| self.shape(direction) >= shape).count()
    }

    /// Whether it looks forbidden to Black. Only a double three can turn out not to be.
    pub fn looks_foul(self) -> bool {
        let fours = self.count_from(FOUR);
        let is_foul = !self.is_valid() || fours > 1 || self.count_from(OPEN_THREE) > fours + 1;
        is_foul && (0..4).all(|direction| self.shape(direction) != FIVE)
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
        self.count_from(TWO) > 1
    }

    /// Whether it makes a three, or builds on two lines.
    pub fn is_sharp(self) -> bool {
        self.has_support() || self.count_from(THREE) > 0
    }

    /// The most that a move which looks forbidden does, if it turns out to be allowed.
    pub fn threat_if_allowed(self) -> Threat {
        match self.threat() {
            _ if !self.is_valid() || self.count_from(FOUR) > 1 => Threat::Quiet,
            Threat::DoubleThree => Threat::Three,
            Threat::FourThree => Threat::Four,
            threat => threat,
        }
    }

    pub fn threat(self) -> Threat {
        let at_least = |shape| self.count_from(shape);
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
