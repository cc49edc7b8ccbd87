//! Leading a policy through every game, a ply at a time, so that each finding is the shortest.

use rustc_hash::FxHashSet;

use super::findings::{AT_RANDOM, orders};
use super::ledger::Ledger;
use super::policy::{Repeats, is_final};
use super::{Example, Gap, Grade, Policy, Rating, Response};
use crate::analysis::Mistake;
use crate::check::ExactMarks;
use crate::game::{Cell, Mark, Outcome, Position, Value};
use crate::solve::Solution;
use crate::system::memory;
use crate::system::sort::by_rising_key;

/// The most positions in one question to a policy.
const BATCH: usize = 4096;
/// About so many questions of each ply are repeats, to notice answers that vary.
const PROBES: usize = 128;
/// About so many questions of each ply go to a policy that answers at random.
const SAMPLES: usize = 1200;
const MAX_REPEATS: usize = 24;
/// Where answers are costly, so many questions of each ply stand for `SAMPLES`.
const FEW_SAMPLES: usize = 160;
/// And only the first positions are asked about again, twice, with one in so many of the `PROBES`.
const FIRST_PROBES: usize = 10;
const PROBES_APART: usize = 6;
/// What a waiting game takes, with room for collections that double.
const BYTES_PER_GAME: f64 = 300.0;

/// Grades `policy` on the solved board, in the games that `first` starts or else in all.
pub fn grade(policy: &mut dyn Policy, solution: &Solution, first: Option<Mark>) -> Grade {
    let mut examiner = Examiner::new(policy, solution, false);
    if let Err(Halt::Varies) = examiner.run(first).and_then(|()| examiner.ask_afresh()) {
        examiner = Examiner::new(policy, solution, true);
        examiner.ledger.grade.notes.push(AT_RANDOM.to_owned());
        examiner.run(first).ok();
    }
    let mut grade = examiner.ledger.close();
    if grade.rating == Rating::Loses && grade.earliest_mistakes.is_empty() {
        let winner = if solution.root().rank() > 0 { "first" } else { "second" };
        grade.notes.push(format!("no move is to blame: the {winner} player wins here by force"));
    }
    grade
}

enum Halt {
    /// One position has had two answers.
    Varies,
    /// Nothing more can be asked.
    Failed,
}

struct Examiner<'a> {
    policy: &'a mut dyn Policy,
    solution: &'a Solution,
    ledger: Ledger,
    /// The first positions asked about, and their answers.
    earliest: Vec<(Position, Response)>,
    /// The positions of the next ply but one.
    seen: FxHashSet<(ExactMarks, u64)>,
    next: Vec<Example>,
}

