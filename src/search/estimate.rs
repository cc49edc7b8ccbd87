//! Guesses at what a position or a move is worth.

use super::{AlphaBeta, Parameters, Score, Transpositions, counting};
use crate::game::{Cell, Position, Value};
use crate::system::limits::{Limits, Meter};
use crate::tactics::{Board, heaviest};

/// The moves that get a search of their own.
const SEARCHED_MOVES: usize = 64;
/// For the first look at each of them, which is taken whatever the limits.
const GLANCE_NODES: u64 = 1 << 15;

/// A guess at the result, from -1 (a loss) to 1 (a win). It proves nothing.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Estimate(f64);

impl Estimate {
    /// Kept short of certainty, which only a proof has.
    pub(crate) fn new(expected: f64) -> Estimate {
        Estimate(((expected * 100.0).round() / 100.0).clamp(-0.99, 0.99) + 0.0)
    }

    pub(crate) fn of(score: Score) -> Estimate {
        Estimate::new((f64::from(score) / AlphaBeta::SCALE / 2.0).tanh())
    }

    pub fn expected(self) -> f64 {
        self.0
    }
}

/// What is known about a move, for the side that makes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Assessment {
    Proven(Value),
    Estimated(Estimate),
}

impl Assessment {
    /// The proven value, if there is one.
    pub fn value(self) -> Option<Value> {
        match self {
            Assessment::Proven(value) => Some(value),
            Assessment::Estimated(_) => None,
        }
    }

    /// The result that it stands for, from -1 to 1.
    pub(crate) fn expected(self) -> f64 {
        match self {
            Assessment::Proven(value) => value.rank().signum().into(),
            Assessment::Estimated(estimate) => estimate.expected(),
        }
    }

    /// Greater is better. An estimate lies between the proven losses and the proven wins.
    pub(crate) fn merit(self) -> f64 {
        match self {
            Assessment::Proven(Value::Draw) => 0.005,
            Assessment::Proven(value) => value.rank().into(),
            Assessment::Estimated(estimate) => estimate.0,
        }
    }
}

/// All at one depth, so that they can be compared. The leading cells are searched. The rest are so
/// far from the play that they count as a pass, and since a mark never hurts, no move is worse.
pub fn estimate_each(
    position: &Position,
    cells: &[Cell],
    limits: &Limits,
    meter: &mut Meter,
) -> Vec<Estimate> {
    if cells.is_empty() {
        return Vec::new();
    } else if !position.rules().is_plain_or_club() {
        return counting::expected_of_each(position, cells, meter)
            .into_iter()
            .map(Estimate::new)
            .collect();
    }
    let (mut board, table) =
        (Board::new(position), Transpositions::new(limits.table_bytes(2.0, 0.25)));
    let parameters = Parameters::strongest(position.rules());
    let moves: Vec<Option<Cell>> =
        cells.iter().take(SEARCHED_MOVES).copied().map(Some).chain([None]).collect();
    let mut round = |search: &mut AlphaBeta, plies| -> Option<Vec<Score>> {
        let score = |cell: &Option<Cell>| {
            board.follow(*cell);
            let score = search.score(&mut board, plies);
            board.undo();
            Some(-score.ok()?)
        };
        moves.iter().map(score).collect()
    };
    let glance = &mut Meter::start(&Limits::default().nodes(GLANCE_NODES));
    let shallow = round(&mut AlphaBeta::new(parameters, &table, glance), 0);
    let mut search = AlphaBeta::new(parameters, &table, meter);
    let deepest = (1..24).map_while(|plies| round(&mut search, plies)).last();
    let scores = deepest.or(shallow).unwrap_or_default();
    let worst = scores.iter().copied().min().unwrap_or(0);
    let searched = scores.iter().copied().take(SEARCHED_MOVES).chain(std::iter::repeat(worst));
    searched.take(cells.len()).map(Estimate::of).collect()
}

/// A guess at the position as a whole, for the side to move.
pub fn estimate(position: &Position, limits: &Limits) -> Estimate {
    if !position.rules().is_plain_or_club() {
        let each = counting::expected_of_each(
            position,
            &heaviest(position, SEARCHED_MOVES, 0),
            &mut Meter::start(limits),
        );
        return Estimate::new(each.into_iter().reduce(f64::max).unwrap_or(0.0));
    }
    let (mut board, table) =
        (Board::new(position), Transpositions::new(limits.table_bytes(8.0, 0.25)));
    let mut meter = Meter::start(limits);
    let mut search = AlphaBeta::new(Parameters::strongest(position.rules()), &table, &mut meter);
    Estimate::of(
        (1..24).map_while(|plies| search.score(&mut board, plies).ok()).last().unwrap_or(0),
    )
}
