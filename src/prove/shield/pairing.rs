//! One fixed pairing of cells such that every nine in a row hold a pair.
//!
//! While a line holds an untouched pair, the attacker cannot complete it: the defender answers
//! one cell of the pair with the other. A move touches only one pair, so one answer is enough.

use crate::game::{Cell, Grid, Line, Mark, Position};

pub const LEAST_WIN: usize = 9;

/// Each cell points at its partner. The tile repeats across the board; each of its rows, columns
/// and wrapped diagonals holds exactly one pair.
const TILE: [[char; 8]; 8] = [
    ['→', '←', '↓', '↓', '↓', '↓', '↖', '↖'],
    ['→', '←', '↑', '↑', '↑', '↑', '↓', '↓'],
    ['↓', '↓', '→', '←', '↘', '↘', '↑', '↑'],
    ['↑', '↑', '→', '←', '↘', '↖', '↖', '↙'],
    ['↘', '↘', '→', '←', '↘', '↖', '↗', '↙'],
    ['↙', '↖', '↖', '→', '←', '↖', '↗', '↙'],
    ['↙', '↙', '↙', '↙', '→', '←', '↗', '↗'],
    ['↗', '↗', '↗', '→', '←', '↘', '↘', '↗'],
];

fn partner(grid: Grid, cell: Cell) -> Option<Cell> {
    let (column, row) = grid.locate(cell);
    let step = match TILE[row % 8][column % 8] {
        '→' => (1, 0),
        '←' => (-1, 0),
        '↓' => (0, 1),
        '↑' => (0, -1),
        '↘' => (1, 1),
        '↖' => (-1, -1),
        '↙' => (-1, 1),
        _ => (1, -1),
    };
    grid.offset(cell, step)
}

pub fn untouched_pair(position: &Position, line: Line) -> Option<[Cell; 2]> {
    let is_free = |cell| position.is_free(cell);
    let mut neighbours = line.iter().copied().zip(line.iter().copied().skip(1));
    neighbours
        .find(|&(a, b)| is_free(a) && is_free(b) && partner(position.grid(), a) == Some(b))
        .map(Into::into)
}

/// The cells that block every line in which the attacker has touched all the pairs;
/// `None` if there is no such line.
pub fn answers(position: &Position, defender: Mark) -> Option<Vec<Cell>> {
    let started = position.open_lines(defender.other()).filter(|&(_, held)| held > 0);
    let mut exposed =
        started.map(|(line, _)| line).filter(|&line| untouched_pair(position, line).is_none());
    let mut answers: Vec<Cell> =
        exposed.next()?.iter().copied().filter(|&c| position.is_free(c)).collect();
    for line in exposed {
        answers.retain(|&answer| line.contains(&answer));
    }
    Some(answers)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;

    #[test]
    fn partners_are_mutual_and_every_nine_in_a_row_hold_a_pair() {
        let grid = Grid::new(27, 26).unwrap();
        for cell in grid.cells() {
            assert!(partner(grid, cell).is_none_or(|other| partner(grid, other) == Some(cell)));
        }
        let empty = Position::new(Rules::new(grid, LEAST_WIN).unwrap(), Mark::X);
        assert!(empty.lines().iter().all(|line| untouched_pair(&empty, line).is_some()));
    }
}
