//! `engine review`: the moves of a saved game that threw something away.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use serde_json::{Value as Json, json};
use tictactoe_dfa::{Game, Limits, ReviewedMove};

use crate::cli::game::GameArgs;
use crate::cli::output::json_line;
use crate::cli::progress::Progress;
use crate::cli::record::RecordArgs;
use crate::options::LimitArgs;
use crate::view::review::summary;
use crate::view::words;

/// For each move, unless more is asked for: a game has dozens.
const TIME: Duration = Duration::from_millis(250);

#[derive(clap::Args)]
#[group(id = "review")]
pub struct Args {
    /// A record, as written by --save or typed by hand, or an SGF or Piskvork (.psq) game
    #[arg(value_name = "RECORD")]
    file: PathBuf,
    #[command(flatten)]
    record: RecordArgs,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    limits: LimitArgs,
    /// Print a line of JSON for each move
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let limits = args.limits.start(Limits::default().time(TIME))?;
    let record = args.record.load(&args.file, &args.game)?;
    let game = args.game.labelled(record.game());
    let (moves, mut out) = (with_progress(&game, &limits), anstream::stdout());
    if args.json {
        return Ok(moves.iter().try_for_each(|found| json_line(&mut out, &json_of(found)))?);
    }
    writeln!(out, "{}", summary(&game, &moves))?;
    let ending = record.concession.as_ref().map(words::concession);
    Ok(ending.iter().try_for_each(|ending| writeln!(out, "After these moves: {ending}."))?)
}

/// The budget for reviewing a game that was played with this one.
pub fn brief(limits: &Limits) -> Limits {
    limits.map_time(|time| time.min(TIME))
}

pub fn with_progress(game: &Game, limits: &Limits) -> Vec<ReviewedMove> {
    let progress = Progress::new("reviewing");
    game.review_with_progress(limits, &|done| progress.set(done))
}

fn json_of(found: &ReviewedMove) -> Json {
    json!({
        "ply": found.ply, "mark": found.mark, "cell": found.cell,
        "verdict": found.judgement.name(), "best": found.best, "proven": found.is_proven,
        "line": found.line, "balance": found.balance(), "why": found.why,
        "turning_point": found.is_turning_point,
    })
}
