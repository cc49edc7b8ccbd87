//! The payload of formats 2, 3 and 5: lists of small numbers, each deflated by itself since its numbers
//! are alike. `docs/file-format.md` describes its bytes.

use std::io::Read;

use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

use super::{Answer, ProofState, ProofTable, Start, TOO_DEEP, TOO_MANY_STATES};
use crate::automaton::format::{FRAMED, PROOF, PROOF_WITH_RULES};
use crate::automaton::{FormatError, StateId, preamble};
use crate::game::{Cell, Grid, Mark, Rules, Symmetries, Symmetry};
use crate::system::memory;

/// These keep a small file from asking for much memory. Each byte of it adds to the first two.
const FREE_BYTES: usize = 16 << 20;
const FREE_STATES: usize = 1_000_000;
const INFLATED_PER_BYTE: usize = 16;
const TOO_INFLATED: &str = "it inflates to more than the limit of 16 MiB and 16 times its size";
const TOO_DENSE: &str =
    "it has more than the limit of a million states and one for each of its bytes";
/// What the allocator adds to each list.
const OVERHEAD: usize = 24;

type Decoded<T> = Result<T, FormatError>;

const UNDECODABLE: FormatError = FormatError::Damaged("its contents do not decode");
const UNKNOWN_KIND: FormatError = FormatError::Damaged("a state is of an unknown kind");
const NOT_MONOTONE: FormatError = FormatError::Damaged("its game has no proof tables");
const IMPOSSIBLE: FormatError = FormatError::Damaged("its board is impossible");

#[derive(Clone, Copy)]
enum List {
    /// The board, kinds of state and lengths.
    Shapes,
    Cells,
    Replies,
    Symmetries,
    /// 0 for the latest unclaimed state, or the top of an index that goes on in `High` and `Low`.
    Targets,
    High,
    Low,
}

const LISTS: usize = 7;

impl ProofTable {
    /// The earliest format that can hold it.
    pub(in crate::automaton) fn version(&self) -> u32 {
        let is_distant = |state: &ProofState| matches!(state, ProofState::Distant(_));
        match self.rules.is_plain() {
            true if self.is_framed() || self.states.iter().any(is_distant) => FRAMED,
            true => PROOF,
            false => PROOF_WITH_RULES,
        }
    }

    pub(in crate::automaton) fn to_payload(&self, version: u32) -> Vec<u8> {
        let mut out = Writer::default();
        if version == FRAMED {
            self.rules.grid().sides().into_iter().for_each(|side| out.number(List::Shapes, side));
        }
        let grid = self.frame.grid();
        for number in [grid.width(), grid.height(), self.rules.win(), self.states.len()] {
            out.number(List::Shapes, number);
        }
        out.cells(&self.start.mover);
        out.cells(&self.start.waiter);
        if version == PROOF_WITH_RULES {
            out.number(List::Shapes, self.start.mover_breaks.into());
            out.number(List::Shapes, self.symmetries.generators().len());
            self.symmetries.generators().iter().for_each(|images| out.cells(images));
        }
        for id in self.ids().rev() {
            out.state(self.state(id));
            out.unclaimed.push(id);
        }
        for first in Mark::BOTH {
            out.number(List::Shapes, self.entry(first).is_some().into());
            self.entry(first).into_iter().for_each(|entry| out.answer(entry));
        }
        let mut payload = Vec::new();
        for list in out.lists {
            let packed = miniz_oxide::deflate::compress_to_vec(&list, 9);
            payload.extend((packed.len() as u32).to_le_bytes().into_iter().chain(packed));
        }
        payload
    }

    pub(in crate::automaton) fn from_payload(
        version: u32,
        rules: Option<Rules>,
        mut payload: &[u8],
    ) -> Decoded<ProofTable> {
        let (mut input, size) = (Reader::default(), payload.len());
        let mut allowed = size.saturating_mul(INFLATED_PER_BYTE).saturating_add(FREE_BYTES);
        input.room = memory::for_one_job();
        for list in 0..LISTS {
            let mut length = [0; 4];
            payload.read_exact(&mut length).map_err(|_| UNDECODABLE)?;
            let packed = payload.split_off(..u32::from_le_bytes(length) as usize);
            let bytes = inflate(packed.ok_or(UNDECODABLE)?, allowed, input.room)?;
            allowed -= bytes.len();
            input.reserve::<u8>(bytes.len())?;
            input.lists[list] = Vec::from(bytes.into_boxed_slice()).into_iter();
        }
        let board = (version == FRAMED).then(|| input.grid()).transpose()?;
        let table = input.table(rules, FREE_STATES + size)?;
        if !payload.is_empty() || input.lists.iter().any(|list| list.len() > 0) {
            return Err(FormatError::Damaged("bytes follow its contents"));
        }
        match board {
            Some(board) => table.on_board(board).map_err(FormatError::Damaged),
            None if table.version() == version => Ok(table),
            None => Err(UNKNOWN_KIND),
        }
    }
}

