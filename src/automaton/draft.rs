//! Building an automaton from its final states up, merging equal states on the way.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Automaton, State};
use crate::game::Cell;

/// A state of a [`Draft`], not yet numbered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DraftId(u32);

/// An automaton under construction. A state can lead only to earlier ones, so it is acyclic.
#[derive(Default)]
pub struct Draft {
    /// Each state, and where its transitions end.
    states: Vec<(State, usize)>,
    transitions: Vec<(Cell, DraftId)>,
    by_hash: FxHashMap<u64, DraftId>,
}

impl Draft {
    /// Adds a state, even if an equal one exists. Inputs must be ascending.
    pub fn add(&mut self, state: State, transitions: &[(Cell, DraftId)]) -> DraftId {
        self.transitions.extend_from_slice(transitions);
        self.states.push((state, self.transitions.len()));
        DraftId(self.states.len() as u32 - 1)
    }

    /// Adds a state unless an equal one was merged before. A draft built so is minimal.
    pub fn merge(&mut self, state: State, transitions: &[(Cell, DraftId)]) -> DraftId {
        let mut hash = FxBuildHasher.hash_one((state, transitions));
        while let Some(&id) = self.by_hash.get(&hash) {
            if self.get(id) == (state, transitions) {
                return id;
            }
            hash = hash.wrapping_add(1);
        }
        let id = self.add(state, transitions);
        self.by_hash.insert(hash, id);
        id
    }

    fn get(&self, DraftId(id): DraftId) -> (State, &[(Cell, DraftId)]) {
        let start = id.checked_sub(1).map_or(0, |before| self.states[before as usize].1);
        let (state, end) = self.states[id as usize];
        (state, &self.transitions[start..end])
    }

    /// Numbers the states that `start` leads to breadth-first, and drops the rest.
    pub fn finish(&self, start: DraftId) -> Automaton {
        let index = |&(input, DraftId(id)): &(Cell, DraftId)| (input, id as usize);
        Automaton::numbered(self.states.len(), start.0 as usize, |id| {
            let (state, transitions) = self.get(DraftId(id as u32));
            (state, transitions.iter().map(index))
        })
    }
}
