//! One self-contained page that plays the table. Only numbers and fixed words are put into it.

use std::io::{self, Write};

use super::layout::{json_key, json_opening};
use super::proof;
use crate::automaton::Automaton;
use crate::automaton::proof::ProofTable;
use crate::game::{Mark, Rules, comma_separated};

const PAGE: &str = include_str!("page/page.html");
const STYLE: &str = concat!(include_str!("page/shared.css"), include_str!("page/style.css"));
/// Each comes after those that it imports, so that together they are one module.
const MODULES: [&str; 13] = [
    include_str!("page/dom.js"),
    include_str!("page/shape.js"),
    include_str!("page/viewport.js"),
    include_str!("page/board.js"),
    include_str!("page/diagram.js"),
    include_str!("page/lines.js"),
    include_str!("page/plain.js"),
    include_str!("page/proof.js"),
    include_str!("page/path.js"),
    include_str!("page/query.js"),
    include_str!("page/list.js"),
    include_str!("page/map.js"),
    include_str!("page/play.js"),
];

pub fn write(rules: Rules, automata: &[(Mark, &Automaton)], out: &mut dyn Write) -> io::Result<()> {
    write_page(rules, out, |out| {
        write!(out, r#"{}{}"automata":{{"#, json_opening(rules), proof::json_lines(rules))?;
        for (index, &(first, automaton)) in automata.iter().enumerate() {
            writeln!(out, r#"{}"{}":"#, if index == 0 { "" } else { "," }, json_key(first))?;
            write_columns(automaton, out)?;
        }
        write!(out, "}}}}")
    })
}

pub fn write_proof(table: &ProofTable, out: &mut dyn Write) -> io::Result<()> {
    write_page(table.rules(), out, |out| proof::write_json(table, out))
}

fn write_page(
    rules: Rules,
    out: &mut dyn Write,
    write_table: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let page = PAGE.replace("@RULES@", &rules.to_string()).replace("/*STYLE*/", STYLE);
    write!(out, r#"{page}<script id="table" type="application/json">"#)?;
    write_table(out)?;
    writeln!(out, "</script>\n<script type=\"module\">")?;
    let lines = MODULES.into_iter().flat_map(str::lines);
    for line in lines.filter(|line| !line.starts_with("import ")) {
        writeln!(out, "{line}")?;
    }
    writeln!(out, "</script>\n</body>\n</html>")
}

/// An array for each field, which is several times smaller than the JSON export.
fn write_columns(automaton: &Automaton, out: &mut dyn Write) -> io::Result<()> {
    fn array(numbers: impl Iterator<Item = usize>) -> serde_json::Value {
        numbers.collect()
    }
    let states = || automaton.states.iter();
    write!(
        out,
        r#"{{"moves":{},"outcomes":{},"offsets":{:?},"inputs":[{}],"targets":{}}}"#,
        array(states().map(|state| state.reply.map_or(0, |cell| cell.number()))),
        array(states().map(|state| state.ending.map_or(0, |ending| ending as usize + 1))),
        automaton.starts,
        comma_separated(&automaton.inputs),
        array(automaton.targets.iter().map(|target| target.index())),
    )
}
