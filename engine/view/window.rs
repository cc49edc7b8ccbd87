//! The part of a board that is on the screen.

use std::ops::Range;

use tictactoe_dfa::notation::Labels;
use tictactoe_dfa::{Cell, Game, Grid};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// The first column and row shown.
    corner: [usize; 2],
    /// How many columns and rows are shown.
    size: [usize; 2],
}

/// How many cells beyond a move should be in sight.
const MARGIN: usize = 2;

impl Window {
    /// A window of at most `size`, where `earlier` was or else in the centre.
    pub fn new(grid: Grid, size: [usize; 2], earlier: Option<Window>) -> Window {
        let size = [0, 1].map(|axis| size[axis].clamp(1, sides(grid)[axis]));
        let centred = [0, 1].map(|axis| (sides(grid)[axis] - size[axis]) / 2);
        let mut window = Window { corner: centred, size };
        window.move_to(grid, earlier.map_or(centred, |earlier| earlier.corner));
        window
    }

    pub fn columns(&self) -> Range<usize> {
        self.corner[0]..self.corner[0] + self.size[0]
    }

    pub fn rows(&self) -> Range<usize> {
        self.corner[1]..self.corner[1] + self.size[1]
    }

    pub fn shows(&self, grid: Grid, cell: Cell) -> bool {
        let (column, row) = grid.locate(cell);
        self.columns().contains(&column) && self.rows().contains(&row)
    }

    pub fn centre_on(&mut self, grid: Grid, cell: Cell) {
        let place: [usize; 2] = grid.locate(cell).into();
        self.move_to(grid, [0, 1].map(|axis| place[axis].saturating_sub(self.size[axis] / 2)));
    }

    /// Moves by halves of its size.
    pub fn pan(&mut self, grid: Grid, right: isize, down: isize) {
        let moved = |axis: usize, by: isize| {
            self.corner[axis].saturating_add_signed(by * self.size[axis].div_ceil(2) as isize)
        };
        self.move_to(grid, [moved(0, right), moved(1, down)]);
    }

    /// Moves as little as it must to show a cell and its surroundings.
    pub fn reveal(&mut self, grid: Grid, cell: Cell) {
        let place: [usize; 2] = grid.locate(cell).into();
        let corner = [0, 1].map(|axis| {
            let margin = MARGIN.min((self.size[axis] - 1) / 2);
            let least = (place[axis] + margin + 1).saturating_sub(self.size[axis]);
            self.corner[axis].min(place[axis].saturating_sub(margin)).max(least)
        });
        self.move_to(grid, corner);
    }

    /// Shows the last move, and above all the cells that the next one is confined to.
    pub fn follow(&mut self, game: &Game) {
        let allowed = game.restriction().map(|_| game.legal_moves()).unwrap_or_default();
        match game.history().last() {
            Some(&last) if self.shows(game.grid(), last) => self.reveal(game.grid(), last),
            Some(&last) => self.centre_on(game.grid(), last),
            None => return,
        }
        if allowed.len() <= 81 {
            allowed.iter().for_each(|&cell| self.reveal(game.grid(), cell));
        }
    }

    /// Which part it shows, unless that is the whole board.
    pub fn describe(&self, labels: Labels) -> Option<String> {
        let grid = labels.grid();
        let corner = |column, row| grid.at(column, row).map(|cell| labels.name(cell));
        let (first, last) = (
            corner(self.corner[0], self.corner[1])?,
            corner(self.columns().end - 1, self.rows().end - 1)?,
        );
        (self.size != sides(grid)).then(|| format!("Showing {first} to {last} of {grid}"))
    }

    fn move_to(&mut self, grid: Grid, corner: [usize; 2]) {
        self.corner = [0, 1].map(|axis| corner[axis].min(sides(grid)[axis] - self.size[axis]));
    }
}

fn sides(grid: Grid) -> [usize; 2] {
    [grid.columns(), grid.height()]
}
