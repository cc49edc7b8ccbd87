//! Finding a board in a proof table, however it is turned and in whatever order it was played.
//!
//! The search looks for a way through the table that reads every mark of the opponent's once, and
//! whose replies the computer has played. Its other marks cannot hurt it. Which mark an answer
//! reads is left open until the end, so a distant one can be read by any answer that ignores it.

use rustc_hash::FxHashMap;

use super::cursor::answer_to;
use super::{Answer, ProofState, ProofTable, distant};
use crate::automaton::StateId;
use crate::game::{Cell, Mark, Position, Symmetries, Symmetry};

/// Ends the search in a table that was built to have countless ways through it.
const MAX_STATES_VISITED: usize = 1 << 22;

/// A board that a table's automaton has a way to.
#[derive(Clone, Copy, Debug)]
pub struct Found {
    /// Who moves first in that automaton.
    pub first: Mark,
    /// The move that is still to be played, unless there is none or any will do.
    pub reply: Option<Cell>,
    /// An entry for the board, in the cells of the table's frame; `None` if the way ends inside a
    /// state that has parts.
    pub entry: Option<Answer>,
}

impl ProofTable {
    /// Where a board stands for the player with `own`. This finds every board that play by the
    /// table can reach, unless it leads through a potential.
    pub(crate) fn find(&self, board: &Position, own: Mark) -> Option<Found> {
        if board.rules() != self.rules {
            return None;
        }
        let (symmetries, marks) = (&self.symmetries, board.cells_of(own.other()));
        let (played, started) = Default::default();
        let (first, visits_left) = (Mark::X, MAX_STATES_VISITED);
        let mut lookup = Lookup { table: self, board, own, first, played, started, visits_left };
        let has_role =
            |&(first, _): &(Mark, Answer)| self.breaks(first) == (board.breaker() == Some(own));
        for symmetry in symmetries.all() {
            for (first, entry) in self.entries().filter(has_role) {
                let (own_start, other_start) = match first {
                    Mark::O => (&self.start.mover, &self.start.waiter),
                    Mark::X => (&self.start.waiter, &self.start.mover),
                };
                let on_board = |&cell: &Cell| lookup.on_board(symmetry, cell);
                if !own_start.iter().all(|cell| lookup.is_own(on_board(cell))) {
                    continue;
                }
                let is_start =
                    |&mark: &Cell| other_start.iter().any(|cell| on_board(cell) == Some(mark));
                let (started, inputs): (Vec<Cell>, Vec<Cell>) =
                    marks.iter().copied().partition(is_start);
                let played = own_start.iter().filter_map(on_board).collect();
                (lookup.first, lookup.played, lookup.started) = (first, played, started);
                let way = Way::new(&inputs, board.to_move() == own);
                if let Some(found) = lookup.answer(entry.seen_through(symmetries, symmetry), way) {
                    return Some(found);
                }
            }
        }
        None
    }

    /// The same with the mirror in which it was found. A frame's centre is only one of the middle
    /// cells of a board with an even side, so there each of them is tried.
    pub(crate) fn find_mirrored(&self, board: &Position, own: Mark) -> Option<(Symmetry, Found)> {
        let mirrors = if self.overlay().is_concentric() { 1 } else { 4 };
        let turns = Symmetries::of_grid(board.grid());
        let in_mirror =
            |mirror| Some((mirror, self.find(&board.seen_through(&turns, mirror), own)?));
        turns.all().take(mirrors).find_map(in_mirror)
    }
}

/// A way through one part of the table, as far as it has come.
struct Way<'a> {
    /// The opponent's marks that this part has to read.
    inputs: &'a [Cell],
    readers: Matching,
    /// Whether the way may end in a reply that is not on the board yet.
    may_reply: bool,
}

impl Way<'_> {
    fn new(inputs: &[Cell], may_reply: bool) -> Way<'_> {
        Way { inputs, readers: Matching::default(), may_reply }
    }

    fn has_read_all(&self) -> bool {
        self.readers.options.len() == self.inputs.len()
    }
}

struct Lookup<'a> {
    table: &'a ProofTable,
    board: &'a Position,
    own: Mark,
    /// Who moves first in the automaton that is being tried.
    first: Mark,
    /// The computer's marks on the way so far, and the opponent's in the table's start.
    played: Vec<Cell>,
    started: Vec<Cell>,
    visits_left: usize,
}

