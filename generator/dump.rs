//! `generator dump`: a table as text.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use tictactoe_dfa::Mark;
use tictactoe_dfa::internal::analysis::listing::{self, Unlisted};
use tictactoe_dfa::internal::analysis::{Place, explain};
use tictactoe_dfa::internal::automaton::export::{Export, Format, Prefix, dot, svg};
use tictactoe_dfa::internal::automaton::{AnyTable, proof::ProofTable};

use crate::cli::board::BoardArgs;
use crate::cli::exit::usage;
use crate::cli::output::note;
use crate::explain::locate;

#[derive(clap::Args)]
pub struct Args {
    /// A table file
    table: PathBuf,
    /// What to print [default: states; svg with --from or --depth]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<FormatName>,
    /// Only the automaton in which this side moves first (the computer is O)
    #[arg(long, value_name = "x|o")]
    first: Option<Mark>,
    /// Draw from the state after these moves of both sides, such as 5,9
    #[arg(long, value_name = "MOVES")]
    from: Option<String>,
    /// Draw only so many turns
    #[arg(long, value_name = "TURNS")]
    depth: Option<usize>,
    /// List every history, with equal states unmerged
    #[arg(long)]
    histories: bool,
    /// What the names in a C header start with [default: ttt]
    #[arg(long, value_name = "NAME")]
    prefix: Option<Prefix>,
    #[command(flatten)]
    board: BoardArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum FormatName {
    /// (Number)PastMoves,BestMove
    States,
    /// A row a state, a column an input
    Transitions,
    /// One object with every state and transition
    Json,
    /// A Graphviz graph, each state a picture of its board
    Dot,
    /// A picture of one automaton, which needs no Graphviz
    Svg,
    /// A JFLAP Moore machine (.jff) of one automaton
    Jflap,
    /// A C header with a step function
    C,
    /// A web page that plays the table and shows its states
    Html,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let is_part = args.from.is_some() || args.depth.is_some();
    let name = args.format.unwrap_or(if is_part { FormatName::Svg } else { FormatName::States });
    let format = match (name, args.histories) {
        (FormatName::States, true) => Format::Histories,
        (_, true) => return Err(usage("--histories goes with --format states only")),
        (FormatName::States, _) => Format::States,
        (FormatName::Transitions, _) => Format::Transitions,
        (FormatName::Json, _) => Format::Json,
        (FormatName::Dot | FormatName::Svg, _) => Format::Dot,
        (FormatName::Jflap, _) => Format::Jflap,
        (FormatName::C, _) => Format::C,
        (FormatName::Html, _) => Format::Html,
    };
    if args.prefix.is_some() && format != Format::C {
        return Err(usage("--prefix goes with --format c only"));
    }
    if is_part && format != Format::Dot {
        return Err(usage("--from and --depth go with --format svg or dot only"));
    }
    let table = AnyTable::load(&args.table)?;
    args.board.check(table.rules(), args.table.display())?;
    if is_part || name == FormatName::Svg {
        return draw(&table, name, &args);
    }
    let table = match table {
        AnyTable::Plain(table) => table,
        AnyTable::Proof(table) => return dump_proof(&table, format, args.first),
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

fn draw(table: &AnyTable, format: FormatName, args: &Args) -> Result<ExitCode> {
    let from = locate(table, args.from.as_deref().unwrap_or(""), args.first)?;
    let drawing = explain::draw(table, &from, args.depth.unwrap_or(usize::MAX))?;
    if args.first.or(args.from.as_ref().map(|_| from.first)).is_none()
        && Place::start(table, from.first.other()).is_some()
    {
        note("a drawing holds one automaton: this is X first, and --first o gives the other");
    }
    let write = if format == FormatName::Svg { svg::write } else { dot::write_drawing };
    let mut out = BufWriter::new(io::stdout().lock());
    write(&drawing, &mut out)?;
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn dump_proof(table: &ProofTable, format: Format, first: Option<Mark>) -> Result<ExitCode> {
    let mut out = BufWriter::new(io::stdout().lock());
    match listing::write_proof(table, format, first, &mut out) {
        Err(unknown @ Unlisted::NoSuchFormat) => return Err(usage(unknown)),
        Err(Unlisted::Unwritable(cause)) => return Err(cause.into()),
        written => written?,
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
