//! A proof table as the exported players read it: numbers that need no geometry.
//!
//! A number takes seven bits a byte, the lowest first; the top bit says that more follow. A *list*
//! is a count and so many numbers. A *target* says how far before this state another starts, or is
//! 0 for none. An *answer* is a reply, a symmetry and a target. A state is its kind, and then:
//!
//! ```text
//! 0 won
//! 1 choice     lists of inputs, each with an answer; the last is empty, for any other cell
//! 2 pairing    a list of pairs, a target
//! 3 regions    lists of cells, each with its cursor's offset and a target; an empty list
//! 4 potential  lists of cells; an empty list
//! 5 distant    a target
//! ```
//!
//! A pair is one number. Its high bits are the step from the pair before to its first cell, and its
//! low bits the place in `spans` of the step from there to its second.

use rustc_hash::FxHashMap;

use crate::automaton::StateId;
use crate::automaton::proof::{Answer, ProofState, ProofTable};
use crate::game::{Cell, Mark, Symmetry};

pub struct Packed {
    pub bytes: Vec<u8>,
    /// Where each state starts in those.
    pub places: Vec<usize>,
    /// Where the answer that starts the game does, by who moves first; 0 for none.
    pub entries: [usize; 2],
    /// The first `named` are those that answers name, and the rest come of composing them.
    pub symmetries: Vec<Symmetry>,
    pub named: usize,
    /// For each symmetry in force and each that is named, the one in force after that.
    pub composed: Vec<usize>,
    /// The states' cells count from 1, and leave out those that are never on the board.
    pub cells: Vec<Cell>,
    /// For each symmetry, 0 and then the board's cell from 1 for each of those; 0 off the board.
    pub images: Vec<usize>,
    pub spans: Vec<usize>,
    /// The most cursors that a game takes: one, and one more for each part that it can enter.
    pub cursors: usize,
}

impl Packed {
    pub fn new(table: &ProofTable) -> Packed {
        let (group, overlay) = (table.symmetries(), table.overlay());
        let (symmetries, named, composed) = symmetries_in_use(table);
        let image = |symmetry, cell| overlay.to_board(group.apply(symmetry, cell));
        let is_seen = |&cell: &Cell| symmetries.iter().any(|&turn| image(turn, cell).is_some());
        let cells = Vec::from_iter(table.frame().grid().cells().filter(is_seen));
        let mut images = Vec::new();
        for &symmetry in &symmetries {
            images.push(0);
            images.extend(cells.iter().map(|&cell| image(symmetry, cell).map_or(0, Cell::number)));
        }
        let count = table.states().len();
        let (bytes, places, spans) = (vec![0], vec![0; count], Vec::new());
        let packed = Packed {
            bytes,
            places,
            entries: [0; 2],
            symmetries,
            named,
            composed,
            cells,
            images,
            spans,
            cursors: 1,
        };
        Writer { packed, cursors: vec![1; count], start: 0 }.table(table)
    }

    pub fn span_bits(&self) -> u32 {
        self.spans.len().next_power_of_two().ilog2()
    }

    /// A cell of the table's frame as the states have it.
    pub fn number(&self, cell: Cell) -> usize {
        self.cells.binary_search(&cell).map_or(0, |place| place + 1)
    }

    /// Each as its first cell and the step to its second, ascending.
    fn pairs(&self, pairs: &[[Cell; 2]]) -> Vec<[usize; 2]> {
        let numbers = pairs.iter().map(|pair| pair.map(|cell| self.number(cell)));
        let mut pairs = Vec::from_iter(numbers.map(|[a, b]| [a.min(b), a.abs_diff(b)]));
        pairs.sort_unstable();
        pairs
    }
}

/// [`Packed`]'s `symmetries`, `named` and `composed`.
fn symmetries_in_use(table: &ProofTable) -> (Vec<Symmetry>, usize, Vec<usize>) {
    let (mut found, mut places) = (Vec::new(), FxHashMap::default());
    let mut place = |symmetry, found: &mut Vec<Symmetry>| {
        *places.entry(symmetry).or_insert_with(|| {
            found.push(symmetry);
            found.len() - 1
        })
    };
    let answers = table.states().iter().flat_map(|state| state.answers().map(|(_, answer)| answer));
    let named = answers.chain(table.entries().map(|(_, entry)| entry)).map(|to| to.symmetry);
    for symmetry in [Symmetry::IDENTITY].into_iter().chain(named) {
        place(symmetry, &mut found);
    }
    let (named, mut composed) = (found.len(), Vec::new());
    while let Some(&in_force) = found.get(composed.len() / named) {
        let next = table.symmetries().then(found[composed.len() % named], in_force);
        composed.push(place(next, &mut found));
    }
    (found, named, composed)
}

