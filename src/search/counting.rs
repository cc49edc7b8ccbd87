//! Alpha-beta for any rules. It judges a position by counting the marks on each side's lines.

use crate::game::{Cell, Mark, Outcome, Position};
use crate::system::limits::{Limits, Meter, Spent};
use crate::tactics::heaviest;

/// Below the root, so many moves are tried.
const WIDTH: usize = 10;
const MOST_PLIES: usize = 40;
/// More than any guess, less a little for each ply.
const WON: f64 = 1000.0;
/// A line is worth so much less for each cell that it lacks.
const DECAY: f64 = 0.4;
/// What it is worth to have the move, as a factor.
const TEMPO: f64 = 1.2;
/// What Maker's lines have to be worth for an even game.
const BREAKER: f64 = 1.0;
/// Keeps the last few lines of a game from counting for much.
const LEAST_WORTH: f64 = 0.2;

/// For the side to move: 0 is even, and 1 is lines that are worth e times the other side's.
pub fn lead(position: &Position) -> f64 {
    let worth = |mark: Mark| match position.breaker() == Some(mark) {
        true => BREAKER,
        false => {
            position.lines_by_count(mark).fold(0.0, |sum, lines| DECAY * sum + f64::from(lines))
        }
    };
    let [own, other] = [position.to_move(), position.to_move().other()].map(worth);
    let lead = libm::log((TEMPO * own + LEAST_WORTH) / (other + LEAST_WORTH));
    if position.rules().is_misere() { -lead } else { lead }
}

/// Puts the best of `moves` first.
pub fn choose(position: &Position, moves: &mut [Cell], meter: &mut Meter) {
    let mut position = position.clone();
    for plies in 0..MOST_PLIES.min(horizon(&position)) {
        let mut best = -f64::INFINITY;
        for place in 0..moves.len() {
            let Ok(score) =
                score_of(&mut position, moves[place], plies, [best, f64::INFINITY], meter)
            else {
                return;
            };
            if score > best {
                best = score;
                moves[..=place].rotate_right(1);
            }
        }
        if best.abs() > WON / 2.0 {
            return;
        }
    }
}

/// The expected result of each move, from -1 to 1: all at one depth, so that they can be compared. The first round is made whatever the limits.
pub fn expected_of_each(position: &Position, cells: &[Cell], meter: &mut Meter) -> Vec<f64> {
    let mut position = position.clone();
    let deepest = MOST_PLIES.min(horizon(&position));
    let mut round = |plies, meter: &mut Meter| -> Option<Vec<f64>> {
        let score = |&cell: &Cell| {
            score_of(&mut position, cell, plies, [-f64::INFINITY, f64::INFINITY], meter).ok()
        };
        cells.iter().map(score).collect()
    };
    let glance = round(0, &mut Meter::start(&Limits::default()));
    let scores = (1..deepest).map_while(|plies| round(plies, meter)).last().or(glance);
    scores.into_iter().flatten().map(|score| score.tanh()).collect()
}

fn horizon(position: &Position) -> usize {
    if position.rules().loops() { usize::MAX } else { position.empty_count() }
}

/// For the side to move, if the game is over with so many plies of the search to spare.
fn ended(position: &Position, plies: usize) -> Option<f64> {
    Some(match position.outcome()? {
        Outcome::Win(winner) if winner == position.to_move() => WON + plies as f64,
        Outcome::Win(_) => -WON - plies as f64,
        Outcome::Draw => 0.0,
    })
}

fn score_of(
    position: &mut Position,
    cell: Cell,
    plies: usize,
    [alpha, beta]: [f64; 2],
    meter: &mut Meter,
) -> Result<f64, Spent> {
    position.advance(cell);
    let score = search(position, plies, [-beta, -alpha], meter);
    position.undo();
    Ok(-score?)
}

fn search(
    position: &mut Position,
    plies: usize,
    [mut alpha, beta]: [f64; 2],
    meter: &mut Meter,
) -> Result<f64, Spent> {
    meter.tick()?;
    let mover = position.to_move();
    if let Some(score) = ended(position, plies) {
        return Ok(score);
    } else if !position.completing_cells(mover).is_empty() {
        return Ok(WON + plies as f64 - 1.0);
    } else if plies == 0 {
        return Ok(lead(position));
    }
    let mut moves = position.completing_cells(mover.other());
    if moves.is_empty() {
        // Ranking the cells is most of the work on a large board.
        meter.charge(position.grid().area() as u64 / 16);
        moves = heaviest(position, WIDTH, 0);
    }
    for cell in moves {
        alpha = alpha.max(score_of(position, cell, plies - 1, [alpha, beta], meter)?);
        if alpha >= beta {
            break;
        }
    }
    Ok(alpha)
}
