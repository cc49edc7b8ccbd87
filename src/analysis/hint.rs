//! A move to suggest to a person, and why.

use super::Reason;
use crate::game::{Cell, Labels, Value};

/// A move to suggest, and what it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    pub cell: Cell,
    pub(crate) reason: Reason,
    /// The value of the move, if that is proven.
    pub value: Option<Value>,
}

impl Hint {
    /// Such as "stops a fork at C1 and holds the draw". Moves are the mover's own.
    pub fn why(&self, board: impl Into<Labels>) -> String {
        let worth = match (self.value, self.reason) {
            (Some(Value::Win { plies: Some(1) }), _) => return "wins at once".to_owned(),
            (Some(Value::Win { plies: Some(plies) }), _) => {
                format!("wins in {} moves", plies.div_ceil(2))
            }
            (Some(Value::Win { plies: None }), _) => "wins by force".to_owned(),
            (Some(Value::Loss { .. }), _) => {
                "resists, though every move loses to best play".to_owned()
            }
            (Some(Value::Draw), _) => "holds the draw".to_owned(),
            (None, Reason::Blocks) => "is the only move".to_owned(),
            (None, _) => "looks strongest (not proven)".to_owned(),
        };
        match self.reason.clause(board.into(), self.cell) {
            Some(clause) if clause.contains(',') => format!("{clause}, and {worth}"),
            Some(clause) => format!("{clause} and {worth}"),
            None => worth,
        }
    }
}