impl Lookup<'_> {
    fn on_board(&self, symmetry: Symmetry, cell: Cell) -> Option<Cell> {
        self.table.overlay().to_board(self.table.symmetries.apply(symmetry, cell))
    }

    /// A cell off the board is as good as the computer's.
    fn is_own(&self, cell: Option<Cell>) -> bool {
        cell.is_none_or(|cell| self.board.mark_at(cell) == Some(self.own))
    }

    /// Takes an answer, which is in the frame's cells.
    fn answer(&mut self, answer: Answer, way: Way) -> Option<Found> {
        let reply = answer.reply.and_then(|cell| self.on_board(Symmetry::IDENTITY, cell));
        if self.is_own(reply) {
            let earlier = self.played.len();
            self.played.extend(reply);
            let end = self.state(Answer { reply: None, ..answer }, way);
            self.played.truncate(earlier);
            return end;
        }
        let is_last = way.may_reply && way.has_read_all();
        (is_last && self.board.is_free(reply?)).then_some(Found {
            first: self.first,
            reply,
            entry: Some(answer),
        })
    }

    /// Goes on from the target of `here`, which has no reply.
    fn state(&mut self, here: Answer, way: Way) -> Option<Found> {
        if way.has_read_all() {
            return Some(Found { first: self.first, reply: None, entry: Some(here) });
        }
        self.visits_left = self.visits_left.checked_sub(1)?;
        let on_board = |cell| self.on_board(here.symmetry, cell);
        let reply = match self.table.state(here.target) {
            ProofState::Won(_) | ProofState::Potential(_) => return None,
            ProofState::Choice { cases, otherwise } => {
                return self.choice(here, cases, *otherwise, way);
            }
            ProofState::Distant(rest) => return self.distant(here, *rest, way),
            ProofState::Pairing { pairs, rest } => {
                let pairs: Vec<_> = pairs.iter().map(|pair| pair.map(on_board)).collect();
                self.pairing(here, &pairs, *rest, way)?
            }
            ProofState::Regions(regions) => self.regions(here, regions, way)?,
        };
        Some(Found { first: self.first, reply, entry: None })
    }

    fn choice(
        &mut self,
        here: Answer,
        cases: &[(Cell, Answer)],
        otherwise: Answer,
        way: Way,
    ) -> Option<Found> {
        let (symmetries, overlay) = (&self.table.symmetries, self.table.overlay());
        let mut answers: Vec<(Answer, Vec<Cell>)> = Vec::new();
        for &input in way.inputs {
            let read = overlay.to_frame(input).map(|c| symmetries.source(here.symmetry, c));
            let answer = answer_to(read, cases, otherwise);
            match answers.iter_mut().find(|known| known.0 == answer) {
                Some((_, inputs)) => inputs.push(input),
                None => answers.push((answer, vec![input])),
            }
        }
        answers.into_iter().find_map(|(answer, inputs)| {
            let readers = way.readers.with(inputs)?;
            self.answer(answer.seen_through(symmetries, here.symmetry), Way { readers, ..way })
        })
    }

    /// Here it matters which marks were read on the way, so each choice of them is tried.
    fn distant(&mut self, here: Answer, rest: StateId, way: Way) -> Option<Found> {
        let mut choices = vec![self.started.clone()];
        for options in way.readers.options.iter().take(2) {
            let with_one = |marks: &Vec<Cell>| {
                let unread = options.iter().filter(|option| !marks.contains(option));
                unread.map(|&option| [marks, &[option][..]].concat()).collect::<Vec<_>>()
            };
            choices = choices.iter().flat_map(with_one).collect();
        }
        choices.into_iter().find_map(|marks| {
            let pairs =
                distant::pairs(self.board.grid(), &marks, |cell| self.played.contains(&cell));
            let mut inputs = way.inputs.to_vec();
            inputs.retain(|input| !marks.contains(input));
            let way = Way::new(&inputs, way.may_reply);
            if pairs.is_empty() {
                return self.state(Answer { target: rest, ..here }, way);
            }
            Some(Found {
                first: self.first,
                reply: self.pairing(here, &pairs, Some(rest), way)?,
                entry: None,
            })
        })
    }

    /// Gives the reply. No earlier answer can have read a cell of a pair, since it needed that
    /// cell to be free.
    fn pairing(
        &mut self,
        here: Answer,
        pairs: &[[Option<Cell>; 2]],
        rest: Option<StateId>,
        way: Way,
    ) -> Option<Option<Cell>> {
        let (mut inputs, mut reply) = (way.inputs.to_vec(), None);
        for (input, partner) in pairs.iter().flat_map(|&[a, b]| [(a, b), (b, a)]) {
            let Some(Ok(place)) = input.map(|cell| inputs.binary_search(&cell)) else { continue };
            inputs.remove(place);
            if !self.is_own(partner) {
                if !way.may_reply || reply.is_some() || !self.board.is_free(partner?) {
                    return None;
                }
                reply = partner;
            }
        }
        if let Some(target) = rest {
            let way = Way { inputs: &inputs, may_reply: way.may_reply && reply.is_none(), ..way };
            reply = reply.or(self.state(Answer { target, ..here }, way)?.reply);
        }
        Some(reply)
    }

    /// Nor a cell of a region, so each starts afresh.
    fn regions(
        &mut self,
        here: Answer,
        regions: &[(Box<[Cell]>, StateId)],
        way: Way,
    ) -> Option<Option<Cell>> {
        let mut reply = None;
        for (region, target) in regions {
            let cells = region.iter().filter_map(|&cell| self.on_board(here.symmetry, cell));
            let mut inputs: Vec<Cell> =
                cells.filter(|cell| way.inputs.binary_search(cell).is_ok()).collect();
            inputs.sort_unstable();
            let mut enter = |may_reply| {
                self.state(Answer { target: *target, ..here }, Way::new(&inputs, may_reply))
            };
            if enter(false).is_none() {
                if !way.may_reply || reply.is_some() {
                    return None;
                }
                reply = enter(true)?.reply;
            }
        }
        Some(reply)
    }
}

/// Gives each answer on a way an input of its own, from those that it could have read.
#[derive(Clone, Default)]
struct Matching {
    options: Vec<Vec<Cell>>,
    /// For each input that is given out, the place of its answer.
    given: FxHashMap<Cell, usize>,
}

impl Matching {
    /// With one more answer, if every answer can still have an input.
    fn with(&self, options: Vec<Cell>) -> Option<Matching> {
        let mut more = self.clone();
        more.options.push(options);
        more.give(self.options.len(), &mut Vec::new()).then_some(more)
    }

    /// Finds an input for an answer, by moving other answers on to other inputs if need be.
    fn give(&mut self, answer: usize, tried: &mut Vec<Cell>) -> bool {
        for input in self.options[answer].clone() {
            if !tried.contains(&input) {
                tried.push(input);
                if self.given.get(&input).copied().is_none_or(|other| self.give(other, tried)) {
                    self.given.insert(input, answer);
                    return true;
                }
            }
        }
        false
    }
}
