//! One C header: constant arrays of the narrowest type, and a step function.

use std::io::{self, Write};

use crate::automaton::Automaton;
use crate::game::{Mark, Rules};

const TEMPLATE: &str = include_str!("header.h");

pub fn write(rules: Rules, automata: &[(Mark, &Automaton)], out: &mut dyn Write) -> io::Result<()> {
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
    let fields = [
        ("@RULES@", rules.to_string()),
        ("@WIDTH@", rules.grid().width().to_string()),
        ("@HEIGHT@", rules.grid().height().to_string()),
        ("@LINE@", rules.win().to_string()),
        ("@X_FIRST@", starts[0].to_string()),
        ("@O_FIRST@", starts[1].to_string()),
        ("@STATE@", narrowest(outputs.len() - 1).to_owned()),
        ("@OFFSET@", narrowest(inputs.len()).to_owned()),
        ("@ARRAYS@", arrays.map(|(name, values)| array(name, values)).join("\n")),
    ];
    let header =
        fields.iter().fold(TEMPLATE.to_owned(), |text, (field, value)| text.replace(field, value));
    out.write_all(header.as_bytes())
}

fn narrowest(greatest: usize) -> &'static str {
    match greatest {
        0..=0xff => "uint8_t",
        0x100..=0xffff => "uint16_t",
        _ => "uint32_t",
    }
}

fn array(name: &str, values: &[usize]) -> String {
    // C has no empty arrays.
    let values = if values.is_empty() { &[0] } else { values };
    let element = narrowest(values.iter().copied().max().unwrap_or(0));
    let row = |row: &[usize]| row.iter().map(|value| format!(" {value},")).collect::<String>();
    let rows: String = values.chunks(16).map(|values| format!("   {}\n", row(values))).collect();
    format!("static const TTT_ROM {element} ttt_{name}[{}] = {{\n{rows}}};", values.len())
}
