//! The formats, and why a table may not fit one.

use std::str::FromStr;

use crate::game::{InputError, Mark, Remedy, refusal};
use crate::system::text;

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
    Js,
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
    #[error("its games can go on for ever, so its histories have no end")]
    Endless,
    #[error("it has more than the limit of {states} states for this board")]
    TooLargeToDraw { states: u64, remedy: [Remedy; 1] },
}

impl Refusal {
    pub fn remedies(&self) -> &[Remedy] {
        match self {
            Refusal::NoAutomaton(_) => &[Remedy::First],
            Refusal::Endless => &[Remedy::MergedStates],
            Refusal::TooLarge { remedies, .. } => remedies,
            Refusal::TooLargeToDraw { remedy, .. } => remedy,
        }
    }
}

impl FromStr for Format {
    type Err = InputError;

    fn from_str(typed: &str) -> Result<Format, InputError> {
        Ok(match text::fold(typed).trim() {
            "states" => Format::States,
            "transitions" => Format::Transitions,
            "json" => Format::Json,
            "dot" => Format::Dot,
            "jflap" => Format::Jflap,
            "c" => Format::C,
            "js" => Format::Js,
            "html" => Format::Html,
            _ => {
                let formats = "states, transitions, json, dot, svg, jflap, c, js or html";
                return Err(refusal!("{} is not {formats}", text::quote(typed)));
            }
        })
    }
}
