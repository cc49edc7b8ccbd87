//! Choosing among moves by proof, once few enough cells matter.

use std::cmp::Reverse;

use crate::game::{Cell, Monotone, Position, Value};
use crate::prove::lines::{LineSearch, Question};
use crate::system::limits::{Limits, Meter, growing_allowances};

/// A position small enough for the search of lines.
pub struct Endgame {
    position: Position,
    search: LineSearch,
    win: Question,
    loss: Question,
    pub is_lost: bool,
}

impl Endgame {
    pub fn new(monotone: Monotone<&Position>, limits: &Limits) -> Option<Endgame> {
        let (position, mover) = (monotone.position(), monotone.to_move());
        let (win, loss) =
            (Question::new(position, mover)?, Question::new(position, mover.other())?);
        let search = LineSearch::with_memory(monotone, limits.table_bytes(8.0, 0.34));
        Some(Endgame { position: position.clone(), search, win, loss, is_lost: false })
    }

    /// Returns the move to play if the value is proven. Otherwise narrows `moves` to those that
    /// are proven not to lose, or failing that to those not proven to.
    pub fn sift(&mut self, moves: &mut Vec<Cell>, meter: &mut Meter) -> Option<(Cell, Value)> {
        let loss = meter.share(0.6, |meter| self.search.answer(&mut self.loss, meter)).ok();
        if loss.is_some_and(|answer| answer.attacker_wins) {
            self.is_lost = true;
            let (slowest, length) =
                meter.capped(50_000, |meter| self.search.shortest(&mut self.loss, meter)).ok()?;
            return Some((slowest.choice?, Value::Loss { plies: Some(2 * length) }));
        }
        let win = meter.share(0.6, |meter| self.search.answer(&mut self.win, meter)).ok();
        if let Some(found) = win.filter(|answer| answer.attacker_wins) {
            let fastest =
                meter.capped(50_000, |meter| self.search.shortest(&mut self.win, meter)).ok();
            let plies = fastest.map(|(_, length)| 2 * length - 1);
            let cell = fastest.map_or(found, |(answer, _)| answer).choice?;
            return Some((cell, Value::Win { plies }));
        }
        let sure = loss.and_then(|answer| answer.choice);
        let verdicts = meter.share(0.6, |meter| self.which_lose(moves, sure, meter));
        let with = |wanted: Option<bool>| -> Vec<Cell> {
            let both = moves.iter().zip(&verdicts);
            both.filter(|(_, verdict)| **verdict == wanted).map(|(&cell, _)| cell).collect()
        };
        let (holding, unknown) = (with(Some(false)), with(None));
        if win.is_some() && !holding.is_empty() {
            // Of equal minima the first is taken.
            let traps = |&cell: &Cell| Reverse(self.losing_replies(cell, meter));
            return Some((holding.into_iter().min_by_key(traps)?, self.position.value_if_held()));
        }
        if let Some(narrowed) = [holding, unknown].into_iter().find(|cells| !cells.is_empty()) {
            *moves = narrowed;
        }
        None
    }

    /// For each move, whether it loses, as far as the limits allow.
    fn which_lose(
        &mut self,
        moves: &[Cell],
        sure: Option<Cell>,
        meter: &mut Meter,
    ) -> Vec<Option<bool>> {
        let mut verdicts: Vec<_> =
            moves.iter().map(|&cell| (Some(cell) == sure).then_some(false)).collect();
        for nodes in growing_allowances().take(5) {
            for (&cell, verdict) in
                moves.iter().zip(&mut verdicts).filter(|(_, verdict)| verdict.is_none())
            {
                *verdict = self.loses(cell, nodes, meter);
            }
        }
        verdicts
    }

    /// A move's winning chances: how many of the opponent's replies to it lose.
    fn losing_replies(&mut self, cell: Cell, meter: &mut Meter) -> usize {
        self.position.advance(cell);
        let replies: Vec<Cell> = self.position.free_cells().collect();
        let can_go_wrong = self.loses_by_passing(meter);
        let loses = |&reply: &Cell| can_go_wrong && self.loses(reply, 64, meter) == Some(true);
        let count = replies.into_iter().filter(loses).count();
        self.position.undo();
        count
    }

    /// If even a pass would not lose, no move does.
    fn loses_by_passing(&mut self, meter: &mut Meter) -> bool {
        let question = Question::new(&self.position, self.position.to_move().other());
        question.is_some_and(|q| {
            self.search.attempt(&mut q.after_pass(), 64, meter).is_ok_and(|a| a.attacker_wins)
        })
    }

    fn loses(&mut self, cell: Cell, nodes: u64, meter: &mut Meter) -> Option<bool> {
        if meter.is_spent() {
            return None;
        }
        self.position.advance(cell);
        let question = Question::new(&self.position, self.position.to_move());
        self.position.undo();
        self.search.attempt(&mut question?, nodes, meter).ok().map(|answer| answer.attacker_wins)
    }
}
