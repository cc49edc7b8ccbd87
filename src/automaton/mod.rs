//! The strategy as a Moore machine: the type, its file, its verifier, its exports and imports.
//!
//! Nothing here knows how moves are chosen. That is what makes the verifier a second opinion.

mod board;
mod draft;
pub mod export;
mod file;
pub mod import;
mod machine;
mod names;
mod table;
mod verify;

pub use draft::{Draft, DraftId};
pub use file::{FormatError, LoadError};
pub use machine::{Automaton, Ending, State, StateId};
pub use names::Names;
pub use table::{Table, minimal_state_count};
pub use verify::{Fault, FaultKind, Findings, Report, TooManyPositions, VerifiedTable, verify};
