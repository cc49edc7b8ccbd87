//! `generator --prove`: find a proof, check it, write it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::json;
use tictactoe_dfa::checking::Reach;
use tictactoe_dfa::making::{PartError, Work};
use tictactoe_dfa::notation::RowsFrom;
use tictactoe_dfa::playing::First;
use tictactoe_dfa::{Checked, Limits, Mark, Outcome, Position, Rules, files};

use crate::cli::board::BoardArgs;
use crate::cli::exit::{unless_closed, usage};
use crate::cli::game::GameArgs;
use crate::cli::output::{counted, grouped, json_line, note, summary_beside};
use crate::cli::position::PositionArgs;
use crate::cli::status::with_status;
use crate::parts::{self, Share};
use crate::summary::{about, claim_in_words, claims_json, reach_in_words, result_of, role};

#[derive(clap::Args)]
#[group(id = "proving")]
#[command(next_help_heading = "Proof tables", mut_args = only_for_proofs)]
pub struct Args {
    /// Write a proof table: it never loses on a drawn board, and always wins a won one
    #[arg(long, conflicts_with_all = ["depth", "nodes", "complete", "opening", "play_out"])]
    pub prove: bool,
    #[command(flatten)]
    position: PositionArgs,
    /// The edge that has row 1 in the position's coordinates [default: top]
    #[arg(long, value_name = "top|bottom", requires = "prove")]
    rows_from: Option<RowsFrom>,
    /// Only the automaton in which this side moves first (the computer is O); with a position, who began
    #[arg(long, value_name = "x|o", requires = "prove")]
    first: Option<Mark>,
    /// Search for one win that holds on this board and every larger one; on four rows, every longer one
    #[arg(long, requires = "prove", conflicts_with_all = ["moves", "board", "load", "work", "list_parts"])]
    endless: bool,
    /// Give up after so many milliseconds [default: no limit]
    #[arg(long, value_name = "MS", requires = "prove")]
    time: Option<u64>,
    /// Keep the proof's parts in this folder, and resume from those that are there
    #[arg(long, value_name = "FOLDER", requires = "prove")]
    work: Option<PathBuf>,
    /// Make only this part, from 1; as I/N, the share of task I of N
    #[arg(long, value_name = "N|I/N", requires = "work", conflicts_with = "output")]
    part: Option<Share>,
    /// Print the number of each part, a line each
    #[arg(long, requires = "prove", conflicts_with_all = ["output", "part"])]
    list_parts: bool,
}

fn only_for_proofs(flag: clap::Arg) -> clap::Arg {
    match flag.get_id().as_str() {
        "moves" | "board" | "to_move" | "load" | "nth" => flag.requires("prove"),
        _ => flag,
    }
}

impl Args {
    fn position(&self, board: &BoardArgs) -> Result<Position> {
        let (shape, first) = (board.clone(), self.first.map(First::Always));
        let flags = GameArgs { shape, first, rows_from: self.rows_from, ..GameArgs::default() };
        let game = self.position.game(&flags)?;
        let is_empty = game.history().is_empty() && game.set_up().is_none();
        let position =
            game.position().ok_or_else(|| usage("the nested games have no proof tables"))?;
        position
            .rules()
            .monotone()
            .map_err(|cause| usage(format!("{cause}, by leaving out --prove")))?;
        if let Some(Outcome::Win(winner)) = game.outcome() {
            return Err(usage(format!("{winner} has won already; give an earlier position")));
        }
        if is_empty && self.first == Some(Mark::X) && position.rules().is_first_player_win() {
            return Err(lost_when_first(Mark::X, position.rules()));
        }
        if self.endless && !position.rules().may_be_won_endlessly() {
            return Err(usage(
                "--endless is for three, four or five in a row, on a board that the first player may win, such as --size 6x5 --win 4",
            ));
        }
        Ok(position.clone())
    }
}

fn lost_when_first(first: Mark, rules: Rules) -> anyhow::Error {
    let (winner, flag) = if first == Mark::X { ("first", "o") } else { ("second", "x") };
    anyhow::anyhow!(
        "{rules} is won by the {winner} player, so no table holds it when {first} starts; give --first {flag}"
    )
}

