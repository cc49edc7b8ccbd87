//! One C header: constant arrays of the narrowest type, and a step function.

use std::io::{self, Write};
use std::str::FromStr;

use crate::automaton::Automaton;
use crate::game::{InputError, Mark, Rules, refusal};

const TEMPLATE: &str = include_str!("header.h");

/// What every name in a header starts with, so that one program can hold several.
#[derive(Clone, Debug)]
pub struct Prefix(String);

impl Default for Prefix {
    fn default() -> Prefix {
        Prefix("ttt".to_owned())
    }
}

impl FromStr for Prefix {
    type Err = InputError;

    fn from_str(typed: &str) -> Result<Prefix, InputError> {
        let name = typed.trim().trim_end_matches('_');
        let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let refusal = || refusal!("a prefix is a letter, and then letters, digits or _");
        is_name.then(|| Prefix(name.to_ascii_lowercase())).ok_or_else(refusal)
    }
}

pub fn write(
    rules: Rules,
    automata: &[(Mark, &Automaton)],
    Prefix(prefix): &Prefix,
    out: &mut dyn Write,
) -> io::Result<()> {
    let layers = Some(rules.grid().layers()).filter(|&layers| layers > 1);
    let layers = layers.map(|layers| format!("\n#define TTT_LAYERS {layers}"));
    // The automata share the arrays, after a state 0 that has no move and no transitions.
    let (mut outputs, mut offsets) = (vec![0], vec![0, 0]);
    let (mut inputs, mut targets, mut starts) = (Vec::new(), Vec::new(), [0; 2]);
    for &(first, automaton) in automata {
        let base = outputs.len();
        starts[first.index()] = base;
        for id in automaton.ids() {
            let state = automaton.state(id);
            let outcome = state.ending.map_or(0, |ending| ending as usize + 1);
            outputs.push(state.reply.map_or(0, |cell| cell.number()) * 8 + outcome);
            for (input, target) in automaton.transitions(id) {
                inputs.push(input.number());
                targets.push(base + target.index());
            }
            offsets.push(inputs.len());
        }
    }
    let arrays =
        [("outputs", &outputs), ("offsets", &offsets), ("inputs", &inputs), ("targets", &targets)];
    let bytes: usize = arrays.iter().map(|(_, values)| values.len() * width(values)).sum();
    let fields = [
        ("@BYTES@", bytes.to_string()),
        ("@RULES@", rules.to_string()),
        ("@WIDTH@", rules.grid().width().to_string()),
        ("@HEIGHT@", rules.grid().height().to_string()),
        ("@LAYERS@", layers.unwrap_or_default()),
        ("@LINE@", rules.win().to_string()),
        ("@X_FIRST@", starts[0].to_string()),
        ("@O_FIRST@", starts[1].to_string()),
        ("@STATE@", narrowest(&[outputs.len() - 1])),
        ("@OFFSET@", narrowest(&offsets)),
        ("@ARRAYS@", arrays.map(|(name, values)| array(name, values)).join("\n")),
    ];
    let header =
        fields.iter().fold(TEMPLATE.to_owned(), |text, (field, value)| text.replace(field, value));
    let header = header
        .replace("@CHECKSUM@", &format!("{:#x}", crc32fast::hash(header.as_bytes())))
        .replace("ttt_", &format!("{prefix}_"))
        .replace("TTT_", &format!("{}_", prefix.to_ascii_uppercase()))
        .replace("@ROM@", "TTT_ROM");
    out.write_all(header.as_bytes())
}

/// The bytes that the greatest of the values needs.
fn width(values: &[usize]) -> usize {
    match values.iter().max() {
        None | Some(0..=0xff) => 1,
        Some(0x100..=0xffff) => 2,
        _ => 4,
    }
}

fn narrowest(values: &[usize]) -> String {
    format!("uint{}_t", 8 * width(values))
}

fn array(name: &str, values: &[usize]) -> String {
    // C has no empty arrays.
    let values = if values.is_empty() { &[0] } else { values };
    let element = narrowest(values);
    let row = |row: &[usize]| row.iter().map(|value| format!(" {value},")).collect::<String>();
    let rows: String = values.chunks(16).map(|values| format!("   {}\n", row(values))).collect();
    format!("static const TTT_STORED {element} ttt_{name}[{}] = {{\n{rows}}};", values.len())
}
