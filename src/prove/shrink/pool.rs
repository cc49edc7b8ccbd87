//! The states that a smaller table can be made of: what each needs, and how many use it.

use std::cmp::Reverse;

use super::boards::{Boards, ByLine, Moves};
use crate::automaton::StateId;
use crate::automaton::proof::{Answer, ProofState};
use crate::check::proof::{Judge, Needs, OWN};
use crate::game::{Cell, Symmetry};
use crate::prove::hold::Bits;
use crate::system::cpu::accelerated;

/// The part of a state's needs that rules most boards out.
#[derive(Clone, Copy)]
struct Outline<const C: usize, const S: usize> {
    /// The cells that matter, and those of them that must be the computer's.
    zone: Bits<C>,
    own: Bits<C>,
    /// The lines that may be live.
    borne: Bits<S>,
}

impl<const C: usize, const S: usize> Outline<C, S> {
    /// How much the boards lack. A cell counts double, since a reply can mend several lines.
    #[inline(always)]
    fn miss(&self, boards: &Boards<C, S>) -> u16 {
        let cells = (self.zone & boards.taken) | (self.own - boards.own);
        (2 * cells.len() + (boards.live - self.borne).len()) as u16
    }
}

struct Entry<const S: usize> {
    state: ProofState,
    needs: Needs,
    limits: ByLine<S>,
}

/// Some boards in the cells of a target, with the symmetry of an answer that leads there.
pub type View<const C: usize, const S: usize> = (Symmetry, Boards<C, S>);

pub struct Pool<'a, const C: usize, const S: usize> {
    pub moves: &'a Moves<C, S>,
    judge: &'a Judge,
    entries: Vec<Entry<S>>,
    outlines: Vec<Outline<C, S>>,
    users: Vec<u32>,
    /// The states that have a user: the size of the table.
    pub size: usize,
}

