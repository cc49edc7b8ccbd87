//! Stepping a table of either kind, with the computer as O.

use crate::automaton::proof::{Answer, Cursor, ProofState, Walk};
use crate::automaton::{AnyTable, Ending, StateId};
use crate::game::{Cell, Game, Mark, Position};

/// Where a game stands in a table. With the board, it decides all that the table does next.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    first: Mark,
    pub state: StateId,
    /// In a proof table, `None` stands for any free cell.
    pub reply: Option<Cell>,
    cursor: Option<Cursor>,
}

impl Place {
    /// The start of the games in which `first` moves first.
    pub fn start(table: &AnyTable, first: Mark) -> Option<Place> {
        match table {
            AnyTable::Plain(plain) => Place::at(table, first, plain.automaton(first)?.start()),
            AnyTable::Proof(proof) => {
                let (cursor, reply) = Cursor::enter(proof.entry(first)?);
                Some(Place { first, state: cursor.state(), reply, cursor: Some(cursor) })
            }
        }
    }

    /// A state by itself, if the table has it.
    pub fn at(table: &AnyTable, first: Mark, state: StateId) -> Option<Place> {
        match table {
            AnyTable::Plain(plain) => {
                let automaton = plain.automaton(first).filter(|a| state.index() < a.ids().len())?;
                Some(Place { first, state, reply: automaton.state(state).reply, cursor: None })
            }
            AnyTable::Proof(proof) => {
                let entry = Answer::plain(None, state);
                let cursor = Some(Cursor::enter(entry).0);
                (state.index() < proof.states().len()).then_some(Place {
                    first,
                    state,
                    reply: None,
                    cursor,
                })
            }
        }
    }

    /// The place after the opponent's `input`, which is on the board already.
    pub fn step(&self, table: &AnyTable, input: Cell, board: &Position) -> Option<Place> {
        match table {
            AnyTable::Plain(plain) => {
                Place::at(table, self.first, plain.automaton(self.first)?.step(self.state, input)?)
            }
            AnyTable::Proof(proof) => {
                let mut cursor = self.cursor.clone()?;
                let taken = cursor.step(proof, input, board, Mark::O);
                Some(Place { state: taken.to, reply: taken.reply, cursor: Some(cursor), ..*self })
            }
        }
    }

    /// The place after a game's moves, unless they leave the table.
    pub fn after(table: &AnyTable, game: &Position) -> Option<Place> {
        let first = game.mover_at(0);
        if let AnyTable::Proof(proof) = table {
            let mut start = game.clone();
            while start.undo().is_some() {}
            let Walk { cursor, to, reply, .. } =
                Walk::along(proof, start, game.history(), Mark::O)?;
            return Some(Place { first, state: to, reply, cursor: Some(cursor) });
        }
        let mut moves = game.history().iter().enumerate();
        moves.try_fold(Place::start(table, first)?, |place, (ply, &cell)| {
            match game.mover_at(ply) {
                Mark::X => place.step(table, cell, game),
                Mark::O => (place.reply == Some(cell)).then_some(place),
            }
        })
    }

    pub fn ending(&self, table: &AnyTable) -> Option<Ending> {
        match table {
            AnyTable::Plain(plain) => plain.automaton(self.first)?.state(self.state).ending,
            AnyTable::Proof(proof) => {
                matches!(proof.state(self.state), ProofState::Won(_)).then_some(Ending::Win)
            }
        }
    }

    /// Such as "plays 3 (win)".
    pub fn output(&self, table: &AnyTable) -> String {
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

    /// The state that every later one is reached from. In a proof it may hold `state` as a part.
    pub fn outermost(&self) -> StateId {
        self.cursor.as_ref().map_or(self.state, Cursor::state)
    }
}

/// The board on which a table's games start when `first` moves first.
pub fn start_position(table: &AnyTable, first: Mark) -> Position {
    match table {
        AnyTable::Plain(plain) => Position::new(plain.rules(), first).played_out(true),
        AnyTable::Proof(proof) => proof.start_position(first),
    }
}
