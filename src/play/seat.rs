//! Who plays a side, as the command line and a record name it.

use std::fmt;
use std::str::FromStr;

use super::Level;
use crate::game::{InputError, refusal};
use crate::system::text;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seat {
    Human,
    Computer(Level),
    /// An outside program and its arguments.
    Exec(Vec<String>),
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Seat::Human => f.write_str("human"),
            Seat::Computer(level) => level.fmt(f),
            Seat::Exec(words) => {
                write!(f, "exec:{}", words.join(" ").replace(char::is_control, " "))
            }
        }
    }
}

impl FromStr for Seat {
    type Err = InputError;

    fn from_str(typed: &str) -> Result<Seat, InputError> {
        if let Some((_, command)) =
            typed.split_once(':').filter(|(kind, _)| text::fold(kind).trim() == "exec")
        {
            // On Windows a backslash is part of a path, not an escape.
            let command =
                if cfg!(windows) { command.replace('\\', "\\\\") } else { command.to_owned() };
            return match shlex::split(&command) {
                Some(words) if !words.is_empty() => Ok(Seat::Exec(words)),
                Some(_) => Err(refusal!("give a command after exec:, as in 'exec:python3 bot.py'")),
                None => Err(refusal!("the command after exec: has a quote that is never closed")),
            };
        }
        match text::fold(typed).trim() {
            "human" | "person" => Ok(Seat::Human),
            "computer" => Ok(Seat::Computer(Level::Best)),
            name if name.starts_with("skill") => typed.parse().map(Seat::Computer),
            name => name.parse().map(Seat::Computer).map_err(|_| {
                let players = "human, random, easy, medium, hard, best, skill:N or exec:COMMAND";
                refusal!("{} is not a player; choose {players}", text::quote(typed))
            }),
        }
    }
}
