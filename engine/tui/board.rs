//! The board on the screen: the cursor, the tint, and which cell a click means.

use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::Span;
use tictactoe_dfa::notation::Labels;
use tictactoe_dfa::{Analysis, Assessment, Cell, Game, Grid, Variant};

use super::palette;
use crate::view::{CELL_WIDTH, Face, Picture, Window, worth};

pub const LEGEND: &str = "W3 wins in 3 plies, D draws, L4 loses; -9 to +9 are estimates.";

/// The width of a cell on a board that is small enough to be drawn large.
const LARGE_CELL_WIDTH: usize = 7;

pub struct BoardView {
    grid: Grid,
    labels: Labels,
    cursor: Cell,
    window: Option<Window>,
    /// Where each cell was last drawn.
    places: Vec<(Rect, Cell)>,
}

impl BoardView {
    pub fn new(game: &Game) -> BoardView {
        let grid = game.grid();
        let mut view = BoardView {
            grid,
            labels: game.labels(),
            cursor: grid.centre(),
            window: None,
            places: Vec::new(),
        };
        view.follow(game);
        view
    }

    pub fn cursor(&self) -> Cell {
        self.cursor
    }

    pub fn cell_at(&self, click: Position) -> Option<Cell> {
        self.places.iter().find(|(area, _)| area.contains(click)).map(|&(_, cell)| cell)
    }

    pub fn go_to(&mut self, cell: Cell) {
        self.cursor = cell;
        if let Some(window) = self.window.as_mut().filter(|window| !window.shows(self.grid, cell)) {
            window.centre_on(self.grid, cell);
        }
    }

    pub fn step(&mut self, right: isize, down: isize) {
        let (column, row) = self.grid.locate(self.cursor);
        let column = column.saturating_add_signed(right).min(self.grid.columns() - 1);
        let row = row.saturating_add_signed(down).min(self.grid.height() - 1);
        self.cursor = self.grid.at(column, row).unwrap_or(self.cursor);
        self.window.iter_mut().for_each(|window| window.reveal(self.grid, self.cursor));
    }

    /// Moves the window and the cursor by half a screen.
    pub fn pan(&mut self, right: isize, down: isize) {
        let Some(window) = &mut self.window else { return };
        window.pan(self.grid, right, down);
        let half = |cells: std::ops::Range<usize>| cells.len().div_ceil(2) as isize;
        let (right, down) = (right * half(window.columns()), down * half(window.rows()));
        self.step(right, down);
    }

    /// After a move: into the board that must be played in, or to a move that is out of sight.
    pub fn follow(&mut self, game: &Game) {
        let allowed = game.restriction().map(|_| game.legal_moves()).unwrap_or_default();
        let is_hidden = |last: &&Cell| self.window.is_none_or(|w| !w.shows(self.grid, **last));
        let target = allowed.get(allowed.len() / 2).or(game.history().last().filter(is_hidden));
        target.copied().into_iter().for_each(|cell| self.go_to(cell));
        if let Some(window) = self.window.as_mut().filter(|_| !allowed.is_empty()) {
            window.follow(game);
        }
    }

    /// Which part of the board is shown, unless that is all of it.
    pub fn part(&self) -> Option<String> {
        self.window?.describe(self.labels)
    }

    /// Draws at the left of `area`, and returns the columns that it took.
    pub fn draw(
        &mut self,
        frame: &mut Frame,
        area: Rect,
        game: &Game,
        values: Option<&Analysis>,
        has_cursor: bool,
    ) -> u16 {
        let value = |cell| values?.of_move(cell);
        let picture = self.picture(area, game, |cell| value(cell).map(brief_worth));
        self.places.clear();
        for (line, row) in picture.lines.iter().zip(area.rows()) {
            let mut x = row.x;
            for (face, cell) in line {
                let place = Rect { x, width: face.text.len() as u16, ..row }.intersection(area);
                x = x.saturating_add(face.text.len() as u16);
                let mut style = cell.and_then(value).map_or(palette::ink(face.ink), palette::tint);
                if face.text.trim().is_empty() {
                    style = style.not_underlined();
                }
                if has_cursor && *cell == Some(self.cursor) {
                    style = style.patch(Style::new().reversed().not_dim());
                }
                let text = if cell.is_some() { face.text.clone() } else { ruled(&face.text) };
                frame.render_widget(Span::styled(text, style), place);
                self.places.extend(cell.map(|cell| (place, cell)));
            }
        }
        area.width.min(picture.size().0 as u16)
    }

    /// The whole board with large cells if that fits, else as much as fits around the cursor.
    fn picture(&mut self, area: Rect, game: &Game, note: impl Fn(Cell) -> Option<Face>) -> Picture {
        let room = (usize::from(area.width), usize::from(area.height));
        let window = Picture::window(game, Some(room), self.window);
        self.window = Some(window);
        self.go_to(self.cursor);
        let is_plain_and_whole =
            matches!(game.variant(), Variant::Line(_)) && self.part().is_none();
        is_plain_and_whole
            .then(|| Picture::annotated(game, window, LARGE_CELL_WIDTH, &note).tall())
            .filter(|large| large.size().0 <= room.0 && large.size().1 <= room.1)
            .unwrap_or_else(|| {
                Picture::annotated(game, self.window.unwrap_or(window), CELL_WIDTH, &note)
            })
    }
}

/// Line mode's rules, with the characters for drawing boxes.
fn ruled(text: &str) -> String {
    text.replace('|', "│").replace('-', "─").replace('+', "┼").replace('#', "░")
}

/// What a move is worth, in at most three characters.
fn brief_worth(assessment: Assessment) -> Face {
    let mut face = worth(assessment);
    match assessment {
        Assessment::Estimated(guess) => {
            face.text = format!("{:+}", (guess.expected() * 9.0).round() as i8)
        }
        Assessment::Proven(_) if face.text.len() > CELL_WIDTH => face.text.truncate(1),
        Assessment::Proven(_) => {}
    }
    face
}
