//! The strategy as a Moore machine: the type, its file and its exports.

mod draft;
pub mod export;
mod file;
pub(crate) mod gomoku;
mod machine;
mod names;
pub mod proof;
mod table;

pub use draft::{Draft, DraftId};
pub use file::{AnyTable, FormatError, LoadError};
pub use machine::{Automaton, Ending, State, StateId};
pub use names::Names;
pub use table::{Table, minimal_state_count};
