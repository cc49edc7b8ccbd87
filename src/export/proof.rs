//! A proof table as a list of states, and as JSON.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::layout::{heading, json_key, json_opening};
use crate::automaton::StateId;
use crate::automaton::proof::{Answer, ProofState, ProofTable};
use crate::game::{Cell, Lines, Mark, Rules, Symmetries, Symmetry, comma_separated};

fn inputs(cases: &[(Cell, Answer)]) -> Vec<Cell> {
    cases.iter().map(|case| case.0).collect()
}

pub(super) fn inputs_in_words(cases: &[(Cell, Answer)]) -> String {
    if cases.is_empty() { "any other cell".to_owned() } else { comma_separated(&inputs(cases)) }
}

pub(super) fn reply_in_words(answer: Answer) -> String {
    answer.reply.map_or("any free cell".to_owned(), |cell| cell.to_string())
}

fn target_in_words(answer: Answer, symmetries: &Symmetries) -> String {
    match answer.symmetry {
        Symmetry::IDENTITY => format!("({:03})", answer.target),
        symmetry => format!("({:03}) {}", answer.target, symmetries.name(symmetry)),
    }
}

fn line_cells(lines: &Lines, line: u16) -> Vec<Cell> {
    lines.get(usize::from(line)).to_vec()
}

/// A state's rule in words, a clause for each kind of input.
pub fn clauses(state: &ProofState, lines: &Lines, symmetries: &Symmetries) -> Vec<String> {
    match state {
        ProofState::Won(line) => {
            vec![format!("won with {}", comma_separated(&line_cells(lines, *line)))]
        }
        ProofState::Choice { .. } => {
            let clause = |(cases, answer)| {
                let (reply, target) = (reply_in_words(answer), target_in_words(answer, symmetries));
                format!("{}: play {reply}, go to {target}", inputs_in_words(cases))
            };
            state.answers().map(clause).collect()
        }
        ProofState::Pairing { pairs, rest } => {
            let pairs: Vec<String> = pairs.iter().map(|[a, b]| format!("{{{a},{b}}}")).collect();
            let paired = (!pairs.is_empty())
                .then(|| format!("a cell of {}: play its partner", pairs.join(" ")));
            let other =
                rest.map_or("play any free cell".to_owned(), |rest| format!("as in ({rest:03})"));
            paired.into_iter().chain([format!("any other cell: {other}")]).collect()
        }
        ProofState::Regions(regions) => {
            let clause = |(cells, target): &(Box<[Cell]>, StateId)| {
                format!("{}: as in ({target:03})", comma_separated(cells))
            };
            let other = "any other cell: play any free cell".to_owned();
            regions.iter().map(clause).chain([other]).collect()
        }
        ProofState::Potential(sets) => {
            let sets: Vec<String> = sets.iter().map(|set| comma_separated(set)).collect();
            vec![format!("any cell: play the heaviest cell of {}", sets.join(" "))]
        }
        ProofState::Distant(rest) => vec![
            "a cell of a pair around the opponent's two marks: play its partner".to_owned(),
            format!("any other cell: as in ({rest:03})"),
        ],
    }
}

/// The symmetries that have no name in words, and that a table's answers use.
fn used_symmetries(table: &ProofTable) -> Vec<Symmetry> {
    if table.rules().is_plain() {
        return Vec::new();
    }
    let mut is_used = vec![false; table.symmetries().all().len()];
    let answers = table.states().iter().flat_map(|state| state.answers().map(|(_, answer)| answer));
    answers
        .chain(table.entries().map(|(_, entry)| entry))
        .for_each(|answer| is_used[answer.symmetry.code()] = true);
    table.symmetries().all().skip(1).filter(|symmetry| is_used[symmetry.code()]).collect()
}

