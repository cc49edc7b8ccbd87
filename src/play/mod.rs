//! Players, sessions, records, matches and protocols, written once for every kind of game.

pub mod class;
mod guarantee;
mod match_folder;
pub mod matches;
mod openings;
mod opponent;
pub mod outside;
mod playable;
pub mod players;
mod record;
pub mod responder;
mod seat;
mod session;
mod tally;

pub use guarantee::Guarantee;
pub use match_folder::{FolderError, MatchFolder};
pub use openings::Openings;
pub use opponent::Opponent;
pub use playable::{Playable, Settings};
pub use record::{Record, RecordError, Remark, sgf};
pub use seat::{Level, Seat};
pub use session::{Concession, Session};
pub use tally::{Elo, Sample, Tally};
