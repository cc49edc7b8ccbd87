//! Finding the symmetries of any sets, by refining colours and singling cells out.
//!
//! A cell's colour sums up the colours of the cells that share lines with it, so a symmetry keeps
//! colours. Once enough cells are singled out, every cell has its own, and two such colourings
//! give a permutation.

use rustc_hash::FxHashMap;

use super::group::Group;
use crate::game::{Cell, Grid, Lines};

/// The most cells of lines that are looked at. Symmetries that are missed cost only time.
const MOST_WORK: usize = 100_000_000;

type Colours = Vec<u64>;

struct Finder<'a> {
    grid: Grid,
    lines: &'a Lines,
    work: usize,
}

/// Twins, which lie on the same lines, are never exchanged: there would be too many ways.
pub fn group(grid: Grid, lines: &Lines) -> Group {
    let mut finder = Finder { grid, lines, work: 0 };
    let earlier_twins = |cell: Cell| {
        let is_twin = |&other: &Cell| lines.through(other).eq(lines.through(cell));
        grid.cells().take(cell.index()).filter(is_twin).count() as u64
    };
    // Each colouring singles out one more cell than the one before.
    let mut chain = vec![finder.refined(grid.cells().map(earlier_twins).collect())];
    while let Some(cell) = first_shared(&chain[chain.len() - 1]) {
        chain.push(finder.singling_out(&chain[chain.len() - 1], cell));
    }
    let mut group = Group::trivial(grid);
    for (depth, colours) in chain.iter().enumerate().rev() {
        let Some(cell) = first_shared(colours) else { continue };
        for image in (0..colours.len()).filter(|&image| colours[image] == colours[cell]) {
            if (0..group.order()).any(|member| group.images(member)[cell].index() == image) {
                continue;
            }
            let other = finder.singling_out(colours, image);
            if let Some(found) = finder.matching(&chain[depth + 1..], other) {
                let Some(larger) = group.with(found) else { return group };
                group = larger;
            }
        }
    }
    group
}

/// The first cell whose colour another has too.
fn first_shared(colours: &Colours) -> Option<usize> {
    (0..colours.len()).find(|&cell| colours[cell + 1..].contains(&colours[cell]))
}

fn mixed(colour: u64) -> u64 {
    fastrand::Rng::with_seed(colour).u64(..)
}

fn tally(colours: &Colours) -> FxHashMap<u64, usize> {
    let mut tally = FxHashMap::default();
    colours.iter().for_each(|&colour| *tally.entry(colour).or_default() += 1);
    tally
}

impl Finder<'_> {
    fn refined(&mut self, mut colours: Colours) -> Colours {
        loop {
            let mut finer: Colours = colours.iter().map(|&colour| mixed(!colour)).collect();
            for line in self.lines.iter() {
                let of_line = line.iter().map(|cell| mixed(colours[cell.index()]));
                let of_line = mixed(of_line.fold(0, u64::wrapping_add));
                line.iter().for_each(|cell| {
                    finer[cell.index()] = finer[cell.index()].wrapping_add(of_line)
                });
                self.work += line.len();
            }
            if tally(&finer).len() <= tally(&colours).len() {
                return colours;
            }
            colours = finer;
        }
    }

    fn singling_out(&mut self, colours: &Colours, cell: usize) -> Colours {
        let mut colours = colours.clone();
        colours[cell] = mixed(colours[cell] ^ 1);
        self.refined(colours)
    }

    /// A symmetry that takes the first colouring of `chain` to `other`.
    fn matching(&mut self, chain: &[Colours], other: Colours) -> Option<Vec<Cell>> {
        let (own, rest) = chain.split_first()?;
        if self.work > MOST_WORK || tally(own) != tally(&other) {
            return None;
        }
        let alike = |cell: usize| {
            self.grid.cells().filter(|image| other[image.index()] == own[cell]).collect::<Vec<_>>()
        };
        let Some(cell) = first_shared(own) else {
            let images: Vec<Cell> = (0..own.len()).flat_map(alike).collect();
            return self.lines.images()(&images).map(|_| images);
        };
        alike(cell).into_iter().find_map(|image| {
            let other = self.singling_out(&other, image.index());
            self.matching(rest, other)
        })
    }
}
