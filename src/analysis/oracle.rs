//! Answers about a game with `Rules`: what the prover finds, and estimates where it finds nothing.

use std::sync::Arc;

use super::{Analysis, Evidence, Hint, Proof, Reason, line};
use crate::check::Checked;
use crate::choose::{Decision, Searcher};
use crate::game::{Cell, Position, Rules, Value};
use crate::prove::{Prover, Verdict, Wanted};
use crate::search::{Assessment, estimate_each};
use crate::solve::Solution;
use crate::system::limits::{Limits, Meter, growing_allowances};
use crate::system::sort::by_falling_score;
use crate::tactics::heaviest;

/// The share of the limits for proofs; the rest is for estimates.
const PROOF_SHARE: f64 = 0.75;
/// The share of that for the position itself, before its moves get the rest.
const POSITION_SHARE: f64 = 0.4;

/// Tells what positions and moves are worth. The limits of a question may be a plain `Duration`.
pub struct Oracle {
    rules: Rules,
    solution: Option<Arc<Solution>>,
}

/// Each free cell, with its value if that is proven.
type Proven = Vec<(Cell, Option<Value>)>;

impl Oracle {
    /// On a board of up to 16 cells this solves every position, in milliseconds, and all answers
    /// are then exact and immediate. On a larger one each question starts a search.
    pub fn new(rules: Rules) -> Oracle {
        Oracle { rules, solution: Solution::of_small(rules).or_else(|| Solution::at_hand(rules)) }
    }

    /// The same for up to 20 cells, which takes seconds. For as long as it is kept, every other
    /// question about the board is answered from its solution too.
    pub fn for_many(rules: Rules) -> Oracle {
        let is_worth_solving = Solution::effort(rules) <= Solution::CELLS_FOR_MANY;
        Oracle { rules, solution: is_worth_solving.then(|| Solution::shared(rules).ok()).flatten() }
    }

