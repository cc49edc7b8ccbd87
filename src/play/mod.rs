//! Players, sessions, records, matches and protocols, written once for every kind of game.

mod level;
mod match_folder;
mod matches;
mod openings;
pub mod outside;
mod players;
mod record;
mod responder;
mod seat;
mod session;
mod settings;
mod swap2;
mod tally;
mod turn;

pub use level::{Level, Skill};
pub use match_folder::{FolderError, MatchFolder};
pub use matches::{Finished, Match};
pub use openings::Openings;
pub use players::{Guarantee, Opponent, Player};
pub use record::{Assumed, Record, RecordError, Remark, sgf};
pub use responder::{Reply, Responder};
pub use seat::Seat;
pub use session::{Session, Thinker};
pub use settings::{First, Settings};
pub use swap2::{Choice, Duty, Swap2};
pub use tally::{Elo, Sample, Tally};
pub use turn::{Act, Concession, Forfeit, Move, Source};
