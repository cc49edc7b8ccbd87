//! Ways never to lose that need no search: the potential, a pairing, and a tiling.

mod pairing;
mod potential;
pub mod tiling;

pub use pairing::untouched_pair;
use potential::Potential;

use super::hold::MAX_CELLS;
use crate::game::{Cell, Mark, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shield {
    Potential,
    Pairing,
    Tiling,
}

/// Tells which moves keep a shield up.
pub enum SafeMoves<'a> {
    Potential(Potential<'a>),
    /// Only these, or any move at all.
    Only(Option<Vec<Cell>>),
}

impl Shield {
    /// The shield that holds from the empty board of a plain game, whoever starts.
    pub fn of(position: &Position) -> Option<Shield> {
        match position.rules().win() {
            _ if !position.rules().is_plain() => None,
            _ if potential::covers_empty_board(position) => Some(Shield::Potential),
            pairing::LEAST_WIN.. => Some(Shield::Pairing),
            // A smaller board has a proof table at once.
            tiling::LEAST_WIN if position.grid().area() > MAX_CELLS => Some(Shield::Tiling),
            _ => None,
        }
    }

    /// The moves after which the side to move cannot lose, unless there is none.
    pub(crate) fn safe_moves(self, position: &Position) -> Option<SafeMoves<'_>> {
        let mover = position.to_move();
        match self {
            Shield::Potential => {
                let potential = Potential::new(position, mover);
                potential.can_be_made_safe().then_some(SafeMoves::Potential(potential))
            }
            _ => {
                let answers = self.answers(position, mover);
                answers
                    .as_ref()
                    .is_none_or(|cells| !cells.is_empty())
                    .then_some(SafeMoves::Only(answers))
            }
        }
    }

    /// For a pairing or a tiling: the cells that put it up again, or `None` if it is up.
    fn answers(self, position: &Position, defender: Mark) -> Option<Vec<Cell>> {
        match (self, position.rules().win()) {
            _ if !position.rules().has_plain_lines() => Some(Vec::new()),
            (Shield::Pairing, pairing::LEAST_WIN..) => pairing::answers(position, defender),
            (Shield::Tiling, tiling::LEAST_WIN..) => tiling::answers(position, defender),
            _ => Some(Vec::new()),
        }
    }

    /// Whether a move keeps up the shield that the rules give, if they give one.
    pub fn permits(position: &Position, cell: Cell) -> bool {
        let safe = Shield::of(position).and_then(|shield| shield.safe_moves(position));
        safe.is_none_or(|safe| safe.allows(cell))
    }

    /// Whether it keeps `own` from losing, whoever is to move.
    pub(crate) fn holds(self, position: &Position, own: Mark) -> bool {
        if position.to_move() == own {
            self.safe_moves(position).is_some()
        } else {
            self.protects(position, own)
        }
    }

    /// Whether `waiting` cannot lose, even if it is the other side's turn.
    pub(crate) fn protects(self, position: &Position, waiting: Mark) -> bool {
        match self {
            Shield::Potential => Potential::new(position, waiting).is_safe(),
            _ => self.answers(position, waiting).is_none(),
        }
    }
}

impl SafeMoves<'_> {
    pub fn allows(&self, cell: Cell) -> bool {
        match self {
            SafeMoves::Potential(potential) => potential.is_safe_after(cell),
            SafeMoves::Only(answers) => answers.as_ref().is_none_or(|cells| cells.contains(&cell)),
        }
    }

    /// A safe move, unless every move is.
    pub fn surest(&self) -> Option<Cell> {
        match self {
            SafeMoves::Potential(potential) => potential.heaviest(),
            SafeMoves::Only(answers) => answers.as_ref()?.first().copied(),
        }
    }
}
