//! From a guide's moves to states. The guide is not trusted: a state is kept only if the
//! position meets what the checker says that it needs.

use super::cover::{Cover, Fit};
use super::library::Library;
use crate::automaton::StateId;
use crate::automaton::proof::{Answer, ProofState};
use crate::check::proof::{Kind, Needs};
use crate::game::{Cell, Grid, Mark, Overlay, Position};
use crate::system::limits::{Meter, Spent};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// In at most so many plies, if any are given.
    Win(Option<u16>),
    NotLose,
    /// A win that carries over to larger boards: its lines keep to `least` in the middle, and it
    /// bears the opponent's distant moves on a line that has `head_start` marks already.
    WinFrom {
        least: Grid,
        head_start: usize,
    },
}

impl Goal {
    pub fn plies(self) -> u32 {
        match self {
            Goal::Win(Some(plies)) => plies.into(),
            _ => u32::MAX,
        }
    }

    /// What it takes for `own` to win. Breaker has only to keep from losing.
    pub fn of_winner(position: &Position, own: Mark, plies: Option<u16>) -> Goal {
        if position.breaker() == Some(own) { Goal::NotLose } else { Goal::Win(plies) }
    }

    /// Whether the computer's line may use a cell of the board `grid`.
    pub fn admits(self, grid: Grid, cell: Cell) -> bool {
        let Goal::WinFrom { least, .. } = self else { return true };
        Overlay::new(grid, least).to_board(cell).is_some()
    }
}

/// How deep the rest of a strategy may go.
#[derive(Clone, Copy, Debug)]
pub struct Depth {
    /// Of a win, the next one included.
    pub plies: u32,
    /// Moves that threaten nothing, where the guide has to guess them.
    pub quiet_moves: u8,
    /// Whether the opponent has passed so often that every move must threaten to win at once.
    pub only_fours: bool,
}

impl Depth {
    pub const ANY: Depth = Depth { plies: u32::MAX, quiet_moves: 0, only_fours: false };

    fn after_ply(self) -> Depth {
        Depth { plies: self.plies.saturating_sub(1), ..self }
    }
}

pub enum Advice {
    /// A whole strategy.
    Answer(Answer),
    /// A move that is known to do.
    Sure(Cell),
    /// Quiet moves that may do; none if the guide gives up.
    Guesses(Vec<Cell>),
}

/// Tells the builder what to play.
pub trait Guide {
    /// Follows a move, or a pass, of the side to move.
    fn follow(&mut self, _cell: Option<Cell>) {}

    fn back(&mut self, _cell: Option<Cell>) {}

    /// Whether the computer's next moves are quicker to write down than to look up.
    fn is_obvious(&mut self, _meter: &mut Meter) -> bool {
        false
    }

    /// A cell at which the side to move completes a line.
    fn completing_cell(&self, position: &Position) -> Option<Cell> {
        position.completing_cells(position.to_move()).first().copied()
    }

    fn advise(
        &mut self,
        position: &Position,
        depth: Depth,
        library: &Library,
        meter: &mut Meter,
    ) -> Result<Advice, Spent>;

    /// With the opponent to move, whether the win after its pass is worth writing down.
    fn is_pass_of_use(&mut self, _meter: &mut Meter) -> bool {
        true
    }

    /// Whether a move of the opponent's has to be answered at once. It mostly just puts the game off
    /// by a turn, so it is best answered last, with the states that were made for the other moves.
    fn is_delay(&self, _cell: Cell) -> bool {
        false
    }

    /// Puts the opponent's moves in order, the most dangerous first.
    fn sort(&self, position: &Position, moves: &mut [Cell]);
}

pub struct Builder<'a, G> {
    pub position: Position,
    pub own: Mark,
    pub goal: Goal,
    pub guide: G,
    pub library: &'a Library,
    /// The opponent's passes so far. Each stands for a mark that may be on any distant line.
    pub passes: usize,
    /// The computer's moves so far, each with whether it had to block a line.
    moves: Vec<(Cell, bool)>,
}

impl<'a, G: Guide> Builder<'a, G> {
    pub fn new(position: &Position, own: Mark, goal: Goal, guide: G, library: &'a Library) -> Self {
        Builder {
            position: position.clone(),
            own,
            goal,
            guide,
            library,
            passes: 0,
            moves: Vec::new(),
        }
    }

    /// How many more passes the strategy may take.
    pub fn passes_left(&self) -> usize {
        match self.goal {
            Goal::WinFrom { head_start, .. } => {
                (self.position.rules().win() - 1).saturating_sub(head_start + self.passes)
            }
            _ => usize::MAX,
        }
    }

    /// Makes a move, or a pass, of the side to move.
    pub fn follow(&mut self, cell: Option<Cell>) {
        if let Some(cell) = cell.filter(|_| self.position.to_move() == self.own) {
            self.moves.push((cell, self.must_block()));
        }
        match cell {
            Some(cell) => self.position.advance(cell),
            None => self.position.pass(),
        }
        self.passes += usize::from(cell.is_none());
        self.guide.follow(cell);
    }

    /// Takes that back.
    pub fn back(&mut self, cell: Option<Cell>) {
        match cell {
            Some(_) => drop(self.position.undo()),
            None => self.position.pass(),
        }
        self.passes -= usize::from(cell.is_none());
        self.guide.back(cell);
        if self.position.to_move() == self.own {
            self.moves.pop();
        }
    }

    fn must_block(&self) -> bool {
        self.position.fewest_needed(self.own.other()) == Some(1)
    }

