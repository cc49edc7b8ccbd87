//! Verifying a table of a game with vanishing marks, over endless play.
//!
//! Each state is paired with every position that it is met in. Those pairs make an automaton of
//! their own, in which a lost game is a state and a game without end is a cycle.

use rustc_hash::FxHashMap;

use super::{FaultKind, Findings, TooManyPositions};
use crate::automaton::{Automaton, Ending, Names, State, StateId};
use crate::game::{Cell, LineMasks, Mark, Position, Recent};

/// The least number of pairs that are allowed, whatever the size of the table.
const FREE_PAIRS: usize = 4_000_000;
/// The chance of a win is worked out again until it moves by less.
const PRECISION: f64 = 1e-9;

/// A state of the table, if it has one here, and the marks before its move.
type Pair = (Option<StateId>, Recent);

/// An automaton with a state for each pair. Those that break a rule lead nowhere.
pub struct Unfolded {
    pub automaton: Automaton,
    /// For each state, the marks before its move.
    pub boards: Vec<Recent>,
    first: Mark,
    /// Each with the move that shows it, if that is not part of the state's history.
    faults: Vec<(FaultKind, StateId, Option<Cell>)>,
    is_repeatable: bool,
}

struct Referee<'a> {
    table: &'a Automaton,
    lines: LineMasks,
    limit: usize,
    first: Mark,
    faults: Vec<(FaultKind, Option<Cell>)>,
}

impl Unfolded {
    pub fn new(start: &Position, table: &Automaton) -> Result<Unfolded, TooManyPositions> {
        let most = FREE_PAIRS.max(4 * table.transition_count());
        let (rules, first) = (start.rules(), start.to_move());
        let fitting = LineMasks::new(rules).zip(Recent::limit(rules));
        let (lines, limit) = fitting.ok_or(TooManyPositions(most))?;
        let mut referee = Referee { table, lines, limit, first, faults: Vec::new() };
        let (mut faults, mut ids) = (Vec::new(), (0..).map(StateId::from_index));
        let judge = |pair| {
            let (judged, id) = (referee.judge(pair), ids.next().unwrap_or(table.start()));
            faults.extend(referee.faults.drain(..).map(|(kind, then)| (kind, id, then)));
            judged
        };
        let explored = Automaton::explored((Some(table.start()), Recent::EMPTY), most, judge);
        let (automaton, pairs) = explored.ok_or(TooManyPositions(most))?;
        let boards: Vec<Recent> = pairs.into_iter().map(|(_, board)| board).collect();
        let is_repeatable = is_repeatable(&automaton, &boards, limit);
        Ok(Unfolded { automaton, boards, first, faults, is_repeatable })
    }

    pub fn findings(&self) -> Findings {
        let (automaton, names) = (&self.automaton, Names::new(&self.automaton));
        let with = |ending| automaton.ids().find(|&id| automaton.state(id).ending == Some(ending));
        let mut findings = Findings {
            lost_game: with(Ending::Loss).map(|id| names.history(id)),
            bounded: with(Ending::Open).is_some(),
            win_chance: self.win_chance(),
            ..Findings::default()
        };
        for &(kind, id, then) in &self.faults {
            let fault = findings.faults.entry(kind).or_default();
            if fault.count == 0 {
                fault.example = names.history(id).into_iter().chain(then).collect();
            }
            fault.count += 1;
        }
        let plies = |(id, inputs): (StateId, usize)| {
            2 * inputs + usize::from(automaton.state(id).reply.is_some())
                - usize::from(self.first == Mark::X && inputs > 0)
        };
        let longest = automaton.ids().zip(automaton.depths()).map(plies).max().unwrap_or(0);
        let is_endless = automaton.has_cycle() || longest >= Position::MAX_PLIES;
        findings.longest_game = if is_endless { Position::MAX_PLIES } else { longest } as u32;
        findings.draws = is_endless || self.is_repeatable;
        findings
    }

