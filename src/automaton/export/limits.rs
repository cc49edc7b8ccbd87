//! The sizes past which an export is of no use to the program or person who reads it.

use super::{Format, Refusal, jflap};
use crate::automaton::Automaton;
use crate::game::{Mark, Rules};

const SMALLER: &str =
    "try one automaton with --first, a table made with --prefer small, or --format json";
const DRAW_LESS: &str =
    "try one automaton with --first, or --format html, which draws a part at a time";

pub fn check(format: Format, rules: Rules, automata: &[(Mark, &Automaton)]) -> Result<(), Refusal> {
    let total = |count: fn(&Automaton) -> u64| {
        automata.iter().map(|(_, automaton)| count(automaton)).fold(0, u64::saturating_add)
    };
    let states = total(|automaton| automaton.states.len() as u64);
    let transitions = total(|automaton| automaton.targets.len() as u64);
    let cells = rules.grid().area() as u64;
    let at_most = |limit, size, unit, remedy| match size <= limit {
        true => Ok(()),
        false => Err(Refusal::TooLarge { format: name(format), size, unit, limit, remedy }),
    };
    if format != Format::Transitions {
        let longest = total(|automaton| automaton.depths().into_iter().max().unwrap_or(0) as u64);
        at_most(10_000, longest, "inputs in a row", "no game is that long: run generator verify")?;
    }
    match format {
        Format::States | Format::Json => Ok(()),
        Format::Histories => at_most(
            10_000_000,
            total(history_count),
            "lines",
            "leave out --histories to list each state once",
        ),
        Format::Transitions => at_most(
            200_000_000,
            states * cells,
            "entries",
            "use --format json, which lists only the transitions that exist",
        ),
        Format::Dot => {
            at_most(500, states, "states", DRAW_LESS)?;
            at_most(50_000, states * cells, "cells to draw", DRAW_LESS)
        }
        Format::Jflap => {
            at_most(
                jflap::LETTERS.len() as u64,
                cells,
                "cells, at a letter each",
                "use --format json",
            )?;
            at_most(2_000, states, "states", "use --format html, which draws a part at a time")
        }
        Format::C | Format::Html => at_most(2_000_000, transitions, "transitions", SMALLER),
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
        Format::Html => "a web page",
    }
}

/// The paths from the start, counted without walking them.
fn history_count(automaton: &Automaton) -> u64 {
    let mut below = vec![0; automaton.states.len()];
    for id in automaton.topological_order().into_iter().rev() {
        let counts = automaton.transitions(id).map(|(_, target)| below[target.index()]);
        below[id.index()] = counts.fold(1, u64::saturating_add);
    }
    below[0]
}
