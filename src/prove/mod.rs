//! Exact search and shields: whatever this layer answers is proven.
//!
//! - `hold` keeps a draw by blocking alone, on up to 256 cells.
//! - `lines` decides any position in which up to 64 cells still matter.
//! - `threats` finds forced wins on any board.
//! - `shield` keeps a game from being lost with no search, where the rules allow that.
//!
//! [`prove`] gives a position's value with these, and `strategy` turns it into a proof table.

mod blocker;
mod crew;
mod exact;
pub mod hold;
pub mod known;
pub mod lines;
pub mod shield;
pub mod strategy;
mod threats;

pub use exact::{Exact, Proof, prove};
pub use threats::{Threats, win_by_fours};
