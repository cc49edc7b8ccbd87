//! A board as people draw it: `xoo/oxx/xo.`, rows on lines, or a nested list.

use super::{Game, Grid, InputError, Mark, Position, Rules};
use crate::system::text;

/// Marks on a grid, not yet checked against any rules.
#[derive(Clone, Debug)]
pub struct Diagram {
    grid: Grid,
    marks: Vec<Option<Mark>>,
}

type Rows = Vec<Vec<String>>;

impl Diagram {
    /// Reads a board. Its size is `expected` if that is given, else whatever was drawn.
    pub fn parse(typed: &str, expected: Option<Grid>) -> Result<Diagram, InputError> {
        let folded = text::fold(&text::decode(typed.as_bytes()));
        let mut rows =
            if folded.contains('[') { listed_rows(&folded) } else { unpadded(drawn_rows(&folded)) };
        if let [cells] = &rows[..] {
            let width = expected.map_or(cells.len().isqrt(), Grid::width).max(1);
            rows = cells.chunks(width).map(<[String]>::to_vec).collect();
        }
        // A zero is the letter O beside other blanks; without them it may be the blank itself.
        let zero_is_o = rows.iter().flatten().any(|cell| is_blank(cell));
        let mark = |cell: &String| match cell.as_str() {
            blank if is_blank(blank) => Ok(None),
            "0" if !zero_is_o => {
                Err("0 could be the mark O or a free cell; use o or a dot".to_owned())
            }
            mark => mark.parse().map(Some).map_err(|_| {
                format!("{} is not a cell; use x, o, or a dot for a free one", text::quote(mark))
            }),
        };
        let marks: Result<Vec<_>, _> = rows.iter().flatten().map(mark).collect();
        let marks = marks.map_err(InputError::new)?;
        let width = rows.first().map_or(0, Vec::len);
        if let Some(odd) = rows.iter().position(|row| row.len() != width) {
            return Err(InputError::new(format!(
                "row {} has {} cells but row 1 has {width}; write a dot for each free cell",
                odd + 1,
                rows[odd].len()
            )));
        }
        let drawn = Grid::new(width, rows.len()).map_err(|cause| {
            InputError::new(format!("that board is {width}x{}, but {cause}", rows.len()))
        });
        match (drawn?, expected) {
            (grid, Some(expected)) if grid != expected => {
                Err(InputError::new(format!("that board is {grid}, not {expected}")))
            }
            (grid, _) => Ok(Diagram { grid, marks }),
        }
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The position drawn, if a game could reach it. With equal counts `first` is to move.
    pub fn position(&self, rules: Rules, first: Mark) -> Result<Position, InputError> {
        let impossible = |why: String| Err(InputError::new(format!("impossible position: {why}")));
        let count = |mark| self.marks.iter().filter(|&&held| held == Some(mark)).count();
        let (x, o) = (count(Mark::X), count(Mark::O));
        let to_move = match x as isize - o as isize {
            0 => first,
            1 => Mark::O,
            -1 => Mark::X,
            _ => {
                return impossible(format!(
                    "X has {x} marks and O has {o}, but the sides take turns"
                ));
            }
        };
        let mut position = Position::new(rules, to_move).played_out(true);
        for (cell, mark) in rules.grid().cells().zip(&self.marks) {
            mark.iter().for_each(|&mark| position.put(cell, mark));
        }
        let has_line = |mark| position.fewest_needed(mark) == Some(0);
        let last = to_move.other();
        if has_line(to_move) {
            return impossible(if has_line(last) {
                "both sides have a line".to_owned()
            } else {
                format!("{last} moved after {to_move} had won")
            });
        }
        let completed = |id: &usize| position.held(*id, last) == Some(rules.win());
        let lines = (0..position.lines().all().len()).filter(completed).count();
        let on_all = |cell| position.lines().through(cell).filter(completed).count() == lines;
        if lines > 0 && !position.winning_cells().into_iter().any(on_all) {
            return impossible(format!("{last} has lines that no single move completes"));
        }
        Ok(position)
    }
}

fn is_blank(cell: &str) -> bool {
    matches!(cell, "" | " " | "." | "_" | "-" | "·" | "*" | "none" | "null")
}

/// Where free cells have a sign, rows and last columns of empty fields are a spreadsheet's padding.
fn unpadded(mut rows: Rows) -> Rows {
    if !rows.iter().flatten().any(|cell| is_blank(cell) && !cell.trim().is_empty()) {
        return rows;
    }
    let length = |row: &Vec<String>| row.iter().rposition(|cell| !cell.is_empty()).map(|at| at + 1);
    rows.retain(|row| length(row).is_some());
    let width = rows.iter().filter_map(length).max().unwrap_or(0);
    rows.iter_mut().for_each(|row| row.truncate(width));
    rows
}

/// The innermost lists of `[['x','o',' '],...]`, or the strings of `['xo.','...']`.
fn listed_rows(folded: &str) -> Rows {
    let lists = folded.split('[').filter_map(|rest| Some(rest.split_once(']')?.0));
    let items = |list: &str| -> Vec<String> {
        let list = list.trim().trim_end_matches(',');
        let unquoted = |item: &str| item.trim().trim_matches(['\'', '"']).to_owned();
        match list.contains([',', ';']) {
            true => list.split([',', ';']).map(unquoted).collect(),
            false => list.replace("' '", ".").split_whitespace().map(unquoted).collect(),
        }
    };
    let rows: Rows = lists.map(items).collect();
    let are_rows = |items: &[String]| items.iter().all(|i| i.len() > 2 && !is_blank(i.trim_end()));
    match &rows[..] {
        [only] if are_rows(only) => drawn_rows(&only.join("/")),
        _ => rows,
    }
}

fn drawn_rows(folded: &str) -> Rows {
    const BETWEEN: [char; 4] = ['|', ',', ';', '\t'];
    let is_ruler = |line: &str| line.contains("-+") || line.contains("==");
    let is_title =
        |line: &str| line.chars().filter(|c| c.is_alphabetic() && !"xo".contains(*c)).count() > 2;
    let lines = folded.lines().filter(|line| !line.trim_start().starts_with(['#', '`']));
    let mut lines: Vec<&str> = lines.filter(|line| !line.is_empty() && !is_ruler(line)).collect();
    if lines.len() > 1 && is_title(lines[0]) {
        lines.remove(0);
    }
    if lines.iter().any(|line| line.contains('|')) {
        lines.retain(|line| !line.trim().chars().all(|c| c == '-'));
    }
    let mut rows: Vec<&str> = lines.iter().flat_map(|line| line.split('/')).collect();
    if let [only] = rows[..] {
        // On one line, whatever splits it into pieces of several cells separates the rows.
        let splits = |by: &char| {
            let pieces = || only.trim().split_terminator(*by);
            pieces().count() > 2 && pieces().all(|piece| piece.trim().len() > 2)
        };
        if let Some(by) = [';', '|', ',', '\t', ' '].into_iter().find(splits) {
            rows = only.trim().split(by).collect();
        }
    }
    rows.retain(|row| !row.is_empty());
    let cells = |row: &str, spaces_count: bool| -> Vec<String> {
        if row.trim().contains(BETWEEN) {
            let framed = row.strip_prefix('|').and_then(|row| row.trim_end().strip_suffix('|'));
            let cells = framed.unwrap_or(row).split(BETWEEN);
            return cells.map(|cell| cell.trim().trim_matches('"').to_owned()).collect();
        }
        row.chars().filter(|c| spaces_count || !c.is_whitespace()).map(String::from).collect()
    };
    let read = |spaces_count| -> Rows { rows.iter().map(|row| cells(row, spaces_count)).collect() };
    let is_board = |rows: &Rows| match &rows[..] {
        [only] => only.len() >= 9,
        _ => rows.len() > 2 && rows.iter().all(|row| row.len() == rows[0].len() && row.len() > 2),
    };
    // Spaces are padding, unless only counting them as free cells gives a board.
    let (mut without, with) = (read(false), read(true));
    without.retain(|row| !row.is_empty());
    if !is_board(&without) && is_board(&with) { with } else { without }
}
