//! Trying every move, a ply deeper each time. It assumes nothing of the rules, so it serves the
//! games in which an extra mark can hurt, where those are too large for the solver.

use rustc_hash::FxHashMap;

use crate::check::ExactMarks;
use crate::game::{Cell, Mark, Outcome, Position, Value};
use crate::system::limits::{Meter, Spent};
use crate::tactics::heaviest;

const MAX_REMEMBERED: usize = 1 << 20;
/// No search gets so deep where marks vanish, and a draw is never proven there.
const MOST_PLIES: usize = 64;

struct Minimax<'a> {
    position: Position,
    /// Every cell, the most promising at the start first.
    cells: Vec<Cell>,
    /// Whether a side wins a board within so many plies. Where marks vanish that depends on the history too.
    known: FxHashMap<(ExactMarks, Mark, usize), bool>,
    meter: &'a mut Meter,
}

/// The value of an unfinished position, and a move that keeps it: the fastest win or the slowest loss.
pub fn best(position: &Position, meter: &mut Meter) -> Option<(Cell, Value)> {
    let mut cells = heaviest(position, usize::MAX, 0);
    let (mover, mut holding) = (position.to_move(), *cells.first()?);
    cells.extend(position.grid().cells().filter(|&cell| !position.allows(cell)));
    let mut search =
        Minimax { position: position.clone(), cells, known: FxHashMap::default(), meter };
    let to_the_end = if position.rules().loops() { usize::MAX } else { position.empty_count() };
    for plies in 1..=to_the_end.min(MOST_PLIES) {
        if let Some(cell) = search.move_for(mover, plies).ok()? {
            return Some((cell, Value::Win { plies: Some(plies as u16) }));
        }
        match search.move_for(mover.other(), plies).ok()? {
            Some(cell) => holding = cell,
            None => return Some((holding, Value::Loss { plies: Some(plies as u16) })),
        }
    }
    (to_the_end <= MOST_PLIES).then_some((holding, Value::Draw))
}

impl Minimax<'_> {
    /// A move by which the side to move wins within so many plies if it is the attacker, and else
    /// one after which the attacker does not.
    fn move_for(&mut self, attacker: Mark, plies: usize) -> Result<Option<Cell>, Spent> {
        let is_attacking = self.position.to_move() == attacker;
        for place in 0..self.cells.len() {
            let cell = self.cells[place];
            if self.position.allows(cell) {
                self.position.advance(cell);
                let wins = self.wins(attacker, plies - 1);
                self.position.undo();
                if wins? == is_attacking {
                    return Ok(Some(cell));
                }
            }
        }
        Ok(None)
    }

    fn wins(&mut self, attacker: Mark, plies: usize) -> Result<bool, Spent> {
        self.meter.tick()?;
        if let Some(outcome) = self.position.outcome() {
            return Ok(outcome == Outcome::Win(attacker));
        } else if plies == 0 {
            return Ok(false);
        }
        let is_kept = plies > 2 && !self.position.rules().loops();
        let key = is_kept.then(|| (ExactMarks::of(&self.position), attacker, plies));
        if let Some(&known) = key.as_ref().and_then(|key| self.known.get(key)) {
            return Ok(known);
        }
        let wins =
            self.move_for(attacker, plies)?.is_some() == (self.position.to_move() == attacker);
        if self.known.len() >= MAX_REMEMBERED {
            self.known.clear();
        }
        self.known.extend(key.map(|key| (key, wins)));
        Ok(wins)
    }
}
