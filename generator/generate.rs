//! `generator --size N -o TABLE`: solve, build, verify, write.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use serde_json::json;
use tictactoe_dfa::internal::automaton::{self, export::comma_separated};
use tictactoe_dfa::internal::{build, game, solve::Solution, system::file};
use tictactoe_dfa::{Rules, Value};

use crate::cli::board::{BoardArgs, thread_count, use_threads};
use crate::cli::exit::usage;
use crate::cli::output::{grouped, json_line};
use crate::cli::progress::Progress;

#[derive(clap::Args)]
#[group(id = "generate")]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,
    /// Where to write the table
    #[arg(short, long, value_name = "TABLE", required = true)]
    output: Option<PathBuf>,
    /// The computer's first move when it starts
    #[arg(long, value_name = "CELL")]
    opening: Option<String>,
    /// Threads to use [default: one a core]; the table is the same for any number
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<usize>,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let rules = args.board.rules(Rules::CLASSIC.grid())?;
    let opening = args.opening.map(|typed| game::parse_cell(rules.grid(), &typed)).transpose();
    let opening = opening.map_err(|cause| usage(format!("--opening: {cause}")))?;
    let output = args.output.ok_or_else(|| usage("say where to write the table with -o"))?;
    let cannot_write = || format!("cannot write {}", output.display());
    file::check_replaceable(&output).with_context(cannot_write)?;
    use_threads(args.threads)?;

    let progress = Progress::new("solving");
    let solution = Solution::new(rules, &|done| progress.set(done))?;
    drop(progress);
    let (root, positions) = (solution.root(), solution.census().positions);
    let table = build::complete(&solution, opening);
    drop(solution);

    let report = automaton::verify(&table)?;
    if report.has_faults() {
        bail!("the table failed verification and was not written; please report this bug");
    }
    let bytes = table.to_bytes();
    file::replace(&output, &bytes).with_context(cannot_write)?;

    let mut out = io::stdout().lock();
    if args.json {
        let summary = json!({
            "width": rules.grid().width(), "height": rules.grid().height(), "win": rules.win(),
            "complete": true, "result": root.name(), "plies": root.plies(),
            "positions": positions, "states": table.state_count(), "bytes": bytes.len(),
            "never_loses": report.never_loses(),
        });
        json_line(&mut out, &summary)?;
        return Ok(ExitCode::SUCCESS);
    }
    let result =
        if root == Value::Draw { "a draw".to_owned() } else { format!("a first-player {root}") };
    writeln!(out, "{rules}: {result} ({} positions)", grouped(positions))?;
    let (states, size) = (grouped(table.state_count() as u64), grouped(bytes.len() as u64));
    writeln!(out, "wrote {}: {states} states, {size} bytes", output.display())?;
    match report.lost_game() {
        None => writeln!(out, "verified: never loses")?,
        Some((first, game)) => writeln!(
            out,
            "this game cannot be held: the computer can lose when {first} moves first, as in {}",
            comma_separated(game)
        )?,
    }
    Ok(ExitCode::SUCCESS)
}
