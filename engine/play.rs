//! `engine` without a subcommand: from flags and questions to a series of games.

use std::io::{IsTerminal, stdin, stdout};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tictactoe_dfa::internal::game::{DeadDraw, Game, Variant};
use tictactoe_dfa::internal::play::{Level, Record, Seat, Settings};
use tictactoe_dfa::internal::system::budget::Budget;
use tictactoe_dfa::internal::{automaton::AnyTable, check::Judged};
use tictactoe_dfa::{Mark, Rules};

use crate::cli::exit::usage;
use crate::line::{self, Console};
use crate::options::{BudgetArgs, First, GameArgs, pace};
use crate::series::{Plan, Series};
use crate::setup::{self, Opponent};
use crate::tui;
use crate::view::pass_on;

#[derive(clap::Args)]
#[group(id = "play")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Play from this table, made by generator
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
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
    budget: BudgetArgs,
    /// The least milliseconds that a computer's move takes [default: 700 when two are watched]
    #[arg(long, value_name = "MS")]
    delay: Option<u32>,
    /// Have best choose by the seed among moves that are equally good
    #[arg(long)]
    vary: bool,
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
    let budget = args.budget.start(Budget::default())?;
    let table = args.table.as_deref().map(|path| load_table(path, &args.game)).transpose()?;
    let tabled = table.as_ref().map(|table| Variant::Line(table.rules()));
    let record =
        args.load.as_deref().map(|path| load_record(path, tabled, &args.game)).transpose()?;
    if let Some(path) = &args.save {
        if path.is_file() && AnyTable::load(path).is_ok() {
            return Err(usage(format!("{} is a table; give --save another name", path.display())));
        }
        let variant = record.as_ref().map(|record| record.variant).or(tabled);
        Record::check_saveable(
            path,
            variant.or(args.game.variant().ok()).unwrap_or(Variant::Line(Rules::CLASSIC)),
        )?;
    }
    let mut console = Console::new();
    let given = record.as_ref().map(|record| record.variant).or(tabled);
    if given.is_none() && args.game.game.is_none() && args.game.shape.size.is_none() && !args.json {
        if ask(&mut args, &mut console)?.is_none() {
            return Ok(());
        }
        args.game.first.get_or_insert(First::Random);
    }
    let variant = given.map_or_else(|| args.game.variant(), Ok)?;
    let seats = seats(&args, record.as_ref());
    let play_out = args.play_out || record.as_ref().is_some_and(|record| record.play_out);
    // Two computers share the memory of one.
    let computers = seats.iter().filter(|seat| matches!(seat, Seat::Computer(_))).count();
    let budget = Budget { memory: budget.memory / computers.max(1), ..budget };
    let plan = Plan {
        pace: pace(args.delay, !args.json && !seats.contains(&Seat::Human)),
        seats,
        settings: Settings {
            budget,
            seed: 0,
            vary: args.vary,
            table,
            on_stderr: (!args.tui).then_some(pass_on),
        },
        first: args.game.first,
        random: args.game.random(),
        save: args.save,
        resume: record,
    };
    with_game!(variant, Mark::X, |game| {
        let series = Series::new(game.restarted(Mark::X, DeadDraw::from_play_out(play_out)), plan);
        if args.tui { tui::run(series) } else { line::run(series, console, args.json, args.trace) }
    })
}

pub fn load_table(path: &Path, flags: &GameArgs) -> Result<Judged> {
    let table = AnyTable::load(path)?;
    flags.check(Variant::Line(table.rules()), path.display())?;
    if matches!(&table, AnyTable::Proof(proof) if !proof.start().is_empty()) {
        let path = path.display();
        return Err(usage(format!(
            "{path} is the proof of one position; a table to play from comes from generator --prove"
        )));
    }
    Judged::new(table).with_context(|| path.display().to_string())
}

pub fn load_record(path: &Path, tabled: Option<Variant>, flags: &GameArgs) -> Result<Record> {
    let fallback = tabled.or(flags.variant().ok()).unwrap_or(Variant::Line(Rules::CLASSIC));
    let record = Record::load(path, fallback)?;
    flags.check(record.variant, path.display())?;
    match tabled.filter(|&tabled| tabled != record.variant) {
        Some(tabled) => Err(usage(format!(
            "{} is for {}, but the table is for {tabled}",
            path.display(),
            record.variant
        ))),
        None => Ok(record),
    }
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
