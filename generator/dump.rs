//! `generator dump`: a table as text.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use tictactoe_dfa::Mark;
use tictactoe_dfa::internal::automaton::export::{Export, Format, Prefix, Refusal, proof};
use tictactoe_dfa::internal::automaton::{AnyTable, proof::ProofTable};
use tictactoe_dfa::internal::check::proof::patterns;

use crate::cli::board::BoardArgs;
use crate::cli::exit::usage;
use crate::cli::output::note;

#[derive(clap::Args)]
pub struct Args {
    /// A table file
    table: PathBuf,
    /// What to print
    #[arg(long, value_enum, default_value = "states", ignore_case = true)]
    format: FormatName,
    /// Only the automaton in which this side moves first (the computer is O)
    #[arg(long, value_name = "x|o")]
    first: Option<Mark>,
    /// List every history, with equal states unmerged
    #[arg(long)]
    histories: bool,
    /// What the names in a C header start with [default: ttt]
    #[arg(long, value_name = "NAME")]
    prefix: Option<Prefix>,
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
    /// A Graphviz graph, each state a picture of its board
    Dot,
    /// A JFLAP Moore machine (.jff) of one automaton
    Jflap,
    /// A C header with a step function
    C,
    /// A web page that plays the table and shows its states
    Html,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let format = match (args.format, args.histories) {
        (FormatName::States, true) => Format::Histories,
        (_, true) => return Err(usage("--histories goes with --format states only")),
        (FormatName::States, _) => Format::States,
        (FormatName::Transitions, _) => Format::Transitions,
        (FormatName::Json, _) => Format::Json,
        (FormatName::Dot, _) => Format::Dot,
        (FormatName::Jflap, _) => Format::Jflap,
        (FormatName::C, _) => Format::C,
        (FormatName::Html, _) => Format::Html,
    };
    if args.prefix.is_some() && format != Format::C {
        return Err(usage("--prefix goes with --format c only"));
    }
    let table = AnyTable::load(&args.table)?;
    args.board.check(table.rules(), args.table.display())?;
    let table = match table {
        AnyTable::Plain(table) => table,
        AnyTable::Proof(table) => return dump_proof(table, format, args.first),
    };
    let export = Export::new(&table, format, args.first)
        .with_context(|| args.table.display().to_string())?
        .with_prefix(args.prefix.unwrap_or_default());
    if format == Format::Jflap && args.first.is_none() && table.automata().count() > 1 {
        note("a JFLAP file holds one automaton: this is X first, and --first o gives the other");
    }
    let mut out = BufWriter::new(io::stdout().lock());
    export.write(&mut out)?;
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn dump_proof(mut table: ProofTable, format: Format, first: Option<Mark>) -> Result<ExitCode> {
    if let Some(first) = first {
        table = table.only(first).ok_or(Refusal::NoAutomaton(first))?;
    }
    let mut out = BufWriter::new(io::stdout().lock());
    match format {
        Format::States => proof::write_states(&table, &mut out)?,
        Format::Json => proof::write_json(&table, &mut out)?,
        Format::Dot => {
            proof::check_drawable(&table)?;
            proof::write_dot(&table, &patterns(&table)?, &mut out)?
        }
        _ => return Err(usage("a proof table is printed with --format states, json or dot")),
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