struct Writer {
    packed: Packed,
    /// Those that each state takes, with its parts.
    cursors: Vec<usize>,
    /// Where the state that is being written starts.
    start: usize,
}

impl Writer {
    /// The last state comes first, so that every target's place is known.
    fn table(mut self, table: &ProofTable) -> Packed {
        for state in table.states() {
            if let ProofState::Pairing { pairs, .. } = state {
                for [_, span] in self.packed.pairs(pairs) {
                    if let Err(place) = self.packed.spans.binary_search(&span) {
                        self.packed.spans.insert(place, span);
                    }
                }
            }
        }
        for id in table.ids().rev() {
            self.start = self.packed.bytes.len();
            self.packed.places[id.index()] = self.start;
            self.cursors[id.index()] = self.state(table.state(id));
        }
        for first in Mark::BOTH {
            if let Some(entry) = table.entry(first) {
                self.start = self.packed.bytes.len();
                self.packed.entries[first.index()] = self.start;
                self.packed.cursors = self.packed.cursors.max(self.answer(entry));
            }
        }
        self.packed
    }

    /// Gives the cursors that it takes.
    fn state(&mut self, state: &ProofState) -> usize {
        let mut cursors = 1;
        match state {
            ProofState::Won(_) => self.number(0),
            ProofState::Choice { .. } => {
                self.number(1);
                for (cases, answer) in state.answers() {
                    let numbers = cases.iter().map(|case| self.packed.number(case.0));
                    let inputs = Vec::from_iter(numbers.filter(|&number| number > 0));
                    if inputs.is_empty() == cases.is_empty() {
                        self.list(inputs);
                        cursors = cursors.max(self.answer(answer));
                    }
                }
            }
            ProofState::Pairing { pairs, rest } => {
                let (mut last, Packed { spans, .. }) = (0, &self.packed);
                let code = |[first, span]: [usize; 2]| {
                    let step = first - std::mem::replace(&mut last, first);
                    step << self.packed.span_bits() | spans.partition_point(|&other| other < span)
                };
                let codes = self.packed.pairs(pairs).into_iter().map(code).collect();
                self.number(2);
                self.list(codes);
                cursors += self.target(*rest);
            }
            ProofState::Regions(regions) => {
                self.number(3);
                for (cells, target) in regions.iter().filter(|(cells, _)| !cells.is_empty()) {
                    self.cells(cells);
                    self.number(cursors);
                    cursors += self.target(Some(*target));
                }
                self.number(0);
            }
            ProofState::Potential(sets) => {
                self.number(4);
                sets.iter().for_each(|set| self.cells(set));
                self.number(0);
            }
            ProofState::Distant(rest) => {
                self.number(5);
                cursors += self.target(Some(*rest));
            }
        }
        cursors
    }

    fn answer(&mut self, answer: Answer) -> usize {
        let symmetry = self.packed.symmetries.iter().position(|&known| known == answer.symmetry);
        self.number(answer.reply.map_or(0, |cell| self.packed.number(cell)));
        self.number(symmetry.unwrap_or(0));
        self.target(Some(answer.target))
    }

    /// Gives the cursors that the target takes.
    fn target(&mut self, target: Option<StateId>) -> usize {
        self.number(target.map_or(0, |id| self.start - self.packed.places[id.index()]));
        target.map_or(0, |id| self.cursors[id.index()])
    }

    fn cells(&mut self, cells: &[Cell]) {
        self.list(cells.iter().map(|&cell| self.packed.number(cell)).collect());
    }

    fn list(&mut self, numbers: Vec<usize>) {
        self.number(numbers.len());
        numbers.into_iter().for_each(|number| self.number(number));
    }

    fn number(&mut self, mut number: usize) {
        while number >= 0x80 {
            self.packed.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.packed.bytes.push(number as u8);
    }
}
