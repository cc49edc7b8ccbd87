//! The two guides: the search of lines on small boards, and the threat search on any.

use super::builder::{Advice, Depth, Goal, Guide};
use super::library::Library;
use crate::automaton::proof::ProofState;
use crate::game::{Cell, Mark, Position};
use crate::prove::hold::Breaker;
use crate::prove::lines::{LineSearch, Question};
use crate::prove::{Threats, hold};
use crate::system::limits::{Meter, Spent};
use crate::system::sort::{by_falling_score, by_rising_key};
use crate::tactics::{Board, Threat, line_weights};

/// The nodes spent on making a win shorter than it has to be, which makes its proof smaller.
const SHORTENING: u64 = 20_000;
/// On boards up to this size, blocks go through the builder too, which shares more states.
const SHARING_CELLS: usize = 25;
/// The cells that are tried as a quiet move.
const GUESSES: usize = 12;
/// More than any urgency.
const DELAYED: i32 = 1 << 20;

/// Knows the value of every position.
pub struct ByLines<'a> {
    pub goal: Goal,
    pub lines: &'a LineSearch,
    pub breaker: Option<&'a mut dyn Breaker>,
}

impl Guide for ByLines<'_> {
    fn advise(
        &mut self,
        position: &Position,
        depth: Depth,
        library: &Library,
        meter: &mut Meter,
    ) -> Result<Advice, Spent> {
        let (own, draft) = (position.to_move(), &mut library.states().draft);
        if let Some(breaker) = &mut self.breaker
            && let Some(answer) =
                breaker.strategy(hold::Question::of(position, own), draft, meter)?
        {
            let state = draft.state(answer.target);
            let is_pairing = matches!(state, ProofState::Pairing { rest: None, .. });
            let is_shared = !is_pairing && position.grid().area() <= SHARING_CELLS;
            return Ok(answer
                .reply
                .filter(|_| is_shared)
                .map_or(Advice::Answer(answer), Advice::Sure));
        }
        let given_up = Advice::Guesses(Vec::new());
        let (Some(mut win), Some(mut loss)) =
            (Question::new(position, own), Question::new(position, own.other()))
        else {
            return Ok(given_up);
        };
        let effort = if self.goal == Goal::NotLose { SHORTENING / 100 } else { SHORTENING };
        let choice = match meter.capped(effort, |meter| self.lines.shortest(&mut win, meter)) {
            Ok((fastest, moves)) if fastest.attacker_wins => {
                fastest.choice.filter(|_| 2 * u32::from(moves) - 1 <= depth.plies)
            }
            _ if self.goal == Goal::NotLose => match self.lines.answer(&mut loss, meter)? {
                lost if lost.attacker_wins => None,
                held => held.choice.or_else(|| position.free_cells().next()),
            },
            _ => match u8::try_from(depth.plies.div_ceil(2)) {
                Ok(moves) => self.lines.within(&win, moves, meter)?.choice,
                Err(_) => self.lines.answer(&mut win, meter)?.choice,
            },
        };
        Ok(choice.map_or(given_up, Advice::Sure))
    }

    fn sort(&self, position: &Position, moves: &mut [Cell]) {
        let mut weights = vec![0.0; position.grid().area()];
        for (cell, weight) in line_weights(position) {
            weights[cell.index()] = weight;
        }
        by_falling_score(moves, |cell| weights[cell.index()]);
    }
}

/// Knows the wins by threats, and guesses the quiet moves before them.
pub struct ByThreats<'a> {
    pub board: Board,
    pub threats: &'a mut Threats,
    /// The nodes for one search for threats.
    pub effort: u64,
}

impl<'a> ByThreats<'a> {
    pub fn new(
        position: &Position,
        own: Mark,
        goal: Goal,
        threats: &'a mut Threats,
        effort: u64,
    ) -> Self {
        let mut board = Board::new(position);
        if let Goal::WinFrom { .. } = goal {
            board = board.fenced(own.index(), |cell| goal.admits(position.grid(), cell));
        }
        ByThreats { board, threats, effort }
    }

    /// Whether a move is a four. It mostly just puts the game off by a turn, so it is best
    /// answered last, with the states that were made for the other moves.
    pub fn is_delay(&self, cell: Cell) -> bool {
        self.board.threat(self.board.spot(cell), self.board.sides().0) >= Threat::Four
    }
}

impl Guide for ByThreats<'_> {
    fn follow(&mut self, cell: Option<Cell>) {
        self.board.follow(cell);
    }

    fn back(&mut self) {
        self.board.undo();
    }

    fn is_obvious(&self) -> bool {
        let (own, enemy) = self.board.sides();
        let has = |side, threat| self.board.count(side, threat) > 0;
        has(own, Threat::Five) || has(own, Threat::Unstoppable) && !has(enemy, Threat::Five)
    }

    fn completing_cell(&self, _: &Position) -> Option<Cell> {
        self.board.find(self.board.sides().0, Threat::Five).map(|spot| self.board.cell(spot))
    }

    fn advise(
        &mut self,
        position: &Position,
        depth: Depth,
        _: &Library,
        meter: &mut Meter,
    ) -> Result<Advice, Spent> {
        let (board, threats) = (&mut self.board, &mut *self.threats);
        let search = |meter: &mut Meter| match depth.only_fours {
            true => threats.advise_fours(board, meter),
            false => threats.advise(board, depth.plies, meter),
        };
        match meter.capped(self.effort, search) {
            Ok(Some(spot)) => return Ok(Advice::Sure(board.cell(spot))),
            Err(Spent) if meter.is_spent() => return Err(Spent),
            _ => {}
        }
        let guesses = match board.find(board.sides().1, Threat::Five) {
            _ if depth.quiet_moves == 0 => Vec::new(),
            Some(block) => vec![board.cell(block)],
            None => crate::tactics::heaviest(position, GUESSES, 0),
        };
        Ok(Advice::Guesses(guesses))
    }

    fn sort(&self, _: &Position, moves: &mut [Cell]) {
        let urgency = self.board.urgency();
        let delay = |cell| if self.is_delay(cell) { DELAYED } else { 0 };
        by_rising_key(moves, |&cell| delay(cell) - urgency(self.board.spot(cell)));
    }
}
