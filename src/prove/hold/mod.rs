//! Holding a draw by blocking alone: the defender gets a cell of every line, and makes no threat.
//!
//! Its own lines count for nothing here, so a failure does not mean that the game is lost.

mod bits;
pub mod field;
pub mod forecast;
pub mod graph;
pub mod network;
mod pairing;
mod search;

use std::sync::Arc;

pub use bits::Bits;
use field::Field;
pub use field::{MAX_CELLS, Turn};
use rustc_hash::FxHashMap;
use search::{Guard, Node, Reply, Search};

use crate::automaton::StateId;
use crate::automaton::proof::{Answer, ProofDraft, ProofState};
use crate::game::{Cell, Mark, Position, Symmetries};
use crate::system::limits::{Limits, Meter, Spent};
use crate::system::sort::by_rising_key;

/// A position of the game that a [`Breaker`] was made for.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub position: &'a Position,
    pub defender: Mark,
    pub turn: Turn,
}

impl Question<'_> {
    pub fn of(position: &Position, defender: Mark) -> Question<'_> {
        let turn = if position.to_move() == defender { Turn::Defender } else { Turn::Attacker };
        Question { position, defender, turn }
    }
}

/// The defender of a Maker-Breaker game. It remembers what it has found.
pub trait Breaker {
    /// The defence that the search would try first, at the start.
    fn likeliest_block(&self, meter: &mut Meter) -> Option<Cell>;

    /// `Some` if the defender holds. The strategy is added to `draft`, which must be the same one
    /// every time. Unless strategies are wanted, only the answer's reply means anything.
    fn strategy(
        &mut self,
        question: Question,
        draft: &mut ProofDraft,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Spent>;
}

/// Whether the searches keep the strategies that they find, which takes memory beyond the limit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Verdicts,
    Strategies,
}

/// A Breaker for the game in which the defender needs a cell of each of `sets`.
/// `None` if that has more than [`MAX_CELLS`] cells or twice as many sets.
pub fn breaker(
    symmetries: &Symmetries,
    sets: &[Vec<Cell>],
    wanted: Wanted,
    limits: &Limits,
) -> Option<Box<dyn Breaker>> {
    fn sized<const C: usize, const S: usize>(
        field: Option<Field<C, S>>,
        wanted: Wanted,
        limits: &Limits,
    ) -> Option<Box<dyn Breaker>> {
        let search = Search::new(field?, wanted == Wanted::Strategies, limits);
        Some(Box::new(SizedBreaker { search, drafted: FxHashMap::default() }))
    }
    let mut cells = sets.concat();
    cells.sort_unstable();
    cells.dedup();
    sized::<1, 2>(Field::new(symmetries, &cells, sets), wanted, limits)
        .or_else(|| sized::<2, 4>(Field::new(symmetries, &cells, sets), wanted, limits))
        .or_else(|| sized::<4, 8>(Field::new(symmetries, &cells, sets), wanted, limits))
}

/// A Breaker for a position and those that follow from it.
pub fn for_position(
    position: &Position,
    defender: Mark,
    wanted: Wanted,
    limits: &Limits,
) -> Option<Box<dyn Breaker>> {
    let is_free = |cell: &Cell| position.is_free(*cell);
    let lines = position.open_lines(defender.other()).take(2 * MAX_CELLS + 1);
    let sets: Vec<_> =
        lines.map(|(line, _)| line.iter().copied().filter(is_free).collect()).collect();
    breaker(&Symmetries::of(position.rules()), &sets, wanted, limits)
}

struct SizedBreaker<const C: usize, const S: usize> {
    search: Search<C, S>,
    /// By address. The guard is kept so that no other can get its address.
    drafted: FxHashMap<usize, (Arc<Guard<C>>, StateId)>,
}

impl<const C: usize, const S: usize> SizedBreaker<C, S> {
    fn reply(&self, question: Question, meter: &mut Meter) -> Result<Option<Reply<C>>, Spent> {
        let field = &self.search.field;
        let mut node = Node { rest: field.whole(), own: Bits::NONE, shunned: Bits::NONE, turn: 0 };
        let mut attacked = Vec::new();
        for (index, &cell) in field.cells.iter().enumerate() {
            match question.position.mark_at(cell) {
                Some(mark) if mark == question.defender => {
                    node.own = node.own | Bits::of(index);
                    node.rest = field.defended(node.rest, index);
                }
                Some(_) => attacked.push(index),
                None => {}
            }
        }
        // Only now, since a set can stand in for a larger one only if it is live itself.
        for cell in attacked {
            node.rest = field.attacked(node.rest, cell);
        }
        let verdict = self.search.abdada.run(meter, |meter| match question.turn {
            Turn::Attacker => self.search.hold(node, meter),
            Turn::Defender => self.search.defend(node, meter),
        })?;
        Ok(verdict.ok().map(|held| held.reply))
    }

    fn cell(&self, index: u8) -> Cell {
        self.search.field.cells[usize::from(index)]
    }

    fn draft_answer(&mut self, reply: &Reply<C>, draft: &mut ProofDraft) -> Answer {
        let target = match &reply.then {
            Some(guard) => self.draft_state(guard, draft),
            None => draft.add(ProofState::Pairing { pairs: Box::default(), rest: None }),
        };
        Answer { reply: reply.cell.map(|cell| self.cell(cell)), symmetry: reply.symmetry, target }
    }

    fn draft_state(&mut self, guard: &Arc<Guard<C>>, draft: &mut ProofDraft) -> StateId {
        let address = Arc::as_ptr(guard) as usize;
        if let Some(&(_, id)) = self.drafted.get(&address) {
            return id;
        }
        let state = match &**guard {
            Guard::Pairing(own_pairs, rest) => {
                let (mut pairs, mut rest) = (own_pairs.to_vec(), rest);
                while let Some(Guard::Pairing(more, further)) = rest.as_deref() {
                    pairs.extend(more);
                    rest = further;
                }
                by_rising_key(&mut pairs, |&pair| i32::from(u16::from_be_bytes(pair)));
                ProofState::Pairing {
                    pairs: pairs.iter().map(|pair| pair.map(|cell| self.cell(cell))).collect(),
                    rest: rest.as_ref().map(|rest| self.draft_state(rest, draft)),
                }
            }
            Guard::Choice(replies) => {
                let (mut pending, mut cases) = (replies[0].zone, Vec::new());
                for reply in &replies[1..] {
                    let answer = self.draft_answer(reply, draft);
                    cases
                        .extend((pending - reply.zone).map(|cell| (self.cell(cell as u8), answer)));
                    pending = pending & reply.zone;
                }
                ProofState::Choice {
                    cases: cases.into(),
                    otherwise: self.draft_answer(&replies[0], draft),
                }
            }
        };
        let id = draft.add(state);
        self.drafted.insert(address, (guard.clone(), id));
        id
    }
}

impl<const C: usize, const S: usize> Breaker for SizedBreaker<C, S> {
    fn likeliest_block(&self, meter: &mut Meter) -> Option<Cell> {
        let (forecaster, whole) = (self.search.forecaster(), self.search.field.whole());
        let mut forecast = forecaster.glance(whole, Turn::Defender);
        forecaster.refine(whole, &mut forecast, meter).ok()?;
        forecast.ranked(whole.free).next().map(|index| self.search.field.cells[index])
    }

    fn strategy(
        &mut self,
        question: Question,
        draft: &mut ProofDraft,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Spent> {
        Ok(self.reply(question, meter)?.map(|reply| self.draft_answer(&reply, draft)))
    }
}
