//! One search tree, in an arena of bounded size.

use std::ops::Range;

use super::priors;
use crate::game::nested::{Move, NestedBoard};
use crate::game::{Mark, Outcome, Value};

const EXPLORATION: f32 = 0.46;
/// How much a move's appeal adds to its exploration.
const TRUST_IN_APPEAL: f32 = 2.4;
/// A leaf gets children once it has had so many playouts.
const EXPAND_AFTER: u32 = 3;

/// A result that is certain, for the side that made the move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Proven {
    Loss,
    Draw,
    #[default]
    No,
    Win,
}

impl Proven {
    pub fn value(self) -> Option<Value> {
        match self {
            Proven::Loss => Some(Value::Loss { plies: None }),
            Proven::Draw => Some(Value::Draw),
            Proven::No => None,
            Proven::Win => Some(Value::Win { plies: None }),
        }
    }

    fn of(outcome: Option<Outcome>, mover: Mark) -> Proven {
        match outcome {
            None => Proven::No,
            Some(Outcome::Draw) => Proven::Draw,
            Some(Outcome::Win(winner)) if winner == mover => Proven::Win,
            Some(Outcome::Win(_)) => Proven::Loss,
        }
    }

    fn reward(self) -> Option<f32> {
        [Some(0.0), Some(0.5), None, Some(1.0)][self as usize]
    }

    fn for_other_side(self) -> Proven {
        [Proven::Win, Proven::Draw, Proven::No, Proven::Loss][self as usize]
    }
}

#[derive(Clone, Copy, Default)]
pub struct Node {
    /// The mean reward of the side that made the move, about 0 to 1. It starts as a guess.
    pub mean: f32,
    /// The guess counts as one.
    pub visits: u32,
    /// 1 / sqrt(visits), kept so that choosing a child takes no roots.
    doubt: f32,
    /// Draws visits to the move, less and less as they add up.
    bias: f32,
    first_child: u32,
    child_count: u16,
    at: Move,
    pub proven: Proven,
}

impl Node {
    fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.child_count)
    }
}

/// The root is node 0, and a node's children lie side by side in the order of [`NestedBoard::moves`].
pub struct Tree {
    nodes: Vec<Node>,
    capacity: usize,
    random: fastrand::Rng,
}

impl Tree {
    pub fn new(random: fastrand::Rng) -> Tree {
        Tree { nodes: Vec::new(), capacity: 0, random }
    }

    pub fn is_proven(&self) -> bool {
        self.nodes[0].proven != Proven::No
    }

    pub fn is_full(&self) -> bool {
        self.nodes.len() >= self.capacity
    }

    pub fn root_child(&self, index: usize) -> &Node {
        &self.nodes[self.nodes[0].first_child as usize + index]
    }

    /// Keeps what lies below the moves `played` since the last root, and drops the rest.
    pub fn move_root(&mut self, played: Option<&[Move]>, board: &NestedBoard, bytes: usize) {
        let old = std::mem::take(&mut self.nodes);
        let descend = |node: Node, at: &Move| {
            old[node.children()].iter().find(|child| child.at == *at).copied()
        };
        let kept = played
            .zip(old.first())
            .and_then(|(played, &root)| played.iter().try_fold(root, descend));
        self.capacity = bytes / size_of::<Node>();
        self.nodes.push(kept.unwrap_or(Node { visits: 1, ..Node::default() }));
        let mut copied = 0;
        while let Some(node) = self.nodes.get(copied).copied() {
            self.nodes[copied].first_child = self.nodes.len() as u32;
            self.nodes.extend_from_slice(&old[node.children()]);
            copied += 1;
        }
        if self.nodes[0].child_count == 0 {
            self.expand(0, board);
        }
    }

    pub fn simulate(&mut self, root: &NestedBoard) {
        self.visit(0, &mut root.clone());
    }

    /// Plays on from a node to the end, and returns the reward of the side that moved into it.
    fn visit(&mut self, index: usize, board: &mut NestedBoard) -> f32 {
        let mover = board.to_move().other();
        if self.nodes[index].proven == Proven::No {
            let node = &mut self.nodes[index];
            node.proven = Proven::of(board.outcome(), mover);
            if node.proven == Proven::No
                && node.child_count == 0
                && node.visits > EXPAND_AFTER
                && !self.is_full()
            {
                self.expand(index, board);
            }
        }
        let node = self.nodes[index];
        let reward = match node.proven.reward() {
            Some(reward) => reward,
            None if node.child_count == 0 => self.play_out(board, mover),
            None => {
                let (child, can_draw) = self.select(&node);
                let would_draw = can_draw && self.nodes[child].mean < 0.5;
                board.play(self.nodes[child].at);
                let reward = 1.0 - self.visit(child, board);
                if self.nodes[child].proven != Proven::No {
                    self.back_up_proof(index);
                }
                if would_draw { 0.5 } else { reward }
            }
        };
        let node = &mut self.nodes[index];
        node.visits = node.visits.saturating_add(1);
        node.doubt = (node.visits as f32).sqrt().recip();
        node.mean += (reward - node.mean) * node.doubt * node.doubt;
        reward
    }

    /// The unproven child to try next, and whether another child is a proven draw.
    fn select(&self, parent: &Node) -> (usize, bool) {
        // The bits of a float are nearly its logarithm.
        let log_visits = ((parent.visits as f32).to_bits() - 1f32.to_bits()) as f32
            * (std::f32::consts::LN_2 / (1 << 23) as f32);
        let curiosity = EXPLORATION * log_visits.sqrt();
        let (mut best, mut can_draw) = ((f32::MIN, 0), false);
        for (i, child) in self.nodes[parent.children()].iter().enumerate() {
            let promise = child.mean + (curiosity + child.bias) * child.doubt;
            let promise = if child.proven == Proven::No { promise } else { f32::MIN };
            can_draw |= child.proven == Proven::Draw;
            best = if promise > best.0 { (promise, i) } else { best };
        }
        (parent.first_child as usize + best.1, can_draw)
    }

    fn expand(&mut self, index: usize, board: &NestedBoard) {
        let first = self.nodes.len();
        for at in board.moves() {
            let appeal = priors::appeal(board, at);
            let mut child = Node {
                mean: 0.5 + appeal,
                bias: TRUST_IN_APPEAL * appeal,
                visits: 1,
                doubt: 1.0,
                at,
                ..Node::default()
            };
            if board.wins_small_board(at) {
                let mut after = *board;
                after.play(at);
                child.proven = Proven::of(after.outcome(), board.to_move());
            }
            self.nodes.push(child);
        }
        (self.nodes[index].first_child, self.nodes[index].child_count) =
            (first as u32, (self.nodes.len() - first) as u16);
        self.back_up_proof(index);
    }

    /// One winning move decides a node; otherwise all its moves must be decided.
    fn back_up_proof(&mut self, index: usize) {
        let best = self.nodes[self.nodes[index].children()].iter().map(|child| child.proven).max();
        self.nodes[index].proven = best.unwrap_or_default().for_other_side();
    }

    fn play_out(&mut self, board: &mut NestedBoard, mover: Mark) -> f32 {
        while board.outcome().is_none() {
            board.play(priors::playout_move(board, self.random.u64(..)));
        }
        Proven::of(board.outcome(), mover).reward().unwrap_or(0.5)
    }
}
