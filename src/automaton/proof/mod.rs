//! A proof table: an automaton whose states stand for patterns, not for boards.
//!
//! It holds only moves. What a state needs of the board is worked out by the checker, so there is
//! nothing in a table to take on trust. `docs/proof-tables.md` has the rules.

mod crop;
mod cursor;
pub mod distant;
mod draft;
mod file;
mod grounds;
mod lookup;

pub use cursor::{Cursor, answer_to};
pub use draft::ProofDraft;
pub use grounds::Grounds;

use std::sync::Arc;

use super::StateId;
use crate::game::{
    Cell, Grid, Lines, Mark, Monotone, Overlay, Position, Rules, Symmetries, Symmetry,
};
use crate::system::memory;

const TOO_MANY_STATES: &str = "it has more than the limit of 50 million states";
const TOO_DEEP: &str =
    "its states are nested, or follow one another, deeper than the limit of 1,000";

/// What the computer does, and where it goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Answer {
    /// `None`, or a cell that the computer owns already, stands for any free cell.
    pub reply: Option<Cell>,
    /// Takes the target's cells to those of the state that this answer belongs to.
    pub symmetry: Symmetry,
    pub target: StateId,
}

impl Answer {
    pub fn plain(reply: Option<Cell>, target: StateId) -> Answer {
        Answer { reply, symmetry: Symmetry::IDENTITY, target }
    }

    /// The same answer on a board that is turned or mirrored.
    pub fn seen_through(self, symmetries: &Symmetries, symmetry: Symmetry) -> Answer {
        let reply = self.reply.map(|cell| symmetries.apply(symmetry, cell));
        Answer { reply, symmetry: symmetries.then(self.symmetry, symmetry), ..self }
    }
}

/// A state, in which the opponent is to move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ProofState {
    /// The computer holds the line with this id.
    Won(u16),
    /// The answer to each of some inputs, and to any other cell.
    Choice { cases: Box<[(Cell, Answer)]>, otherwise: Answer },
    /// One cell of a pair is answered by the other. Any other cell goes to `rest`.
    Pairing { pairs: Box<[[Cell; 2]]>, rest: Option<StateId> },
    /// An automaton for each region, which reads only the cells in it.
    Regions(Box<[(Box<[Cell]>, StateId)]>),
    /// The computer takes the heaviest cell of these sets, and so gets a cell of each.
    Potential(Box<[Box<[Cell]>]>),
    /// The opponent has two marks at most. If they are on one line, the cells around them are
    /// paired, wherever that is. Any other cell goes to this state.
    Distant(StateId),
}

impl ProofState {
    /// Its name in JSON.
    pub fn kind(&self) -> &'static str {
        match self {
            ProofState::Won(_) => "won",
            ProofState::Choice { .. } => "choice",
            ProofState::Pairing { .. } => "pairing",
            ProofState::Regions(_) => "regions",
            ProofState::Potential(_) => "potential",
            ProofState::Distant(_) => "distant",
        }
    }

    /// Its answers, each with the inputs that it is for; the last, for any other, lists none.
    pub fn answers(&self) -> impl Iterator<Item = (&[(Cell, Answer)], Answer)> {
        let (cases, otherwise) = match self {
            ProofState::Choice { cases, otherwise } => (&cases[..], Some((&[][..], *otherwise))),
            _ => (&[][..], None),
        };
        cases.chunk_by(|a, b| a.1 == b.1).map(|group| (group, group[0].1)).chain(otherwise)
    }

    pub fn targets(&self) -> impl Iterator<Item = StateId> {
        let (rest, regions) = match self {
            ProofState::Pairing { rest, .. } => (*rest, &[][..]),
            ProofState::Distant(rest) => (Some(*rest), &[][..]),
            ProofState::Regions(regions) => (None, &regions[..]),
            _ => (None, &[][..]),
        };
        let answered = self.answers().map(|(_, answer)| answer.target);
        answered.chain(rest).chain(regions.iter().map(|region| region.1))
    }

    /// The same state with other targets.
    pub fn retargeted(&self, new: impl Fn(StateId) -> StateId) -> ProofState {
        let mut state = self.clone();
        let renew = |target: &mut StateId| *target = new(*target);
        match &mut state {
            ProofState::Choice { cases, otherwise } => {
                cases.iter_mut().for_each(|(_, answer)| renew(&mut answer.target));
                renew(&mut otherwise.target);
            }
            ProofState::Pairing { rest, .. } => rest.iter_mut().for_each(renew),
            ProofState::Regions(regions) => {
                regions.iter_mut().for_each(|region| renew(&mut region.1))
            }
            ProofState::Distant(rest) => renew(rest),
            ProofState::Won(_) | ProofState::Potential(_) => {}
        }
        state
    }
}

