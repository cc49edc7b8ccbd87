//! Making a state for some boards out of those that are there, within a size for the whole table.

use super::boards::{Aim, Boards};
use super::pool::Pool;
use crate::automaton::StateId;
use crate::automaton::proof::{Answer, ProofState};
use crate::game::Cell;
use crate::prove::hold::{Bits, Turn};
use crate::system::limits::Meter;
use crate::system::sort::by_falling_score;

/// The replies that are tried for a new pairing, and for a new choice.
const PAIRING_REPLIES: usize = 6;
const CHOICE_REPLIES: usize = 2;
/// A lookup counts as a node for every so many states that it looks at.
const LOOKS_PER_NODE: usize = 2048;

/// How far new states may go.
#[derive(Clone, Copy)]
pub struct Allowance {
    /// Of the table.
    pub size: usize,
    /// The new choices that may follow one another.
    pub choices: u8,
}

/// An answer that a choice has, and the free cells that it serves.
struct Case<const C: usize> {
    answer: Answer,
    served: Bits<C>,
    /// Whether it can be the answer to any other cell.
    is_general: bool,
}

pub struct Maker<'a, const C: usize, const S: usize> {
    pub pool: Pool<'a, C, S>,
    /// The states that a new one may lead to.
    pub offered: Vec<StateId>,
    pub random: &'a mut fastrand::Rng,
    pub meter: &'a mut Meter,
}

