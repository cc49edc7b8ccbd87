//! Exact search for one question: can the attacker force a line?
//!
//! A position is reduced to the lines that each side can still complete, each as the set of its
//! empty cells. Marks and dead cells drop out, so positions that differ only in them are one.
//! That is sound because an extra mark never hurts its owner: nobody gains by passing.

mod cutoff;
mod line_sets;
mod memory;
mod moves;
mod search;
mod zone;

use super::crew::Crew;
use crate::game::{Cell, Mark, Position, Symmetry};
use crate::system::budget::{Budget, Meter, Spent, growing_allowances};
use line_sets::LineSets;
use memory::Memory;
pub use moves::Order;
use search::Search;
use zone::Verdict;

/// The prover takes positions in which up to so many empty cells lie on open lines.
pub const MAX_LIVE_CELLS: usize = 64;
/// As a limit on the attacker's moves: none.
pub const ANY_LENGTH: u8 = u8::MAX;
/// The nodes of an attempt that go to short wins before the rest gets the most.
const ALWAYS_DEEPENED: u64 = 1 << 13;
/// About as long as it takes to wake a thread.
const ALONE_NODES: u64 = 1000;
/// Mirror images are merged while the board has at most so many marks; later they are rare.
const SYMMETRIC_MARKS: usize = 6;

/// Whether `attacker` can force a line from a position.
#[derive(Clone)]
pub struct Question {
    sets: LineSets,
    /// The cell that each bit stands for.
    cells: Vec<Cell>,
    /// Each bit's image under each symmetry but the identity.
    mirrors: Vec<Vec<u8>>,
    marks: usize,
    /// No win in fewer than so many moves is left to find.
    least_length: u8,
    /// Whether the attacker is known to win if the defender's own lines count for nothing.
    wins_unopposed: bool,
}

/// The answer to a [`Question`].
#[derive(Clone, Copy, Debug)]
pub struct Answer {
    pub attacker_wins: bool,
    /// If the answer favours the side to move, a move that keeps it so; `None` if any does.
    pub choice: Option<Cell>,
}

impl Question {
    /// `None` if more than [`MAX_LIVE_CELLS`] cells still matter.
    pub fn new(position: &Position, attacker: Mark) -> Option<Question> {
        let grid = position.rules().grid();
        let is_small = grid.area() <= MAX_LIVE_CELLS;
        let mut cells: Vec<Cell> = if is_small { grid.cells().collect() } else { Vec::new() };
        let mut masks = |mark: Mark| -> Option<Vec<u64>> {
            let mut bit = |cell: Cell| {
                let known = if is_small {
                    Some(cell.index())
                } else {
                    cells.iter().position(|&c| c == cell)
                };
                let bit = known.unwrap_or_else(|| {
                    cells.push(cell);
                    cells.len() - 1
                });
                (bit < MAX_LIVE_CELLS).then(|| 1u64 << bit)
            };
            let is_free = |cell: &Cell| position.mark_at(*cell).is_none();
            position
                .open_lines(mark)
                .map(|(line, _)| line.cells().filter(is_free).map(&mut bit).sum())
                .collect()
        };
        let lines = [masks(attacker)?, masks(attacker.other())?];
        let marks = grid.area() - position.empty_count();
        let mirror =
            |s: Symmetry| grid.cells().map(|cell| s.apply(grid, cell).index() as u8).collect();
        let mirrors = Symmetry::all(grid).skip(1).filter(|_| is_small && marks <= SYMMETRIC_MARKS);
        Some(Question {
            cells,
            mirrors: mirrors.map(mirror).collect(),
            marks,
            ..Question::of_sets(lines, position.to_move() == attacker)
        })
    }

    /// A game with any lines at all, the attacker's and the defender's, in which bit `n` is cell `n + 1`.
    pub fn of_sets([attacker, defender]: [Vec<u64>; 2], attacker_to_move: bool) -> Question {
        Question {
            sets: LineSets::new(attacker, defender, attacker_to_move),
            cells: (0..MAX_LIVE_CELLS).map(Cell::from_index).collect(),
            mirrors: Vec::new(),
            marks: 0,
            least_length: 1,
            wins_unopposed: false,
        }
    }

    /// The same question with the other side to move.
    pub fn after_pass(mut self) -> Question {
        self.sets.attacker_to_move ^= true;
        self
    }
}

pub struct Prover {
    memory: Memory,
    crew: Crew,
    pub order: Order,
    /// Whether it searches node for node as bounded tables have always done: with no zones.
    is_for_tables: bool,
}

impl Prover {
    /// A prover with most of a budget's memory, or as much as the position could use.
    pub fn for_position(position: &Position, budget: &Budget) -> Prover {
        let prover = Prover::with_memory(position, budget.table_bytes(16.0, 0.4));
        Prover { crew: Crew::new(budget.threads, ALONE_NODES), ..prover }
    }

