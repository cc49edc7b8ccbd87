//! Forcing sequences on any sets: each move leaves a set one cell short, so the reply is forced,
//! until one move leaves two. On a plain board `threats` does more, and sooner.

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
    /// The forcing moves, each with its reply, of every position that is being searched.
    threats: Vec<[Cell; 2]>,
}

fn zobrist(cell: Option<Cell>, side: usize) -> u64 {
    fastrand::Rng::with_seed(2 * cell.map_or(0, Cell::number) as u64 + side as u64).u64(..)
}

impl Sequences {
    pub fn new(position: Monotone<&Position>) -> Sequences {
        let marked = |cell| Some(zobrist(Some(cell), position.mark_at(cell)?.index()));
        let turn = zobrist(None, 0) * position.to_move().index() as u64;
        let hash = position.grid().cells().filter_map(marked).fold(turn, |hash, mark| hash ^ mark);
        let (failures, threats) = Default::default();
        Sequences { position: position.position().clone(), hash, failures, threats }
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

    /// With at most so many forcing moves before the one that leaves two sets short.
    fn within(&mut self, length: u8, meter: &mut Meter) -> Result<Option<Vec<Cell>>, Spent> {
        meter.tick()?;
        let mover = self.position.to_move();
        if let Some(&cell) = self.position.completing_cells(mover).first() {
            return Ok(Some(vec![cell]));
        }
        let blocks = self.position.completing_cells(mover.other());
        if blocks.len() > 1 || self.failures.get(&self.hash) >= Some(&length) {
            return Ok(None);
        }
        let earlier = self.threats.len();
        self.threats.extend(
            self.position
                .forcing_moves(mover)
                .filter(|[cell, _]| blocks.iter().all(|block| block == cell)),
        );
        let found = self.by_threats_from(earlier, length, meter);
        self.threats.truncate(earlier);
        if found == Ok(None) {
            if self.failures.len() >= MAX_REMEMBERED {
                self.failures.clear();
            }
            self.failures.insert(self.hash, length);
        }
        found
    }

    fn by_threats_from(
        &mut self,
        first: usize,
        length: u8,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Cell>>, Spent> {
        for (place, &[cell, reply]) in self.threats.iter().enumerate().skip(first) {
            let forks = |other: &&[Cell; 2]| other[0] == cell && other[1] != reply;
            if let Some(&[_, last]) = self.threats[place..].iter().find(forks) {
                return Ok(Some(vec![last, reply, cell]));
            }
        }
        let Some(left) = length.checked_sub((length != ANY_LENGTH).into()) else { return Ok(None) };
        for place in first..self.threats.len() {
            let [cell, reply] = self.threats[place];
            let rest = self.after(Some(cell), |this| {
                this.after(Some(reply), |this| this.within(left, meter))
            })?;
            if let Some(mut moves) = rest {
                moves.extend([reply, cell]);
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }
}
