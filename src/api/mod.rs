//! The public face of what the programs do: a few owned types, over every kind of game and table.

mod arrays;
mod game;
mod grade;
mod limits;
mod player;
mod record;
mod strategy;

pub use arrays::{Dataset, Values};
pub use game::Game;
pub use grade::{Grade, Grader};
pub use limits::Limits;
pub use player::Player;
pub use record::Record;
pub use strategy::Strategy;

use crate::game::InputError;

fn refusal(cause: impl std::fmt::Display) -> InputError {
    InputError::new(cause.to_string())
}
