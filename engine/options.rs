//! The flags for time, pace and the board that play and the subcommands share.

use std::time::Duration;

use anyhow::Result;
use tictactoe_dfa::{Limits, Variant};

use crate::cli::board::{BoardArgs, thread_count, use_threads};
use crate::cli::exit::usage;

#[derive(clap::Args, Clone, Debug)]
pub struct LimitArgs {
    /// Milliseconds for a move or an answer [default: 1000; for review, 250; for solve, no limit]
    #[arg(long, value_name = "MS", conflicts_with = "nodes")]
    time: Option<u32>,
    /// Positions to search in place of a time, which makes the search repeatable
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Threads to search on; in a match, games at a time [default: one a core; 1 with --nodes]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    pub threads: Option<usize>,
}

impl LimitArgs {
    /// Starts the threads and gives the limits, which are `default` if no flag sets any.
    pub fn start(&self, default: Limits) -> Result<Limits> {
        use_threads(self.threads)?;
        let limits = match (self.time, self.nodes) {
            (Some(time), _) => Duration::from_millis(time.into()).into(),
            (_, Some(nodes)) => Limits::default().nodes(nodes),
            _ => default,
        };
        let threads = if self.nodes.is_some() { 1 } else { rayon::current_num_threads() };
        Ok(limits.threads(self.threads.unwrap_or(threads)))
    }
}

/// The pause before a move: `--delay`, or else slow motion if someone is only watching.
pub fn pace(delay: Option<u32>, is_watched: bool) -> Duration {
    const SLOW_MOTION: u32 = 700;
    let is_terminal = std::io::IsTerminal::is_terminal(&std::io::stdout());
    Duration::from_millis(
        delay.unwrap_or(if is_watched && is_terminal { SLOW_MOTION } else { 0 }).into(),
    )
}

/// The board of `--game`, which the other flags must agree with, or else theirs.
pub fn line_board(flags: BoardArgs, game: Option<Variant>, if_nested: &str) -> Result<BoardArgs> {
    match game {
        None => Ok(flags),
        Some(Variant::Line(rules)) => Ok(flags.beside(Some(rules))),
        Some(Variant::Nested(_)) => Err(usage(if_nested)),
    }
}
