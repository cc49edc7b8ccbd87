//! Proving the value of one position. Only sound methods are used; alpha-beta is not among them.

use super::ranking::heaviest;
use super::tactics::{Board, Threats, settle_quietly};
use crate::game::{Cell, Position, Value};
use crate::prove::lines::{Answer, Prover, Question};
use crate::prove::shield::Shield;
use crate::system::budget::{Budget, Meter, growing_allowances};

/// What a search proved about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// For the side to move; `None` if nothing was proven.
    pub value: Option<Value>,
    /// A move that achieves the value; `None` if that is unknown or no move is left.
    pub best: Option<Cell>,
    /// The positions searched.
    pub nodes: u64,
}

impl Proof {
    pub(crate) fn new(value: Option<Value>, best: Option<Cell>, nodes: u64) -> Proof {
        Proof { value, best, nodes }
    }
}

/// Quiet wins show early or hardly ever, so even a search without a limit gives up on them.
const QUIET_NODES: u64 = 5_000_000;

type Proven = (Value, Option<Cell>);

/// Proves the value of a position if the budget allows.
pub fn prove(position: &Position, budget: &Budget) -> Proof {
    let mut meter = Meter::start(budget);
    let proven = Exact::new(position, budget).prove(position, &mut meter);
    Proof { value: proven.map(|p| p.0), best: proven.and_then(|p| p.1), nodes: meter.nodes() }
}

/// The tables that proofs of related positions share.
pub struct Exact {
    prover: Prover,
    threats: Threats,
}

impl Exact {
    pub fn new(position: &Position, budget: &Budget) -> Exact {
        Exact {
            prover: Prover::for_position(position, budget.table_bytes(16.0, 0.7)),
            threats: Threats::default(),
        }
    }

    pub fn prove(&mut self, position: &Position, meter: &mut Meter) -> Option<Proven> {
        let mover = position.to_move();
        if let Some(winner) = position.winner() {
            let plies = Some(0);
            return Some((
                if winner == mover { Value::Win { plies } } else { Value::Loss { plies } },
                None,
            ));
        }
        if let Some(&cell) = position.completing_cells(mover).first() {
            return Some((Value::Win { plies: Some(1) }, Some(cell)));
        }
        meter.charge(1);
        let (value, best) =
            match Question::new(position, mover).zip(Question::new(position, mover.other())) {
                Some((win, loss)) => self.by_search([win, loss], meter)?,
                None => by_shields(position).or_else(|| self.by_threats(position, meter))?,
            };
        let block = || position.completing_cells(mover.other()).first().copied();
        Some((value, best.or_else(block).or_else(|| heaviest(position, 1, 0).pop())))
    }

    /// Asks in turn whether the side to move wins and whether it loses.
    fn by_search(&mut self, mut questions: [Question; 2], meter: &mut Meter) -> Option<Proven> {
        let mut answers: [Option<Answer>; 2] = [None; 2];
        for nodes in growing_allowances() {
            for (side, question) in questions.iter_mut().enumerate() {
                answers[side] =
                    answers[side].or_else(|| self.prover.attempt(question, nodes, meter).ok());
                let Some(found) = answers[side].filter(|answer| answer.attacker_wins) else {
                    continue;
                };
                // The result is what matters; its length gets about as much effort again.
                let effort = nodes.max(1 << 20);
                let shortest =
                    meter.capped(effort, |meter| self.prover.shortest(question, meter)).ok();
                let plies = shortest.map(|(_, moves)| 2 * moves - 1 + side as u16);
                let value = if side == 0 { Value::Win { plies } } else { Value::Loss { plies } };
                return Some((value, shortest.map_or(found.choice, |(answer, _)| answer.choice)));
            }
            match answers {
                [Some(_), Some(holding)] => return Some((Value::Draw, holding.choice)),
                _ if meter.is_spent() => break,
                _ => {}
            }
        }
        None
    }

    fn by_threats(&mut self, position: &Position, meter: &mut Meter) -> Option<Proven> {
        let mut board = Board::new(position);
        meter.charge(position.rules().grid().area() as u64 / 8);
        let (value, spot) = self.threats.settle(&mut board, meter).or_else(|| {
            let cells = (!meter.is_spent()).then(|| heaviest(position, usize::MAX, 0))?;
            let free: Vec<_> = cells.into_iter().map(|cell| board.spot(cell)).collect();
            meter.capped(QUIET_NODES, |meter| {
                settle_quietly(&mut self.threats, &mut board, &free, meter)
            })
        })?;
        Some((value, Some(board.cell(spot))))
    }
}

/// A draw, if a shield protects each side.
fn by_shields(position: &Position) -> Option<Proven> {
    if position.is_dead() {
        return Some((Value::Draw, None));
    }
    let shields = [Shield::Potential, Shield::Pairing];
    shields.iter().find(|shield| shield.protects_waiting_side(position))?;
    let safe = shields.iter().find_map(|shield| shield.safe_moves(position))?;
    Some((Value::Draw, safe.surest()))
}
