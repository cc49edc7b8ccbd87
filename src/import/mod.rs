//! A table from a strategy that someone else wrote. It may be bad or have gaps: `verify` judges.
//!
//! Three formats give a `graph` of named states, a state `list` gives histories, and a `lookup`
//! table gives boards.
//! Whatever a file leaves to the rules is filled in by playing it through, in `replay`.

mod columns;
mod graph;
mod jflap;
mod json;
mod lines;
mod list;
mod lookup;
mod lookup_json;
mod mealy;
mod mistakes;
mod replay;
mod transitions;
mod xml;

use super::{Automaton, Ending, Table};
use crate::game::{Cell, Grid, InputError, Mark, Remedy, Rules, parse_cell};
use crate::system::memory::{self, Bytes};
use crate::system::text;
pub use mistakes::Mistakes;

/// The size of the largest file that is worth reading.
pub const MAX_BYTES: u64 = 256 << 20;

/// Room for a line, or a state in JSON, with a transition for each cell of the largest board.
const MAX_ROW: usize = 1 << 20;
/// What is kept while reading, with room for collections that double.
const BYTES_PER_STATE: f64 = 500.0;
const BYTES_PER_MOVE: f64 = 48.0;

/// The one format that can leave gaps in a table that had none.
pub const STATE_LIST: &str = "a state list";

/// A table that was read, and what its author should know about how.
#[derive(Debug)]
pub struct Imported {
    pub table: Table,
    /// What the text was taken for, in words.
    pub format: &'static str,
    pub notes: Vec<String>,
}

/// What the readers share: the board, the wanted starting order, and the results so far.
struct Import {
    rules: Rules,
    first: Option<Mark>,
    cells_from: Option<CellsFrom>,
    automata: [Option<Automaton>; 2],
    mistakes: Mistakes,
    room: Bytes,
    notes: Vec<String>,
}

/// The number of the top left cell, in a table from board to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellsFrom {
    Zero,
    One,
}

/// Reads decoded text in any of the formats.
///
/// `rules` apply unless the file names its own. With `first`, only that automaton is read.
pub fn read(text: &str, rules: Rules, first: Option<Mark>) -> Result<Imported, Mistakes> {
    read_counting(text, rules, first, None)
}

/// As [`read`], for a caller who may know how the cells are counted.
pub fn read_counting(
    text: &str,
    rules: Rules,
    first: Option<Mark>,
    cells_from: Option<CellsFrom>,
) -> Result<Imported, Mistakes> {
    let mut import = Import {
        rules,
        first,
        cells_from,
        automata: [None, None],
        notes: Vec::new(),
        mistakes: Mistakes::default(),
        room: memory::available(),
    };
    match import.read(text) {
        Ok(format) if import.mistakes.is_empty() => {
            return Ok(Imported {
                table: Table::new(import.rules, import.automata),
                format,
                notes: import.notes,
            });
        }
        Ok(_) => {}
        Err(last) => import.mistakes.end_with(last),
    }
    Err(import.mistakes)
}

impl Import {
    /// Gives the format's name. An error is a mistake after which reading cannot go on.
    fn read(&mut self, text: &str) -> Result<&'static str, InputError> {
        if text.starts_with("TTTDFA") {
            return Err(InputError::new(
                "this is a table already; give it to verify, dump or engine",
            ));
        }
        // A file copied out of Markdown may still have its closing fence.
        let text = text.trim_end().trim_end_matches("```");
        let document = text.lines().map(str::trim_start).find(|line| line.starts_with(['{', '<']));
        let document = lookup_json::list_in(text).or(document);
        if let Some(long) =
            text.lines().position(|line| line.len() > MAX_ROW).filter(|_| document.is_none())
        {
            return Err(InputError::on_line(long + 1, too_long("a line")));
        }
        let format = match document {
            Some(line) if lookup_json::has_boards(&text[offset_in(text, line)..]) => {
                lookup_json::read(text, offset_in(text, line), self).map(|()| "a table of boards")
            }
            Some(line) if line.starts_with('{') => {
                json::read(text, offset_in(text, line), self).map(|()| "JSON")
            }
            Some(line) => jflap::read(text, offset_in(text, line), self).map(|()| "JFLAP"),
            None if transitions::has_header(text) => {
                transitions::read(text, self).map(|()| "a transition table")
            }
            None if lookup::has_boards(text) => {
                lookup::read(text, self).map(|()| "a table of boards")
            }
            None if self.cells_from == Some(CellsFrom::Zero) => Ok(STATE_LIST),
            None => list::read(text, self).map(|()| STATE_LIST),
        }?;
        match (&self.automata, self.first) {
            _ if self.cells_from == Some(CellsFrom::Zero) && format != "a table of boards" => {
                Err(InputError::new("only a table of boards may count its cells from 0"))
            }
            _ if !self.mistakes.is_empty() => Ok(format),
            ([None, None], Some(first)) => Err(InputError::new(format!(
                "it has no states for games in which {first} moves first"
            ))
            .with_remedy(Remedy::First)),
            ([None, None], None) => Err(InputError::new(
                "it has no states; give lines such as (009)5,9,1, a transition table, JSON or JFLAP",
            )),
            _ => Ok(format),
        }
    }

    fn wants(&self, first: Mark) -> bool {
        self.first.is_none_or(|wanted| wanted == first)
    }

    /// Refuses to go on once so many states and moves may not fit in memory.
    fn check_room(&self, states: usize, moves: usize) -> Result<(), InputError> {
        if states as f64 * BYTES_PER_STATE + moves as f64 * BYTES_PER_MOVE <= self.room.0 {
            return Ok(());
        }
        Err(InputError::new(format!(
            "reading it takes more than the {} of memory available",
            self.room
        )))
    }
}

fn too_long(what: &str) -> InputError {
    InputError::new(format!("{what} is longer than the limit of {}", Bytes(MAX_ROW as f64)))
}

/// Where a slice of `text` starts in it.
fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

fn is_blank(field: &str) -> bool {
    matches!(field.trim(), "" | "-" | "--" | "." | "null" | "none")
}

/// A mistake that may only mean that the file is for another board.
fn on_board(grid: Grid, cause: impl std::fmt::Display) -> InputError {
    InputError::new(format!("{cause} (the board is {grid})")).with_remedy(Remedy::Size)
}

fn cell(grid: Grid, field: &str) -> Result<Cell, InputError> {
    parse_cell(grid, field).map_err(|cause| on_board(grid, cause).within(text::quote(field)))
}

fn optional_cell(grid: Grid, field: &str) -> Result<Option<Cell>, InputError> {
    (!is_blank(&text::fold(field))).then(|| cell(grid, field)).transpose()
}

fn optional_ending(field: &str) -> Result<Option<Ending>, InputError> {
    let word = text::fold(field);
    match Ending::ALL.into_iter().find(|ending| ending.name() == word.trim()) {
        None if !is_blank(&word) => Err(InputError::new(format!(
            "{} is not an outcome; write win, draw, loss, open or nothing",
            text::quote(field)
        ))),
        ending => Ok(ending),
    }
}
