//! A table from a strategy that someone else wrote. It may be bad or have gaps: `verify` judges.
//!
//! Three formats give a `graph` of named states, and a state `list` gives histories.
//! Whatever a file leaves to the rules is filled in by playing it through, in `replay`.

mod graph;
mod jflap;
mod json;
mod lines;
mod list;
mod replay;
mod transitions;
mod xml;

use super::{Automaton, Ending, Table};
use crate::game::{Cell, Grid, InputError, Mark, Remedy, Rules, parse_cell};
use crate::system::text;

/// The size of the largest file that is worth reading.
pub const MAX_BYTES: u64 = 256 << 20;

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
    automata: [Option<Automaton>; 2],
    notes: Vec<String>,
}

/// Reads decoded text in any of the four formats.
///
/// `rules` apply unless the file names its own. With `first`, only that automaton is read.
pub fn read(text: &str, rules: Rules, first: Option<Mark>) -> Result<Imported, InputError> {
    if text.starts_with("TTTDFA") {
        return Err(InputError::new("this is a table already; give it to verify, dump or engine"));
    }
    let mut import = Import { rules, first, automata: [None, None], notes: Vec::new() };
    // A file copied out of Markdown may still have its closing fence.
    let text = text.trim_end().trim_end_matches("```");
    let document = text.lines().map(str::trim_start).find(|line| line.starts_with(['{', '<']));
    let format = match document {
        Some(line) if line.starts_with('{') => {
            json::read(text, offset_in(text, line), &mut import).map(|()| "JSON")
        }
        Some(line) => jflap::read(text, offset_in(text, line), &mut import).map(|()| "JFLAP"),
        None if transitions::has_header(text) => {
            transitions::read(text, &mut import).map(|()| "a transition table")
        }
        None => list::read(text, &mut import).map(|()| STATE_LIST),
    }?;
    match (import.automata, first) {
        ([None, None], Some(first)) => {
            Err(InputError::new(format!("it has no states for games in which {first} moves first"))
                .with_remedy(Remedy::First))
        }
        ([None, None], None) => Err(InputError::new(
            "it has no states; give lines such as (009)5,9,1, a transition table, JSON or JFLAP",
        )),
        (automata, _) => {
            Ok(Imported { table: Table::new(import.rules, automata), format, notes: import.notes })
        }
    }
}

impl Import {
    fn wants(&self, first: Mark) -> bool {
        self.first.is_none_or(|wanted| wanted == first)
    }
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