    /// Files an answer to this position. If that is a forced block, the opponent could have forced
    /// it a turn sooner, and the same state then follows the computer's last free move.
    pub fn shelve(&self, answer: Answer) {
        self.library.shelve(answer);
        if self.must_block()
            && let Some(&(free, _)) = self.moves.iter().rfind(|(_, was_forced)| !was_forced)
        {
            self.library.shelve(Answer { reply: Some(free), ..answer });
        }
    }

    fn after<T>(&mut self, cell: Option<Cell>, look: impl FnOnce(&mut Self) -> T) -> T {
        self.follow(cell);
        let result = look(self);
        self.back(cell);
        result
    }

    /// The strategy from here, whoever is to move.
    pub fn entry(&mut self, depth: Depth, meter: &mut Meter) -> Result<Option<Answer>, Spent> {
        if self.position.winner() == Some(self.own) {
            return Ok(self.winning(None));
        }
        if self.position.to_move() == self.own {
            return self.answer(depth, meter);
        }
        Ok(self.state(depth, meter)?.map(|target| Answer::plain(None, target)))
    }

    /// With the computer to move.
    pub fn answer(&mut self, depth: Depth, meter: &mut Meter) -> Result<Option<Answer>, Spent> {
        meter.tick()?;
        if self.position.winner().is_some() || depth.plies == 0 {
            return Ok(None);
        }
        let is_obvious = self.guide.is_obvious(meter);
        if !is_obvious && let Some(known) = self.known(depth) {
            return Ok(Some(known));
        }
        let completing = self.guide.completing_cell(&self.position);
        let advice = match completing {
            Some(cell) => self.winning(Some(cell)).map(Advice::Answer),
            None if self.passes_left() == 0 => None,
            None => {
                let depth = Depth { only_fours: self.passes_left() == 1, ..depth };
                Some(self.guide.advise(&self.position, depth, self.library, meter)?)
            }
        };
        let found = match advice {
            None => None,
            Some(Advice::Answer(answer)) => Some(answer),
            Some(Advice::Sure(cell)) => self.playing(cell, depth, meter)?,
            Some(Advice::Guesses(cells)) => {
                let depth = Depth { quiet_moves: depth.quiet_moves.saturating_sub(1), ..depth };
                let mut tries = cells.into_iter().map(|cell| self.playing(cell, depth, meter));
                tries.find_map(Result::transpose).transpose()?
            }
        };
        if let Some(answer) = found.filter(|_| !is_obvious) {
            self.shelve(answer);
        }
        Ok(found)
    }

    /// An answer from the library, with the computer to move.
    pub fn known(&self, depth: Depth) -> Option<Answer> {
        let suits = |needs: &Needs| match needs.kind {
            Kind::Wins(plies) => plies < depth.plies && self.bears(self.passes, needs),
            Kind::Guards | Kind::Mixed => self.goal == Goal::NotLose,
        };
        self.library.find(&self.position, self.own, suits)
    }

    fn bears(&self, passes: usize, needs: &Needs) -> bool {
        let Goal::WinFrom { head_start, .. } = self.goal else { return true };
        let marks = self.position.marks_of(self.own.other()) + passes;
        needs.distant_limit() >= (head_start + passes) as i8 && needs.marks >= marks as i16
    }

    /// The answer that completes a line with `reply`, or without one has it already.
    fn winning(&self, reply: Option<Cell>) -> Option<Answer> {
        let (position, lines) = (&self.position, self.position.lines());
        let due = position.rules().win() - usize::from(reply.is_some());
        let wins = |&line: &usize| {
            position.held(line, self.own) == Some(due)
                && lines
                    .get(line)
                    .iter()
                    .copied()
                    .all(|cell| self.goal.admits(position.grid(), cell))
        };
        let line = match reply {
            Some(cell) => lines.through(cell).find(wins),
            None => (0..lines.count()).find(wins),
        };
        Some(Answer::plain(reply, self.library.add(ProofState::Won(line? as u16))))
    }

    fn playing(
        &mut self,
        cell: Cell,
        depth: Depth,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Spent> {
        let target = self.after(Some(cell), |builder| builder.state(depth.after_ply(), meter))?;
        Ok(target.map(|target| Answer::plain(Some(cell), target)))
    }

    /// With the opponent to move.
    fn state(&mut self, depth: Depth, meter: &mut Meter) -> Result<Option<StateId>, Spent> {
        let mut cover = Cover::default();
        let passes = self.goal != Goal::NotLose && self.guide.is_pass_of_use(meter);
        let mut try_move = |builder: &mut Self, cell, cover: &mut Cover| {
            let answer = builder.after(cell, |builder| builder.answer(depth.after_ply(), meter))?;
            Ok(answer.and_then(|answer| builder.fit(answer)).map(|fit| cover.add(fit)).is_some())
        };
        // The win after a pass needs little of the board, so it answers every distant move.
        if passes && !try_move(self, None, &mut cover)? {
            return Ok(None);
        }
        let mut moves = cover.pending(&self.position);
        self.guide.sort(&self.position, &mut moves);
        for cell in moves {
            if cover.is_pending(cell) && !try_move(self, Some(cell), &mut cover)? {
                return Ok(None);
            }
        }
        Ok(cover.state().map(|state| self.library.add(state)))
    }

    /// `None` if the answer does not fit this position, in which the opponent is to move.
    pub fn fit(&self, answer: Answer) -> Option<Fit> {
        let (judge, needs) = (self.library.judge(), self.library.needs(answer)?);
        if !self.bears(self.passes, &needs) || !judge.are_met(&needs, &self.position, self.own) {
            return None;
        }
        let is_general = self.bears(self.passes + 1, &needs);
        Some(Fit::new(answer, &needs, judge, &self.position, self.own, is_general))
    }
}
