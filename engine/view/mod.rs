//! What people see, in line mode and on the full screen alike: boards and sentences.

mod face;
mod picture;
pub mod review;
mod window;
pub mod words;

use std::io::Write;

pub use face::{Face, Ink, MAX_NUMBERED, worth};
pub use picture::{CELL_WIDTH, Picture};
pub use window::Window;

/// The columns and rows that a board may take on the terminal, if stdout is one.
pub fn terminal_room() -> Option<(usize, usize)> {
    /// For the last move, the blank lines, a note and the prompt.
    const OTHER_ROWS: usize = 5;
    let is_terminal = std::io::IsTerminal::is_terminal(&std::io::stdout());
    let (columns, rows) =
        ratatui::crossterm::terminal::size().ok().filter(|size| is_terminal && size.0 > 0)?;
    Some((columns.into(), usize::from(rows).saturating_sub(OTHER_ROWS)))
}

/// Shows a line of an outside program's stderr, as text of a readable length.
pub fn pass_on(line: &str) {
    let shown: String =
        line.chars().take(500).map(|c| if c.is_control() { ' ' } else { c }).collect();
    let _closed = writeln!(std::io::stderr(), "bot: {shown}");
}
