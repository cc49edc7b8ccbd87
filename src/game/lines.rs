//! Every set of cells that counts in a game, and the sets through each cell. They are called lines
//! even where they are not straight.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Cell, Grid, Rules};
use crate::system::cache::Cache;

/// The cells of a line, ascending.
pub type Line<'a> = &'a [Cell];

/// The lines of a game. A line's id is its place in [`Lines::iter`].
#[derive(Debug)]
pub struct Lines {
    /// The cells of line `i` are `cells[bounds[i]..bounds[i + 1]]`.
    cells: Vec<Cell>,
    bounds: Vec<u32>,
    /// The ids of the lines through cell `i` are `ids[starts[i]..starts[i + 1]]`.
    starts: Vec<usize>,
    ids: Vec<u16>,
}

impl Lines {
    /// Across, down, and the two diagonals, as steps right and down.
    pub const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

    /// A plain game has them by direction and then by first cell; any other in ascending order.
    pub fn of(rules: Rules) -> Arc<Lines> {
        static KEPT: Cache<Rules, Lines> = Cache::new();
        KEPT.get_or_insert(rules, || match rules.listed_sets() {
            Some(sets) => Lines::of_sets(rules.grid(), sets),
            None if rules.is_plain_or_club() => Lines::plain(rules),
            None => Lines::of_sets(rules.grid(), &in_every_direction(rules)),
        })
    }

    fn plain(rules: Rules) -> Lines {
        let (grid, win, mut cells) = (rules.grid(), rules.win(), Vec::new());
        for (right, down) in Lines::DIRECTIONS {
            let (step, reach) = ((down * grid.width() as isize + right) as usize, win as isize - 1);
            let fits = |&cell: &Cell| grid.offset(cell, (right * reach, down * reach)).is_some();
            for first in grid.cells().filter(fits) {
                cells.extend((0..win).map(|i| Cell::from_index(first.index() + i * step)));
            }
        }
        let bounds = (0..=cells.len() as u32).step_by(win).collect();
        Lines::indexed(grid, cells, bounds)
    }

    fn of_sets(grid: Grid, sets: &[Vec<Cell>]) -> Lines {
        let mut bounds = vec![0];
        sets.iter().for_each(|set| bounds.push(bounds[bounds.len() - 1] + set.len() as u32));
        Lines::indexed(grid, sets.concat(), bounds)
    }

    fn indexed(grid: Grid, cells: Vec<Cell>, bounds: Vec<u32>) -> Lines {
        let (mut starts, mut ids) = (vec![0; grid.area() + 1], vec![0; cells.len()]);
        cells.iter().for_each(|cell| starts[cell.index()] += 1);
        // Each entry becomes the end of its range, and is moved back to the start as that fills.
        for i in 1..starts.len() {
            starts[i] += starts[i - 1];
        }
        for (id, range) in bounds.windows(2).enumerate().rev() {
            for cell in &cells[range[0] as usize..range[1] as usize] {
                starts[cell.index()] -= 1;
                ids[starts[cell.index()]] = id as u16;
            }
        }
        Lines { cells, bounds, starts, ids }
    }

    pub fn count(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline]
    pub fn get(&self, id: usize) -> Line<'_> {
        &self.cells[self.bounds[id] as usize..self.bounds[id + 1] as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = Line<'_>> {
        (0..self.count()).map(|id| self.get(id))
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
        let has_others =
            |&id: &usize| others.iter().all(|cell| self.get(id).iter().any(|on| on == cell));
        ids.iter().map(|&id| usize::from(id)).filter(has_others)
    }

    /// Gives a function from the image of each cell to the id of each line's image. That gives
    /// `None` unless every line goes to a line.
    pub fn images(&self) -> impl Fn(&[Cell]) -> Option<Vec<usize>> + '_ {
        let ids: FxHashMap<Line, usize> = self.iter().zip(0..).collect();
        move |images| {
            let mut image = Vec::new();
            let id_of_image = |line: Line| {
                image.clear();
                image.extend(line.iter().map(|cell| images[cell.index()]));
                image.sort_unstable();
                ids.get(&image[..]).copied()
            };
            self.iter().map(id_of_image).collect()
        }
    }
}

/// The runs of K cells on a board that may have layers and may wrap, ascending.
fn in_every_direction(rules: Rules) -> Vec<Vec<Cell>> {
    let grid = rules.grid();
    let sides = [grid.width(), grid.height(), grid.layers()].map(|side| side as isize);
    let run = |first: Cell, step: [isize; 3]| {
        let at = |steps: isize| {
            let mut place = grid.place(first);
            for axis in 0..3 {
                let moved = place[axis] as isize + steps * step[axis];
                if !rules.wraps() && !(0..sides[axis]).contains(&moved) {
                    return None;
                }
                place[axis] = moved.rem_euclid(sides[axis]) as usize;
            }
            Some(grid.at_place(place))
        };
        let mut cells = (0..rules.win() as isize).map(at).collect::<Option<Vec<Cell>>>()?;
        cells.sort_unstable();
        // Round a short side, a line would meet itself.
        cells.is_sorted_by(|a, b| a < b).then_some(cells)
    };
    // Of two opposite directions, these are the later ones in base 3.
    let steps = (14..27).map(|code| [code % 3 - 1, code / 3 % 3 - 1, code / 9 - 1]);
    let steps = steps.filter(|step| step[2] == 0 || grid.layers() > 1);
    let mut runs: Vec<_> =
        steps.flat_map(|step| grid.cells().filter_map(move |first| run(first, step))).collect();
    runs.sort_unstable();
    runs.dedup();
    runs
}
