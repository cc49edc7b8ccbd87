//! The complete, optimal automaton of a solved board.

use rustc_hash::FxHashMap;

use super::turns::{Marks, Turns};
use super::{looping, small, traps};
use crate::automaton::{Automaton, Draft, DraftId, Ending, State, Strategy, Table};
use crate::game::{Cell, InputError, Mark, Rules, refusal};
use crate::solve::{Filling, Solution, Solved};

/// Which to take among equally optimal moves. Where marks vanish, the table is always kept small.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preference {
    /// The lowest cell, except that 3x3 opens in the centre.
    Lowest,
    /// Those that make the automaton small.
    Small,
    /// The one with the best chance of beating a random opponent.
    Traps,
}

impl Preference {
    /// Refuses a board that is too large for this preference, before any time is spent on it.
    pub fn check(self, rules: Rules) -> Result<(), InputError> {
        if self == Preference::Traps && rules.loops() {
            return Err(refusal!(
                "traps are not counted where marks vanish; prefer lowest or small"
            ));
        } else if self == Preference::Traps && rules.grid().area() > traps::MAX_CELLS {
            return Err(refusal!(
                "traps are counted on boards of up to {} cells, and {} has {}; prefer lowest or small",
                traps::MAX_CELLS,
                rules.grid(),
                rules.grid().area()
            ));
        }
        Ok(())
    }
}

/// Builds both automata, for a board that passes [`Preference::check`]. The computer opens at
/// `opening`, if given. Only a game with vanishing marks can be refused, for its size.
pub fn complete(
    solution: &Solution,
    opening: Option<Cell>,
    preference: Preference,
) -> Result<Table, InputError> {
    let automaton = |first| match solution.solved() {
        Solved::Filling(filling) => Ok(of_filling(filling, first, opening, preference)),
        Solved::Looping(looping) => looping::automaton(looping, first, opening),
    };
    let (x_first, o_first) = rayon::join(|| automaton(Mark::X), || automaton(Mark::O));
    Ok(Table::new(solution.rules(), [Some(x_first?), Some(o_first?)]))
}

fn of_filling(
    solution: &Filling,
    first: Mark,
    opening: Option<Cell>,
    preference: Preference,
) -> Automaton {
    let rules = solution.rules();
    let in_centre = preference == Preference::Lowest && rules == Rules::CLASSIC;
    let turns = &Turns::new(solution, opening.or(in_centre.then(|| rules.grid().centre())));
    let lowest = || build(turns, first, |marks| turns.options(marks).next());
    match preference {
        Preference::Lowest => lowest(),
        Preference::Traps => build(turns, first, traps::chooser(turns)),
        Preference::Small if rules.grid().area() <= small::MAX_ANNEALED_CELLS => {
            build(turns, first, small::annealed(turns, first))
        }
        Preference::Small => {
            let (greedy, lowest) = (build(turns, first, small::greedy(turns)), lowest());
            std::cmp::min_by_key(greedy, lowest, |automaton| automaton.ids().len())
        }
    }
}

/// `choose` is asked once for each board on which the computer is to move, depth first.
fn build(turns: &Turns, first: Mark, choose: impl FnMut(Marks) -> Option<Cell>) -> Automaton {
    let mut builder =
        CompleteStates { turns, choose, draft: Draft::default(), built: FxHashMap::default() };
    let start = match first {
        Mark::X => builder.after_reply(None, Marks::default()),
        Mark::O => builder.after_input(Marks::default()),
    };
    builder.draft.finish(start)
}

struct CompleteStates<'a, F> {
    turns: &'a Turns<'a>,
    choose: F,
    draft: Draft,
    /// The state for each board on which the opponent has just moved.
    built: FxHashMap<Marks, DraftId>,
}

impl<F: FnMut(Marks) -> Option<Cell>> CompleteStates<'_, F> {
    fn after_input(&mut self, marks: Marks) -> DraftId {
        if let Some(&id) = self.built.get(&marks) {
            return id;
        }
        let ending = self.turns.ending_after_input(marks);
        let id = match ending.is_none().then(|| (self.choose)(marks)).flatten() {
            Some(reply) => self.after_reply(Some(reply), marks.with_reply(reply)),
            None => self.ended(None, ending),
        };
        self.built.insert(marks, id);
        id
    }

    fn after_reply(&mut self, reply: Option<Cell>, marks: Marks) -> DraftId {
        if let ending @ Some(_) = self.turns.ending_after_reply(marks) {
            return self.ended(reply, ending);
        }
        let transitions: Vec<(Cell, DraftId)> = self
            .turns
            .free(marks)
            .map(|input| (input, self.after_input(marks.with_input(input))))
            .collect();
        self.draft.merge(State { reply, ending: None }, &transitions)
    }

    fn ended(&mut self, reply: Option<Cell>, ending: Option<Ending>) -> DraftId {
        self.draft.merge(State { reply, ending }, &[])
    }
}

impl Strategy {
    /// The complete, optimal plain table. A board that does not fit in memory is refused at once.
    pub fn generate(rules: Rules) -> Result<Strategy, InputError> {
        let solution = Solution::new(rules, &|_| ()).map_err(InputError::of)?;
        Ok(complete(&solution, None, Preference::Lowest)?.into())
    }
}
