//! `generator import`: someone's own strategy as a table.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use serde_json::json;
use tictactoe_dfa::checking::FaultKind;
use tictactoe_dfa::files::read_text;
use tictactoe_dfa::importing::{CellsFrom, Imported};
use tictactoe_dfa::notation::comma_separated;
use tictactoe_dfa::{Mark, Rules, Strategy, Table, checking, files, importing};

use crate::cli::board::{BoardArgs, use_threads};
use crate::cli::exit::usage;
use crate::cli::output::{grouped, json_line, note, summary_beside};
use crate::generate::parse_rules;
use crate::summary::about;

const HELP: &str = "\
The format is recognised from the text. The board is 3x3 unless --size or the file says otherwise.

Example:
  generator import mine.txt --size 3 -o mine.bin && generator verify mine.bin --optimal";

#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// A state list of lines such as (009)5,9,1, a table or list of transitions, a table of boards, JSON, or a JFLAP file
    file: PathBuf,
    #[command(flatten)]
    board: BoardArgs,
    /// A game by name, such as misere, three-marks or qubic
    #[arg(long, value_name = "NAME", value_parser = parse_rules)]
    game: Option<Rules>,
    /// Read only the games in which this side moves first (the computer is O)
    #[arg(long, value_name = "x|o")]
    first: Option<Mark>,
    #[command(flatten)]
    cells_from: CellsFromArg,
    /// Where to write the table
    #[arg(short, long, value_name = "TABLE")]
    output: PathBuf,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct CellsFromArg {
    /// Where moves are numbers, that of the top left cell [default: the one that makes every move legal]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(..=1))]
    cells_from: Option<u8>,
}

impl CellsFromArg {
    pub fn get(&self) -> Option<CellsFrom> {
        self.cells_from.map(|first| if first == 0 { CellsFrom::Zero } else { CellsFrom::One })
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let board = args.board.beside(args.game);
    let rules = board.rules(Rules::CLASSIC.grid())?;
    let (source, output) = (args.file.display(), args.output.display());
    let cannot_write = || format!("cannot write {output}");
    if files::is_same(&args.file, &args.output) {
        return Err(usage(format!("the table would replace {source}; give -o another name")));
    }
    files::prepare(&args.output).with_context(cannot_write)?;
    use_threads(None)?;
    if args.file.is_file() && Strategy::load(&args.file).is_ok() {
        bail!("{source} is a table already; give it to verify, dump or engine");
    }
    let text = read_text(&args.file, importing::MAX_BYTES)
        .with_context(|| format!("cannot read {source}"))?;
    let cells_from = args.cells_from.get();
    // On the pool, whose stacks have room for the longest game.
    let imported = rayon::scope(|_| importing::read(&text, rules, args.first, cells_from));
    let Imported { table, format, mut notes } = imported.with_context(|| source.to_string())?;
    board.check(table.rules(), &source)?;
    let bytes = table.to_bytes();
    files::replace(&args.output, &bytes).with_context(cannot_write)?;
    notes.extend(gaps(&table, format));

    let (rules, states) = (table.rules(), table.state_count() as u64);
    let firsts: Vec<Mark> = table.automata().map(|(first, _)| first).collect();
    let mut out = summary_beside(&args.output);
    if args.json {
        let summary =
            json!({"first": firsts, "states": states, "bytes": bytes.len(), "notes": notes});
        json_line(&mut out, &about(rules, summary))?;
    } else {
        notes.iter().for_each(note);
        let orders: Vec<String> = firsts.iter().map(|first| format!("{first} first")).collect();
        writeln!(out, "read {format} for {rules}: {}", orders.join(" and "))?;
        writeln!(
            out,
            "wrote {output}: {} states; grade it with generator verify",
            grouped(states)
        )?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Says which replies the file does not give.
fn gaps(table: &Table, format: &str) -> Vec<String> {
    let mut notes = Vec::new();
    for (first, findings) in checking::verify(table).iter().flat_map(|report| &report.0) {
        if let Some(gap) = findings.faults.get(&FaultKind::MissingReply) {
            let (count, example) = (grouped(gap.count), comma_separated(&gap.example));
            notes.push(format!("{first} first: missing replies: {count}, as after {example}"));
        }
    }
    if !notes.is_empty() && format == importing::STATE_LIST {
        notes.push(
            "add a line for each; or, if this list came from dump, which names each state by one \
             history, import dump --format json instead"
                .to_owned(),
        );
    }
    notes
}
