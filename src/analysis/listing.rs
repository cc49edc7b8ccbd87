//! Printing a proof table in any format that it has.

use std::io::{self, Write};

use crate::automaton::export::{Format, Refusal, proof};
use crate::automaton::proof::ProofTable;
use crate::check::Unchecked;
use crate::check::proof::patterns;
use crate::game::Mark;

#[derive(Debug, thiserror::Error)]
pub enum Unlisted {
    #[error("a proof table has no such format; it is printed as states, json, dot, svg or html")]
    NoSuchFormat,
    #[error("cannot print it")]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Unchecked(#[from] Unchecked),
    #[error(transparent)]
    Unwritable(#[from] io::Error),
}

/// Writes the automaton for `first`, or else all.
pub fn write_proof(
    table: &ProofTable,
    format: Format,
    first: Option<Mark>,
    out: &mut dyn Write,
) -> Result<(), Unlisted> {
    let only =
        first.map(|first| table.only(first).ok_or(Refusal::NoAutomaton(first))).transpose()?;
    let table = only.as_ref().unwrap_or(table);
    match format {
        Format::States => proof::write_states(table, out)?,
        Format::Json => proof::write_json(table, out)?,
        Format::Dot => {
            proof::check_drawable(table)?;
            proof::write_dot(table, &patterns(table)?, out)?
        }
        Format::Html => {
            proof::check_page(table)?;
            proof::write_page(table, out)?
        }
        _ => return Err(Unlisted::NoSuchFormat),
    }
    Ok(())
}
