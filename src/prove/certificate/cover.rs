//! Gathering answers until every move of the opponent has one.

use crate::automaton::proof::{Answer, ProofState};
use crate::check::proof::{Judge, Needs, most_on_a_line, on_line};
use crate::game::{Cell, Mark, Position};

/// An answer whose needs a position meets. It serves every move of the opponent that keeps them met.
pub struct Fit {
    answer: Answer,
    /// The free cells that it does not serve, ascending.
    missed: Vec<Cell>,
    /// Whether it may be the answer to any other cell.
    is_general: bool,
}

impl Fit {
    pub fn new(
        answer: Answer,
        needs: &Needs,
        judge: &Judge,
        position: &Position,
        own: Mark,
        is_general: bool,
    ) -> Fit {
        let mut missed: Vec<Cell> = judge.needed_cells(needs).map(|(cell, _)| cell).collect();
        let most = most_on_a_line(position, own);
        for (line, limit) in judge.line_limits(needs, most).filter(|&(_, limit)| limit <= most) {
            if on_line(position, line, own) >= limit.max(0) {
                missed.extend(position.lines().get(line).iter().copied());
            }
        }
        missed.retain(|&cell| position.is_free(cell));
        missed.sort_unstable();
        missed.dedup();
        Fit { answer, missed, is_general }
    }

    fn serves(&self, cell: Cell) -> bool {
        self.missed.binary_search(&cell).is_err()
    }
}

/// The answers for one position, with the opponent to move.
#[derive(Default)]
pub struct Cover {
    fits: Vec<Fit>,
    pending: Vec<Cell>,
}

impl Cover {
    pub fn is_empty(&self) -> bool {
        self.fits.is_empty()
    }

    /// The moves without an answer.
    pub fn pending(&self, position: &Position) -> Vec<Cell> {
        if self.is_empty() { position.free_cells().collect() } else { self.pending.clone() }
    }

    pub fn is_pending(&self, cell: Cell) -> bool {
        self.is_empty() || self.pending.binary_search(&cell).is_ok()
    }

    pub fn add(&mut self, fit: Fit) {
        if self.is_empty() {
            self.pending.clone_from(&fit.missed);
        }
        self.pending.retain(|&cell| !fit.serves(cell));
        self.fits.push(fit);
    }

    /// The state, with few answers: each time the one that serves the most of what is left.
    /// `None` while a move is pending.
    pub fn state(&self) -> Option<ProofState> {
        let general = self.fits.iter().filter(|fit| fit.is_general);
        let otherwise = general.min_by_key(|fit| fit.missed.len())?;
        let (mut left, mut cases) = (otherwise.missed.clone(), Vec::new());
        while !left.is_empty() {
            let served = |fit: &Fit| left.iter().filter(|&&cell| fit.serves(cell)).count();
            let fit = self
                .fits
                .iter()
                .rev()
                .max_by_key(|fit| served(fit))
                .filter(|fit| served(fit) > 0)?;
            cases.extend(
                left.extract_if(.., |cell| fit.serves(*cell)).map(|cell| (cell, fit.answer)),
            );
        }
        Some(ProofState::Choice { cases: cases.into(), otherwise: otherwise.answer })
    }
}
