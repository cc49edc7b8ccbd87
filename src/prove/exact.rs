//! Proving the value of one position. Only sound methods are used; alpha-beta is not among them.

use std::ops::Range;

use super::blocker::Blocker;
use super::strategy::Strategist;
use super::{Threats, known};
use crate::game::{Cell, Mark, Position, Value};
use crate::prove::lines::{Answer, Prover, Question};
use crate::prove::shield::Shield;
use crate::system::budget::{Budget, Meter, growing_allowances};
use crate::tactics::{Board, heaviest};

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
const QUIET_NODES: u64 = 1 << 20;

type Proven = (Value, Option<Cell>);

/// Proves the value of a position if the budget allows.
pub fn prove(position: &Position, budget: &Budget) -> Proof {
    let mut meter = Meter::start(budget);
    Exact::new(position, budget).proof(position, &mut meter)
}

/// The tables that proofs of related positions share.
pub struct Exact {
    prover: Prover,
    blockers: [Blocker; 2],
    threats: Threats,
    budget: Budget,
}

impl Exact {
    pub fn new(position: &Position, budget: &Budget) -> Exact {
        Exact {
            prover: Prover::for_position(position, budget),
            blockers: Mark::BOTH.map(Blocker::new),
            budget: budget.clone(),
            threats: Threats::thorough(),
        }
    }

    pub fn proof(&mut self, position: &Position, meter: &mut Meter) -> Proof {
        let proven = self.prove(position, meter);
        Proof::new(proven.map(|p| p.0), proven.and_then(|p| p.1), meter.nodes())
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
                Some((win, loss)) => self.by_search(position, [win, loss], meter)?,
                None => self.on_a_large_board(position, meter)?,
            };
        let block = || position.completing_cells(mover.other()).first().copied();
        Some((value, best.or_else(block).or_else(|| heaviest(position, 1, 0).pop())))
    }

    /// Asks in turn whether the side to move wins and whether it loses.
    fn by_search(
        &mut self,
        position: &Position,
        mut questions: [Question; 2],
        meter: &mut Meter,
    ) -> Option<Proven> {
        let defenders = [position.to_move().other(), position.to_move()];
        let mut may_block = [true; 2];
        // For each question that is settled with a no: the move that keeps it so, unless any does.
        let mut held: [Option<Option<Cell>>; 2] = [None; 2];
        let started = meter.nodes();
        for nodes in growing_allowances() {
            for side in sides_in_doubt(position) {
                if held[side].is_none() && may_block[side] {
                    let blocker = &mut self.blockers[defenders[side].index()];
                    let found =
                        meter.capped(nodes, |meter| blocker.holds(position, &self.budget, meter));
                    (may_block[side], held[side]) = (found != Ok(None), found.ok().flatten());
                }
                if held[side].is_some() {
                    continue;
                }
                let nodes = if may_block[side] { nodes / 16 } else { nodes };
                match self.prover.attempt(&mut questions[side], nodes, meter).ok() {
                    Some(found) if found.attacker_wins => {
                        let spent = meter.nodes() - started;
                        return Some(self.timed(&mut questions[side], found, side, spent, meter));
                    }
                    answer => held[side] = answer.map(|answer| answer.choice),
                }
            }
            if is_drawn(position, &held) || meter.is_spent() {
                break;
            }
        }
        is_drawn(position, &held).then_some((Value::Draw, held[1].flatten()))
    }

    /// A win of the side to move (0) or of the other (1), with its length if that comes cheaply.
    fn timed(
        &mut self,
        question: &mut Question,
        found: Answer,
        side: usize,
        spent: u64,
        meter: &mut Meter,
    ) -> Proven {
        // The result is what matters; its length gets a share of the effort again.
        let effort = (spent / 4).max(1 << 21);
        let shortest = meter.capped(effort, |meter| self.prover.shortest(question, meter)).ok();
        let plies = shortest.map(|(_, moves)| 2 * moves - 1 + side as u16);
        let value = if side == 0 { Value::Win { plies } } else { Value::Loss { plies } };
        (value, shortest.map_or(found.choice, |(answer, _)| answer.choice))
    }

    /// Where too many cells matter for the prover of lines.
    fn on_a_large_board(&mut self, position: &Position, meter: &mut Meter) -> Option<Proven> {
        if let Some(proven) = by_shields(position) {
            return Some(proven);
        }
        let (mover, mut board) = (position.to_move(), Board::new(position));
        meter.charge(position.rules().grid().area() as u64 / 8);
        let threats = &mut self.threats;
        if let Some((value, spot)) = meter.share(0.8, |meter| threats.settle(&mut board, meter)) {
            return Some((value, Some(board.cell(spot))));
        }
        let mut strategist =
            (!meter.is_spent()).then(|| Strategist::new(position, &self.budget))?;
        let (mut held, is_thin) = ([None; 2], known::is_thin(position));
        let mut may_hold = [true; 2];
        for nodes in growing_allowances() {
            for side in sides_in_doubt(position) {
                let own = [mover.other(), mover][side];
                if held[side].is_none() && may_hold[side] {
                    let found = meter.capped(nodes, |meter| strategist.block(own, meter));
                    (may_hold[side], held[side]) = (found != Ok(None), found.ok().flatten());
                }
                if held[side].is_none() && nodes <= QUIET_NODES {
                    let search = |meter: &mut Meter| {
                        strategist.by_threats(own.other(), u32::MAX, u64::MAX, meter)
                    };
                    if let Ok(Some(entry)) = meter.capped(nodes, search) {
                        return Some(strategist.value_of_win(entry));
                    }
                }
            }
            let is_open = |side: usize| held[side].is_none() && may_hold[side] && is_thin;
            if is_drawn(position, &held) {
                return Some((Value::Draw, held[1].and_then(|holding| holding.reply)));
            }
            if meter.is_spent() || nodes > QUIET_NODES && !sides_in_doubt(position).any(is_open) {
                break;
            }
        }
        None
    }
}

/// The side to move (0) and the other (1), as far as they might win. With no marks the second
/// player cannot, or the first could steal its strategy.
fn sides_in_doubt(position: &Position) -> Range<usize> {
    0..if position.is_blank() { 1 } else { 2 }
}

fn is_drawn<T>(position: &Position, held: &[Option<T>; 2]) -> bool {
    sides_in_doubt(position).all(|side| held[side].is_some())
}

/// A draw, if a shield protects each side.
fn by_shields(position: &Position) -> Option<Proven> {
    if position.is_dead() {
        return Some((Value::Draw, None));
    }
    let shields = [Shield::Potential, Shield::Pairing];
    shields.iter().find(|shield| shield.protects(position, position.to_move().other()))?;
    let safe = shields.iter().find_map(|shield| shield.safe_moves(position))?;
    Some((Value::Draw, safe.surest()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Grid, Rules};
    use crate::system::cpu::both_ways;

    /// By lines, and by blocking. The count of nodes would show any difference on the way.
    #[test]
    fn the_vector_and_portable_paths_agree() {
        for (width, height, win) in [(7, 4, 4), (6, 5, 4), (7, 7, 5), (9, 9, 6)] {
            let position =
                Position::new(Rules::new(Grid::new(width, height).unwrap(), win).unwrap(), Mark::X);
            let [portable, vector] = both_ways(|| prove(&position, &Budget::unlimited()));
            assert!(vector.value.is_some() && vector.nodes > 200, "{vector:?}");
            assert_eq!(portable, vector);
        }
    }
}
