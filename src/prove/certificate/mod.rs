//! Writing a strategy down as the states of a proof table. A guide says what to play, the builder
//! covers every move of the opponent, and the library finds the states that can be used again.

mod builder;
mod cover;
mod guides;
mod library;

pub use builder::{Builder, Depth, Goal, Guide};
pub use cover::{Cover, Fit};
pub use guides::{ByLines, BySequences, ByThreats};
pub use library::Library;
