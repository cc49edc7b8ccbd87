//! `engine match`: many games between two players, and what they show.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result};
use serde_json::{Value as Json, json};
use tictactoe_dfa::files::read_text;
use tictactoe_dfa::playing::{
    Concession, Elo, Finished, FolderError, Match, MatchFolder, Mistake, Openings, Sample, Seat,
    Settings, Swap2, Tally, sgf,
};
use tictactoe_dfa::{Checked, Game, Limits, Mark, Outcome, Value, files};

use crate::best::BestArgs;
use crate::cli::exit::usage;
use crate::cli::game::GameArgs;
use crate::cli::interrupt;
use crate::cli::output::{counted, json_line, note};
use crate::cli::progress::Progress;
use crate::options::LimitArgs;
use crate::view::{Picture, pass_on, terminal_room, words};

const MAX_OPENINGS_BYTES: u64 = 16 << 20;

#[derive(clap::Args)]
#[group(id = "match")]
pub struct Args {
    /// Who plays X in every game: random, easy, medium, hard, best, skill:N or exec:COMMAND
    #[arg(long, value_name = "PLAYER")]
    x: Seat,
    /// Who plays O in every game
    #[arg(long, value_name = "PLAYER", default_value = "best")]
    o: Seat,
    /// How many games; without --first, who moves first alternates
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// Start from these openings, each played from both sides [default: the empty board]
    #[arg(long, value_name = "random|FILE")]
    openings: Option<PathBuf>,
    /// Have the players open each game by Swap2, in turn
    #[arg(long, conflicts_with = "openings")]
    swap2: bool,
    #[command(flatten)]
    best: BestArgs,
    /// Write each game to this folder as a record
    #[arg(long, value_name = "FOLDER")]
    records: Option<PathBuf>,
    /// Write each game to this folder as SGF
    #[arg(long, value_name = "FOLDER")]
    sgf: Option<PathBuf>,
    /// Play on when no line can be made any more
    #[arg(long)]
    play_out: bool,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    limits: LimitArgs,
    /// Print a line of JSON for each game, and then the totals
    #[arg(long)]
    json: bool,
}

pub fn run(mut args: Args) -> Result<()> {
    let seats = [args.x.clone(), args.o.clone()];
    if seats.contains(&Seat::Human) {
        return Err(usage(
            "a match cannot seat a human; to play yourself, run engine without match",
        ));
    }
    let limits = args.limits.start(Limits::from(Limits::DEFAULT_TIME))?;
    args.best.check_heeded(&seats)?;
    let (table, variant) = (args.best.load_table(&mut args.game)?, args.game.variant()?);
    args.sgf.iter().try_for_each(|_| sgf::check(variant)).map_err(usage)?;
    if args.swap2 {
        Swap2::check(variant).map_err(usage)?;
    }
    let folders = Folders::claim(&args)?;
    let lacks_an_order =
        |table: &Checked| !Mark::BOTH.into_iter().all(|first| table.strategy().plays(first));
    if table.as_deref().is_some_and(lacks_an_order) {
        note("the table has one starting order; in games of the other, best plays without it");
    }
    interrupt::exit_cleanly(|| ());
    let (first, parallel) = (args.game.first, rayon::current_num_threads());

    let settings = Settings {
        limits: limits.seed(args.game.random().u64(..)),
        vary: args.best.vary,
        table,
        on_stderr: Some(pass_on),
    };
    let game = args.game.empty(variant).with_play_out(args.play_out);
    let openings =
        if args.swap2 { Openings::Swap2 } else { openings(args.openings.as_deref(), &game)? };
    play(
        &Match { game, seats, settings, first, games: args.games, openings, parallel },
        &folders,
        &args,
    )
}

/// Where the records and the SGF files go, which may be one folder.
struct Folders {
    records: Option<Rc<MatchFolder>>,
    sgf: Option<Rc<MatchFolder>>,
}

