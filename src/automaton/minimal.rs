//! The automaton with the fewest states that gives the same outputs.

use rustc_hash::FxHashMap;

use super::{Automaton, Draft, State, StateId};
use crate::game::Cell;

/// A state's output, and the class that each input leads to.
type Behaviour = (State, Vec<(Cell, u32)>);

impl Automaton {
    pub(crate) fn minimised(&self) -> Automaton {
        if self.has_cycle() { self.refined() } else { self.merged_from_the_end() }
    }

    fn merged_from_the_end(&self) -> Automaton {
        let mut draft = Draft::default();
        let mut merged = vec![None; self.states.len()];
        for id in self.topological_order().into_iter().rev() {
            let to_merged =
                |(input, target): (Cell, StateId)| Some((input, merged[target.index()]?));
            let transitions: Vec<_> = self.transitions(id).filter_map(to_merged).collect();
            merged[id.index()] = Some(draft.merge(self.state(id), &transitions));
        }
        merged[0].map_or_else(|| self.clone(), |start| draft.finish(start))
    }

    /// Moore's method: all states start in one class, and classes are split until the members of
    /// each have the same output and lead to the same classes.
    fn refined(&self) -> Automaton {
        let (mut classes, mut count) = (vec![0; self.states.len()], 1);
        loop {
            let mut members: FxHashMap<Behaviour, (u32, StateId)> = FxHashMap::default();
            let leads = |id| self.transitions(id).map(|(input, to)| (input, classes[to.index()]));
            let class_of = |id| {
                let new = (members.len() as u32, id);
                members.entry((self.state(id), leads(id).collect())).or_insert(new).0
            };
            let finer: Vec<u32> = self.ids().map(class_of).collect();
            if members.len() == count {
                let mut first = vec![self.start(); count];
                members.into_values().for_each(|(class, id)| first[class as usize] = id);
                return Automaton::numbered(count, 0, |class| {
                    let id = first[class];
                    (
                        self.state(id),
                        self.transitions(id).map(|(input, to)| (input, finer[to.index()] as usize)),
                    )
                });
            }
            (classes, count) = (finer, members.len());
        }
    }
}
