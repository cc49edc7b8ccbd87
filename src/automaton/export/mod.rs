//! A table as text, a file per format.

mod c;
pub mod dot;
pub mod drawing;
mod html;
pub(crate) mod jflap;
mod json;
mod limits;
pub mod proof;
mod states;
pub mod svg;
mod transitions;

use std::io::{self, Write};

pub use c::Prefix;

use super::{Automaton, StateId, Table};
use crate::game::{Cell, Mark, Remedy, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    States,
    /// The state list unmerged: a line for every history.
    Histories,
    Transitions,
    Json,
    Dot,
    /// Holds one automaton only.
    Jflap,
    C,
    Html,
}

/// Why a table is not exported.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("this table has no automaton in which {0} moves first")]
    NoAutomaton(Mark),
    #[error("too large for {format}: {size} {unit}, and the limit is {limit}")]
    TooLarge {
        format: &'static str,
        size: u64,
        unit: &'static str,
        limit: u64,
        /// Any one of them will do.
        remedies: &'static [Remedy],
    },
    #[error("it has more than the limit of {states} states for this board")]
    TooLargeToDraw { states: u64, remedy: [Remedy; 1] },
}

impl Refusal {
    pub fn remedies(&self) -> &[Remedy] {
        match self {
            Refusal::NoAutomaton(_) => &[Remedy::First],
            Refusal::TooLarge { remedies, .. } => remedies,
            Refusal::TooLargeToDraw { remedy, .. } => remedy,
        }
    }
}

/// Some automata of a table, in a format that they are known to fit.
pub struct Export<'a> {
    rules: Rules,
    format: Format,
    automata: Vec<(Mark, &'a Automaton)>,
    prefix: Prefix,
}

impl<'a> Export<'a> {
    /// Takes the automaton in which `first` moves first, or else as many as the format holds.
    pub fn new(
        table: &'a Table,
        format: Format,
        first: Option<Mark>,
    ) -> Result<Export<'a>, Refusal> {
        let mut automata = match first {
            Some(first) => {
                vec![(first, table.automaton(first).ok_or(Refusal::NoAutomaton(first))?)]
            }
            None => table.automata().collect(),
        };
        if format == Format::Jflap {
            automata.truncate(1);
        }
        limits::check(format, table.rules(), &automata)?;
        Ok(Export { rules: table.rules(), format, automata, prefix: Prefix::default() })
    }

    /// Sets what the names in a C header start with.
    #[must_use]
    pub fn with_prefix(self, prefix: Prefix) -> Export<'a> {
        Export { prefix, ..self }
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (rules, automata) = (self.rules, &self.automata[..]);
        match self.format {
            Format::States => states::write_merged(automata, out),
            Format::Histories => states::write_histories(automata, out),
            Format::Transitions => transitions::write(rules, automata, out),
            Format::Json => json::write(rules, automata, out),
            Format::Dot => dot::write(rules, automata, out),
            Format::Jflap => jflap::write(rules, automata[0], out),
            Format::C => c::write(rules, automata, &self.prefix, out),
            Format::Html => html::write(rules, automata, out),
        }
    }
}

/// [`Export::new`] and [`Export::write`] in one.
pub fn write(
    table: &Table,
    format: Format,
    first: Option<Mark>,
    out: &mut dyn Write,
) -> io::Result<()> {
    Export::new(table, format, first).map_err(io::Error::other)?.write(out)
}

/// What JSON calls the automaton in which `first` moves first.
pub fn json_key(first: Mark) -> &'static str {
    ["x_first", "o_first"][first.index()]
}

fn heading(first: Mark) -> &'static str {
    ["# x first", "# o first"][first.index()]
}

/// Cell numbers with commas between them.
pub fn comma_separated(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(",")
}

/// The states by ply, for a drawing. One that ends games of several lengths goes with the
/// longest, so that every transition points forward.
fn ranks(automaton: &Automaton) -> Vec<Vec<StateId>> {
    let depths = automaton.depths();
    let mut ranks = vec![Vec::new(); depths.iter().max().map_or(0, |deepest| deepest + 1)];
    automaton.ids().for_each(|id| ranks[depths[id.index()]].push(id));
    ranks
}
