//! Exact answers about k-in-a-row: from the solver on small boards, else from the search.

use std::sync::Arc;
use std::time::Duration;

use super::won_board::InProof;
use super::{Analysis, Analyst, Blunder, Hint, Reason, line, solved};
use crate::automaton::proof::ProofTable;
use crate::game::{Cell, Position, Rules, Value};
use crate::prove::{Exact, Proof};
use crate::search::{self, Assessment, Searcher};
use crate::solve::Solution;
use crate::system::budget::{Budget, Meter};
use crate::tabulate;
use crate::tactics::heaviest;

/// For the proof that takes a won line to its end, where the budget has not.
const LINE_NODES: u64 = 1 << 26;

/// The nodes spent on the length of a win that is known already.
const LENGTH_NODES: u64 = 200_000;

/// Tells what positions and moves are worth. Keep one for many positions of the same board.
pub struct Oracle {
    rules: Rules,
    solution: Option<Arc<Solution>>,
    /// What the last `solve` found out, for the line that follows it.
    solver: Option<Box<Exact>>,
}

impl Oracle {
    /// On a board of up to 16 cells this solves every position, in milliseconds, and all answers
    /// are then exact and immediate. On a larger one each question starts a search.
    pub fn new(rules: Rules) -> Oracle {
        Oracle { rules, solution: solved::solution(rules), solver: None }
    }

    /// An oracle that solves its board only if a question needs that.
    pub(crate) fn lazy(rules: Rules) -> Oracle {
        Oracle { rules, solution: None, solver: None }
    }

    /// The value of every free cell: proven, or else estimated within `time`.
    pub fn analyze(&self, position: &Position, time: Duration) -> Analysis {
        self.analyze_within(position, &Budget::time(time))
    }

    /// The value of the position, if it can be proven within `time`.
    pub fn solve(&self, position: &Position, time: Duration) -> Proof {
        self.solve_within(position, &Budget::time(time)).0
    }

    fn analyze_within(&self, position: &Position, budget: &Budget) -> Analysis {
        Analysis::of(match self.values(position) {
            Some(values) => {
                values.into_iter().map(|(cell, value)| (cell, Assessment::Proven(value))).collect()
            }
            None if position.winner().is_some() => Vec::new(),
            None => {
                let (mut moves, known) = (search::assess(position, budget), InProof::of(position));
                for (cell, assessment) in moves.iter_mut().filter(|found| found.1.value().is_none())
                {
                    if let Some(known) = known.as_ref().filter(|known| known.covers(*cell)) {
                        *assessment = Assessment::Proven(known.value());
                    }
                }
                moves
            }
        })
    }

    fn solve_within(&self, position: &Position, budget: &Budget) -> (Proof, Option<Box<Exact>>) {
        match self.solution.as_ref().and_then(|solution| solution.best(position)) {
            Some((best, value)) => (Proof::new(Some(value), Some(best), 0), None),
            None => {
                let (proof, solver) = prove_or_look_up(position, budget);
                (proof, Some(Box::new(solver)))
            }
        }
    }

    fn values(&self, position: &Position) -> Option<Vec<(Cell, Value)>> {
        self.solution.as_ref()?.values(position)
    }

    fn solved(&mut self) -> Option<Arc<Solution>> {
        self.solution = self.solution.take().or_else(|| solved::solution(self.rules));
        self.solution.clone()
    }
}

/// The search comes first even where the board's proof decides, since it may find the length.
fn prove_or_look_up(position: &Position, budget: &Budget) -> (Proof, Exact) {
    let known = InProof::of(position);
    let nodes = budget.nodes.into_iter().chain(known.as_ref().map(|_| LENGTH_NODES)).min();
    let budget = Budget { nodes, ..budget.clone() };
    let (mut meter, mut solver) = (Meter::start(&budget), Exact::new(position, &budget));
    let found = solver.proof(position, &mut meter);
    let Some(known) = known.filter(|_| found.value.is_none()) else { return (found, solver) };
    let best = heaviest(position, usize::MAX, 0).into_iter().find(|&cell| known.covers(cell));
    (Proof::new(Some(known.value()), best, found.nodes), solver)
}

