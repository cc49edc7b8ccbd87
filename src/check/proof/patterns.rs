//! What each state needs of each cell, for drawing it.

use super::inference::{Keep, infer};
use super::{FREE, Flaw, Judge, OWN};
use crate::automaton::StateId;
use crate::automaton::proof::ProofTable;
use crate::check::Unchecked;
use crate::game::Cell;

/// What a state asks of a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Square {
    Own,
    Free,
    Anything,
}

pub fn patterns(table: &ProofTable) -> Result<impl Fn(StateId, Cell) -> Square + use<>, Unchecked> {
    let judge = Judge::new(table.frame(), table.symmetries());
    let inferred = infer(table, &judge, Keep::All)?;
    let needs = inferred.map_err(|(state, breach)| Unchecked::Flawed(Flaw::of(state, breach)))?;
    let overlay = table.overlay();
    Ok(move |id: StateId, cell: Cell| {
        match overlay.to_frame(cell).map(|cell| judge.cell_limit(&needs[id.index()], cell)) {
            Some(OWN) => Square::Own,
            Some(FREE) => Square::Free,
            _ => Square::Anything,
        }
    })
}
