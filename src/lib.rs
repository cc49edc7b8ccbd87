//! N-in-a-row as a finite automaton: exact answers, an unbeatable opponent, and its table.
//!
//! ```
//! use std::time::Duration;
//! use tictactoe_dfa::{Mark, Opponent, Oracle, Position, Rules, Table, Value, parse_cell};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let (rules, time) = (Rules::CLASSIC, Duration::from_secs(1));
//!
//! // What is a position worth? X wins here, with the fifth move from now.
//! let position = Position::from_board(rules, Mark::X, "xo./.../...")?;
//! assert_eq!(Oracle::new(rules).solve(&position, time).value, Some(Value::Win { plies: Some(5) }));
//!
//! // Play against the computer. Only the centre answers a corner.
//! let (corner, centre) = (parse_cell(rules.grid(), "a1")?, parse_cell(rules.grid(), "5")?);
//! let mut game = Position::new(rules, Mark::X);
//! game.play(corner)?;
//! assert_eq!(Opponent::new(rules, time).choose(&game), Some(centre));
//!
//! // Or step its automaton yourself.
//! let table = Table::built_in(rules).ok_or("3x3 is built in")?;
//! let automaton = table.automaton(Mark::X).ok_or("it has both starting orders")?;
//! let next = automaton.step(automaton.start(), corner).ok_or("every legal move has a transition")?;
//! assert_eq!(automaton.state(next).reply, Some(centre));
//! # Ok(())
//! # }
//! ```
//!
//! [`Game`], [`Player`] and [`Limits`] do the same for every game and level, [`Strategy`] makes and
//! checks tables of both kinds, and [`Grader`], [`Values`] and [`Dataset`] serve those who test bots.
//!
//! With `default-features = false` the library has no terminal dependency.

// A module imports only those above it.
mod system;

mod game;

mod automaton;

mod check;

mod import;
mod solve;
mod tactics;

mod prove;

mod search;

mod tabulate;

mod analysis;

mod play;

mod api;

pub use analysis::{Analysis, Judgement, Oracle, ReviewedMove};
pub use api::{Dataset, Game, Grade, Grader, Limits, Player, Record, Strategy, Values};
pub use automaton::{Automaton, Ending, FormatError, LoadError, State, StateId, Table};
pub use check::proof::Claim;
pub use game::{
    Cell, Grid, IllegalMove, InputError, Mark, Outcome, Position, Rules, Value, parse_cell,
    parse_moves,
};
pub use play::players::Step;
pub use play::{Level, Opponent};
pub use prove::Proof;
pub use search::{Assessment, Estimate};

/// What this package's own programs, tests and benchmarks are built from.
/// It is no part of the library's API, and any release may change it.
#[doc(hidden)]
pub mod internal {
    pub mod system {
        pub use crate::system::{budget, cpu, file, memory, rows, text};
    }
    pub mod game {
        pub use crate::game::{
            BoardRows, DeadDraw, Diagram, Game, LineMasks, Lines, Pairs, Position, Remedy,
            Symmetry, Variant, bits, nested, parse_cell, parse_moves,
        };
    }
    pub mod automaton {
        pub use crate::automaton::{AnyTable, Names, export, minimal_state_count, proof};
    }
    pub mod check {
        pub use crate::check::{CheckedProof, Fault, FaultKind, Judged, Report, proof, verify};
    }
    pub mod import {
        pub use crate::import::{
            CellsFrom, Imported, MAX_BYTES, Mistakes, STATE_LIST, read, read_counting,
        };
    }
    pub mod solve {
        pub use crate::solve::Solution;
    }
    pub mod tactics {
        pub use crate::tactics::{
            Board, COLUMNS, Code, PAIRS, SHAPES, Spot, Threat, WEIGHT_COUNT, Weights, heaviest,
            network, sight,
        };
    }
    pub mod prove {
        pub use crate::prove::{
            Threats, hold, known, lines, prove, shield, strategy, win_by_fours,
        };
    }
    pub mod search {
        pub use crate::search::{
            AlphaBeta, Assessment, Score, Searcher, Style, Transpositions, assess, mcts,
        };
    }
    pub mod tabulate {
        pub use crate::tabulate::{
            Horizon, Lapses, Preference, TooDeep, audit, bounded, complete_preferring, played_out,
            proof,
        };
    }
    pub mod analysis {
        pub use crate::analysis::{
            Analysis, Analyst, Hint, Judgement, Mistake, Place, ReviewedMove, explain, grading,
            listing, mistakes, review, solved,
        };
    }
    pub mod play {
        pub use crate::play::{
            Concession, Elo, FolderError, Guarantee, Level, MatchFolder, Openings, Playable,
            Record, RecordError, Sample, Seat, Session, Settings, Tally, class, matches, outside,
            players, responder, sgf,
        };
    }
}