impl Analyst<Position> for Oracle {
    fn analyze(&mut self, position: &Position, budget: &Budget) -> Analysis {
        self.solved();
        self.analyze_within(position, budget)
    }

    fn solve(&mut self, position: &Position, budget: &Budget) -> Proof {
        // The old tables go before the new ones are made.
        self.solver = None;
        let proof;
        (proof, self.solver) = self.solve_within(position, budget);
        proof
    }

    fn certify(
        &mut self,
        position: &Position,
        value: Value,
        budget: &Budget,
    ) -> Option<ProofTable> {
        if let Some(known) = InProof::of(position).filter(|_| value.plies().is_none()) {
            return known.table(position);
        }
        tabulate::proof::of_value(position, value, budget)
    }

    fn line(
        &mut self,
        position: &Position,
        first: Cell,
        value: Option<Value>,
        budget: &Budget,
    ) -> Vec<Cell> {
        let (mut game, solver) =
            (position.clone().played_out(true), self.solver.take().map(|solver| *solver));
        if game.play(first).is_err() {
            return Vec::new();
        }
        let (mover, solution) = (position.to_move(), self.solved());
        match (solution.filter(|solution| solution.covers(position)), value) {
            (Some(solution), _) => line::by_solution(&mut game, &solution),
            (None, None) => line::by_search(&mut game, budget),
            (None, Some(Value::Draw)) => line::by_prover(&mut game, Value::Draw, solver, budget),
            (None, Some(value)) => {
                let winner = if let Value::Win { .. } = value { mover } else { mover.other() };
                if value.plies().is_some() || InProof::of(&game).is_none() {
                    line::by_prover(&mut game, value, solver, budget);
                }
                let (plies, rest) =
                    (None, Budget { stop: budget.stop.clone(), ..Budget::nodes(LINE_NODES) });
                let left = if game.to_move() == winner {
                    Value::Win { plies }
                } else {
                    Value::Loss { plies }
                };
                if game.winner().is_none()
                    && let Some(table) = self.certify(&game, left, &rest)
                {
                    line::by_table(&mut game, winner, &table);
                }
            }
        }
        game.history()[position.history().len()..].to_vec()
    }

    fn fault(
        &mut self,
        position: &Position,
        played: Cell,
        better: Cell,
        got: Value,
    ) -> Option<String> {
        Some(Blunder::of(position, played, &[better], got).clause(position.rules().grid()))
    }

    fn hint(&mut self, position: &Position, budget: &Budget) -> Option<Hint> {
        position.outcome().is_none().then_some(())?;
        let blocks = position.completing_cells(position.to_move().other());
        let (cell, value) = match self
            .solved()
            .and_then(|solution| solved::best_move(&solution, position))
        {
            Some((_, value @ Value::Loss { .. })) if !blocks.is_empty() => (blocks[0], Some(value)),
            Some((cell, value)) => (cell, Some(value)),
            None => {
                Searcher::new(0).choose(position, budget).map(|found| (found.cell, found.value))?
            }
        };
        Some(Hint { cell, reason: Reason::of(position, cell), value })
    }

    fn balance(&mut self, position: &Position, budget: &Budget) -> f64 {
        let best = self
            .exact(position)
            .and_then(|values| values.iter().map(|(_, v)| v.rank().signum()).max());
        best.map_or_else(|| search::estimate(position, budget).expected(), f64::from)
    }

    fn exact(&mut self, position: &Position) -> Option<Vec<(Cell, Value)>> {
        self.solved()?.values(position)
    }

    fn expect_many(&mut self) {
        if self.solved().is_none() && self.rules.grid().area() <= solved::MAX_CELLS_FOR_MANY {
            self.solution = solved::any_solution(self.rules).ok();
        }
    }
}
