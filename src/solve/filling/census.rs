//! Counting the positions that games reach, when they are played out.
//!
//! The layers also hold positions that no game reaches. A game reaches one if the side to move
//! has not ended it, and the other side has not, or could have with its last move.

use rayon::prelude::*;

use super::index::{Index, Shape};
use crate::system::cpu::{Cpu, accelerated};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    pub positions: u64,
    /// Positions up to rotation and reflection.
    pub classes: u64,
    pub first_wins: u64,
    pub second_wins: u64,
    /// Full boards without a line.
    pub full_draws: u64,
}

impl Census {
    fn plus(self, other: Census) -> Census {
        Census {
            positions: self.positions + other.positions,
            classes: self.classes + other.classes,
            first_wins: self.first_wins + other.first_wins,
            second_wins: self.second_wins + other.second_wins,
            full_draws: self.full_draws + other.full_draws,
        }
    }
}

pub fn count(index: &Index) -> Census {
    // Bit 0 for the second player's marks, and bit 1 for the first's.
    let by_side = |set| (0..2).map(|ply| u8::from(index.lines.finishes(set, ply)) << ply).sum();
    let finishes: &[u8] =
        &(0..1u32 << index.cells).into_par_iter().map(by_side).collect::<Vec<_>>();
    let layer = |ply| {
        let rows = index.rows(Shape::of(index.cells, ply).waiting).par_iter();
        rows.map(move |&row| {
            accelerated(
                #[inline(always)]
                |cpu| count_row(index, finishes, ply, row, cpu),
            )
        })
    };
    (0..index.cells + 1).into_par_iter().flat_map(layer).reduce(Census::default, Census::plus)
}

#[inline(always)]
fn count_row(index: &Index, finishes: &[u8], ply: usize, row: u32, cpu: Cpu) -> Census {
    if !index.lines.has_last_move(row, ply) {
        return Census::default();
    }
    let images = index.images(row);
    let keeps_row = |s: &usize| images[*s] == row;
    let keeping = (0..index.symmetries).filter(keeps_row).count();
    let (mut reached, mut repeats) = (0, 0);
    for &column in index.columns(Shape::of(index.cells, ply)) {
        let to_move = cpu.deposit(column, !row);
        let is_reached = finishes[to_move as usize] >> ((ply + 1) % 2) & 1 == 0;
        reached += u64::from(is_reached);
        if keeping > 1 && is_reached {
            let others = index.images(to_move);
            repeats +=
                u64::from((0..index.symmetries).filter(keeps_row).any(|s| others[s] < to_move));
        }
    }
    let positions = reached * (index.symmetries / keeping) as u64;
    let won = index.lines.finishes(row, ply);
    let first_won = (ply % 2 == 1) == index.lines.finisher_wins();
    let count_if = |condition: bool| if condition { positions } else { 0 };
    Census {
        positions,
        classes: reached - repeats,
        first_wins: count_if(won && first_won),
        second_wins: count_if(won && !first_won),
        full_draws: count_if(!won && ply == index.cells),
    }
}
