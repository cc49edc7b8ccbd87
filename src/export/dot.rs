//! Graphviz graphs. A state is a picture of the first board that reaches it, or of its pattern.

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::drawing::{Drawing, Node, PLAIN_LEGEND, Pattern, Shade, Tile};
use super::layout::{arrows, ranks};
use super::proof::{inputs_in_words, reply_in_words};
use crate::automaton::proof::{Answer, ProofState, ProofTable};
use crate::automaton::{Automaton, Ending, Names, StateId};
use crate::game::{Grid, Mark, Rules, Symmetry, comma_separated};

fn begin(title: &str, legend: &str, out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        r#"digraph automaton {{
  graph [rankdir=LR, nodesep=0.1, ranksep=1.7, fontname="Helvetica", labelloc=t, bgcolor=white];
  node [shape=plain, fontname="Helvetica", fontsize=9];
  edge [fontname="Helvetica", fontsize=11, arrowsize=0.6];
  label="{title}. {legend}";"#
    )
}

pub(super) fn write(
    rules: Rules,
    automata: &[(Mark, &Automaton)],
    out: &mut dyn Write,
) -> io::Result<()> {
    let orders: Vec<String> = automata.iter().map(|(first, _)| format!("{first} first")).collect();
    begin(&format!("{rules}, {}", orders.join(" and ")), PLAIN_LEGEND, out)?;
    for &(first, automaton) in automata {
        let node = |id: StateId| format!("{}{id}", ["x", "o"][first.index()]);
        let (grid, names) = (rules.grid(), Names::new(automaton));
        for rank in ranks(automaton) {
            writeln!(out, "  {{ rank=same;")?;
            for id in rank {
                let moves =
                    names.history(id).into_iter().zip((0..).map(|ply| first.after_turns(ply)));
                let mut drawn = Node::plain(rules, automaton, id, moves.collect());
                drawn.tiles.iter_mut().for_each(|tile| tile.label.clear());
                let picture = picture(grid, &drawn);
                let history = comma_separated(&names.history(id));
                writeln!(
                    out,
                    r#"    {} [tooltip="({id:03}){history}", label=<{picture}>];"#,
                    node(id)
                )?;
            }
            writeln!(out, "  }}")?;
        }
        for id in automaton.ids() {
            for (target, inputs) in arrows(automaton, id) {
                let (from, to, label) = (node(id), node(target), comma_separated(&inputs));
                let (ink, _) = colours(automaton.state(target).ending);
                writeln!(
                    out,
                    r#"  {from} -> {to} [label="{label}", color="{ink}99", fontcolor="{ink}"];"#
                )?;
            }
        }
    }
    writeln!(out, "}}")
}

/// Ink and background.
pub(super) fn colours(ending: Option<Ending>) -> (&'static str, &'static str) {
    match ending {
        None => ("#222222", "#ffffff"),
        Some(Ending::Win) => ("#1b7a3a", "#c9efd2"),
        Some(Ending::Draw) => ("#2359a8", "#d3e3fa"),
        Some(Ending::Loss) => ("#b3261e", "#f9d2cf"),
        Some(Ending::Open) => ("#7440a8", "#e8daf7"),
    }
}

/// Graphviz can lead an arrow past a row, so each state is written once.
pub fn write_drawing(drawing: &Drawing, out: &mut dyn Write) -> io::Result<()> {
    let (Drawing { grid, title, legend, rows }, mut written) = (drawing, BTreeSet::new());
    begin(title, legend, out)?;
    for (turn, row) in rows.iter().enumerate() {
        for node in row.iter().filter(|node| written.insert(node.id)) {
            writeln!(out, "  {} [label=<{}>];", node.id, picture(*grid, node))?;
            for (label, place) in &node.arrows {
                let target = rows[turn + 1][*place].id;
                writeln!(out, r#"  {} -> {target} [label="{label}"];"#, node.id)?;
            }
        }
    }
    writeln!(out, "}}")
}

fn picture(grid: Grid, node: &Node) -> String {
    let ((ink, background), caption) = (colours(node.ending), node.caption());
    let mut html = format!(
        r#"<table border="0" cellborder="1" cellspacing="0" cellpadding="0" color="{ink}" bgcolor="{background}"><tr><td colspan="{}" border="0">{caption}</td></tr>"#,
        grid.columns() + grid.layers() - 1
    );
    let square = |tile: &Tile| {
        let fill = if tile.shade == Shade::Plain { background } else { tile.shade.colour() };
        let label = if tile.label.is_empty() { " " } else { &tile.label };
        let text = tile.mark.map_or(label, |mark| ["X", "O"][mark.index()]);
        format!(r#"<td width="14" height="14" bgcolor="{fill}">{text}</td>"#)
    };
    for row in grid.rows() {
        let squares: Vec<String> = row.map(|cell| square(&node.tiles[cell.index()])).collect();
        let layers: Vec<String> = squares.chunks(grid.width()).map(<[String]>::concat).collect();
        html += &format!("<tr>{}</tr>", layers.join(r#"<td width="7" border="0"></td>"#));
    }
    html + "</table>"
}

/// Each state is drawn as its pattern, which the checker works out.
pub(super) fn write_proof(
    table: &ProofTable,
    pattern: Pattern,
    out: &mut dyn Write,
) -> io::Result<()> {
    let legend =
        "Arrows read X's cell / O's reply. Grey cells do not matter; equal letters are a pair.";
    begin(&table.rules().to_string(), legend, out)?;
    let label = |inputs: String, answer: Answer| match answer.symmetry {
        Symmetry::IDENTITY => format!("{inputs}{}", reply_in_words(answer)),
        symmetry => {
            format!(r"{inputs}{}\n{}", reply_in_words(answer), table.symmetries().name(symmetry))
        }
    };
    for (first, entry) in table.entries() {
        let opening = if first == Mark::O { label(String::new(), entry) } else { String::new() };
        writeln!(out, r#"  {first} [label="{first} first", fontsize=12];"#)?;
        writeln!(out, r#"  {first} -> {} [label="{opening}"];"#, entry.target)?;
    }
    for id in table.ids() {
        let state = table.state(id);
        writeln!(
            out,
            "  {id} [label=<{}>];",
            picture(table.rules().grid(), &Node::of_proof(table, id, pattern))
        )?;
        for (cases, answer) in state.answers() {
            let label = label(format!("{} / ", inputs_in_words(cases)), answer);
            writeln!(out, r#"  {id} -> {} [label="{label}"];"#, answer.target)?;
        }
        if !matches!(state, ProofState::Choice { .. }) {
            let label =
                if let ProofState::Regions(_) = state { "its region" } else { "any other cell" };
            state.targets().try_for_each(|part| {
                writeln!(out, r#"  {id} -> {part} [label="{label}", style=dashed];"#)
            })?;
        }
    }
    writeln!(out, "}}")
}
