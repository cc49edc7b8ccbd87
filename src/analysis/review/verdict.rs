//! What a review says of one move.

use crate::game::{Cell, Mark, Value};
use crate::search::Assessment;

/// What a review makes of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    Ok,
    ThrewWin,
    ThrewDraw,
    /// An estimate; the others that find fault are proven.
    Doubtful,
}

impl Judgement {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        ["ok", "threw_win", "threw_draw", "doubtful"][self as usize]
    }

    /// What the values of a position and of the move made in it prove, if anything.
    pub(in crate::analysis) fn proven(had: Option<Value>, got: Option<Value>) -> Option<Judgement> {
        match (had, got) {
            (Some(Value::Loss { .. }), _) | (_, Some(Value::Win { .. })) => Some(Judgement::Ok),
            (Some(Value::Win { .. }), Some(_)) => Some(Judgement::ThrewWin),
            (Some(Value::Draw), Some(Value::Draw)) => Some(Judgement::Ok),
            (Some(Value::Draw), Some(Value::Loss { .. })) => Some(Judgement::ThrewDraw),
            _ => None,
        }
    }
}

/// A move of a game, beside the best one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// From 1.
    pub ply: usize,
    pub mark: Mark,
    pub cell: Cell,
    pub judgement: Judgement,
    pub is_proven: bool,
    /// What the position and the move were worth to the mover.
    pub had: Assessment,
    pub got: Assessment,
    pub best: Cell,
    /// The play expected from `best` on; empty if the move is ok.
    pub line: Vec<Cell>,
    /// Such as "did not block C1", where a glance shows it.
    pub why: Option<String>,
    /// Whether the game turned here. It does so once, unless no move changed how it stands.
    pub is_turning_point: bool,
}

impl ReviewedMove {
    /// X's expected result after the move, from -1 to 1.
    pub fn balance(&self) -> f64 {
        0.0 + if self.mark == Mark::X { self.got.expected() } else { -self.got.expected() }
    }
}
