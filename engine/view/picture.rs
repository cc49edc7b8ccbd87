//! A board laid out as lines of text, with labelled edges.

use std::fmt;

use tictactoe_dfa::{Cell, Game, Grid, Outcome, Variant};

use super::face::{MAX_NUMBERED, faces};
use super::{Face, Ink, Window};

pub const CELL_WIDTH: usize = 3;
const BETWEEN_LAYERS: &str = "   ";

/// A run of text, and the cell that it shows if it shows one.
pub type Span = (Face, Option<Cell>);

pub struct Picture {
    pub lines: Vec<Vec<Span>>,
}

impl Picture {
    /// The largest window whose picture fits `room`, in columns and rows; with none, the whole.
    pub fn window(game: &Game, room: Option<(usize, usize)>, earlier: Option<Window>) -> Window {
        Picture::window_of_width(game, CELL_WIDTH, room, earlier)
    }

    pub fn window_of_width(
        game: &Game,
        width: usize,
        room: Option<(usize, usize)>,
        earlier: Option<Window>,
    ) -> Window {
        let (grid, (columns, rows)) = (game.grid(), room.unwrap_or((usize::MAX, usize::MAX)));
        let columns = columns.saturating_sub(label_width(grid) + 2 + width_of(&owner_map(game)));
        let columns = columns.saturating_sub(BETWEEN_LAYERS.len() * (grid.layers() - 1));
        let fitting = |room: usize, side: usize, each: usize| {
            // A window that starts inside an inner board crosses one rule more.
            let rules = |count: usize| {
                rule_spacing(game)
                    .map_or(0, |every| (count - 1).div_ceil(every).min(side / every - 1))
            };
            (1..=side).rev().find(|&count| count * each + rules(count) <= room).unwrap_or(1)
        };
        let size = [
            fitting(columns, grid.columns(), width),
            fitting(rows.saturating_sub(1), grid.height(), 1),
        ];
        Window::new(grid, size, earlier)
    }

    pub fn of(game: &Game, window: Window) -> Picture {
        Picture::annotated(game, window, CELL_WIDTH, |_| None)
    }

    /// The board with cells `width` wide, in which `note` may stand in for a cell's own face.
    pub fn annotated(
        game: &Game,
        window: Window,
        width: usize,
        note: impl Fn(Cell) -> Option<Face>,
    ) -> Picture {
        let (grid, face, spacing) = (game.grid(), faces(game), rule_spacing(game));
        let faint = |text: String| (Face::new(text, Ink::Faint), None);
        // Whether a rule comes before a column or row, and whether it is a heavy one.
        let rule = |at: usize, first: usize| {
            spacing
                .filter(|&spacing| at > first && at.is_multiple_of(spacing))
                .map(|spacing| spacing == 3 && at.is_multiple_of(9))
        };
        let line = |label: String, between: [&str; 2], cell: &dyn Fn(usize) -> Span| {
            let mut spans = vec![faint(format!("{label:>0$} ", label_width(grid)))];
            for column in window.columns() {
                let starts_layer = column > window.columns().start && column % grid.width() == 0;
                let rule =
                    rule(column, window.columns().start).map(|heavy| between[usize::from(heavy)]);
                spans.extend(
                    if starts_layer { Some(BETWEEN_LAYERS) } else { rule }
                        .map(|gap| faint(gap.to_owned())),
                );
                spans.push(cell(column));
            }
            spans
        };
        let heading = |column| {
            let name = game.labels().column(column);
            faint(format!("{:^width$}", format!("{name:>0$}", if name.len() == 1 { 1 } else { 3 })))
        };
        let mut lines = vec![line(String::new(), [" ", " "], &heading)];
        for row in window.rows() {
            match rule(row, window.rows().start) {
                Some(true) => {
                    lines.push(line(String::new(), ["#", "#"], &|_| faint("#".repeat(width))))
                }
                Some(false) => {
                    lines.push(line(String::new(), ["+", "#"], &|_| faint("-".repeat(width))))
                }
                None => {}
            }
            lines.push(line(game.labels().row(row), ["|", "#"], &|column| {
                let cell = grid.at(column, row);
                let shown = cell.map_or(Face::new("", Ink::Plain), |cell| {
                    note(cell).unwrap_or_else(|| face(cell))
                });
                (Face::new(format!("{:^width$}", shown.text), shown.ink), cell)
            }));
        }
        lines.iter_mut().skip(1).zip(owner_map(game)).for_each(|(line, map)| line.extend(map));
        Picture { lines }
    }

    /// The same picture with each row of cells three lines high.
    pub fn tall(self) -> Picture {
        let blank = |(face, cell): &Span| match (cell, face.text.as_str()) {
            (None, "|") => (face.clone(), None),
            _ => (Face::new(" ".repeat(face.text.len()), face.ink), *cell),
        };
        let triple = |line: Vec<Span>| {
            let has_cells = line.iter().any(|(_, cell)| cell.is_some());
            let padding: Option<Vec<Span>> = has_cells.then(|| line.iter().map(blank).collect());
            [padding.clone(), Some(line), padding].into_iter().flatten()
        };
        Picture { lines: self.lines.into_iter().flat_map(triple).collect() }
    }

    /// The columns and rows that it takes.
    pub fn size(&self) -> (usize, usize) {
        (width_of(&self.lines), self.lines.len())
    }
}

fn width_of(lines: &[Vec<Span>]) -> usize {
    lines.iter().map(|line| line.iter().map(|(face, _)| face.text.len()).sum()).max().unwrap_or(0)
}

fn label_width(grid: Grid) -> usize {
    grid.height().to_string().len().max(2)
}

/// After how many cells a rule is drawn.
fn rule_spacing(game: &Game) -> Option<usize> {
    match game.variant() {
        Variant::Nested(_) => Some(3),
        Variant::Line(rules) => (rules.grid().area() <= MAX_NUMBERED).then_some(1),
    }
}

/// Who owns each inner board of a nested game, the largest boards first.
fn owner_map(game: &Game) -> Vec<Vec<Span>> {
    let (Variant::Nested(rules), mut lines) = (game.variant(), Vec::new()) else {
        return Vec::new();
    };
    let (grid, winning) = (game.grid(), game.winning_cells());
    let span = |text: &str, ink| (Face::new(text, ink), None);
    for level in (1..=rules.inner_levels()).rev() {
        let side = 3usize.pow(level as u32);
        let title = if rules.inner_levels() == 1 {
            "boards"
        } else {
            ["small boards", "large boards"][level - 1]
        };
        lines.push(vec![span(&format!("   {title}"), Ink::Faint)]);
        for row in (0..grid.height()).step_by(side) {
            let mut line = vec![span("  ", Ink::Plain)];
            for cell in (0..grid.width()).step_by(side).filter_map(|column| grid.at(column, row)) {
                line.push(match game.inner_outcome(level, cell) {
                    Some(Outcome::Win(mark)) if winning.contains(&cell) => {
                        span(&format!(" {mark}"), Ink::Winning(mark))
                    }
                    Some(Outcome::Win(mark)) => span(&format!(" {mark}"), Ink::Mark(mark)),
                    Some(Outcome::Draw) => span(" =", Ink::Plain),
                    None => span(" .", Ink::Faint),
                });
            }
            lines.push(line);
        }
    }
    lines
}

/// The picture in colour, each line ended.
impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in &self.lines {
            for (index, (face, _)) in line.iter().enumerate() {
                let (style, is_last) = (face.ink.style(), index + 1 == line.len());
                write!(
                    f,
                    "{style}{}{style:#}",
                    if is_last { face.text.trim_end() } else { &face.text }
                )?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
