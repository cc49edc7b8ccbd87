//! One automaton, and stepping through it.

use std::fmt;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::game::Cell;

/// A state of an [`Automaton`]. It prints as its number, counted breadth-first from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateId(pub(super) u32);

impl StateId {
    pub fn number(self) -> usize {
        self.index() + 1
    }

    pub(crate) fn from_index(index: usize) -> StateId {
        StateId(index as u32)
    }

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for StateId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// How a game stands for the computer in a final state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    Win,
    Draw,
    Loss,
    /// A bounded table stops here, with the game unfinished.
    Open,
}

impl Ending {
    pub(crate) const ALL: [Ending; 4] = [Ending::Win, Ending::Draw, Ending::Loss, Ending::Open];

    /// `win`, `draw`, `loss` or `open`.
    pub fn name(self) -> &'static str {
        ["win", "draw", "loss", "open"][self as usize]
    }
}

/// What a state outputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct State {
    /// The computer's move; `None` before X's first move, and when X's move was the last.
    pub reply: Option<Cell>,
    /// How the game stands after that move; `None` while play goes on.
    pub ending: Option<Ending>,
}

impl State {
    /// No move, and the game goes on.
    pub(crate) const SILENT: State = State { reply: None, ending: None };
}

/// A Moore machine: it reads the opponent's cells and outputs the computer's. It has cycles only
/// if its game has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Automaton {
    pub(crate) states: Vec<State>,
    /// The transitions of state `i` are at `starts[i]..starts[i + 1]`, inputs ascending.
    pub(crate) starts: Vec<u32>,
    pub(crate) inputs: Vec<Cell>,
    pub(crate) targets: Vec<StateId>,
}

impl Automaton {
    /// Of `count` states, those that `start` leads to, numbered breadth-first. `get` gives a state
    /// and its transitions, inputs ascending.
    pub(crate) fn numbered<T: Iterator<Item = (Cell, usize)>>(
        count: usize,
        start: usize,
        get: impl Fn(usize) -> (State, T),
    ) -> Automaton {
        let (mut numbers, mut order, mut automaton) =
            (vec![None; count], vec![start], Automaton::empty());
        numbers[start] = Some(StateId(0));
        while let Some(&id) = order.get(automaton.states.len()) {
            let (state, transitions) = get(id);
            let numbered = transitions.map(|(input, target)| {
                let number = *numbers[target].get_or_insert_with(|| {
                    order.push(target);
                    StateId(order.len() as u32 - 1)
                });
                (input, number)
            });
            automaton.push(state, numbered);
        }
        automaton
    }

    /// The states that a first one leads to, where each is known by a key. `get` gives a state and
    /// its transitions. The keys come back in the order of the states; `None` past `most` of them.
    pub(crate) fn explored<K: Copy + Eq + Hash>(
        start: K,
        most: usize,
        mut get: impl FnMut(K) -> (State, Vec<(Cell, K)>),
    ) -> Option<(Automaton, Vec<K>)> {
        let (mut keys, mut automaton) = (vec![start], Automaton::empty());
        let mut numbers = FxHashMap::from_iter([(start, StateId(0))]);
        while let Some(&key) = keys.get(automaton.states.len()) {
            let (state, transitions) = get(key);
            let numbered = transitions.into_iter().map(|(input, target)| {
                let number = *numbers.entry(target).or_insert_with(|| {
                    keys.push(target);
                    StateId(keys.len() as u32 - 1)
                });
                (input, number)
            });
            automaton.push(state, numbered);
            if keys.len() > most {
                return None;
            }
        }
        Some((automaton, keys))
    }

    fn empty() -> Automaton {
        Automaton { states: Vec::new(), starts: vec![0], inputs: Vec::new(), targets: Vec::new() }
    }

    fn push(&mut self, state: State, transitions: impl Iterator<Item = (Cell, StateId)>) {
        for (input, target) in transitions {
            self.inputs.push(input);
            self.targets.push(target);
        }
        self.states.push(state);
        self.starts.push(self.inputs.len() as u32);
    }

    pub fn start(&self) -> StateId {
        StateId(0)
    }

    /// The output of a state. An id from another automaton may give one with no move.
    pub fn state(&self, id: StateId) -> State {
        self.states.get(id.index()).copied().unwrap_or(State::SILENT)
    }

    /// The state after the opponent takes `input`, if there is such a transition.
    pub fn step(&self, id: StateId, input: Cell) -> Option<StateId> {
        let range = self.range(id);
        let found = self.inputs[range.clone()].binary_search(&input).ok()?;
        Some(self.targets[range.start + found])
    }

    /// Every state, in order of number.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = StateId> + DoubleEndedIterator + use<> {
        (0..self.states.len() as u32).map(StateId)
    }

    /// A state's transitions, inputs ascending.
    pub fn transitions(&self, id: StateId) -> impl ExactSizeIterator<Item = (Cell, StateId)> + '_ {
        self.range(id).map(|i| (self.inputs[i], self.targets[i]))
    }

    pub(crate) fn transition_count(&self) -> usize {
        self.targets.len()
    }

    fn range(&self, id: StateId) -> std::ops::Range<usize> {
        match self.starts.get(id.index()..id.index() + 2) {
            Some(&[start, end]) => start as usize..end as usize,
            _ => 0..0,
        }
    }

    pub(crate) fn has_cycle(&self) -> bool {
        self.topological_order().len() < self.states.len()
    }

    /// For each state, the most inputs that can lead to it; in an automaton with a cycle, the fewest.
    pub(crate) fn depths(&self) -> Vec<usize> {
        let (mut depths, order) = (vec![0; self.states.len()], self.topological_order());
        let has_cycle = order.len() < self.states.len();
        for id in if has_cycle { self.ids().collect() } else { order } {
            for (_, target) in self.transitions(id) {
                if !has_cycle || target > id && depths[target.index()] == 0 {
                    depths[target.index()] = depths[target.index()].max(depths[id.index()] + 1);
                }
            }
        }
        depths
    }

    /// Every state, each before all that it leads to. A cycle's states are left out.
    pub(crate) fn topological_order(&self) -> Vec<StateId> {
        let mut waiting = vec![0u32; self.states.len()];
        self.targets.iter().for_each(|target| waiting[target.index()] += 1);
        let mut order: Vec<StateId> = self.ids().filter(|id| waiting[id.index()] == 0).collect();
        let mut done = 0;
        while let Some(&id) = order.get(done) {
            for (_, target) in self.transitions(id) {
                waiting[target.index()] -= 1;
                if waiting[target.index()] == 0 {
                    order.push(target);
                }
            }
            done += 1;
        }
        order
    }
}
