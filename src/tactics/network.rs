//! A small network that corrects the sums of [`Weights`](super::Weights) for five in a row. Those
//! see each cell alone; here the sharp cells on one line hear of each other. `tools/tune` trains it.

use std::sync::OnceLock;

use super::shape::SHAPES;
use super::weights::CONTEXTS;
use crate::automaton::Stored;
use crate::game::FiveRule;
use crate::system::rows::{self, add_product, add_scaled, dot, rectify};

pub const WIDTH: usize = 16;
pub const HIDDEN: usize = 32;
/// Sums over the board are scaled by this.
pub const DAMPING: f32 = 0.1;

pub type Row = [f32; WIDTH];

/// Starts at a cache line, so that no row straddles two.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Aligned<T>(pub T);

/// For Black to move in renju, and for any other side.
pub type Networks<'a> = [&'a Network; 2];

/// A cell at which either side would make a three, or build in two directions.
#[derive(Clone, Copy, Default)]
pub struct SharpCell {
    /// In each direction, the number of its line on the board,
    pub lines: [u16; 4],
    /// and the mover's shape times [`SHAPES`] plus the other side's.
    pub shapes: [u8; 4],
}

/// What a pair of shapes in one direction does.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Aspect {
    /// It adds to the cell's first row, and filters what that tells the line.
    pub first: Row,
    pub telling: Row,
    /// It adds to the second row, and filters what that hears from the line.
    pub second: Row,
    pub hearing: Row,
}

#[derive(Clone)]
#[repr(C)]
pub struct Network {
    pub aspects: [Aspect; SHAPES * SHAPES],
    /// From the sums of both rows, the plain evaluation and a constant, to the hidden layer.
    pub to_hidden: [[f32; HIDDEN]; 2 * WIDTH + 2],
    pub to_value: [f32; HIDDEN],
    /// From each of a cell's rows, and from its distance to the last two moves, to its merit.
    pub to_merit: [Row; 2],
    pub by_distance: [[f32; CONTEXTS]; 2],
    /// How much the plain evaluation and the plain urgency count.
    pub trust: [f32; 2],
}

/// What the network made of a position.
#[derive(Default)]
pub struct Trace {
    pub lines: Vec<Aligned<Row>>,
    /// The two rows of each sharp cell, and their sums.
    pub cells: Vec<Aligned<[Row; 2]>>,
    pub sums: [Row; 2],
    pub hidden: [f32; HIDDEN],
}

impl Aspect {
    pub const ZERO: Aspect =
        Aspect { first: [0.0; _], telling: [0.0; _], second: [0.0; _], hearing: [0.0; _] };

    pub fn rows(&mut self) -> [&mut Row; 4] {
        [&mut self.first, &mut self.telling, &mut self.second, &mut self.hearing]
    }
}

impl Network {
    pub const ZERO: Network = Network {
        aspects: [Aspect::ZERO; _],
        to_hidden: [[0.0; _]; _],
        to_value: [0.0; _],
        to_merit: [[0.0; _]; _],
        by_distance: [[0.0; _]; _],
        trust: [0.0; _],
    };

    pub fn trained() -> &'static Network {
        static TRAINED: OnceLock<Box<Network>> = OnceLock::new();
        TRAINED.get_or_init(|| Network::from_bytes(include_bytes!("network.bin")))
    }

    /// Renju has a pair of its own; every other rule plays by that of freestyle.
    pub fn for_rule(rule: FiveRule) -> Networks<'static> {
        static RENJU: OnceLock<[Box<Network>; 2]> = OnceLock::new();
        let Some(bytes) = Stored::Renju.files().pop().filter(|_| rule == FiveRule::Renju) else {
            return [Network::trained(); 2];
        };
        let of_side = |side| Network::from_bytes(&bytes[side * bytes.len() / 2..]);
        RENJU.get_or_init(|| [0, 1].map(of_side)).each_ref().map(|network| &**network)
    }

    pub fn from_bytes(bytes: &[u8]) -> Box<Network> {
        let mut network = Box::new(Network::ZERO);
        rows::read(network.weights(), bytes);
        network
    }

    pub fn weights(&mut self) -> impl Iterator<Item = &mut f32> {
        let rows = self.aspects.iter_mut().flat_map(Aspect::rows).chain(&mut self.to_merit);
        let others = self.to_hidden.as_flattened_mut().iter_mut().chain(&mut self.to_value);
        rows.flatten()
            .chain(others)
            .chain(self.by_distance.as_flattened_mut())
            .chain(&mut self.trust)
    }

    /// The logarithm of the mover's odds; `plain` is that by the weights alone. `trace.lines` must
    /// have a row for each line.
    #[inline(always)]
    pub fn value(&self, cells: &[SharpCell], plain: f32, trace: &mut Trace) -> f32 {
        let aspects =
            |cell: &SharpCell| cell.shapes.map(|shapes| &self.aspects[usize::from(shapes)]);
        let (lines, mut sums) = (&mut trace.lines[..], [[0.0; WIDTH]; 2]);
        for cell in cells {
            cell.lines.into_iter().for_each(|place| lines[usize::from(place)] = Aligned::default());
        }
        trace.cells.resize(cells.len().max(trace.cells.len()), Aligned::default());
        for (cell, Aligned(rows)) in cells.iter().zip(&mut trace.cells) {
            let (aspects, mut row) = (aspects(cell), [0.0; WIDTH]);
            for aspect in aspects {
                add_scaled(&mut row, &aspect.first, 1.0);
            }
            rectify(&mut row);
            for (direction, aspect) in aspects.iter().enumerate() {
                let place = usize::from(cell.lines[direction]);
                let mut line = lines[place].0;
                add_product(&mut line, &row, &aspect.telling);
                lines[place].0 = line;
            }
            add_scaled(&mut sums[0], &row, DAMPING);
            rows[0] = row;
        }
        for (cell, Aligned(rows)) in cells.iter().zip(&mut trace.cells) {
            let (aspects, mut row) = (aspects(cell), [0.0; WIDTH]);
            for direction in 0..4 {
                let mut heard = aspects[direction].second;
                add_product(
                    &mut heard,
                    &lines[usize::from(cell.lines[direction])].0,
                    &aspects[direction].hearing,
                );
                add_scaled(&mut row, &heard, 1.0);
            }
            rectify(&mut row);
            add_scaled(&mut sums[1], &row, DAMPING);
            rows[1] = row;
        }
        let mut hidden = self.to_hidden[2 * WIDTH + 1];
        add_scaled(&mut hidden, &self.to_hidden[2 * WIDTH], plain);
        for (row, &input) in self.to_hidden.iter().zip(sums.as_flattened()) {
            add_scaled(&mut hidden, row, input);
        }
        rectify(&mut hidden);
        (trace.sums, trace.hidden) = (sums, hidden);
        dot(&hidden, &self.to_value) + self.trust[0] * plain
    }

    /// The logarithm of the odds that a move is the best, as far as it does not hang on its rows.
    #[inline(always)]
    pub fn plain_merit(&self, urgency: f32, distances: [u8; 2]) -> f32 {
        let near = |turns: usize| self.by_distance[turns][usize::from(distances[turns]) % CONTEXTS];
        self.trust[1] * urgency + near(0) + near(1)
    }

    /// What a sharp cell gains on that.
    #[inline(always)]
    pub fn sharp_merit(&self, rows: &[Row; 2]) -> f32 {
        let mut products = [0.0; WIDTH];
        add_product(&mut products, &rows[0], &self.to_merit[0]);
        add_product(&mut products, &rows[1], &self.to_merit[1]);
        dot(&products, &[1.0; WIDTH])
    }
}
