//! A first opinion of every free cell, from the counts of marks on the lines through it.

use crate::game::{Cell, Position};

/// Each cell that may be played, with its weight for the side to move: a line counts three times as much for
/// every mark on it, and the mover's own lines count double. In misère the fewest such lines weigh most.
pub fn line_weights(position: &Position) -> Vec<(Cell, f64)> {
    let (grid, lines, mover) = (position.grid(), position.lines(), position.to_move());
    let worth = |held: Option<usize>| held.map_or(0.0, |held| 3f64.powi(held as i32));
    const UNTOUCHED: f64 = 3.0;
    // Only the lines that hold a mark are walked, so an empty area costs little.
    let mut weights: Vec<f64> =
        grid.cells().map(|c| UNTOUCHED * lines.through(c).len() as f64).collect();
    for (id, line) in lines.iter().enumerate() {
        let (own, enemy) = (position.held(id, mover), position.held(id, mover.other()));
        if [own, enemy] != [Some(0); 2] {
            let change = 2.0 * worth(own) + worth(enemy) - UNTOUCHED;
            line.iter().copied().for_each(|cell| weights[cell.index()] += change);
        }
    }
    let is_reversed = position.rules().is_misere();
    let weight = |cell: Cell| {
        if is_reversed { 1000.0 / (1.0 + weights[cell.index()]) } else { weights[cell.index()] }
    };
    position.allowed_cells().map(|cell| (cell, weight(cell))).collect()
}

/// The `count` heaviest free cells, best first. Ties go to the centre, then by `seed`.
pub fn heaviest(position: &Position, count: usize, seed: u64) -> Vec<Cell> {
    let grid = position.grid();
    let tie_break = |cell: Cell| {
        let [column, row, _] = grid.place(cell);
        let from_centre = |at: usize, side: usize| (2 * at + 1).abs_diff(side).pow(2);
        let draw = fastrand::Rng::with_seed(seed ^ (cell.number() as u64) << 32).u32(..);
        (from_centre(column, grid.width()) + from_centre(row, grid.height()), draw, cell)
    };
    let order = |a: &(Cell, f64), b: &(Cell, f64)| {
        b.1.total_cmp(&a.1).then_with(|| tie_break(a.0).cmp(&tie_break(b.0)))
    };
    let mut cells = line_weights(position);
    if count < cells.len() {
        cells.select_nth_unstable_by(count, order);
        cells.truncate(count);
    }
    cells.sort_unstable_by(order);
    cells.into_iter().map(|(cell, _)| cell).collect()
}
