//! The ways to move a board's cells that take every line to a line.

mod finding;
mod flat;
mod group;

use std::sync::Arc;

use flat::Flat;
use group::Group;

use super::{Cell, Grid, Lines, Rules};
use crate::system::cache::Cache;

/// On more cells only rotations and reflections are looked for.
const MOST_CELLS_SEARCHED: usize = 256;

/// One of some [`Symmetries`], which say what it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry(u16);

impl Symmetry {
    pub const IDENTITY: Symmetry = Symmetry(0);

    /// Its number in files.
    pub fn code(self) -> usize {
        self.0.into()
    }

    pub fn from_code(code: usize) -> Option<Symmetry> {
        code.try_into().ok().map(Symmetry)
    }

    fn flat(self) -> Flat {
        Flat(self.0 as u8)
    }
}

/// Symmetries of one game. Any two of them, one after the other, make a third.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symmetries {
    grid: Grid,
    /// `None` for the rotations and reflections of the grid.
    group: Option<Arc<Group>>,
}

impl Symmetries {
    /// The most that are used, of a game that has more. That is as many as 6x6x6 has.
    pub const MAX: usize = group::MAX_ORDER;

    /// Those of a plain game's grid; for any other game they are found from its sets.
    pub fn of(rules: Rules) -> Symmetries {
        static KEPT: Cache<Rules, Group> = Cache::new();
        let (grid, turns) = (rules.grid(), Symmetries::of_grid(rules.grid()));
        let find = || match grid.area() <= MOST_CELLS_SEARCHED {
            true => finding::group(grid, &Lines::of(rules)),
            false => {
                let keeping = turns.keeping(rules).into_iter().map(|turn| turns.images(turn));
                keeping.fold(Group::trivial(grid), |group, turn| group.with(turn).unwrap_or(group))
            }
        };
        Symmetries {
            grid,
            group: (!rules.is_plain_or_club()).then(|| KEPT.get_or_insert(rules, find)),
        }
    }

    /// Eight for a square, else four: those that turn or mirror every layer alike.
    pub fn of_grid(grid: Grid) -> Symmetries {
        Symmetries { grid, group: None }
    }

    /// All that can be put together from `generators`, each given as the image of every cell.
    /// They are numbered in ascending order of those images.
    pub fn generated_by(
        rules: Rules,
        generators: Vec<Vec<Cell>>,
    ) -> Result<Symmetries, &'static str> {
        let (grid, lines) = (rules.grid(), Lines::of(rules));
        let (mut group, line_images) = (Group::trivial(grid), lines.images());
        for images in generators {
            let mut cells = images.clone();
            cells.sort_unstable();
            if !cells.into_iter().eq(grid.cells()) || line_images(&images).is_none() {
                return Err("a symmetry does not take every line to a line");
            }
            group = group.with(images).ok_or("it has too many symmetries, or lists one twice")?;
        }
        Ok(Symmetries { grid, group: Some(Arc::new(group)) })
    }

    /// Enough of them to put the rest together from; none for those of a grid.
    pub fn generators(&self) -> &[Vec<Cell>] {
        self.group.as_ref().map_or(&[], |group| &group.generators)
    }

    /// The identity comes first.
    pub fn all(&self) -> impl ExactSizeIterator<Item = Symmetry> + Clone + use<> {
        let count = self.group.as_ref().map_or(Flat::count(self.grid), |group| group.order());
        (0..count as u16).map(Symmetry)
    }

    /// Those that take every line of a game to a line.
    pub fn keeping(&self, rules: Rules) -> Vec<Symmetry> {
        if rules.listed_sets().is_none() {
            return self.all().collect();
        }
        let lines = Lines::of(rules);
        let line_images = lines.images();
        self.all().filter(|&symmetry| line_images(&self.images(symmetry)).is_some()).collect()
    }

    #[inline]
    pub fn apply(&self, symmetry: Symmetry, cell: Cell) -> Cell {
        match &self.group {
            Some(group) => group.images(symmetry.code())[cell.index()],
            None => symmetry.flat().apply(self.grid, cell),
        }
    }

    /// The cell that `symmetry` takes to this one.
    pub fn source(&self, symmetry: Symmetry, cell: Cell) -> Cell {
        self.apply(self.inverse(symmetry), cell)
    }

    /// Where it takes each cell.
    pub fn images(&self, symmetry: Symmetry) -> Vec<Cell> {
        self.grid.cells().map(|cell| self.apply(symmetry, cell)).collect()
    }

    /// `first`, followed by `next`.
    pub fn then(&self, first: Symmetry, next: Symmetry) -> Symmetry {
        Symmetry(match &self.group {
            Some(group) => group.then(first.code(), next.code()) as u16,
            None => first.flat().then(next.flat()).0.into(),
        })
    }

    pub fn inverse(&self, symmetry: Symmetry) -> Symmetry {
        Symmetry(match &self.group {
            Some(group) => group.inverse(symmetry.code()) as u16,
            None => symmetry.flat().inverse().0.into(),
        })
    }

    /// Whether it is one of a grid's that takes rows to columns.
    pub(crate) fn swaps_sides(&self, symmetry: Symmetry) -> bool {
        self.group.is_none() && symmetry.flat().swaps_sides()
    }

    /// What it does to a board, in words.
    pub fn name(&self, symmetry: Symmetry) -> String {
        match self.group {
            Some(_) if symmetry != Symmetry::IDENTITY => format!("by symmetry {}", symmetry.0),
            _ => symmetry.flat().name().to_owned(),
        }
    }
}
