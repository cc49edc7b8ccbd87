//! The JSON that `dump` writes. A state's `history` is only its name, and is not read.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::graph::Graph;
use super::lines::LineNumbers;
use super::{Import, cell, offset_in, optional_cell, optional_ending};
use crate::automaton::State;
use crate::game::{Grid, InputError, Mark, Rules};
use crate::system::text;

#[derive(Deserialize)]
struct Document<'a> {
    width: Option<Value>,
    height: Option<Value>,
    win: Option<Value>,
    #[serde(borrow)]
    automata: Automata<'a>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Automata<'a> {
    #[serde(borrow)]
    x_first: Option<States<'a>>,
    #[serde(borrow)]
    o_first: Option<States<'a>>,
}

/// Each state is kept as text at first, since that tells its line.
#[derive(Deserialize)]
struct States<'a> {
    #[serde(borrow)]
    states: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
struct Written {
    id: Value,
    #[serde(default, rename = "move")]
    reply: Value,
    #[serde(default)]
    outcome: Value,
    next: Option<Pairs>,
}

/// An object's members. A map would hide a key that is given twice.
#[derive(Default)]
struct Pairs(Vec<(String, Value)>);

pub fn read(text: &str, start: usize, import: &mut Import) -> Result<(), InputError> {
    let lines = LineNumbers::new(text);
    let document: Document = parse(&text[start..], lines.at(start))?;
    let given = import.rules.grid();
    let [width, height, win] = [document.width, document.height, document.win].map(count);
    let grid = Grid::new(width?.unwrap_or(given.width()), height?.unwrap_or(given.height()))?;
    match win? {
        Some(win) => import.rules = Rules::new(grid, win)?,
        None if grid != given => import.rules = Rules::standard(grid),
        None => {}
    }
    for (first, automaton) in
        [(Mark::X, document.automata.x_first), (Mark::O, document.automata.o_first)]
    {
        let mut graph = Graph::default();
        for raw in automaton.iter().flat_map(|automaton| &automaton.states) {
            let line = lines.at(offset_in(text, raw.get()));
            let state: Written = parse(raw.get(), line)?;
            state.add_to(&mut graph, grid, line).map_err(|cause| {
                InputError::on_line(
                    line,
                    cause.within(format!("in state {}", text::quote(&plain(&state.id)))),
                )
            })?;
        }
        graph.finish(Some(first), import)?;
    }
    Ok(())
}

fn parse<'a, T: Deserialize<'a>>(json: &'a str, line: usize) -> Result<T, InputError> {
    serde_json::from_str(json).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let cause: String = cause.chars().filter(|c| !c.is_control()).take(120).collect();
        let cause = format!("{cause}; the JSON must be laid out as a table is exported");
        InputError::on_line(line + error.line().saturating_sub(1), cause)
    })
}

/// `5`, `5.0` and `"5"` say the same.
fn plain(value: &Value) -> Cow<'_, str> {
    match value {
        Value::String(text) => text.into(),
        _ => value.to_string().trim_end_matches(".0").to_owned().into(),
    }
}

fn count(value: Option<Value>) -> Result<Option<usize>, InputError> {
    let refuse = |written: &str| {
        InputError::new(format!(
            "width, height and win are whole numbers, not {}",
            text::quote(written)
        ))
    };
    value
        .as_ref()
        .map(plain)
        .map(|written| written.parse().map_err(|_| refuse(&written)))
        .transpose()
}

impl Written {
    fn add_to(&self, graph: &mut Graph, grid: Grid, line: usize) -> Result<(), InputError> {
        let name = plain(&self.id);
        let reply = optional_cell(grid, &plain(&self.reply))?;
        graph.add_state(
            &name,
            State { reply, ending: optional_ending(&plain(&self.outcome))? },
            line,
        )?;
        for (input, target) in self.next.iter().flat_map(|pairs| &pairs.0) {
            if !target.is_null() {
                graph.add_transition(&name, cell(grid, input)?, &plain(target), line)?;
            }
        }
        Ok(())
    }
}

impl<'de> Deserialize<'de> for Pairs {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Pairs, D::Error> {
        deserializer.deserialize_map(Pairs::default())
    }
}

impl<'de> Visitor<'de> for Pairs {
    type Value = Pairs;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object from cells to states")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Pairs, A::Error> {
        while let Some(pair) = map.next_entry()? {
            self.0.push(pair);
        }
        Ok(self)
    }
}
