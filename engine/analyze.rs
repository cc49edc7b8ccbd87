//! `engine analyze`: what every free cell is worth.

use std::io::{self, Write};

use serde::Serialize;
use tictactoe_dfa::internal::analysis::{Analysis, Analyst};
use tictactoe_dfa::internal::play::Playable;
use tictactoe_dfa::internal::search::Assessment;
use tictactoe_dfa::internal::system::budget::Budget;
use tictactoe_dfa::{Cell, Mark, Outcome, Value};

use crate::positions::{self, Answer, Form};
use crate::view::{Picture, assessment_of, terminal_room, words, worth};

const LEGEND: &str = "W5: a proven win in 5 plies. L4: a proven loss. D: a proven draw.";
const BARE: &str = "W or L alone: proven, but not in how many plies.";
const ESTIMATES: &str = "~+30: an estimate, not proven, from -99 (losing) to +99 (winning).";

pub fn run(args: positions::Args) -> anyhow::Result<()> {
    positions::answer_all(&Analyze, args, Budget::default())
}

struct Analyze;

#[derive(Serialize)]
struct Json {
    to_move: Mark,
    best: Option<Cell>,
    moves: Vec<MoveJson>,
    /// Only for a game that is already won.
    #[serde(skip_serializing_if = "Option::is_none")]
    winner: Option<Mark>,
}

#[derive(Serialize)]
struct MoveJson {
    cell: Cell,
    result: &'static str,
    plies: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    estimate: Option<f64>,
}

impl Answer for Analyze {
    fn write<G: Playable>(
        &self,
        game: &G,
        analyst: &mut dyn Analyst<G>,
        budget: &Budget,
        form: Form,
        out: &mut dyn Write,
    ) -> anyhow::Result<()> {
        let analysis = analyst.analyze(game, budget);
        let winner = game
            .outcome()
            .and_then(|outcome| if let Outcome::Win(mark) = outcome { Some(mark) } else { None });
        if form == Form::Json {
            let moves = analysis.moves.iter().map(move_json).collect();
            serde_json::to_writer(
                &mut *out,
                &Json { to_move: game.to_move(), best: analysis.best, moves, winner },
            )?;
            return Ok(writeln!(out)?);
        }
        let summary = match (analysis.best, winner) {
            (Some(best), _) => {
                format!("{} to move; best {}", game.to_move(), words::cell(game.grid(), best))
            }
            (None, Some(winner)) => format!("{winner} has won"),
            (None, None) => "a draw: no move is left".to_owned(),
        };
        if form == Form::Line {
            let values = analysis
                .moves
                .iter()
                .map(|&(cell, assessment)| format!(" {cell}={}", worth(assessment).text));
            return Ok(writeln!(out, "{summary};{}", values.collect::<String>())?);
        }
        draw(game, &analysis, out)?;
        writeln!(out, "{summary}\n{LEGEND}")?;
        let mut values = analysis.moves.iter().filter_map(|(_, assessment)| assessment.value());
        if values.any(|value| value != Value::Draw && value.plies().is_none()) {
            writeln!(out, "{BARE}")?;
        }
        if analysis.moves.iter().any(|(_, assessment)| assessment.value().is_none()) {
            writeln!(out, "{ESTIMATES}")?;
        }
        Ok(())
    }
}

fn move_json(&(cell, assessment): &(Cell, Assessment)) -> MoveJson {
    let estimate = if let Assessment::Estimated(estimate) = assessment {
        Some(estimate.expected())
    } else {
        None
    };
    let value = assessment.value();
    MoveJson {
        cell,
        result: value.map_or("unknown", Value::name),
        plies: value.and_then(Value::plies),
        estimate,
    }
}

fn draw<G: Playable>(game: &G, analysis: &Analysis, out: &mut dyn Write) -> io::Result<()> {
    const WIDTH: usize = 5;
    // A terminal scrolls, so only the width is a limit.
    let room = terminal_room().map(|(columns, _)| (columns, usize::MAX));
    let mut window = Picture::window_of_width(game, WIDTH, room, None);
    analysis.best.into_iter().for_each(|best| window.centre_on(game.grid(), best));
    let note = |cell| assessment_of(analysis, cell).map(worth);
    writeln!(out, "{}", Picture::annotated(game, window, WIDTH, note))?;
    window
        .describe(game.grid())
        .map_or(Ok(()), |part| writeln!(out, "{part}; send the output to a file for all of it."))
}