    /// For one position's value, which a search finds sooner than the whole board is solved.
    pub(super) fn for_one(rules: Rules) -> Oracle {
        Oracle { rules, solution: Solution::at_hand(rules) }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    fn prover(&self, position: &Position, wanted: Wanted, limits: &Limits) -> Prover {
        Prover::new(position, wanted, limits).with_solution(self.solution.clone())
    }

    /// The value of the position, if it can be proven within the limits.
    pub fn solve(&self, position: &Position, limits: impl Into<Limits>) -> Proof {
        self.prove(position, limits, Evidence::None)
    }

    /// The same with its evidence, which comes from what that search has learnt.
    pub fn prove(
        &self,
        position: &Position,
        limits: impl Into<Limits>,
        evidence: Evidence,
    ) -> Proof {
        let (limits, wanted) = match evidence {
            Evidence::Certificate => (limits.into().for_long_proofs(), Wanted::Strategies),
            _ => (limits.into(), Wanted::Verdicts),
        };
        let (mut prover, mut meter) =
            (self.prover(position, wanted, &limits), Meter::start(&limits));
        let Some(verdict) = prover.prove(position, &mut meter) else {
            return Proof { nodes: meter.nodes(), ..Proof::default() };
        };
        let (value, best) = (Some(verdict.value), verdict.best);
        let mut proof = Proof { value, best, nodes: meter.nodes(), ..Proof::default() };
        if evidence == Evidence::Certificate {
            let table = prover.certificate(position, verdict, &mut Meter::start(&limits.lifted()));
            proof.certificate =
                table.and_then(|table| Checked::new(table).ok()).map(Checked::into_strategy);
        }
        if evidence >= Evidence::Line {
            proof.line =
                line::proven(position, verdict, proof.nodes, &mut prover, &meter.rest_of(&limits));
        }
        proof
    }

    /// The value of every free cell: proven, or else estimated. Without a limit it takes a second.
    pub fn analyze(&self, position: &Position, limits: impl Into<Limits>) -> Analysis {
        let limits = limits.into().bounded();
        let mut meter = Meter::start(&limits);
        let (moves, verdict) = match self.values(position) {
            Some(values) => {
                (values.into_iter().map(|(cell, value)| (cell, Some(value))).collect(), None)
            }
            None if position.clone().played_out(true).outcome().is_some() => (Vec::new(), None),
            None => meter.share(PROOF_SHARE, |meter| {
                let mut prover = self.prover(position, Wanted::Verdicts, &limits);
                let verdict = prove_position(&mut prover, position, meter);
                (prove_moves(&mut prover, position, verdict, meter), verdict)
            }),
        };
        let open: Vec<Cell> =
            moves.iter().filter(|found| found.1.is_none()).map(|found| found.0).collect();
        let mut estimates = estimate_each(position, &open, &limits, &mut meter).into_iter();
        let assess = |(cell, value): (Cell, Option<Value>)| {
            let estimated = || estimates.next().map(Assessment::Estimated);
            Some((cell, value.map(Assessment::Proven).or_else(estimated)?))
        };
        let mut ranked: Vec<_> = moves.into_iter().filter_map(assess).collect();
        by_falling_score(&mut ranked, |found| found.1.merit());
        Analysis::new(ranked, verdict)
    }

    /// A move to suggest to a person. It knows whatever [`Oracle::analyze`] proves within the same
    /// limits. `None` once the game is over.
    pub fn hint(&self, position: &Position, limits: impl Into<Limits>) -> Option<Hint> {
        if position.outcome().is_some() {
            return None;
        }
        let blocks = position.completing_cells(position.to_move().other());
        let (cell, value) =
            match self.solution.as_ref().and_then(|solution| solution.trickiest(position)) {
                Some((_, value @ Value::Loss { .. })) if !blocks.is_empty() => {
                    (blocks[0], Some(value))
                }
                Some((cell, value)) => (cell, Some(value)),
                None => self.searched_hint(position, &limits.into().bounded())?,
            };
        Some(Hint { cell, reason: Reason::of(position, cell), value })
    }

    /// The search's move, unless another is proven to be better.
    fn searched_hint(&self, position: &Position, limits: &Limits) -> Option<(Cell, Option<Value>)> {
        let (mut prover, mut meter) =
            (self.prover(position, Wanted::Verdicts, limits), Meter::start(limits));
        let moves =
            meter.share(PROOF_SHARE, |meter| match prove_position(&mut prover, position, meter) {
                Some((cell, value @ Value::Win { .. })) => vec![(cell, Some(value))],
                verdict => prove_moves(&mut prover, position, verdict, meter),
            });
        drop(prover);
        let rank = |found: &(Cell, Option<Value>)| found.1.map_or(0, Value::rank);
        let top = moves.iter().copied().rev().max_by_key(rank)?;
        if rank(&top) > 0 {
            return Some(top);
        }
        let Decision { cell, value, .. } =
            Searcher::new(0).choose(position, &meter.rest_of(limits))?;
        let chosen =
            (cell, moves.iter().find(|found| found.0 == cell).and_then(|found| found.1).or(value));
        Some(if rank(&chosen).signum() < rank(&top).signum() { top } else { chosen })
    }

    /// The play expected of both sides, from the move `first` on, which has this value if one is proven.
    pub(super) fn line(
        &self,
        position: &Position,
        first: Cell,
        value: Option<Value>,
        limits: &Limits,
    ) -> Vec<Cell> {
        if let Some(solution) =
            self.solution.as_ref().filter(|solution| solution.best(position).is_some())
        {
            return line::solved(position, first, solution);
        }
        let Some(value) = value else { return line::guessed(position, first, limits) };
        let for_one_move = limits.clone().nodes(line::nodes_for_a_move(value));
        let mut prover = self.prover(position, Wanted::Verdicts, &for_one_move);
        line::proven(position, Verdict::new(value, Some(first)), 0, &mut prover, limits)
    }

    /// The value of every move at once, on a board that is solved.
    pub(super) fn values(&self, position: &Position) -> Option<Vec<(Cell, Value)>> {
        self.solution.as_ref()?.values(position)
    }
}

fn prove_position(
    prover: &mut Prover,
    position: &Position,
    meter: &mut Meter,
) -> Option<(Cell, Value)> {
    let verdict = meter.share(POSITION_SHARE, |meter| prover.prove(position, meter))?;
    Some((verdict.best?, verdict.value))
}

/// The most promising first. `verdict` is that of the position.
fn prove_moves(
    prover: &mut Prover,
    position: &Position,
    verdict: Option<(Cell, Value)>,
    meter: &mut Meter,
) -> Proven {
    let mover = position.to_move();
    let (wins, blocks) =
        (position.completing_cells(mover), position.completing_cells(mover.other()));
    let known = |cell: Cell| match verdict {
        _ if wins.contains(&cell) => Some(Value::Win { plies: Some(1) }),
        _ if position.rules().is_monotone() && blocks.iter().any(|&block| block != cell) => {
            Some(Value::Loss { plies: Some(2) })
        }
        _ if position.is_dead() => Some(Value::Draw),
        Some((best, value)) if best == cell => Some(value),
        Some((_, Value::Loss { .. })) => Some(Value::Loss { plies: None }),
        _ => None,
    };
    let mut moves: Proven =
        heaviest(position, usize::MAX, 0).into_iter().map(|cell| (cell, known(cell))).collect();
    let is_open = |value: Option<Value>| {
        value.is_none_or(|value| value != Value::Draw && value.plies().is_none())
    };
    let mut pending: Vec<_> = moves.iter_mut().filter(|found| is_open(found.1)).collect();
    let mut child = position.clone();
    for nodes in growing_allowances() {
        // A move stays pending while more nodes could add to what is known about it.
        pending.retain_mut(|(cell, value)| {
            if meter.is_spent() {
                return false;
            }
            child.advance(*cell);
            let (proven, ran_out) =
                meter.capped(nodes, |meter| (prover.prove(&child, meter), meter.is_spent()));
            child.undo();
            *value = proven.map(|verdict| verdict.value.before_move()).or(*value);
            ran_out && is_open(*value)
        });
        if pending.is_empty() {
            break;
        }
    }
    moves
}
