//! The one way to ask what is true of a position: a verdict, and its certificate on demand.

use std::sync::Arc;

use super::{ClubSearch, Goal, Searches, Verdict, Wanted, built_in, minimax};
use crate::automaton::proof::{Answer, ProofDraft, ProofTable, Start};
use crate::automaton::{Strategy, Walk};
use crate::check::{Checked, Unchecked};
use crate::game::{
    Cell, InputError, Mark, Outcome, Position, Rules, Symmetries, Symmetry, Value, refusal,
};
use crate::solve::Solution;
use crate::system::limits::{Limits, Meter};
use crate::tactics::heaviest;

/// On a board with a built-in win, the search has so many nodes before the table is asked. It may
/// find how long the win is, and it spares an easy position the wait for the table.
const BEFORE_TABLE: u64 = 200_000;
/// On a board of up to so many cells it finds that in seconds, so the table comes last.
const EXACT_CELLS: usize = 36;
/// Under a club rule, every move is tried first with so few cells free, and last with so many.
const LAST_CELLS: usize = 12;
const MINIMAX_CELLS: usize = 30;
/// The nodes before the table, for writing a strategy down.
const STRATEGY_BEFORE_TABLE: u64 = 20_000;
/// And for each move of a line.
const GLANCE_NODES: u64 = 2000;

/// Proves a position and those around it. It sees every board without its history and turned one
/// fixed way, so mirror images and other orders of moves get the same answer from the same work.
pub struct Prover {
    /// `None` where an extra mark can hurt.
    searches: Option<Searches>,
    club: Option<ClubSearch>,
    symmetries: Symmetries,
    /// Takes the caller's boards to those that are searched.
    symmetry: Symmetry,
    solution: Option<Arc<Solution>>,
    /// Whether the limits leave time to solve the whole board, if nothing else will do.
    may_solve: bool,
    uses_tables: bool,
}

impl Prover {
    pub fn new(position: &Position, wanted: Wanted, limits: &Limits) -> Prover {
        let rules = position.rules();
        Prover {
            searches: position.monotone().map(|position| Searches::new(position, wanted, limits)),
            club: rules.is_club().then(|| ClubSearch::new(limits)),
            symmetries: Symmetries::of(rules),
            symmetry: position.least_image().0,
            solution: None,
            may_solve: Solution::is_within(rules, limits),
            uses_tables: rules.is_first_player_win(),
        }
    }

    /// A caller's board as it is searched.
    fn searched(&self, position: &Position) -> Position {
        position.seen_through(&self.symmetries, self.symmetry)
    }

    /// A cell of such a board as the caller has it.
    fn callers(&self, cell: Cell) -> Cell {
        self.symmetries.source(self.symmetry, cell)
    }

    /// Answers from a solution, where one has been made already.
    #[must_use]
    pub fn with_solution(self, solution: Option<Arc<Solution>>) -> Prover {
        Prover { solution, ..self }
    }

    pub fn solution_of(&self, position: &Position) -> Option<&Solution> {
        self.solution.as_deref().filter(|solution| solution.best(position).is_some())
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
        let board = self.searched(position);
        let Some(searches) = &mut self.searches else { return self.by_every_move(position, meter) };
        let mut verdict = None;
        if self.uses_tables {
            let nodes = if board.grid().area() <= EXACT_CELLS { u64::MAX } else { BEFORE_TABLE };
            verdict = meter.capped(nodes, |meter| searches.verdict(&board, meter));
            verdict = verdict.or_else(|| by_table(&board));
        }
        let Some(verdict) = verdict.or_else(|| searches.verdict(&board, meter)) else {
            return by_solution(Solution::of_small(position.rules()).as_deref(), position);
        };
        Some(Verdict { best: verdict.best.map(|cell| self.callers(cell)), ..verdict })
    }

    /// Where an extra mark can hurt: a short search, then the solver, then a long search.
    fn by_every_move(&mut self, position: &Position, meter: &mut Meter) -> Option<Verdict> {
        let by_search = |meter: &mut Meter| by_minimax(position, meter);
        match position.outcome() {
            Some(Outcome::Win(winner)) => {
                return Some(Verdict::new(
                    Value::won_by(winner, position.to_move(), Some(0)),
                    None,
                ));
            }
            Some(Outcome::Draw) => return Some(Verdict::new(Value::Draw, None)),
            None if position.rules().is_club() => return self.by_club_rule(position, meter),
            None if !self.may_solve || self.solution.is_some() => return by_search(meter),
            None => {}
        }
        meter.capped(BEFORE_TABLE, by_search).or_else(|| {
            (self.solution, self.may_solve) = (Solution::shared(position.rules()).ok(), false);
            by_solution(self.solution.as_deref(), position).or_else(|| by_search(meter))
        })
    }

