//! A transition table: a header of `state`, `move`, `outcome` and the cells, then a row a state.

use super::graph::Graph;
use super::lines::{self, Row};
use super::{Import, cell, is_blank, optional_cell, optional_ending};
use crate::automaton::State;
use crate::game::{Cell, Grid, InputError};

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Name,
    Move,
    Outcome,
    Input(Cell),
    /// Someone's remarks, or a spreadsheet's margin.
    Other,
}

struct Header {
    /// `None` for any run of spaces.
    separator: Option<char>,
    columns: Vec<Column>,
}

pub fn has_header(text: &str) -> bool {
    lines::meaningful(text)
        .take(50)
        .any(|(_, line)| matches!(line, Row::Content(content) if is_header(&content)))
}

/// The cells tell it from a title above a state list, such as `state, history, move`.
fn is_header(content: &str) -> bool {
    let has =
        |wanted: &str| content.split(|c: char| !c.is_alphanumeric()).any(|word| word == wanted);
    let titles = ["state", "move", "outcome"].into_iter().filter(|title| has(title)).count();
    titles > 1 && ((has("1") && has("2")) || has("a1"))
}

pub fn read(text: &str, import: &mut Import) -> Result<(), InputError> {
    let grid = import.rules.grid();
    let (mut graph, mut first, mut header) = (Graph::default(), None, None);
    for (line, content) in lines::meaningful(text) {
        let on_line = |cause| InputError::on_line(line, cause);
        match (content, &header) {
            (Row::Heading(next), _) => {
                std::mem::take(&mut graph).finish(first, import)?;
                first = Some(next);
            }
            (Row::Content(content), _) if is_header(&content) => {
                header = Some(Header::parse(&content, grid).map_err(on_line)?);
            }
            (Row::Content(row), Some(header)) => {
                header.add_row(&row, line, grid, &mut graph).map_err(on_line)?
            }
            (Row::Content(_title), None) => {}
        }
    }
    graph.finish(first, import)
}

fn fields(row: &str, separator: Option<char>) -> Vec<&str> {
    match separator {
        Some(separator) if row.contains(separator) => row.split(separator).map(str::trim).collect(),
        _ => row.split_whitespace().collect(),
    }
}

impl Header {
    fn parse(content: &str, grid: Grid) -> Result<Header, InputError> {
        // Tabs may only line the columns up, so they separate only if each title has its own.
        let separates = |&by: &char| {
            let titles = fields(content, Some(by));
            let is_padded = by == '\t' && content.trim().contains("\t\t");
            content.contains(by)
                && !is_padded
                && titles.iter().any(|&title| title == "state" || title == "move")
        };
        let separator = [';', ',', '|', '\t'].into_iter().find(separates);
        let column = |title: &str| match title {
            "state" => Ok(Column::Name),
            "move" => Ok(Column::Move),
            "outcome" => Ok(Column::Outcome),
            _ if title.ends_with(|c: char| c.is_ascii_digit()) => {
                cell(grid, title).map(Column::Input)
            }
            _ => Ok(Column::Other),
        };
        let columns: Vec<Column> =
            fields(content, separator).into_iter().map(column).collect::<Result<_, _>>()?;
        let count = |wanted| columns.iter().filter(|&&column| column == wanted).count();
        if count(Column::Name) != 1 || count(Column::Move) != 1 || count(Column::Outcome) > 1 {
            return Err(InputError::new(
                "the header needs state, move and outcome once each, then the cells",
            ));
        }
        match grid.cells().find(|&cell| count(Column::Input(cell)) != 1) {
            Some(cell) => {
                Err(super::on_board(grid, format!("the header needs one column for cell {cell}")))
            }
            None => Ok(Header { separator, columns }),
        }
    }

    fn add_row(
        &self,
        row: &str,
        line: usize,
        grid: Grid,
        graph: &mut Graph,
    ) -> Result<(), InputError> {
        let fields = fields(row, self.separator);
        let needed = self
            .columns
            .iter()
            .rposition(|&column| column != Column::Other)
            .map_or(0, |last| last + 1);
        // Only a separator keeps the place of an empty field, and lets the last ones be left off.
        let is_separated = self.separator.is_some_and(|separator| row.contains(separator));
        let has_surplus = fields.iter().skip(self.columns.len()).any(|field| !field.is_empty());
        if has_surplus || (fields.len() < needed && !is_separated) {
            return Err(InputError::new(format!(
                "the header has {needed} columns and this row {}; write - for an empty one, and # before a comment",
                fields.len()
            )));
        }
        let row = || self.columns.iter().copied().zip(fields.iter().copied());
        let field =
            |wanted| row().find(|&(column, _)| column == wanted).map_or("", |(_, field)| field);
        let name = field(Column::Name);
        if is_blank(name) {
            return Err(InputError::new("this row has no state; give it a number or a name"));
        }
        let reply = optional_cell(grid, field(Column::Move))?;
        graph.add_state(
            name,
            State { reply, ending: optional_ending(field(Column::Outcome))? },
            line,
        )?;
        row().try_for_each(|(column, target)| match column {
            Column::Input(input) if !is_blank(target) => {
                graph.add_transition(name, input, target, line)
            }
            _ => Ok(()),
        })
    }
}
