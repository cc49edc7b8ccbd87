//! Stepping a table of either kind.

use super::proof::{Answer, Cursor, Grounds, ProofState, Start};
use super::{Ending, State, StateId, Strategy};
use crate::game::{Cell, Mark, Position};

/// The last transition that a game has taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The state before and the opponent's cell; `None` at the start.
    pub from: Option<(StateId, Cell)>,
    pub to: StateId,
    pub state: State,
    /// Whether any free cell will do as the reply.
    pub is_free: bool,
    /// Whether the states are those of a proof that was made during the game.
    pub is_improvised: bool,
}

/// Where a game stands in a table. With the board, it decides all that the table does next.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Walk {
    first: Mark,
    pub state: StateId,
    /// In a proof table, `None` stands for any free cell.
    pub reply: Option<Cell>,
    cursor: Option<Cursor>,
}

impl Walk {
    /// The start of the games in which `first` moves first.
    pub fn start(table: &Strategy, first: Mark) -> Option<Walk> {
        match table {
            Strategy::Plain(plain) => Walk::at(table, first, plain.automaton(first)?.start()),
            Strategy::Proof(proof) => {
                let (cursor, reply) = Cursor::enter(proof, proof.entry(first)?);
                let start = proof.start();
                let reply = reply
                    .filter(|cell| !start.mover.contains(cell) && !start.waiter.contains(cell));
                Some(Walk { first, state: cursor.state(), reply, cursor: Some(cursor) })
            }
        }
    }

    /// A state by itself, if the table has it.
    pub fn at(table: &Strategy, first: Mark, state: StateId) -> Option<Walk> {
        match table {
            Strategy::Plain(plain) => {
                let automaton = plain.automaton(first).filter(|a| state.index() < a.ids().len())?;
                Some(Walk { first, state, reply: automaton.state(state).reply, cursor: None })
            }
            Strategy::Proof(proof) => {
                let cursor = Some(Cursor::enter(proof, Answer::plain(None, state)).0);
                let is_there = state.index() < proof.states().len();
                is_there.then_some(Walk { first, state, reply: None, cursor })
            }
        }
    }

    /// The walk after the opponent's `input`, which is on the board already.
    pub fn step(&self, table: &Strategy, input: Cell, board: &Position) -> Option<Walk> {
        self.transition(table, input, board).map(|(_, walk)| walk)
    }

    /// The same, with the state that read the input. In a proof that may be a part of another.
    fn transition(
        &self,
        table: &Strategy,
        input: Cell,
        board: &Position,
    ) -> Option<(StateId, Walk)> {
        match table {
            Strategy::Plain(plain) => {
                let to = plain.automaton(self.first)?.step(self.state, input)?;
                Some((self.state, Walk::at(table, self.first, to)?))
            }
            Strategy::Proof(proof) => {
                let mut cursor = self.cursor.clone()?;
                let taken = cursor.step(proof, input, board, board.mark_at(input)?.other());
                let walk =
                    Walk { state: taken.to, reply: taken.reply, cursor: Some(cursor), ..*self };
                Some((taken.from, walk))
            }
        }
    }

    /// The walk of the player with `own` after a game's moves, and its last step.
    /// `None` if the game did not pass through the table's start, or has left the table.
    pub fn along(table: &Strategy, game: &Position, own: Mark) -> Option<(Walk, Step)> {
        let mut board = rewound_to_start(table, game)?;
        let mut walk = Walk::start(table, Walk::first_for(own, board.to_move()))?;
        let mut from = None;
        for &cell in &game.history()[board.history().len()..] {
            let is_own = board.to_move() == own;
            board.advance(cell);
            if !is_own {
                let reader;
                (reader, walk) = walk.transition(table, cell, &board)?;
                from = Some((reader, cell));
            } else if walk.reply != Some(cell) && !walk.is_free() {
                return None;
            }
        }
        let state = State { reply: walk.reply, ending: walk.ending(table) };
        let is_free = walk.is_free() && (from.is_some() || walk.first == Mark::O);
        let step = Step { from, to: walk.state, state, is_free, is_improvised: false };
        Some((walk, step))
    }

    /// Who starts, as the table of the player with `own` sees it. A table plays O, so for X the
    /// marks are swapped.
    pub fn first_for(own: Mark, first: Mark) -> Mark {
        if first == own { Mark::O } else { Mark::X }
    }

    /// Who started, with the computer as O.
    pub fn first(&self) -> Mark {
        self.first
    }

    pub fn ending(&self, table: &Strategy) -> Option<Ending> {
        match table {
            Strategy::Plain(plain) => plain.automaton(self.first)?.state(self.state).ending,
            Strategy::Proof(proof) => {
                matches!(proof.state(self.state), ProofState::Won(_)).then_some(Ending::Win)
            }
        }
    }

    /// Such as "plays 3 (win)".
    pub fn output(&self, table: &Strategy) -> String {
        let ending = self.ending(table);
        let reply = match self.reply {
            Some(cell) => format!("plays {cell}"),
            None if self.is_free() && ending.is_none() => "leaves its move open".to_owned(),
            None => "makes no move".to_owned(),
        };
        ending.map_or(reply.clone(), |ending| format!("{reply} ({})", ending.name()))
    }

    /// Whether any free cell will do as the reply.
    pub fn is_free(&self) -> bool {
        self.cursor.is_some() && self.reply.is_none()
    }

    /// The move on `board`: where any cell will do, one that wins, or else the lowest.
    pub fn move_on(&self, board: &Position) -> Option<Cell> {
        let any = || board.completing_cells(Mark::O).pop().or_else(|| board.free_cells().next());
        if self.is_free() { any() } else { self.reply }
    }

    /// In a proof, why it holds on the board that the walk has reached.
    pub fn grounds(&self, table: &Strategy, board: &Position, own: Mark) -> Option<Grounds> {
        Some(Grounds::of(table.as_proof()?, self.cursor.as_ref()?, self.state, board, own))
    }

    /// The state that every later one is reached from. In a proof it may hold `state` as a part.
    pub fn outermost(&self) -> StateId {
        self.cursor.as_ref().map_or(self.state, Cursor::state)
    }
}

/// The game as it stood at the table's start, if it passed through that.
fn rewound_to_start(table: &Strategy, game: &Position) -> Option<Position> {
    let start = table.as_proof().map(|proof| proof.start().clone()).unwrap_or_default();
    let mut board = game.clone();
    while board.mark_count() > start.mover.len() + start.waiter.len() {
        board.undo()?;
    }
    (table.rules() == game.rules() && Start::of(&board) == start).then_some(board)
}

impl Strategy {
    /// The state after a game's moves, and its reply; `None` once the game has left the table.
    /// A proof table gives no reply where any free cell will do.
    pub fn step(&self, game: &Position) -> Option<(StateId, Option<Cell>)> {
        let (walk, _) = Walk::along(self, game, Mark::O).filter(|_| !self.is_of_one_position())?;
        Some((walk.state, walk.reply))
    }
}
