//! `engine replay`: a saved game in slow motion.

use std::path::PathBuf;

use anyhow::Result;
use tictactoe_dfa::Level;
use tictactoe_dfa::playing::{Move, Seat, Session, Settings, Source};

use crate::cli::game::GameArgs;
use crate::cli::record::RecordArgs;
use crate::line::{Console, Narrator};
use crate::options::pace;

#[derive(clap::Args)]
#[group(id = "replay")]
pub struct Args {
    /// A record, as written by --save or typed by hand, or an SGF or Piskvork (.psq) game
    file: PathBuf,
    #[command(flatten)]
    record: RecordArgs,
    /// Milliseconds between moves [default: 700 on a terminal]
    #[arg(long, value_name = "MS")]
    delay: Option<u32>,
    /// Print the game's events as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: Args) -> Result<()> {
    let record = args.record.load(&args.file, &args.game)?;
    let mut narrator = Narrator::new(Console::new(), args.json, false);
    // Nobody is asked for a move; the seats only have to be no one to congratulate.
    let seats = [Level::Random; 2].map(Seat::Computer);
    let mut session =
        Session::new(args.game.labelled(record.start()), seats, &Settings::default())?;
    narrator.start_replay(session.game())?;
    if let Some(swap2) = record.swap2 {
        let (opener, stones) = (swap2.opener, swap2.stones());
        narrator.say(&format!("{opener} opened by Swap2, with {stones} stones. Each has the mark of the player who took its side."))?;
    }
    for cell in record.moves {
        std::thread::sleep(pace(args.delay, !args.json));
        session.play(cell)?;
        narrator.moved(&session, Move { cell, source: Source::Record })?;
    }
    record.concession.into_iter().for_each(|ended| session.concede(ended));
    match session.outcome() {
        Some(_) => narrator.end(&session, None),
        None => narrator
            .say(&format!("The record ends here, with {} to move.", session.game().to_move())),
    }
}
