//! Carrying a table on past its dead draws, for an app that plays until the board is full.

use rustc_hash::FxHashMap;

use crate::automaton::{Automaton, Draft, DraftId, Ending, State, StateId, Table};
use crate::game::{Cell, Mark, Position};

/// The same strategy, which in a dead draw takes the lowest free cell: no move matters there.
/// `table` is that of a solved board.
pub fn played_out(table: &Table) -> Table {
    if table.rules().loops() || table.rules().is_maker_breaker() {
        // These games have no dead draws.
        return table.clone();
    }
    let extend = |first| {
        let automaton = table.automaton(first)?;
        let position = Position::new(table.rules(), first).played_out(true);
        let (draft, built) = Default::default();
        let mut builder = PlayedOutStates { automaton, position, draft, built };
        let start = builder.enter(Some(automaton.start()));
        Some(builder.draft.finish(start))
    };
    Table::new(table.rules(), Mark::BOTH.map(extend))
}

struct PlayedOutStates<'a> {
    automaton: &'a Automaton,
    position: Position,
    draft: Draft,
    /// By the old state and the taken cells, which is all that the rest of a game depends on.
    built: FxHashMap<(Option<StateId>, u32), DraftId>,
}

impl PlayedOutStates<'_> {
    /// The new state for an old one, or for `None` once the old automaton has stopped.
    fn enter(&mut self, old: Option<StateId>) -> DraftId {
        let key = (old, self.position.mask(Mark::X) | self.position.mask(Mark::O));
        if let Some(&id) = self.built.get(&key) {
            return id;
        }
        let must_move = self.position.to_move() == Mark::O && self.position.outcome().is_none();
        let lowest = self.position.free_cells().next().filter(|_| must_move);
        let reply = old.and_then(|id| self.automaton.state(id).reply).or(lowest);
        if let Some(cell) = reply {
            self.position.advance(cell);
        }
        let state = State { reply, ending: self.position.outcome().map(Ending::from) };
        let inputs = self.position.legal_moves();
        let transitions: Vec<_> =
            inputs.into_iter().map(|input| (input, self.follow(old, input))).collect();
        if reply.is_some() {
            self.position.undo();
        }
        let id = self.draft.merge(state, &transitions);
        self.built.insert(key, id);
        id
    }

    fn follow(&mut self, old: Option<StateId>, input: Cell) -> DraftId {
        self.position.advance(input);
        let target = self.enter(old.and_then(|id| self.automaton.step(id, input)));
        self.position.undo();
        target
    }
}
