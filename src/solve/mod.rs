//! Exhaustive depth-penalised minimax: the value of every position of a small board.

mod filling;
mod looping;
mod shared;

use bytesize::ByteSize;
pub use filling::{Census, Filling, Reachable, Score, reachable};
pub use looping::Looping;

use crate::game::{Cell, Mark, Position, Rules, Value};
use crate::system::memory;

/// A game that the solver cannot take.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Unsolvable {
    #[error("solving {rules} needs {} of memory, and {available} is available", memory::estimated(*.needed))]
    TooLarge { rules: Rules, needed: ByteSize, available: ByteSize },
    #[error("{0} is not solved whole, since it has a club rule; ask about single positions")]
    ClubRule(Rules),
}

/// The value of every position of one board.
pub struct Solution {
    rules: Rules,
    solved: Solved,
}

pub(crate) enum Solved {
    Filling(Filling),
    Looping(Looping),
}

impl Solution {
    /// Solves on rayon's current pool. `progress` hears the share of the work done, 0 to 1.
    pub fn new(rules: Rules, progress: &(dyn Fn(f64) + Sync)) -> Result<Solution, Unsolvable> {
        if rules.is_club() {
            return Err(Unsolvable::ClubRule(rules));
        }
        let needed =
            if rules.loops() { Looping::estimate(rules) } else { Filling::estimate(rules) };
        let needed = ByteSize(needed as u64);
        let too_large = || Unsolvable::TooLarge { rules, needed, available: memory::available() };
        // Asking the system costs more than solving a small board does.
        if Solution::effort(rules) > Solution::SMALL_CELLS && needed > memory::available() {
            return Err(too_large());
        }
        let solved = match rules.loops() {
            true => Looping::new(rules, progress).map(Solved::Looping),
            false => Filling::new(rules, progress).map(Solved::Filling),
        };
        Ok(Solution { rules, solved: solved.ok_or_else(too_large)? })
    }

    /// How hard a game is to solve: its cells, or with vanishing marks those of a plain board that
    /// takes about as long. Under a club rule it is always too many.
    pub fn effort(rules: Rules) -> usize {
        match rules.loops() {
            true => Looping::effort(rules),
            false if rules.is_club() => Rules::GOMOKU.grid().area().max(rules.grid().area()),
            false => rules.grid().area(),
        }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub(crate) fn solved(&self) -> &Solved {
        &self.solved
    }

    /// `None` if marks vanish.
    pub(crate) fn filling(&self) -> Option<&Filling> {
        if let Solved::Filling(filling) = &self.solved { Some(filling) } else { None }
    }

    /// The value of the empty board for the first player.
    pub fn root(&self) -> Value {
        self.best(&Position::new(self.rules, Mark::X)).map_or(Value::Draw, |(_, value)| value)
    }

    /// The value of every free cell for the side to move; `None` if the position is finished,
    /// belongs to other rules, or has counts of marks that no game gives. Where marks vanish on
    /// more than nine cells, it is also `None` if a repetition could change a value.
    pub fn values(&self, position: &Position) -> Option<Vec<(Cell, Value)>> {
        match &self.solved {
            _ if !self.covers(position) => None,
            Solved::Filling(filling) => Some(filling.values(position).collect()),
            Solved::Looping(looping) => looping.values(position),
        }
    }

    /// Whether it is an unfinished position of this game.
    pub fn covers(&self, position: &Position) -> bool {
        position.rules() == self.rules
            && match self.solved {
                Solved::Filling(_) => Filling::covers(position) && position.winner().is_none(),
                Solved::Looping(_) => position.outcome().is_none(),
            }
    }

    /// The lowest of the optimal cells, and its value; `None` where [`Solution::values`] has none.
    pub fn best(&self, position: &Position) -> Option<(Cell, Value)> {
        self.values(position)?.into_iter().min_by_key(|(_, value)| -value.rank())
    }

    /// An optimal move and its value. Among equals, the one to which the most replies lose.
    pub(crate) fn trickiest(&self, position: &Position) -> Option<(Cell, Value)> {
        let merit = |&(cell, value): &(Cell, Value)| {
            let replies = self.values(&position.after(cell)).unwrap_or_default();
            let losing = replies.iter().filter(|(_, reply)| matches!(reply, Value::Loss { .. }));
            (value.rank(), losing.count())
        };
        self.values(position)?.into_iter().rev().max_by_key(merit)
    }

    /// The positions of the census, unless that would take far longer than the solve did.
    pub fn position_count(&self) -> Option<u64> {
        let is_slow = self.rules.loops() && Solution::effort(self.rules) > Solution::SMALL_CELLS;
        (!is_slow).then(|| self.census().positions)
    }

    /// Counts the positions that games reach.
    pub fn census(&self) -> Census {
        match &self.solved {
            Solved::Filling(filling) => filling.census(),
            Solved::Looping(looping) => looping.census(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Grid;

    #[test]
    fn a_large_board_is_refused_with_an_estimate() {
        for side in [6, 100] {
            let rules = Rules::standard(Grid::new(side, side).unwrap());
            let refusal = Solution::new(rules, &|_| ()).err().unwrap();
            assert!(
                matches!(refusal, Unsolvable::TooLarge { needed, .. } if needed > ByteSize::pb(1))
            );
        }
    }
}
