//! `engine gomocup`: a bot for a Gomocup manager.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use tictactoe_dfa::internal::play::Settings;
use tictactoe_dfa::internal::play::responder::{Reply, Responder};
use tictactoe_dfa::internal::system::budget::Budget;
use tictactoe_dfa::internal::system::text::LineReader;

use crate::options::{BudgetArgs, GameArgs};

#[derive(clap::Args)]
#[group(id = "gomocup")]
#[command(mut_args = describe)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

/// Most of the shared flags say nothing to a bot: its manager names the board and who starts.
fn describe(flag: clap::Arg) -> clap::Arg {
    match flag.get_id().as_str() {
        "win" => flag.help("How many in a row win [default: 5, or the shorter side if less]"),
        "threads" => flag.help("Threads to search on [default: 1]"),
        "size" | "game" | "drawn_boards" | "won_boards" | "tiebreak" | "first" => flag.hide(true),
        _ => flag,
    }
}

/// Managers run a program by this kind of name, and give it no arguments.
pub fn is_bot_name(program: &OsString) -> bool {
    let name = Path::new(program).file_name().unwrap_or_default();
    name.to_string_lossy().to_ascii_lowercase().starts_with("pbrain-")
}

pub fn run(args: Args) -> Result<()> {
    if let Some(tictactoe_dfa::internal::game::Variant::Nested(_)) = args.game.game {
        return Err(crate::cli::exit::usage("the Gomocup protocol has no nested games"));
    }
    // The protocol has a bot use one thread unless it is told otherwise.
    let budget = Budget {
        threads: args.budget.threads.unwrap_or(1),
        ..args.budget.start(Budget::unlimited())?
    };
    let mut responder = Responder::new(
        Settings { budget, seed: args.game.random().u64(..), ..Settings::default() },
        args.game.shape.win,
    );
    let mut out = io::stdout().lock();
    let mut lines = LineReader::new(io::stdin().lock());
    while let Some(line) = lines.next_bytes() {
        // Only its first word tells whether a line gets an answer, and a path may be in any encoding.
        match responder.handle(&String::from_utf8_lossy(&line)) {
            Reply::Line(answer) => writeln!(out, "{answer}").and_then(|()| out.flush())?,
            Reply::Silence => {}
            Reply::Exit => break,
        }
    }
    Ok(())
}
