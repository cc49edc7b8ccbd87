//! Grading a policy on seeded games against the engine's levels, where not all games can be tried.

use rustc_hash::FxHashSet;

use super::findings::orders;
use super::ledger::Ledger;
use super::policy::is_final;
use super::{Example, Grade, Policy, Rating};
use crate::game::{Game, Mark, Outcome, Position, Rules};
use crate::play::{Level, Player};
use crate::system::limits::Limits;
use crate::system::sort::by_rising_key;

/// The strong ones find lost games, and the weak ones offer wins that can be missed.
const OPPONENTS: [Level; 5] = [Level::Best, Level::Hard, Level::Medium, Level::Hard, Level::Easy];
const NODES: u64 = 3000;
const MOST_GAMES: usize = 400;
/// A game that lasts longer is left unfinished.
const MOST_PLIES: usize = 240;
/// On a larger board a first move at random would be too far from the play.
const RANDOM_OPENING_CELLS: usize = 64;

/// How many games are played.
#[derive(Clone, Copy)]
pub struct Sample {
    /// No game is begun once the policy has been asked so often.
    pub positions: u64,
    /// The same, once a game is lost, which settles the verdict.
    pub positions_once_lost: u64,
    /// The games that run side by side, so that the policy gets its positions in batches.
    pub at_a_time: usize,
}

impl Sample {
    fn is_enough(self, grade: &Grade) -> bool {
        let is_lost = grade.counterexample.is_some();
        grade.positions >= if is_lost { self.positions_once_lost } else { self.positions }
    }
}

/// Grades the games that `first` starts, or else both kinds. Only what is proven is a mistake.
pub fn sample(policy: &mut dyn Policy, rules: Rules, first: Option<Mark>, size: Sample) -> Grade {
    let (mut ledger, mut seen) = (Ledger::new(rules, true), FxHashSet::default());
    let mut games = orders(first).cycle().take(MOST_GAMES).enumerate();
    let mut has_failed = false;
    while !size.is_enough(&ledger.grade) && !has_failed {
        let mut bouts: Vec<Bout> = games
            .by_ref()
            .take(size.at_a_time)
            .map(|(index, first)| Bout::new(rules, first, index))
            .collect();
        if bouts.is_empty() {
            break;
        }
        has_failed = !play(policy, &mut bouts, &mut ledger);
        for bout in bouts.iter().filter(|bout| seen.insert(Example::of(&bout.position))) {
            mark(&bout.position, &mut ledger);
        }
    }
    let mut grade = ledger.close();
    by_rising_key(&mut grade.earliest_mistakes, |(mistake, _)| mistake.history.len() as i32);
    if grade.rating == Rating::Loses && grade.earliest_mistakes.is_empty() {
        grade.notes.push("no move is proven to be to blame".to_owned());
    }
    grade
}

/// Plays the games to their ends, and tells whether the policy can still be asked.
fn play(policy: &mut dyn Policy, bouts: &mut [Bout], ledger: &mut Ledger) -> bool {
    let mut running: Vec<&mut Bout> = bouts.iter_mut().collect();
    loop {
        running.retain_mut(|bout| bout.goes_on());
        let positions: Vec<Position> = running.iter().map(|bout| bout.position.clone()).collect();
        if positions.is_empty() {
            return true;
        }
        let responses = policy.choose(&positions);
        ledger.grade.positions += responses.len() as u64;
        let (has_failed, mut responses) = (responses.iter().any(is_final), responses.into_iter());
        running.retain_mut(|bout| {
            responses
                .next()
                .and_then(|response| ledger.play(&mut bout.position, response))
                .is_some()
        });
        if has_failed {
            return false;
        }
    }
}

/// Judges O's moves in one game, as far as short proofs decide them.
fn mark(end: &Position, ledger: &mut Ledger) {
    if end.outcome() == Some(Outcome::Win(Mark::X)) {
        ledger.note_loss(end);
    }
    let (marking, mut position) = (Game::from(end.clone()).marking(), end.clone());
    while position.undo().is_some() {
        let ply = position.history().len();
        if position.to_move() == Mark::O && marking.decided.contains(&ply) {
            let mistake = marking.mistakes.iter().find(|mistake| mistake.history.len() == ply);
            ledger.judge(&position, mistake.cloned());
        }
    }
}

/// One game, and the player of X in it.
struct Bout {
    position: Position,
    opponent: Player,
    /// Makes X's first move, so that games differ.
    opener: Option<Player>,
}

impl Bout {
    fn new(rules: Rules, first: Mark, index: usize) -> Bout {
        let position = Position::new(rules, first);
        let limits = Limits::default().nodes(NODES).seed(index as u64);
        let player = |level| Player::new(&position.clone().into(), level, &limits);
        let is_small = rules.grid().area() <= RANDOM_OPENING_CELLS;
        let opener =
            (index > 0).then(|| player(if is_small { Level::Random } else { Level::Medium }));
        Bout { opponent: player(OPPONENTS[index % OPPONENTS.len()]), opener, position }
    }

    /// Lets X move if it is its turn, and tells whether O has a move to make then.
    fn goes_on(&mut self) -> bool {
        if self.position.to_move() == Mark::X {
            let mut opener = self.opener.take();
            let player = opener.as_mut().unwrap_or(&mut self.opponent);
            let Ok(cell) = player.choose(&self.position.clone().into()) else { return false };
            self.position.advance(cell);
        }
        self.position.outcome().is_none() && self.position.history().len() < MOST_PLIES
    }
}
