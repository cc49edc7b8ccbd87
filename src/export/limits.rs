//! The sizes past which an export is of no use to the program or person who reads it.

use super::{Format, Refusal, jflap};
use crate::automaton::Automaton;
use crate::automaton::proof::ProofTable;
use crate::game::{Grid, Mark, Remedy, Rules};

const MAX_DRAWN_STATES: u64 = 500;
const MAX_DRAWN_CELLS: u64 = 50_000;
const SMALLER: &[Remedy] = &[Remedy::OneAutomaton, Remedy::FewerStates, Remedy::ExportJson];
const DRAW_LESS: &[Remedy] = &[Remedy::OneAutomaton, Remedy::DrawPart, Remedy::ExportPage];
const DRAW_PART: &[Remedy] = &[Remedy::DrawPart, Remedy::ExportJson];

pub fn check(format: Format, rules: Rules, automata: &[(Mark, &Automaton)]) -> Result<(), Refusal> {
    let total = |count: fn(&Automaton) -> u64| {
        automata.iter().map(|(_, automaton)| count(automaton)).fold(0, u64::saturating_add)
    };
    let states = total(|automaton| automaton.ids().len() as u64);
    let transitions = total(|automaton| automaton.transition_count() as u64);
    let cells = rules.grid().area() as u64;
    let at_most = |limit, size, unit, remedies| at_most(format, limit, size, unit, remedies);
    if format != Format::Transitions {
        let longest = total(|automaton| automaton.depths().into_iter().max().unwrap_or(0) as u64);
        at_most(10_000, longest, "inputs in a row, more than any game has", &[Remedy::Verify][..])?;
    }
    match format {
        Format::States | Format::Json => Ok(()),
        Format::Histories if automata.iter().any(|(_, automaton)| automaton.has_cycle()) => {
            Err(Refusal::Endless)
        }
        Format::Histories => {
            at_most(10_000_000, total(history_count), "lines", &[Remedy::MergedStates])
        }
        Format::Transitions => {
            at_most(200_000_000, states * cells, "entries", &[Remedy::ExportJson])
        }
        Format::Dot => {
            at_most(MAX_DRAWN_STATES, states, "states", DRAW_LESS)?;
            at_most(MAX_DRAWN_CELLS, states * cells, "cells to draw", DRAW_LESS)
        }
        Format::Jflap => {
            let letters = jflap::LETTERS.len() as u64;
            at_most(letters, cells, "cells, at a letter each", &[Remedy::ExportJson])?;
            at_most(2_000, states, "states", &[Remedy::ExportPage])
        }
        Format::C | Format::Js | Format::Html => {
            at_most(2_000_000, transitions, "transitions", SMALLER)
        }
    }
}

/// Refuses a proof table that Graphviz would make nothing of.
pub fn check_drawable(table: &ProofTable) -> Result<(), Refusal> {
    let (states, cells) = (table.states().len() as u64, table.rules().grid().area() as u64);
    at_most(Format::Dot, MAX_DRAWN_STATES, states, "states", DRAW_PART)?;
    at_most(Format::Dot, MAX_DRAWN_CELLS, states * cells, "cells to draw", DRAW_PART)
}

/// Refuses a proof table that a compiler or a browser would choke on.
pub fn check_player(format: Format, table: &ProofTable) -> Result<(), Refusal> {
    let most = if format == Format::Html { 250_000 } else { 2_000_000 };
    at_most(format, most, table.states().len() as u64, "states", DRAW_PART)
}

/// Refuses a drawing of so many states, which was small enough with `turns` turns.
pub fn check_drawing(grid: Grid, states: usize, turns: usize) -> Result<(), Refusal> {
    let most = MAX_DRAWN_STATES.min(MAX_DRAWN_CELLS / grid.area() as u64);
    let refusal = Refusal::TooLargeToDraw { states: most, remedy: [Remedy::Depth(turns)] };
    if states as u64 <= most { Ok(()) } else { Err(refusal) }
}

fn at_most(
    format: Format,
    limit: u64,
    size: u64,
    unit: &'static str,
    remedies: &'static [Remedy],
) -> Result<(), Refusal> {
    match size <= limit {
        true => Ok(()),
        false => Err(Refusal::TooLarge { format: name(format), size, unit, limit, remedies }),
    }
}

fn name(format: Format) -> &'static str {
    match format {
        Format::States => "a state list",
        Format::Histories => "a list of histories",
        Format::Transitions => "a transition table",
        Format::Json => "JSON",
        Format::Dot => "Graphviz",
        Format::Jflap => "JFLAP",
        Format::C => "a C header",
        Format::Js => "a JavaScript module",
        Format::Html => "a web page",
    }
}

/// The paths from the start, counted without walking them.
fn history_count(automaton: &Automaton) -> u64 {
    let mut below = vec![0; automaton.ids().len()];
    for id in automaton.topological_order().into_iter().rev() {
        let counts = automaton.transitions(id).map(|(_, target)| below[target.index()]);
        below[id.index()] = counts.fold(1, u64::saturating_add);
    }
    below[0]
}
