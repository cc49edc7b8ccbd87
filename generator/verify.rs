//! `generator verify`: the proof, or the shortest game that refutes it.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;
use tictactoe_dfa::Table;
use tictactoe_dfa::internal::automaton::{self, export::comma_separated};

use crate::cli::board::{BoardArgs, use_threads};
use crate::cli::output::json_line;

#[derive(clap::Args)]
pub struct Args {
    table: PathBuf,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    board: BoardArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let table = Table::load(&args.table)?;
    args.board.check(table.rules(), args.table.display())?;
    use_threads(None)?;
    let report = automaton::verify(&table)?;
    let mut out = io::stdout().lock();
    let (first, lost_game) = report.lost_game().unzip();
    if args.json {
        let summary = json!({"never_loses": report.never_loses(), "first": first, "counterexample": lost_game});
        json_line(&mut out, &summary)?;
    } else {
        for (first, findings) in &report.0 {
            for (kind, fault) in &findings.faults {
                let example = comma_separated(&fault.example);
                writeln!(
                    out,
                    "{first} first: {} {}, as in {example}",
                    fault.count,
                    kind.description()
                )?;
            }
        }
        match (report.never_loses(), report.lost_game()) {
            (_, Some((first, game))) => {
                writeln!(out, "loses when {first} moves first: {}", comma_separated(game))?
            }
            (Some(true), _) => writeln!(out, "never loses")?,
            (Some(false), _) => writeln!(out, "not proven: the table has faults")?,
            (None, _) => {
                writeln!(out, "no loss as far as this bounded table goes; that is not a proof")?
            }
        }
    }
    Ok(ExitCode::from(u8::from(report.never_loses() == Some(false))))
}
