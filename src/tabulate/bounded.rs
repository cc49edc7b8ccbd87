//! A table of the first plies of a board that is too large to solve.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::horizon::Horizon;
use crate::automaton::{Draft, DraftId, Ending, State, Table};
use crate::choose::Searcher;
use crate::game::{Cell, Mark, Position, Rules, Symmetries, Symmetry};
use crate::solve::Solution;
use crate::system::limits::Limits;

/// The marks of a board: ascending by cell, or in the order of play if they are going to vanish.
type Marks = Vec<(Cell, Mark)>;

fn in_order(rules: Rules, marks: impl Iterator<Item = (Cell, Mark)>) -> Marks {
    let mut marks = Vec::from_iter(marks);
    if !rules.loops() {
        marks.sort_unstable();
    }
    marks
}

/// Tabulates every history of up to `horizon.depth` plies; games that go on end in `open` states.
/// `progress` hears the share of the searches that is done.
pub fn bounded(horizon: Horizon, opening: Option<Cell>, progress: &(dyn Fn(f64) + Sync)) -> Table {
    let (rules, usable) = (horizon.rules, horizon.symmetries());
    let mut replies =
        Replies { rules, symmetries: Symmetries::of(rules), usable, chosen: FxHashMap::default() };
    replies.search(horizon, opening, progress);
    let build = |first| {
        let position = Position::new(rules, first);
        let (depth, (draft, built)) = (horizon.depth, Default::default());
        let mut builder = BoundedStates { replies: &replies, depth, position, draft, built };
        let start = builder.state();
        Some(builder.draft.finish(start))
    };
    let (x_first, o_first) = rayon::join(|| build(Mark::X), || build(Mark::O));
    Table::new(horizon.rules, [x_first, o_first])
}

/// The computer's move on one board of each symmetric family.
struct Replies {
    rules: Rules,
    symmetries: Symmetries,
    usable: Vec<Symmetry>,
    chosen: FxHashMap<Marks, Cell>,
}

impl Replies {
    /// The least image of a board, and the symmetry that gives it.
    fn canonical(&self, marks: &[(Cell, Mark)]) -> (Marks, Symmetry) {
        let image = |&symmetry: &Symmetry| {
            let turned =
                |&(cell, mark): &(Cell, Mark)| (self.symmetries.apply(symmetry, cell), mark);
            (in_order(self.rules, marks.iter().map(turned)), symmetry)
        };
        let least = self.usable.iter().map(image).min_by(|a, b| a.0.cmp(&b.0));
        least.unwrap_or((Vec::new(), Symmetry::IDENTITY))
    }

    fn get(&self, marks: &[(Cell, Mark)]) -> Option<Cell> {
        let (canonical, symmetry) = self.canonical(marks);
        self.chosen.get(&canonical).map(|&cell| self.symmetries.source(symmetry, cell))
    }

    /// Searches a ply at a time. Even plies belong to the games that O starts, odd ones to X's.
    fn search(&mut self, horizon: Horizon, opening: Option<Cell>, progress: &(dyn Fn(f64) + Sync)) {
        // Where the board can be solved in a moment, that is the best search there is.
        let solution = Solution::of_small(self.rules);
        let (limits, done) = (Limits::default().nodes(horizon.nodes), AtomicUsize::new(0));
        let mut layers = [vec![Marks::new()], self.after_every_input(&[Marks::new()])];
        for ply in 0..horizon.depth {
            let boards = std::mem::take(&mut layers[ply % 2]);
            let total = (done.load(Ordering::Relaxed) + boards.len()) as f64
                + horizon.searches_from(ply + 1);
            let empty = Position::new(self.rules, Mark::O.after_turns(ply));
            let choose = |marks: Marks| {
                let mut position = with_marks(empty.clone(), &marks);
                if position.outcome().is_some() {
                    return None;
                }
                let exact = || Some(solution.as_ref()?.best(&position)?.0);
                let search = || Some(Searcher::new(0).choose(&position, &limits)?.cell);
                let cell = opening.filter(|_| ply == 0).or_else(exact).or_else(search)?;
                progress(done.fetch_add(1, Ordering::Relaxed) as f64 / total);
                position.advance(cell);
                Some((marks, cell, position.outcome().is_none()))
            };
            let chosen: Vec<(Marks, Cell, bool)> =
                boards.into_par_iter().with_max_len(8).filter_map(choose).collect();
            if ply + 2 < horizon.depth {
                let going_on = chosen.iter().filter(|(.., goes_on)| *goes_on);
                let answered: Vec<Marks> = going_on
                    .map(|(marks, cell, _)| [marks, &[(*cell, Mark::O)][..]].concat())
                    .collect();
                layers[ply % 2] = self.after_every_input(&answered);
            }
            self.chosen.extend(chosen.into_iter().map(|(marks, cell, _)| (marks, cell)));
        }
    }

    /// One of each family of the boards that X can move to.
    fn after_every_input(&self, boards: &[Marks]) -> Vec<Marks> {
        let children = boards.par_iter().flat_map_iter(|marks| {
            let free =
                self.rules.grid().cells().filter(|&cell| marks.iter().all(|mark| mark.0 != cell));
            free.map(|cell| self.canonical(&[marks, &[(cell, Mark::X)][..]].concat()).0)
        });
        children.collect::<FxHashSet<Marks>>().into_iter().collect()
    }
}

/// With O to move.
fn with_marks(mut position: Position, marks: &Marks) -> Position {
    if position.rules().loops() {
        marks.iter().for_each(|&(cell, _)| position.advance(cell));
    } else {
        marks.iter().for_each(|&(cell, mark)| position.put(cell, mark));
    }
    if position.to_move() == Mark::X {
        position.pass();
    }
    position
}

struct BoundedStates<'a> {
    replies: &'a Replies,
    depth: usize,
    position: Position,
    draft: Draft,
    built: FxHashMap<Marks, DraftId>,
}

impl BoundedStates<'_> {
    /// The state at the start, or after a move of X's.
    fn state(&mut self) -> DraftId {
        if self.ending().is_some() || self.position.to_move() == Mark::X {
            return self.after_reply(None);
        }
        let history = self.position.history().iter().enumerate();
        let marks = history.map(|(ply, &cell)| (cell, self.position.mover_at(ply)));
        let marks = in_order(self.replies.rules, marks);
        if let Some(&id) = self.built.get(&marks) {
            return id;
        }
        let reply = self.replies.get(&marks).expect("every board within the depth was searched");
        self.position.advance(reply);
        let id = self.after_reply(Some(reply));
        self.position.undo();
        self.built.insert(marks, id);
        id
    }

    fn after_reply(&mut self, reply: Option<Cell>) -> DraftId {
        let ending = self.ending();
        let inputs = if ending.is_none() { self.position.legal_moves() } else { Vec::new() };
        let follow = |input| {
            self.position.advance(input);
            let target = self.state();
            self.position.undo();
            (input, target)
        };
        let transitions: Vec<(Cell, DraftId)> = inputs.into_iter().map(follow).collect();
        self.draft.merge(State { reply, ending }, &transitions)
    }

    fn ending(&self) -> Option<Ending> {
        let is_deep = self.position.history().len() >= self.depth;
        self.position.outcome().map(Ending::from).or(is_deep.then_some(Ending::Open))
    }
}