#[derive(Default)]
struct Writer {
    lists: [Vec<u8>; LISTS],
    last_cell: usize,
    /// States that nothing has led to by a 0 yet, the latest last.
    unclaimed: Vec<StateId>,
}

impl Writer {
    fn number(&mut self, list: List, mut number: usize) {
        while number >= 0x80 {
            self.lists[list as usize].push(number as u8 | 0x80);
            number >>= 7;
        }
        self.lists[list as usize].push(number as u8);
    }

    /// From 1, by its distance from the cell before: a shape then looks the same anywhere.
    fn cell(&mut self, list: List, cell: Cell) {
        let (now, last) = (cell.index(), std::mem::replace(&mut self.last_cell, cell.index()));
        self.number(list, if now >= last { 2 * (now - last) + 1 } else { 2 * (last - now) });
    }

    fn cells(&mut self, cells: &[Cell]) {
        self.number(List::Shapes, cells.len());
        cells.iter().for_each(|&cell| self.cell(List::Cells, cell));
    }

    fn target(&mut self, target: StateId) {
        if self.unclaimed.pop_if(|latest| *latest == target).is_some() {
            return self.number(List::Targets, 0);
        }
        let [low, high, ..] = target.index().to_le_bytes();
        self.number(List::Targets, 1 + (target.index() >> 16));
        self.lists[List::High as usize].push(high);
        self.lists[List::Low as usize].push(low);
    }

    fn answer(&mut self, answer: Answer) {
        match answer.reply {
            Some(reply) => self.cell(List::Replies, reply),
            None => self.number(List::Replies, 0),
        }
        self.number(List::Symmetries, answer.symmetry.code());
        self.target(answer.target);
    }

    fn state(&mut self, state: &ProofState) {
        let mut head = |kind, count: usize| self.number(List::Shapes, 8 * count + kind);
        match state {
            ProofState::Won(line) => head(0, usize::from(*line)),
            ProofState::Choice { .. } => {
                head(1, state.answers().count() - 1);
                for (cases, answer) in state.answers() {
                    if !cases.is_empty() {
                        self.cells(&cases.iter().map(|case| case.0).collect::<Vec<_>>());
                    }
                    self.answer(answer);
                }
            }
            ProofState::Pairing { pairs, rest } => {
                head(2 + usize::from(rest.is_some()), pairs.len());
                pairs.iter().flatten().for_each(|&cell| self.cell(List::Cells, cell));
                rest.iter().for_each(|&rest| self.target(rest));
            }
            ProofState::Regions(regions) => {
                head(4, regions.len());
                for (cells, target) in regions {
                    self.cells(cells);
                    self.target(*target);
                }
            }
            ProofState::Potential(sets) => {
                head(5, sets.len());
                sets.iter().for_each(|set| self.cells(set));
            }
            ProofState::Distant(rest) => {
                head(6, 0);
                self.target(*rest);
            }
        }
    }
}

/// One list, within the bytes that the format has `allowed` and that memory has `room` for.
fn inflate(packed: &[u8], allowed: usize, room: usize) -> Decoded<Vec<u8>> {
    // A list that grows is there twice for a moment.
    let limit = allowed.min(room / 3);
    decompress_to_vec_with_limit(packed, limit).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput if limit == allowed => FormatError::OverLimit(TOO_INFLATED),
        TINFLStatus::HasMoreOutput => FormatError::NoMemory,
        _ => FormatError::Damaged("a list does not inflate"),
    })
}

#[derive(Default)]
struct Reader {
    lists: [std::vec::IntoIter<u8>; LISTS],
    /// The bytes of memory that are left for the table.
    room: usize,
    last_cell: usize,
    unclaimed: Vec<StateId>,
}

impl Reader {
    fn reserve<T>(&mut self, count: usize) -> Decoded<()> {
        let left =
            self.room.checked_sub(count.saturating_mul(size_of::<T>()).saturating_add(OVERHEAD));
        left.map(|left| self.room = left).ok_or(FormatError::NoMemory)
    }

    fn byte(&mut self, list: List) -> Decoded<usize> {
        self.lists[list as usize].next().map(usize::from).ok_or(UNDECODABLE)
    }

