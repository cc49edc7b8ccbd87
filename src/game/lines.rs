//! Every run of K cells that would win, and the runs through each cell.

use super::{Cell, Grid, Rules, Symmetry};

/// K cells in a row, a column or a diagonal.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    start: u16,
    step: u8,
    length: u8,
}

impl Line {
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let (start, step) = (usize::from(self.start), usize::from(self.step));
        (0..usize::from(self.length)).map(move |i| Cell::from_index(start + i * step))
    }
}

/// The lines of a board. A line's id is its place in [`Lines::all`].
#[derive(Debug)]
pub struct Lines {
    all: Vec<Line>,
    /// The ids of the lines through cell `i` are `ids[starts[i]..starts[i + 1]]`.
    starts: Vec<usize>,
    ids: Vec<u16>,
}

impl Lines {
    /// Across, down, and the two diagonals, as steps right and down.
    pub const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

    pub fn new(rules: Rules) -> Lines {
        let (grid, reach) = (rules.grid(), rules.win() as isize - 1);
        let mut all = Vec::new();
        for (right, down) in Lines::DIRECTIONS {
            let step = (down * grid.width() as isize + right) as u8;
            let fits = |&cell: &Cell| grid.offset(cell, (right * reach, down * reach)).is_some();
            let line =
                |cell: Cell| Line { start: cell.index() as u16, step, length: rules.win() as u8 };
            all.extend(grid.cells().filter(fits).map(line));
        }
        let mut starts = vec![0; grid.area() + 1];
        for cell in all.iter().flat_map(|line| line.cells()) {
            starts[cell.index()] += 1;
        }
        // Each entry becomes the end of its range, and is moved back to the start as that fills.
        for i in 1..starts.len() {
            starts[i] += starts[i - 1];
        }
        let mut ids = vec![0; all.len() * rules.win()];
        for (id, line) in all.iter().enumerate().rev() {
            for cell in line.cells() {
                starts[cell.index()] -= 1;
                ids[starts[cell.index()]] = id as u16;
            }
        }
        Lines { all, starts, ids }
    }

    pub fn all(&self) -> &[Line] {
        &self.all
    }

    pub fn through(&self, cell: Cell) -> impl ExactSizeIterator<Item = usize> + '_ {
        self.ids_through(cell).iter().map(|&id| usize::from(id))
    }

    /// Ascending.
    fn ids_through(&self, cell: Cell) -> &[u16] {
        &self.ids[self.starts[cell.index()]..self.starts[cell.index() + 1]]
    }

    /// The lines that pass through all of `cells`; none if there are no cells.
    pub fn containing<'a>(&'a self, cells: &'a [Cell]) -> impl Iterator<Item = usize> + 'a {
        let (ids, others) =
            cells.split_first().map_or((&[][..], cells), |(&c, rest)| (self.ids_through(c), rest));
        let is_on_all = |id: &&u16| others.iter().all(|&cell| self.ids_through(cell).contains(id));
        ids.iter().filter(is_on_all).map(|&id| usize::from(id))
    }

    /// The id of each line's image.
    pub fn images(&self, grid: Grid, symmetry: Symmetry) -> Vec<usize> {
        let ends = |line: &Line| {
            let start = usize::from(line.start);
            [start, start + usize::from(line.length - 1) * usize::from(line.step)]
        };
        let mut starting = vec![Vec::new(); grid.area()];
        self.all.iter().enumerate().for_each(|(id, line)| starting[ends(line)[0]].push(id));
        let image = |line: &Line| {
            let [a, b] = ends(line).map(|end| symmetry.apply(grid, Cell::from_index(end)).index());
            starting[a.min(b)].iter().copied().find(|&id| ends(&self.all[id])[1] == a.max(b))
        };
        self.all.iter().filter_map(image).collect()
    }
}
