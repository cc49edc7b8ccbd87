//! One square of a board: where its shapes come from, and what follows when they change.

use std::sync::Arc;

use crate::tactics::club_shapes::{ClubShapes, REACH};
use crate::tactics::shape::{self, Code, Stone, Threat, WALL};
use crate::tactics::summary::{Stretch, Totals};
use crate::tactics::weights::Profile;

/// Sixteen bytes, which one instruction copies.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(16))]
pub struct Square {
    /// The stones around it in each direction, where shapes are tabulated.
    pub keys: [u16; 4],
    pub codes: [Code; 2],
    pub threats: [Threat; 2],
    pub stone: Stone,
}

/// Where a square's shapes come from.
#[derive(Clone)]
pub enum Shapes {
    ByKey(&'static [u8; 1 << 16]),
    Fenced(&'static [u8; 1 << 16], Fence),
    Club(Arc<ClubShapes>),
    /// A line of this length is too long for a table.
    Counted(usize),
}

impl Shapes {
    /// Those of the square `at` in one direction, in which the next square is `step` away.
    #[inline(always)]
    pub fn of(
        &self,
        key: u16,
        (at, direction, step): (usize, usize, isize),
        squares: &[Square],
    ) -> u8 {
        // Past a wall this reads another row, but no shape looks past a wall.
        let stone = |steps: isize| {
            squares.get(at.wrapping_add_signed(steps * step)).map_or(WALL, |square| square.stone)
        };
        match self {
            Shapes::ByKey(table) => table[usize::from(key)],
            Shapes::Fenced(table, Fence { half, walls }) => {
                let inside = table[usize::from(key | walls[at][direction])];
                table[usize::from(key)] & !half | inside & half
            }
            Shapes::Club(table) => table.get(key, [-REACH, REACH].map(stone)),
            Shapes::Counted(win) => shape::classify_both(*win, stone),
        }
    }
}

/// Keeps one side's lines inside a part of the board.
#[derive(Clone)]
pub struct Fence {
    /// That side's half of a byte of shapes.
    pub half: u8,
    /// For each square and direction, a key with a wall for every cell outside.
    pub walls: Vec<[u16; 4]>,
}

/// The parts of a board that change with a square's shapes. Apart from it they stay in registers.
pub struct Ledger<'a> {
    pub profiles: [&'a [Profile; 1 << 16]; 2],
    pub stretches: &'a mut [Stretch],
    pub totals: Totals,
}

impl Ledger<'_> {
    #[inline(always)]
    pub fn set_codes(&mut self, at: usize, square: &mut Square, codes: [Code; 2]) {
        let profile = |side: usize, code: Code| &self.profiles[side][usize::from(code.0)];
        let (x, o) = (profile(0, codes[0]), profile(1, codes[1]));
        self.totals.replace(0, profile(0, square.codes[0]), x);
        self.totals.replace(1, profile(1, square.codes[1]), o);
        (square.codes, square.threats) = (codes, [x.threat, o.threat]);
        self.stretches[at / 64].set(at % 64, [x.kinds, o.kinds]);
    }

    /// `shapes` are X's in the low four bits and O's in the high four.
    #[inline(always)]
    pub fn set_shapes(&mut self, at: usize, square: &mut Square, direction: usize, shapes: u8) {
        let [x, o] = square.codes;
        self.set_codes(
            at,
            square,
            [x.with(direction, shapes & 15), o.with(direction, shapes >> 4)],
        );
    }
}
