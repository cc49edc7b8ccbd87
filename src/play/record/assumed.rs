//! What the caller knows of a file that is to be read.

use super::Record;
use crate::game::{FiveRule, Grid, InputError, Labels, Mark, Remedy, RowsFrom, Rules, Variant};
use crate::system::text;

/// Renju's rules for the opening, which files give in its place.
const RENJU_OPENINGS: [&str; 5] = ["renju", "yamaguchi", "soos", "taraguchi", "tarannikov"];

/// Which game of a file to read, and what to take for whatever the file does not say.
#[derive(Clone, Copy, Debug)]
pub struct Assumed {
    pub variant: Variant,
    /// For a file that names no rule for fives, or one that is not known.
    pub rule: Option<FiveRule>,
    pub first: Mark,
    /// For moves that a person or another program wrote; by default, as is usual for the game.
    pub rows_from: Option<RowsFrom>,
    /// From 1.
    pub nth: usize,
}

/// Five in a row, or as many as a smaller board has room for.
pub(super) fn up_to_five(grid: Grid) -> Result<Rules, InputError> {
    Rules::new(grid, Rules::standard(grid).win().min(5))
}

impl From<Variant> for Assumed {
    fn from(variant: Variant) -> Assumed {
        let rule = match variant {
            Variant::Line(rules) if rules.is_club() => Some(rules.five_rule()),
            _ => None,
        };
        Assumed { variant, rule, first: Mark::X, rows_from: None, nth: 1 }
    }
}

impl Assumed {
    pub(super) fn names_a_game(&self) -> bool {
        self.variant != Variant::Line(Rules::CLASSIC)
    }

    pub(super) fn labels(&self, variant: Variant) -> Labels {
        self.rows_from.into_iter().fold(variant.labels(), Labels::with_rows_from)
    }

    /// The rule for what a file calls its rules or its league, such as `Standard2` or `Swap2`.
    pub(super) fn rule_named(&self, name: &str) -> Result<Option<FiveRule>, InputError> {
        let folded = text::fold(name);
        let has = |word: &str| folded.contains(word);
        let mut known = FiveRule::ALL.into_iter().rev().filter(|rule| has(rule.name()));
        let implied = match folded.trim() {
            "" | "gomoku" => return Ok(self.rule),
            _ if RENJU_OPENINGS.into_iter().any(has) => Some(FiveRule::Renju),
            _ if has("fastgame") => Some(FiveRule::Freestyle),
            _ => known.next().or(has("swap2").then(|| self.rule.unwrap_or(FiveRule::Standard))),
        };
        let parsed = implied.map_or_else(|| name.parse(), Ok);
        parsed.or_else(|cause| self.rule.ok_or(cause.with_remedy(Remedy::Rule))).map(Some)
    }

    /// The empty record of another program's game, whose file may name a rule.
    pub(super) fn foreign(
        &self,
        grid: Grid,
        rule: Option<FiveRule>,
        first: Mark,
    ) -> Result<Record, InputError> {
        let rules = self.five_in_a_row(grid, rule)?;
        let assumes_freestyle =
            rule.or(self.rule).is_none() && rules.is_plain() && rules.win() == 5;
        Ok(Record { assumes_freestyle, ..Record::empty(Variant::Line(rules), first) })
    }

    /// Other programs' formats name no line length: it is five, unless the caller has chosen one.
    pub(super) fn five_in_a_row(
        &self,
        grid: Grid,
        rule: Option<FiveRule>,
    ) -> Result<Rules, InputError> {
        let rules = match self.variant {
            Variant::Line(rules) if rules.grid() == grid && rules != Rules::standard(grid) => rules,
            _ => up_to_five(grid)?,
        };
        rule.or(self.rule).map_or(Ok(rules), |rule| rules.with_five_rule(rule))
    }
}