    /// On one thread. `bytes` is a power of two; zones take half as much again.
    pub fn with_memory(position: &Position, bytes: usize) -> Prover {
        let memory = Memory::new(bytes.min(usable_bytes(position) / 8).max(4096)).with_zones();
        Prover { memory, crew: Crew::new(1, 0), order: Order::TUNED, is_for_tables: false }
    }

    /// The prover of bounded tables, whose moves must stay the same from release to release.
    pub fn for_tables(position: &Position, bytes: usize) -> Prover {
        let memory = Memory::new(bytes.min(usable_bytes(position).min(1 << 28)));
        Prover { memory, crew: Crew::new(1, 0), order: Order::HALVING, is_for_tables: true }
    }

    /// Works on a question until it is answered or the budget is spent; a later call resumes.
    pub fn answer(&self, question: &mut Question, meter: &mut Meter) -> Result<Answer, Spent> {
        for nodes in growing_allowances() {
            match self.attempt(question, nodes, meter) {
                Err(Spent) if !meter.is_spent() => {}
                result => return result,
            }
        }
        Err(Spent)
    }

    /// Searches to the end with `nodes`, after a share of that for a short win: deepening finds
    /// one sooner than following every attack to its end.
    pub fn attempt(
        &self,
        question: &mut Question,
        nodes: u64,
        meter: &mut Meter,
    ) -> Result<Answer, Spent> {
        if self.is_for_tables {
            return self.attempt_for_tables(question, nodes, meter);
        }
        self.memory.warm(nodes);
        let deepening = nodes.min(ALWAYS_DEEPENED).max(nodes / 32);
        match meter.capped(deepening, |meter| self.shortest(question, meter)) {
            Ok((answer, _)) => Ok(answer),
            Err(Spent) => meter.capped(nodes, |meter| self.within(question, ANY_LENGTH, meter)),
        }
    }

    fn attempt_for_tables(
        &self,
        question: &mut Question,
        nodes: u64,
        meter: &mut Meter,
    ) -> Result<Answer, Spent> {
        // Ignoring the defender's lines leaves a smaller game; holding that one is enough.
        if !question.wins_unopposed {
            let sets = question.sets.unopposed();
            match meter.capped(nodes, |meter| self.ask(question, sets, ANY_LENGTH, meter)) {
                Ok(answer) if !answer.attacker_wins => return Ok(answer),
                Ok(_) => question.wins_unopposed = true,
                Err(Spent) => {}
            }
        }
        let deepening = if question.wins_unopposed { nodes } else { nodes / 4 };
        if let Ok((answer, _)) = meter.capped(deepening, |meter| self.shortest(question, meter)) {
            return Ok(answer);
        }
        let whole = if question.wins_unopposed { nodes } else { nodes / 4 };
        meter.capped(whole, |meter| self.ask(question, question.sets.clone(), ANY_LENGTH, meter))
    }

    /// Deepens to the fewest moves in which the attacker wins. The choice is then the fastest
    /// win, or the defence that lasts longest.
    pub fn shortest(
        &self,
        question: &mut Question,
        meter: &mut Meter,
    ) -> Result<(Answer, u16), Spent> {
        loop {
            let length = question.least_length;
            let mut answer = self.ask(question, question.sets.clone(), length, meter)?;
            if answer.attacker_wins && !question.sets.attacker_to_move {
                answer.choice =
                    self.ask(question, question.sets.clone(), length - 1, meter)?.choice;
            }
            if answer.attacker_wins || u32::from(length) * 2 > question.sets.live().count_ones() + 1
            {
                return Ok((answer, length.into()));
            }
            question.least_length += 1;
        }
    }

    /// Whether the attacker wins within so many moves of its own.
    pub fn within(
        &self,
        question: &Question,
        moves: u8,
        meter: &mut Meter,
    ) -> Result<Answer, Spent> {
        self.ask(question, question.sets.clone(), moves, meter)
    }

    fn ask(
        &self,
        question: &Question,
        mut sets: LineSets,
        length: u8,
        meter: &mut Meter,
    ) -> Result<Answer, Spent> {
        sets.drop_longer_than(length);
        let (verdict, choice) = self.crew.run(meter, |meter| {
            let mut search = Search::new(self, question, meter);
            Ok((search.verdict(&sets, length, 0)?, search.choice))
        })?;
        let attacker_wins = verdict == Verdict::Won;
        let choice = choice.filter(|_| attacker_wins == sets.attacker_to_move);
        Ok(Answer { attacker_wins, choice: choice.map(|bit| question.cells[bit]) })
    }
}

/// Even touching memory takes time, so a position gets no more than a plain search of it could fill.
fn usable_bytes(position: &Position) -> usize {
    16 << (position.empty_count() * 2 / 3 + 2).clamp(8, 27)
}
