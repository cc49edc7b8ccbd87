//! N-in-a-row as a finite automaton.

mod automaton;
mod build;
mod game;
mod solve;
mod system;

pub use automaton::{Automaton, Ending, FormatError, LoadError, State, StateId, Table};
pub use game::{Cell, Grid, IllegalMove, InputError, Mark, Outcome, Position, Rules, Value};

/// What this package's own programs, tests and benchmarks are built from.
/// It is no part of the library's API, and any release may change it.
#[doc(hidden)]
pub mod internal {
    macro_rules! expose {
        ($($module:ident),*) => { $(pub mod $module { pub use crate::$module::*; })* };
    }
    expose!(system, game, solve, automaton, build);
}
