//! The table as one JSON object, written a state at a time.

use std::io::{self, Write};

use super::layout::{json_key, json_opening};
use crate::automaton::{Automaton, Names};
use crate::game::{Mark, Rules, comma_separated};

pub fn write(rules: Rules, automata: &[(Mark, &Automaton)], out: &mut dyn Write) -> io::Result<()> {
    let comma = |index: usize| if index == 0 { "" } else { "," };
    write!(out, r#"{}"automata":{{"#, json_opening(rules))?;
    for (index, &(first, automaton)) in automata.iter().enumerate() {
        write!(out, r#"{}"{}":{{"states":["#, comma(index), json_key(first))?;
        let names = Names::new(automaton);
        for id in automaton.ids() {
            let state = automaton.state(id);
            write!(
                out,
                r#"{}{{"id":{id},"history":[{}],"move":{},"outcome":{},"next":{{"#,
                comma(id.index()),
                comma_separated(&names.history(id)),
                serde_json::json!(state.reply),
                serde_json::json!(state.ending.map(|ending| ending.name())),
            )?;
            for (index, (input, target)) in automaton.transitions(id).enumerate() {
                write!(out, r#"{}"{input}":{target}"#, comma(index))?;
            }
            write!(out, "}}}}")?;
        }
        write!(out, "]}}")?;
    }
    writeln!(out, "}}}}")
}
