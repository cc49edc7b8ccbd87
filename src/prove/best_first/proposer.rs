//! What the long search asks about a game.

use super::nodes::Attack;
use crate::game::Cell;
use crate::prove::certificate::{Builder, Guide};
use crate::system::limits::{Meter, Spent};

/// Chooses the moves that the long search tries, and guesses what they will cost.
pub trait Proposer<G: Guide> {
    /// Of the board, with its side to move.
    fn hash(guide: &G) -> u64;

    /// The opponent's moves that are worth a look, in any order.
    fn defences(builder: &Builder<G>) -> Vec<Cell>;

    /// A new position gets a cost, and any other one more moves to try.
    fn widen(
        &self,
        node: &mut Attack,
        builder: &mut Builder<G>,
        meter: &mut Meter,
    ) -> Result<(), Spent>;
}
