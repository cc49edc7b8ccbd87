//! Playing a written strategy through on a board, so that the rules fill in how games end.
//!
//! No move is ever invented: a gap stays a gap, and a move to an occupied cell stays.

use rustc_hash::FxHashMap;

use crate::automaton::{Automaton, Draft, DraftId, Ending, State};
use crate::check::{ExactMarks, TooManyPositions, position_limit};
use crate::game::{Cell, InputError, Mark, Position, Recent, refusal};

/// Numbered nodes that output moves. They may form cycles.
pub trait Replies {
    fn state(&self, node: usize) -> State;

    /// The node after the opponent's `input`, which `position` already holds.
    fn step(&self, node: usize, input: Cell, position: &Position) -> Option<usize>;
}

/// Builds a state for each node, or several where its games end differently on different boards.
/// `size` is the strategy's number of transitions.
pub fn run(
    strategy: &dyn Replies,
    start: usize,
    position: Position,
    size: usize,
) -> Result<Automaton, InputError> {
    if position.rules().loops() {
        return without_end(strategy, start, &position, size);
    }
    let mut replay = Replay {
        strategy,
        limit: position_limit(&position, size),
        position,
        draft: Draft::default(),
        by_board: FxHashMap::default(),
        by_content: FxHashMap::default(),
    };
    let start = replay.enter(start).map_err(|cause| InputError::new(cause.to_string()))?;
    Ok(replay.draft.finish(start))
}

/// The same where marks vanish: a state for each node and each position that it is met in, and then
/// as few as play alike.
fn without_end(
    strategy: &dyn Replies,
    start: usize,
    empty: &Position,
    size: usize,
) -> Result<Automaton, InputError> {
    let (rules, most) = (empty.rules(), position_limit(empty, size));
    let limit = Recent::limit(rules).ok_or_else(|| refusal!("{rules} is too large for a table"))?;
    let state = |(node, marks): (Option<usize>, Recent)| {
        let mut position =
            if marks == Recent::EMPTY { empty.clone() } else { marks.position(rules, Mark::O) };
        let mut state = node.map_or(State::SILENT, |node| strategy.state(node));
        let is_played = match state.reply {
            Some(cell) => position.to_move() == Mark::O && position.play(cell).is_ok(),
            None => position.to_move() == Mark::X,
        };
        state.ending = position.outcome().map(Ending::from).or(state.ending);
        let board = state.reply.map_or(marks, |cell| marks.after(cell, limit));
        let next = |input| {
            let after = position.after(input);
            let target = after
                .outcome()
                .map_or_else(|| strategy.step(node?, input, &after).map(Some), |_| Some(None))?;
            Some((input, (target, board.after(input, limit))))
        };
        let inputs = position.free_cells().filter(|_| is_played && state.ending.is_none());
        (state, inputs.filter_map(next).collect())
    };
    let explored = Automaton::explored((Some(start), Recent::EMPTY), most, state);
    Ok(explored.ok_or_else(|| InputError::of(TooManyPositions(most)))?.0.minimised())
}

type Transitions = Vec<(Cell, DraftId)>;

struct Replay<'a> {
    strategy: &'a dyn Replies,
    position: Position,
    limit: usize,
    draft: Draft,
    by_board: FxHashMap<(usize, ExactMarks), DraftId>,
    by_content: FxHashMap<(usize, State, Transitions), DraftId>,
}

impl Replay<'_> {
    /// The state for a node, on a board where the game goes on.
    fn enter(&mut self, node: usize) -> Result<DraftId, TooManyPositions> {
        let key = (node, ExactMarks::of(&self.position));
        if let Some(&id) = self.by_board.get(&key) {
            return Ok(id);
        }
        if self.by_board.len() >= self.limit {
            return Err(TooManyPositions(self.limit));
        }
        let written = self.strategy.state(node);
        let (state, transitions) = match (written.reply, self.position.to_move()) {
            (None, Mark::X) => self.settle(node, written)?,
            (Some(cell), Mark::O) if self.position.is_free(cell) => {
                self.position.advance(cell);
                let settled = self.settle(node, written);
                self.position.undo();
                settled?
            }
            _ => (written, Vec::new()),
        };
        let id = *self
            .by_content
            .entry((node, state, transitions))
            .or_insert_with_key(|(_, state, transitions)| self.draft.add(*state, transitions));
        self.by_board.insert(key, id);
        Ok(id)
    }

    /// The outcome and transitions of a node whose move is on the board.
    fn settle(
        &mut self,
        node: usize,
        written: State,
    ) -> Result<(State, Transitions), TooManyPositions> {
        let ending = self.position.outcome().map(Ending::from).or(written.ending);
        let mut transitions = Vec::new();
        let inputs = if ending.is_none() { self.position.legal_moves() } else { Vec::new() };
        for input in inputs {
            self.position.advance(input);
            let target = match self.position.outcome() {
                Some(outcome) => {
                    Some(self.draft.merge(State { reply: None, ending: Some(outcome.into()) }, &[]))
                }
                None => {
                    let next = self.strategy.step(node, input, &self.position);
                    next.map(|next| self.enter(next)).transpose()?
                }
            };
            self.position.undo();
            transitions.extend(target.map(|target| (input, target)));
        }
        Ok((State { reply: written.reply, ending }, transitions))
    }
}
