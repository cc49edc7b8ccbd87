//! Where a position lives in its layer.
//!
//! Rows are stored in blocks of [`LANES`], interleaved, so that one vector holds one column of
//! a whole block:
//!
//! ```text
//! address = (row / LANES * columns + column) * LANES + row % LANES
//! ```

use crate::game::{Cell, LineMasks, Rules, Symmetries, Symmetry};
use crate::system::cpu::Cpu;

pub const LANES: usize = 32;

/// The sizes of the sets on one ply.
#[derive(Clone, Copy)]
pub struct Shape {
    pub waiting: usize,
    pub to_move: usize,
    /// The cells outside `waiting`.
    pub free: usize,
}

impl Shape {
    pub fn of(cells: usize, ply: usize) -> Shape {
        Shape { waiting: ply.div_ceil(2), to_move: ply / 2, free: cells - ply.div_ceil(2) }
    }
}

/// A set's row, and the symmetry that takes the set there: `row << 3 | symmetry`.
#[derive(Clone, Copy)]
pub struct Place(u32);

impl Place {
    pub fn row(self) -> usize {
        (self.0 >> 3) as usize
    }

    pub fn symmetry(self) -> usize {
        (self.0 & 7) as usize
    }
}

pub struct Index {
    pub cells: usize,
    pub lines: LineMasks,
    pub symmetries: usize,
    /// The images under each symmetry of every value of each byte of a set.
    byte_images: Box<[[[u32; 8]; 256]; 4]>,
    /// For every set of up to half the board.
    places: Vec<u32>,
    /// By size, the sets that are least among their images.
    rows: Vec<Vec<u32>>,
    /// By shape of layer, every `to_move` set packed into the free cells, ascending.
    columns: Vec<Vec<u32>>,
    /// A packed set's place among the sets of its size.
    ranks: Vec<u32>,
}

impl Index {
    pub fn new(rules: Rules) -> Option<Index> {
        let (grid, cells) = (rules.grid(), rules.grid().area());
        let lines = LineMasks::new(rules)?;
        let turns = Symmetries::of_grid(grid);
        let symmetries = turns.keeping(rules);
        let mut byte_images = Box::new([[[0; 8]; 256]; 4]);
        for (byte, table) in byte_images.iter_mut().enumerate() {
            for bit in (0..8).filter(|bit| byte * 8 + bit < cells) {
                let cell = Cell::from_index(byte * 8 + bit);
                let image =
                    |s: usize| 1 << turns.apply(symmetries[s % symmetries.len()], cell).index();
                let images: [u32; 8] = std::array::from_fn(image);
                for lower in 0..1 << bit {
                    table[1 << bit | lower] = std::array::from_fn(|s| table[lower][s] | images[s]);
                }
            }
        }
        let shapes = (0..=cells).map(|ply| Shape::of(cells, ply));
        let columns: Vec<Vec<u32>> = shapes.map(|s| subsets(s.free, s.to_move).collect()).collect();
        let mut ranks = vec![0; 1 << (cells - 1)];
        for (rank, &set) in columns.iter().flat_map(|sets| sets.iter().enumerate()) {
            ranks[set as usize] = rank as u32;
        }
        let mut index = Index {
            cells,
            lines,
            symmetries: symmetries.len(),
            byte_images,
            places: vec![0; 1 << cells],
            rows: Vec::new(),
            columns,
            ranks,
        };
        let inverse = |s: Symmetry| symmetries.iter().position(|&other| other == turns.inverse(s));
        let inverses: Vec<usize> = symmetries.iter().filter_map(|&s| inverse(s)).collect();
        index.rows =
            (0..=cells.div_ceil(2)).map(|size| index.number_rows(size, &inverses)).collect();
        Some(index)
    }

    fn number_rows(&mut self, size: usize, inverses: &[usize]) -> Vec<u32> {
        let mut rows = Vec::new();
        for set in subsets(self.cells, size) {
            let images = self.images(set);
            if images.iter().fold(true, |least, &image| least & (image >= set)) {
                for (&image, &back) in images.iter().zip(inverses) {
                    self.places[image as usize] = (rows.len() << 3 | back) as u32;
                }
                rows.push(set);
            }
        }
        rows
    }

    /// A set under each symmetry. A board with fewer than eight has them over again.
    #[inline(always)]
    pub fn images(&self, set: u32) -> [u32; 8] {
        let bytes = set.to_le_bytes();
        let [a, b, c, d] = std::array::from_fn(|i| &self.byte_images[i][usize::from(bytes[i])]);
        std::array::from_fn(|s| a[s] | b[s] | c[s] | d[s])
    }

    pub fn rows(&self, size: usize) -> &[u32] {
        &self.rows[size]
    }

    pub fn columns(&self, shape: Shape) -> &[u32] {
        &self.columns[shape.waiting + shape.to_move]
    }

    #[inline(always)]
    pub fn place(&self, set: u32) -> Place {
        Place(self.places[set as usize])
    }

    /// The address of the position in which `waiting` has `place`, in a layer with these `rows`
    /// and so many `columns`. `to_move` is given under every symmetry.
    #[inline(always)]
    pub fn address(
        &self,
        (rows, columns): (&[u32], usize),
        place: Place,
        to_move: &[u32; 8],
        cpu: Cpu,
    ) -> usize {
        let row = place.row();
        let column =
            self.ranks[cpu.extract(to_move[place.symmetry()], !rows[row]) as usize] as usize;
        (row / LANES * columns + column) * LANES + row % LANES
    }

    #[inline(always)]
    pub fn locate(&self, to_move: u32, waiting: u32, cpu: Cpu) -> usize {
        let shape = Shape::of(self.cells, (to_move | waiting).count_ones() as usize);
        let layer = (self.rows(shape.waiting), self.columns(shape).len());
        self.address(layer, self.place(waiting), &self.images(to_move), cpu)
    }
}

/// Every set of `size` of the lowest `cells` bits, ascending.
pub fn subsets(cells: usize, size: usize) -> impl Iterator<Item = u32> {
    let next = |&set: &u32| {
        let carried = set + (set & set.wrapping_neg());
        (set != 0).then(|| carried | ((set ^ carried) >> 2 >> set.trailing_zeros()))
    };
    std::iter::successors(Some((1u32 << size) - 1), next).take_while(move |&set| set < 1 << cells)
}
