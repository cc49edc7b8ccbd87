//! Programs that play whole games. They are graded as games are played: from the start, a turn at a time.
//!
//! That means a new process for every game. To save those, a bot is first graded in a hurry, and
//! the grade stands if real games bear it out.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::Exam;
use crate::game::{Cell, Game, Mark, Position, Rules};
use crate::grade::findings::AT_RANDOM;
use crate::grade::policy::{is_final, one_by_one};
use crate::grade::{Example, Grade, Policy, Rating, Repeats, Response, Trouble};
use crate::play::outside::{Bot, CodinGameBot, GomocupBot, Launcher};

/// On so few cells every order of moves is tried, in case a bot goes by more than the board.
const MAX_CELLS_BY_HISTORY: usize = 9;
/// The largest boards on which all games are played: in one process, and with a process for each.
const MOST_CELLS_IN_ONE_RUN: usize = 16;
const MOST_CELLS_IN_MANY_RUNS: usize = 9;
/// The real games that bear out a grade, besides those that it rests on.
const REAL_GAMES: usize = 12;
const BETTER_BY_BOARD: &str =
    "it does better when it is sent each BOARD; see how it follows BEGIN and TURN";
const BETTER_BY_TURN: &str = "that is when it is sent a BOARD, as in a game from an opening; by BEGIN and TURN it does better";

pub fn grade_codingame(launcher: &Launcher, exam: Exam) -> Grade {
    by_play(launcher, Kind::CodinGame, exam)
}

/// A game that starts from an opening is sent as a `BOARD`, so the worse of both ways counts.
pub fn grade_gomocup(launcher: &Launcher, exam: Exam) -> Grade {
    let set_up = exam.in_full_or_in_games(&mut SetUp { launcher, bot: None }, usize::MAX);
    let real = || Replayed::new(Seat::new(launcher, Kind::Gomocup, Pace::Real));
    let has_failed_midway = set_up.is_cut_short && set_up.rating == Rating::Incomplete;
    if has_failed_midway
        || set_up.counterexample.as_ref().is_some_and(|game| real().repeats_loss(game, exam.rules))
    {
        return set_up;
    }
    worse(by_play(launcher, Kind::Gomocup, exam), set_up)
}

/// Of the grades by `TURN` and by `BOARD`, with a note if they differ.
fn worse(mut played: Grade, mut set_up: Grade) -> Grade {
    let gravity = |grade: &Grade| match grade.rating {
        Rating::Perfect => 0,
        Rating::NeverLoses => 1,
        Rating::Incomplete | Rating::Unreadable => 2,
        Rating::Loses => 3,
    };
    match gravity(&set_up).cmp(&gravity(&played)) {
        _ if played.rating == Rating::Unreadable || played.is_cut_short => played,
        // Whole games cost a process each, so few were played, and the boards show more mistakes.
        Ordering::Equal if played.is_sampled && played.rating == Rating::Loses => set_up,
        Ordering::Equal => played,
        Ordering::Less => {
            played.notes.extend((!played.is_sampled).then(|| BETTER_BY_BOARD.to_owned()));
            played
        }
        Ordering::Greater => {
            set_up.notes.push(BETTER_BY_TURN.to_owned());
            if set_up.rating != Rating::Unreadable {
                return set_up;
            }
            let Grade { gaps, notes, last_words, .. } = set_up;
            Grade { rating: Rating::Incomplete, gaps, notes, last_words, ..played }
        }
    }
}

