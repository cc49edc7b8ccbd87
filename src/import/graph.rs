//! Named states and their transitions, as a file gives them.

use std::collections::{BTreeMap, HashMap};

use super::context::Import;
use super::replay::{self, Replies};
use crate::automaton::{Automaton, State};
use crate::check::{FaultKind, verify_from};
use crate::game::{Cell, InputError, Mark, Position, refusal};
use crate::system::text;

#[derive(Default)]
pub struct Graph {
    nodes: Vec<Node>,
    by_name: HashMap<String, usize>,
    /// The states that are defined, in the file's order.
    listed: Vec<usize>,
    start: Option<usize>,
    transition_count: usize,
}

struct Node {
    name: String,
    /// Where it is defined, or until then where it was first named.
    line: usize,
    state: Option<State>,
    next: BTreeMap<Cell, usize>,
}

/// A state that has been named. Naming takes time for each letter, so it is done once.
#[derive(Clone, Copy)]
pub struct Named(usize);

impl Graph {
    pub fn name(&mut self, name: &str, line: usize) -> Named {
        // `7`, `007`, `(007)` and a spreadsheet's `7.0` are one state.
        let name = name.trim().trim_matches(['(', ')', '*']);
        let name = name.strip_suffix(".0").unwrap_or(name);
        let name =
            name.parse::<u64>().map_or_else(|_| name.to_owned(), |number| number.to_string());
        Named(*self.by_name.entry(name).or_insert_with_key(|name| {
            self.nodes.push(Node { name: name.clone(), line, state: None, next: BTreeMap::new() });
            self.nodes.len() - 1
        }))
    }

    pub fn check_room(&self, import: &Import) -> Result<(), InputError> {
        import.check_room(self.nodes.len(), self.transition_count)
    }

    pub fn add_state(
        &mut self,
        Named(index): Named,
        state: State,
        line: usize,
    ) -> Result<(), InputError> {
        let node = &mut self.nodes[index];
        if node.state.replace(state).is_some() {
            return Err(refusal!(
                "state {} is on line {} already; rename one",
                text::quote(&node.name),
                node.line
            ));
        }
        node.line = line;
        self.listed.push(index);
        Ok(())
    }

    pub fn add_transition(
        &mut self,
        Named(source): Named,
        input: Cell,
        Named(target): Named,
    ) -> Result<(), InputError> {
        let node = &mut self.nodes[source];
        self.transition_count += 1;
        match node.next.insert(input, target) {
            Some(other) if other != target => Err(refusal!(
                "state {} has two transitions on cell {input}; keep one",
                text::quote(&node.name)
            )),
            _ => Ok(()),
        }
    }

    pub fn set_start(&mut self, Named(start): Named) -> Result<(), InputError> {
        self.start
            .replace(start)
            .map_or(Ok(()), |_| Err(refusal!("a second initial state; keep one")))
    }

    /// Lets a name that no state has stand for the one state that differs from it only in case.
    fn resolve_names(&mut self, import: &mut Import) {
        if self.listed.len() == self.nodes.len() {
            return;
        }
        let mut by_folded = HashMap::new();
        for &index in &self.listed {
            let folded = text::fold(&self.nodes[index].name);
            by_folded.entry(folded).and_modify(|only| *only = None).or_insert(Some(index));
        }
        let mut meant: Vec<usize> = (0..self.nodes.len()).collect();
        for (index, node) in self.nodes.iter().enumerate().filter(|(_, node)| node.state.is_none())
        {
            match by_folded.get(&text::fold(&node.name)) {
                Some(&Some(only)) => meant[index] = only,
                _ => import.mistakes.add(
                    node.line,
                    refusal!(
                        "there is no state {}; add it, or correct the name",
                        text::quote(&node.name)
                    ),
                ),
            }
        }
        let targets = self.nodes.iter_mut().flat_map(|node| node.next.values_mut());
        targets.for_each(|target| *target = meant[*target]);
    }

    /// Adds the automaton to `import`. Unless `first` says, O is first if the start has a move.
    pub fn finish(mut self, first: Option<Mark>, import: &mut Import) -> Result<(), InputError> {
        self.resolve_names(import);
        if !import.mistakes.is_empty() {
            return Ok(());
        }
        let Some(start) = self.start.or_else(|| self.likely_start()) else { return Ok(()) };
        let first =
            first.unwrap_or(if self.state(start).reply.is_some() { Mark::O } else { Mark::X });
        if !import.wants(first) {
            return Ok(());
        }
        if import.automata[first.index()].is_some() {
            let cause = refusal!("a second automaton in which {first} moves first; keep one");
            return Err(cause.on_line(self.nodes[start].line));
        }
        let position = Position::new(import.rules, first);
        let automaton = match self.as_written(start, &position) {
            Some(automaton) => automaton,
            None => {
                import.notes.push(format!("{first} first: outcomes come from the rules, and transitions that no game takes were dropped"));
                let size = self.nodes.iter().map(|node| node.next.len()).sum();
                replay::run(&self, start, position, size)?
            }
        };
        if let Some(&lost) = self.unreachable(start).first() {
            import.notes.push(format!(
                "{first} first: states that nothing leads to were dropped, such as {} on line {}",
                text::quote(&self.nodes[lost].name),
                self.nodes[lost].line
            ));
        }
        import.automata[first.index()] = Some(automaton);
        Ok(())
    }

    /// The first state listed that no other leads to.
    fn likely_start(&self) -> Option<usize> {
        let mut is_target = vec![false; self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate() {
            node.next.values().for_each(|&target| is_target[target] |= target != index);
        }
        self.listed.iter().find(|&&index| !is_target[index]).or(self.listed.first()).copied()
    }

    fn unreachable(&self, start: usize) -> Vec<usize> {
        let (mut reached, mut waiting) = (vec![false; self.nodes.len()], vec![start]);
        while let Some(index) = waiting.pop() {
            if !std::mem::replace(&mut reached[index], true) {
                waiting.extend(self.nodes[index].next.values());
            }
        }
        self.listed.iter().copied().filter(|&index| !reached[index]).collect()
    }

    /// The graph word for word, mistakes included; `None` if it needs the rules to make a table:
    /// it gives no outcomes, has a cycle that the game has not, or plays out dead draws with faults that may lie past them.
    fn as_written(&self, start: usize, position: &Position) -> Option<Automaton> {
        self.nodes.iter().find_map(|node| node.state?.ending)?;
        let automaton = Automaton::numbered(self.nodes.len(), start, |index| {
            (
                self.state(index),
                self.nodes[index].next.iter().map(|(&input, &target)| (input, target)),
            )
        });
        let is_too_long = || automaton.depths().into_iter().max() > Some(position.empty_count());
        if !position.rules().loops() && (automaton.has_cycle() || is_too_long()) {
            return None;
        }
        let findings = verify_from(position.clone(), &automaton).unwrap_or_default();
        let has = |kind| findings.faults.contains_key(&kind);
        let is_misjudged = has(FaultKind::WrongOutcome) || has(FaultKind::UntimelyMove);
        (!findings.plays_out || findings.faults.is_empty() || is_misjudged).then_some(automaton)
    }
}

impl Replies for Graph {
    fn state(&self, node: usize) -> State {
        self.nodes[node].state.unwrap_or(State::SILENT)
    }

    fn step(&self, node: usize, input: Cell, _: &Position) -> Option<usize> {
        self.nodes[node].next.get(&input).copied()
    }
}
