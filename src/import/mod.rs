//! A table from a strategy that someone else wrote. It may be bad or have gaps: `verify` judges.
//!
//! Three formats give a `graph` of named states, a state `list` gives histories, and a `lookup`
//! table gives boards. A `mealy` machine becomes a graph, and so does an `outputless` automaton.
//! Whatever a file leaves to the rules is filled in by playing it through, in `replay`.

mod columns;
mod context;
mod coursework;
mod field;
mod graph;
mod jflap;
mod jflap_arrows;
mod json;
mod lines;
mod list;
mod lookup;
mod lookup_json;
mod mealy;
mod mistakes;
mod outputless;
mod replay;
mod transitions;
mod xml;

pub use context::CellsFrom;
use context::{Import, MAX_ROW, offset_in, too_long};
pub use mistakes::Mistakes;

use super::Table;
use crate::automaton::{FormatError, Strategy};
use crate::game::{InputError, Mark, Remedy, Rules, refusal};
use crate::system::{memory, text};

/// The size of the largest file that is worth reading.
pub const MAX_BYTES: u64 = 256 << 20;

/// The one format that can leave gaps in a table that had none.
pub const STATE_LIST: &str = "a state list";

const BOARDS: &str = "a table of boards";
const TRANSITIONS: &str = "a list of transitions";

/// A table that was read, and what its author should know about how.
#[derive(Debug)]
pub struct Imported {
    pub table: Table,
    /// What the text was taken for, in words.
    pub format: &'static str,
    pub notes: Vec<String>,
}

/// Reads text in any of the formats.
///
/// `rules` apply unless the file names its own. With `first`, only that automaton is read.
pub fn read(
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
            let table = Table::new(import.rules, import.automata);
            return Ok(Imported { table, format, notes: import.notes });
        }
        Ok(_) => {}
        Err(last) => import.mistakes.end_with(last),
    }
    Err(import.mistakes)
}

impl Import {
    /// Gives the format's name. An error is a mistake after which reading cannot go on.
    fn read(&mut self, text: &str) -> Result<&'static str, InputError> {
        if self.rules.is_club() {
            Table::admits(self.rules)?;
        }
        // A file copied out of Markdown may still have its closing fence.
        let text = text.trim_end().trim_end_matches("```");
        let document = text.lines().map(str::trim_start).find(|line| line.starts_with(['{', '<']));
        let document = lookup_json::list_in(text).or(document);
        if let Some(long) =
            text.lines().position(|line| line.len() > MAX_ROW).filter(|_| document.is_none())
        {
            return Err(too_long("a line").on_line(long + 1));
        }
        let format = match document {
            Some(line) if lookup_json::has_boards(&text[offset_in(text, line)..]) => {
                lookup_json::read(text, offset_in(text, line), self).map(|()| BOARDS)
            }
            Some(line) if line.starts_with('{') => {
                json::read(text, offset_in(text, line), self).map(|()| "JSON")
            }
            Some(line) => jflap::read(text, offset_in(text, line), self).map(|()| "JFLAP"),
            None if transitions::has_header(text) => {
                transitions::read(text, self).map(|()| "a transition table")
            }
            None if coursework::is_automaton(text, self.rules.grid()) => {
                coursework::read(text, self).map(|()| TRANSITIONS)
            }
            None if lookup::has_boards(text) => lookup::read(text, self).map(|()| BOARDS),
            None if self.cells_from == Some(CellsFrom::Zero) => Ok(STATE_LIST),
            None => list::read(text, self).map(|()| STATE_LIST),
        }?;
        match (&self.automata, self.first) {
            _ if self.cells_from == Some(CellsFrom::Zero)
                && ![BOARDS, TRANSITIONS].contains(&format) =>
            {
                Err(refusal!(
                    "only a table of boards or a list of transitions may count its cells from 0"
                ))
            }
            _ if !self.mistakes.is_empty() => Ok(format),
            ([None, None], Some(first)) => {
                Err(refusal!("it has no states for games in which {first} moves first")
                    .with_remedy(Remedy::First))
            }
            ([None, None], None) => Err(refusal!(
                "it has no states; give lines such as (009)5,9,1, a transition table, JSON or JFLAP"
            )),
            _ => Ok(format),
        }
    }
}

impl Strategy {
    /// A table file, or a strategy in any text format that `generator import` reads. `rules` hold
    /// for a text that names no board.
    pub fn import(bytes: &[u8], rules: Rules) -> Result<Strategy, InputError> {
        Strategy::import_for(bytes, rules, None)
    }

    /// The same, where a text is read for the games that `first` starts.
    pub fn import_for(
        bytes: &[u8],
        rules: Rules,
        first: Option<Mark>,
    ) -> Result<Strategy, InputError> {
        match Strategy::from_bytes(bytes) {
            Err(FormatError::NotATable) => {}
            Err(FormatError::Empty) => return Err(refusal!("it is empty")),
            read => return read.map_err(InputError::of),
        }
        let text = text::decode(bytes).map_err(InputError::of)?;
        Ok(read(&text, rules, first, None).map_err(InputError::of)?.table.into())
    }
}