/// The marks on the board where a proof starts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Start {
    /// Those of the side to move.
    pub mover: Vec<Cell>,
    pub waiter: Vec<Cell>,
    /// Whether the side to move is Breaker, in Maker-Breaker.
    pub mover_breaks: bool,
}

impl Start {
    pub fn of(position: &Position) -> Start {
        let mover = position.to_move();
        Start {
            mover: position.cells_of(mover),
            waiter: position.cells_of(mover.other()),
            mover_breaks: position.breaker() == Some(mover),
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Start::default()
    }
}

/// A strategy for the side to move, for the other, or for both. It is well formed but not judged.
///
/// As in a plain table the computer is O: with O first it plays the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProofTable {
    rules: Rules,
    /// The board that its cells are on. Only a win from the empty board may be played on another.
    frame: Monotone<Rules>,
    /// Those that its answers name.
    symmetries: Symmetries,
    start: Start,
    /// By who moves first.
    entries: [Option<Answer>; 2],
    /// A state leads only to later ones.
    states: Arc<Vec<ProofState>>,
}

impl ProofTable {
    pub const MAX_STATES: usize = 50_000_000;
    /// The most states on a way through it. Those who walk a table recurse that far.
    pub const MAX_DEPTH: u16 = 1000;

    /// Checks everything but the strategy, so that nothing that reads a table can go astray.
    pub fn new(
        rules: Monotone<Rules>,
        start: Start,
        entries: [Option<Answer>; 2],
        states: Vec<ProofState>,
    ) -> Result<ProofTable, &'static str> {
        ProofTable::with_symmetries(rules, Symmetries::of(*rules), start, entries, states)
    }

    fn with_symmetries(
        frame: Monotone<Rules>,
        symmetries: Symmetries,
        start: Start,
        entries: [Option<Answer>; 2],
        states: Vec<ProofState>,
    ) -> Result<ProofTable, &'static str> {
        let rules = *frame;
        let require = |holds: bool, otherwise| if holds { Ok(()) } else { Err(otherwise) };
        require(states.len() <= Self::MAX_STATES, TOO_MANY_STATES)?;
        let (grid, line_count) = (rules.grid(), Lines::of(rules).count());
        let is_on_board = |cell: Cell| cell.index() < grid.area();
        let is_set = |cells: &[Cell]| {
            cells.is_sorted_by(|a, b| a < b) && cells.iter().all(|&cell| is_on_board(cell))
        };
        let fits = |answer: Answer| {
            answer.reply.is_none_or(is_on_board) && answer.symmetry.code() < symmetries.all().len()
        };
        let is_apart = start.mover.iter().all(|cell| start.waiter.binary_search(cell).is_err());
        require(
            is_set(&start.mover)
                && is_set(&start.waiter)
                && is_apart
                && (rules.is_maker_breaker() || !start.mover_breaks),
            "its start is no board",
        )?;
        require(entries.iter().any(Option::is_some), "it holds no automaton")?;
        let moves_early = entries[Mark::X.index()].is_some_and(|entry| entry.reply.is_some());
        require(!moves_early, "the computer moves out of turn")?;
        for entry in entries.into_iter().flatten() {
            require(fits(entry) && entry.target.index() < states.len(), "its entry is astray")?;
        }
        let mut depths = vec![0; states.len()];
        for (index, state) in states.iter().enumerate().rev() {
            let is_later = |target: StateId| (index + 1..states.len()).contains(&target.index());
            require(state.targets().all(is_later), "a transition leads to no later state")?;
            depths[index] =
                1 + state.targets().map(|target| depths[target.index()]).max().unwrap_or(0);
            require(depths[index] <= Self::MAX_DEPTH, TOO_DEEP)?;
            let is_on_the_board = match state {
                ProofState::Won(line) => usize::from(*line) < line_count,
                ProofState::Choice { cases, otherwise } => {
                    fits(*otherwise) && cases.iter().all(|&(c, a)| is_on_board(c) && fits(a))
                }
                ProofState::Pairing { pairs, .. } => pairs.iter().all(|pair| is_set(pair)),
                ProofState::Regions(regions) => regions.iter().all(|region| is_set(&region.0)),
                ProofState::Distant(_) if rules.win() != distant::WIN || !rules.is_plain() => {
                    return Err("it has a distant state, which is only for five in a row");
                }
                ProofState::Distant(_) => true,
                ProofState::Potential(sets) => {
                    sets.iter().all(|set| is_set(set) && (1..=rules.win()).contains(&set.len()))
                }
            };
            require(is_on_the_board, "a state's cells are off the board or out of order")?;
        }
        Ok(ProofTable { rules, frame, symmetries, start, entries, states: states.into() })
    }

    /// The same states, for playing on another board from the start. It is not judged.
    pub fn on_board(&self, board: Grid) -> Result<ProofTable, &'static str> {
        if board == self.frame.grid() {
            return Ok(ProofTable { rules: *self.frame, ..self.clone() });
        }
        let rules = Rules::new(board, self.rules.win()).map_err(|_| "its board is impossible")?;
        if !self.start.is_empty() || !self.frame.is_plain() || !rules.is_plain() {
            return Err("only a proof of a plain game, from its start, holds on another board");
        }
        Ok(ProofTable { rules, ..self.clone() })
    }

    /// The game that it plays.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The board that the cells of its states are on. The one that it plays lies over its middle.
    pub fn frame(&self) -> Monotone<Rules> {
        self.frame
    }

    /// Whether that is another board than the one that it plays.
    pub fn is_framed(&self) -> bool {
        self.rules != *self.frame
    }

    /// The symmetries of its frame that its answers name.
    pub fn symmetries(&self) -> &Symmetries {
        &self.symmetries
    }

    /// Whether the computer is Breaker in the automaton for `first`.
    pub(crate) fn breaks(&self, first: Mark) -> bool {
        self.rules.is_maker_breaker() && self.start.mover_breaks == (first == Mark::O)
    }

    pub(crate) fn overlay(&self) -> Overlay {
        Overlay::new(self.frame.grid(), self.rules.grid())
    }

    pub fn start(&self) -> &Start {
        &self.start
    }

    /// The board on which the automaton for `first` starts, with the computer as O.
    pub fn start_position(&self, first: Mark) -> Position {
        self.start_on(self.rules, first)
    }

    pub(crate) fn start_in_frame(&self, first: Mark) -> Position {
        self.start_on(*self.frame, first)
    }

    fn start_on(&self, rules: Rules, first: Mark) -> Position {
        let mut position = Position::new(rules, first).played_out(true);
        if self.start.mover_breaks {
            position = position.restarted(first.other(), true);
            position.pass();
        }
        self.start.mover.iter().for_each(|&cell| position.put(cell, first));
        self.start.waiter.iter().for_each(|&cell| position.put(cell, first.other()));
        position
    }

    pub fn entry(&self, first: Mark) -> Option<Answer> {
        self.entries[first.index()]
    }

    pub fn entries(&self) -> impl Iterator<Item = (Mark, Answer)> {
        Mark::BOTH.into_iter().filter_map(|first| Some((first, self.entry(first)?)))
    }

    pub fn states(&self) -> &[ProofState] {
        &self.states
    }

    pub fn state(&self, id: StateId) -> &ProofState {
        &self.states[id.index()]
    }

    /// The memory that is left to a job which takes so many bytes for each state, if that fits.
    pub(crate) fn memory_beside(&self, bytes_a_state: usize) -> Option<usize> {
        memory::for_one_job().checked_sub(self.states.len().saturating_mul(bytes_a_state))
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = StateId> + use<> {
        (0..self.states.len()).map(StateId::from_index)
    }
}
