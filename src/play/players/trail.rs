//! Stepping a table along a game.

use crate::automaton::{State, StateId, Table};
use crate::game::{Cell, Game, Mark};

/// The last transition that a game has taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The state before and the opponent's cell; `None` at the start.
    pub from: Option<(StateId, Cell)>,
    pub to: StateId,
    pub state: State,
    /// Whether any free cell will do as the reply.
    pub is_free: bool,
    /// Whether the states are those of a proof that was made during the game.
    pub is_improvised: bool,
}

/// Follows a player through its tables, without waiting while it thinks.
pub trait Tracer<G>: Send + Sync {
    /// Where the player with `mark` stands; `None` once the game has left its tables.
    fn step(&self, game: &G, mark: Mark) -> Option<Step>;

    /// Whether it was given a table that has no automaton for the games that `first` starts.
    fn lacks(&self, first: Mark) -> bool;
}

/// Who starts `game`, as the table of the player with `mark` sees it. A table plays O, so for X
/// the marks are swapped.
pub fn first_in_table<G: Game>(mark: Mark, game: &G) -> Mark {
    if game.mover_at(0) == mark { Mark::O } else { Mark::X }
}

/// Where the automaton of the player with `mark` stands after the moves of `game`.
/// `None` once the game has left it.
pub fn follow<G: Game>(table: &Table, mark: Mark, game: &G) -> Option<Step> {
    let automaton = table.automaton(first_in_table(mark, game))?;
    let arrive = |from, to| Step {
        from,
        to,
        state: automaton.state(to),
        is_free: false,
        is_improvised: false,
    };
    let mut step = arrive(None, automaton.start());
    for (ply, &cell) in game.history().iter().enumerate() {
        if game.mover_at(ply) != mark {
            step = arrive(Some((step.to, cell)), automaton.step(step.to, cell)?);
        } else if step.state.reply != Some(cell) {
            return None;
        }
    }
    Some(step)
}
