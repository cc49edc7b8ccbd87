//! The questions that any game can be asked. Each goes to the oracle, or to the nested games' search.

use super::{Analysis, Evidence, Oracle, Proof, nested};
use crate::game::{Cell, Game, Kind, Value};
use crate::search::estimate;
use crate::system::limits::Limits;

impl Game {
    /// The value of every legal move: proven, or else estimated. Without a limit it takes a second.
    pub fn analyze(&self, limits: &Limits) -> Analysis {
        match self.kind() {
            Kind::Line(position) => Oracle::new(position.rules()).analyze(position, limits),
            Kind::Nested(position) => nested::analyze(position, &limits.bounded()),
        }
    }

    /// The value of the position, if it can be proven within the limits.
    pub fn solve(&self, limits: &Limits) -> Proof {
        self.prove(limits, Evidence::None)
    }

    /// The same with its evidence.
    pub fn prove(&self, limits: &Limits, evidence: Evidence) -> Proof {
        match self.kind() {
            Kind::Line(position) => {
                Oracle::for_one(position.rules()).prove(position, limits, evidence)
            }
            Kind::Nested(position) => nested::prove(position, limits, evidence),
        }
    }

    /// A move to suggest to a person, and why, as in "wins in 3 moves". `None` once the game is over.
    pub fn hint(&self, limits: &Limits) -> Option<(Cell, String)> {
        let hint = match self.kind() {
            Kind::Line(position) => Oracle::new(position.rules()).hint(position, limits)?,
            Kind::Nested(position) => nested::hint(position, &limits.bounded())?,
        };
        Some((hint.cell, hint.why(self.labels())))
    }

    /// The play expected of both sides, from the best move of this position's analysis on. A proven
    /// win runs to the winning move, even past the limits.
    pub fn line(&self, analysis: &Analysis, limits: &Limits) -> Vec<Cell> {
        self.lines(analysis, 1, limits).pop().unwrap_or_default()
    }

    /// The same from each of the best `count` moves, in their order. They share the time.
    pub fn lines(&self, analysis: &Analysis, count: usize, limits: &Limits) -> Vec<Vec<Cell>> {
        let legal = self.played_out().legal_moves();
        let limits = limits.time_share(1.0 / count.clamp(1, legal.len().max(1)) as f64);
        let best = analysis.ranked().take(count).filter(|(cell, _)| legal.contains(cell));
        best.map(|(cell, worth)| self.line_from(cell, worth.value(), &limits)).collect()
    }

    pub(super) fn line_from(
        &self,
        first: Cell,
        value: Option<Value>,
        limits: &Limits,
    ) -> Vec<Cell> {
        match self.kind() {
            Kind::Line(position) => {
                Oracle::new(position.rules()).line(position, first, value, limits)
            }
            Kind::Nested(position) => nested::line(position, first, value, limits),
        }
    }

    /// The value of every move at once, on a board that is solved.
    pub(crate) fn exact_values(&self) -> Option<Vec<(Cell, Value)>> {
        self.position().and_then(|position| Oracle::new(position.rules()).values(position))
    }

    /// The expected result for the side to move, from -1 to 1.
    pub(crate) fn balance(&self, limits: &Limits) -> f64 {
        let best = self
            .exact_values()
            .and_then(|values| values.iter().map(|(_, value)| value.rank().signum()).max());
        best.map(f64::from).unwrap_or_else(|| match self.kind() {
            Kind::Line(position) => estimate(position, limits).expected(),
            Kind::Nested(position) => nested::balance(position, limits),
        })
    }
}
