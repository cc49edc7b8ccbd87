//! Zetters' tiling, by which eight in a row can be blocked on any board.
//!
//! Bands of three rows are cut into parallelograms of twelve cells, slanting each way in turn:
//!
//! ```text
//! a a a a b b b b
//!   a a a a b b b b
//!     a a a a b b b b
//! c c c c d d d d
//! c c c d d d d
//! c c d d d d
//! ```
//!
//! Any eight in a row contain a tile's row of four, its slant of three, or one of its two columns
//! of two. The second player can get a cell of each of those nine.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::game::{Cell, Grid, Line, Mark, Position, Symmetries, bits};

pub const LEAST_WIN: usize = 8;

/// The band of a cell's tile, and its place in the band.
fn tile(grid: Grid, cell: Cell) -> (usize, usize) {
    let (column, row) = grid.locate(cell);
    let band = row / 3;
    (band, if band % 2 == 0 { column + 4 - row % 3 } else { column + row % 3 } / 4)
}

/// The first row, slant or column of a tile that lies within a line.
pub fn part_in_a_tile(grid: Grid, line: Line) -> Option<Vec<Cell>> {
    let mut runs = line.chunk_by(|&a, &b| tile(grid, a) == tile(grid, b));
    runs.find(|run| is_one_of_nine(grid, run)).map(<[Cell]>::to_vec)
}

/// For cells in a line within one tile.
fn is_one_of_nine(grid: Grid, run: &[Cell]) -> bool {
    let &[first, second, ..] = run else { return false };
    let ((column, row), next) = (grid.locate(first), grid.locate(second));
    match run.len() {
        length if row == next.1 => length == 4,
        // A band's columns of three are in the other band's columns of two.
        length if column == next.0 => length == 2 && column / 2 % 2 == tile(grid, first).0 % 2,
        length => length == 3,
    }
}

/// The cells that make every tile safe again; `None` if they all are. The tiles may be laid in any
/// orientation, so it does not matter how the board is turned.
pub fn answers(position: &Position, defender: Mark) -> Option<Vec<Cell>> {
    let (grid, mut games, mut answers) = (position.grid(), TileGames::default(), Vec::new());
    let symmetries = Symmetries::of_grid(grid);
    for symmetry in symmetries.all() {
        let on_board = |cell| symmetries.apply(symmetry, cell);
        let mark_at = |cell| position.mark_at(on_board(cell));
        answers.extend(
            answers_as_laid(grid, &mark_at, defender, &mut games)?.into_iter().map(on_board),
        );
    }
    Some(answers)
}

type Marks<'a> = &'a dyn Fn(Cell) -> Option<Mark>;

/// One move can save one tile, but not two.
fn answers_as_laid(
    grid: Grid,
    mark_at: Marks,
    defender: Mark,
    games: &mut TileGames,
) -> Option<Vec<Cell>> {
    let attacks = grid.cells().filter(|&cell| mark_at(cell) == Some(defender.other()));
    let attacked: BTreeSet<_> = attacks.map(|cell| tile(grid, cell)).collect();
    let tiles = attacked.into_iter().map(|place| open_sets(grid, mark_at, defender, place));
    let endangered: Vec<_> = tiles.filter(|(_, sets)| !games.holds(sets)).take(2).collect();
    match &endangered[..] {
        [] => None,
        [(cells, sets)] => {
            let saving = bits(union(sets)).filter(|&place| games.holds(&defended(sets, place)));
            Some(saving.map(|place| cells[place]).collect())
        }
        _ => Some(Vec::new()),
    }
}

/// A tile's cells, and by their places the free cells of each set that the defender has none of.
fn open_sets(
    grid: Grid,
    mark_at: Marks,
    defender: Mark,
    place: (usize, usize),
) -> (Vec<Cell>, Vec<u32>) {
    let columns = (4 * place.1).saturating_sub(4)..4 * place.1 + 4;
    let near = (3 * place.0..3 * place.0 + 3)
        .flat_map(|row| columns.clone().filter_map(move |column| grid.at(column, row)));
    let cells: Vec<Cell> = near.filter(|&cell| tile(grid, cell) == place).collect();
    let mut sets = Vec::new();
    for (&start, step) in
        cells.iter().flat_map(|cell| [(1, 0), (0, 1), (1, 1), (-1, 1)].map(|step| (cell, step)))
    {
        let next = |&cell: &Cell| grid.offset(cell, step).filter(|next| cells.contains(next));
        let run: Vec<Cell> = std::iter::successors(Some(start), next).collect();
        if is_one_of_nine(grid, &run) && run.iter().all(|&cell| mark_at(cell) != Some(defender)) {
            let is_open =
                |&place: &usize| run.contains(&cells[place]) && mark_at(cells[place]).is_none();
            sets.push((0..cells.len()).filter(is_open).map(|place| 1 << place).sum());
        }
    }
    (cells, sets)
}

fn union(sets: &[u32]) -> u32 {
    sets.iter().fold(0, |all, set| all | set)
}

fn defended(sets: &[u32], place: usize) -> Vec<u32> {
    sets.iter().copied().filter(|set| set >> place & 1 == 0).collect()
}

/// The games within tiles that have been searched to their end.
#[derive(Default)]
struct TileGames(FxHashMap<Vec<u32>, bool>);

impl TileGames {
    /// Whether the defender gets a cell of each set, with the attacker to move.
    fn holds(&mut self, sets: &[u32]) -> bool {
        if sets.iter().any(|set| set.count_ones() < 2) {
            return false;
        }
        if let Some(&known) = self.0.get(sets) {
            return known;
        }
        let is_answered = |attack: usize| {
            let left: Vec<u32> = sets.iter().map(|set| set & !(1 << attack)).collect();
            bits(union(&left)).any(|reply| self.holds(&defended(&left, reply)))
        };
        let holds = bits(union(sets)).all(is_answered);
        self.0.insert(sets.to_vec(), holds);
        holds
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;

    #[test]
    fn every_line_holds_a_set_of_a_tile_that_the_second_player_holds() {
        for (width, height) in [(20, 18), (21, 19), (22, 20), (23, 14)] {
            let grid = Grid::new(width, height).unwrap();
            let empty = Position::new(Rules::new(grid, LEAST_WIN).unwrap(), Mark::X);
            let mut games = TileGames::default();
            for line in empty.lines().iter() {
                let part = part_in_a_tile(grid, line).unwrap();
                let (cells, sets) = open_sets(grid, &|_| None, Mark::O, tile(grid, part[0]));
                let is_part = |&set: &u32| {
                    bits(set).map(|place| cells[place]).eq(BTreeSet::from_iter(part.clone()))
                };
                assert!(sets.iter().any(is_part) && games.holds(&sets));
            }
        }
    }
}