fn by_play(launcher: &Launcher, kind: Kind, exam: Exam) -> Grade {
    let seat = |pace| Seat::new(launcher, kind, pace);
    let most_cells =
        if kind == Kind::Gomocup { MOST_CELLS_IN_ONE_RUN } else { MOST_CELLS_IN_MANY_RUNS };
    let (mut hurried, mut real) =
        (Replayed::new(seat(Pace::Hurried)), Replayed::new(seat(Pace::Real)));
    if let Some(grade) = exam.in_full(&mut hurried, most_cells).filter(|_| !hurried.has_varied)
        && (hurried.games == 1 || hurried.is_borne_out(&grade, &mut real))
    {
        return grade;
    }
    drop(hurried);
    if let Some(grade) =
        exam.in_full(&mut real, MOST_CELLS_IN_MANY_RUNS).filter(|_| !real.has_varied)
    {
        return grade;
    }
    let mut grade = exam.in_games(&mut real.seat);
    grade.notes.extend(real.has_varied.then(|| AT_RANDOM.to_owned()));
    grade
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Gomocup,
    CodinGame,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pace {
    /// A Gomocup bot plays all its games in one run. A CodinGame bot is led to each position,
    /// offered one move a turn, so that it need not think about the way there again.
    Hurried,
    Real,
}

/// A bot in one game after another.
struct Seat<'a> {
    launcher: &'a Launcher,
    kind: Kind,
    pace: Pace,
    bot: Option<Box<dyn Bot>>,
    /// Known once it has given its own last move as its next.
    prints_twice: Option<bool>,
}

impl<'a> Seat<'a> {
    fn new(launcher: &'a Launcher, kind: Kind, pace: Pace) -> Seat<'a> {
        Seat { launcher, kind, pace, bot: None, prints_twice: None }
    }

    fn begin(&mut self) -> Result<(), Trouble> {
        if let Some(bot) = self.bot.as_mut().filter(|_| self.pace == Pace::Hurried) {
            return bot.start_again().map_err(|why| Trouble::of(why, self.launcher));
        }
        self.bot = None;
        let started: std::io::Result<Box<dyn Bot>> = match self.kind {
            Kind::Gomocup => GomocupBot::start(self.launcher).map(|bot| Box::new(bot) as _),
            Kind::CodinGame => CodinGameBot::start(self.launcher).map(|bot| Box::new(bot) as _),
        };
        self.bot = Some(started.map_err(|cause| Trouble::fatal(cause.to_string()))?);
        Ok(())
    }

    /// Its next move in the game that was begun last.
    fn answer(&mut self, position: &Position) -> Response {
        let mut bot = self.bot.take().ok_or_else(|| Trouble::fatal("it has failed"))?;
        let cell = bot
            .choose(&position.clone().into())
            .map_err(|why| Trouble::of(why, self.launcher))?
            .cell;
        let is_echo = position.history().iter().nth_back(1) == Some(&cell);
        if is_echo && *self.prints_twice.get_or_insert_with(|| bot.process().has_more()) {
            return Err(Trouble::fatal(
                "it printed its last move twice; print one line for each turn",
            ));
        }
        self.bot = Some(bot);
        Ok(Some(cell))
    }
}

/// For whole games, one after another.
impl Policy for Seat<'_> {
    fn choose(&mut self, positions: &[Position]) -> Vec<Response> {
        one_by_one(positions, |position| {
            if position.mark_count() < 2 {
                self.begin()?;
            }
            self.answer(position)
        })
    }
}

/// Answers any position of a bot's own games, by playing the game that leads there.
struct Replayed<'a> {
    seat: Seat<'a>,
    /// By the moves so far.
    answers: BTreeMap<Vec<Cell>, Response>,
    games: usize,
    has_failed: bool,
    /// Whether one game has had two answers, which ends the grading.
    has_varied: bool,
}

