//! The complete, optimal automaton of a solved board.

use rustc_hash::FxHashMap;

use crate::automaton::{Draft, DraftId, Ending, State, Table};
use crate::game::{Cell, LineMasks, Mark, Rules, bits};
use crate::solve::Solution;

/// Builds both automata. Among equal moves the computer takes the lowest cell, except that it
/// opens at `opening` if that is given, and in the centre on 3x3.
pub fn complete(solution: &Solution, opening: Option<Cell>) -> Table {
    let rules = solution.rules();
    let opening = opening.or((rules == Rules::CLASSIC).then(|| rules.grid().centre()));
    let build = |first: Mark| {
        let mut builder = Builder {
            solution,
            lines: LineMasks::new(rules)?,
            opening,
            draft: Draft::default(),
            built: FxHashMap::default(),
        };
        let start = match first {
            Mark::X => builder.after_reply(None, 0, 0),
            Mark::O => builder.after_input(0, 0),
        };
        Some(builder.draft.finish(start))
    };
    let (x_first, o_first) = rayon::join(|| build(Mark::X), || build(Mark::O));
    Table::new(rules, [x_first, o_first])
}

struct Builder<'a> {
    solution: &'a Solution,
    lines: LineMasks,
    opening: Option<Cell>,
    draft: Draft,
    /// The state for each board on which the opponent has just moved.
    built: FxHashMap<(u32, u32), DraftId>,
}

impl Builder<'_> {
    fn after_input(&mut self, own: u32, opponent: u32) -> DraftId {
        if let Some(&id) = self.built.get(&(own, opponent)) {
            return id;
        }
        let id = if self.lines.has_line(opponent) {
            self.ended(None, Ending::Loss)
        } else if let Some(reply) = self.choose(own, opponent) {
            self.after_reply(Some(reply), own | 1 << reply.index(), opponent)
        } else {
            self.ended(None, Ending::Draw)
        };
        self.built.insert((own, opponent), id);
        id
    }

    fn after_reply(&mut self, reply: Option<Cell>, own: u32, opponent: u32) -> DraftId {
        if self.lines.has_line(own) {
            return self.ended(reply, Ending::Win);
        }
        if self.lines.is_dead(opponent, own) {
            return self.ended(reply, Ending::Draw);
        }
        let transitions: Vec<(Cell, DraftId)> = bits(self.lines.board() & !(own | opponent))
            .map(|bit| (Cell::from_index(bit), self.after_input(own, opponent | 1 << bit)))
            .collect();
        self.draft.merge(State { reply, ending: None }, &transitions)
    }

    fn ended(&mut self, reply: Option<Cell>, ending: Ending) -> DraftId {
        self.draft.merge(State { reply, ending: Some(ending) }, &[])
    }

    /// The computer's move, unless the game is drawn already.
    fn choose(&self, own: u32, opponent: u32) -> Option<Cell> {
        if self.lines.is_dead(own, opponent) {
            return None;
        }
        let best = self.solution.score(own, opponent);
        let lowest =
            || Some(self.solution.moves(own, opponent).find(|&(_, score)| score == best)?.0);
        self.opening.filter(|_| own | opponent == 0).or_else(lowest)
    }
}
