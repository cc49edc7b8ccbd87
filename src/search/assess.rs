//! What every free cell is worth: proven where the budget allows, estimated elsewhere.

use super::{AlphaBeta, Score, Style, Transpositions};
use crate::game::{Cell, Position, Value};
use crate::prove::Exact;
use crate::prove::lines::MAX_LIVE_CELLS;
use crate::system::budget::{Budget, Meter, growing_allowances};
use crate::tactics::{Board, heaviest};

/// A guess at the result, from -1 (a loss) to 1 (a win). It proves nothing.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Estimate(f64);

impl Estimate {
    /// Kept short of certainty, which only a proof has.
    pub(crate) fn new(expected: f64) -> Estimate {
        Estimate(((expected * 100.0).round() / 100.0).clamp(-0.99, 0.99) + 0.0)
    }

    fn of(score: Score) -> Estimate {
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

    /// Greater is better. An estimate lies between the proven losses and the proven wins.
    pub(crate) fn merit(self) -> f64 {
        match self {
            Assessment::Proven(Value::Draw) => 0.005,
            Assessment::Proven(value) => value.rank().into(),
            Assessment::Estimated(estimate) => estimate.0,
        }
    }
}

/// Assesses every free cell of an unfinished position, the most promising first.
pub fn assess(position: &Position, budget: &Budget) -> Vec<(Cell, Assessment)> {
    let mut meter = Meter::start(budget);
    let cells = heaviest(position, usize::MAX, 0);
    let values = meter.share(0.75, |meter| prove_each(position, &cells, budget, meter));
    let unproven: Vec<Cell> =
        cells.iter().zip(&values).filter(|(_, v)| v.is_none()).map(|(&c, _)| c).collect();
    let mut estimates = estimate_each(position, &unproven, budget, &mut meter).into_iter();
    let assessment = |value: Option<Value>| {
        value.map_or_else(
            || Assessment::Estimated(estimates.next().unwrap_or(Estimate(0.0))),
            Assessment::Proven,
        )
    };
    cells.into_iter().zip(values.into_iter().map(assessment)).collect()
}

fn prove_each(
    position: &Position,
    cells: &[Cell],
    budget: &Budget,
    meter: &mut Meter,
) -> Vec<Option<Value>> {
    let mover = position.to_move();
    let (wins, blocks) =
        (position.completing_cells(mover), position.completing_cells(mover.other()));
    let at_a_glance = |cell: &Cell| match () {
        () if wins.contains(cell) => Some(Value::Win { plies: Some(1) }),
        () if blocks.iter().any(|block| block != cell) => Some(Value::Loss { plies: Some(2) }),
        () => position.is_dead().then_some(Value::Draw),
    };
    let mut values: Vec<Option<Value>> = cells.iter().map(at_a_glance).collect();
    let (mut exact, mut child) = (Exact::new(position, budget), position.clone());
    let mut pending: Vec<usize> = (0..cells.len()).filter(|&i| values[i].is_none()).collect();
    for nodes in growing_allowances() {
        // A move stays pending while more nodes could add to what is known about it.
        pending.retain(|&i| {
            if meter.is_spent() {
                return false;
            }
            child.advance(cells[i]);
            let (proven, ran_out) =
                meter.capped(nodes, |meter| (exact.prove(&child, meter), meter.is_spent()));
            child.undo();
            let found = proven.map(|(value, _)| value.before_move());
            values[i] = found.or(values[i]);
            ran_out && found.is_none_or(|value| value != Value::Draw && value.plies().is_none())
        });
        if pending.is_empty() {
            break;
        }
    }
    values
}

/// The leading cells are searched; the rest are so far from the play that they count as a pass.
fn estimate_each(
    position: &Position,
    cells: &[Cell],
    budget: &Budget,
    meter: &mut Meter,
) -> Vec<Estimate> {
    if cells.is_empty() {
        return Vec::new();
    }
    let (mut board, table) =
        (Board::new(position), Transpositions::new(budget.table_bytes(2.0, 0.25)));
    let mut search = AlphaBeta::new(Style::strongest(position.rules()), &table, meter);
    let moves: Vec<Option<Cell>> =
        cells.iter().take(MAX_LIVE_CELLS).copied().map(Some).chain([None]).collect();
    let mut scores = vec![0; moves.len()];
    for plies in 0..24 {
        let score = |cell: &Option<Cell>| {
            match cell {
                Some(cell) => board.play(board.spot(*cell)),
                None => board.pass(),
            }
            let score = search.score(&mut board, plies);
            board.undo();
            score
        };
        let Ok(deeper) = moves.iter().map(score).collect() else { break };
        scores = deeper;
    }
    (0..cells.len()).map(|i| Estimate::of(-scores[i.min(scores.len() - 1)])).collect()
}

/// A guess at the position as a whole, for the side to move.
pub fn estimate(position: &Position, budget: &Budget) -> Estimate {
    let (mut board, table) =
        (Board::new(position), Transpositions::new(budget.table_bytes(8.0, 0.25)));
    let mut meter = Meter::start(budget);
    let mut search = AlphaBeta::new(Style::strongest(position.rules()), &table, &mut meter);
    Estimate::of(
        (1..24).map_while(|plies| search.score(&mut board, plies).ok()).last().unwrap_or(0),
    )
}
