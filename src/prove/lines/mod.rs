//! Exact search for one question: can the attacker force a line?
//!
//! A position is reduced to the lines that each side can still complete, each as the set of its
//! empty cells. Marks and dead cells drop out, so positions that differ only in them are one.
//! That is sound because an extra mark never hurts its owner: nobody gains by passing.

mod cutoff;
mod line_sets;
mod memory;
mod moves;
mod question;
mod search;
mod zone;

use memory::Memory;
pub use moves::Order;
pub use question::{ANY_LENGTH, MAX_LIVE_CELLS, Question};
use search::{Search, Shared};
use zone::Contest;

use super::abdada::Abdada;
use crate::game::{Cell, Monotone, Position};
use crate::system::limits::{Limits, Meter, Spent, growing_allowances};

/// Enough to see that the potential or a pairing answers every attack.
const GLANCE_NODES: u64 = 512;
/// The nodes of an attempt that go to short wins before the rest gets the most.
const ALWAYS_DEEPENED: u64 = 1 << 13;
/// About as long as it takes to wake a thread.
const ALONE_NODES: u64 = 1000;

/// The answer to a [`Question`].
#[derive(Clone, Copy, Debug)]
pub struct Finding {
    pub attacker_wins: bool,
    /// If the answer favours the side to move, a move that keeps it so; `None` if any does.
    pub choice: Option<Cell>,
}

/// Answers [`Question`]s, and remembers what it has found.
pub struct LineSearch {
    pub shared: Shared,
}

impl LineSearch {
    /// With most of the limits' memory, or as much as the position could use.
    pub fn for_position(position: Monotone<&Position>, limits: &Limits) -> LineSearch {
        let mut search = LineSearch::with_memory(position, limits.table_bytes(16.0, 0.4));
        search.shared.abdada = Abdada::new(limits.threads, ALONE_NODES);
        search
    }

    /// On one thread. `bytes` is a power of two; zones take half as much again.
    pub fn with_memory(position: Monotone<&Position>, bytes: usize) -> LineSearch {
        let memory = Memory::new(bytes.min(usable_bytes(&position) / 8).max(4096));
        let abdada = Abdada::new(1, 0);
        LineSearch { shared: Shared { memory, abdada, order: Order::TUNED, has_zones: true } }
    }

    /// Works on a question until it is answered or the limits are reached; a later call resumes.
    pub fn answer(&self, question: &mut Question, meter: &mut Meter) -> Result<Finding, Spent> {
        for nodes in growing_allowances() {
            match self.attempt(question, nodes, meter) {
                Err(Spent) if !meter.is_spent() => {}
                result => return result,
            }
        }
        Err(Spent)
    }

    /// Searches to the end with `nodes`. First comes a glance for an easy defence, and then a share
    /// for a short win: deepening finds one sooner than following every attack to its end.
    pub fn attempt(
        &self,
        question: &mut Question,
        nodes: u64,
        meter: &mut Meter,
    ) -> Result<Finding, Spent> {
        self.shared.memory.warm(nodes);
        let to_the_end = |question: &Question, nodes, meter: &mut Meter| {
            meter.capped(nodes, |meter| self.within(question, ANY_LENGTH, meter))
        };
        if let Ok(answer) = to_the_end(question, nodes.min(GLANCE_NODES), meter)
            && !answer.attacker_wins
        {
            return Ok(answer);
        }
        let deepening = nodes.min(ALWAYS_DEEPENED).max(nodes / 32);
        match meter.capped(deepening, |meter| self.shortest(question, meter)) {
            Ok((answer, _)) => Ok(answer),
            Err(Spent) => to_the_end(question, nodes, meter),
        }
    }

    /// Deepens to the fewest moves in which the attacker wins. The choice is then the fastest
    /// win, or the defence that lasts longest.
    pub fn shortest(
        &self,
        question: &mut Question,
        meter: &mut Meter,
    ) -> Result<(Finding, u16), Spent> {
        loop {
            let length = question.least_length;
            let mut answer = self.within(question, length, meter)?;
            if answer.attacker_wins && !question.sets.attacker_to_move {
                answer.choice = self.within(question, length - 1, meter)?.choice;
            }
            if answer.attacker_wins || u32::from(length) * 2 > question.sets.live().count_ones() + 1
            {
                return Ok((answer, length.into()));
            }
            question.least_length += 1;
        }
    }

    /// Whether the attacker wins within so many moves of its own.
    pub fn within(
        &self,
        question: &Question,
        length: u8,
        meter: &mut Meter,
    ) -> Result<Finding, Spent> {
        let mut sets = question.sets.clone();
        sets.drop_longer_than(length);
        let (verdict, choice) = self.shared.abdada.run(meter, |meter| {
            let mut search = Search::new(&self.shared, question, meter);
            Ok((search.verdict(&sets, length, 0)?, search.choice))
        })?;
        let attacker_wins = verdict == Contest::Won;
        let choice = choice.filter(|_| attacker_wins == sets.attacker_to_move);
        Ok(Finding { attacker_wins, choice: choice.map(|bit| question.cells[bit]) })
    }
}

/// Even touching memory takes time, so a position gets no more than a plain search of it could fill.
fn usable_bytes(position: &Position) -> usize {
    16 << (position.empty_count() * 2 / 3 + 2).clamp(8, 27)
}
