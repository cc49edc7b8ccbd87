//! What the formats share: headings, and the rows of a drawing.

use std::collections::BTreeMap;

use crate::automaton::{Automaton, StateId};
use crate::game::{Cell, Mark, Rules};
use crate::system::sort::by_rising_key;

/// What JSON calls the automaton in which `first` moves first.
pub fn json_key(first: Mark) -> &'static str {
    ["x_first", "o_first"][first.index()]
}

pub fn heading(first: Mark) -> &'static str {
    ["# x first", "# o first"][first.index()]
}

/// The states by ply, for a drawing. One that ends games of several lengths goes with the
/// longest, so that every transition points forward, unless it closes a cycle.
pub fn ranks(automaton: &Automaton) -> Vec<Vec<StateId>> {
    let depths = automaton.depths();
    let mut ranks = vec![Vec::new(); depths.iter().max().map_or(0, |deepest| deepest + 1)];
    automaton.ids().for_each(|id| ranks[depths[id.index()]].push(id));
    ranks
}

/// The transitions of a state, with one arrow for each target, by its lowest input.
pub fn arrows(automaton: &Automaton, id: StateId) -> Vec<(StateId, Vec<Cell>)> {
    let mut by_target: BTreeMap<StateId, Vec<Cell>> = BTreeMap::new();
    for (input, target) in automaton.transitions(id) {
        by_target.entry(target).or_default().push(input);
    }
    let mut arrows = Vec::from_iter(by_target);
    by_rising_key(&mut arrows, |(_, inputs)| inputs[0].index() as i32);
    arrows
}

/// The start of a JSON object, up to the comma after the fields that name the game.
pub fn json_opening(rules: Rules) -> String {
    let fields = rules.json_fields().into_iter().map(|(key, value)| format!(r#""{key}":{value},"#));
    "{".to_owned() + &fields.collect::<String>()
}
