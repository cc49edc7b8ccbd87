//! Shapes under the club rules, which depend on the cells beyond a line's ends too.
//!
//! That makes ten cells around a move, too many for one table. So the five on either side are first
//! reduced to a `Half`: what one side can use of them, and what stops it.

use std::sync::Arc;

use super::shape::{self, EMPTY, FOUL, Shape, Stone, WALL};
use crate::game::{End, FiveRule};
use crate::system::cache::Cache;

/// How far a move changes shapes.
pub const REACH: isize = 5;

const OWN: Stone = 1;
const ENEMY: Stone = 2;

/// From the lowest bit: whether an enemy stops it, a bit for each usable cell that is set if that
/// holds an own mark, and a closing 1.
type Half = u8;
const HALVES: usize = 128;

pub struct ClubShapes {
    /// For each way from a move, by its byte of the key and the fifth stone: each side's half.
    halves: [[[Half; 2]; 1024]; 2],
    /// For each side, by its two halves.
    shapes: [[[Shape; HALVES]; HALVES]; 2],
}

impl ClubShapes {
    /// `black` is the side that has forbidden points.
    pub fn of(rule: FiveRule, black: Option<usize>) -> Arc<ClubShapes> {
        static KEPT: Cache<(FiveRule, Option<usize>), ClubShapes> = Cache::new();
        KEPT.get_or_insert((rule, black), || ClubShapes {
            halves: [-1, 1].map(|way| std::array::from_fn(|stones| halves_of(way, stones))),
            shapes: [0, 1].map(|side| shapes_of(rule, black == Some(side))),
        })
    }

    /// X's shape in the low four bits and O's in the high four. `fifth` are the stones past the key's.
    #[inline(always)]
    pub fn get(&self, key: u16, fifth: [Stone; 2]) -> u8 {
        let [before, after] = [0, 1].map(|way| {
            self.halves[way][usize::from(fifth[way] & 3) << 8 | usize::from(key.to_le_bytes()[way])]
        });
        let shape = |side: usize| {
            self.shapes[side][usize::from(before[side]) % HALVES][usize::from(after[side]) % HALVES]
        };
        shape(0) | shape(1) << 4
    }
}

#[inline(never)]
fn halves_of(way: isize, stones: usize) -> [Half; 2] {
    let stone = |steps: isize| {
        let shift = if steps == REACH { 8 } else { shape::key_shift(way * steps) % 8 };
        (stones >> shift) as Stone & WALL
    };
    [1, 2].map(|own: Stone| {
        let usable = (1..=REACH).take_while(|&steps| stone(steps) & !own == 0).count() as isize;
        let marks = (1..=usable).map(|steps| Half::from(stone(steps) == own) << steps);
        let meets_enemy = usable < REACH && stone(usable + 1) != WALL;
        2 << usable | marks.sum::<Half>() | Half::from(meets_enemy)
    })
}

#[inline(never)]
fn shapes_of(rule: FiveRule, is_black: bool) -> [[Shape; HALVES]; HALVES] {
    let stone = |half: usize, steps: usize| match half >> steps {
        0 => WALL,
        1 => [WALL, ENEMY][half & 1],
        rest => [EMPTY, OWN][rest & 1],
    };
    let row = |before, after| {
        std::array::from_fn(|place| match place as isize - REACH {
            0 => OWN,
            offset => stone(if offset < 0 { before } else { after }, offset.unsigned_abs()),
        })
    };
    std::array::from_fn(|before| {
        std::array::from_fn(|after| classify(rule, is_black, row(before, after)))
    })
}

/// The shape of a row whose middle has just been played.
fn classify(rule: FiveRule, is_black: bool, row: [Stone; 11]) -> Shape {
    let end = |place: usize| match row[place] {
        OWN => End::Own,
        ENEMY => End::Enemy,
        _ => End::Open,
    };
    // For each line that could count: its free cells as bits, and whether one mark could shut it in.
    let line = |start: usize| {
        let (cells, ends) = (start..start + 5, [end(start - 1), end(start + 5)]);
        let is_live = cells.clone().all(|place| row[place] <= OWN) && rule.counts(is_black, ends);
        let free = cells.map(|place| u16::from(row[place] == EMPTY) << place);
        is_live.then(|| (free.sum::<u16>(), rule.is_caro() && ends.contains(&End::Enemy)))
    };
    let lines = (1..=5).filter_map(line);
    let lacking = lines.clone().map(|(free, _)| free.count_ones()).min().unwrap_or(5);
    let (mut ways, mut gaps, mut last) = (0, 0u16, None);
    for (free, is_half_shut) in lines.filter(|(free, _)| free.count_ones() == lacking) {
        ways += u8::from(!is_half_shut && last.replace(free) != Some(free));
        gaps |= free;
    }
    let is_overline = row.windows(6).any(|cells| cells == [OWN; 6]);
    let is_double_four = lacking == 1 && ways > 1 && gaps & gaps >> 5 == 0;
    if is_black && (is_overline || is_double_four) {
        return FOUL;
    }
    shape::lacking(lacking as usize, ways.max(1))
}
