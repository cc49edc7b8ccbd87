//! How well the computer plays.

use std::fmt;
use std::str::FromStr;

use crate::game::{InputError, refusal};
use crate::system::text;

/// How well the computer plays. It parses from a name such as `hard` or `skill:40`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Random,
    Easy,
    Medium,
    Hard,
    Best,
    /// Between `Random` and `Best`; [`Level::skill`] makes one.
    Skill(Skill),
}

/// From 1 to 99.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skill(u8);

impl Skill {
    /// From 0 to 1.
    pub fn share(self) -> f64 {
        f64::from(self.0) / 100.0
    }
}

impl Level {
    /// Those that have a name, from worst to best.
    pub const ALL: [Level; 5] =
        [Level::Random, Level::Easy, Level::Medium, Level::Hard, Level::Best];

    /// From 0, which is `Random`, to 100, which is `Best`.
    pub fn skill(skill: u8) -> Option<Level> {
        match skill {
            0 => Some(Level::Random),
            1..100 => Some(Level::Skill(Skill(skill))),
            100 => Some(Level::Best),
            _ => None,
        }
    }

    /// For a skill this leaves the number out, which `to_string` has.
    pub fn name(self) -> &'static str {
        match self {
            Level::Random => "random",
            Level::Easy => "easy",
            Level::Medium => "medium",
            Level::Hard => "hard",
            Level::Best => "best",
            Level::Skill(_) => "skill",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Level::Skill(Skill(skill)) => write!(f, "{}:{skill}", self.name()),
            _ => f.write_str(self.name()),
        }
    }
}

impl FromStr for Level {
    type Err = InputError;

    fn from_str(typed: &str) -> Result<Level, InputError> {
        let (name, quoted) = (text::fold(typed), text::quote(typed));
        if let Some(rest) = name.trim().strip_prefix("skill") {
            let number = rest.trim_start_matches([' ', ':', '=']).trim_end_matches([' ', '%']);
            return number.parse().ok().and_then(Level::skill).ok_or_else(|| {
                refusal!(
                    "{quoted} is not a skill; give a whole number from 0 to 100, as in skill:40"
                )
            });
        }
        Level::ALL.into_iter().find(|level| level.name() == name.trim()).ok_or_else(|| {
            refusal!("{quoted} is not a level; choose random, easy, medium, hard, best or skill:N")
        })
    }
}