impl<'a> Replayed<'a> {
    fn new(seat: Seat<'a>) -> Replayed<'a> {
        Replayed { seat, answers: BTreeMap::new(), games: 0, has_failed: false, has_varied: false }
    }

    fn answer(&mut self, position: &Position) -> Response {
        if !self.answers.contains_key(position.history()) {
            self.play_through(position)?;
        }
        self.answers.get(position.history()).cloned().unwrap_or(Ok(None))
    }

    /// Plays up to a position and on to an end of the game, since those moves will be asked for too.
    fn play_through(&mut self, position: &Position) -> Result<(), Trouble> {
        self.games += 1;
        self.seat.begin()?;
        let is_led = (self.seat.kind, self.seat.pace) == (Kind::CodinGame, Pace::Hurried);
        let mut game = position.restarted(position.mover_at(0), false);
        for &cell in position.history() {
            if game.to_move() == Mark::O && !is_led && self.seat.answer(&game)? != Some(cell) {
                self.has_varied = true;
                return Err(Trouble::fatal(AT_RANDOM));
            }
            game.advance(cell);
        }
        while game.outcome().is_none() {
            let response = self.seat.answer(&game);
            // A bot that hangs would take its whole time in every game.
            self.has_failed |= is_final(&response);
            let reply = response.clone().ok().flatten().filter(|_| !self.has_failed);
            self.answers.insert(game.history().to_vec(), response);
            let Some(()) = reply.and_then(|cell| game.play(cell).ok()) else { break };
            let lowest = game.free_cells().next();
            lowest.and_then(|cell| game.play(cell).ok());
        }
        Ok(())
    }

    /// Whether it makes every move of this lost game again.
    fn repeats_loss(&mut self, game: &Example, rules: Rules) -> bool {
        let mut position = game.position(rules);
        position.undo();
        let last = position.undo();
        self.answer(&position) == Ok(last) && !self.has_varied
    }

    /// Whether real games give the same answers, where the grade finds fault and elsewhere.
    fn is_borne_out(&mut self, grade: &Grade, real: &mut Replayed) -> bool {
        self.seat.bot = None;
        let gaps = grade.gaps.iter().map(|gap| gap.game.moves.clone());
        let lost =
            grade.counterexample.iter().map(|game| game.moves[..game.moves.len() - 2].to_vec());
        let spread = self.answers.keys().step_by(self.answers.len() / REAL_GAMES + 1).cloned();
        gaps.chain(lost).chain(spread).all(|moves| {
            let (first, known) = (Mark::O.after_turns(moves.len()), self.answers.get(&moves));
            let again = real.answer(&Example { first, moves }.position(grade.rules));
            !real.has_varied
                && known.is_some_and(|known| known.as_ref().ok() == again.as_ref().ok())
        })
    }
}

impl Policy for Replayed<'_> {
    fn choose(&mut self, positions: &[Position]) -> Vec<Response> {
        one_by_one(positions, |position| self.answer(position))
    }

    fn memory(&self, position: &Position) -> u64 {
        if self.seat.kind == Kind::Gomocup { order_of_moves(position) } else { 0 }
    }

    /// Every game asks again about the way to its position.
    fn repeats(&self) -> Repeats {
        Repeats::None
    }
}

fn order_of_moves(position: &Position) -> u64 {
    let is_small = position.grid().area() <= MAX_CELLS_BY_HISTORY && !position.rules().loops();
    let moves = position.history().iter().filter(|_| is_small);
    moves.fold(0, |digits, cell| 10 * digits + cell.number() as u64)
}

/// One run of a Gomocup bot, which is sent every position as a `BOARD`.
struct SetUp<'a> {
    launcher: &'a Launcher,
    bot: Option<GomocupBot>,
}

impl Policy for SetUp<'_> {
    fn choose(&mut self, positions: &[Position]) -> Vec<Response> {
        one_by_one(positions, |position| {
            let started = self.bot.take().map_or_else(|| GomocupBot::start(self.launcher), Ok);
            let bot = self.bot.insert(started.map_err(|cause| Trouble::fatal(cause.to_string()))?);
            let found = bot.choose_on_board(&Game::from(position.clone()));
            found.map(|found| Some(found.cell)).map_err(|why| Trouble::of(why, self.launcher))
        })
    }

    fn memory(&self, position: &Position) -> u64 {
        order_of_moves(position)
    }

    fn restart(&mut self) {
        self.bot = None;
    }
}
