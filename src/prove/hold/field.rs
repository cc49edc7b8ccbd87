//! The game that the hold search plays: cells, and sets of which the defender needs a cell each.

use super::bits::Bits;
use crate::game::{Cell, Symmetries, Symmetry};
use crate::system::cpu::accelerated;

/// The most cells of any field.
pub const MAX_CELLS: usize = 256;

/// Cells are numbered within `C` words and sets within `S`.
pub struct Field<const C: usize, const S: usize> {
    /// The board's cell for each of the field's, ascending.
    pub cells: Vec<Cell>,
    pub sets: Vec<Bits<C>>,
    pub through: Vec<Bits<S>>,
    /// The sets, in groups between which no two share two cells: on a board, those of one row.
    pub bundles: Vec<Bits<S>>,
    pub mirrors: Vec<Mirror>,
}

/// A symmetry of the board that takes a field to itself, with the image of each cell and set.
pub struct Mirror {
    pub symmetry: Symmetry,
    pub cells: Vec<usize>,
    pub sets: Vec<usize>,
}

impl Mirror {
    pub fn cells_of<const C: usize>(&self, cells: Bits<C>) -> Bits<C> {
        cells.map(|cell| self.cells[cell]).collect()
    }
}

/// What is left of the game.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rest<const C: usize, const S: usize> {
    pub free: Bits<C>,
    /// The sets without a cell of the defender's. One that contains another may be left out.
    pub live: Bits<S>,
}

/// Pairs of cells, and the sets that hold one.
#[derive(Clone)]
pub struct Pairs<const C: usize, const S: usize> {
    pub pairs: Vec<[u8; 2]>,
    pub zone: Bits<C>,
    pub guarded: Bits<S>,
}

impl<const C: usize, const S: usize> Pairs<C, S> {
    pub const NONE: Self = Pairs { pairs: Vec::new(), zone: Bits::NONE, guarded: Bits::NONE };

    #[inline(always)]
    pub fn add(&mut self, field: &Field<C, S>, a: usize, b: usize) {
        self.pairs.push([a.min(b) as u8, a.max(b) as u8]);
        self.zone = self.zone | Bits::of(a) | Bits::of(b);
        self.guarded = self.guarded | (field.through[a] & field.through[b]);
    }
}

fn bundles<const C: usize, const S: usize>(sets: &[Bits<C>]) -> Vec<Bits<S>> {
    let mut bundles: Vec<Bits<S>> = Vec::new();
    for (index, &set) in sets.iter().enumerate() {
        let overlaps =
            |bundle: &mut Bits<S>| bundle.clone().any(|other| (sets[other] & set).len() > 1);
        let joined =
            bundles.extract_if(.., overlaps).fold(Bits::of(index), |all, bundle| all | bundle);
        bundles.push(joined);
    }
    bundles
}

impl<const C: usize, const S: usize> Field<C, S> {
    /// `None` if there are too many cells or sets. `cells` are those of `sets`, ascending.
    pub fn new(symmetries: &Symmetries, cells: &[Cell], sets: &[Vec<Cell>]) -> Option<Self> {
        if cells.len() > Bits::<C>::CAPACITY || sets.len() > Bits::<S>::CAPACITY {
            return None;
        }
        let index = |cell: &Cell| cells.binary_search(cell).ok();
        let sets: Vec<Bits<C>> =
            sets.iter().map(|set| set.iter().filter_map(index).collect()).collect();
        let through = |cell| (0..sets.len()).filter(|&set| sets[set].has(cell)).collect();
        let mirror = |symmetry: Symmetry| {
            let image = |&cell: &Cell| index(&symmetries.apply(symmetry, cell));
            let images: Vec<usize> = cells.iter().map(image).collect::<Option<_>>()?;
            let set_image = |set: &Bits<C>| {
                let image: Bits<C> = set.map(|cell| images[cell]).collect();
                sets.iter().position(|&other| other == image)
            };
            let set_images = sets.iter().map(set_image).collect::<Option<_>>()?;
            Some(Mirror { symmetry, cells: images, sets: set_images })
        };
        Some(Field {
            mirrors: symmetries.all().skip(1).filter_map(mirror).collect(),
            through: (0..cells.len()).map(through).collect(),
            cells: cells.to_vec(),
            bundles: bundles(&sets),
            sets,
        })
    }

