//! Building a proof table from its last states up, merging equal states on the way.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Answer, ProofState, ProofTable, Start};
use crate::automaton::StateId;
use crate::game::{Mark, Monotone, Rules};

/// States under construction. Each leads only to earlier ones, and its id is not yet its number.
#[derive(Default)]
pub struct ProofDraft {
    states: Vec<ProofState>,
    by_hash: FxHashMap<u64, StateId>,
}

impl ProofDraft {
    /// Adds a state unless an equal one is there.
    pub fn add(&mut self, state: ProofState) -> StateId {
        let mut hash = FxBuildHasher.hash_one(&state);
        while let Some(&id) = self.by_hash.get(&hash) {
            if *self.state(id) == state {
                return id;
            }
            hash = hash.wrapping_add(1);
        }
        let id = StateId::from_index(self.states.len());
        self.states.push(state);
        self.by_hash.insert(hash, id);
        id
    }

    /// Adds every state of a table, and gives an entry into it as it is in this draft.
    pub fn add_table(&mut self, table: &ProofTable, entry: Answer) -> Answer {
        let mut ids = vec![StateId::from_index(0); table.states.len()];
        for id in table.ids().rev() {
            ids[id.index()] = self.add(table.state(id).retargeted(|target| ids[target.index()]));
        }
        Answer { target: ids[entry.target.index()], ..entry }
    }

    pub fn state(&self, id: StateId) -> &ProofState {
        &self.states[id.index()]
    }

    pub fn finish(
        &self,
        rules: Monotone<Rules>,
        start: Start,
        entries: [Option<Answer>; 2],
    ) -> Result<ProofTable, &'static str> {
        let (entries, states) = numbered(&self.states, entries);
        ProofTable::new(rules, start, entries, states)
    }
}

/// Numbers the states that `entries` lead to, depth first, and drops the rest.
fn numbered(
    states: &[ProofState],
    entries: [Option<Answer>; 2],
) -> ([Option<Answer>; 2], Vec<ProofState>) {
    let (mut places, mut order) = (vec![None; states.len()], Vec::new());
    for entry in entries.iter().rev().flatten() {
        visit(states, entry.target, &mut places, &mut order);
    }
    let number = |id: StateId| {
        StateId::from_index(order.len() - 1 - places[id.index()].unwrap_or(0) as usize)
    };
    let states = order.iter().rev().map(|&id| states[id.index()].retargeted(number)).collect();
    let entries = entries.map(|entry| entry.map(|e| Answer { target: number(e.target), ..e }));
    (entries, states)
}

/// Lists a state after its targets, the last of them first: they then read in their order.
fn visit(states: &[ProofState], id: StateId, places: &mut [Option<u32>], order: &mut Vec<StateId>) {
    if places[id.index()].is_none() {
        for target in states[id.index()].targets().collect::<Vec<_>>().into_iter().rev() {
            visit(states, target, places, order);
        }
        places[id.index()] = Some(order.len() as u32);
        order.push(id);
    }
}

impl ProofTable {
    /// The table with just the automaton for `first`, if it has one.
    pub fn only(&self, first: Mark) -> Option<ProofTable> {
        let mut entries = self.entries;
        entries[first.other().index()] = None;
        entries[first.index()]?;
        let (entries, states) = numbered(&self.states, entries);
        Some(ProofTable { entries, states: states.into(), ..self.clone() })
    }
}
