//! A player in one C header. The `.h` files here are its parts, with `@FIELD@` for what varies.

use std::io::{self, Write};
use std::str::FromStr;

use super::packed::Packed;
use super::promise;
use crate::automaton::proof::{ProofState, ProofTable};
use crate::automaton::{Strategy, Table};
use crate::game::{Cell, InputError, Lines, Mark, Position, refusal};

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

/// The parts so far, and the bytes that their arrays take.
#[derive(Default)]
struct Header {
    text: String,
    bytes: usize,
}

pub fn write(table: &Strategy, Prefix(prefix): &Prefix, out: &mut dyn Write) -> io::Result<()> {
    let mut header = Header::default();
    header.board(table);
    match table {
        Strategy::Plain(table) => header.plain(table),
        Strategy::Proof(table) => header.proof(table),
    }
    let mut whole = Header::default();
    let fields = [
        ("RULES", table.rules().to_string()),
        ("PROMISES", promise::sentences(table).join("\n * ")),
        ("BYTES", header.bytes.to_string()),
        ("CHECKSUM", format!("{:#x}", crc32fast::hash(header.text.as_bytes()))),
        ("PARTS", header.text + include_str!("player.h")),
    ];
    whole.add(include_str!("frame.h"), &fields, &[]);
    let text = whole
        .text
        .replace("ttt_", &format!("{prefix}_"))
        .replace("TTT_", &format!("{}_", prefix.to_ascii_uppercase()))
        .replace("@ROM@", "TTT_ROM");
    out.write_all(text.as_bytes())
}

impl Header {
    fn add(&mut self, part: &str, fields: &[(&str, String)], arrays: &[(&str, &[usize])]) {
        let fill = |text: String, (field, value): &(&str, String)| {
            text.replace(&format!("@{field}@"), value)
        };
        let written = Vec::from_iter(arrays.iter().map(|(name, values)| array(name, values)));
        self.text +=
            &fields.iter().fold(part.to_owned(), fill).replace("@ARRAYS@", &written.join("\n"));
        self.text.push('\n');
        self.bytes += arrays.iter().map(|(_, values)| values.len() * width(values)).sum::<usize>();
    }

    fn board(&mut self, table: &Strategy) {
        let (rules, start) = (table.rules(), table.start_position(Mark::O));
        let (grid, lines) = (rules.grid(), Lines::of(rules));
        let padded =
            |set: &[Cell]| numbers(set).into_iter().chain([0].repeat(rules.win() - set.len()));
        let sets = Vec::from_iter(lines.iter().flat_map(padded));
        let set_up = Mark::BOTH.map(|mark| [numbers(&start.cells_of(mark)), vec![0]].concat());
        let breaker = start.breaker().map_or(0, |mark| if mark == Mark::O { 1 } else { 2 });
        let fields = [
            ("WIDTH", grid.width()),
            ("HEIGHT", grid.height()),
            ("LAYERS", grid.layers()),
            ("CELLS", grid.area()),
            ("LINE", rules.win()),
            ("SETS", lines.count()),
            ("MISERE", rules.is_misere().into()),
            ("BREAKER", breaker),
            ("MARKS", rules.marks().unwrap_or(0)),
            ("PLIES", Position::MAX_PLIES),
            // Room for 2^K, added up over both sides' sets.
            ("WORDS", (rules.win() + 1 + (2 * lines.count() + 1).ilog2() as usize).div_ceil(32)),
        ];
        let mut fields = Vec::from(fields.map(|(field, number)| (field, number.to_string())));
        fields.push(("CELL", narrowest(&[grid.area()])));
        let arrays =
            [("sets", &sets[..]), ("set_up_first", &set_up[1]), ("set_up_second", &set_up[0])];
        self.add(include_str!("board.h"), &fields, &arrays);
        self.add(include_str!("weights.h"), &fields, &[]);
    }

    fn plain(&mut self, table: &Table) {
        // The automata share the arrays, after a state 0 that has no move and no transitions.
        let (mut outputs, mut offsets) = (vec![0], vec![0, 0]);
        let (mut inputs, mut targets, mut starts) = (Vec::new(), Vec::new(), [0; 2]);
        for (first, automaton) in table.automata() {
            let base = outputs.len();
            starts[first.index()] = base;
            for id in automaton.ids() {
                let state = automaton.state(id);
                let outcome = state.ending.map_or(0, |ending| ending as usize + 1);
                outputs.push(state.reply.map_or(0, Cell::number) * 8 + outcome);
                for (input, target) in automaton.transitions(id) {
                    inputs.push(input.number());
                    targets.push(base + target.index());
                }
                offsets.push(inputs.len());
            }
        }
        let fields = [
            ("X_FIRST", starts[0].to_string()),
            ("O_FIRST", starts[1].to_string()),
            ("STATE", narrowest(&[outputs.len() - 1])),
            ("OFFSET", narrowest(&offsets)),
        ];
        let arrays = [
            ("outputs", &outputs[..]),
            ("offsets", &offsets),
            ("inputs", &inputs),
            ("targets", &targets),
        ];
        self.add(include_str!("plain.h"), &fields, &arrays);
    }

    fn proof(&mut self, table: &ProofTable) {
        let packed = Packed::new(table);
        let is_distant = table.states().iter().any(|state| matches!(state, ProofState::Distant(_)));
        if is_distant {
            self.add(include_str!("distant.h"), &[], &[]);
        }
        let greatest = packed.bytes.len().max(packed.cells.len() << packed.span_bits());
        let fields = [
            ("X_FIRST", packed.entries[0].to_string()),
            ("O_FIRST", packed.entries[1].to_string()),
            ("NUMBER", narrowest(&[0x100, greatest, packed.images.len(), packed.composed.len()])),
            ("ROW", (packed.cells.len() + 1).to_string()),
            ("NAMED", packed.named.to_string()),
            ("SPAN_BITS", packed.span_bits().to_string()),
            ("CURSORS", packed.cursors.to_string()),
            ("DISTANT", u8::from(is_distant).to_string()),
        ];
        let states = Vec::from_iter(packed.bytes.iter().map(|&byte| usize::from(byte)));
        let arrays = [
            ("states", &states[..]),
            ("images", &packed.images),
            ("composed", &packed.composed),
            ("spans", &packed.spans),
        ];
        self.add(include_str!("proof.h"), &fields, &arrays);
    }
}

fn numbers(cells: &[Cell]) -> Vec<usize> {
    cells.iter().map(|cell| cell.number()).collect()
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
    let row = |row: &[usize]| row.iter().map(|value| format!("{value},")).collect::<String>();
    let rows: String = values.chunks(24).map(|values| format!("    {}\n", row(values))).collect();
    format!("static const TTT_STORED {element} ttt_{name}[{}] = {{\n{rows}}};", values.len())
}