    pub fn whole(&self) -> Rest<C, S> {
        Rest { free: (0..self.cells.len()).collect(), live: (0..self.sets.len()).collect() }
    }

    #[inline(always)]
    pub fn left_of(&self, set: usize, rest: Rest<C, S>) -> Bits<C> {
        self.sets[set] & rest.free
    }

    /// After the defender has taken a cell.
    #[inline(always)]
    pub fn defended(&self, rest: Rest<C, S>, cell: usize) -> Rest<C, S> {
        Rest { free: rest.free - Bits::of(cell), live: rest.live - self.through[cell] }
    }

    /// After the attacker has taken a cell. Sets that now contain another drop out.
    #[inline(always)]
    pub fn attacked(&self, mut rest: Rest<C, S>, cell: usize) -> Rest<C, S> {
        rest.free = rest.free - Bits::of(cell);
        for set in rest.live & self.through[cell] {
            if rest.live.has(set) {
                let others = rest.live - Bits::of(set);
                rest.live = rest.live
                    - self.left_of(set, rest).fold(others, |all, cell| all & self.through[cell]);
            }
        }
        rest
    }

    /// The sets that have at least two of `cells`.
    #[inline(always)]
    pub fn with_two_of(&self, cells: Bits<C>) -> Bits<S> {
        let add = |(once, twice), cell: usize| {
            (once | self.through[cell], twice | once & self.through[cell])
        };
        cells.fold((Bits::NONE, Bits::NONE), add).1
    }

    /// The cells that would complete a set.
    #[inline(always)]
    pub fn forced(&self, rest: Rest<C, S>) -> Bits<C> {
        let left = rest.live.map(|set| self.left_of(set, rest));
        left.filter(|left| left.len() < 2).fold(Bits::NONE, |all, left| all | left)
    }

    /// The free cells that lie on every live set that `cell` lies on, itself among them.
    #[inline(always)]
    pub fn dominators(&self, cell: usize, rest: Rest<C, S>) -> Bits<C> {
        (self.through[cell] & rest.live).fold(rest.free, |all, set| all & self.sets[set])
    }

    /// With the attacker to move, takes out the pairs that cost the defender nothing: two cells
    /// on the same sets, or a set of two of which one lies on all the other's sets. Dead cells go
    /// too. If the attacker wins at once or by a fork, gives the cells that it needs.
    #[inline(never)]
    pub fn simplify(&self, rest: &mut Rest<C, S>, paired: &mut Pairs<C, S>) -> Result<(), Bits<C>> {
        accelerated(
            #[inline(always)]
            |_| self.portable_simplify(rest, paired),
        )
    }

    #[inline(always)]
    fn portable_simplify(
        &self,
        rest: &mut Rest<C, S>,
        paired: &mut Pairs<C, S>,
    ) -> Result<(), Bits<C>> {
        loop {
            let (mut cells, mut short, mut in_short) = (Bits::NONE, Bits::<S>::NONE, Bits::NONE);
            for set in rest.live {
                let left = self.left_of(set, *rest);
                cells = cells | left;
                if left.len() > 2 {
                    continue;
                }
                let mut shared = left & in_short;
                let fork = shared.next().and_then(|cell| (short & self.through[cell]).next());
                match fork.map(|other| self.left_of(other, *rest)) {
                    _ if left.len() < 2 => return Err(left),
                    Some(other) if other != left => return Err(left | other),
                    _ => (short, in_short) = (short | Bits::of(set), in_short | left),
                }
            }
            rest.free = cells;
            let before = paired.pairs.len();
            for cell in cells {
                let sets = self.through[cell] & rest.live;
                if sets.is_empty() || !rest.free.has(cell) {
                    continue;
                }
                let is_free_pair = |&other: &usize| {
                    sets == self.through[other] & rest.live || !(sets & short).is_empty()
                };
                if let Some(other) =
                    (self.dominators(cell, *rest) - Bits::of(cell)).find(is_free_pair)
                {
                    paired.add(self, cell, other);
                    *rest = self.attacked(self.defended(*rest, cell), other);
                }
            }
            if paired.pairs.len() == before {
                return Ok(());
            }
        }
    }
}

/// Who moves next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Attacker,
    Defender,
}
