//! Players of X that go for forks, written from the rules alone.

use std::collections::{BTreeMap, BTreeSet};

use tictactoe_dfa::{Cell, Mark, Position};

pub type Adversary = fn(&Position, &mut fastrand::Rng) -> Option<Cell>;

const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

fn completes_line(position: &Position, cell: Cell, mark: Mark) -> bool {
    let grid = position.rules().grid();
    let (column, row) = grid.locate(cell);
    let run = |right: isize, down: isize| {
        let at =
            |i| grid.at(column.checked_add_signed(i * right)?, row.checked_add_signed(i * down)?);
        (1..).map_while(at).take_while(|&near| position.mark_at(near) == Some(mark)).count()
    };
    DIRECTIONS.iter().any(|&(x, y)| run(x, y) + 1 + run(-x, -y) >= position.rules().win())
}

/// A move that completes a line, or else blocks one.
pub fn urgent(position: &Position) -> Option<Cell> {
    let completing =
        |mark| position.legal_moves().into_iter().find(|&c| completes_line(position, c, mark));
    completing(position.to_move()).or_else(|| completing(position.to_move().other()))
}

/// Whether any line is free of O's marks.
pub fn has_room_for_a_line(position: &Position) -> bool {
    let (grid, win) = (position.rules().grid(), position.rules().win() as isize);
    let starts_line = |(column, row): (usize, usize), (right, down): (isize, isize)| {
        let at =
            |i| grid.at(column.checked_add_signed(i * right)?, row.checked_add_signed(i * down)?);
        (0..win).rev().all(|i| at(i).is_some_and(|cell| position.mark_at(cell) != Some(Mark::O)))
    };
    grid.cells().any(|cell| DIRECTIONS.iter().any(|&step| starts_line(grid.locate(cell), step)))
}

/// The lines that X has begun and O has not blocked, each as its direction and its free cells.
fn begun_lines(position: &Position) -> BTreeSet<(usize, Vec<Cell>)> {
    let (grid, win) = (position.rules().grid(), position.rules().win() as isize);
    let own = position.history().iter().filter(|&&cell| position.mark_at(cell) == Some(Mark::X));
    let mut lines = BTreeSet::new();
    for (column, row) in own.map(|&cell| grid.locate(cell)) {
        for (direction, (right, down)) in DIRECTIONS.into_iter().enumerate() {
            let at = |i: isize| {
                grid.at(column.checked_add_signed(i * right)?, row.checked_add_signed(i * down)?)
                    .filter(|&cell| position.mark_at(cell) != Some(Mark::O))
            };
            for start in (1 - win..=0).filter(|&start| at(start).and(at(start + win - 1)).is_some())
            {
                if let Some(mut line) = (start..start + win).map(at).collect::<Option<Vec<_>>>() {
                    line.retain(|&cell| position.mark_at(cell).is_none());
                    lines.insert((direction, line));
                }
            }
        }
    }
    lines
}

/// Takes the cell on the fullest lines, with a little noise. That makes lines with two open ends.
pub fn line_builder(position: &Position, random: &mut fastrand::Rng) -> Option<Cell> {
    let mut weights = BTreeMap::new();
    for (_, free) in begun_lines(position) {
        for &cell in &free {
            *weights.entry(cell).or_insert(0.0) += 0.5f64.powi(free.len() as i32);
        }
    }
    weights.values_mut().for_each(|weight| *weight *= 1.0 + 0.3 * random.f64());
    weights.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell)
}

/// Fills two lines that cross, and takes the crossing last, when it threatens both at once.
pub fn line_crosser(position: &Position, random: &mut fastrand::Rng) -> Option<Cell> {
    let lines = begun_lines(position);
    let mut through: BTreeMap<Cell, Vec<&(usize, Vec<Cell>)>> = BTreeMap::new();
    for line in &lines {
        line.1.iter().for_each(|&cell| through.entry(cell).or_default().push(line));
    }
    let crossings = through.into_iter().filter_map(|(cell, mut lines)| {
        lines.sort_by_key(|line| line.1.len());
        let emptier = &lines.iter().find(|line| line.0 != lines[0].0)?.1;
        Some((lines[0].1.len() + emptier.len(), random.u8(..), cell, emptier))
    });
    let (_, _, crossing, emptier) = crossings.min()?;
    let others = emptier.iter().copied().filter(|&cell| cell != crossing);
    if emptier.len() <= 2 { Some(crossing) } else { random.choice(others.collect::<Vec<_>>()) }
}

/// An urgent move, else the adversary's, else any.
pub fn attack(adversary: Adversary, position: &Position, random: &mut fastrand::Rng) -> Cell {
    let planned = urgent(position).or_else(|| adversary(position, random));
    planned.or_else(|| random.choice(position.legal_moves())).unwrap()
}
