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
//! The modules hold the rest of what the two programs are made of.
//!
//! With `default-features = false` the library has no terminal dependency.

// A module imports only those above it.
mod system;

mod game;

mod automaton;

mod check;

mod export;
mod import;
mod solve;
mod tactics;

mod search;

mod prove;

mod choose;

mod tabulate;

mod analysis;

mod play;

mod grade;

pub use analysis::{
    Analysis, Dataset, Evidence, Hint, Judgement, Oracle, Proof, Puzzle, PuzzleKind, ReviewedMove,
    Values,
};
pub use automaton::{
    Automaton, Ending, FormatError, LoadError, State, StateId, Step, Stored, Strategy, Table,
};
pub use check::Checked;
pub use check::proof::Claim;
pub use game::{
    Cell, FiveRule, Foul, Game, Grid, IllegalMove, InputError, Mark, Outcome, Position, Remedy,
    Rules, Value, Variant, parse_cell, parse_moves,
};
pub use grade::{Grade, Grader};
pub use play::{Level, Opponent, Player, Record};
pub use search::{Assessment, Estimate};
pub use system::limits::Limits;

/// Boards and moves as people and programs write them.
pub mod notation {
    pub use crate::game::{
        BoardRows, Diagram, Labels, Pairs, RULE_KEYS, RowsFrom, comma_separated,
    };
    pub use crate::system::text::{fold, has_word, quote};
}

/// The rules of Ultimate and Strategic tic-tac-toe.
pub mod nested {
    pub use crate::game::nested::{DrawnBoards, NestedRules, Nesting, Tiebreak, WonBoards};
}

/// Making tables: plain ones from the solver or the search, and long proofs in parts.
pub mod making {
    pub use crate::prove::{PartError, Plan, Work};
    pub use crate::solve::{Census, Solution, Unsolvable};
    pub use crate::tabulate::{Horizon, Preference, TooDeep, bounded, complete, played_out};
}

/// What a proof table holds, and what the checkers find in tables of both kinds.
pub mod checking {
    pub use crate::automaton::minimal_state_count;
    pub use crate::automaton::proof::{Answer, Grounds, ProofState, ProofTable, Start};
    pub use crate::check::proof::{Claims, Flaw, Reach, TooWide, check, check_with_reach};
    pub use crate::check::{
        Fault, FaultKind, Findings, Report, TooManyPositions, Unchecked, verify,
    };
    pub use crate::game::{Monotone, Symmetries, Symmetry};
    pub use crate::tabulate::{Lapses, audit};
}

/// A table as text, as a picture, or a state at a time in words.
pub mod exporting {
    pub use crate::analysis::explain::{
        Distinction, Explanation, Located, Sharing, Undrawable, Versus, board_text, draw,
    };
    pub use crate::automaton::Walk;
    pub use crate::export::dot::write_drawing as write_dot;
    pub use crate::export::drawing::Drawing;
    pub use crate::export::svg::write as write_svg;
    pub use crate::export::{Export, ExportError, Format, Prefix, Refusal, json_key};
}

/// Reading a strategy that someone else wrote.
pub mod importing {
    pub use crate::import::{CellsFrom, Imported, MAX_BYTES, Mistakes, STATE_LIST, read};
}

/// Grading a class of files and programs.
pub mod grading {
    pub use crate::analysis::Blunder;
    pub use crate::grade::class::{Class, Protocol, ReportFolder, Submission, Submitted, gather};
    pub use crate::grade::sandbox::{Confinement, remove_scratch, shortfall};
    pub use crate::grade::{Example, Gap, Rating, check_call, gradebook};
}

/// Games between people, the computer and outside programs, one at a time or as a match.
pub mod playing {
    pub use crate::analysis::{Marking, Mistake};
    pub use crate::play::outside::kill_all;
    pub use crate::play::{
        Act, Assumed, Choice, Concession, Duty, Elo, Finished, First, FolderError, Forfeit,
        Guarantee, Match, MatchFolder, Move, Openings, RecordError, Remark, Reply, Responder,
        Sample, Seat, Session, Settings, Skill, Source, Swap2, Tally, Thinker, sgf,
    };
}

/// Reading text as people save it, and writing files so that a crash loses nothing.
pub mod files {
    pub use crate::system::file::{is_same, is_stdout, pause_writing, prepare, replace};
    pub use crate::system::text::{BadLine, LineReader, MAX_LINE, NotText, decode, read_text};
}

/// What this package's own tests, tuners and benchmarks reach into.
/// It is no part of the library's API, and any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::automaton::Names;
    pub use crate::automaton::proof::{Cursor, ProofDraft};
    pub use crate::choose::Searcher;
    pub use crate::game::{LineMasks, Lines, bits};
    pub use crate::grade::{Policy, grade, grade_table};
    pub use crate::prove::{
        BestFirst, ClubSearch, Goal, Library, ProofNumbers, Prover, Searches, Sequences, Threats,
        Verdict, Wanted, book, built_in, hold, lines, minimax, safety, shield,
    };
    pub use crate::search::{AlphaBeta, Parameters, Score, Transpositions};
    pub use crate::system::limits::Meter;
    pub use crate::system::{cpu, rows};
    pub use crate::tactics::{
        Board, COLUMNS, Code, PAIRS, SHAPES, Spot, Threat, WEIGHT_COUNT, Weights, evaluator,
        heaviest, network, win_by_fours,
    };

    pub mod nested {
        pub use crate::game::nested::{Move, NestedBoard, NestedPosition};
        pub use crate::search::mcts::Mcts;
    }
}
