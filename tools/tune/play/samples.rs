//! The positions of a game, as the network sees them, with what it should say.

use tictactoe_dfa::internal::Board;
use tictactoe_dfa::internal::cpu::Cpu;
use tictactoe_dfa::internal::evaluator::{self, SCORE_UNIT};
use tictactoe_dfa::internal::network::SharpCell;

use super::games::Move;

/// How much the rest of the game counts beside a position's own search, from move to move.
const HINDSIGHT: f32 = 0.7;
/// In a position as bad as this, the choice means nothing.
const HOPELESS: i32 = -1000;

pub struct Sample {
    /// Whether the mover has forbidden points.
    pub is_black: bool,
    pub cells: Box<[SharpCell]>,
    pub plain_value: f32,
    /// The mover's expected points, from 0 to 1.
    pub target: f32,
    /// The search's choice, and then the others; or none.
    pub moves: Box<[Candidate]>,
}

#[derive(Clone, Copy)]
pub struct Candidate {
    pub urgency: f32,
    pub distances: [u8; 2],
    /// Its place among the sharp cells, or one past them.
    pub place: u16,
}

pub fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds.clamp(-14.0, 14.0)).exp())
}

/// `board` is empty before and after.
pub fn of_game(game: &[Move], board: &mut Board) -> Vec<Sample> {
    let mut samples = Vec::new();
    for made in game {
        if let Some((choice, score)) = made.searched {
            let mut moves = board.sensible_moves();
            let (sharp, features) =
                (Vec::from_iter(board.sharp()), evaluator::plain_features(board));
            moves.sort_by_key(|&spot| spot != board.spot(choice));
            moves.truncate(if score > HOPELESS { usize::MAX } else { 0 });
            let candidate = |spot| {
                let (urgency, distances) = features(spot);
                Candidate {
                    urgency,
                    distances,
                    place: sharp.binary_search(&spot).unwrap_or(sharp.len()) as u16,
                }
            };
            samples.push(Sample {
                is_black: board.black() == Some(board.sides().0),
                cells: sharp
                    .iter()
                    .map(|&spot| evaluator::sharp_cell(board, spot, Cpu::PORTABLE))
                    .collect(),
                plain_value: evaluator::plain_value(board),
                target: sigmoid(score as f32 / SCORE_UNIT),
                moves: moves.into_iter().map(candidate).collect(),
            });
        }
        board.play(board.spot(made.cell));
    }
    let (mut later, mut backwards) = (None, samples.iter_mut().rev());
    for made in game.iter().rev() {
        board.undo();
        later = later.map(|points: f32| 1.0 - points);
        if let Some(((choice, score), sample)) =
            made.searched.and_then(|found| Some((found, backwards.next()?)))
        {
            if let Some(points) = later.filter(|_| choice == made.cell && score.abs() < 10_000) {
                sample.target += HINDSIGHT * (points - sample.target);
            }
            later = Some(sample.target);
        }
    }
    samples
}