/// A field with every line of a game that is not plain, and its comma.
fn json_lines(rules: Rules) -> String {
    if rules.is_plain() {
        return String::new();
    }
    format!(r#""lines":{},"#, json!(Vec::from_iter(Lines::of(rules).iter())))
}

pub fn write_states(table: &ProofTable, out: &mut dyn Write) -> io::Result<()> {
    let (start, lines) = (table.start(), Lines::of(table.rules()));
    if !start.is_empty() {
        let (mover, waiter) = (comma_separated(&start.mover), comma_separated(&start.waiter));
        writeln!(out, "# the side to move has [{mover}], the other [{waiter}]")?;
    }
    for symmetry in used_symmetries(table) {
        let (name, images) =
            (table.symmetries().name(symmetry), table.symmetries().images(symmetry));
        writeln!(out, "# {name}, the cells from 1 on become {}", comma_separated(&images))?;
    }
    for (first, entry) in table.entries() {
        let opening = if first == Mark::O {
            format!("play {}, ", reply_in_words(entry))
        } else {
            String::new()
        };
        writeln!(
            out,
            "{}: {opening}go to {}",
            heading(first),
            target_in_words(entry, table.symmetries())
        )?;
    }
    table.ids().try_for_each(|id| {
        writeln!(
            out,
            "({id:03}) {}",
            clauses(table.state(id), &lines, table.symmetries()).join("; ")
        )
    })
}

pub fn write_json(table: &ProofTable, out: &mut dyn Write) -> io::Result<()> {
    let (rules, start, symmetries) = (*table.frame(), table.start(), table.symmetries());
    let lines = Lines::of(rules);
    let answer = |answer: Answer| json!({"reply": answer.reply, "symmetry": symmetries.name(answer.symmetry), "target": answer.target.number()});
    let entries: Value =
        table.entries().map(|(first, entry)| (json_key(first), answer(entry))).collect();
    let mut marks = json!({"mover": start.mover, "waiter": start.waiter});
    if rules.is_maker_breaker() {
        marks["mover_breaks"] = start.mover_breaks.into();
    }
    write!(
        out,
        "{}{}",
        json_opening(rules).replacen('{', r#"{"proof":true,"#, 1),
        json_lines(rules)
    )?;
    if !rules.is_plain() {
        let images = |symmetry| (symmetries.name(symmetry), json!(symmetries.images(symmetry)));
        write!(
            out,
            r#""symmetries":{},"#,
            Value::from_iter(used_symmetries(table).into_iter().map(images))
        )?;
    }
    let board = json!(table.rules().grid().sides());
    write!(out, r#""board":{board},"start":{marks},"entries":{entries},"states":["#)?;
    for id in table.ids() {
        let (number, kind) = (id.number(), table.state(id).kind());
        let state = match table.state(id) {
            ProofState::Won(line) => {
                json!({"id": number, "kind": kind, "line": line_cells(&lines, *line)})
            }
            ProofState::Choice { otherwise, .. } => {
                let case = |(cases, found)| {
                    let mut case = answer(found);
                    case["inputs"] = json!(inputs(cases));
                    case
                };
                let cases: Vec<Value> = table
                    .state(id)
                    .answers()
                    .filter(|found| !found.0.is_empty())
                    .map(case)
                    .collect();
                json!({"id": number, "kind": kind, "cases": cases, "any_other_cell": answer(*otherwise)})
            }
            ProofState::Pairing { pairs, rest } => {
                json!({"id": number, "kind": kind, "pairs": pairs, "any_other_cell": rest.map(StateId::number)})
            }
            ProofState::Regions(regions) => {
                let regions: Vec<Value> = regions
                    .iter()
                    .map(|(cells, to)| json!({"cells": cells, "target": to.number()}))
                    .collect();
                json!({"id": number, "kind": kind, "regions": regions})
            }
            ProofState::Potential(sets) => json!({"id": number, "kind": kind, "sets": sets}),
            ProofState::Distant(rest) => {
                json!({"id": number, "kind": kind, "any_other_cell": rest.number()})
            }
        };
        writeln!(out, "{}{state}", if id.index() == 0 { "\n" } else { "," })?;
    }
    writeln!(out, "]}}")
}
