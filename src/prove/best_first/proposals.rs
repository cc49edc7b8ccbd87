//! Choosing the moves that the long search tries, by alpha-beta, and guessing what they will cost.

use super::nodes::Attack;
use crate::game::Rules;
use crate::prove::certificate::{Builder, ByThreats};
use crate::search::{AlphaBeta, Parameters, Score, Transpositions};
use crate::system::limits::{Meter, Spent};
use crate::tactics::{Board, Spot, Threat, heaviest, win_by_fours};

/// The nodes of alpha-beta for a first look, and for choosing a move for each unit of cost.
const GLANCE: f64 = 1500.0;
const CHOOSING: f64 = 300.0;
const FIRST_CHOOSING: f64 = 1e5;
const MOST_CHOOSING: f64 = 4e7;
/// An untried move is taken to cost so many times as much as the last that was tried.
const UNTRIED: f64 = 3.0;
/// Below each score, the cost grows by a factor of e for each step: slowly as the win gets
/// longer, and then fast as it gets doubtful.
const SLOPES: [(Score, f64); 2] = [(1200, 170.0), (600, 60.0)];
/// Past so many marks a score has to rise by so much a ply. Threats that lead nowhere keep it level.
const YOUNG: usize = 8;
const AGEING: f64 = 10.0;
/// The moves that are tried on a board without a line to build on.
const OPENINGS: usize = 10;
/// The most fours in a win that a move is taken to threaten.
const THREATENED_FOURS: u8 = 8;

fn cost_of(score: Score, marks: usize) -> f64 {
    let shortfall =
        |bar: Score| f64::from(bar - score) + AGEING * marks.saturating_sub(YOUNG) as f64;
    match AlphaBeta::plies_to_end(score) {
        Some(plies) if score > 0 => 1.0 + f64::from(plies) / 8.0,
        Some(_) => f64::INFINITY,
        None => 5.0 + SLOPES.iter().map(|&(bar, step)| (shortfall(bar) / step).exp()).sum::<f64>(),
    }
}

pub struct Proposer<'a> {
    parameters: Parameters<'static>,
    table: &'a Transpositions,
}

impl<'a> Proposer<'a> {
    pub fn new(rules: Rules, table: &'a Transpositions) -> Proposer<'a> {
        Proposer { parameters: Parameters::strongest(rules), table }
    }

    /// A new position gets a glance, and any other one more of `moves` to try.
    pub fn widen(
        &self,
        node: &mut Attack,
        board: &Board,
        marks: usize,
        mut moves: Vec<Spot>,
        meter: &mut Meter,
    ) -> Result<(), Spent> {
        moves.retain(|&spot| node.tried.iter().all(|tried| tried.cell != board.cell(spot)));
        if moves.len() <= usize::from(node.is_new()) {
            moves.iter().for_each(|&only| node.add(board.cell(only), 1.0));
            node.untried = f64::INFINITY;
            return Ok(());
        }
        // The costlier the position turns out, the longer it is searched. A late move decides little of the proof.
        let most = MOST_CHOOSING / (marks * marks).max(4) as f64;
        let due = |cost: f64| (CHOOSING * cost).min(most);
        let floor = if node.tried.is_empty() { 0.0 } else { node.untried };
        let mut nodes = due(node.untried).clamp(GLANCE, FIRST_CHOOSING);
        loop {
            let score = meter.capped(nodes as u64, |meter| {
                AlphaBeta::choose(self.parameters, board, &mut moves, self.table, 1, meter)
            });
            let cost = if meter.is_spent() { return Err(Spent) } else { cost_of(score, marks) };
            if cost.is_infinite() || due(cost.max(floor)) < 2.0 * nodes {
                node.add(board.cell(moves[0]), cost);
                node.untried = UNTRIED * cost.max(node.untried);
                return Ok(());
            } else if node.is_new() {
                node.untried = cost;
                return Ok(());
            }
            nodes *= 3.0;
        }
    }
}

/// The moves that may win, for all the passes that the opponent has had; the most urgent first.
pub fn candidates(builder: &mut Builder<ByThreats>, meter: &mut Meter) -> Result<Vec<Spot>, Spent> {
    let (passes_left, board) = (builder.passes_left(), &mut builder.guide.board);
    let mut moves = board.sensible_moves();
    if moves.is_empty() {
        moves.extend(heaviest(&builder.position, OPENINGS, 0).iter().map(|&cell| board.spot(cell)));
    }
    match passes_left {
        // Only fours are quick enough, and the builder has tried those.
        0 | 1 => moves.clear(),
        2 => moves.retain(|&spot| is_threat(board, spot, meter)),
        _ => {}
    }
    board.sort_by_urgency(&mut moves);
    if meter.is_spent() { Err(Spent) } else { Ok(moves) }
}

/// Whether fours would win if the move were not answered.
fn is_threat(board: &mut Board, spot: Spot, meter: &mut Meter) -> bool {
    board.threat(spot, board.sides().0) >= Threat::Three
        || board.after(spot, |board| {
            board.pass();
            let fours = win_by_fours(board, THREATENED_FOURS, None, meter);
            board.undo();
            matches!(fours, Ok(Some(_)))
        })
}
