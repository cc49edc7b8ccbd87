//! A JFLAP Moore machine (`.jff`), laid out in a column a ply.

use std::io::{self, Write};

use super::layout::ranks;
use crate::automaton::{Automaton, StateId};
use crate::game::{Cell, Mark, Rules};

/// JFLAP reads its input a character at a time, so past nine cells each cell is a letter.
pub const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const COLUMN_WIDTH: usize = 320;
const ROW_HEIGHT: usize = 80;
const MARGIN: usize = 100;

pub fn write(
    rules: Rules,
    (first, automaton): (Mark, &Automaton),
    out: &mut dyn Write,
) -> io::Result<()> {
    let symbols = if rules.grid().area() <= 9 { "123456789" } else { LETTERS };
    let symbol = |cell: Cell| &symbols[cell.index()..=cell.index()];
    let output = |id: StateId| automaton.state(id).reply.map_or("", symbol);
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8" standalone="no"?>"#)?;
    writeln!(out, "<structure>\n  <type>moore</type>\n  <automaton>")?;
    let ranks = ranks(automaton);
    let height = ROW_HEIGHT * ranks.iter().map(Vec::len).max().unwrap_or(0);
    for (column, rank) in ranks.iter().enumerate() {
        for (row, &id) in rank.iter().enumerate() {
            let x = MARGIN + column * COLUMN_WIDTH;
            let y = MARGIN + height * (2 * row + 1) / (2 * rank.len());
            write!(out, r#"    <state id="{}" name="q{id}"><x>{x}.0</x><y>{y}.0</y>"#, id.index())?;
            if let Some(ending) = automaton.state(id).ending {
                write!(out, "<label>{}</label>", ending.name())?;
            }
            let initial = if id == automaton.start() { "<initial/>" } else { "" };
            writeln!(out, "{initial}<output>{}</output></state>", output(id))?;
        }
    }
    for id in automaton.ids() {
        for (input, target) in automaton.transitions(id) {
            // JFLAP sets a state's output again from every transition into it.
            writeln!(
                out,
                "    <transition><from>{}</from><to>{}</to><read>{}</read><transout>{}</transout></transition>",
                id.index(),
                target.index(),
                symbol(input),
                output(target)
            )?;
        }
    }
    let cells = &symbols[..rules.grid().area()];
    let mut note = format!("{rules}; {first} first; cells {cells}, row by row");
    if let Some((_, sets)) = rules.settings().iter().find(|(key, _)| *key == "sets") {
        note += &format!("; sets {sets}");
    }
    writeln!(out, "    <note><text>{note}</text><x>20.0</x><y>20.0</y></note>")?;
    writeln!(out, "  </automaton>\n</structure>")
}
