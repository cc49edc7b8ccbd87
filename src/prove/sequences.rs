//! Forcing sequences on any sets: each move leaves a set one cell short, so the reply is forced,
//! until one move leaves two. On a plain board `threats` does more, and sooner.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::game::{Cell, Monotone, Position};
use crate::system::limits::{Meter, Spent};

const MAX_REMEMBERED: usize = 1 << 20;
const ANY_LENGTH: u8 = u8::MAX;

/// A board, and what is known of the sequences on it and on those that follow.
pub struct Sequences {
    position: Position,
    hash: u64,
    /// For the side to move, the most forcing moves that are known not to be enough. A clash of
    /// hashes can only hide a win.
    failures: FxHashMap<u64, u8>,
    /// The free cells of each line that lacks two, for every position that is being searched.
    pairs: Vec<[Cell; 2]>,
}

fn zobrist(cell: Option<Cell>, side: usize) -> u64 {
    fastrand::Rng::with_seed(2 * cell.map_or(0, Cell::number) as u64 + side as u64).u64(..)
}

impl Sequences {
    pub fn new(position: Monotone<&Position>) -> Sequences {
        let marked = |cell| Some(zobrist(Some(cell), position.mark_at(cell)?.index()));
        let turn = zobrist(None, 0) * position.to_move().index() as u64;
        let hash = position.grid().cells().filter_map(marked).fold(turn, |hash, mark| hash ^ mark);
        let (failures, pairs) = Default::default();
        Sequences { position: position.position().clone(), hash, failures, pairs }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// Makes a move, or a pass.
    pub fn follow(&mut self, cell: Option<Cell>) {
        self.rehash(cell);
        match cell {
            Some(cell) => self.position.advance(cell),
            None => self.position.pass(),
        }
    }

    /// Takes that back.
    pub fn back(&mut self, cell: Option<Cell>) {
        match cell {
            Some(_) => drop(self.position.undo()),
            None => self.position.pass(),
        }
        self.rehash(cell);
    }

    fn rehash(&mut self, cell: Option<Cell>) {
        self.hash ^=
            zobrist(None, 0) ^ cell.map_or(0, |_| zobrist(cell, self.position.to_move().index()));
    }

    pub fn after<T>(&mut self, cell: Option<Cell>, look: impl FnOnce(&mut Self) -> T) -> T {
        self.follow(cell);
        let result = look(self);
        self.back(cell);
        result
    }

    /// Some win for the side to move: both sides' moves, from the last to the first.
    pub fn any(&mut self, meter: &mut Meter) -> Result<Option<Vec<Cell>>, Spent> {
        self.within(ANY_LENGTH, meter)
    }

    /// The same with the fewest moves.
    pub fn shortest(&mut self, meter: &mut Meter) -> Result<Option<Vec<Cell>>, Spent> {
        let Some(found) = self.any(meter)? else { return Ok(None) };
        let mut shorter =
            (0..found.len().saturating_sub(3) / 2).map(|length| self.within(length as u8, meter));
        Ok(shorter.find_map(|found| found.ok()?).or(Some(found)))
    }

    /// The moves of the side to move that could stop a sequence of the other's: its cells, and those
    /// that could make a threat together with its forced replies.
    pub fn stoppers(&self, sequence: &[Cell]) -> Vec<Cell> {
        let (position, defender) = (&self.position, self.position.to_move());
        let forced: Vec<Cell> = sequence.iter().skip(1).step_by(2).copied().collect();
        let lines = forced.iter().flat_map(|&cell| position.lines().through(cell));
        let is_near = |&line: &usize| {
            let gained = position.lines().get(line).iter().filter(|cell| forced.contains(cell));
            position
                .held(line, defender)
                .is_some_and(|held| held + gained.count() + 2 >= position.rules().win())
        };
        let near = lines.filter(is_near).flat_map(|line| position.lines().get(line));
        let mut cells: Vec<Cell> = sequence.iter().chain(near).copied().collect();
        if sequence.len() > 1 {
            cells.extend(position.lacking_two(defender, 0..position.lines().count()).flatten());
        }
        cells.retain(|&cell| position.is_free(cell));
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// With at most so many forcing moves before the one that leaves two sets short.
    fn within(&mut self, length: u8, meter: &mut Meter) -> Result<Option<Vec<Cell>>, Spent> {
        meter.tick()?;
        let mover = self.position.to_move();
        if let Some(&cell) = self.position.completing_cells(mover).first() {
            return Ok(Some(vec![cell]));
        }
        self.pairs.clear();
        self.pairs.extend(self.position.lacking_two(mover, 0..self.position.lines().count()));
        match self.position.completing_cells(mover.other())[..] {
            [] => self.series(0, None, length, meter),
            [block] => self.series(0, Some(block), length, meter),
            _ => Ok(None),
        }
    }

    /// The same with the pairs from `first` on, and the cell that has to be blocked.
    fn series(
        &mut self,
        first: usize,
        block: Option<Cell>,
        length: u8,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Cell>>, Spent> {
        meter.tick()?;
        let (end, may_play) = (self.pairs.len(), |cell| block.is_none_or(|block| block == cell));
        if let Some(fork) = fork(&self.pairs[first..], may_play) {
            return Ok(Some(fork.to_vec()));
        }
        let has_move = self.pairs[first..].as_flattened().iter().any(|&cell| may_play(cell));
        if length == 0 || !has_move || self.failures.get(&self.hash) >= Some(&length) {
            return Ok(None);
        }
        let left = if length == ANY_LENGTH { length } else { length - 1 };
        for place in first..end {
            let [one, other] = self.pairs[place];
            for [cell, reply] in
                [[one, other], [other, one]].into_iter().filter(|pair| may_play(pair[0]))
            {
                if let Some(mut moves) =
                    self.after_threat(first..end, [cell, reply], left, meter)?
                {
                    moves.extend([reply, cell]);
                    return Ok(Some(moves));
                }
            }
        }
        if self.failures.len() >= MAX_REMEMBERED {
            self.failures.clear();
        }
        self.failures.insert(self.hash, length);
        Ok(None)
    }

    /// Only the lines through the two new marks have changed.
    fn after_threat(
        &mut self,
        pairs: Range<usize>,
        [cell, reply]: [Cell; 2],
        length: u8,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Cell>>, Spent> {
        let (mover, end) = (self.position.to_move(), pairs.end);
        self.pairs.truncate(end);
        for place in pairs {
            let pair = self.pairs[place];
            self.pairs.extend((!pair.contains(&cell) && !pair.contains(&reply)).then_some(pair));
        }
        self.follow(Some(cell));
        self.follow(Some(reply));
        self.pairs.extend(self.position.lacking_two(mover, self.position.lines().through(cell)));
        let found = match self.position.fewest_needed(mover.other()) {
            Some(1) => match self.position.completing_cells(mover.other())[..] {
                [block] => self.series(end, Some(block), length, meter),
                _ => Ok(None),
            },
            _ => self.series(end, None, length, meter),
        };
        self.back(Some(reply));
        self.back(Some(cell));
        found
    }
}

/// A cell that is in two different pairs, after the other cell of each.
fn fork(pairs: &[[Cell; 2]], may_play: impl Fn(Cell) -> bool) -> Option<[Cell; 3]> {
    for (place, &[one, other]) in pairs.iter().enumerate() {
        for &[a, b] in pairs[..place].iter().filter(|&&earlier| earlier != [one, other]) {
            for [cell, reply] in [[one, other], [other, one]] {
                if (a == cell || b == cell) && may_play(cell) {
                    return Some([if a == cell { b } else { a }, reply, cell]);
                }
            }
        }
    }
    None
}
