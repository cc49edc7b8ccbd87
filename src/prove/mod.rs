//! Every way of proving. Whatever this layer answers is proven.
//!
//! [`Prover`] is the one to ask. It goes by a table of `built_in`, the solver, or the `searches`:
//!
//! - `shield` keeps a game from being lost with no search, where the rules allow that.
//! - `hold` keeps a draw by blocking alone, on up to 256 cells; `blocking` takes it to any board.
//! - `lines` decides any position in which up to 64 cells still matter.
//! - `threats` finds forced wins on a plain board of any size, and `sequences` on any sets.
//! - `best_first` is the long search, for wins that need many quiet moves; on any sets, `proof_numbers`.
//!
//! All those need an extra mark never to hurt. Where it can, there is the solver and `minimax`,
//! and for the club rules of gomoku, `club`.
//!
//! `certificate` writes down what they find as a proof table, `endless` asks for one that serves
//! every large board, and `parts` divides a long proof. `shrink` makes a table smaller, and a `book`
//! stands in for one that is too large to ship.

mod abdada;
mod best_first;
mod blocking;
pub mod book;
pub mod built_in;
mod certificate;
mod club;
mod endless;
pub mod hold;
pub mod known;
pub mod lines;
pub mod minimax;
mod parts;
mod proof_numbers;
mod prover;
pub mod safety;
mod searches;
mod sequences;
mod shared_map;
pub mod shield;
mod shrink;
mod threats;

pub use best_first::BestFirst;
pub use certificate::{Goal, Library};
pub use club::ClubSearch;
pub use hold::Wanted;
pub use parts::{PartError, Plan, Work};
pub use proof_numbers::ProofNumbers;
pub use prover::Prover;
pub use searches::{Searches, Verdict};
pub use sequences::Sequences;
pub use threats::Threats;
