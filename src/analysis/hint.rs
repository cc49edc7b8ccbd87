//! A move to suggest to a person, and why.

use crate::game::{Cell, Grid, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The other side would complete a line there.
    Blocks,
    /// It wins a small board of a nested game.
    TakesBoard,
    Strongest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    pub cell: Cell,
    pub reason: Reason,
    /// The value of the move, if that is proven.
    pub value: Option<Value>,
}

impl Hint {
    /// Such as "wins in 3 moves", "blocks B2" or "holds the draw". Moves are the mover's own.
    pub fn why(&self, grid: Grid) -> String {
        let name = grid.name(self.cell);
        match (self.value, self.reason) {
            (Some(Value::Win { plies: Some(1) }), _) => "wins at once".to_owned(),
            (Some(Value::Win { plies: Some(plies) }), _) => {
                format!("wins in {} moves", plies.div_ceil(2))
            }
            (Some(Value::Win { plies: None }), _) => "wins by force".to_owned(),
            (Some(Value::Loss { .. }), Reason::Blocks) => {
                format!("blocks {name}, though best play still wins against it")
            }
            (Some(Value::Loss { .. }), _) => {
                "resists, though best play wins against every move".to_owned()
            }
            (_, Reason::Blocks) => format!("blocks {name}, where a line was about to be completed"),
            (Some(Value::Draw), _) => "holds the draw".to_owned(),
            (None, Reason::TakesBoard) => {
                "wins its small board and looks strongest (not proven)".to_owned()
            }
            (None, Reason::Strongest) => "looks strongest (not proven)".to_owned(),
        }
    }
}
