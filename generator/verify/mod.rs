//! `generator verify`: the proof, or the shortest game that refutes it, and a grading.

mod proof;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tictactoe_dfa::checking::{Fault, Lapses, Report, minimal_state_count};
use tictactoe_dfa::making::Solution;
use tictactoe_dfa::notation::comma_separated;
use tictactoe_dfa::{Claim, Mark, Strategy, Table, checking};

use crate::boards;
use crate::cli::board::{BoardArgs, use_threads};
use crate::cli::exit::{unless_closed, usage};
use crate::cli::output::{grouped, json_line};
use crate::cli::progress::Progress;
use crate::summary::{claim_in_words, claims_json, win_chances, win_chances_json};

#[derive(clap::Args)]
pub struct Args {
    /// A table file
    table: PathBuf,
    /// Also solve the board, and fail on any move that is not the best
    #[arg(long)]
    optimal: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    board: BoardArgs,
}

struct Grading {
    table: Table,
    report: Report,
    minimal_states: usize,
    /// For each automaton, if the solver was asked.
    lapses: Option<Vec<(Mark, Lapses)>>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let table = Strategy::load(&args.table)?;
    args.board.check(table.rules(), args.table.display())?;
    let table = match table {
        Strategy::Plain(table) => table,
        Strategy::Proof(_) if args.optimal => {
            return Err(usage(
                "a proof table keeps a result, and need not play the best moves; leave out --optimal",
            ));
        }
        Strategy::Proof(table) => return proof::run(&table, args.json),
    };
    use_threads(None)?;
    let grading = Grading {
        report: checking::verify(&table)?,
        lapses: args.optimal.then(|| audit(&table)).transpose()?,
        minimal_states: minimal_state_count(&table),
        table,
    };
    let mut out = io::stdout().lock();
    unless_closed(if args.json {
        json_line(&mut out, &grading.json())
    } else {
        grading.describe(&mut out)
    })?;
    let failed = [grading.report.never_loses(), grading.is_optimal()].contains(&Some(false));
    Ok(ExitCode::from(u8::from(failed)))
}

fn audit(table: &Table) -> Result<Vec<(Mark, Lapses)>> {
    let progress = Progress::new("solving");
    let solution = Solution::new(table.rules(), &|done| progress.set(done))
        .context("--optimal has to solve the board, so leave it out")?;
    Ok(table
        .automata()
        .map(|(first, automaton)| (first, checking::audit(&solution, first, automaton)))
        .collect())
}

impl Grading {
    fn claim(&self, first: Mark) -> Option<Claim> {
        self.report.0.iter().find(|found| found.0 == first)?.1.claim()
    }

    /// Whether every legal move in the table is the best.
    fn is_optimal(&self) -> Option<bool> {
        Some(self.lapses.as_ref()?.iter().all(|(_, lapses)| lapses.is_empty()))
    }

    fn json(&self) -> Value {
        let entry = |first: &Mark, kind: &str, fault: &Fault| json!({"first": first, "kind": kind, "count": fault.count, "example": fault.example});
        let (mut faults, mut lapses) = (Vec::new(), Vec::new());
        for (first, findings) in &self.report.0 {
            faults.extend(
                findings.faults.iter().map(|(kind, fault)| entry(first, kind.name(), fault)),
            );
        }
        for (first, found) in self.lapses.iter().flatten() {
            for (kind, (fault, best)) in found {
                let mut lapse = entry(first, kind.name(), fault);
                lapse["best"] = json!(best);
                lapses.push(lapse);
            }
        }
        let (first, lost_game) = self.report.lost_game().unzip();
        json!({
            "never_loses": self.report.never_loses(), "first": first, "counterexample": lost_game,
            "states": self.table.state_count(), "minimal_states": self.minimal_states, "holds_from": null,
            "win_chance": win_chances_json(&self.report), "faults": faults,
            "claims": claims_json(|first| self.claim(first)),
            "optimal": self.is_optimal(), "lapses": self.lapses.is_some().then_some(lapses),
        })
    }

    fn describe(&self, out: &mut dyn Write) -> io::Result<()> {
        let (rules, states) = (self.table.rules(), grouped(self.table.state_count() as u64));
        let minimal = grouped(self.minimal_states as u64);
        writeln!(out, "{rules}: {states} states; the minimal equivalent has {minimal}")?;
        writeln!(out, "{}", win_chances(&self.report))?;
        let finding = |first: &Mark, what: &str, fault: &Fault| {
            let example = if fault.example.is_empty() {
                "the opening".to_owned()
            } else {
                comma_separated(&fault.example)
            };
            format!("{first} first: {what}: {}, as in {example}", grouped(fault.count))
        };
        for (first, findings) in &self.report.0 {
            for (kind, fault) in &findings.faults {
                writeln!(out, "{}", finding(first, kind.description(), fault))?;
            }
        }
        for (first, lapses) in self.lapses.iter().flatten() {
            for (kind, (fault, best)) in lapses {
                writeln!(out, "{} ({best} is best)", finding(first, kind.description(), fault))?;
            }
        }
        if self.is_optimal() == Some(true) {
            writeln!(out, "every legal move in the table is optimal")?;
        }
        for first in Mark::BOTH {
            if let Some(claim @ Claim::AlwaysWins { .. }) = self.claim(first) {
                writeln!(out, "{} when {first} moves first", claim_in_words(claim))?;
            }
        }
        match (self.report.never_loses(), self.report.lost_game(), &self.report.0[..]) {
            (_, Some((first, game)), _) => {
                writeln!(out, "loses when {first} moves first: {}", comma_separated(game))?;
                boards::write_game(rules, first, game, out)
            }
            (Some(true), _, [(first, _)]) => {
                writeln!(out, "never loses when {first} moves first, the only order that it plays")
            }
            (Some(true), ..) => writeln!(out, "never loses"),
            (Some(false), ..) => writeln!(out, "not proven: the table has faults"),
            (None, ..) => {
                writeln!(out, "no loss as far as this bounded table goes; that is not a proof")
            }
        }
    }
}
