//! `engine puzzles`: positions with one right move.

use std::io;
use std::io::Write;

use anyhow::{Result, bail};
use tictactoe_dfa::notation::RowsFrom;
use tictactoe_dfa::{Game, Limits, Puzzle, PuzzleKind, Variant};

use crate::cli::board::{BoardArgs, thread_count, use_threads};
use crate::cli::exit::usage;
use crate::cli::game::parse_game;
use crate::cli::output::counted;
use crate::options::line_board;
use crate::view::{Picture, words};

#[derive(clap::Args)]
#[group(id = "puzzles")]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,
    /// A game by name, such as gomoku, misere or qubic
    #[arg(long, value_name = "NAME", value_parser = parse_game)]
    game: Option<Variant>,
    /// How many puzzles
    #[arg(long, value_name = "N", default_value_t = 10)]
    count: usize,
    /// Whether exactly one move wins, or exactly one holds the draw
    #[arg(long, value_name = "any|win|hold", default_value = "any")]
    kind: PuzzleKind,
    /// Only wins in exactly so many plies, counting both sides' moves
    #[arg(long, value_name = "P")]
    plies: Option<u16>,
    /// The same seed gives the same puzzles
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// The edge that has row 1 in coordinates [default: top; under a club rule, bottom]
    #[arg(long, value_name = "top|bottom")]
    rows_from: Option<RowsFrom>,
    /// Threads to search on [default: one a core]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<usize>,
    /// Print each puzzle as a line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let board = line_board(args.board, args.game, "the nested games have no puzzles")?;
    let rules = board.rules(board.usual_grid())?;
    use_threads(args.threads)?;
    let (kind, limits) =
        (args.kind.in_plies(args.plies).map_err(usage)?, Limits::default().seed(args.seed));
    let puzzles = Puzzle::find(rules, kind, args.count, &limits).map_err(usage)?;
    let mut out = anstream::stdout();
    for (puzzle, number) in puzzles.iter().zip(1..) {
        if args.json {
            write_json(puzzle, &mut out)
        } else {
            describe(puzzle, number, args.rows_from, &mut out)
        }?;
    }
    out.flush()?;
    if puzzles.len() < args.count {
        let found = counted(puzzles.len() as u64, "such puzzle");
        bail!(
            "{found} could be proven on {rules}, not {}; ask for fewer, or for another kind or length",
            args.count
        );
    }
    Ok(())
}

fn write_json(puzzle: &Puzzle, out: &mut dyn Write) -> io::Result<()> {
    let line = serde_json::json!({
        "board": puzzle.board(), "to_move": puzzle.position.to_move(), "answer": puzzle.answer,
        "plies": puzzle.value.plies(), "line": puzzle.line,
        "result": puzzle.value.name(), "moves": puzzle.position.history(),
    });
    writeln!(out, "{line}")
}

fn describe(
    puzzle: &Puzzle,
    number: usize,
    rows_from: Option<RowsFrom>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let game =
        rows_from.into_iter().fold(Game::from(puzzle.position.clone()), Game::with_rows_from);
    let (labels, mover) = (game.labels(), words::mover(&game));
    let task =
        puzzle.value.plies().map_or("hold the draw".to_owned(), |_| puzzle.value.to_string());
    writeln!(out, "{number}. {mover} to move and {task}")?;
    writeln!(out, "{}", Picture::of(&game, Picture::window(&game, None, None)))?;
    let (answer, line) = (words::cell(labels, puzzle.answer), words::line(labels, &puzzle.line));
    writeln!(out, "answer: {answer}; line: {line}\n")
}
