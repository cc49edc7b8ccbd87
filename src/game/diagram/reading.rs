//! From a text to the one board that it can mean.

use super::edges::Edges;
use super::layout::{self, Rows};
use super::turn::Turn;
use super::{Diagram, lists, prose, symbols};
use crate::game::{Grid, InputError, Labels, Mark, Position, Remedy, Rules, refusal};

impl Diagram {
    /// Reads a board. Its size is `expected` if that is given, else whatever was drawn.
    pub fn parse(typed: &str, expected: Option<Grid>) -> Result<Diagram, InputError> {
        let mut plain = symbols::plain(typed);
        if expected.is_some_and(|grid| grid.layers() > 1) {
            let is_caption =
                |line: &str| ["layer", "level", "plane"].iter().any(|word| line.contains(word));
            plain = plain.split_inclusive('\n').filter(|line| !is_caption(line)).collect();
        }
        let (board, words) = prose::split(&plain)?;
        if board.trim().is_empty() && !board.contains("   ") {
            return Err(refusal!("there is no board here"));
        }
        let unlabelled = |rows| (rows, Edges::default());
        let planes =
            lists::planes(&board).filter(|_| expected.is_none_or(|grid| grid.layers() == 1));
        let is_relative = planes.is_some();
        let readings = match planes {
            Some(rows) => vec![unlabelled(rows)],
            None if lists::is_list(&board) => {
                lists::listed(&board).into_iter().map(unlabelled).collect()
            }
            None => layout::readings(&board),
        };
        let diagram = Diagram::surest(readings, expected)?;
        let grid = diagram.grid();
        let is_stack = grid.height() > grid.width() && !is_relative && has_several_blocks(&board);
        if is_stack && expected.is_none() {
            return Err(size_in_doubt(format!("that could be several boards, or one of {grid}")));
        }
        Ok(Diagram { turn: Turn::in_lines(&words), is_relative, ..diagram })
    }

    fn surest(readings: Vec<(Rows, Edges)>, expected: Option<Grid>) -> Result<Diagram, InputError> {
        let (mut found, mut refusal) = (Vec::new(), None);
        for (rows, edges) in readings {
            match Diagram::of(rows, edges, expected) {
                Ok(diagram) => found.push(diagram),
                // With its labels in place, a board is refused for those.
                Err(cause) if edges.rows.is_some() && edges.columns.is_some() => {
                    refusal = Some(cause)
                }
                Err(cause) => refusal = refusal.or(Some(cause)),
            }
        }
        let is_square = |diagram: &Diagram| diagram.grid().width() == diagram.grid().height();
        let Some(first) = found.first() else {
            return Err(refusal.unwrap_or_else(|| refusal!("there is no board here")));
        };
        match found.iter().find(|other| other.grid() != first.grid() && !is_square(first)) {
            Some(other) => Err(size_in_doubt(format!(
                "that board could be {} or {}",
                first.grid(),
                other.grid()
            ))),
            None => Ok(first.clone()),
        }
    }

    fn of(mut rows: Rows, edges: Edges, expected: Option<Grid>) -> Result<Diagram, InputError> {
        if let [cells] = &rows[..] {
            let width = expected.map_or(cells.len().isqrt(), Grid::width).max(1);
            symbols::marks(cells, width)?;
            if cells.len() != expected.map_or(width * width, Grid::area) {
                let board = expected.map_or("square".to_owned(), |grid| grid.to_string());
                return Err(size_in_doubt(format!(
                    "{} cells in a row are no {board} board",
                    cells.len()
                )));
            }
            rows = cells.chunks(width).map(<[String]>::to_vec).collect();
        }
        let width = rows.first().map_or(0, Vec::len);
        let marks = symbols::marks(&rows.concat(), width)?;
        if let Some(odd) = rows.iter().position(|row| row.len() != width) {
            return Err(refusal!(
                "row {} has {} cells but row 1 has {width}; write a dot for each free cell",
                odd + 1,
                rows[odd].len()
            ));
        }
        if let Some(grid) = expected.filter(|grid| grid.layers() > 1) {
            return Diagram::of_layers(grid, width, &marks, edges);
        }
        let drawn = Grid::new(width, rows.len())
            .map_err(|cause| refusal!("that board is {width}x{}, but {cause}", rows.len()));
        match (drawn?, expected) {
            (grid, Some(expected)) if grid != expected => {
                Err(refusal!("that board is {grid}, not {expected}").with_remedy(Remedy::Size))
            }
            (grid, _) => Ok(Diagram {
                labels: Labels::drawn(grid, edges.columns, edges.rows),
                has_row_labels: edges.rows.is_some(),
                ..Diagram::of_marks(grid, &marks)?
            }),
        }
    }

    /// From rows of this width, in which the layers are below each other or side by side.
    fn of_layers(
        grid: Grid,
        width: usize,
        marks: &[Option<Mark>],
        edges: Edges,
    ) -> Result<Diagram, InputError> {
        if marks.len() != grid.area() || ![grid.width(), grid.columns()].contains(&width) {
            let cause = refusal!(
                "that board is {width}x{}, not {grid} with its layers side by side or below each other",
                marks.len() / width.max(1)
            );
            return Err(cause.with_remedy(Remedy::Size));
        } else if width == grid.width() {
            return Diagram::of_marks(grid, marks);
        }
        let drawn = |(column, row)| marks[row * width + column];
        let marks: Vec<_> = grid.cells().map(|cell| drawn(grid.locate(cell))).collect();
        let labels = Labels::drawn(grid, edges.columns, edges.rows);
        Ok(Diagram { labels, has_row_labels: edges.rows.is_some(), ..Diagram::plain(grid, marks) })
    }
}

/// As boards or planes are printed one below the other.
fn has_several_blocks(board: &str) -> bool {
    let paragraphs = board.split("\n\n").filter(|block| block.trim().lines().count() > 2);
    paragraphs.count() > 1 || board.replace(char::is_whitespace, "").matches("]]").count() > 1
}

pub fn size_in_doubt(why: String) -> InputError {
    refusal!("{why}, so its size has to be given").with_remedy(Remedy::Size)
}

impl Position {
    /// Reads a board typed as `xoo/oxx/xo.`, as rows on lines, or as a nested list.
    /// With equal numbers of marks, `first` is to move. An impossible board is refused.
    pub fn from_board(rules: Rules, first: Mark, board: &str) -> Result<Position, InputError> {
        Diagram::parse(board, Some(rules.grid()))?.position(rules, first)
    }
}
