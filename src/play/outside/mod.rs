//! Other people's programs as players.

mod bot;
#[cfg_attr(target_family = "wasm", path = "no_child.rs")]
mod child;
mod codingame;
mod gomocup;
#[cfg(unix)]
mod group;
mod launcher;
mod process;

pub use bot::{Bot, cell_at, parse_pair, place};
pub use codingame::CodinGameBot;
pub use gomocup::GomocupBot;
pub use launcher::Launcher;
pub use process::{Process, kill_all, pause_starting};