impl<'a> Examiner<'a> {
    fn new(policy: &'a mut dyn Policy, solution: &'a Solution, is_sampled: bool) -> Examiner<'a> {
        let ledger = Ledger::new(solution.rules(), is_sampled);
        let (earliest, seen, next) = Default::default();
        Examiner { policy, solution, ledger, earliest, seen, next }
    }

    fn samples(&self) -> usize {
        if self.policy.repeats() == Repeats::Few { FEW_SAMPLES } else { SAMPLES }
    }

    fn run(&mut self, first: Option<Mark>) -> Result<(), Halt> {
        let room = memory::available();
        // The games that wait for O's move, by who started them. O's is due at ply 0, X's at 1.
        let mut waiting = [Vec::new(), Vec::new()];
        for first in orders(first) {
            let mut start = Position::new(self.solution.rules(), first);
            if first == Mark::X {
                self.offer_replies(&mut start)
            } else {
                self.offer(&start)
            }
            waiting[first.other().index()] = std::mem::take(&mut self.next);
        }
        for ply in 0..Position::MAX_PLIES {
            if waiting.iter().all(Vec::is_empty) {
                break;
            }
            let mut games = std::mem::take(&mut waiting[ply % 2]);
            if self.ledger.grade.is_sampled {
                self.thin_out(&mut games);
            }
            // Where marks vanish, a position may come back at any later ply.
            if !self.solution.rules().loops() {
                self.ledger.counted.clear();
                self.seen.clear();
            }
            for (index, batch) in games.chunks(BATCH).enumerate() {
                self.grade_batch(batch, index == 0)?;
                if self.next.len() as f64 * BYTES_PER_GAME > room.0 as f64 {
                    let why = format!("grading stopped here, for want of more than {room}");
                    self.ledger.grade.gaps.push(Gap { game: batch[0].clone(), why });
                    return Err(Halt::Failed);
                }
            }
            waiting[ply % 2] = std::mem::take(&mut self.next);
        }
        Ok(())
    }

    /// Keeps a seeded sample, and in it the lost positions first, so that a loss is seen through.
    fn thin_out(&self, games: &mut Vec<Example>) {
        fastrand::Rng::with_seed(0).shuffle(games);
        by_rising_key(games, |game| {
            let best = self.solution.best(&game.position(self.solution.rules()));
            best.map_or(0, |(_, value)| value.rank().min(0))
        });
        games.truncate(self.samples() / 2);
    }

    fn grade_batch(&mut self, games: &[Example], is_probed: bool) -> Result<(), Halt> {
        let positions: Vec<Position> =
            games.iter().map(|game| game.position(self.solution.rules())).collect();
        let is_sampled = self.ledger.grade.is_sampled;
        let (asked, repeats) = match self.policy.repeats() {
            _ if is_sampled => (games.len(), self.samples() / games.len() - 1),
            Repeats::Many if is_probed => {
                (games.len().min(4 * PROBES), (PROBES / games.len()).max(1))
            }
            _ => (0, 0),
        };
        let (mut answers, mut ended) = (vec![Vec::new(); games.len()], Ok(()));
        let repeated = std::iter::repeat_n(asked, repeats.min(MAX_REPEATS));
        for count in [games.len()].into_iter().chain(repeated) {
            for (given, response) in answers.iter_mut().zip(self.policy.choose(&positions[..count]))
            {
                if is_final(&response) {
                    ended = Err(Halt::Failed);
                } else if given.iter().any(|known| are_alike(known, &response)) {
                    continue;
                } else if !given.is_empty() && !is_sampled {
                    return Err(Halt::Varies);
                }
                given.push(response);
            }
            if ended.is_err() {
                break;
            }
        }
        for (mut position, given) in positions.into_iter().zip(answers) {
            let Some(response) = given.first() else { break };
            if self.earliest.len() < PROBES {
                self.earliest.push((position.clone(), response.clone()));
            }
            self.ledger.grade.positions += 1;
            given.into_iter().for_each(|response| self.grade_move(&mut position, response));
        }
        ended
    }

    fn ask_afresh(&mut self) -> Result<(), Halt> {
        let all = self.earliest.iter();
        let probes: Vec<_> = match self.policy.repeats() {
            Repeats::None => return Ok(()),
            Repeats::Few => {
                let first = all.clone().take(FIRST_PROBES);
                first.clone().chain(first).chain(all.step_by(PROBES_APART)).collect()
            }
            Repeats::Many => all.collect(),
        };
        self.policy.restart();
        let positions: Vec<Position> = probes.iter().map(|probe| probe.0.clone()).collect();
        for ((position, known), response) in probes.into_iter().zip(self.policy.choose(&positions))
        {
            if is_final(&response) {
                self.ledger.play(&mut position.clone(), response);
                return Err(Halt::Failed);
            } else if !are_alike(known, &response) {
                return Err(Halt::Varies);
            }
        }
        Ok(())
    }

    fn grade_move(&mut self, position: &mut Position, response: Response) {
        let Some(cell) = self.ledger.play(position, response) else { return };
        if position.winner() == Some(Mark::X) {
            self.ledger.note_loss(position);
        }
        self.offer_replies(position);
        position.undo();
        let values = self.solution.values(position).unwrap_or_default();
        let best = values.iter().map(|(_, value)| value.rank()).max().unwrap_or(0);
        let is_slow =
            |&(played, value): &(Cell, Value)| played == cell && (1..best).contains(&value.rank());
        self.ledger.may_repeat |= position.rules().loops() && values.iter().any(is_slow);
        self.ledger.judge(position, Mistake::among(Mark::O, position.history(), cell, &values));
    }

    fn offer_replies(&mut self, position: &mut Position) {
        for reply in position.legal_moves() {
            position.advance(reply);
            self.offer(position);
            position.undo();
        }
    }

    /// Takes a position after X's move.
    fn offer(&mut self, position: &Position) {
        match position.outcome() {
            Some(Outcome::Win(Mark::X)) => self.ledger.note_loss(position),
            Some(_) => {}
            None => {
                let memory =
                    if self.ledger.grade.is_sampled { 0 } else { self.policy.memory(position) };
                if self.seen.insert((ExactMarks::of(position), memory)) {
                    self.next.push(Example::of(position));
                }
            }
        }
    }
}

fn are_alike(one: &Response, other: &Response) -> bool {
    one.as_ref().ok() == other.as_ref().ok()
}
