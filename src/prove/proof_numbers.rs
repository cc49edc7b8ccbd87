//! The long search on any sets: proof-number search over quiet moves, with forcing sequences at its leaves.
//!
//! A position costs as much as its cheapest move, and a move as much as all the replies that leave
//! no sequence. The search follows the cheapest move and its costliest reply. Positions are known by
//! a hash that all their images share, so what it finds is advice, which the builder then checks.

use rustc_hash::FxHashMap;

use super::Sequences;
use crate::game::{Cell, Position, Rules, Symmetries, Symmetry};
use crate::search::counting::lead;
use crate::system::limits::{Meter, Spent};
use crate::system::memory;
use crate::tactics::heaviest;

/// The moves that are added to a position at a time, and how much costlier the rest are then taken to be.
const BATCH: usize = 10;
const UNTRIED: f64 = 3.0;
/// A move is given up for another once it looks so many times as costly.
const LOYALTY: f64 = 1.5;
/// The nodes for one search for a sequence.
const SEQUENCE_NODES: u64 = 1000;
/// A new position with even lines costs so much, times [`AGEING`] for each mark. A lead of 1 makes it
/// e to the power of [`SLOPE`] times cheaper.
const EVEN_COST: f64 = 250.0;
const AGEING: f64 = 1.15;
const SLOPE: f64 = 12.0;
/// About what a position takes.
const NODE_BYTES: usize = 200;

/// A position with the attacker to move and no sequence. Its cells are those of its least image.
struct Node {
    /// 0 once it is won, and infinite if every move fails.
    cost: f64,
    /// The cost of the best move that is not among `moves`.
    untried: f64,
    moves: Vec<Move>,
}

struct Move {
    cell: Cell,
    replies: Replies,
}

enum Replies {
    /// Each that leaves no sequence, with its node.
    Listed(Vec<(Cell, usize)>),
    /// The move threatens nothing, so that would be every reply. They are taken to cost so much.
    Unlisted(f64),
}

/// It keeps what it has learnt, so a search that ran out of nodes can be taken up again.
pub struct ProofNumbers {
    symmetries: Symmetries,
    nodes: Vec<Node>,
    by_hash: FxHashMap<u64, usize>,
    /// For each cell, the attacker's and the defender's hash of its image under each symmetry.
    hashes: Vec<[Vec<u64>; 2]>,
    most_nodes: usize,
}

impl ProofNumbers {
    pub fn new(rules: Rules) -> ProofNumbers {
        let (symmetries, mut random) = (Symmetries::of(rules), fastrand::Rng::with_seed(0));
        let of_cells: Vec<[u64; 2]> =
            rules.grid().cells().map(|_| [random.u64(..), random.u64(..)]).collect();
        let of_images = |cell| {
            [0, 1].map(|side| {
                symmetries
                    .all()
                    .map(|symmetry| of_cells[symmetries.apply(symmetry, cell).index()][side])
                    .collect()
            })
        };
        let (hashes, most_nodes) =
            (rules.grid().cells().map(of_images).collect(), memory::for_tables() / NODE_BYTES);
        ProofNumbers {
            symmetries,
            nodes: Vec::new(),
            by_hash: FxHashMap::default(),
            hashes,
            most_nodes,
        }
    }

    /// A move that wins for the side to move, which has no sequence. `None` if every move fails, or memory is full.
    pub fn winning_move(
        &mut self,
        board: &mut Sequences,
        meter: &mut Meter,
    ) -> Result<Option<Cell>, Spent> {
        let (id, symmetry) = self.node_of(board.position());
        self.deepen(board, f64::MAX, meter)?;
        let won = self.nodes[id].moves.iter().find(|found| self.cost_of(found) == 0.0);
        Ok(won.map(|won| self.symmetries.source(symmetry, won.cell)))
    }

    /// A position's node, and the symmetry that takes it to its least image.
    fn node_of(&mut self, position: &Position) -> (usize, Symmetry) {
        let mut images = vec![0; self.symmetries.all().len()];
        for cell in position.grid().cells() {
            let Some(mark) = position.mark_at(cell) else { continue };
            let hashes = &self.hashes[cell.index()][usize::from(mark != position.to_move())];
            images.iter_mut().zip(hashes).for_each(|(image, hash)| *image ^= hash);
        }
        let least = images.into_iter().zip(self.symmetries.all()).min_by_key(|image| image.0);
        let (hash, symmetry) = least.unwrap_or((0, Symmetry::IDENTITY));
        let id = *self.by_hash.entry(hash).or_insert_with(|| {
            let cost = cost_at_a_glance(position);
            self.nodes.push(Node { cost, untried: cost, moves: Vec::new() });
            self.nodes.len() - 1
        });
        (id, symmetry)
    }

    fn cost_of(&self, attack: &Move) -> f64 {
        match &attack.replies {
            Replies::Listed(replies) => replies.iter().map(|&(_, id)| self.nodes[id].cost).sum(),
            Replies::Unlisted(cost) => *cost,
        }
    }

