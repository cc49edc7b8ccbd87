//! `generator --prove`: find a proof, check it, write it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde_json::json;
use tictactoe_dfa::internal::automaton::export::comma_separated;
use tictactoe_dfa::internal::automaton::proof::ProofTable;
use tictactoe_dfa::internal::check::CheckedProof;
use tictactoe_dfa::internal::check::proof::Claim;
use tictactoe_dfa::internal::system::budget::Budget;
use tictactoe_dfa::internal::system::file;
use tictactoe_dfa::internal::tabulate::proof::{self, PartError, Plan, Work};
use tictactoe_dfa::{Mark, Rules};

use crate::cli::exit::{unless_closed, usage};
use crate::cli::output::{counted, grouped, json_line, summary_beside};
use crate::cli::pulse::with_pulse;
use crate::summary::{claim_in_words, claims_json};

#[derive(clap::Args)]
#[group(id = "proving")]
#[command(next_help_heading = "Proof tables")]
pub struct Args {
    /// Write a proof table: it never loses on a drawn board, and always wins a won one
    #[arg(long, conflicts_with_all = ["depth", "nodes", "complete", "opening", "prefer", "play_out"])]
    pub prove: bool,
    /// Only the automaton in which this side moves first (the computer is O)
    #[arg(long, value_name = "x|o", requires = "prove")]
    first: Option<Mark>,
    /// Give up after so many milliseconds [default: no limit]
    #[arg(long, value_name = "MS", requires = "prove")]
    time: Option<u64>,
    /// Keep the proof's parts in this folder, and resume from those that are there
    #[arg(long, value_name = "FOLDER", requires = "prove")]
    work: Option<PathBuf>,
    /// Make only this part, from 1
    #[arg(long, value_name = "N", requires = "work", conflicts_with = "output")]
    part: Option<usize>,
    /// Print the number of each part, a line each
    #[arg(long, requires = "prove", conflicts_with_all = ["output", "part"])]
    list_parts: bool,
}

pub fn run(args: &Args, rules: Rules, output: Option<&Path>, json: bool) -> Result<ExitCode> {
    let budget = Budget { time: args.time.map(Duration::from_millis), ..Budget::for_long_proofs() };
    let Some(output) = output else { return run_parts(args, rules, &budget, json) };
    let cannot_write = || format!("cannot write {}", output.display());
    file::prepare(output).with_context(cannot_write)?;
    let mut out = summary_beside(output);
    let (table, why) = match find(args, rules, &budget) {
        Ok(table) => (table, "the search ended without a proof".to_owned()),
        Err(unproven @ PartError::Unproven(_)) => (None, unproven.to_string()),
        Err(error) => return Err(error.into()),
    };
    let Some(table) = table else { return unknown(rules, &why, json, &mut out) };
    let is_won = table.entry(Mark::X).is_none();
    let Some(table) = args.first.map_or(Some(table.clone()), |first| table.only(first)) else {
        bail!(
            "{rules} is won by the first player, so no table holds it when X starts; give --first o"
        );
    };
    let checked = CheckedProof::new(table)
        .context("the table failed verification and was not written; please report this bug")?;
    let (table, bytes) = (checked.table(), checked.table().to_bytes());
    file::replace(output, &bytes).with_context(cannot_write)?;

    let states = table.states().len();
    if json {
        let plies = checked.claim(Mark::O).and_then(Claim::plies);
        json_line(
            &mut out,
            &json!({
                "width": rules.grid().width(), "height": rules.grid().height(), "win": rules.win(),
                "proof": true, "result": if is_won { "win" } else { "draw" }, "plies": plies,
                "states": states, "bytes": bytes.len(), "claims": claims_json(|first| checked.claim(first)),
            }),
        )?;
        return Ok(ExitCode::SUCCESS);
    }
    writeln!(out, "{rules}: {}", if is_won { "a first-player win" } else { "a draw" })?;
    let (states, size) = (counted(states as u64, "state"), grouped(bytes.len() as u64));
    writeln!(out, "wrote {}: {states}, {size} bytes", output.display())?;
    for (first, claim) in
        Mark::BOTH.into_iter().filter_map(|first| Some((first, checked.claim(first)?)))
    {
        writeln!(out, "verified: {} when {first} moves first", claim_in_words(claim))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn find(args: &Args, rules: Rules, budget: &Budget) -> Result<Option<ProofTable>, PartError> {
    // Gomoku goes by parts in any case, since that is how its search uses several threads.
    if args.work.is_none() && rules != Rules::GOMOKU {
        return Ok(with_pulse(budget, |_| proof::of_board(rules, budget)));
    }
    let plan = Plan::new(rules);
    let work = Work { plan: &plan, folder: args.work.as_deref(), budget };
    let report = |done| format!("{done} of {} parts", plan.parts().len());
    with_pulse(budget, |note| work.whole(&|done| note(report(done)))).map(Some)
}

fn run_parts(args: &Args, rules: Rules, budget: &Budget, json: bool) -> Result<ExitCode> {
    let (plan, mut out) = (Plan::new(rules), io::stdout().lock());
    let count = plan.parts().len();
    let Some(number) = args.part else {
        for (number, moves) in (1..).zip(plan.parts()) {
            let line = if json { json!({"part": number, "moves": moves}) } else { json!(number) };
            json_line(&mut out, &line)?;
        }
        return Ok(ExitCode::SUCCESS);
    };
    let work = Work { plan: &plan, folder: args.work.as_deref(), budget };
    let states = match with_pulse(budget, |_| work.part(number)) {
        Err(unproven @ PartError::Unproven(_)) => {
            return unknown(rules, &unproven.to_string(), json, &mut out);
        }
        Err(absent @ PartError::NoSuchPart(..)) => return Err(usage(absent)),
        made => made?.states().len(),
    };
    let moves = &plan.parts()[number - 1];
    if json {
        json_line(
            &mut out,
            &json!({"proof": true, "part": number, "parts": count, "moves": moves, "states": states}),
        )?;
    } else {
        writeln!(
            out,
            "part {number} of {count}, after {}: verified, {}",
            comma_separated(moves),
            counted(states as u64, "state")
        )?;
    }
    Ok(ExitCode::SUCCESS)
}

fn unknown(rules: Rules, why: &str, json: bool, out: &mut dyn Write) -> Result<ExitCode> {
    unless_closed(if json {
        json_line(out, &json!({"proof": true, "result": "unknown", "states": 0, "bytes": 0}))
    } else {
        writeln!(out, "{rules}: unknown, as {why}; no table was written. More --time may help")
    })?;
    Ok(ExitCode::FAILURE)
}
