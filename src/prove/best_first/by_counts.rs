//! The long search's moves on any sets. A good one threatens a forcing sequence that few replies stop.

use super::nodes::Attack;
use super::proposer::Proposer;
use crate::game::{Cell, Position};
use crate::prove::Sequences;
use crate::prove::certificate::{Builder, BySequences};
use crate::search::counting::lead;
use crate::system::limits::{Meter, Spent};
use crate::tactics::heaviest;

fn env(name: &str, default: f64) -> f64 {
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
}
static P: std::sync::LazyLock<[f64; 8]> = std::sync::LazyLock::new(|| {
    [
        env("BATCH", 12.0),
        env("NODES", 1000.0),
        env("SLOPE", 4.0),
        env("BASE", 100.0),
        env("CALM", 20.0),
        env("UNTRIED", 4.0),
        env("DELAY", 0.3),
        env("AGE", 1.0),
    ]
});

pub struct ByCounts;

impl Proposer<BySequences> for ByCounts {
    fn hash(guide: &BySequences) -> u64 {
        guide.sequences.hash()
    }

    fn defences(builder: &Builder<BySequences>) -> Vec<Cell> {
        moves(&builder.position)
    }

    fn widen(
        &self,
        node: &mut Attack,
        builder: &mut Builder<BySequences>,
        meter: &mut Meter,
    ) -> Result<(), Spent> {
        let mut moves = moves(&builder.position);
        if node.is_new() && moves.len() > 1 {
            node.untried = cost_at_a_glance(&builder.position);
            return Ok(());
        }
        moves.retain(|&cell| node.tried.iter().all(|tried| tried.cell != cell));
        let (batch, mut least) = (P[0] as usize, f64::INFINITY);
        for &cell in moves.iter().take(batch) {
            let cost =
                builder.guide.sequences.after(Some(cell), |after| cost_of_move(after, meter));
            if meter.is_spent() {
                return Err(Spent);
            }
            node.add(cell, cost);
            least = least.min(cost);
        }
        node.untried = if moves.len() <= batch {
            f64::INFINITY
        } else {
            P[5] * node.untried.max(least.min(1e4))
        };
        Ok(())
    }
}

/// The block if one is due, or else every move, the heaviest first.
fn moves(position: &Position) -> Vec<Cell> {
    let blocks = position.completing_cells(position.to_move().other());
    if blocks.is_empty() { heaviest(position, usize::MAX, 0) } else { blocks }
}

/// With the computer to move, and no forcing sequence.
fn cost_at_a_glance(position: &Position) -> f64 {
    1.0 + P[3] * (-P[2] * lead(position)).exp() * P[7].powi(position.mark_count() as i32)
}

fn sequence(sequences: &mut Sequences, meter: &mut Meter) -> Option<Vec<Cell>> {
    meter.capped(P[1] as u64, |meter| sequences.any(meter)).ok()?
}

/// With the opponent to move: the cost of the replies that leave no forcing sequence.
fn cost_of_move(sequences: &mut Sequences, meter: &mut Meter) -> f64 {
    let position = sequences.position();
    let Some(&strongest) = moves(position).first() else { return f64::INFINITY };
    let delays = position.forcing_moves(position.to_move()).count() as f64;
    if position.winner().is_some() || sequence(sequences, meter).is_some() {
        return f64::INFINITY;
    }
    let threatened = sequences.after(None, |passed| sequence(passed, meter));
    let Some(mut replies) = threatened else {
        return P[4] * sequences.after(Some(strongest), |after| cost_at_a_glance(after.position()));
    };
    let mut cost = 1.0;
    while let Some(reply) = replies.pop() {
        match sequences.after(Some(reply), |after| {
            sequence(after, meter).ok_or_else(|| cost_at_a_glance(after.position()))
        }) {
            Ok(other) => replies.retain(|cell| other.contains(cell)),
            Err(more) => cost += more,
        }
    }
    cost * (1.0 + P[6] * delays)
}
