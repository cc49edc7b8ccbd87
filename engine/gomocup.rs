//! `engine gomocup`: a bot for a Gomocup manager.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use tictactoe_dfa::files::LineReader;
use tictactoe_dfa::playing::{Reply, Responder};
use tictactoe_dfa::{Grid, Limits, Variant};

use crate::cli::board::BoardArgs;
use crate::cli::exit::usage;
use crate::cli::game::parse_game;
use crate::options::{LimitArgs, line_board};

#[derive(clap::Args)]
#[group(id = "gomocup")]
#[command(mut_args = describe)]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,
    /// Play this game alone: gomoku (15x15, five or more), renju or caro
    #[arg(long, value_name = "NAME", value_parser = parse_game)]
    game: Option<Variant>,
    /// Makes every random choice repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    limits: LimitArgs,
}

/// The shared flags have other defaults for a bot, whose manager names the board.
fn describe(flag: clap::Arg) -> clap::Arg {
    match flag.get_id().as_str() {
        "win" => flag.help("How many in a row win [default: 5, or the shorter side if less]"),
        "rule" => flag.help("The rule until INFO rule gives another [default: freestyle]"),
        "threads" => flag.help("Threads to search on [default: 1]"),
        "size" => flag.help("Play on this board alone, and refuse to START on any other"),
        "wrap" | "sets" | "maker_breaker" | "misere" | "marks" => flag.hide(true),
        _ => flag,
    }
}

/// Managers run a program by this kind of name, and give it no arguments.
pub fn is_bot_name(program: &OsString) -> bool {
    let name = Path::new(program).file_name().unwrap_or_default();
    name.to_string_lossy().to_ascii_lowercase().starts_with("pbrain-")
}

pub fn run(args: Args) -> Result<()> {
    let board = line_board(args.board, args.game, "the Gomocup protocol has no nested games")?;
    // Without a board of its own, any line that fits the largest will do.
    let rules = board.rules(Grid::new(100, 100)?)?;
    if !rules.is_plain_or_club() {
        return Err(usage(
            "the Gomocup protocol has only plain k-in-a-row and the club rules; leave out the other rules",
        ));
    }
    let win = board.win.or(args.game.map(|_| rules.win()));
    // The protocol has a bot use one thread unless it is told otherwise.
    let limits = args.limits.start(Limits::default())?.threads(args.limits.threads.unwrap_or(1));
    let mut responder =
        Responder::new(limits.seed(args.seed.unwrap_or_else(|| fastrand::u64(..))), win)
            .only_on(board.grid())
            .with_rule(rules.five_rule())
            // A manager that has gone is noticed with the move.
            .thinking_aloud(|message| _ = writeln!(io::stdout(), "{message}"));
    let mut out = io::stdout();
    for line in LineReader::new(io::stdin().lock()) {
        let reply = line.map_or_else(
            |cause| Reply::Line(format!("ERROR {cause}")),
            |line| responder.handle(&line),
        );
        match reply {
            Reply::Line(answer) => writeln!(out, "{answer}").and_then(|()| out.flush())?,
            Reply::Silence => {}
            Reply::Exit => break,
        }
    }
    Ok(())
}
