//! A group of permutations of the cells, with every member listed.

use rustc_hash::FxHashSet;

use crate::game::{Cell, Grid};

pub const MAX_ORDER: usize = 1152;
/// Keeps the list small on a large board: the members times the cells.
const MAX_IMAGES: usize = 1 << 19;

#[derive(Debug, PartialEq, Eq)]
pub struct Group {
    pub generators: Vec<Vec<Cell>>,
    /// Each as the image of every cell. They are ascending, so the identity comes first.
    members: Vec<Vec<Cell>>,
    inverses: Vec<usize>,
}

impl Group {
    pub fn trivial(grid: Grid) -> Group {
        Group { generators: Vec::new(), members: vec![grid.cells().collect()], inverses: vec![0] }
    }

    /// The least group that also has this permutation; `None` if it is not new, or that is too large.
    pub fn with(&self, generator: Vec<Cell>) -> Option<Group> {
        if self.members.contains(&generator) {
            return None;
        }
        let most = MAX_ORDER.min(MAX_IMAGES / generator.len());
        let generators = [&self.generators[..], &[generator]].concat();
        let mut members = self.members.clone();
        let mut seen: FxHashSet<Vec<Cell>> = members.iter().cloned().collect();
        let mut done = 0;
        while done < members.len() {
            for generator in &generators {
                let product = Vec::from_iter(members[done].iter().map(|c| generator[c.index()]));
                members.extend(seen.insert(product.clone()).then_some(product));
            }
            if members.len() > most {
                return None;
            }
            done += 1;
        }
        members.sort_unstable();
        let mut group = Group { generators, members, inverses: Vec::new() };
        group.inverses =
            group.members.iter().map(|member| group.place(inverse(member).into_iter())).collect();
        Some(group)
    }

    pub fn order(&self) -> usize {
        self.members.len()
    }

    #[inline]
    pub fn images(&self, member: usize) -> &[Cell] {
        &self.members[member]
    }

    pub fn then(&self, first: usize, next: usize) -> usize {
        self.place(self.members[first].iter().map(|cell| self.members[next][cell.index()]))
    }

    pub fn inverse(&self, member: usize) -> usize {
        self.inverses[member]
    }

    fn place(&self, images: impl Iterator<Item = Cell> + Clone) -> usize {
        self.members.partition_point(|member| member.iter().copied().lt(images.clone()))
    }
}

fn inverse(images: &[Cell]) -> Vec<Cell> {
    let mut sources = images.to_vec();
    for (index, image) in images.iter().enumerate() {
        sources[image.index()] = Cell::from_index(index);
    }
    sources
}
