//! `generator dump`: a table as text.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use tictactoe_dfa::internal::automaton::export::{self, Format};
use tictactoe_dfa::{Mark, Table};

use crate::cli::board::BoardArgs;
use crate::cli::exit::usage;

#[derive(clap::Args)]
pub struct Args {
    table: PathBuf,
    #[arg(long, value_enum, default_value = "states", ignore_case = true)]
    format: FormatName,
    /// Only the automaton in which this side moves first (the computer is O)
    #[arg(long, value_name = "x|o")]
    first: Option<Mark>,
    /// List every history, with equal states unmerged
    #[arg(long)]
    histories: bool,
    #[command(flatten)]
    board: BoardArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    /// (Number)PastMoves,BestMove
    States,
    /// A row a state, a column an input
    Transitions,
    /// One object with every state and transition
    Json,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let format = match (args.format, args.histories) {
        (FormatName::States, true) => Format::Histories,
        (_, true) => return Err(usage("--histories goes with --format states only")),
        (FormatName::States, _) => Format::States,
        (FormatName::Transitions, _) => Format::Transitions,
        (FormatName::Json, _) => Format::Json,
    };
    let table = Table::load(&args.table)?;
    args.board.check(table.rules(), args.table.display())?;
    let mut out = BufWriter::new(io::stdout().lock());
    export::write(&table, format, args.first, &mut out)?;
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
