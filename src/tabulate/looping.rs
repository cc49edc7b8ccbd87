//! The optimal automaton of a game with vanishing marks. Where the game can go on for ever, it has cycles.

use rustc_hash::FxHashSet;

use crate::automaton::{Automaton, Ending, State};
use crate::game::{Cell, Mark, Recent, Value};
use crate::solve::Looping;

/// Among optimal moves it takes the lowest, or if it is to be small one to a position that it has already.
pub fn automaton(
    solution: &Looping,
    first: Mark,
    opening: Option<Cell>,
    is_small: bool,
) -> Automaton {
    let mut reached = FxHashSet::default();
    // A state is known by the marks before its move.
    let state = |before: Recent| {
        let (mut state, mut board) =
            (State { reply: None, ending: ending(solution.value(before)) }, before);
        if state.ending.is_none() && (before != Recent::EMPTY || first == Mark::O) {
            let is_known =
                |cell| is_small && reached.contains(&before.after(cell, solution.limit()));
            let best = solution
                .moves(before)
                .min_by_key(|&(cell, value)| (-value.rank(), !is_known(cell)));
            state.reply =
                opening.filter(|_| before == Recent::EMPTY).or(best.map(|(cell, _)| cell));
            board = state.reply.map_or(before, |cell| before.after(cell, solution.limit()));
            state.ending = ending(solution.value(board)).map(reversed);
            reached.extend(is_small.then_some(board));
        }
        let inputs = solution.free(board).filter(|_| state.ending.is_none());
        (state, inputs.map(|input| (input, board.after(input, solution.limit()))).collect())
    };
    let explored = Automaton::explored(Recent::EMPTY, usize::MAX, state);
    explored.expect("there is no limit to its states").0.minimised()
}

/// For the side to move, if the game is over.
fn ending(value: Value) -> Option<Ending> {
    let ending = if value.rank() > 0 { Ending::Win } else { Ending::Loss };
    (value.plies() == Some(0)).then_some(ending)
}

fn reversed(ending: Ending) -> Ending {
    if ending == Ending::Win { Ending::Loss } else { Ending::Win }
}
