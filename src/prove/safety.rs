//! Positions that one side cannot lose, for a reason that can always be found again.
//!
//! A player that remembers nothing may leave its table only for these. Each reason is a complete
//! search of a small game, or a book that leads to one, so it needs no limit. And whatever the
//! opponent plays next, the same search finds a move after which the reason still holds.

use super::book::{Book, Place};
use super::lines::LineSearch;
use super::searches::LEAST_WIN_TO_BLOCK;
use super::{Threats, Wanted, hold, lines};
use crate::automaton::proof::ProofDraft;
use crate::game::{Cell, Mark, Monotone, Position};
use crate::system::limits::{Limits, Meter};
use crate::tactics::Board;

/// A win with up to so many threats before the one that cannot be stopped.
const MOST_THREATS: u8 = 3;
/// A draw by blocking, where the opponent has up to so many lines left.
const MOST_LINES: usize = 40;
/// Any way not to lose, where up to so many cells are free.
const MOST_CELLS: usize = 28;
const TABLE_BYTES: usize = 1 << 22;

/// How to stay safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Safety {
    /// The move to make, if it is that side's turn and not every move will do.
    pub reply: Option<Cell>,
}

impl Safety {
    /// For `own`, whoever is to move. `None` if no such reason holds, or the meter runs out.
    pub fn of(position: &Position, own: Mark, meter: &mut Meter) -> Option<Safety> {
        if let Some(winner) = position.winner() {
            return (winner == own).then_some(Safety { reply: None });
        }
        let monotone = position.monotone()?;
        let plain = position.rules().is_plain().then(|| by_threats(position, own, meter));
        plain.flatten().or_else(|| {
            match Book::of(position.rules()).and_then(|book| book.place(position, own)) {
                _ if position.empty_count() <= MOST_CELLS => by_lines(monotone, own, meter),
                Some(Place::Within(reply)) => Some(Safety { reply }),
                Some(Place::Beyond) => Safety::by_search(position, own, meter),
                None if position.open_lines(own.other()).count() > MOST_LINES => None,
                None => by_blocking(monotone, own, meter),
            }
        })
    }

    /// By the search that a book leaves its easy positions to.
    pub fn by_search(position: &Position, own: Mark, meter: &mut Meter) -> Option<Safety> {
        let search =
            if position.rules().win() < LEAST_WIN_TO_BLOCK { by_lines } else { by_blocking };
        search(position.monotone()?, own, meter)
    }
}

fn by_threats(position: &Position, own: Mark, meter: &mut Meter) -> Option<Safety> {
    let (mut board, mut threats) = (Board::new(position), Threats::default());
    if position.to_move() != own {
        return threats
            .is_lost_within(&mut board, MOST_THREATS, meter)
            .then_some(Safety { reply: None });
    }
    let spot = threats.win_within(&mut board, MOST_THREATS, meter)?;
    Some(Safety { reply: Some(board.cell(spot)) })
}

fn by_blocking(position: Monotone<&Position>, own: Mark, meter: &mut Meter) -> Option<Safety> {
    let mut breaker = hold::for_position(&position, own, Wanted::Verdicts, &Limits::default())?;
    let answer = breaker
        .strategy(hold::Question::of(&position, own), &mut ProofDraft::default(), meter)
        .ok()??;
    Some(Safety { reply: answer.reply })
}

fn by_lines(position: Monotone<&Position>, own: Mark, meter: &mut Meter) -> Option<Safety> {
    let mut question = lines::Question::new(&position, own.other())?;
    let found = LineSearch::with_memory(position, TABLE_BYTES).answer(&mut question, meter).ok()?;
    (!found.attacker_wins).then_some(Safety { reply: found.choice })
}