    fn by_club_rule(&mut self, position: &Position, meter: &mut Meter) -> Option<Verdict> {
        if position.is_dead() {
            return Some(Verdict::new(Value::Draw, heaviest(position, 1, 0).pop()));
        }
        let (board, free) = (self.searched(position), position.empty_count());
        let search = self.club.as_mut()?;
        let mut by_threats = |meter: &mut Meter| search.verdict(&board, meter);
        let verdict = if free <= LAST_CELLS {
            by_minimax(&board, meter)
        } else if free <= MINIMAX_CELLS {
            let quick = meter.share(0.5, |meter| meter.capped(BEFORE_TABLE, by_threats));
            quick.or_else(|| by_minimax(&board, meter))
        } else {
            by_threats(meter)
        }?;
        Some(Verdict { best: verdict.best.map(|cell| self.callers(cell)), ..verdict })
    }

    /// A move that keeps a position which is known to be drawn.
    pub fn holding_move(&mut self, position: &Position, meter: &mut Meter) -> Option<Cell> {
        let board = self.searched(position);
        match &mut self.searches {
            Some(searches) => searches.holding_move(&board, meter).map(|cell| self.callers(cell)),
            None => self.prove(position, meter)?.best,
        }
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
            let goal = Goal::of_winner(position, winner, verdict.value.plies());
            let written = self.written_down(position, verdict, winner);
            return written.or_else(|| self.strategy(position, winner, goal, meter));
        }
        let (board, searches) = (self.searched(position), self.searches.as_mut()?);
        let mut entry = |own: Mark| {
            verdict.entries[own.index()]
                .or_else(|| searches.strategy(&board, own, Goal::NotLose, meter))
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
        let (board, searches) = (self.searched(position), self.searches.as_mut()?);
        let mut entry = None;
        if self.uses_tables && goal == Goal::Win(None) {
            entry = meter
                .capped(STRATEGY_BEFORE_TABLE, |meter| searches.strategy(&board, own, goal, meter));
            if entry.is_none()
                && let Some(rest) = self.rest_of_table(position, own)
            {
                return Some(rest);
            }
        }
        let entry = entry.or_else(|| self.searches.as_mut()?.strategy(&board, own, goal, meter))?;
        self.table(position, &[(own, entry)])
    }

    fn rest_of_table(&self, position: &Position, own: Mark) -> Option<ProofTable> {
        let (board, mut draft) = (self.searched(position), ProofDraft::default());
        let checked = built_in::proof_for(&board)?;
        let table = checked.strategy().as_proof()?;
        let (mirror, found) = table.find_mirrored(&board, own)?;
        if position.is_blank() {
            return Some(table.clone());
        }
        let entry = table.crop(found.entry?, &mut draft)?.seen_through(&self.symmetries, mirror);
        let entries = self.by_order(position, &[(own, entry)]);
        draft.finish(position.rules().monotone().ok()?, Start::of(position), entries).ok()
    }

    /// The move of the built-in table, if that wins for `winner` and a glance finds no quicker way.
    pub fn table_move(&mut self, position: &Position, winner: Mark) -> Option<Cell> {
        let board = self.searched(position);
        let verdict = self.uses_tables.then(|| by_table(&board))??;
        let glance = &mut Meter::start(&Limits::default().nodes(GLANCE_NODES));
        let is_needed = verdict.value.winner(board.to_move()) == Some(winner)
            && self.searches.as_mut()?.strategy(&board, winner, Goal::Win(None), glance).is_none();
        verdict.best.filter(|_| is_needed).map(|cell| self.callers(cell))
    }

    fn table(&self, position: &Position, entries: &[(Mark, Answer)]) -> Option<ProofTable> {
        self.searches
            .as_ref()?
            .library
            .finish(Start::of(position), self.by_order(position, entries))
    }

    /// Each side's entry in the caller's cells, in the place that a table has for it.
    fn by_order(&self, position: &Position, entries: &[(Mark, Answer)]) -> [Option<Answer>; 2] {
        let mut ordered = [None; 2];
        for &(own, entry) in entries {
            let first = Walk::first_for(own, position.to_move());
            ordered[first.index()] =
                Some(entry.seen_through(&self.symmetries, self.symmetries.inverse(self.symmetry)));
        }
        ordered
    }
}

fn by_minimax(position: &Position, meter: &mut Meter) -> Option<Verdict> {
    minimax::best(position, meter).map(|(cell, value)| Verdict::new(value, Some(cell)))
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
        let reply =
            found.reply.map(|cell| Symmetries::of_grid(position.grid()).apply(mirror, cell));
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
        // Unlike the other built-in tables, Qubic's is soon found again.
        prover.uses_tables &= !(position.rules() == Rules::QUBIC && position.is_blank());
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
        rules.monotone()?;
        let found =
            Checked::prove(&Position::new(rules, Mark::X), limits).map_err(InputError::of)?;
        let unproven = || refusal!("{rules} is not proven within the limits");
        found.map(Checked::into_strategy).ok_or_else(unproven)
    }
}
