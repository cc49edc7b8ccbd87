//! `engine solve`: the proven value of a position.

use std::io::{self, Write};

use tictactoe_dfa::internal::analysis::Analyst;
use tictactoe_dfa::internal::game::Variant;
use tictactoe_dfa::internal::play::Playable;
use tictactoe_dfa::internal::prove::lines::MAX_LIVE_CELLS;
use tictactoe_dfa::internal::system::budget::{Budget, Meter};
use tictactoe_dfa::{Outcome, Value};

use crate::positions::{self, Answer, Form};
use crate::view::words;

pub fn run(args: positions::Args) -> anyhow::Result<()> {
    positions::answer_all::<Solve>(args, Budget::unlimited())
}

struct Solve;

impl Answer for Solve {
    fn write<G: Playable>(
        game: &G,
        analyst: &mut dyn Analyst<G>,
        budget: &Budget,
        form: Form,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let mut meter = Meter::start(budget);
        let (proof, mover) = (analyst.solve(game, budget), game.to_move());
        if form == Form::Json {
            let answer = serde_json::json!({
                "result": proof.value.map_or("unknown", Value::name), "plies": proof.value.and_then(Value::plies),
                "best": proof.best, "nodes": proof.nodes, "to_move": mover,
            });
            return writeln!(out, "{answer}");
        }
        let best = proof
            .best
            .map(|cell| format!("; best move {}", words::cell(game.grid(), cell)))
            .unwrap_or_default();
        match (game.outcome(), proof.value) {
            (Some(Outcome::Win(winner)), _) => writeln!(out, "{winner} has won")?,
            (_, Some(value)) => writeln!(out, "{mover} to move: {value}{best}")?,
            (_, None) => writeln!(out, "{mover} to move: unknown")?,
        }
        if form == Form::Full {
            writeln!(out, "{}; {} searched", game.variant(), words::counted(proof.nodes, "node"))?;
            meter.charge(proof.nodes);
            let why = match game.variant() {
                _ if proof.value.is_some() => return Ok(()),
                _ if meter.is_spent() => "The budget ran out".to_owned(),
                Variant::Nested(_) => "The search has filled its memory".to_owned(),
                Variant::Line(_) => format!(
                    "Threats do not decide it, and over {MAX_LIVE_CELLS} cells still matter"
                ),
            };
            writeln!(out, "{why}; analyze gives estimates.")?;
        }
        Ok(())
    }
}
