//! A JFLAP Moore machine. A state's label may give its outcome, and a note the board.

use std::collections::HashMap;

use super::graph::Graph;
use super::xml::Element;
use super::{Import, cell, is_blank, optional_ending};
use crate::automaton::State;
use crate::automaton::export::jflap::LETTERS;
use crate::game::{Cell, Grid, InputError, Rules};
use crate::system::text;

pub fn read(text: &str, start: usize, import: &mut Import) -> Result<(), InputError> {
    let document = Element::parse(text, start)?;
    let structure = document.child("structure").ok_or_else(|| {
        InputError::new("this XML has no <structure>; give a .jff file as JFLAP saves it")
    })?;
    if !structure.field("type").eq_ignore_ascii_case("moore") {
        let kind = text::quote(structure.field("type"));
        let cause =
            format!("the type is {kind}; make a Moore machine whose states output the moves");
        return Err(InputError::on_line(structure.child("type").unwrap_or(structure).line, cause));
    }
    let automaton = structure.child("automaton").unwrap_or(structure);
    import.rules = automaton
        .all("note")
        .find_map(|note| noted_rules(note.field("text")))
        .unwrap_or(import.rules);
    let grid = import.rules.grid();

    // As in JFLAP, the last transition into a state has the last word on its output.
    let outputs: HashMap<&str, &Element> = automaton
        .all("transition")
        .filter(|transition| !transition.field("transout").is_empty())
        .map(|transition| (transition.field("to"), transition))
        .collect();
    let mut graph = Graph::default();
    let mut overruled = None;
    for state in automaton.all("state") {
        let on_line = |cause: InputError| InputError::on_line(state.line, cause);
        let id = state
            .id
            .ok_or_else(|| on_line("this state has no id; give it one".to_owned().into()))?;
        let own = state.field("output");
        let (output, line) =
            outputs.get(id).map_or((own, state.line), |t| (t.field("transout"), t.line));
        if !own.is_empty() && own != output {
            overruled.get_or_insert((state.line, line));
        }
        let reply = (!is_blank(output)).then(|| symbol(grid, output)).transpose();
        let reply = reply.map_err(|cause| InputError::on_line(line, cause))?;
        // Any other label is its author's own.
        let ending = optional_ending(state.field("label")).unwrap_or(None);
        graph.add_state(id, State { reply, ending }, state.line).map_err(on_line)?;
        if state.child("initial").is_some() {
            graph.set_start(id, state.line).map_err(on_line)?;
        }
    }
    for transition in automaton.all("transition") {
        add_transition(transition, grid, &mut graph)
            .map_err(|cause| InputError::on_line(transition.line, cause))?;
    }
    import.notes.extend(overruled.map(|(state, transition)| {
        format!(
            "the output on line {state} gives way to the transout on line {transition}, as in JFLAP"
        )
    }));
    graph.finish(None, import)
}

fn add_transition(transition: &Element, grid: Grid, graph: &mut Graph) -> Result<(), InputError> {
    let (from, to, read) =
        (transition.field("from"), transition.field("to"), transition.field("read"));
    if read.is_empty() {
        return Err(InputError::new("this transition reads nothing; give it the opponent's cell"));
    }
    read.split(',').try_for_each(|input| {
        graph.add_transition(from, symbol(grid, input.trim())?, to, transition.line)
    })
}

/// A cell as one letter, or else as a number or a coordinate.
fn symbol(grid: Grid, written: &str) -> Result<Cell, InputError> {
    match LETTERS.find(written).filter(|_| written.len() == 1) {
        Some(index) => grid
            .cell(index + 1)
            .ok_or_else(|| super::on_board(grid, format!("there is no cell {written}"))),
        None => cell(grid, written),
    }
}

/// The rules in a note that starts like `4x3, 3 in a row`.
fn noted_rules(note: &str) -> Option<Rules> {
    let (size, win) = note.split_once(" in a row")?.0.split_once(',')?;
    Rules::new(size.parse().ok()?, win.trim().parse().ok()?).ok()
}