    /// Works on a position until it is won, or costs more than `limit`.
    fn deepen(
        &mut self,
        board: &mut Sequences,
        limit: f64,
        meter: &mut Meter,
    ) -> Result<(), Spent> {
        let (id, symmetry) = self.node_of(board.position());
        loop {
            meter.tick()?;
            let (mut cheapest, mut cost, mut second) =
                (None, self.nodes[id].untried, f64::INFINITY);
            for (place, other) in
                self.nodes[id].moves.iter().map(|attack| self.cost_of(attack)).enumerate()
            {
                second = second.min(cost.max(other));
                if other < cost {
                    (cheapest, cost) = (Some(place), other);
                }
            }
            self.nodes[id].cost =
                if cost > 0.0 && self.nodes.len() > self.most_nodes { f64::INFINITY } else { cost };
            if cost == 0.0 || self.nodes[id].cost > limit {
                return Ok(());
            }
            let Some(place) = cheapest else {
                self.widen(id, symmetry, board, meter)?;
                continue;
            };
            let attack = &self.nodes[id].moves[place];
            let cell = self.symmetries.source(symmetry, attack.cell);
            let Replies::Listed(replies) = &attack.replies else {
                let all = |board: &mut Sequences| {
                    self.open_replies(
                        board.position().free_cells().collect(),
                        symmetry,
                        board,
                        meter,
                    )
                };
                self.nodes[id].moves[place].replies = board.after(Some(cell), all)?;
                continue;
            };
            let costs = replies.iter().map(|&(reply, id)| (reply, self.nodes[id].cost));
            let Some((reply, hardest)) = costs.max_by(|a, b| a.1.total_cmp(&b.1)) else {
                return Ok(());
            };
            let (reply, room) =
                (self.symmetries.source(symmetry, reply), limit.min(LOYALTY * second) - cost);
            board.after(Some(cell), |board| {
                board.after(Some(reply), |board| self.deepen(board, hardest + room, meter))
            })?;
        }
    }

    /// Adds the next moves: the block if one is due, or else the heaviest.
    fn widen(
        &mut self,
        id: usize,
        symmetry: Symmetry,
        board: &mut Sequences,
        meter: &mut Meter,
    ) -> Result<(), Spent> {
        let mut cells = board.position().completing_cells(board.position().to_move().other());
        if cells.is_empty() {
            cells = heaviest(board.position(), usize::MAX, 0);
        }
        let tried = &self.nodes[id].moves;
        cells.retain(|&cell| {
            tried.iter().all(|attack| attack.cell != self.symmetries.apply(symmetry, cell))
        });
        for &cell in cells.iter().take(BATCH) {
            let replies = board.after(Some(cell), |board| self.replies(symmetry, board, meter))?;
            let attack = Move { cell: self.symmetries.apply(symmetry, cell), replies };
            let is_won = self.cost_of(&attack) == 0.0;
            self.nodes[id].moves.push(attack);
            if is_won {
                return Ok(());
            }
        }
        self.nodes[id].untried *= if cells.len() > BATCH { UNTRIED } else { f64::INFINITY };
        Ok(())
    }

    /// With the defender to move.
    fn replies(
        &mut self,
        symmetry: Symmetry,
        board: &mut Sequences,
        meter: &mut Meter,
    ) -> Result<Replies, Spent> {
        if board.position().empty_count() == 0 || sequence(board, meter)?.is_some() {
            return Ok(Replies::Unlisted(f64::INFINITY));
        }
        match board.after(None, |passed| sequence(passed, meter))? {
            Some(threat) => self.open_replies(board.stoppers(&threat), symmetry, board, meter),
            None => {
                let each = board.after(None, |passed| cost_at_a_glance(passed.position()));
                Ok(Replies::Unlisted(each * board.position().empty_count() as f64))
            }
        }
    }

    /// Those of `pending` that leave no sequence.
    fn open_replies(
        &mut self,
        mut pending: Vec<Cell>,
        symmetry: Symmetry,
        board: &mut Sequences,
        meter: &mut Meter,
    ) -> Result<Replies, Spent> {
        let mut open: Vec<(Cell, usize)> = Vec::new();
        while let Some(reply) = pending.pop() {
            if let Some(win) = board.after(Some(reply), |after| sequence(after, meter))? {
                let stoppers = board.stoppers(&win);
                pending.retain(|cell| stoppers.contains(cell));
                continue;
            }
            let (id, _) = board.after(Some(reply), |after| self.node_of(after.position()));
            if open.iter().all(|known| known.1 != id) {
                open.push((self.symmetries.apply(symmetry, reply), id));
            }
        }
        Ok(Replies::Listed(open))
    }
}

fn cost_at_a_glance(position: &Position) -> f64 {
    let age = AGEING.powi(position.mark_count().min(100) as i32);
    1.0 + EVEN_COST * age * libm::exp(-SLOPE * lead(position))
}

/// A sequence that is not found soon counts as none.
fn sequence(board: &mut Sequences, meter: &mut Meter) -> Result<Option<Vec<Cell>>, Spent> {
    match meter.capped(SEQUENCE_NODES, |meter| board.any(meter)) {
        Err(Spent) if !meter.is_spent() => Ok(None),
        found => found,
    }
}
