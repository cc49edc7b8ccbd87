//! One game of alpha-beta against itself, as samples to learn from.

use tictactoe_dfa::internal::{
    AlphaBeta, Board, COLUMNS, Code, Meter, PAIRS, Parameters, Spot, Threat, Transpositions,
    Weights,
};
use tictactoe_dfa::{Limits, Mark, Outcome, Position, Rules};

/// A move as the move order sees it: each side's shapes there, and its two distance contexts.
pub type Move = ([Code; 2], [u8; 2]);

pub struct Sample {
    /// The weights that the evaluation adds up, each with how often.
    pub features: Vec<(u16, f32)>,
    /// The mover's expected score, from 0 to 1.
    pub target: f32,
    /// The move that the search chose, then the others.
    pub moves: Vec<Move>,
}

/// How much the game's result counts beside the search's score.
const RESULT_SHARE: f32 = 0.35;
const LONGEST_GAME: usize = 110;

pub fn game(weights: &'static Weights, nodes: u64, seed: u64) -> Vec<Sample> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut position = opening(&mut random);
    let (table, mut samples) = (Transpositions::new(1 << 20), Vec::new());
    let mut winner = None;
    while position.outcome().is_none() && position.history().len() < LONGEST_GAME {
        let mut board = Board::with_weights(&position, weights);
        let (own, enemy) = board.sides();
        let block = board.find(enemy, Threat::Five);
        let mut moves = block.map_or_else(|| board.sensible_moves(), |block| vec![block]);
        board.sort_by_urgency(&mut moves);
        if block.is_none() && !moves.is_empty() {
            let (searched, mut meter) =
                (moves.len().min(32), Meter::start(&Limits::default().nodes(nodes)));
            let score = AlphaBeta::choose(
                Parameters::PLAIN,
                &board,
                &mut moves[..searched],
                &table,
                1,
                &mut meter,
            );
            let target = 1.0 / (1.0 + (-f64::from(score) / AlphaBeta::SCALE).exp()) as f32;
            samples.push((position.to_move(), sample(&board, &position, &moves, target)));
            // The search also judges positions after poor moves, so those are learnt too.
            if moves.len() > 1 && score.abs() < 1500 && random.u8(..) < 16 {
                moves.swap(0, random.usize(1..searched.min(6)));
            }
        }
        let Some(&spot) = moves.first() else { break };
        if board.count(own, Threat::Five) > 0
            || (block.is_none() && board.count(own, Threat::Unstoppable) > 0)
        {
            samples.truncate(samples.len() - usize::from(block.is_none()));
            winner = Some(position.to_move());
            break;
        }
        position.play(board.cell(spot)).expect("the search plays free cells");
    }
    if let Some(Outcome::Win(mark)) = position.outcome() {
        winner = Some(mark);
    }
    let with_result = |(mover, mut sample): (Mark, Sample)| {
        let result = winner.map_or(0.5, |winner| f32::from(winner == mover));
        sample.target += RESULT_SHARE * (result - sample.target);
        sample
    };
    samples.into_iter().map(with_result).collect()
}

/// Two to six marks scattered around a random point.
fn opening(random: &mut fastrand::Rng) -> Position {
    let (grid, mut position) = (Rules::GOMOKU.grid(), Position::new(Rules::GOMOKU, Mark::X));
    let (marks, column, row) = (random.usize(2..=6), random.usize(0..9), random.usize(0..9));
    while position.history().len() < marks {
        if let Some(cell) = grid.at(column + random.usize(0..7), row + random.usize(0..7)) {
            let _taken = position.play(cell);
        }
    }
    position
}

fn sample(board: &Board, position: &Position, moves: &[Spot], target: f32) -> Sample {
    let (own, enemy) = board.sides();
    let mut counts = std::collections::BTreeMap::new();
    for (column, side) in [own, enemy].into_iter().enumerate() {
        let cells = position.legal_moves().into_iter();
        let pairs = cells.flat_map(|cell| board.code(board.spot(cell), side).pairs());
        // The first pair, of two empty shapes, must stay worth nothing: it is everywhere.
        for row in
            pairs.filter(|&row| row != 0).chain(board.threat_contexts(side).map(|row| PAIRS + row))
        {
            *counts.entry((row * COLUMNS + column) as u16).or_insert(0.0) += 1.0;
        }
    }
    let describe = |&spot: &Spot| {
        let distance = |turns| board.distance_context(spot, board.earlier_move(turns)) as u8;
        ([board.code(spot, own), board.code(spot, enemy)], [distance(0), distance(1)])
    };
    Sample {
        features: counts.into_iter().collect(),
        target,
        moves: moves.iter().map(describe).collect(),
    }
}
