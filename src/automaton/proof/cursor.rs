//! Stepping through a proof table.

use super::{Answer, ProofState, ProofTable, distant};
use crate::automaton::StateId;
use crate::game::{Cell, Mark, Position, Symmetry};

/// Where a game stands in a proof table.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cursor {
    state: StateId,
    /// Takes the state's cells to those of the table's frame.
    pub(super) symmetry: Symmetry,
    /// Where the game stands in each part of the state that it has entered, by the part's place.
    parts: Vec<(usize, Cursor)>,
    /// In a distant state that has read an input, its pairs on the board.
    pairs: Option<Vec<[Option<Cell>; 2]>>,
}

/// One step: the states are those of the part that read the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transition {
    pub from: StateId,
    pub to: StateId,
    /// A free cell that the computer must take; `None` if any will do.
    pub reply: Option<Cell>,
}

impl Cursor {
    /// Takes an entry of a table, and gives the cell that it plays.
    pub fn enter(table: &ProofTable, entry: Answer) -> (Cursor, Option<Cell>) {
        let reply = entry.reply.and_then(|cell| table.overlay().to_board(cell));
        (Cursor::at(entry.target, entry.symmetry), reply)
    }

    fn at(state: StateId, symmetry: Symmetry) -> Cursor {
        Cursor { state, symmetry, parts: Vec::new(), pairs: None }
    }

    pub fn state(&self) -> StateId {
        self.state
    }

    /// Where the game stands in each part of its state, or will once it enters that.
    pub(super) fn parts(&self, table: &ProofTable) -> Vec<Cursor> {
        let state = table.state(self.state);
        let part = |(place, target)| {
            let entered = self.parts.iter().find(|part| part.0 == place);
            entered.map_or_else(|| Cursor::at(target, self.symmetry), |part| part.1.clone())
        };
        let has_parts = !matches!(state, ProofState::Choice { .. });
        state.targets().filter(|_| has_parts).enumerate().map(part).collect()
    }

    /// In a distant state, its pairs on a board; `input` is a mark that does not count yet.
    pub(super) fn distant_pairs(
        &self,
        board: &Position,
        own: Mark,
        input: Option<Cell>,
    ) -> Vec<[Option<Cell>; 2]> {
        self.pairs.clone().unwrap_or_else(|| {
            let mut marks = board.cells_of(own.other());
            marks.retain(|&mark| Some(mark) != input);
            distant::pairs(board.grid(), &marks, |cell| board.mark_at(cell) == Some(own))
        })
    }

    /// Reads the opponent's `input`, which is on the board already.
    pub fn step(
        &mut self,
        table: &ProofTable,
        input: Cell,
        board: &Position,
        own: Mark,
    ) -> Transition {
        let (symmetries, overlay, mut cursor) = (table.symmetries(), table.overlay(), self);
        loop {
            let (from, symmetry) = (cursor.state, cursor.symmetry);
            let read = overlay.to_frame(input).map(|cell| symmetries.source(symmetry, cell));
            let on_board = |cell| overlay.to_board(symmetries.apply(symmetry, cell));
            let step = |to, reply: Option<Cell>| Transition {
                from,
                to,
                reply: reply.filter(|&cell| board.is_free(cell)),
            };
            let part = match table.state(from) {
                ProofState::Won(_) => None,
                ProofState::Choice { cases, otherwise } => {
                    let answer = answer_to(read, cases, *otherwise);
                    *cursor = Cursor::at(answer.target, symmetries.then(answer.symmetry, symmetry));
                    return step(answer.target, answer.reply.and_then(on_board));
                }
                ProofState::Pairing { pairs, rest } => {
                    if let Some(partner) = read.and_then(|read| partner(pairs, read)) {
                        return step(from, on_board(partner));
                    }
                    rest.map(|rest| (0, rest))
                }
                ProofState::Distant(rest) => {
                    let pairs = cursor.pairs.insert(cursor.distant_pairs(board, own, Some(input)));
                    if let Some(partner) = partner(pairs, Some(input)) {
                        return step(from, partner);
                    }
                    Some((0, *rest))
                }
                ProofState::Regions(regions) => {
                    let holds =
                        |cells: &[Cell]| read.is_some_and(|c| cells.binary_search(&c).is_ok());
                    let found = regions.iter().position(|region| holds(&region.0));
                    found.map(|place| (place, regions[place].1))
                }
                ProofState::Potential(sets) => {
                    let mark_at = |cell| on_board(cell).map_or(Some(own), |c| board.mark_at(c));
                    return step(
                        from,
                        heaviest(sets, table.frame().grid().area(), own, mark_at)
                            .and_then(on_board),
                    );
                }
            };
            let Some((place, target)) = part else { return step(from, None) };
            let entered = cursor.parts.iter().position(|part| part.0 == place);
            let index = entered.unwrap_or(cursor.parts.len());
            cursor.parts.extend(entered.is_none().then(|| (place, Cursor::at(target, symmetry))));
            cursor = &mut cursor.parts[index].1;
        }
    }
}

/// A choice's answer to a cell; `None` stands for one outside the table's frame.
pub fn answer_to(read: Option<Cell>, cases: &[(Cell, Answer)], otherwise: Answer) -> Answer {
    cases.iter().find(|case| Some(case.0) == read).map_or(otherwise, |case| case.1)
}

fn partner<T: Copy + PartialEq>(pairs: &[[T; 2]], cell: T) -> Option<T> {
    let mut both_ways = pairs.iter().flat_map(|&[a, b]| [(a, b), (b, a)]);
    both_ways.find(|pair| pair.0 == cell).map(|pair| pair.1)
}

/// The free cell on the most weight, where a set without a mark of `own` weighs 2^-(free cells).
fn heaviest(
    sets: &[Box<[Cell]>],
    area: usize,
    own: Mark,
    mark_at: impl Fn(Cell) -> Option<Mark>,
) -> Option<Cell> {
    let mut through = vec![0u128; area];
    for set in sets.iter().filter(|set| set.iter().all(|&cell| mark_at(cell) != Some(own))) {
        let free = set.iter().filter(|&&cell| mark_at(cell).is_none());
        let weight = 1 << (100 - free.clone().count());
        free.for_each(|cell| through[cell.index()] = through[cell.index()].saturating_add(weight));
    }
    let (index, &weight) = through.iter().enumerate().max_by_key(|&(_, weight)| weight)?;
    (weight > 0).then(|| Cell::from_index(index))
}
