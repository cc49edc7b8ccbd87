//! The JSON that `dump` writes. A state's `history` is only its name, and is not read.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::Mistakes;
use super::context::{Import, MAX_ROW, offset_in, too_long};
use super::field::{cell, optional_cell, optional_ending};
use super::graph::Graph;
use super::lines::LineNumbers;
use crate::automaton::State;
use crate::game::{Grid, InputError, Mark, Rules, refusal};
use crate::system::text;

#[derive(Deserialize)]
struct Document<'a> {
    #[serde(borrow)]
    width: Option<&'a RawValue>,
    height: Option<&'a RawValue>,
    win: Option<&'a RawValue>,
    layers: Option<&'a RawValue>,
    sets: Option<&'a RawValue>,
    wrap: Option<&'a RawValue>,
    maker_breaker: Option<&'a RawValue>,
    misere: Option<&'a RawValue>,
    marks: Option<&'a RawValue>,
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

/// Whatever may be large stays text until it is needed, so that it takes no memory.
#[derive(Deserialize)]
struct States<'a> {
    #[serde(borrow)]
    states: &'a RawValue,
}

#[derive(Deserialize)]
struct Written {
    id: Value,
    #[serde(default, rename = "move")]
    reply: Value,
    #[serde(default)]
    outcome: Value,
    next: Option<Box<RawValue>>,
}

impl Document<'_> {
    /// What it leaves unsaid is as `given`, unless it names another board.
    fn rules(&self, given: Rules) -> Result<Rules, InputError> {
        let [width, height, layers, win] =
            [self.width, self.height, self.layers, self.win].map(count);
        let grid = Grid::new(
            width?.unwrap_or(given.grid().width()),
            height?.unwrap_or(given.grid().height()),
        )?;
        let usual_layers =
            if grid.sides() == given.grid().sides() { given.grid().layers() } else { 1 };
        let mut settings =
            vec![("size", grid.with_layers(layers?.unwrap_or(usual_layers))?.to_string())];
        settings.extend(win?.filter(|_| self.sets.is_none()).map(|win| ("win", win.to_string())));
        let others = [
            ("sets", self.sets),
            ("wrap", self.wrap),
            ("maker-breaker", self.maker_breaker),
            ("misere", self.misere),
            ("marks", self.marks),
        ];
        settings
            .extend(others.into_iter().filter_map(|(key, raw)| Some((key, raw?.get().to_owned()))));
        given.with_settings(&settings).map_err(|(_, cause)| cause)
    }
}

pub fn read(text: &str, start: usize, import: &mut Import) -> Result<(), InputError> {
    let mut lines = LineNumbers::new(text);
    let document: Document = serde_json::from_str(&text[start..]).map_err(|error| {
        let line = lines.at(start) + error.line().saturating_sub(1);
        malformed(error).on_line(line)
    })?;
    import.rules = document.rules(import.rules)?;
    let grid = import.rules.grid();
    for (first, automaton) in
        [(Mark::X, document.automata.x_first), (Mark::O, document.automata.o_first)]
    {
        let mut graph = Graph::default();
        let Some(States { states }) = automaton else { continue };
        let (first_line, mut fatal) = (lines.at(offset_in(text, states.get())), Ok(()));
        let add = |_, raw: &RawValue| {
            let line = lines.at(offset_in(text, raw.get()));
            let added = match raw.get().len() {
                ..=MAX_ROW => serde_json::from_str::<Written>(raw.get()).map_err(malformed),
                _ => Err(too_long("this state")),
            };
            if let Some(state) = import.mistakes.check(line, added) {
                state.add_to(&mut graph, grid, line, &mut import.mistakes);
            }
            fatal = graph.check_room(import);
            fatal.is_ok() && !import.mistakes.is_flood()
        };
        let listed = states.deserialize_seq(Each("a list", add));
        fatal?;
        if import.mistakes.is_flood() {
            return Err(refusal!("reading stopped there"));
        }
        listed.map_err(|error| malformed(error).on_line(first_line))?;
        graph.finish(Some(first), import)?;
    }
    Ok(())
}

fn malformed(error: serde_json::Error) -> InputError {
    refusal!("{}; the JSON must be laid out as a table is exported", cause(&error))
}

/// A JSON error without its place, and fit for one line.
pub fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    cause.chars().filter(|c| !c.is_control()).take(120).collect()
}

/// Hands over the items of a list, or an object's with their keys, until the function says `false`.
/// The text names what is expected. A map would hide a key that is given twice.
pub struct Each<F>(pub &'static str, pub F);

impl<'de, F: FnMut(Option<String>, &RawValue) -> bool> Visitor<'de> for Each<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        while items.next_element::<&RawValue>()?.is_some_and(|raw| self.1(None, raw)) {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        while items.next_entry::<_, &RawValue>()?.is_some_and(|(key, raw)| self.1(Some(key), raw)) {
        }
        Ok(())
    }
}

/// `5`, `5.0` and `"5"` say the same.
pub fn plain(value: &Value) -> Cow<'_, str> {
    match value {
        Value::String(text) => text.into(),
        _ => value.to_string().trim_end_matches(".0").to_owned().into(),
    }
}

fn count(raw: Option<&RawValue>) -> Result<Option<usize>, InputError> {
    let whole = |written: &str| {
        let number = written.trim_matches('"').trim_end_matches(".0").parse();
        number.map_err(|_| {
            refusal!("width, height and win are whole numbers, not {}", text::quote(written))
        })
    };
    raw.map(RawValue::get).map(whole).transpose()
}

impl Written {
    fn add_to(&self, graph: &mut Graph, grid: Grid, line: usize, mistakes: &mut Mistakes) {
        let name = plain(&self.id);
        let (named, place) = (graph.name(&name, line), format!("in state {}", text::quote(&name)));
        let mut report = |mistake: InputError| mistakes.add(line, mistake.within(&place));
        let reply = optional_cell(grid, &plain(&self.reply)).map_err(&mut report).unwrap_or(None);
        let ending = optional_ending(&plain(&self.outcome)).map_err(&mut report).unwrap_or(None);
        graph.add_state(named, State { reply, ending }, line).unwrap_or_else(&mut report);
        let add = |input: Option<String>, target: &RawValue| {
            if let Ok(Some(target)) = serde_json::from_str(target.get()) {
                let target = graph.name(&plain(&target), line);
                let input = cell(grid, &input.unwrap_or_default());
                input
                    .and_then(|input| graph.add_transition(named, input, target))
                    .unwrap_or_else(&mut report);
            }
            true
        };
        let read = self
            .next
            .as_ref()
            .map(|next| next.deserialize_map(Each("an object from cells to states", add)));
        read.transpose().map_err(malformed).map_err(report).ok();
    }
}
