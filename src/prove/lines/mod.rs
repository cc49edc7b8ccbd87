//! Exact search for one question: can the attacker force a line?
//!
//! A position is reduced to the lines that each side can still complete, each as the set of its
//! empty cells. Marks and dead cells drop out, so positions that differ only in them are one.
//! That is sound because an extra mark never hurts its owner: nobody gains by passing.

mod cutoff;
mod line_sets;
mod memory;
mod moves;

use crate::game::{Cell, Mark, Position, Symmetry};
use crate::system::budget::{Budget, Meter, Spent, growing_allowances};
use line_sets::LineSets;
use memory::Memory;

/// The prover takes positions in which up to so many empty cells lie on open lines.
pub const MAX_LIVE_CELLS: usize = 64;
/// As a limit on the attacker's moves: none.
const ANY_LENGTH: u8 = u8::MAX;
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
    /// Line sets to reuse, so that a node allocates nothing.
    spare: Vec<LineSets>,
    root_choice: Option<usize>,
}

impl Prover {
    /// A prover with most of a budget's memory, or as much as the position could use.
    pub fn for_position(position: &Position, budget: &Budget) -> Prover {
        Prover::with_memory(position, budget.table_bytes(16.0, 0.7))
    }

    /// `bytes` is a power of two.
    pub fn with_memory(position: &Position, bytes: usize) -> Prover {
        let bytes = bytes.min(16 << (position.empty_count() * 2 / 3 + 2).clamp(8, 24));
        Prover { memory: Memory::new(bytes), spare: Vec::new(), root_choice: None }
    }

    /// Works on a question until it is answered or the budget is spent; a later call resumes.
    pub fn answer(&mut self, question: &mut Question, meter: &mut Meter) -> Result<Answer, Spent> {
        for nodes in growing_allowances() {
            match self.attempt(question, nodes, meter) {
                Err(Spent) if !meter.is_spent() => {}
                result => return result,
            }
        }
        Err(Spent)
    }

    /// Gives `nodes` to each of three searches, since any of them may be by far the quickest.
    pub fn attempt(
        &mut self,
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
        // A short win is found sooner by deepening than by following every attack to its end.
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
        &mut self,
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
        &mut self,
        question: &Question,
        moves: u8,
        meter: &mut Meter,
    ) -> Result<Answer, Spent> {
        self.ask(question, question.sets.clone(), moves, meter)
    }

    fn ask(
        &mut self,
        question: &Question,
        mut sets: LineSets,
        length: u8,
        meter: &mut Meter,
    ) -> Result<Answer, Spent> {
        sets.drop_longer_than(length);
        self.root_choice = None;
        let attacker_wins = self.wins(question, &sets, length, 0, meter)?;
        // The root makes the last choice of the search, if it makes one at all.
        let choice = self.root_choice.filter(|_| attacker_wins == sets.attacker_to_move);
        Ok(Answer { attacker_wins, choice: choice.map(|bit| question.cells[bit]) })
    }

    /// Whether the attacker completes a line within `length` more moves of its own.
    /// The root skips the cut-offs and the memory, which give an answer but no move.
    fn wins(
        &mut self,
        question: &Question,
        sets: &LineSets,
        length: u8,
        ply: usize,
        meter: &mut Meter,
    ) -> Result<bool, Spent> {
        meter.tick()?;
        let attacking = sets.attacker_to_move;
        if sets.attacker.is_empty() {
            return Ok(false);
        }
        let candidates = match moves::urgent(sets) {
            moves::Urgency::Wins(bit) => {
                self.root_choice = Some(bit);
                return Ok(attacking);
            }
            moves::Urgency::Among(0) => return Ok(!attacking),
            moves::Urgency::Among(candidates) => candidates,
        };
        let is_open = ply > 0 && !candidates.is_power_of_two();
        if is_open && cutoff::potential_holds(&sets.attacker, attacking) {
            return Ok(false);
        }
        let mirrors =
            if question.marks + ply <= SYMMETRIC_MARKS { &question.mirrors[..] } else { &[] };
        let key = sets.key(mirrors);
        if let Some(known) = self.memory.recall(key, length).filter(|_| ply > 0) {
            return Ok(known);
        }
        if is_open && attacking && cutoff::pairing_holds(&sets.attacker) {
            self.memory.store(key, ANY_LENGTH, false, 1);
            return Ok(false);
        }

        let (started, mut child) = (meter.nodes(), self.spare.pop().unwrap_or_default());
        let left = if attacking && length != ANY_LENGTH { length - 1 } else { length };
        let mut wins = !attacking;
        for bit in moves::ordered(sets, candidates) {
            sets.play_into(bit, left, &mut child);
            if self.wins(question, &child, left, ply + 1, meter)? == attacking {
                (wins, self.root_choice) = (attacking, Some(bit));
                break;
            }
        }
        self.spare.push(child);
        self.memory.store(key, length, wins, meter.nodes() - started);
        Ok(wins)
    }
}