impl<'a, const C: usize, const S: usize> Pool<'a, C, S> {
    pub fn new(moves: &'a Moves<C, S>, judge: &'a Judge) -> Self {
        let (entries, outlines, users) = Default::default();
        Pool { moves, judge, entries, outlines, users, size: 0 }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn state(&self, id: StateId) -> &ProofState {
        &self.entries[id.index()].state
    }

    pub fn needs(&self, id: StateId) -> &Needs {
        &self.entries[id.index()].needs
    }

    pub fn is_used(&self, id: StateId) -> bool {
        self.users[id.index()] > 0
    }

    /// Adds a state that has no user yet. `None` if it breaks a rule of proof.
    pub fn add(&mut self, state: ProofState) -> Option<StateId> {
        let needs = self.judge.state(&state, |target| self.needs(target)).ok()?;
        let cells = |most| {
            let needed = self.judge.needed_cells(&needs).filter(|&(_, limit)| limit <= most);
            needed.map(|(cell, _)| cell.index()).collect()
        };
        let lines = self.moves.field.whole().live;
        let limits = ByLine::of(lines, |line| self.judge.line_limit(&needs, line));
        let borne = lines.filter(|&line| limits.get(line) > OWN).collect();
        self.outlines.push(Outline { zone: cells(i8::MAX), own: cells(OWN), borne });
        self.entries.push(Entry { state, needs, limits });
        self.users.push(0);
        Some(StateId::from_index(self.len() - 1))
    }

    /// Forgets the latest states, which must have no user.
    pub fn truncate(&mut self, len: usize) {
        self.entries.truncate(len);
        self.outlines.truncate(len);
        self.users.truncate(len);
    }

    /// Counts one more user. A state that had none starts to use its targets.
    pub fn hold(&mut self, id: StateId) {
        self.users[id.index()] += 1;
        if self.users[id.index()] == 1 {
            self.size += 1;
            Vec::from_iter(self.state(id).targets()).into_iter().for_each(|to| self.hold(to));
        }
    }

    pub fn release(&mut self, id: StateId) {
        self.users[id.index()] -= 1;
        if self.users[id.index()] == 0 {
            self.size -= 1;
            Vec::from_iter(self.state(id).targets()).into_iter().for_each(|to| self.release(to));
        }
    }

    pub fn sort_by_use(&self, ids: &mut [StateId]) {
        ids.sort_by_key(|id| Reverse(self.users[id.index()]));
    }

    /// The boards in every symmetry; in none if the opponent may have won.
    pub fn views(&self, boards: &Boards<C, S>) -> Vec<View<C, S>> {
        if boards.live.into_iter().any(|line| self.moves.lacking(boards, line) == 0) {
            return Vec::new();
        }
        let view = |symmetry| (symmetry, self.moves.turned(boards, symmetry));
        self.moves.symmetries.all().map(view).collect()
    }

    /// Every way to answer the boards with one of these states.
    pub fn answers<'s>(
        &'s self,
        views: &'s [View<C, S>],
        targets: &'s [StateId],
    ) -> impl Iterator<Item = Answer> + 's {
        targets.iter().filter_map(move |&target| {
            let zone = self.outlines[target.index()].zone;
            let mut spared = views.iter().filter(|(_, boards)| (zone & boards.taken).is_empty());
            spared.find_map(|view| self.answer(view, target))
        })
    }

    /// With the one reply, if any, that gives the target all that the boards lack.
    fn answer(&self, (symmetry, boards): &View<C, S>, target: StateId) -> Option<Answer> {
        let (outline, sets) = (&self.outlines[target.index()], &self.moves.field.sets);
        let mut replies = Bits::ALL;
        for line in boards.live - outline.borne {
            replies = replies & sets[line];
            if replies.is_empty() {
                return None;
            }
        }
        let Entry { needs, limits, .. } = &self.entries[target.index()];
        let too_full = boards.live.filter(|&line| boards.marks.get(line) > limits.get(line));
        let demands =
            too_full.map(|line| sets[line]).chain((outline.own - boards.own).map(Bits::of));
        let reply = match demands.reduce(|all, cells| all & cells) {
            Some(replies) => Some(Cell::from_index((replies - boards.taken).next()?)),
            None => None,
        };
        let answer = Answer::plain(reply, target).seen_through(&self.moves.symmetries, *symmetry);
        boards.aim.is_met_by(needs.kind).then_some(answer)
    }

    /// The free cells that a choice has to list, if this answer is to be the one for any other
    /// cell. `None` if it cannot be.
    pub fn listed_beside(&self, boards: &Boards<C, S>, answer: Answer) -> Option<Bits<C>> {
        let (moves, needs) = (self.moves, self.judge.answer(answer, self.needs(answer.target)));
        let free = moves.free(boards);
        let (passed, mut listed) = (moves.after_other(*boards, free), Bits::NONE);
        for (cell, limit) in self.judge.needed_cells(&needs) {
            if boards.taken.has(cell.index()) || limit == OWN && free.has(cell.index()) {
                return None;
            }
            listed = listed | Bits::of(cell.index());
        }
        for line in boards.live {
            let limit = self.judge.line_limit(&needs, line);
            if passed.marks.get(line) > limit {
                return None;
            } else if boards.marks.get(line) == limit {
                listed = listed | moves.field.sets[line];
            }
        }
        passed.aim.is_met_by(self.needs(answer.target).kind).then_some(listed & free)
    }

    /// So many answers that come nearest to serving the boards, each with the reply that helps most.
    pub fn near_answers(
        &self,
        views: &[View<C, S>],
        targets: &[StateId],
        count: usize,
    ) -> Vec<Answer> {
        let mut misses = Vec::with_capacity(views.len() * targets.len());
        accelerated(
            #[inline(always)]
            |_| {
                for &target in targets {
                    for (view, (_, boards)) in (0u16..).zip(views) {
                        misses.push((self.outlines[target.index()].miss(boards), target, view));
                    }
                }
            },
        );
        if misses.len() > count {
            misses.select_nth_unstable(count);
            misses.truncate(count);
        }
        misses.sort_unstable();
        let answer = |(_, target, view): (u16, StateId, u16)| {
            let (outline, (symmetry, boards)) =
                (&self.outlines[target.index()], &views[usize::from(view)]);
            let help = |&cell: &usize| {
                let blocked = self.moves.field.through[cell] & boards.live;
                (outline.own.has(cell), (blocked - outline.borne).len(), blocked.len())
            };
            let reply = self.moves.free(boards).max_by_key(help).map(Cell::from_index);
            Answer::plain(reply, target).seen_through(&self.moves.symmetries, *symmetry)
        };
        misses.into_iter().map(answer).collect()
    }
}