impl<const C: usize, const S: usize> Maker<'_, C, S> {
    /// A new state, which the caller then holds. It is not offered.
    pub fn state(&mut self, boards: &Boards<C, S>, allowance: Allowance) -> Option<StateId> {
        if self.pool.size >= allowance.size || self.meter.tick().is_err() {
            return None;
        }
        if let Some(pairing) = self.pairing(boards) {
            return self.add(pairing);
        }
        let within =
            Allowance { size: allowance.size - 1, choices: allowance.choices.checked_sub(1)? };
        let (states, offered, mut cases) = (self.pool.len(), self.offered.len(), Vec::new());
        let made = self.choice(boards, within, &mut cases).and_then(|choice| self.add(choice));
        cases.iter().for_each(|case| self.pool.release(case.answer.target));
        if made.is_none() {
            self.pool.truncate(states);
            self.offered.truncate(offered);
        }
        made
    }

    fn add(&mut self, state: ProofState) -> Option<StateId> {
        self.pool.add(state).inspect(|&id| self.pool.hold(id))
    }

    fn pairing(&self, boards: &Boards<C, S>) -> Option<ProofState> {
        if let Aim::Win { .. } = boards.aim {
            return None;
        }
        let moves = self.pool.moves;
        let mut pairs = moves.field.pairing(moves.rest(boards), Bits::NONE)?.pairs;
        pairs.sort_unstable();
        let pairs = pairs.into_iter().map(|pair| pair.map(|cell| Cell::from_index(cell.into())));
        Some(ProofState::Pairing { pairs: pairs.collect(), rest: None })
    }

    /// The targets of `cases` are held, whether or not it succeeds.
    fn choice(
        &mut self,
        boards: &Boards<C, S>,
        allowance: Allowance,
        cases: &mut Vec<Case<C>>,
    ) -> Option<ProofState> {
        let (moves, free) = (self.pool.moves, self.pool.moves.free(boards));
        for cell in self.ranked(boards, free, Turn::Attacker) {
            if !cases.iter().any(|case| case.served.has(cell)) {
                let answer = self.answer(&moves.after_input(*boards, cell), allowance)?;
                cases.push(self.case(boards, answer, Bits::of(cell)));
            }
        }
        if !cases.iter().any(|case| case.is_general) {
            let answer = self.answer(&moves.after_other(*boards, free), allowance)?;
            cases.push(self.case(boards, answer, Bits::NONE));
        }
        let general = cases.iter().filter(|case| case.is_general);
        let otherwise = general.max_by_key(|case| case.served.len())?;
        let (mut left, mut listed) = (free - otherwise.served, Vec::new());
        while !left.is_empty() {
            let case = cases.iter().max_by_key(|case| (case.served & left).len())?;
            listed.extend((case.served & left).map(|cell| (Cell::from_index(cell), case.answer)));
            left = left - case.served;
        }
        Some(ProofState::Choice { cases: listed.into(), otherwise: otherwise.answer })
    }

    fn case(&self, boards: &Boards<C, S>, answer: Answer, input: Bits<C>) -> Case<C> {
        let listed = self.pool.listed_beside(boards, answer);
        let served = listed.map_or(input, |listed| input | (self.pool.moves.free(boards) - listed));
        Case { answer, served, is_general: listed.is_some() }
    }

    /// With the computer to move. The caller then holds the target.
    fn answer(&mut self, boards: &Boards<C, S>, allowance: Allowance) -> Option<Answer> {
        let views = self.pool.views(boards);
        self.charge(views.len() * self.offered.len());
        let mut unused = Vec::new();
        let used = self.pool.answers(&views, &self.offered).find(|&answer| {
            unused.push(answer);
            self.pool.is_used(answer.target)
        });
        let cheapest = used.or_else(|| unused.into_iter().min_by_key(|a| self.size_with(a.target)));
        if let Some(answer) = cheapest.filter(|a| self.size_with(a.target) <= allowance.size) {
            self.pool.hold(answer.target);
            return Some(answer);
        }
        if views.is_empty() || self.pool.size >= allowance.size {
            return None;
        }
        let replies = self.replies(boards);
        // Any pairing is smaller than any choice, so those come first.
        let tries = |count, choices| replies.iter().take(count).map(move |&reply| (reply, choices));
        let deeper = tries(CHOICE_REPLIES, allowance.choices).filter(|_| allowance.choices > 0);
        tries(PAIRING_REPLIES, 0).chain(deeper).find_map(|(reply, choices)| {
            let after = self.pool.moves.after_reply(*boards, Some(reply));
            let target = self.state(&after, Allowance { choices, ..allowance })?;
            self.offered.push(target);
            Some(Answer::plain(Some(reply), target))
        })
    }

    pub fn charge(&mut self, looks: usize) {
        self.meter.charge((1 + looks / LOOKS_PER_NODE) as u64);
    }

    fn size_with(&mut self, id: StateId) -> usize {
        self.pool.hold(id);
        let size = self.pool.size;
        self.pool.release(id);
        size
    }

    /// The computer's moves, the likeliest first.
    pub fn replies(&mut self, boards: &Boards<C, S>) -> Vec<Cell> {
        let moves = self.pool.moves;
        let urgent = boards.live.filter(|&line| moves.lacking(boards, line) == 1);
        let cells = urgent.fold(moves.free(boards), |cells, line| cells & moves.field.sets[line]);
        self.ranked(boards, cells, Turn::Defender).into_iter().map(Cell::from_index).collect()
    }

    /// By the weight of the lines through them, blurred so that every try differs.
    fn ranked(&mut self, boards: &Boards<C, S>, cells: Bits<C>, turn: Turn) -> Vec<usize> {
        let moves = self.pool.moves;
        let danger = |line| 0.5f64.powi(moves.lacking(boards, line).into());
        // A threat of the computer's leaves the opponent one move, which keeps the proof narrow.
        let promise = |line: usize| match (moves.field.sets[line] - boards.own).len() {
            _ if !(moves.field.sets[line] & boards.taken).is_empty() => 0.0,
            1 => 100.0,
            2 if turn == Turn::Defender => 1.0,
            3 => 0.1,
            _ => 0.0,
        };
        let mut weighed = Vec::from_iter(cells.map(|cell| {
            let lines = moves.field.through[cell];
            let weight: f64 = (lines & boards.live).map(danger).chain(lines.map(promise)).sum();
            (cell, weight * (1.0 + self.random.f64() / 2.0))
        }));
        by_falling_score(&mut weighed, |&(_, weight)| weight);
        weighed.into_iter().map(|(cell, _)| cell).collect()
    }
}
