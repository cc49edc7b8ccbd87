//! Every verifier: all that a claim rests on.
//!
//! Nothing here knows how moves are chosen. That is what makes it a second opinion.

mod checked;
mod findings;
mod looping;
mod marks;
mod plain;
pub mod proof;
mod unchecked;

pub use checked::Checked;
pub use findings::{Fault, FaultKind, Findings, Report, TooManyPositions};
pub(crate) use looping::Unfolded;
pub(crate) use marks::ExactMarks;
pub use plain::verify;
pub(crate) use plain::{position_limit, verify_from};
pub use unchecked::Unchecked;
