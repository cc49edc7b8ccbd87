//! The kinds of game.

use std::fmt;

use super::nested::NestedRules;
use super::{FiveRule, Grid, Labels, RowsFrom, Rules};
use crate::system::text;

/// The rules of any game: one of sets of cells, or a nested one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    Line(Rules),
    Nested(NestedRules),
}

impl Variant {
    /// The games that have a name, each with its usual one.
    pub const NAMES: &str = "tic-tac-toe, misere, three-marks, torus, maker-breaker, qubic, gomoku, renju, caro, ultimate or strategic";

    /// One of [`Variant::NAMES`] with its default rules, however it is spelt.
    pub fn named(name: &str) -> Option<Variant> {
        let letters =
            text::fold(name).replace('è', "e").replace(|c: char| !c.is_alphanumeric(), "");
        let rules = match letters.strip_suffix("tictactoe").unwrap_or(&letters) {
            "" if letters.is_empty() => return None,
            "" | "classic" | "noughtsandcrosses" => Rules::CLASSIC,
            "misere" | "reverse" => Rules::CLASSIC.misere().ok()?,
            "threemarks" | "3marks" | "vanishing" => Rules::CLASSIC.with_marks(3).ok()?,
            "torus" => Rules::CLASSIC.wrapped().ok()?,
            "makerbreaker" => Rules::CLASSIC.maker_breaker().ok()?,
            "qubic" | "3d" => Rules::QUBIC,
            "gomoku" => Rules::GOMOKU,
            "renju" => Rules::RENJU,
            "caro" => Rules::GOMOKU.with_five_rule(FiveRule::Caro).ok()?,
            name => {
                return name.parse().ok().map(|nesting| Variant::Nested(NestedRules::new(nesting)));
            }
        };
        Some(Variant::Line(rules))
    }

    /// Clubs count rows from the bottom, and everyone else from the top.
    pub fn labels(self) -> Labels {
        let is_club = matches!(self, Variant::Line(rules) if rules.is_club());
        Labels::from(self.grid()).with_rows_from(if is_club {
            RowsFrom::Bottom
        } else {
            RowsFrom::Top
        })
    }

    pub fn grid(self) -> Grid {
        match self {
            Variant::Line(rules) => rules.grid(),
            Variant::Nested(rules) => rules.grid(),
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Variant::Line(rules) => rules.fmt(f),
            Variant::Nested(rules) => rules.fmt(f),
        }
    }
}
