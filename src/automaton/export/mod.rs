//! A table as text, a file per format.

mod json;
mod states;
mod transitions;

use std::io::{self, Write};

use super::{Automaton, Table};
use crate::game::{Cell, Mark};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    States,
    /// The state list unmerged: a line for every history.
    Histories,
    Transitions,
    Json,
}

/// Writes the automaton in which `first` moves first, or else every one that the table has.
pub fn write(
    table: &Table,
    format: Format,
    first: Option<Mark>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let wanted = |(mark, _): &(Mark, &Automaton)| first.is_none_or(|first| first == *mark);
    let automata: Vec<(Mark, &Automaton)> = table.automata().filter(wanted).collect();
    match format {
        Format::States => states::write_merged(&automata, out),
        Format::Histories => states::write_histories(&automata, out),
        Format::Transitions => transitions::write(table.rules(), &automata, out),
        Format::Json => json::write(table.rules(), &automata, out),
    }
}

fn heading(first: Mark) -> &'static str {
    ["# x first", "# o first"][first.index()]
}

/// Cell numbers with commas between them.
pub fn comma_separated(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(",")
}
