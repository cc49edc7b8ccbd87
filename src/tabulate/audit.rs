//! Holding a table's moves against the solver's: the one check that is no second opinion.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::turns::{Marks, Turns};
use crate::automaton::{Automaton, Names, StateId};
use crate::check::{Fault, Unfolded};
use crate::game::{Cell, Mark, Position, Value};
use crate::solve::{Filling, Looping, Solution, Solved};

/// A way in which a legal move falls short of the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lapse {
    MissedWin,
    LostDraw,
    SlowWin,
    FastLoss,
}

impl Lapse {
    fn of(played: Value, best: Value) -> Option<Lapse> {
        match (played, best) {
            _ if played.rank() >= best.rank() => None,
            (Value::Win { .. }, _) => Some(Lapse::SlowWin),
            (_, Value::Win { .. }) => Some(Lapse::MissedWin),
            (_, Value::Draw) => Some(Lapse::LostDraw),
            _ => Some(Lapse::FastLoss),
        }
    }

    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        ["missed_win", "lost_draw", "slow_win", "fast_loss"][self as usize]
    }

    pub fn description(self) -> &'static str {
        match self {
            Lapse::MissedWin => "missed wins",
            Lapse::LostDraw => "moves that turn a draw into a loss",
            Lapse::SlowWin => "wins slower than the fastest",
            Lapse::FastLoss => "losses faster than the slowest",
        }
    }
}

/// Each kind found, with its shortest example and the move that was best there.
pub type Lapses = BTreeMap<Lapse, (Fault, Cell)>;

/// Grades every legal move of an automaton for the solved board. Faults are left to `verify`.
pub fn audit(solution: &Solution, first: Mark, automaton: &Automaton) -> Lapses {
    match solution.solved() {
        Solved::Filling(filling) => of_filling(filling, first, automaton),
        Solved::Looping(looping) => {
            let unfolded = Unfolded::new(&Position::new(solution.rules(), first), automaton);
            unfolded.map(|unfolded| of_looping(looping, &unfolded)).unwrap_or_default()
        }
    }
}

fn of_looping(solution: &Looping, Unfolded { automaton, boards, .. }: &Unfolded) -> Lapses {
    let (names, mut lapses) = (Names::new(automaton), Lapses::new());
    for (id, &board) in automaton.ids().zip(boards) {
        let Some(reply) = automaton.state(id).reply else { continue };
        let played = solution.value(board.after(reply, solution.limit())).before_move();
        if let Some((better, best)) = solution.moves(board).min_by_key(|(_, value)| -value.rank())
            && let Some(lapse) = Lapse::of(played, best)
        {
            let first = || (Fault { count: 0, example: names.history(id) }, better);
            lapses.entry(lapse).or_insert_with(first).0.count += 1;
        }
    }
    lapses
}

fn of_filling(solution: &Filling, first: Mark, automaton: &Automaton) -> Lapses {
    let mut audit = Audit {
        turns: Turns::new(solution, None),
        automaton,
        history: Vec::new(),
        seen: FxHashSet::default(),
        lapses: Lapses::new(),
    };
    match first {
        Mark::X => audit.after_reply(automaton.start(), Marks::default()),
        Mark::O => audit.after_input(automaton.start(), Marks::default()),
    }
    audit.lapses
}

struct Audit<'a> {
    turns: Turns<'a>,
    automaton: &'a Automaton,
    history: Vec<Cell>,
    seen: FxHashSet<(StateId, Marks)>,
    lapses: Lapses,
}

impl Audit<'_> {
    fn after_input(&mut self, id: StateId, marks: Marks) {
        let Some(reply) = self.automaton.state(id).reply else { return };
        let is_legal = self.turns.free(marks).any(|cell| cell == reply)
            && self.turns.ending_after_input(marks).is_none();
        if is_legal && self.seen.insert((id, marks)) {
            self.history.push(reply);
            self.grade(marks, marks.with_reply(reply));
            self.after_reply(id, marks.with_reply(reply));
            self.history.pop();
        }
    }

    fn after_reply(&mut self, id: StateId, marks: Marks) {
        if self.turns.ending_after_reply(marks).is_some() {
            return;
        }
        for input in self.turns.free(marks) {
            if let Some(target) = self.automaton.step(id, input) {
                self.history.push(input);
                self.after_input(target, marks.with_input(input));
                self.history.pop();
            }
        }
    }

    fn grade(&mut self, before: Marks, after: Marks) {
        let solution = self.turns.solution;
        let played = -solution.score(after.opponent, after.own);
        let best = solution.score(before.own, before.opponent);
        let Some(lapse) = Lapse::of(played.value(0), best.value(0)) else { return };
        let Some(better) = self.turns.options(before).next() else { return };
        let (fault, best_move) = self.lapses.entry(lapse).or_insert((Fault::default(), better));
        if fault.note(&self.history, None) {
            *best_move = better;
        }
    }
}
