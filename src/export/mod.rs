//! A table as text, a file per format.

mod c;
pub mod dot;
pub mod drawing;
mod format;
mod html;
pub(crate) mod jflap;
mod js;
mod json;
mod layout;
mod limits;
mod packed;
mod promise;
pub mod proof;
mod states;
pub mod svg;
mod transitions;

use std::io::{self, Write};

pub use c::Prefix;
pub use format::{Format, Refusal};
pub use layout::json_key;

use super::Table;
use crate::automaton::Strategy;
use crate::automaton::proof::ProofTable;
use crate::check::Unchecked;
use crate::check::proof::patterns;
use crate::game::Mark;

/// How a table is to be printed.
#[derive(Clone, Debug)]
pub struct Export {
    pub format: Format,
    /// The one automaton to print; else as many as the format holds.
    pub first: Option<Mark>,
    /// What the names in a C header start with.
    pub prefix: Prefix,
}

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(
        "a proof table has no such format; it is printed as states, json, dot, svg, c, js or html"
    )]
    NoSuchFormat,
    #[error("cannot print it")]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Unchecked(#[from] Unchecked),
    #[error(transparent)]
    Unwritable(#[from] io::Error),
}

impl Export {
    pub fn new(format: Format, first: Option<Mark>) -> Export {
        Export { format, first, prefix: Prefix::default() }
    }

    /// A table that does not fit the format is refused before anything is written.
    pub fn write(&self, table: &Strategy, out: &mut dyn Write) -> Result<(), ExportError> {
        let only = self.first.map(|first| table.only(first).ok_or(Refusal::NoAutomaton(first)));
        let only = only.transpose()?;
        let table = only.as_ref().unwrap_or(table);
        match table {
            Strategy::Plain(plain) => self.write_plain(table, plain, out),
            Strategy::Proof(proof) => self.write_proof(table, proof, out),
        }
    }

    fn write_plain(
        &self,
        table: &Strategy,
        plain: &Table,
        out: &mut dyn Write,
    ) -> Result<(), ExportError> {
        let (rules, mut automata) = (plain.rules(), Vec::from_iter(plain.automata()));
        if self.format == Format::Jflap {
            automata.truncate(1);
        }
        limits::check(self.format, rules, &automata)?;
        Ok(match self.format {
            Format::States => states::write_merged(&automata, out),
            Format::Histories => states::write_histories(&automata, out),
            Format::Transitions => transitions::write(rules, &automata, out),
            Format::Json => json::write(rules, &automata, out),
            Format::Dot => dot::write(rules, &automata, out),
            Format::Jflap => jflap::write(rules, automata[0], out),
            Format::C | Format::Js | Format::Html => self.write_player(table, out),
        }?)
    }

    fn write_proof(
        &self,
        table: &Strategy,
        proof: &ProofTable,
        out: &mut dyn Write,
    ) -> Result<(), ExportError> {
        match self.format {
            Format::States => proof::write_states(&proof.shown(), out)?,
            Format::Json => proof::write_json(proof, out)?,
            Format::Dot => {
                limits::check_drawable(proof)?;
                dot::write_proof(&proof.shown(), &patterns(proof)?, out)?
            }
            Format::C | Format::Js | Format::Html => {
                limits::check_player(self.format, proof)?;
                self.write_player(table, out)?
            }
            _ => return Err(ExportError::NoSuchFormat),
        }
        Ok(())
    }

    fn write_player(&self, table: &Strategy, out: &mut dyn Write) -> io::Result<()> {
        match self.format {
            Format::C => c::write(table, &self.prefix, out),
            Format::Js => js::write(table, out),
            _ => html::write(table, out),
        }
    }
}
