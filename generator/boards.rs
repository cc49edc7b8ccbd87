//! Boards drawn side by side.

use std::io::{self, Write};

use tictactoe_dfa::{Cell, Grid, Mark, Rules};

const PAGE_WIDTH: usize = 80;
const GAP: usize = 3;
/// A longer game is drawn by its last moves.
const MAX_BOARDS: usize = 25;

/// Draws the board after each move, with that move in capitals.
pub fn write_game(rules: Rules, first: Mark, game: &[Cell], out: &mut dyn Write) -> io::Result<()> {
    let (grid, mut boards) = (rules.grid(), Vec::new());
    let mut squares = vec!["."; grid.area()];
    for (ply, cell) in game.iter().enumerate() {
        let mark = if ply % 2 == 0 { first } else { first.other() };
        if let Some(oldest) = rules.marks().and_then(|marks| ply.checked_sub(2 * marks)) {
            squares[game[oldest].index()] = ".";
        }
        squares[cell.index()] = ["X", "O"][mark.index()];
        if game.len() - ply <= MAX_BOARDS {
            boards.push((format!("{mark} {cell}"), squares.concat()));
        }
        squares[cell.index()] = ["x", "o"][mark.index()];
    }
    write_strips(grid, &boards, out)
}

/// Each board is a caption, and a character for each cell.
pub fn write_strips(
    grid: Grid,
    boards: &[(String, String)],
    out: &mut dyn Write,
) -> io::Result<()> {
    let width = 2 * grid.columns() + grid.layers() - 2 + GAP;
    for strip in boards.chunks((PAGE_WIDTH / width).max(1)) {
        let captions: String = strip.iter().map(|board| format!("{:width$}", board.0)).collect();
        writeln!(out, "\n{}", captions.trim_end())?;
        for row in 0..grid.height() {
            let drawn = |(_, squares): &(String, String)| {
                let layers =
                    squares.as_bytes().chunks(grid.width()).skip(row).step_by(grid.height());
                let spaced = |row: &[u8]| {
                    row.iter().flat_map(|&square| [square.into(), ' ']).collect::<String>()
                };
                format!("{:width$}", layers.map(spaced).collect::<Vec<_>>().join(" "))
            };
            writeln!(out, "{}", strip.iter().map(drawn).collect::<String>().trim_end())?;
        }
    }
    Ok(())
}
