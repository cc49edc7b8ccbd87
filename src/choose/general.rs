//! Choosing a move in a game that is not plain k-in-a-row: by proof if that is quick, and else by
//! counting lines.

use super::endgame::Endgame;
use crate::game::{Cell, Monotone, Position, Value};
use crate::prove::{Sequences, minimax};
use crate::search::counting;
use crate::system::limits::{Limits, Meter};
use crate::tactics::heaviest;

/// The moves that are weighed against each other.
const CANDIDATES: usize = 64;
/// With so few cells left, a proof is likely to finish.
const FEW_CELLS: usize = 36;
/// For each search for a forcing sequence of the opponent's.
const SEQUENCE_NODES: u64 = 2000;

/// The move, and the value of the position if that was proven on the way.
pub fn choose(
    position: &Position,
    seed: u64,
    limits: &Limits,
    meter: &mut Meter,
) -> Option<(Cell, Option<Value>)> {
    let mut moves = heaviest(position, CANDIDATES, seed);
    let proven = match position.monotone() {
        Some(position) => sift(position, &mut moves, limits, meter),
        None => meter.share(0.4, |meter| minimax::best(position, meter)),
    };
    if let Some((cell, value)) = proven {
        return Some((cell, Some(value)));
    }
    // Whatever the limits, it does not lose on the spot while it has another move.
    let (mover, blocks) =
        (position.to_move(), position.completing_cells(position.to_move().other()));
    let finishing = position.finishing_cells(mover);
    moves.splice(..0, position.completing_cells(mover).into_iter().chain(blocks));
    if position.rules().is_misere() && moves.iter().any(|cell| !finishing.contains(cell)) {
        moves.retain(|cell| !finishing.contains(cell));
    }
    counting::choose(position, &mut moves, meter);
    Some((*moves.first()?, None))
}

/// Gives a move whose value is proven, or else narrows `moves` to those that are not seen to lose.
fn sift(
    position: Monotone<&Position>,
    moves: &mut Vec<Cell>,
    limits: &Limits,
    meter: &mut Meter,
) -> Option<(Cell, Value)> {
    let mut sequences = Sequences::new(position);
    if let Ok(Some(sequence)) = meter.share(0.2, |meter| sequences.shortest(meter)) {
        return Some((*sequence.last()?, Value::Win { plies: None }));
    }
    let effort = if position.empty_count() <= FEW_CELLS { 0.8 } else { 0.1 };
    let sifted = |meter: &mut Meter| Endgame::new(position, limits)?.sift(moves, meter);
    if let found @ Some(_) = meter.share(effort, sifted) {
        return found;
    }
    let holding: Vec<Cell> = meter.share(0.5, |meter| {
        let mut loses = |cell| {
            let search = |meter: &mut Meter| sequences.after(Some(cell), |after| after.any(meter));
            matches!(meter.capped(SEQUENCE_NODES, search), Ok(Some(_)))
        };
        moves.iter().copied().filter(|&cell| !loses(cell)).collect()
    });
    if !holding.is_empty() {
        *moves = holding;
    }
    None
}
