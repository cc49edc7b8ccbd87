//! `engine analyze`: what every free cell is worth.

use std::io::{self, Write};
use std::time::Instant;

use serde::Serialize;
use tictactoe_dfa::{Analysis, Assessment, Cell, Game, Limits, Mark, Outcome, Value};

use crate::positions::{self, Form, Question};
use crate::view::{CELL_WIDTH, Face, Ink, MAX_NUMBERED, Picture, terminal_room, words, worth};

const LEGEND: &str = "W5: a proven win in 5 plies. L4: a proven loss. D: a proven draw.";
const BARE: &str = "W or L alone: proven, but not in how many plies.";
const ESTIMATES: &str = "~+30: an estimate, not proven, from -99 (losing) to +99 (winning).";

/// The moves that are named on a large board.
const LEADERS: usize = 5;
const VALUE_WIDTH: usize = 5;
/// The share of the time for the moves' values; the rest is for the line.
const MOVES_SHARE: f64 = 0.9;

#[derive(clap::Args)]
#[group(id = "analyze")]
pub struct Args {
    #[command(flatten)]
    positions: positions::Args,
    /// On a large board too, draw the value of every cell
    #[arg(long)]
    all: bool,
    /// Give each of the best N moves its line
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    lines: Option<u16>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    positions::answer_all(
        &Analyze { draws_all: args.all, lines: args.lines.map(usize::from) },
        args.positions,
        Limits::from(Limits::DEFAULT_TIME),
    )
}

struct Analyze {
    draws_all: bool,
    lines: Option<usize>,
}

#[derive(Serialize)]
struct Json {
    to_move: Mark,
    best: Option<Cell>,
    moves: Vec<MoveJson>,
    line: Vec<Cell>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    forbidden: Vec<Cell>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<Vec<Cell>>,
}

impl Question for Analyze {
    fn answer(
        &self,
        game: &Game,
        limits: &Limits,
        form: Form,
        out: &mut dyn Write,
    ) -> anyhow::Result<()> {
        let started = Instant::now();
        let analysis = game.analyze(&limits.map_time(|time| time.mul_f64(MOVES_SHARE)));
        let rest = limits.map_time(|time| time.saturating_sub(started.elapsed()));
        let wanted = self.lines.unwrap_or(usize::from(form != Form::Line));
        let mut lines = if wanted > 0 { game.lines(&analysis, wanted, &rest) } else { Vec::new() };
        let line = lines.first().cloned().unwrap_or_default();
        lines.truncate(self.lines.unwrap_or(0));
        let line_of = |cell| lines.iter().find(|line| line.first() == Some(&cell));
        let winner = game
            .outcome()
            .and_then(|outcome| if let Outcome::Win(mark) = outcome { Some(mark) } else { None });
        if form == Form::Json {
            let moves = analysis
                .moves
                .iter()
                .map(|&(cell, worth)| move_json(cell, worth, line_of(cell)))
                .collect();
            let (to_move, forbidden) = (game.to_move(), game.forbidden_cells());
            serde_json::to_writer(
                &mut *out,
                &Json { to_move, best: analysis.best, moves, line, forbidden, winner },
            )?;
            return Ok(writeln!(out)?);
        }
        let mut summary = match (analysis.best, winner) {
            (Some(best), _) => {
                format!("{} to move; best {}", words::mover(game), words::cell(game.labels(), best))
            }
            (None, Some(winner)) => format!("{winner} has won"),
            (None, None) => "a draw: no move is left".to_owned(),
        };
        if form == Form::Line {
            let values = analysis
                .moves
                .iter()
                .map(|&(cell, assessment)| format!(" {cell}={}", worth(assessment).text));
            let lines = lines.iter().map(|line| format!("; {}", words::line(game.labels(), line)));
            return Ok(writeln!(out, "{summary};{}", values.chain(lines).collect::<String>())?);
        }
        let is_large = game.grid().area() > MAX_NUMBERED;
        let (leaders, is_ranked) = (self.lines.unwrap_or(LEADERS), is_large && !self.draws_all);
        let count = if is_ranked { leaders } else { usize::MAX };
        let shown: Vec<_> = analysis.ranked().take(count).collect();
        if self.lines.is_none() && !line.is_empty() {
            summary += &format!("\nline: {}", words::line(game.labels(), &line));
        }
        if is_large || self.lines.is_some() {
            for (&(cell, assessment), rank) in shown.iter().take(leaders).zip(1..) {
                let (name, value) = (game.labels().name(cell), worth(assessment).text);
                let line =
                    line_of(cell).map_or(String::new(), |line| words::line(game.labels(), line));
                summary += format!("\n{rank:>3}. {name:<5} {value:<5} {line}").trim_end();
            }
        }
        if is_large {
            writeln!(out, "{summary}\n")?;
        }
        if is_ranked {
            let rank = |cell| shown.iter().position(|found| found.0 == cell).map(|index| index + 1);
            let note = |cell| rank(cell).map(|rank| Face::new(rank.to_string(), Ink::Good));
            draw(game, &analysis, CELL_WIDTH, note, out)?;
            writeln!(out, "The numbers rank the best moves; --all draws the value of every cell.")?;
        } else {
            draw(game, &analysis, VALUE_WIDTH, |cell| analysis.of_move(cell).map(worth), out)?;
        }
        if !is_large {
            writeln!(out, "{summary}")?;
        }
        writeln!(out, "{LEGEND}")?;
        let mut values = shown.iter().filter_map(|(_, assessment)| assessment.value());
        if values.any(|value| value != Value::Draw && value.plies().is_none()) {
            writeln!(out, "{BARE}")?;
        }
        if shown.iter().any(|(_, assessment)| assessment.value().is_none()) {
            writeln!(out, "{ESTIMATES}")?;
        }
        Ok(())
    }
}

fn move_json(cell: Cell, assessment: Assessment, line: Option<&Vec<Cell>>) -> MoveJson {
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
        line: line.cloned(),
    }
}

fn draw(
    game: &Game,
    analysis: &Analysis,
    width: usize,
    note: impl Fn(Cell) -> Option<Face>,
    out: &mut dyn Write,
) -> io::Result<()> {
    // A terminal scrolls, so only the width is a limit.
    let room = terminal_room().map(|(columns, _)| (columns, usize::MAX));
    let mut window = Picture::window_of_width(game, width, room, None);
    analysis.best.into_iter().for_each(|best| window.centre_on(game.grid(), best));
    writeln!(out, "{}", Picture::annotated(game, window, width, note))?;
    window
        .describe(game.labels())
        .map_or(Ok(()), |part| writeln!(out, "{part}; send the output to a file for all of it."))
}