impl Folders {
    fn claim(args: &Args) -> Result<Folders> {
        let claimed = || {
            let claim = |path| MatchFolder::claim(path, args.games).map(Rc::new);
            let records = args.records.as_deref().map(claim).transpose()?;
            let sgf = match (&args.records, &args.sgf) {
                (Some(one), Some(other)) if files::is_same(one, other) => records.clone(),
                _ => args.sgf.as_deref().map(claim).transpose()?,
            };
            records.iter().try_for_each(|folder| folder.check_unused("txt"))?;
            sgf.iter().try_for_each(|folder| folder.check_unused("sgf"))?;
            Ok(Folders { records, sgf })
        };
        claimed().map_err(|refusal| match refusal {
            FolderError::Unwritable(..) => refusal.into(),
            _ => usage(refusal),
        })
    }

    fn keep(&self, game: &Finished) -> Result<()> {
        if let Some(folder) = &self.records {
            folder.keep(game.number, "txt", &game.record.to_string())?;
        }
        if let Some(folder) = &self.sgf {
            folder.keep(game.number, "sgf", &sgf::write(&game.record, game.outcome)?)?;
        }
        Ok(())
    }
}

fn openings(source: Option<&Path>, game: &Game) -> Result<Openings> {
    match source {
        None => Ok(Openings::None),
        Some(word) if word.as_os_str().eq_ignore_ascii_case("random") => Ok(Openings::Random),
        Some(path) => {
            let read = || anyhow::Ok(Openings::parse(&read_text(path, MAX_OPENINGS_BYTES)?, game)?);
            read().with_context(|| format!("the openings in {}", path.display()))
        }
    }
}

/// How well one side played, as far as is proven.
#[derive(Default)]
struct Accuracy {
    moves: usize,
    /// Those of them that are proven right or wrong.
    decided: usize,
    wins_thrown: usize,
    draws_thrown: usize,
    /// With the number of its game, and who moved first there.
    first_mistake: Option<(u64, Mark, Mistake)>,
}

#[derive(Default)]
struct Standing {
    tally: Tally,
    sample: Sample,
    forfeits: [u64; 2],
    grades: [Accuracy; 2],
    /// Whether the board is solved, or some move was decided.
    is_graded: bool,
}

impl Standing {
    fn add(&mut self, game: &Finished) {
        self.tally.add(game.outcome);
        self.sample.add(&game.record, game.outcome);
        let forfeiter = game.record.concession.as_ref().and_then(Concession::loser);
        forfeiter.into_iter().for_each(|mark| self.forfeits[mark.index()] += 1);
        self.is_graded |= game.marking.is_solved || !game.marking.decided.is_empty();
        let (grades, first) = (&mut self.grades, game.record.first);
        game.marking.decided.iter().for_each(|ply| grades[(first.index() + ply) % 2].decided += 1);
        for ply in game.opening_plies..game.record.moves.len() {
            grades[(first.index() + ply) % 2].moves += 1;
        }
        for mistake in &game.marking.mistakes {
            let grade = &mut grades[mistake.mark.index()];
            *if mistake.had == Value::Draw {
                &mut grade.draws_thrown
            } else {
                &mut grade.wins_thrown
            } += 1;
            grade.first_mistake.get_or_insert_with(|| (game.number, first, mistake.clone()));
        }
    }
}

fn play(contest: &Match, folders: &Folders, args: &Args) -> Result<()> {
    let (progress, mut out, mut standing) =
        (Progress::new("playing"), anstream::stdout(), Standing::default());
    contest.run(|game: Finished| {
        standing.add(&game);
        folders.keep(&game)?;
        let forfeit = game.record.concession.as_ref().map(words::concession);
        if args.json {
            let result = if let Outcome::Win(mark) = game.outcome { json!(mark) } else { json!("draw") };
            let (first, moves) = (game.record.first, &game.record.moves);
            let mut line = json!({"game": game.number, "first": first, "result": result, "moves": moves, "forfeit": forfeit});
            if let Some(swap2) = game.record.swap2 {
                line["swap2"] = json!({"opener": swap2.opener, "stones": swap2.stones()});
            }
            json_line(&mut out, &line)?;
        } else if let Some(forfeit) = forfeit {
            writeln!(out, "Game {}: {forfeit}", game.number)?;
        }
        progress.set(game.number as f64 / args.games as f64);
        anyhow::Ok(())
    })?;
    drop(progress);
    if args.json {
        Ok(json_line(&mut out, &totals(&standing))?)
    } else {
        summarise(contest, &standing, &mut out)
    }
}

