//! Naming each state by the first history that reaches it.

use super::{Automaton, StateId};
use crate::game::Cell;

/// The breadth-first tree of an automaton.
pub struct Names<'a> {
    automaton: &'a Automaton,
    parents: Vec<Option<(StateId, Cell)>>,
}

impl<'a> Names<'a> {
    pub fn new(automaton: &'a Automaton) -> Names<'a> {
        let mut parents = vec![None; automaton.ids().len()];
        for id in automaton.ids() {
            for (input, target) in automaton.transitions(id).filter(|&(_, target)| target > id) {
                parents[target.index()].get_or_insert((id, input));
            }
        }
        Names { automaton, parents }
    }

    /// Both sides' moves up to a state, its own move included.
    pub fn history(&self, mut id: StateId) -> Vec<Cell> {
        let mut history = Vec::new();
        loop {
            history.extend(self.automaton.state(id).reply);
            let Some((parent, input)) = self.parents[id.index()] else { break };
            history.push(input);
            id = parent;
        }
        history.reverse();
        history
    }
}
