//! The strategy as a Moore machine: plain tables, proof tables, and their files.

mod draft;
mod strategy;
mod walk;

mod file;
mod format;
mod machine;
mod minimal;
mod names;
mod preamble;
pub mod proof;
mod stored;
mod table;

pub use draft::{Draft, DraftId};
pub use format::{FormatError, LoadError};
pub use machine::{Automaton, Ending, State, StateId};
pub use names::Names;
pub use stored::Stored;
pub use strategy::Strategy;
pub use table::{Table, minimal_state_count};
pub use walk::{Step, Walk};
