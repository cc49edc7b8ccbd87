//! `engine solve`: the proven value of a position.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tictactoe_dfa::internal::analysis::Analyst;
use tictactoe_dfa::internal::automaton::proof::ProofTable;
use tictactoe_dfa::internal::check::CheckedProof;
use tictactoe_dfa::internal::game::Variant;
use tictactoe_dfa::internal::play::Playable;
use tictactoe_dfa::internal::prove::lines::MAX_LIVE_CELLS;
use tictactoe_dfa::internal::system::budget::{Budget, Meter};
use tictactoe_dfa::internal::system::file;
use tictactoe_dfa::{Outcome, Proof, Value};

use crate::cli::exit::usage;
use crate::cli::output::{counted, note};
use crate::cli::pulse::with_pulse;
use crate::positions::{self, Answer, Form};
use crate::view::words;

#[derive(clap::Args)]
#[group(id = "solve")]
pub struct Args {
    #[command(flatten)]
    positions: positions::Args,
    /// Also write a proof of the verdict, for generator verify; the budget does not limit that
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    if let Some(path) = &args.proof {
        if args.positions.is_stream() {
            return Err(usage(
                "--proof writes one position's proof; give its moves or board in the flag, not as a stream",
            ));
        }
        if args.positions.is_nested() {
            return Err(usage("the nested games have no proof tables; leave out --proof"));
        }
        file::prepare(path).with_context(|| format!("cannot write {}", path.display()))?;
    }
    positions::answer_all(&Solve { proof: args.proof }, args.positions, Budget::unlimited())
}

struct Solve {
    proof: Option<PathBuf>,
}

impl Answer for Solve {
    fn write<G: Playable>(
        &self,
        game: &G,
        analyst: &mut dyn Analyst<G>,
        budget: &Budget,
        form: Form,
        out: &mut dyn Write,
    ) -> Result<()> {
        let mut meter = Meter::start(budget);
        let proof = analyst.solve(game, budget);
        meter.charge(proof.nodes);
        let is_spent = meter.is_spent();
        let rest = meter.rest_of(budget);
        let line = proof.best.map(|best| analyst.line(game, best, proof.value, &rest));
        let line = line.unwrap_or_default();
        let states = match (&self.proof, proof.value) {
            (Some(path), Some(value)) => {
                let budget = Budget { threads: budget.threads, ..Budget::for_long_proofs() };
                Some(save(with_pulse(&budget, |_| analyst.certify(game, value, &budget)), path)?)
            }
            (Some(path), None) => {
                note(format!("nothing is proven, so {} was not written", path.display()));
                None
            }
            (None, _) => None,
        };
        let mut stderr = io::stderr();
        let out =
            if self.proof.as_deref().is_some_and(file::is_stdout) { &mut stderr } else { out };
        if form == Form::Json {
            let mut answer = serde_json::json!({
                "result": proof.value.map_or("unknown", Value::name), "plies": proof.value.and_then(Value::plies),
                "best": proof.best, "nodes": proof.nodes, "to_move": game.to_move(), "line": line,
            });
            states.into_iter().for_each(|states| answer["proof_states"] = states.into());
            return Ok(writeln!(out, "{answer}")?);
        }
        describe(game, proof, out)?;
        if form == Form::Full {
            if !line.is_empty() {
                writeln!(out, "line: {}", words::line(game.grid(), &line))?;
            }
            writeln!(out, "{}; {} searched", game.variant(), counted(proof.nodes, "node"))?;
            if let Some((path, states)) = self.proof.as_ref().zip(states) {
                let states = counted(states, "state");
                writeln!(out, "wrote {}: {states}; generator verify checks it", path.display())?;
            }
            let why = match game.variant() {
                _ if proof.value.is_some() => return Ok(()),
                _ if is_spent => "The budget ran out".to_owned(),
                Variant::Nested(_) => "The search has filled its memory".to_owned(),
                Variant::Line(_) => format!(
                    "Neither threats nor blocking decide it, and over {MAX_LIVE_CELLS} cells still matter"
                ),
            };
            writeln!(out, "{why}; analyze gives estimates.")?;
        }
        Ok(())
    }
}

fn describe<G: Playable>(game: &G, proof: Proof, out: &mut dyn Write) -> io::Result<()> {
    let best = proof.best.map(|cell| format!("; best move {}", words::cell(game.grid(), cell)));
    match (game.outcome(), proof.value, game.to_move()) {
        (Some(Outcome::Win(winner)), ..) => writeln!(out, "{winner} has won"),
        (_, Some(value), mover) => {
            writeln!(out, "{mover} to move: {value}{}", best.unwrap_or_default())
        }
        (_, None, mover) => writeln!(out, "{mover} to move: unknown"),
    }
}

/// Checks and writes a proof, and gives its number of states.
fn save(table: Option<ProofTable>, path: &Path) -> Result<u64> {
    let checked = table.and_then(|table| CheckedProof::new(table).ok());
    let checked =
        checked.context("the verdict could not be backed by a proof; please report this bug")?;
    file::replace(path, &checked.table().to_bytes())
        .with_context(|| format!("cannot write {}", path.display()))?;
    Ok(checked.table().states().len() as u64)
}
