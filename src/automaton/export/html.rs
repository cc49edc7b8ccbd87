//! One self-contained page that plays the table. Only numbers and fixed words are put into it.

use std::io::{self, Write};

use super::comma_separated;
use crate::automaton::Automaton;
use crate::game::{Mark, Rules};

const PAGE: &str = include_str!("page/page.html");
const STYLE: &str = include_str!("page/style.css");
const SCRIPTS: [&str; 3] = [
    include_str!("page/machine.js"),
    include_str!("page/drawing.js"),
    include_str!("page/play.js"),
];

pub fn write(rules: Rules, automata: &[(Mark, &Automaton)], out: &mut dyn Write) -> io::Result<()> {
    let page = PAGE.replace("@RULES@", &rules.to_string()).replace("/*STYLE*/", STYLE);
    let (width, height, win) = (rules.grid().width(), rules.grid().height(), rules.win());
    write!(out, "{page}<script>\n'use strict';\n")?;
    write!(out, "const TABLE = {{width:{width},height:{height},win:{win},automata:{{")?;
    for &(first, automaton) in automata {
        write!(out, "\n{first}:{{moves:[")?;
        for state in &automaton.states {
            write!(out, "{},", state.reply.map_or(0, |cell| cell.number()))?;
        }
        write!(out, "],\noutcomes:[")?;
        for state in &automaton.states {
            write!(out, "{},", state.ending.map_or(0, |ending| ending as u8 + 1))?;
        }
        write!(out, "],\noffsets:{:?},", automaton.starts)?;
        write!(out, "\ninputs:[{}],\ntargets:[", comma_separated(&automaton.inputs))?;
        automaton.targets.iter().try_for_each(|target| write!(out, "{},", target.index()))?;
        write!(out, "]}},")?;
    }
    writeln!(out, "}}}};\n{}</script>\n</body>\n</html>", SCRIPTS.join("\n"))
}
