//! Trying to hold a draw by blocking alone, which is by far the quickest way where it works.

use super::hold::{self, Holder, Question, Turn, Wanted};
use crate::game::{Cell, Mark, Position};
use crate::system::budget::{Budget, Meter, Spent};

/// With a smaller K the defender's threats matter, and the prover of lines is quicker.
const LEAST_WIN: usize = 5;

/// One side's blocks. What it finds for a position serves those that follow from that.
pub struct Blocker {
    defender: Mark,
    known: Option<(Position, Box<dyn Holder>)>,
}

impl Blocker {
    pub fn new(defender: Mark) -> Blocker {
        Blocker { defender, known: None }
    }

    /// `Some` if the defender holds, with the cell to play unless any will do. `None` is final.
    pub fn holds(
        &mut self,
        position: &Position,
        budget: &Budget,
        meter: &mut Meter,
    ) -> Result<Option<Option<Cell>>, Spent> {
        let defender = self.defender;
        self.known.take_if(|(start, _)| !follows(position, start));
        if self.known.is_none() && position.rules().win() >= LEAST_WIN {
            let holder = hold::for_position(position, defender, Wanted::Verdicts, budget);
            self.known = holder.map(|holder| (position.clone(), holder));
        }
        let Some((_, holder)) = &self.known else { return Ok(None) };
        let turn = if position.to_move() == defender { Turn::Defender } else { Turn::Attacker };
        holder.holds(Question { mark_at: &|cell| position.mark_at(cell), defender, turn }, meter)
    }
}

fn follows(position: &Position, start: &Position) -> bool {
    let is_kept =
        |cell| start.mark_at(cell).is_none_or(|mark| position.mark_at(cell) == Some(mark));
    position.rules() == start.rules() && start.rules().grid().cells().all(is_kept)
}
