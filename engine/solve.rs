//! `engine solve`: the proven value of a position.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tictactoe_dfa::{Evidence, Game, Limits, Outcome, Proof, Value, Variant, files};

use crate::cli::exit::usage;
use crate::cli::output::{counted, note};
use crate::cli::status::with_status;
use crate::positions::{self, Form, Question};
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
        files::prepare(path).with_context(|| format!("cannot write {}", path.display()))?;
    }
    positions::answer_all(&Solve { proof: args.proof }, args.positions, Limits::default())
}

struct Solve {
    proof: Option<PathBuf>,
}

impl Question for Solve {
    fn answer(&self, game: &Game, limits: &Limits, form: Form, out: &mut dyn Write) -> Result<()> {
        if self.proof.is_some()
            && game.position().is_none_or(|position| position.monotone().is_none())
        {
            let why = game.position().map_or("it is nested", |_| "an extra mark can hurt there");
            return Err(usage(format!(
                "{game} has no proof tables, since {why}; leave out --proof"
            )));
        }
        let evidence = match form {
            _ if self.proof.is_some() => Evidence::Certificate,
            Form::Line => Evidence::None,
            _ => Evidence::Line,
        };
        let prove = || game.prove(limits, evidence);
        let may_be_long = self.proof.is_some() || form == Form::Full && !limits.is_bounded();
        let proof = if may_be_long { with_status(limits, |_| prove()) } else { prove() };
        let states = self.proof.as_deref().map(|path| save(&proof, path)).transpose()?.flatten();
        let mut stderr = io::stderr();
        let out =
            if self.proof.as_deref().is_some_and(files::is_stdout) { &mut stderr } else { out };
        if form == Form::Json {
            let mut answer = serde_json::json!({
                "result": proof.value.map_or("unknown", Value::name), "plies": proof.value.and_then(Value::plies),
                "best": proof.best, "nodes": proof.nodes, "to_move": game.to_move(), "line": proof.line,
            });
            states.into_iter().for_each(|states| answer["proof_states"] = states.into());
            return Ok(writeln!(out, "{answer}")?);
        }
        describe(game, &proof, out)?;
        if form == Form::Line {
            return Ok(());
        }
        if !proof.line.is_empty() {
            writeln!(out, "line: {}", words::line(game.labels(), &proof.line))?;
        }
        writeln!(out, "{game}; {} searched", counted(proof.nodes, "node"))?;
        if let Some((path, states)) = self.proof.as_ref().zip(states) {
            let states = counted(states, "state");
            writeln!(out, "wrote {}: {states}; generator verify checks it", path.display())?;
        }
        let why = match game.variant() {
            _ if proof.value.is_some() => return Ok(()),
            Variant::Line(rules) if rules.is_club() => "No win by threats was found",
            _ if limits.is_bounded() => "The budget ran out",
            Variant::Nested(_) => "The search has filled its memory",
            Variant::Line(_) => "Every search has given up, or filled its memory",
        };
        Ok(writeln!(out, "{why}; analyze gives estimates.")?)
    }
}

fn describe(game: &Game, proof: &Proof, out: &mut dyn Write) -> io::Result<()> {
    let best = proof.best.map(|cell| format!("; best move {}", words::cell(game.labels(), cell)));
    match (game.outcome(), proof.value, words::mover(game)) {
        (Some(Outcome::Win(winner)), ..) => writeln!(out, "{winner} has won"),
        (_, Some(value), mover) => {
            writeln!(out, "{mover} to move: {value}{}", best.unwrap_or_default())
        }
        (_, None, mover) => writeln!(out, "{mover} to move: unknown"),
    }
}

/// Writes the certificate, and gives its number of states.
fn save(proof: &Proof, path: &Path) -> Result<Option<u64>> {
    if proof.value.is_none() {
        note(format!("nothing is proven, so {} was not written", path.display()));
        return Ok(None);
    }
    let table = proof
        .certificate
        .as_ref()
        .context("the verdict could not be backed by a proof; please report this bug")?;
    table.save(path).with_context(|| format!("cannot write {}", path.display()))?;
    Ok(Some(table.state_count() as u64))
}
