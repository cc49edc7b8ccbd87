//! `engine review`: the moves of a saved game that threw something away.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use serde_json::{Value as Json, json};
use tictactoe_dfa::internal::analysis::{self, ReviewedMove};
use tictactoe_dfa::internal::game::DeadDraw;
use tictactoe_dfa::internal::play::{Playable, Record};
use tictactoe_dfa::internal::system::budget::Budget;

use crate::cli::output::json_line;
use crate::cli::progress::Progress;
use crate::options::{BudgetArgs, GameArgs};
use crate::play::load_record;
use crate::view::review::summary;

/// For each move, unless more is asked for: a game has dozens.
const TIME: Duration = Duration::from_millis(250);

#[derive(clap::Args)]
#[group(id = "review")]
pub struct Args {
    /// A record, as written by --save or typed by hand, or an SGF or Piskvork (.psq) game
    #[arg(value_name = "RECORD")]
    file: PathBuf,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    budget: BudgetArgs,
    /// Print a line of JSON for each move
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let budget = args.budget.start(Budget::time(TIME))?;
    let record = load_record(&args.file, None, &args.game)?;
    with_game!(record.variant, record.first, |game| write(&game, &record, &budget, args.json))
}

fn write<G: Playable>(empty: &G, record: &Record, budget: &Budget, json: bool) -> Result<()> {
    let mut game = empty.restarted(record.first, DeadDraw::PlaysOn);
    record.moves.iter().try_for_each(|&cell| game.play(cell))?;
    let (moves, mut out) = (with_progress(&game, budget), anstream::stdout());
    if json {
        return Ok(moves.iter().try_for_each(|found| json_line(&mut out, &json_of(found)))?);
    }
    Ok(writeln!(out, "{}", summary(&game, &moves))?)
}

/// The budget for reviewing a game that was played with this one.
pub fn brief(budget: &Budget) -> Budget {
    Budget { time: budget.time.map(|time| time.min(TIME)), ..budget.clone() }
}

pub fn with_progress<G: Playable>(game: &G, budget: &Budget) -> Vec<ReviewedMove> {
    let progress = Progress::new("reviewing");
    analysis::review(game, &mut *game.analyst(), budget, &|done| progress.set(done))
}

fn json_of(found: &ReviewedMove) -> Json {
    json!({
        "ply": found.ply, "mark": found.mark, "cell": found.cell,
        "verdict": found.judgement.name(), "best": found.best, "proven": found.is_proven,
        "line": found.line, "balance": found.balance(), "why": found.why,
    })
}
