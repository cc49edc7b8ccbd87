//! The positions that `analyze` and `solve` are asked about: a history, a board, or a stream.

use std::io::{self, BufReader, BufWriter, Read, Write};

use anyhow::Result;
use tictactoe_dfa::internal::analysis::Analyst;
use tictactoe_dfa::internal::game::{DeadDraw, Diagram, Variant, parse_moves};
use tictactoe_dfa::internal::play::Playable;
use tictactoe_dfa::internal::system::budget::Budget;
use tictactoe_dfa::internal::system::text::{self, LineReader, MAX_LINE};

use crate::cli::exit::usage;
use crate::cli::output::json_line;
use crate::options::{BudgetArgs, GameArgs};

#[derive(clap::Args)]
#[group(id = "positions")]
pub struct Args {
    /// The moves so far, such as 5,1,9 or 'b2 a1'; with -, a history a line from stdin
    #[arg(long, value_name = "MOVES|-", conflicts_with = "board")]
    moves: Option<String>,
    /// The board, as xoo/oxx/xo. or rows on lines or a nested list; with -, from stdin
    #[arg(long, value_name = "BOARD|-", allow_hyphen_values = true)]
    board: Option<String>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    budget: BudgetArgs,
    /// Print each answer as a line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Json,
    /// One line for people.
    Line,
    /// As many lines as are of use.
    Full,
}

/// What a subcommand says about one position.
pub trait Answer {
    fn write<G: Playable>(
        game: &G,
        analyst: &mut dyn Analyst<G>,
        budget: &Budget,
        form: Form,
        out: &mut dyn Write,
    ) -> io::Result<()>;
}

pub fn answer_all<A: Answer>(args: Args, default: Budget) -> Result<()> {
    let (budget, first) =
        (args.budget.start(default)?, args.game.first_mark(&mut args.game.random()));
    let form = if args.json { Form::Json } else { Form::Full };
    let mut out = anstream::stdout();
    if let Some(typed) = &args.board {
        let expected = args.game.game.map(Variant::grid).or(args.game.shape.size);
        if let Some(Variant::Nested(_)) = args.game.game {
            return Err(usage(
                "a board does not show where a nested game's next move must go; give --moves",
            ));
        }
        let diagram =
            Diagram::parse(&if typed == "-" { read_board()? } else { typed.clone() }, expected)
                .map_err(usage)?;
        if let Variant::Line(rules) = args.game.variant_or(diagram.grid())? {
            let position = diagram.position(rules, first).map_err(usage)?;
            A::write(&position, &mut *position.analyst(), &budget, form, &mut out)?;
        }
        return Ok(());
    }
    with_game!(args.game.variant()?, first, |empty| match args.moves.as_deref().unwrap_or("") {
        "-" =>
            answer_stream::<A, _>(&empty, &budget, if args.json { Form::Json } else { Form::Line }),
        typed => Ok(A::write(
            &after_moves(&empty, typed).map_err(usage)?,
            &mut *empty.analyst(),
            &budget,
            form,
            &mut out
        )?),
    })
}

fn read_board() -> Result<String> {
    let mut bytes = Vec::new();
    io::stdin().take(MAX_LINE as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_LINE {
        return Err(usage(format!("a board takes at most {MAX_LINE} bytes")));
    }
    Ok(text::decode(&bytes))
}

fn answer_stream<A: Answer, G: Playable>(empty: &G, budget: &Budget, form: Form) -> Result<()> {
    let mut analyst = empty.analyst();
    analyst.expect_many();
    let mut lines = LineReader::new(BufReader::with_capacity(1 << 16, io::stdin()));
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    while let Some(line) = lines.next() {
        let started = std::time::Instant::now();
        match line.map_err(|cause| cause.to_string()).and_then(|typed| after_moves(empty, &typed)) {
            Ok(game) => A::write(&game, &mut *analyst, budget, form, &mut out)?,
            Err(cause) if form == Form::Json => {
                json_line(&mut out, &serde_json::json!({"error": cause}))?
            }
            Err(cause) => writeln!(out, "error: {cause}")?,
        }
        // Quick answers to lines that are already here go out together; none is kept waiting.
        if !lines.source().buffer().contains(&b'\n') || started.elapsed().as_millis() > 0 {
            out.flush()?;
        }
    }
    Ok(out.flush()?)
}

/// The position after a list of moves, which may run on past a dead draw.
fn after_moves<G: Playable>(empty: &G, typed: &str) -> Result<G, String> {
    let mut game = empty.restarted(empty.to_move(), DeadDraw::PlaysOn);
    for (index, cell) in
        parse_moves(game.grid(), typed).map_err(|cause| cause.to_string())?.into_iter().enumerate()
    {
        game.play(cell).map_err(|cause| format!("move {}: {cause}", index + 1))?;
    }
    Ok(game)
}