    fn number(&mut self, list: List) -> Decoded<usize> {
        let mut number = 0;
        for shift in [0, 7, 14, 21] {
            let byte = self.byte(list)?;
            number |= (byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(UNDECODABLE)
    }

    /// Every item takes a byte at least, so a false count is soon found out.
    fn several<T>(&mut self, count: usize, item: fn(&mut Self) -> Decoded<T>) -> Decoded<Box<[T]>> {
        if count > self.lists.iter().map(ExactSizeIterator::len).sum() {
            return Err(UNDECODABLE);
        }
        self.reserve::<T>(count)?;
        let mut items = Vec::with_capacity(count);
        for _ in 0..count {
            items.push(item(self)?);
        }
        Ok(items.into())
    }

    fn optional_cell(&mut self, list: List) -> Decoded<Option<Cell>> {
        let index = match self.number(list)? {
            0 => return Ok(None),
            odd if odd % 2 == 1 => Some(self.last_cell + odd / 2),
            even => self.last_cell.checked_sub(even / 2),
        };
        self.last_cell = index
            .filter(|&i| i < Grid::MAX_AREA)
            .ok_or(FormatError::Damaged("a move is off the board"))?;
        Ok(Some(Cell::from_index(self.last_cell)))
    }

    fn cell(&mut self) -> Decoded<Cell> {
        self.optional_cell(List::Cells)?.ok_or(UNDECODABLE)
    }

    fn cells(&mut self) -> Decoded<Box<[Cell]>> {
        let count = self.number(List::Shapes)?;
        self.several(count, Self::cell)
    }

    fn target(&mut self) -> Decoded<StateId> {
        let target = match self.number(List::Targets)? {
            0 => self.unclaimed.pop(),
            top @ ..=0xffff => Some(StateId::from_index(
                (top - 1) << 16 | self.byte(List::High)? << 8 | self.byte(List::Low)?,
            )),
            _ => None,
        };
        target.ok_or(FormatError::Damaged("a transition leads to no state"))
    }

    fn answer(&mut self) -> Decoded<Answer> {
        Ok(Answer {
            reply: self.optional_cell(List::Replies)?,
            symmetry: Symmetry::from_code(self.number(List::Symmetries)?).ok_or(UNDECODABLE)?,
            target: self.target()?,
        })
    }

    fn state(&mut self) -> Decoded<ProofState> {
        let head = self.number(List::Shapes)?;
        let count = head / 8;
        Ok(match head % 8 {
            0 => ProofState::Won(count.try_into().map_err(|_| UNDECODABLE)?),
            1 => {
                let mut cases = Vec::new();
                for _ in 0..count {
                    let (room, inputs, answer) = (self.room, self.cells()?, self.answer()?);
                    self.room = room;
                    self.reserve::<(Cell, Answer)>(inputs.len())?;
                    cases.extend(inputs.iter().map(|&input| (input, answer)));
                }
                ProofState::Choice { cases: cases.into(), otherwise: self.answer()? }
            }
            kind @ (2 | 3) => ProofState::Pairing {
                pairs: self.several(count, |input| Ok([input.cell()?, input.cell()?]))?,
                rest: (kind == 3).then(|| self.target()).transpose()?,
            },
            4 => ProofState::Regions(self.several(count, |r| Ok((r.cells()?, r.target()?)))?),
            5 => ProofState::Potential(self.several(count, Self::cells)?),
            6 => ProofState::Distant(self.target()?),
            _ => return Err(UNKNOWN_KIND),
        })
    }

    fn grid(&mut self) -> Decoded<Grid> {
        Grid::new(self.number(List::Shapes)?, self.number(List::Shapes)?).map_err(|_| IMPOSSIBLE)
    }

    fn symmetries(&mut self, rules: Rules) -> Decoded<Symmetries> {
        let count = self.number(List::Shapes)?;
        let generators = self.several(count, |input| Ok(input.cells()?.into()))?;
        Symmetries::generated_by(rules, generators.into()).map_err(FormatError::Damaged)
    }

    fn table(&mut self, named: Option<Rules>, most_states: usize) -> Decoded<ProofTable> {
        let [width, height] = self.grid()?.sides();
        let rules = preamble::rules(named, [width, height, self.number(List::Shapes)?]);
        let rules = rules.map_err(FormatError::Damaged)?.monotone().map_err(|_| NOT_MONOTONE)?;
        let count = self.number(List::Shapes)?;
        if count > ProofTable::MAX_STATES {
            return Err(FormatError::OverLimit(TOO_MANY_STATES));
        } else if count > most_states {
            return Err(FormatError::OverLimit(TOO_DENSE));
        }
        let (mover, waiter) = (self.cells()?.into(), self.cells()?.into());
        let start = Start {
            mover,
            waiter,
            mover_breaks: named.is_some() && self.number(List::Shapes)? > 0,
        };
        let symmetries =
            named.map_or(Ok(Symmetries::of_grid(rules.grid())), |rules| self.symmetries(rules))?;
        self.reserve::<(ProofState, StateId)>(count)?;
        let mut states = Vec::with_capacity(count);
        for index in (0..count).rev() {
            states.push(self.state()?);
            self.unclaimed.push(StateId::from_index(index));
        }
        states.reverse();
        let mut entry = || match self.number(List::Shapes)? {
            0 => Ok(None),
            _ => self.answer().map(Some),
        };
        let entries = [entry()?, entry()?];
        ProofTable::with_symmetries(rules, symmetries, start, entries, states).map_err(|fault| {
            match fault {
                TOO_DEEP => FormatError::OverLimit(fault),
                _ => FormatError::Damaged(fault),
            }
        })
    }
}
