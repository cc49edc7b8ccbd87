//! The computer's part in Swap2: proposing even stones, and judging another's.

use crate::game::{Cell, Position};
use crate::search::estimate;
use crate::system::limits::Limits;
use crate::system::sort::by_falling_score;

/// How many openings are looked at in each round. The most even go on to the next.
const ROUNDS: [usize; 4] = [64, 16, 6, 3];
/// How far a stone may lie from the middle of its opening.
const SPREAD: isize = 3;

/// So many stones, of both sides in turn, after which neither looks better.
pub fn even_stones(position: &Position, count: usize, limits: &Limits) -> Vec<Cell> {
    let mut random = fastrand::Rng::with_seed(limits.seed);
    let mut openings: Vec<_> =
        (0..ROUNDS[0]).map(|_| (scattered(position, count, &mut random), 0.0)).collect();
    for kept in ROUNDS {
        let each = limits.divided(ROUNDS.len() * kept);
        openings.truncate(kept);
        for (after, lean) in &mut openings {
            // An earlier round counts a little, since a search sways from one depth to the next.
            *lean = *lean / 3.0 + estimate(after, &each).expected();
        }
        by_falling_score(&mut openings, |(_, lean)| -lean.abs());
    }
    openings[0].0.history()[position.history().len()..].to_vec()
}

/// Whether the side to move looks the better one.
pub fn favours_mover(position: &Position, limits: &Limits) -> bool {
    estimate(position, limits).expected() >= 0.0
}

fn scattered(position: &Position, count: usize, random: &mut fastrand::Rng) -> Position {
    let (grid, mut after) = (position.grid(), position.clone());
    let middle = Cell::from_index(random.usize(..grid.area()));
    while after.history().len() < position.history().len() + count {
        let offset = (random.isize(-SPREAD..=SPREAD), random.isize(-SPREAD..=SPREAD));
        if let Some(cell) = grid.offset(middle, offset).filter(|&cell| after.allows(cell)) {
            after.advance(cell);
        }
    }
    after
}
