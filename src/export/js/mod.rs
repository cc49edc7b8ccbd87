//! A player in one JavaScript module. The `.js` files here are its parts, and the page uses them too.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::packed::Packed;
use super::promise;
use crate::automaton::{Automaton, Strategy};
use crate::game::{Cell, Lines, Mark};

/// What steps a table. Each comes after those that it imports, so that together they are one module.
pub const STEPPER: [&str; 5] = [
    include_str!("rules.js"),
    include_str!("plain.js"),
    include_str!("packed.js"),
    include_str!("proof.js"),
    include_str!("stepper.js"),
];

pub fn write(table: &Strategy, out: &mut dyn Write) -> io::Result<()> {
    let packed = table.as_proof().map(Packed::new);
    let parts = joined(STEPPER.into_iter().chain([include_str!("player.js")]));
    let module = include_str!("frame.txt")
        .replace("@RULES@", &table.rules().to_string())
        .replace("@PROMISES@", &promise::sentences(table).join("\n// "))
        .replace("@PARTS@", &parts)
        .replace("@TABLE@", &table_json(table, packed.as_ref()).to_string());
    out.write_all(module.as_bytes())
}

/// The code of some modules, with nothing imported or exported.
pub fn joined<'a>(modules: impl Iterator<Item = &'a str>) -> String {
    let is_import = |line: &str| line.starts_with("import ") || line.starts_with("/** @import ");
    let lines =
        modules.flat_map(|module| module.lines().chain([""])).filter(|line| !is_import(line));
    lines.map(|line| line.strip_prefix("export ").unwrap_or(line).to_owned() + "\n").collect()
}

/// The `Table` of `stepper.js`. Only numbers and fixed words are in it.
pub fn table_json(table: &Strategy, packed: Option<&Packed>) -> Value {
    let (rules, start) = (table.rules(), table.start_position(Mark::O));
    let indices = |cells: &[Cell]| Value::from_iter(cells.iter().map(|cell| cell.index()));
    let mut json = json!({
        "width": rules.grid().width(),
        "height": rules.grid().height(),
        "layers": rules.grid().layers(),
        "win": rules.win(),
        "sets": (!rules.is_plain()).then(|| Value::from_iter(Lines::of(rules).iter().map(indices))),
        "isMisere": rules.is_misere(),
        "breaker": start.breaker().map(|mark| if mark == Mark::O { "first" } else { "second" }),
        "kept": rules.marks(),
        "setUp": [indices(&start.cells_of(Mark::O)), indices(&start.cells_of(Mark::X))],
    });
    if let Strategy::Plain(plain) = table {
        let automata =
            plain.automata().map(|(first, automaton)| (first.to_string(), columns(automaton)));
        json["automata"] = automata.collect();
    }
    if let Some(packed) = packed {
        json["proof"] = json!({
            "entries": {"X": packed.entries[0], "O": packed.entries[1]},
            "named": packed.named,
            "composed": packed.composed,
            "images": Vec::from_iter(packed.images.chunks(packed.cells.len() + 1)),
            "spans": packed.spans,
            "spanBits": packed.span_bits(),
            "states": BASE64_STANDARD.encode(&packed.bytes),
        });
    }
    json
}

/// An array for each field, which is several times smaller than the JSON export.
fn columns(automaton: &Automaton) -> Value {
    let states = || automaton.states.iter();
    json!({
        "moves": Value::from_iter(states().map(|state| state.reply.map_or(0, Cell::number))),
        "outcomes": Value::from_iter(states().map(|state| state.ending.map_or(0, |end| end as usize + 1))),
        "offsets": automaton.starts,
        "inputs": automaton.inputs,
        "targets": Value::from_iter(automaton.targets.iter().map(|target| target.index())),
    })
}
