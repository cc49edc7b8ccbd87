//! What counts as a five, where clubs and tournaments differ.

use std::fmt;
use std::str::FromStr;

use crate::game::{InputError, refusal};
use crate::system::text;

/// When five in a row win. All but the first are the *club rules*. Parses from its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum FiveRule {
    /// Five or more.
    #[default]
    Freestyle,
    /// Exactly five.
    Standard,
    /// Exactly five, unless the other side's marks shut both ends.
    Caro,
    /// The same, but six or more win too.
    CaroOverline,
    /// The first player needs exactly five, and has forbidden points.
    Renju,
}

/// What lies just beyond one end of five marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Own,
    Enemy,
    /// A free cell, or the edge.
    Open,
}

impl FiveRule {
    pub const ALL: [FiveRule; 5] = [
        FiveRule::Freestyle,
        FiveRule::Standard,
        FiveRule::Caro,
        FiveRule::CaroOverline,
        FiveRule::Renju,
    ];

    pub fn name(self) -> &'static str {
        ["freestyle", "standard", "caro", "caro-overline", "renju"][self as usize]
    }

    /// Its number in the Gomocup protocol.
    pub fn code(self) -> i64 {
        [0, 1, 9, 8, 4][self as usize]
    }

    fn of_code(code: i64) -> Result<FiveRule, InputError> {
        FiveRule::ALL.into_iter().find(|rule| rule.code() == code).ok_or_else(|| {
            let name = if code & 2 == 0 { "" } else { ", a continuous game," };
            refusal!(
                "rule {code}{name} is not played here; 0 is freestyle, 1 standard, 4 renju and 9 caro"
            )
        })
    }

    pub fn is_club(self) -> bool {
        self != FiveRule::Freestyle
    }

    /// Whether a five can be shut in.
    pub(crate) fn is_caro(self) -> bool {
        matches!(self, FiveRule::Caro | FiveRule::CaroOverline)
    }

    /// Whether five marks between these ends win. Only renju asks who has them.
    pub(crate) fn counts(self, is_black: bool, ends: [End; 2]) -> bool {
        let (is_exact, is_shut) = (!ends.contains(&End::Own), ends == [End::Enemy; 2]);
        match self {
            FiveRule::Freestyle => true,
            FiveRule::Standard => is_exact,
            FiveRule::Caro => is_exact && !is_shut,
            FiveRule::CaroOverline => !is_shut,
            FiveRule::Renju => is_exact || !is_black,
        }
    }
}

impl FromStr for FiveRule {
    type Err = InputError;

    fn from_str(typed: &str) -> Result<FiveRule, InputError> {
        let letters = text::fold(typed).replace(|c: char| !c.is_alphanumeric(), "");
        match letters.replace("gomoku", "").as_str() {
            "freestyle" | "free" | "fiveormore" => Ok(FiveRule::Freestyle),
            "standard" | "exact" | "exactfive" | "exactlyfive" => Ok(FiveRule::Standard),
            "caro" | "standardcaro" => Ok(FiveRule::Caro),
            "carooverline" => Ok(FiveRule::CaroOverline),
            "renju" | "rif" => Ok(FiveRule::Renju),
            _ => text::fold(typed).trim().parse().map(FiveRule::of_code).unwrap_or_else(|_| {
                Err(refusal!(
                    "the rule {} is not played here; there are freestyle, standard, caro and renju",
                    text::quote(typed)
                ))
            }),
        }
    }
}

impl fmt::Display for FiveRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
