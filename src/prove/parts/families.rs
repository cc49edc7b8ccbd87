//! The moves in a position, with those that are mirror images of each other as one.

use crate::game::{Cell, Position, Symmetries, Symmetry};
use crate::tactics::heaviest;

/// Each move with the symmetry that takes the first to it.
pub type Family = Vec<(Cell, Symmetry)>;

/// The weakest come first: what answers them is of use against
/// the stronger ones.
pub fn families(position: &Position) -> Vec<Family> {
    let (grid, symmetries) = (position.grid(), Symmetries::of(position.rules()));
    let keeps = |&symmetry: &Symmetry| {
        grid.cells().all(|cell| {
            position.mark_at(symmetries.apply(symmetry, cell)) == position.mark_at(cell)
        })
    };
    let keeping: Vec<Symmetry> = symmetries.all().filter(keeps).collect();
    let family = |cell| {
        let mut images: Family = keeping.iter().map(|&s| (symmetries.apply(s, cell), s)).collect();
        images.sort_by_key(|image| image.0);
        images.dedup_by_key(|image| image.0);
        (images[0].0 == cell).then_some(images)
    };
    heaviest(position, usize::MAX, 0).into_iter().rev().filter_map(family).collect()
}
