//! Every verifier: all that a claim rests on.
//!
//! Nothing here knows how moves are chosen. That is what makes it a second opinion.

mod judged;
mod marks;
mod plain;
pub mod proof;

pub use judged::{CheckedProof, Judged, Unchecked};
pub(crate) use marks::ExactMarks;
pub use plain::{Fault, FaultKind, Findings, JudgedTable, Report, TooManyPositions, verify};
pub(crate) use plain::{position_limit, verify_from};
