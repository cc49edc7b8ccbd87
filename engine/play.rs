//! `engine` without a subcommand: from flags and questions to a series of games.

use std::io::{IsTerminal, stdin, stdout};
use std::path::PathBuf;

use anyhow::Result;
use tictactoe_dfa::playing::{First, Seat, Settings, Swap2};
use tictactoe_dfa::{Level, Limits, Mark, Record, Rules, Strategy, Variant};

use crate::best::BestArgs;
use crate::cli::exit::usage;
use crate::cli::game::GameArgs;
use crate::cli::record::RecordArgs;
use crate::line::Console;
use crate::options::{LimitArgs, pace};
use crate::series::{Arrangement, Series};
use crate::setup::Opponent;
use crate::view::pass_on;
use crate::{line, setup, tui};

#[derive(clap::Args)]
#[group(id = "play")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    best: BestArgs,
    /// Who plays X [default: human]
    #[arg(long, value_name = "PLAYER")]
    x: Option<Seat>,
    /// Who plays O [default: best]
    #[arg(long, value_name = "PLAYER")]
    o: Option<Seat>,
    /// Whom you play: a PLAYER, or "watch" for computer against computer
    #[arg(long, value_name = "PLAYER|watch", conflicts_with_all = ["x", "o"])]
    opponent: Option<Opponent>,
    /// Your mark [default: x]
    #[arg(long, value_name = "x|o", conflicts_with_all = ["x", "o"])]
    mark: Option<Mark>,
    #[command(flatten)]
    limits: LimitArgs,
    /// The least milliseconds that a computer's move takes [default: 700 when two are watched]
    #[arg(long, value_name = "MS")]
    delay: Option<u32>,
    /// Open by Swap2: one player places three stones, and the other takes a side or adds two
    #[arg(long)]
    swap2: bool,
    /// Play on when no line can be made any more, until the board is full
    #[arg(long)]
    play_out: bool,
    /// Show the automaton's states as they go by
    #[arg(long)]
    trace: bool,
    /// Keep a record of the game in this file, after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Resume the game in this record
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    #[command(flatten)]
    record: RecordArgs,
    /// Full screen, with the keyboard or the mouse
    #[arg(long, conflicts_with = "json")]
    tui: bool,
    /// Play one game, with an event a line as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(mut args: Args) -> Result<()> {
    if args.tui && !(stdin().is_terminal() && stdout().is_terminal()) {
        return Err(usage("--tui needs a terminal; leave it out to play by lines"));
    }
    let limits = args.limits.start(Limits::from(Limits::DEFAULT_TIME))?;
    let table = args.best.load_table(&mut args.game)?;
    let record = args.record.load_if_named(args.load.as_deref(), &args.game)?;
    let recorded = record.as_ref().map(|record| record.variant);
    if let Some(path) = &args.save {
        if path.is_file() && Strategy::load(path).is_ok() {
            return Err(usage(format!("{} is a table; give --save another name", path.display())));
        }
        let variant = recorded.or(args.game.variant().ok());
        Record::check_saveable(path, variant.unwrap_or(Variant::Line(Rules::CLASSIC)))?;
    }
    if args.swap2 && record.is_none() && args.game.board().grid().is_none() {
        args.game.game = args.game.game.or(Some(Variant::Line(Rules::GOMOKU)));
    }
    let mut console = Console::new();
    if record.is_none()
        && args.game.game.is_none()
        && args.game.shape.settings().iter().all(|(key, _)| *key == "win")
        && !args.json
    {
        if ask(&mut args, &mut console)?.is_none() {
            return Ok(());
        }
        args.game.first.get_or_insert(First::Random);
    }
    let variant = recorded.map_or_else(|| args.game.variant(), Ok)?;
    let swap2 = record.as_ref().map_or(args.swap2, |record| record.swap2.is_some());
    if args.swap2 && !swap2 {
        return Err(usage("that game was not opened by Swap2; leave out --swap2"));
    } else if swap2 {
        Swap2::check(variant).map_err(usage)?;
    }
    let seats = seats(&args, record.as_ref());
    args.best.check_heeded(&seats)?;
    if args.trace && !seats.contains(&Seat::Computer(Level::Best)) {
        return Err(usage("--trace shows the automaton of best; seat it, or leave that flag out"));
    }
    if args.mark.is_some() && matches!(args.opponent, Some(Opponent::Watch)) {
        return Err(usage("whoever watches has no mark; leave out --mark"));
    }
    let play_out = args.play_out || record.as_ref().is_some_and(|record| record.play_out);

    let arrangement = Arrangement {
        pace: pace(args.delay, !args.json && !seats.contains(&Seat::Human)),
        seats,
        settings: Settings {
            limits,
            vary: args.best.vary,
            table,
            on_stderr: (!args.tui).then_some(pass_on),
        },
        first: args.game.first,
        swap2,
        random: args.game.random(),
        save: args.save,
        resume: record,
    };
    let series = Series::new(args.game.empty(variant).with_play_out(play_out), arrangement);
    if args.tui { tui::run(series) } else { line::run(series, console, args.json, args.trace) }
}

/// Asks what the flags have left open. `None` if the user leaves instead.
fn ask(args: &mut Args, console: &mut Console) -> Result<Option<()>> {
    let Some(game) = setup::ask_board(console, &args.game)? else { return Ok(None) };
    args.game = game;
    if args.x.is_none() && args.o.is_none() {
        if args.opponent.is_none() {
            args.opponent = setup::ask_opponent(console)?;
        }
        match &args.opponent {
            None => return Ok(None),
            Some(Opponent::Seat(seat)) if *seat != Seat::Human && args.mark.is_none() => {
                args.mark = setup::ask_mark(console)?;
                return Ok(args.mark.map(drop));
            }
            Some(_) => {}
        }
    }
    Ok(Some(()))
}

/// The players of X and O: from the flags, else from the record, else a person against `best`.
fn seats(args: &Args, record: Option<&Record>) -> [Seat; 2] {
    let best = Seat::Computer(Level::Best);
    let pair = |mine: Seat, other: Seat| {
        if args.mark == Some(Mark::O) { [other, mine] } else { [mine, other] }
    };
    match (&args.opponent, args.mark) {
        (Some(Opponent::Watch), _) => [best.clone(), best],
        (Some(Opponent::Seat(seat)), _) => pair(Seat::Human, seat.clone()),
        (None, Some(_)) => pair(Seat::Human, best),
        (None, None) => {
            let [x, o] = record.map(|record| record.seats.clone()).unwrap_or_default();
            [args.x.clone().or(x).unwrap_or(Seat::Human), args.o.clone().or(o).unwrap_or(best)]
        }
    }
}
