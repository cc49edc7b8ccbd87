//! `generator verify` on a proof table: each automaton's claim, or the state and rule that fail.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use serde_json::{Value, json};
use tictactoe_dfa::Mark;
use tictactoe_dfa::internal::automaton::export::comma_separated;
use tictactoe_dfa::internal::automaton::proof::ProofTable;
use tictactoe_dfa::internal::check::proof::{Claim, Verdicts, check};

use crate::cli::exit::unless_closed;
use crate::cli::output::{grouped, json_line};
use crate::summary::{claim_in_words, claims_json};

pub fn run(table: &ProofTable, json: bool) -> Result<ExitCode> {
    let (checked, mut out) = (Checked { table, verdicts: check(table)? }, io::stdout().lock());
    unless_closed(if json {
        json_line(&mut out, &checked.json())
    } else {
        checked.describe(&mut out)
    })?;
    Ok(ExitCode::from(u8::from(!checked.is_sound())))
}

struct Checked<'a> {
    table: &'a ProofTable,
    verdicts: Verdicts,
}

impl Checked<'_> {
    fn is_sound(&self) -> bool {
        self.verdicts.iter().all(|(_, verdict)| verdict.is_ok())
    }

    fn claim(&self, first: Mark) -> Option<Claim> {
        self.verdicts.iter().find(|found| found.0 == first)?.1.as_ref().ok().copied()
    }

    /// For the side to move at the start, if the claims settle it.
    fn result(&self) -> Option<&'static str> {
        match (self.claim(Mark::O), self.claim(Mark::X)) {
            (Some(Claim::AlwaysWins { .. }), _) => Some("win"),
            (_, Some(Claim::AlwaysWins { .. })) => Some("loss"),
            (mover, waiter) => mover.and(waiter).map(|_| "draw"),
        }
    }

    fn json(&self) -> Value {
        let flaws = self
            .verdicts
            .iter()
            .filter_map(|(first, verdict)| Some((first, verdict.as_ref().err()?)));
        let faults: Vec<Value> = flaws
            .map(|(first, flaw)| {
                json!({
                    "first": first, "kind": flaw.rule, "state": flaw.state.number(), "count": 1,
                    "example": flaw.moves, "message": flaw.why,
                })
            })
            .collect();
        let start = self.table.start();
        json!({
            "proof": true, "never_loses": self.is_sound(), "claims": claims_json(|first| self.claim(first)),
            "result": self.result().unwrap_or("unknown"), "plies": Mark::BOTH.into_iter().find_map(|first| self.claim(first)?.plies()),
            "states": self.table.states().len(), "faults": faults,
            "start": {"mover": start.mover, "waiter": start.waiter},
            "first": null, "counterexample": null, "minimal_states": null, "win_chance": null, "optimal": null, "lapses": null,
        })
    }

    fn describe(&self, out: &mut dyn Write) -> io::Result<()> {
        let (start, states) = (self.table.start(), grouped(self.table.states().len() as u64));
        writeln!(out, "{}: a proof table; states: {states}", self.table.rules())?;
        if !start.is_empty() {
            let (mover, waiter) = (comma_separated(&start.mover), comma_separated(&start.waiter));
            writeln!(
                out,
                "it starts where the side to move has [{mover}] and the other [{waiter}]"
            )?;
        }
        for (first, verdict) in &self.verdicts {
            let role = match (start.is_empty(), first) {
                (true, _) => format!("when {first} moves first"),
                (false, Mark::O) => "as the side to move".to_owned(),
                (false, Mark::X) => "as the other side".to_owned(),
            };
            match verdict {
                Ok(claim) => writeln!(out, "{} {role}", claim_in_words(*claim))?,
                Err(flaw) => writeln!(out, "not proven {role}: {flaw}")?,
            }
        }
        let side = if start.is_empty() { "the first player" } else { "the side to move" };
        self.result().map_or(Ok(()), |result| writeln!(out, "so it is a {result} for {side}"))
    }
}
