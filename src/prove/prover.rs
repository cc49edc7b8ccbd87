//! The one way to ask what is true of a position: a verdict, and its certificate on demand.

use std::sync::Arc;

use super::{Goal, Searches, Verdict, Wanted, built_in};
use crate::automaton::proof::{Answer, ProofDraft, ProofTable, Start};
use crate::automaton::{Strategy, Walk};
use crate::check::{Checked, Unchecked};
use crate::game::{Cell, InputError, Mark, Position, Rules, Symmetry, Value, refusal};
use crate::solve::Solution;
use crate::system::limits::{Limits, Meter};
use crate::tactics::heaviest;

/// On a board with a built-in win, the search has so many nodes before the table is asked. It may
/// find how long the win is, and it spares an easy position the wait for the table.
const BEFORE_TABLE: u64 = 200_000;
/// On a board of up to so many cells it finds that in seconds, so the table comes last.
const EXACT_CELLS: usize = 36;
/// The nodes before the table, for writing a strategy down.
const STRATEGY_BEFORE_TABLE: u64 = 20_000;
/// And for each move of a line.
const GLANCE_NODES: u64 = 2000;

/// Proves a position and those around it. It sees every board without its history and turned one
/// fixed way, so mirror images and other orders of moves get the same answer from the same work.
pub struct Prover {
    searches: Searches,
    /// Takes the caller's boards to those that are searched.
    symmetry: Symmetry,
    solution: Option<Arc<Solution>>,
    uses_tables: bool,
}

impl Prover {
    pub fn new(position: &Position, wanted: Wanted, limits: &Limits) -> Prover {
        Prover {
            searches: Searches::new(position, wanted, limits),
            symmetry: position.least_image().0,
            solution: None,
            uses_tables: position.rules().is_first_player_win(),
        }
    }

    /// Answers from a solution, where one has been made already.
    #[must_use]
    pub fn with_solution(self, solution: Option<Arc<Solution>>) -> Prover {
        Prover { solution, ..self }
    }

    pub fn solution_of(&self, position: &Position) -> Option<&Solution> {
        self.solution.as_deref().filter(|solution| solution.covers(position))
    }

    /// For making a built-in table anew.
    #[must_use]
    pub fn without_tables(self) -> Prover {
        Prover { uses_tables: false, ..self }
    }

    /// `None` if the meter runs out first, or every search gives up.
    pub fn prove(&mut self, position: &Position, meter: &mut Meter) -> Option<Verdict> {
        if let Some(verdict) = by_solution(self.solution.as_deref(), position) {
            return Some(verdict);
        }
        let (board, mut verdict) = (position.seen_through(self.symmetry), None);
        if self.uses_tables {
            let nodes = if board.grid().area() <= EXACT_CELLS { u64::MAX } else { BEFORE_TABLE };
            verdict = meter.capped(nodes, |meter| self.searches.verdict(&board, meter));
            verdict = verdict.or_else(|| by_table(&board));
        }
        let Some(verdict) = verdict.or_else(|| self.searches.verdict(&board, meter)) else {
            return by_solution(Solution::of_small(position.rules()).as_deref(), position);
        };
        let best = verdict.best.map(|cell| self.symmetry.inverse().apply(position.grid(), cell));
        Some(Verdict { best, ..verdict })
    }

    /// A move that keeps a position which is known to be drawn.
    pub fn holding_move(&mut self, position: &Position, meter: &mut Meter) -> Option<Cell> {
        let cell = self.searches.holding_move(&position.seen_through(self.symmetry), meter)?;
        Some(self.symmetry.inverse().apply(position.grid(), cell))
    }

    /// The table that proves a verdict of this prover's: the winner's strategy, or for a draw both
    /// sides'. That takes a prover that wants strategies.
    pub fn certificate(
        &mut self,
        position: &Position,
        verdict: Verdict,
        meter: &mut Meter,
    ) -> Option<ProofTable> {
        let mover = position.to_move();
        if let Some(winner) = verdict.value.winner(mover) {
            let goal = Goal::Win(verdict.value.plies());
            let written = self.written_down(position, verdict, winner);
            return written.or_else(|| self.strategy(position, winner, goal, meter));
        }
        let board = position.seen_through(self.symmetry);
        let mut entry = |own: Mark| {
            verdict.entries[own.index()]
                .or_else(|| self.searches.strategy(&board, own, Goal::NotLose, meter))
        };
        let waiting = entry(mover.other())?;
        // An extra mark never hurts, so the first player may open anywhere and hold in the same way.
        let moving = if position.is_blank() { waiting } else { entry(mover)? };
        self.table(position, &[(mover, moving), (mover.other(), waiting)])
    }