fn totals(Standing { tally, sample, forfeits, grades, is_graded }: &Standing) -> Json {
    let grade = |side: usize| {
        let Accuracy { moves, decided, wins_thrown, draws_thrown, first_mistake } =
            is_graded.then(|| &grades[side])?;
        let first_mistake = first_mistake.as_ref().map(|(game, first, found)| {
            json!({"game": game, "first": first, "history": found.history, "played": found.played, "better": found.better})
        });
        Some(
            json!({"moves": moves, "decided": decided, "wins_thrown": wins_thrown, "draws_thrown": draws_thrown, "first_mistake": first_mistake}),
        )
    };
    // JSON has no infinity, so the value of a clean sweep becomes null.
    let rounded = |part: fn(Elo) -> f64| sample.elo().map(|elo| (part(elo) * 10.0).round() / 10.0);
    json!({
        "games": tally.games(), "x_wins": tally.wins(Mark::X), "o_wins": tally.wins(Mark::O), "draws": tally.draws,
        "distinct_games": sample.distinct_games(),
        "elo": rounded(|elo| elo.difference), "elo_low": rounded(|elo| elo.low), "elo_high": rounded(|elo| elo.high),
        "x_forfeits": forfeits[0], "o_forfeits": forfeits[1], "x_grade": grade(0), "o_grade": grade(1),
    })
}

fn summarise(contest: &Match, standing: &Standing, out: &mut dyn Write) -> Result<()> {
    let (tally, [x, o]) = (standing.tally, &contest.seats);
    writeln!(
        out,
        "{}: {}. X: {x}. O: {o}.",
        contest.game.variant(),
        counted(tally.games(), "game")
    )?;
    let (wins, losses) =
        (counted(tally.wins(Mark::X), "win"), counted(tally.wins(Mark::O), "loss"));
    let (draws, score) = (counted(tally.draws, "draw"), tally.score() * 100.0);
    writeln!(out, "X: {wins}, {draws}, {losses} ({score:.1}%).")?;
    for (mark, count) in
        Mark::BOTH.into_iter().zip(standing.forfeits).filter(|&(_, count)| count > 0)
    {
        let lost = counted(tally.wins(mark.other()), "loss");
        writeln!(out, "Of {mark}'s {lost}, {count} by forfeit.")?;
    }
    let distinct = counted(standing.sample.distinct_games(), "distinct game");
    match standing.sample.elo() {
        Some(Elo { difference, low, high }) => writeln!(
            out,
            "Elo difference from {distinct}, X minus O: {difference:+.0} (95% confidence: {low:+.0} to {high:+.0})."
        )?,
        None => writeln!(
            out,
            "Only {distinct}, played over and over: that gives no Elo, and says little of either player. Vary the games with --openings or --vary."
        )?,
    }
    for (mark, grade) in Mark::BOTH.into_iter().zip(&standing.grades).filter(|_| standing.is_graded)
    {
        let Accuracy { moves, decided, wins_thrown, draws_thrown, first_mistake } = grade;
        let proven = if decided < moves {
            format!(" {decided} could be decided; of those,")
        } else {
            String::new()
        };
        writeln!(
            out,
            "Of {mark}'s {},{proven} {wins_thrown} threw away a win and {draws_thrown} a draw.",
            counted(*moves as u64, "move")
        )?;
        if let Some((number, first, mistake)) = first_mistake {
            let mut game = contest.game.restarted(*first, true);
            mistake.history.iter().try_for_each(|&cell| game.play(cell))?;
            writeln!(
                out,
                "The first was in game {number}, {}:",
                words::mistake(game.labels(), mistake)
            )?;
            writeln!(
                out,
                "\n{}",
                Picture::of(&game, Picture::window(&game, terminal_room(), None))
            )?;
        }
    }
    Ok(())
}
