//! The optimal automaton of a game with vanishing marks. Where the game can go on for ever, it has cycles.

use rustc_hash::FxHashSet;

use crate::automaton::{Automaton, Ending, State};
use crate::game::{Cell, Mark, Queue, Recent, Value};
use crate::solve::Looping;

/// A state is known by its reply and the marks after that.
type Key = (Option<Cell>, Recent);

/// Among optimal moves it takes one to a position that it has already, or else to marks of its own
/// that it has had. Without that, a drawn game on 4x4 would take tens of millions of states.
struct Replies<'a> {
    solution: &'a Looping,
    boards: FxHashSet<Recent>,
    own_marks: FxHashSet<Queue>,
}

impl Replies<'_> {
    fn to(&mut self, before: Recent) -> Key {
        if ending(self.solution.value(before)).is_some() {
            return (None, before);
        }
        let after = |cell| before.after(cell, self.solution.limit());
        let demerit = |&(cell, value): &(Cell, Value)| {
            let is_new = !self.boards.contains(&after(cell));
            (-value.rank(), is_new, !self.own_marks.contains(&after(cell).waiter))
        };
        let reply = self.solution.moves(before).min_by_key(demerit).map(|(cell, _)| cell);
        let board = reply.map_or(before, after);
        self.boards.insert(board);
        self.own_marks.insert(board.waiter);
        (reply, board)
    }
}

pub fn automaton(solution: &Looping, first: Mark, opening: Option<Cell>) -> Automaton {
    let (boards, own_marks) = Default::default();
    let mut replies = Replies { solution, boards, own_marks };
    let start = match (first, opening) {
        (Mark::X, _) => (None, Recent::EMPTY),
        (Mark::O, Some(cell)) => (opening, Recent::EMPTY.after(cell, solution.limit())),
        (Mark::O, None) => replies.to(Recent::EMPTY),
    };
    let state = |(reply, board): Key| {
        let for_mover = ending(solution.value(board));
        let ending = if reply.is_some() { for_mover.map(reversed) } else { for_mover };
        let inputs = solution.free(board).filter(|_| ending.is_none());
        let next = |input| (input, replies.to(board.after(input, solution.limit())));
        (State { reply, ending }, inputs.map(next).collect())
    };
    let explored = Automaton::explored(start, usize::MAX, state);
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