    /// One side's strategy, if the search for the verdict has made it on its way.
    pub fn written_down(
        &self,
        position: &Position,
        verdict: Verdict,
        own: Mark,
    ) -> Option<ProofTable> {
        self.table(position, &[(own, verdict.entries[own.index()]?)])
    }

    /// A table for one side alone, whoever is to move.
    pub fn strategy(
        &mut self,
        position: &Position,
        own: Mark,
        goal: Goal,
        meter: &mut Meter,
    ) -> Option<ProofTable> {
        let board = position.seen_through(self.symmetry);
        let mut entry = None;
        if self.uses_tables && goal == Goal::Win(None) {
            entry = meter.capped(STRATEGY_BEFORE_TABLE, |meter| {
                self.searches.strategy(&board, own, goal, meter)
            });
            if entry.is_none()
                && let Some(rest) = self.rest_of_table(position, own)
            {
                return Some(rest);
            }
        }
        let entry = entry.or_else(|| self.searches.strategy(&board, own, goal, meter))?;
        self.table(position, &[(own, entry)])
    }

    fn rest_of_table(&self, position: &Position, own: Mark) -> Option<ProofTable> {
        let (board, mut draft) = (position.seen_through(self.symmetry), ProofDraft::default());
        let checked = built_in::proof_for(&board)?;
        let table = checked.strategy().as_proof()?;
        let (mirror, found) = table.find_mirrored(&board, own)?;
        if position.is_blank() {
            return Some(table.clone());
        }
        let entry = table.crop(found.entry?, &mut draft)?.seen_through(mirror, board.grid());
        let entries = self.by_order(position, &[(own, entry)]);
        draft.finish(position.rules(), Start::of(position), entries).ok()
    }

    /// The move of the built-in table, if that wins for `winner` and a glance finds no quicker way.
    pub fn table_move(&mut self, position: &Position, winner: Mark) -> Option<Cell> {
        let board = position.seen_through(self.symmetry);
        let verdict = self.uses_tables.then(|| by_table(&board))??;
        let glance = &mut Meter::start(&Limits::default().nodes(GLANCE_NODES));
        let is_needed = verdict.value.winner(board.to_move()) == Some(winner)
            && self.searches.strategy(&board, winner, Goal::Win(None), glance).is_none();
        Some(self.symmetry.inverse().apply(position.grid(), verdict.best.filter(|_| is_needed)?))
    }

    fn table(&self, position: &Position, entries: &[(Mark, Answer)]) -> Option<ProofTable> {
        let entries = self.by_order(position, entries);
        self.searches
            .library
            .states()
            .draft
            .finish(position.rules(), Start::of(position), entries)
            .ok()
    }

    /// Each side's entry in the caller's cells, in the place that a table has for it.
    fn by_order(&self, position: &Position, entries: &[(Mark, Answer)]) -> [Option<Answer>; 2] {
        let mut ordered = [None; 2];
        for &(own, entry) in entries {
            let first = Walk::first_for(own, position.to_move());
            ordered[first.index()] =
                Some(entry.seen_through(self.symmetry.inverse(), position.grid()));
        }
        ordered
    }
}

fn by_solution(solution: Option<&Solution>, position: &Position) -> Option<Verdict> {
    let (best, value) = solution?.best(position)?;
    Some(Verdict::new(value, Some(best)))
}

/// A win for whichever side the board's own table has a way for.
fn by_table(position: &Position) -> Option<Verdict> {
    let (mover, checked) = (position.to_move(), built_in::proof_for(position)?);
    let table = checked.strategy().as_proof()?;
    [mover, mover.other()].into_iter().find_map(|winner| {
        let (mirror, found) = table.find_mirrored(position, winner)?;
        let reply = found.reply.map(|cell| mirror.apply(position.grid(), cell));
        let best = reply.or_else(|| heaviest(position, 1, 0).pop());
        Some(Verdict::new(Value::won_by(winner, mover, None), best))
    })
}

impl Checked {
    /// The checked certificate of any position's value; `None` unless the limits allow both.
    pub fn prove(position: &Position, limits: &Limits) -> Result<Option<Checked>, Unchecked> {
        let limits = limits.for_long_proofs();
        let (mut prover, meter) =
            (Prover::new(position, Wanted::Strategies, &limits), &mut Meter::start(&limits));
        let table = prover
            .prove(position, meter)
            .and_then(|verdict| prover.certificate(position, verdict, meter));
        drop(prover);
        table.map(Checked::new).transpose()
    }
}

impl Strategy {
    /// A proof table: a draw in both starting orders, or the first player's win.
    pub fn prove(rules: Rules, limits: &Limits) -> Result<Strategy, InputError> {
        let found =
            Checked::prove(&Position::new(rules, Mark::X), limits).map_err(InputError::of)?;
        let unproven = || refusal!("{rules} is not proven within the limits");
        found.map(Checked::into_strategy).ok_or_else(unproven)
    }
}