pub fn run(
    args: &Args,
    flags: &BoardArgs,
    output: Option<&Path>,
    is_small: bool,
    json: bool,
) -> Result<ExitCode> {
    let (position, mut limits) = (args.position(flags)?, Limits::default());
    let started = Instant::now();
    if let Some(time) = args.time {
        limits = limits.time(Duration::from_millis(time));
    }
    let (rules, limits) = (position.rules(), limits.threads(rayon::current_num_threads()));
    let Some(output) = output else { return run_parts(args, &position, &limits, json) };
    let cannot_write = || format!("cannot write {}", output.display());
    files::prepare(output).with_context(cannot_write)?;
    let mut out = summary_beside(output);
    let mut checked = match find(args, &position, &limits)? {
        Ok(checked) => checked,
        Err(why) => return unknown(rules, &why, json, &mut out),
    };
    let result = result_of(|first| checked.claim(first)).unwrap_or("unknown");
    if let Some(first) = args.first.filter(|_| !checked.strategy().is_of_one_position()) {
        let only = checked.strategy().as_proof().and_then(|table| table.only(first));
        checked = Checked::new(only.ok_or_else(|| lost_when_first(first, rules))?)?;
    }
    if is_small {
        checked = shrunk(checked, &limits.map_time(|time| time.saturating_sub(started.elapsed())));
    }
    let bytes = checked.strategy().to_bytes();
    files::replace(output, &bytes).with_context(cannot_write)?;

    let (table, claim) = (checked.strategy(), |first| checked.claim(first));
    if json {
        let summary = about(
            rules,
            json!({
                "proof": true, "result": result, "plies": Mark::BOTH.into_iter().find_map(|first| claim(first)?.plies()),
                "states": table.state_count(), "bytes": bytes.len(), "claims": claims_json(claim),
                "holds_from": checked.reach().and_then(Reach::holds_from),
            }),
        );
        json_line(&mut out, &summary)?;
        return Ok(ExitCode::SUCCESS);
    }
    match result {
        _ if table.is_of_one_position() => {
            writeln!(out, "{rules}, {} to move: a {result}", position.to_move())?
        }
        "win" | "loss" => writeln!(out, "{rules}: a first-player {result}")?,
        _ => writeln!(out, "{rules}: a {result}")?,
    }
    let (states, size) =
        (counted(table.state_count() as u64, "state"), grouped(bytes.len() as u64));
    writeln!(out, "wrote {}: {states}, {size} bytes", output.display())?;
    for first in Mark::BOTH {
        if let Some(claim) = claim(first) {
            writeln!(
                out,
                "verified: {} {}",
                claim_in_words(claim),
                role(first, table.is_of_one_position())
            )?;
        }
    }
    if let Some(reach) = checked.reach().and_then(reach_in_words) {
        writeln!(out, "verified: {reach}")?;
    }
    Ok(ExitCode::SUCCESS)
}

/// The checked table, or why the value stays unknown.
fn find(args: &Args, position: &Position, limits: &Limits) -> Result<Result<Checked, String>> {
    let Some(folder) = args.work.as_deref() else {
        let found = with_status(limits, |_| match args.endless {
            true => Checked::prove_endless(position.rules(), limits),
            false => Checked::prove(position, limits),
        })?;
        return Ok(found.ok_or_else(|| "the search ended without a proof".to_owned()));
    };
    let whole = parts::plan(position, Some(folder), limits).and_then(|(plan, limits)| {
        let work = Work { plan: &plan, folder: Some(folder), limits: &limits };
        let report = |done| format!("{done} of {} parts", plan.parts().len());
        with_status(&limits, |note| work.whole(&|done| note(report(done))))
    });
    match whole {
        Err(late @ (PartError::Unplanned | PartError::Unproven(_))) => Ok(Err(late.to_string())),
        whole => Ok(Ok(whole?)),
    }
}

/// A table that cannot be made smaller is still a proof, and may have taken long to find.
fn shrunk(table: Checked, limits: &Limits) -> Checked {
    let limits = &limits.detached();
    let smaller = with_status(limits, |status| {
        table.shrunk(limits, &|states| {
            status(format!("down to {}", counted(states as u64, "state")))
        })
    });
    smaller.unwrap_or_else(|why| {
        note(format!("the table is written as it was found: {why}"));
        table
    })
}

fn run_parts(args: &Args, position: &Position, limits: &Limits, json: bool) -> Result<ExitCode> {
    let folder = args.work.as_deref();
    let run = || {
        let (plan, limits) = &parts::plan(position, folder, limits)?;
        match args.part {
            Some(share) => parts::make(&Work { plan, folder, limits }, share, json),
            None => parts::list(plan, json),
        }
    };
    let Err(error) = run() else { return Ok(ExitCode::SUCCESS) };
    match error.downcast_ref() {
        // A job runner would take a line of the list for a part.
        _ if args.list_parts && !json => Err(error),
        Some(late @ (PartError::Unplanned | PartError::Unproven(_))) => {
            unknown(position.rules(), &late.to_string(), json, &mut io::stdout())
        }
        Some(absent @ PartError::NoSuchPart(..)) => Err(usage(absent)),
        _ => Err(error),
    }
}

fn unknown(rules: Rules, why: &str, json: bool, out: &mut dyn Write) -> Result<ExitCode> {
    unless_closed(if json {
        json_line(out, &json!({"proof": true, "result": "unknown", "states": 0, "bytes": 0}))
    } else {
        writeln!(out, "{rules}: unknown, as {why}; no table was written. More --time may help")
    })?;
    Ok(ExitCode::FAILURE)
}