    /// Against random moves, if repetitions ended no game.
    fn win_chance(&self) -> f64 {
        let automaton = &self.automaton;
        let is_won = |id| f64::from(automaton.state(id).ending == Some(Ending::Win));
        let mut chances: Vec<f64> = automaton.ids().map(is_won).collect();
        for _ in 0..Position::MAX_PLIES {
            let mut change: f64 = 0.0;
            for id in automaton.ids().rev().filter(|&id| automaton.transitions(id).len() > 0) {
                let sum: f64 = automaton.transitions(id).map(|(_, to)| chances[to.index()]).sum();
                let chance = sum / automaton.transitions(id).len() as f64;
                change = change.max(chance - std::mem::replace(&mut chances[id.index()], chance));
            }
            if change < PRECISION {
                break;
            }
        }
        chances[0]
    }
}

/// Whether a position could stand three times without a cycle: that takes three states with it.
fn is_repeatable(automaton: &Automaton, boards: &[Recent], limit: usize) -> bool {
    let mut states: FxHashMap<(Recent, Mark), u8> = FxHashMap::default();
    automaton.ids().zip(boards).any(|(id, &board)| {
        let state = automaton.state(id);
        let after = state.reply.map(|cell| (board.after(cell, limit), Mark::X));
        [(board, Mark::O)].into_iter().chain(after).filter(|_| state.ending.is_none()).any(|key| {
            let count = states.entry(key).or_default();
            *count += 1;
            *count >= 3
        })
    })
}

impl Referee<'_> {
    /// What really happens in a pair, and the pairs that follow.
    fn judge(&mut self, (id, before): Pair) -> (State, Vec<(Cell, Pair)>) {
        let ending = self.ending(before, Mark::X);
        let Some(id) = id else { return self.fault(FaultKind::MissingReply, None, ending) };
        let claimed = self.table.state(id);
        let must_move = ending.is_none() && (before != Recent::EMPTY || self.first == Mark::O);
        let board = match claimed.reply {
            None if must_move && claimed.ending != Some(Ending::Open) => {
                return self.fault(FaultKind::MissingReply, None, None);
            }
            None => before,
            Some(_) if !must_move => {
                return self.fault(FaultKind::UntimelyMove, claimed.reply, ending);
            }
            Some(cell) if before.free(self.lines.board()).any(|free| free == cell) => {
                before.after(cell, self.limit)
            }
            Some(_) => return self.fault(FaultKind::OccupiedMove, claimed.reply, None),
        };
        let ending = ending.or_else(|| claimed.reply.and_then(|_| self.ending(board, Mark::O)));
        let ending = ending.or(claimed.ending.filter(|&claim| claim == Ending::Open));
        if claimed.ending != ending {
            self.faults.push((FaultKind::WrongOutcome, None));
        }
        let goes_on = ending.is_none() && claimed.ending.is_none();
        let inputs: Vec<Cell> = board.free(self.lines.board()).filter(|_| goes_on).collect();
        let illegal = self.table.transitions(id).filter(|(input, _)| !inputs.contains(input));
        self.faults.extend(illegal.map(|(input, _)| (FaultKind::IllegalInput, Some(input))));
        let next =
            |&input: &Cell| (input, (self.table.step(id, input), board.after(input, self.limit)));
        (State { reply: claimed.reply, ending }, inputs.iter().map(next).collect())
    }

    /// How the game stands after a move of `mover`'s.
    fn ending(&self, board: Recent, mover: Mark) -> Option<Ending> {
        let is_won = (mover == Mark::O) == self.lines.finisher_wins();
        let ending = if is_won { Ending::Win } else { Ending::Loss };
        self.lines.has_line(board.waiter.mask()).then_some(ending)
    }

    fn fault(
        &mut self,
        kind: FaultKind,
        then: Option<Cell>,
        ending: Option<Ending>,
    ) -> (State, Vec<(Cell, Pair)>) {
        self.faults.push((kind, then));
        (State { reply: None, ending }, Vec::new())
    }
}
