//! The optimal automaton of a game with vanishing marks. Where the game can go on for ever, it has cycles.

use rustc_hash::FxHashSet;

use crate::automaton::{Automaton, Ending, State};
use crate::game::{Cell, InputError, Mark, Recent, Value, refusal};
use crate::solve::Looping;

/// Of one automaton. The verifier pairs each with several positions, and has to hold those too.
const MAX_STATES: usize = 1_000_000;

/// A state is known by its reply and the marks after that.
type Key = (Option<Cell>, Recent);

/// Among optimal moves it takes one to a position that it has already, if there is one.
pub fn automaton(
    solution: &Looping,
    first: Mark,
    opening: Option<Cell>,
) -> Result<Automaton, InputError> {
    let mut reached = FxHashSet::default();
    let mut answer = |before: Recent| -> Key {
        if ending(solution.value(before)).is_some() {
            return (None, before);
        }
        let after = |cell| before.after(cell, solution.limit());
        let demerit =
            |&(cell, value): &(Cell, Value)| (-value.rank(), !reached.contains(&after(cell)));
        let reply = solution.moves(before).min_by_key(demerit).map(|(cell, _)| cell);
        reached.extend(reply.map(after));
        (reply, reply.map_or(before, after))
    };
    let start = match (first, opening) {
        (Mark::X, _) => (None, Recent::EMPTY),
        (Mark::O, Some(cell)) => (opening, Recent::EMPTY.after(cell, solution.limit())),
        (Mark::O, None) => answer(Recent::EMPTY),
    };
    let state = |(reply, board): Key| {
        let for_mover = ending(solution.value(board));
        let ending = if reply.is_some() { for_mover.map(reversed) } else { for_mover };
        let inputs = solution.free(board).filter(|_| ending.is_none());
        let next = |input| (input, answer(board.after(input, solution.limit())));
        (State { reply, ending }, inputs.map(next).collect())
    };
    let too_large = || {
        refusal!("its automaton would have over {MAX_STATES} states, the limit where marks vanish")
    };
    Ok(Automaton::explored(start, MAX_STATES, state).ok_or_else(too_large)?.0.minimised())
}

/// For the side to move, if the game is over.
fn ending(value: Value) -> Option<Ending> {
    let ending = if value.rank() > 0 { Ending::Win } else { Ending::Loss };
    (value.plies() == Some(0)).then_some(ending)
}

fn reversed(ending: Ending) -> Ending {
    if ending == Ending::Win { Ending::Loss } else { Ending::Win }
}
