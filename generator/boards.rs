//! A game drawn as a strip of boards.

use std::io::{self, Write};

use tictactoe_dfa::{Cell, Grid, Mark};

const PAGE_WIDTH: usize = 80;
const GAP: usize = 3;
/// A longer game is drawn by its last moves.
const MAX_BOARDS: usize = 25;

/// Draws the board after each move, with that move in capitals.
pub fn write_game(grid: Grid, first: Mark, game: &[Cell], out: &mut dyn Write) -> io::Result<()> {
    let mut squares = vec!["."; grid.area()];
    let mut boards: Vec<Vec<String>> = Vec::new();
    for (ply, cell) in game.iter().enumerate() {
        let mark = if ply % 2 == 0 { first } else { first.other() };
        squares[cell.index()] = ["X", "O"][mark.index()];
        if game.len() - ply <= MAX_BOARDS {
            let rows = squares.chunks(grid.width()).map(|row| row.join(" "));
            boards.push([format!("{mark} {cell}")].into_iter().chain(rows).collect());
        }
        squares[cell.index()] = ["x", "o"][mark.index()];
    }
    let width = 2 * grid.width() - 1 + GAP;
    for strip in boards.chunks((PAGE_WIDTH / width).max(1)) {
        writeln!(out)?;
        for row in 0..=grid.height() {
            let line: String = strip.iter().map(|board| format!("{:width$}", board[row])).collect();
            writeln!(out, "{}", line.trim_end())?;
        }
    }
    Ok(())
}
