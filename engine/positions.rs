//! The positions that `analyze` and `solve` are asked about: a history, a board, or a stream.

use std::io::{self, BufReader, BufWriter, Read, Write};

use anyhow::Result;
use tictactoe_dfa::internal::analysis::Analyst;
use tictactoe_dfa::internal::game::{BoardRows, DeadDraw, Diagram, Pairs, Variant, parse_moves};
use tictactoe_dfa::internal::play::Playable;
use tictactoe_dfa::internal::system::budget::Budget;
use tictactoe_dfa::internal::system::text::{self, LineReader, MAX_LINE};
use tictactoe_dfa::{Mark, Position};

use crate::cli::exit::usage;
use crate::cli::output::json_line;
use crate::cli::remedy::explained;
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
    /// A board a line from stdin; a header and further columns are ignored
    #[arg(long, value_name = "-", value_parser = ["-"], conflicts_with_all = ["moves", "board"])]
    boards: Option<String>,
    /// Read the moves as pairs of numbers, in this order and from this origin at the top left
    #[arg(long, value_name = "row,col,0|col,row,1|...", requires = "moves")]
    pairs: Option<Pairs>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    budget: BudgetArgs,
    /// Print each answer as a line of JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn is_stream(&self) -> bool {
        self.boards.is_some() || self.moves.as_deref() == Some("-")
    }

    pub fn is_nested(&self) -> bool {
        matches!(self.game.game, Some(Variant::Nested(_)))
    }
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
        &self,
        game: &G,
        analyst: &mut dyn Analyst<G>,
        budget: &Budget,
        form: Form,
        out: &mut dyn Write,
    ) -> Result<()>;
}

pub fn answer_all(answer: &impl Answer, args: Args, default: Budget) -> Result<()> {
    let (budget, first) =
        (args.budget.start(default)?, args.game.first_mark(&mut args.game.random()));
    let form = if args.json { Form::Json } else { Form::Full };
    let mut out = anstream::stdout();
    let line_form = if args.json { Form::Json } else { Form::Line };
    if args.board.is_some() || args.boards.is_some() {
        let expected = args.game.game.map(Variant::grid).or(args.game.shape.size);
        if let Some(Variant::Nested(_)) = args.game.game {
            return Err(usage(NOT_NESTED));
        }
        let Some(typed) = &args.board else {
            let mut rows = BoardRows::new(expected);
            let read = |line: &str| {
                Some(
                    rows.read(line)?
                        .map_err(Into::into)
                        .and_then(|(board, _)| drawn(&board, &args, first)),
                )
            };
            return answer_stream(answer, read, &budget, line_form);
        };
        let typed = if typed == "-" { read_board()? } else { typed.clone() };
        let diagram = Diagram::parse(&typed, expected).map_err(|cause| usage(explained(cause)))?;
        let position = drawn(&diagram, &args, first)?;
        return answer.write(&position, &mut *position.analyst(), &budget, form, &mut out);
    }
    with_game!(args.game.variant()?, first, |empty| match args.moves.as_deref().unwrap_or("") {
        "-" => answer_stream(
            answer,
            |line| Some(after_moves(&empty, line, args.pairs)),
            &budget,
            line_form
        ),
        typed => answer.write(
            &after_moves(&empty, typed, args.pairs).map_err(|cause| usage(explained(cause)))?,
            &mut *empty.analyst(),
            &budget,
            form,
            &mut out
        ),
    })
}

const NOT_NESTED: &str =
    "a board does not show where a nested game's next move must go; give --moves";

fn drawn(diagram: &Diagram, args: &Args, first: Mark) -> Result<Position> {
    let Variant::Line(rules) = args.game.variant_or(diagram.grid())? else {
        return Err(usage(NOT_NESTED));
    };
    diagram.position(rules, first).map_err(usage)
}

fn read_board() -> Result<String> {
    let mut bytes = Vec::new();
    io::stdin().take(MAX_LINE as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_LINE {
        return Err(usage(format!("a board takes at most {MAX_LINE} bytes")));
    }
    Ok(text::decode(&bytes))
}

/// `read` gives the position on a line, or `None` for a line that gets no answer.
fn answer_stream<G: Playable>(
    answer: &impl Answer,
    mut read: impl FnMut(&str) -> Option<Result<G>>,
    budget: &Budget,
    form: Form,
) -> Result<()> {
    let mut kept: Option<(Variant, Box<dyn Analyst<G>>)> = None;
    let mut lines = LineReader::new(BufReader::with_capacity(1 << 16, io::stdin()));
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    while let Some(line) = lines.next() {
        let started = std::time::Instant::now();
        match line.map_or_else(|cause| Some(Err(cause.into())), |typed| read(&typed)) {
            None => {}
            Some(Ok(game)) => {
                kept.take_if(|(variant, _)| *variant != game.variant());
                let (_, analyst) = kept.get_or_insert_with(|| {
                    let mut analyst = game.analyst();
                    analyst.expect_many();
                    (game.variant(), analyst)
                });
                answer.write(&game, &mut **analyst, budget, form, &mut out)?
            }
            Some(Err(cause)) if form == Form::Json => {
                json_line(&mut out, &serde_json::json!({"error": explained(cause)}))?
            }
            Some(Err(cause)) => writeln!(out, "error: {}", explained(cause))?,
        }
        // Quick answers to lines that are already here go out together; none is kept waiting.
        if !lines.source().buffer().contains(&b'\n') || started.elapsed().as_millis() > 0 {
            out.flush()?;
        }
    }
    Ok(out.flush()?)
}

/// The position after a list of moves, which may run on past a dead draw.
fn after_moves<G: Playable>(empty: &G, typed: &str, pairs: Option<Pairs>) -> Result<G> {
    let mut game = empty.restarted(empty.to_move(), DeadDraw::PlaysOn);
    let moves = pairs.map_or_else(
        || parse_moves(game.grid(), typed),
        |pairs| pairs.parse_moves(game.grid(), typed),
    )?;
    for (index, cell) in moves.into_iter().enumerate() {
        game.play(cell).map_err(|cause| anyhow::anyhow!("move {}: {cause}", index + 1))?;
    }
    Ok(game)
}
