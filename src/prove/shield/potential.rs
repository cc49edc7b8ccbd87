//! The potential of Erdős and Selfridge, in exact arithmetic.
//!
//! A line without any of the defender's marks weighs 2^-(its empty cells). The defender is safe
//! if, with the attacker to move, the total weight plus the greatest weight through one empty
//! cell is below 1. Whatever the attacker then plays, the heaviest cell makes it safe again.
//!
//! Weights are scaled by 2^K. With K up to 100 and fewer than 2^16 lines they fit 128 bits.

use crate::game::{Cell, Mark, Position};

pub struct Potential<'a> {
    position: &'a Position,
    attacker: Mark,
    one: u128,
    total: u128,
    /// The weight through each empty cell.
    through: Vec<u128>,
    greatest: u128,
}

pub fn covers_empty_board(position: &Position) -> bool {
    let (lines, cells) = (position.lines(), position.grid().cells());
    let most_through = cells.map(|cell| lines.through(cell).len()).max().unwrap_or(0);
    ((lines.count() + most_through) as u128) < 1 << position.rules().win()
}

impl<'a> Potential<'a> {
    pub fn new(position: &'a Position, defender: Mark) -> Potential<'a> {
        let (attacker, grid) = (defender.other(), position.grid());
        let (mut total, mut through) = (0, vec![0; grid.area()]);
        for (line, held) in position.open_lines(attacker) {
            total += 1 << held;
            line.iter().copied().for_each(|cell| through[cell.index()] += 1 << held);
        }
        grid.cells().filter(|&c| !position.is_free(c)).for_each(|c| through[c.index()] = 0);
        let greatest = through.iter().copied().max().unwrap_or(0);
        Potential { position, attacker, one: 1 << position.rules().win(), total, through, greatest }
    }

    /// With the attacker to move.
    pub fn is_safe(&self) -> bool {
        self.total + self.greatest < self.one
    }

    /// With the defender to move.
    pub fn can_be_made_safe(&self) -> bool {
        self.heaviest().is_some_and(|cell| self.is_safe_after(cell))
    }

    pub fn heaviest(&self) -> Option<Cell> {
        self.position.free_cells().find(|cell| self.through[cell.index()] == self.greatest)
    }

    pub fn is_safe_after(&self, defence: Cell) -> bool {
        let total = self.total - self.through[defence.index()];
        if total >= self.one || total + self.greatest < self.one {
            return total < self.one;
        }
        let (lines, mut through) = (self.position.lines(), self.through.clone());
        for id in lines.through(defence) {
            let Some(held) = self.position.held(id, self.attacker) else { continue };
            let empty = lines.get(id).iter().copied().filter(|&cell| self.position.is_free(cell));
            empty.for_each(|cell| through[cell.index()] -= 1 << held);
        }
        through.iter().all(|weight| total + weight < self.one)
    }
}
