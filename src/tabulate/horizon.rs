//! How far a bounded table goes, and what that will cost.

use bytesize::ByteSize;

use crate::game::{Mark, Position, Remedy, Rules, Symmetries, Symmetry};
use crate::prove::shield::Shield;
use crate::system::memory;

/// The nodes, over all searches, that a default depth may take: about a minute on two cores.
const DEFAULT_WORK: f64 = 6e7;
/// Keeps a table of the default depth quick to load.
const DEFAULT_TRANSITIONS: f64 = 4e6;
/// Keeps a table within what its file can hold.
const MAX_TRANSITIONS: f64 = 1.5e8;

#[derive(Clone, Copy, Debug)]
pub struct Horizon {
    pub rules: Rules,
    /// In plies.
    pub depth: usize,
    /// For each move.
    pub nodes: u64,
    shield: Option<Shield>,
}

#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "depth {depth} needs {} of memory for {transitions:.1e} transitions; \
     {available} is available and a table holds {MAX_TRANSITIONS:.1e}", memory::estimated(*.needed))]
pub struct TooDeep {
    depth: usize,
    transitions: f64,
    needed: ByteSize,
    available: ByteSize,
    deepest: usize,
}

impl TooDeep {
    pub fn remedy(&self) -> Remedy {
        Remedy::Depth(self.deepest)
    }
}

impl Horizon {
    pub const DEFAULT_NODES: u64 = 8_000;

    /// Without a `depth`, the greatest that takes about a minute. That is worked out from the
    /// rules and `nodes` alone, so that the table is the same on any machine.
    pub fn new(rules: Rules, depth: Option<usize>, nodes: u64) -> Result<Horizon, TooDeep> {
        let (area, shield) = (rules.grid().area(), Shield::of(&Position::new(rules, Mark::X)));
        // It stops before a mark vanishes, so that no position can come back.
        let most = rules.marks().map_or(area, |marks| 2 * marks - 1);
        let at = |depth: usize| Horizon { rules, depth: depth.min(most), nodes, shield };
        let deepest = |fits: &dyn Fn(Horizon) -> bool| {
            (2..=area).take_while(|&depth| fits(at(depth))).last().unwrap_or(1)
        };
        let is_quick = |horizon: Horizon| {
            horizon.work() <= DEFAULT_WORK && horizon.transitions() <= DEFAULT_TRANSITIONS
        };
        let (horizon, available) =
            (at(depth.unwrap_or_else(|| deepest(&is_quick))), memory::available());
        let fits = |horizon: Horizon| {
            horizon.memory() <= available && horizon.transitions() <= MAX_TRANSITIONS
        };
        if fits(horizon) {
            return Ok(horizon);
        }
        let (transitions, needed) = (horizon.transitions(), horizon.memory());
        let depth = horizon.depth;
        Err(TooDeep { depth, transitions, needed, available, deepest: deepest(&fits) })
    }

    /// The symmetries under which boards share a search. A mirror would not keep a pairing.
    pub(super) fn symmetries(self) -> Vec<Symmetry> {
        let usable = if matches!(self.shield, Some(Shield::Pairing | Shield::Tiling)) {
            1
        } else {
            usize::MAX
        };
        Symmetries::of(self.rules).all().take(usable).collect()
    }

    /// About how many boards the computer meets with `ply` marks on them. Orders of moves that
    /// lead to one board, and games that end early, make it fewer than the histories.
    fn boards(self, ply: usize) -> f64 {
        let area = self.rules.grid().area() as f64;
        let inputs = (0..ply).rev().step_by(2).enumerate();
        let merging = if self.rules.loops() { 0.0 } else { 0.3 };
        inputs
            .map(|(i, at)| (area - at as f64) / (1.0 + merging * i as f64))
            .product::<f64>()
            .min(f64::MAX / 1e9)
    }

    pub(super) fn searches_from(self, ply: usize) -> f64 {
        (ply..self.depth).map(|ply| self.boards(ply)).sum::<f64>() / self.symmetries().len() as f64
    }

    /// In nodes. Setting up a search costs something for every cell, and on long lines the first
    /// plies need no more than that.
    fn work(self) -> f64 {
        let is_quiet = self.rules.win() > 4 + self.depth / 2;
        let set_up = self.rules.grid().area() as f64 / 5.0;
        // The potential cuts a proof short, where the board is small enough for proofs.
        let is_soon_proven =
            self.shield == Some(Shield::Potential) && self.rules.grid().area() <= 36;
        let nodes = if is_soon_proven { self.nodes.min(200) } else { self.nodes };
        self.searches_from(0) * (set_up + if is_quiet { 0.0 } else { nodes as f64 })
    }

    fn transitions(self) -> f64 {
        let area = self.rules.grid().area();
        area as f64
            + (2..=self.depth)
                .map(|ply| self.boards(ply - 2) * (area + 1 - ply) as f64)
                .sum::<f64>()
    }

    fn memory(self) -> ByteSize {
        let per_board = 200.0 + 12.0 * self.depth as f64;
        let boards: f64 = (0..self.depth).map(|ply| self.boards(ply)).sum();
        ByteSize((40.0 * self.transitions() + per_board * boards) as u64)
    }
}
