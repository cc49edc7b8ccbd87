//! What the verifier of plain tables reports.

use std::collections::BTreeMap;

use super::proof::Claim;
use crate::game::{Cell, Mark};

/// A way in which a table breaks the rules or fails to answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FaultKind {
    /// A legal move of the opponent has no transition, or leads to a state without a move.
    MissingReply,
    /// The computer plays an occupied cell.
    OccupiedMove,
    /// The computer moves when it is not its turn, or after the end.
    UntimelyMove,
    /// A state's outcome is not that of the board.
    WrongOutcome,
    /// There is a transition on an occupied cell, or out of a final state.
    IllegalInput,
}

impl FaultKind {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            FaultKind::MissingReply => "missing_reply",
            FaultKind::OccupiedMove => "occupied_move",
            FaultKind::UntimelyMove => "untimely_move",
            FaultKind::WrongOutcome => "wrong_outcome",
            FaultKind::IllegalInput => "illegal_input",
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            FaultKind::MissingReply => "missing replies",
            FaultKind::OccupiedMove => "moves to occupied cells",
            FaultKind::UntimelyMove => "moves out of turn or after the end",
            FaultKind::WrongOutcome => "wrong outcomes",
            FaultKind::IllegalInput => "transitions on illegal moves",
        }
    }
}

/// Every occurrence of one kind of fault.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fault {
    pub count: u64,
    /// The shortest history that shows it.
    pub example: Vec<Cell>,
}

impl Fault {
    /// Counts one more, and tells whether its history is the shortest yet.
    pub(crate) fn note(&mut self, history: &[Cell], then: Option<Cell>) -> bool {
        let is_shortest = self.count == 0 || history.len() + then.iter().len() < self.example.len();
        if is_shortest {
            self.example = history.iter().copied().chain(then).collect();
        }
        self.count += 1;
        is_shortest
    }
}

/// What the verifier found in one automaton.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Findings {
    /// The shortest game that the computer loses.
    pub lost_game: Option<Vec<Cell>>,
    pub faults: BTreeMap<FaultKind, Fault>,
    /// Whether some game runs into an `open` state.
    pub bounded: bool,
    /// Whether some game goes on past a dead draw.
    pub plays_out: bool,
    /// The plies of the longest game, and whether any is drawn.
    pub longest_game: u32,
    pub draws: bool,
    /// The chance of a win, within the table, against an opponent who moves uniformly at random.
    pub win_chance: f64,
}

impl Findings {
    pub fn claim(&self) -> Option<Claim> {
        let claim = if self.draws {
            Claim::NeverLoses
        } else {
            Claim::AlwaysWins { plies: self.longest_game }
        };
        (self.never_loses() == Some(true)).then_some(claim)
    }

    /// `None` if nothing is wrong as far as a bounded table goes, which is no proof.
    pub fn never_loses(&self) -> Option<bool> {
        let sound = self.lost_game.is_none() && self.faults.is_empty();
        if sound && self.bounded { None } else { Some(sound) }
    }
}

/// The findings for each automaton of a table, with the side that moves first in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Report(pub Vec<(Mark, Findings)>);

impl Report {
    /// [`Findings::never_loses`] over all the automata.
    pub fn never_loses(&self) -> Option<bool> {
        let claims = || self.0.iter().map(|(_, findings)| findings.never_loses());
        if claims().any(|verdict| verdict == Some(false)) {
            return Some(false);
        }
        claims().all(|verdict| verdict.is_some()).then_some(true)
    }

    /// The shortest lost game, and who moves first in it.
    pub fn lost_game(&self) -> Option<(Mark, &[Cell])> {
        let games = self.0.iter().filter_map(|(first, f)| Some((*first, f.lost_game.as_deref()?)));
        games.min_by_key(|(_, game)| game.len())
    }

    pub fn has_faults(&self) -> bool {
        self.0.iter().any(|(_, findings)| !findings.faults.is_empty())
    }
}

/// A table that stands for far more positions than it has states.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("this table's games pass through more than {0} positions, too many to verify")]
pub struct TooManyPositions(pub(crate) usize);
