//! `generator dump`: a table as text.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use tictactoe_dfa::exporting::{Export, ExportError, Format, Prefix};
use tictactoe_dfa::{Mark, Strategy, exporting};

use crate::cli::board::BoardArgs;
use crate::cli::exit::usage;
use crate::cli::output::note;
use crate::explain::locate;

const STATES_LEGEND: &str = "\
Each line is a state: (its number), the moves that lead to it, and last the
computer's reply. So (009)5,9,1 plays 1 after 5 and 9. A - is no reply.";
const TRANSITIONS_LEGEND: &str = "\
Each row is a state, with the computer's move and the outcome if the game ends.
Under each cell is the next state if the opponent takes it. A - is none.";
const PROOF_LEGEND: &str = "\
Each line is a state: (its number), and what to do about each cell that the
opponent may take. So 8: play 9, go to (005) answers 8 with 9. {4,7} is a pair:
answer either cell with the other. Turned or mirrored applies to the next state.";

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
    /// A player in one C header, for a desktop or an Arduino
    C,
    /// A player in one JavaScript module
    #[value(alias = "javascript")]
    Js,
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
        (FormatName::Js, _) => Format::Js,
        (FormatName::Html, _) => Format::Html,
    };
    if args.prefix.is_some() && format != Format::C {
        return Err(usage("--prefix goes with --format c only"));
    }
    if is_part && format != Format::Dot {
        return Err(usage("--from and --depth go with --format svg or dot only"));
    }
    let table = Strategy::load(&args.table)?;
    args.board.check(table.rules(), args.table.display())?;
    if is_part || name == FormatName::Svg {
        return draw(&table, name, &args);
    }
    let export = Export { format, first: args.first, prefix: args.prefix.unwrap_or_default() };
    let mut out = BufWriter::new(io::stdout().lock());
    match export.write(&table, &mut out) {
        Err(unknown @ ExportError::NoSuchFormat) => return Err(usage(unknown)),
        Err(ExportError::Unwritable(cause)) => return Err(cause.into()),
        written => written.with_context(|| args.table.display().to_string())?,
    }
    if format == Format::Jflap
        && args.first.is_none()
        && Mark::BOTH.iter().all(|&first| table.plays(first))
    {
        note("a JFLAP file holds one automaton: this is X first, and --first o gives the other");
    }
    let lacking = Mark::BOTH.into_iter().find(|&first| !table.plays(first));
    if let (Format::C | Format::Js, Some(first)) = (format, lacking) {
        let side = if first == Mark::O { "the computer" } else { "the opponent" };
        note(format!(
            "this table has no strategy for games that {side} starts, so those can be lost"
        ));
    }
    out.flush()?;
    if io::stdout().is_terminal()
        && let Some(legend) = legend(&table, format)
    {
        writeln!(io::stderr(), "\n{legend}")?;
    }
    Ok(ExitCode::SUCCESS)
}

/// How to read a listing. Only a person gets it, so a saved one holds the table alone.
fn legend(table: &Strategy, format: Format) -> Option<String> {
    let reading = match format {
        Format::States if table.is_proof() => PROOF_LEGEND,
        Format::States | Format::Histories => STATES_LEGEND,
        Format::Transitions => TRANSITIONS_LEGEND,
        _ => return None,
    };
    Some(format!("{reading}\nThe computer is O. Cells count from 1 at the top left, row by row."))
}

fn draw(table: &Strategy, format: FormatName, args: &Args) -> Result<ExitCode> {
    let from = locate(table, args.from.as_deref().unwrap_or(""), args.first)?;
    let drawing = exporting::draw(table, &from, args.depth.unwrap_or(usize::MAX))?;
    if args.first.or(args.from.as_ref().map(|_| from.first)).is_none()
        && table.plays(from.first.other())
    {
        note("a drawing holds one automaton: this is X first, and --first o gives the other");
    }
    let write = if format == FormatName::Svg { exporting::write_svg } else { exporting::write_dot };
    let mut out = BufWriter::new(io::stdout().lock());
    write(&drawing, &mut out)?;
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
