//! The proof: every opponent line is played through the automaton, with the rules alone.

use rustc_hash::FxHashMap;

use super::{ExactMarks, FaultKind, Findings, Report, TooManyPositions, Unfolded};
use crate::automaton::{Automaton, Ending, StateId, Table};
use crate::game::{Cell, Mark, Outcome, Position};

/// Plays every game that the table allows.
pub fn verify(table: &Table) -> Result<Report, TooManyPositions> {
    let walk = |first| {
        let start = Position::new(table.rules(), first);
        table.automaton(first).map(|automaton| Ok((first, verify_from(start, automaton)?)))
    };
    let (x_first, o_first) = rayon::join(|| walk(Mark::X), || walk(Mark::O));
    x_first.into_iter().chain(o_first).collect::<Result<_, _>>().map(Report)
}

/// Plays every game of one automaton, from an empty board.
pub(crate) fn verify_from(
    position: Position,
    automaton: &Automaton,
) -> Result<Findings, TooManyPositions> {
    if position.rules().loops() {
        return Ok(Unfolded::new(&position, automaton)?.findings());
    }
    let limit = position_limit(&position, automaton.transition_count());
    let (checked, findings) = Default::default();
    let mut walk = Verifier { automaton, position, checked, limit, findings };
    walk.findings.win_chance = walk.enter(automaton.start())?;
    Ok(walk.findings)
}

/// How many positions a walk through so many transitions may remember.
pub(crate) fn position_limit(position: &Position, transitions: usize) -> usize {
    (40_000_000 / position.grid().area()).max(16 * transitions)
}

struct Verifier<'a> {
    automaton: &'a Automaton,
    position: Position,
    /// The chance of a win from each state and board already checked. Equal boards are equally
    /// many moves in, so a second visit cannot give a shorter example.
    checked: FxHashMap<(StateId, ExactMarks), f64>,
    limit: usize,
    findings: Findings,
}

impl Verifier<'_> {
    /// Plays the state's move, checks all that follows, and returns the chance of a win.
    fn enter(&mut self, id: StateId) -> Result<f64, TooManyPositions> {
        let state = self.automaton.state(id);
        let ending = self.ending_unless(state.reply.is_some());
        let must_move = ending.is_none() && self.position.to_move() == Mark::O;
        match state.reply {
            None if must_move && state.ending != Some(Ending::Open) => {
                self.fault(FaultKind::MissingReply, None)
            }
            None => return self.settle(id),
            Some(cell) if !must_move => {
                self.note_loss(ending);
                self.fault(FaultKind::UntimelyMove, Some(cell));
            }
            Some(cell) if !self.position.is_free(cell) => {
                self.fault(FaultKind::OccupiedMove, Some(cell))
            }
            Some(cell) => {
                self.position.advance(cell);
                let chance = self.settle(id);
                self.position.undo();
                return chance;
            }
        }
        Ok(0.0)
    }

    /// Checks a state whose move, if it has one, is on the board.
    fn settle(&mut self, id: StateId) -> Result<f64, TooManyPositions> {
        let claimed = self.automaton.state(id).ending;
        let actual =
            self.ending_unless(claimed.is_none() && self.automaton.transitions(id).len() > 0);
        let is_open = claimed == Some(Ending::Open) && actual.is_none();
        self.findings.bounded |= is_open;
        self.note_loss(actual);
        if claimed != actual && !is_open {
            self.fault(FaultKind::WrongOutcome, None);
        }
        if claimed.is_none() && actual.is_none() {
            return self.try_every_input(id);
        }
        if let Some((input, _)) = self.automaton.transitions(id).next() {
            self.fault(FaultKind::IllegalInput, Some(input));
        }
        self.findings.draws |= actual == Some(Ending::Draw);
        self.findings.longest_game =
            self.findings.longest_game.max(self.position.history().len() as u32);
        Ok(f64::from(actual == Some(Ending::Win)))
    }

    fn try_every_input(&mut self, id: StateId) -> Result<f64, TooManyPositions> {
        let key = (id, ExactMarks::of(&self.position));
        if let Some(&chance) = self.checked.get(&key) {
            return Ok(chance);
        }
        if self.checked.len() >= self.limit {
            return Err(TooManyPositions(self.limit));
        }
        let mut transitions = self.automaton.transitions(id).peekable();
        let mut wins = 0.0;
        for cell in self.position.grid().cells() {
            let target = transitions.next_if(|&(input, _)| input == cell);
            match (self.position.mark_at(cell), target) {
                (Some(_), None) => {}
                (Some(_), Some(_)) => self.fault(FaultKind::IllegalInput, Some(cell)),
                (None, _) => {
                    self.position.advance(cell);
                    if let Some((_, target)) = target {
                        wins += self.enter(target)?;
                    } else {
                        self.note_loss(self.ending());
                        self.fault(FaultKind::MissingReply, None);
                    }
                    self.position.undo();
                }
            }
        }
        let chance = wins / self.position.empty_count() as f64;
        self.checked.insert(key, chance);
        Ok(chance)
    }

    fn ending(&self) -> Option<Ending> {
        self.position.outcome().map(Ending::from)
    }

    /// A table that `goes_on` may fill the board in a dead draw, since no move can change that.
    fn ending_unless(&mut self, goes_on: bool) -> Option<Ending> {
        let ending = self.ending();
        let plays_out = goes_on && ending == Some(Ending::Draw) && self.position.empty_count() > 0;
        self.findings.plays_out |= plays_out;
        ending.filter(|_| !plays_out)
    }

    fn note_loss(&mut self, ending: Option<Ending>) {
        let (game, shortest) = (self.position.history(), &mut self.findings.lost_game);
        if ending == Some(Ending::Loss) && shortest.as_ref().is_none_or(|s| game.len() < s.len()) {
            *shortest = Some(game.to_vec());
        }
    }

    fn fault(&mut self, kind: FaultKind, then: Option<Cell>) {
        self.findings.faults.entry(kind).or_default().note(self.position.history(), then);
    }
}

impl From<Outcome> for Ending {
    /// The computer is O.
    fn from(outcome: Outcome) -> Ending {
        match outcome {
            Outcome::Win(Mark::O) => Ending::Win,
            Outcome::Win(Mark::X) => Ending::Loss,
            Outcome::Draw => Ending::Draw,
        }
    }
}
