//! The solver of games with vanishing marks. Their positions come back, so it works backwards
//! from the finished ones, a ply at a time. What that never reaches is a draw.

mod index;

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use index::Index;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::Census;
use crate::game::{Cell, LineMasks, Position, Recent, Rules, Symmetries, Symmetry, Value};

/// A position's byte is 1 more than the plies to the end of the game, or one of these.
const OPEN: u8 = 0;
const REPEATED: u8 = u8::MAX;
/// A game with up to so many positions is solved again in a moment.
const FEW_POSITIONS: f64 = 400_000.0;
/// The addresses that a thread takes at a time.
const CHUNK: usize = 1 << 12;

pub struct Looping {
    rules: Rules,
    /// The marks that a side keeps.
    limit: usize,
    lines: LineMasks,
    index: Index,
    /// By the number of marks. Once there are all of them, play stays in the last layer.
    layers: Vec<Vec<AtomicU8>>,
}

fn positions(rules: Rules) -> f64 {
    let (cells, marks) = (rules.grid().area(), 2 * rules.marks().unwrap_or(0));
    (cells + 1 - marks..=cells).map(|free| free as f64).product()
}

impl Looping {
    /// `None` if the board has too many cells, or a game is too long for a byte.
    pub fn new(rules: Rules, progress: &(dyn Fn(f64) + Sync)) -> Option<Looping> {
        let symmetries = Symmetries::of_grid(rules.grid()).keeping(rules);
        Looping::solved(rules, &symmetries, &[], progress)
    }

    /// The bytes that a solve takes.
    pub fn estimate(rules: Rules) -> f64 {
        2.0 * positions(rules) / Symmetries::of_grid(rules.grid()).keeping(rules).len() as f64
    }

    /// A plain board has about three times the positions for each cell, and each is quicker.
    pub fn effort(rules: Rules) -> usize {
        (6.0 * positions(rules)).log(3.0).ceil() as usize
    }

    /// To reach one of the `repeated` positions is a draw.
    fn solved(
        rules: Rules,
        symmetries: &[Symmetry],
        repeated: &[Recent],
        progress: &(dyn Fn(f64) + Sync),
    ) -> Option<Looping> {
        let (limit, lines) = (Recent::limit(rules)?, LineMasks::new(rules)?);
        let turns = Symmetries::of_grid(rules.grid());
        let images = symmetries.iter().map(|&symmetry| turns.images(symmetry)).collect();
        let index = Index::new(rules.grid().area(), limit, images);
        let layers = (0..=2 * limit).map(|marks| bytemuck::zeroed_vec(index.size(marks))).collect();
        let looping = Looping { rules, limit, lines, index, layers };
        repeated.iter().for_each(|&position| looping.byte(position).store(REPEATED, Relaxed));
        looping.solve_last_layer(progress)?;
        (0..2 * limit).rev().for_each(|marks| looping.solve_early_layer(marks));
        progress(1.0);
        Some(looping)
    }

    fn byte(&self, position: Recent) -> &AtomicU8 {
        &self.layers[position.mover.len() + position.waiter.len()][self.index.address(position)]
    }

    /// Runs `work` on each address of a layer that has this byte, and tells whether there was one.
    fn each_with(&self, marks: usize, wanted: u8, work: impl Fn(usize, &AtomicU8) + Sync) -> bool {
        let in_chunk = |(chunk, bytes): (usize, &[AtomicU8])| {
            let found =
                (chunk * CHUNK..).zip(bytes).filter(|(_, byte)| byte.load(Relaxed) == wanted);
            found.map(|(address, byte)| work(address, byte)).count()
        };
        self.layers[marks].par_chunks(CHUNK).enumerate().map(in_chunk).sum::<usize>() > 0
    }

    fn mark_finished(&self, marks: usize) {
        self.each_with(marks, OPEN, |address, byte| {
            if self.lines.has_line(self.index.waiter(marks, address).mask()) {
                byte.store(1, Relaxed);
            }
        });
    }

    fn solve_last_layer(&self, progress: &(dyn Fn(f64) + Sync)) -> Option<()> {
        let marks = 2 * self.limit;
        self.mark_finished(marks);
        // The early layers add a ply each.
        for byte in 1..REPEATED - 1 - marks as u8 {
            let settle =
                |address, _: &_| self.settle_before(self.index.position(marks, address), byte);
            if !self.each_with(marks, byte, settle) {
                return Some(());
            }
            // Each ply further back has fewer positions.
            progress(1.0 - 0.8f64.powi(byte.into()));
        }
        None
    }

    /// Gives the next byte to the positions a move before this one, where that decides them: one
    /// move to a loss wins, and it takes a win after every move to lose.
    fn settle_before(&self, position: Recent, byte: u8) {
        let is_won = |byte| matches!(self.value_of(byte), Value::Win { .. });
        for vanished in self.free(position) {
            let before =
                Recent { mover: position.waiter.before(vanished.index()), waiter: position.mover };
            let slot = self.byte(before);
            let is_lost_by = |cell| {
                let after = self.byte(before.after(cell, self.limit)).load(Relaxed);
                after <= byte && is_won(after)
            };
            if slot.load(Relaxed) == OPEN && (!is_won(byte) || self.free(before).all(is_lost_by)) {
                slot.store(byte + 1, Relaxed);
            }
        }
    }

    fn solve_early_layer(&self, marks: usize) {
        self.mark_finished(marks);
        self.each_with(marks, OPEN, |address, byte| {
            let values = self.moves(self.index.position(marks, address)).map(|(_, value)| value);
            let plies = values.max_by_key(|value| value.rank()).and_then(Value::plies);
            byte.store(plies.map_or(OPEN, |plies| plies as u8 + 1), Relaxed);
        });
    }

    /// Whoever makes the last move wins, or in misère loses, so the plies tell the result.
    fn value_of(&self, byte: u8) -> Value {
        let plies = Some(u16::from(byte).saturating_sub(1));
        match byte {
            OPEN | REPEATED => Value::Draw,
            _ if byte.is_multiple_of(2) == self.lines.finisher_wins() => Value::Win { plies },
            _ => Value::Loss { plies },
        }
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    /// The cells without a mark, ascending.
    pub fn free(&self, position: Recent) -> impl Iterator<Item = Cell> + use<> {
        position.free(self.lines.board())
    }

    /// For the side to move, if no position has stood twice.
    pub fn value(&self, position: Recent) -> Value {
        self.value_of(self.byte(position).load(Relaxed))
    }

    /// The same for each of its moves, ascending.
    pub fn moves(&self, position: Recent) -> impl Iterator<Item = (Cell, Value)> {
        let value = move |cell| self.value(position.after(cell, self.limit)).before_move();
        self.free(position).map(move |cell| (cell, value(cell)))
    }

    /// The values in a game with its history. A winner comes nearer to the end with each move, so
    /// it meets no position twice: only one that has stood twice already can be in its way.
    pub fn values(&self, game: &Position) -> Option<Vec<(Cell, Value)>> {
        let (along, mut seen) = (Recent::along(game, self.limit), FxHashSet::default());
        let now = along[along.len() - 1];
        let twice =
            along.iter().enumerate().filter(|&(ply, &position)| !seen.insert((ply % 2, position)));
        let twice: Vec<(usize, Recent)> = twice.map(|(ply, &position)| (ply, position)).collect();
        let mut values: Vec<(Cell, Value)> = self.moves(now).collect();
        let longest = values.iter().filter_map(|(_, value)| value.plies()).max();
        let is_in_the_way = |&(_, position): &(usize, Recent)| {
            self.value(position).plies().is_some_and(|plies| Some(plies) < longest)
        };
        if twice.iter().any(is_in_the_way) {
            values = self.values_around(now, along.len() - 1, &twice)?;
        }
        let left = Position::MAX_PLIES - game.history().len();
        for (_, value) in &mut values {
            if value.plies().is_some_and(|plies| usize::from(plies) > left) {
                *value = Value::Draw;
            }
        }
        Some(values)
    }

    /// Solves the game again, with the positions that have stood `twice` as draws. The solver does
    /// not tell the sides apart, so that is done for each side's wins by itself.
    fn values_around(
        &self,
        now: Recent,
        ply: usize,
        twice: &[(usize, Recent)],
    ) -> Option<Vec<(Cell, Value)>> {
        if positions(self.rules) > FEW_POSITIONS {
            return None;
        }
        let with_wins_of = |parity: usize| {
            let favours = |&&(then, position): &&(usize, Recent)| match self.value(position) {
                Value::Win { .. } => then % 2 == parity,
                Value::Loss { .. } => then % 2 != parity,
                Value::Draw => false,
            };
            let repeated: Vec<Recent> = twice.iter().filter(favours).map(|found| found.1).collect();
            Looping::solved(self.rules, &[Symmetry::IDENTITY], &repeated, &|_| ())
        };
        let (own, other) = (with_wins_of(ply % 2)?, with_wins_of((ply + 1) % 2)?);
        let each = self.moves(now).zip(own.moves(now).zip(other.moves(now)));
        Some(
            each.map(|((_, value), (win, loss))| if value.rank() > 0 { win } else { loss })
                .collect(),
        )
    }

    /// Counts the positions that games reach, with the ages of their marks and the side to move.
    pub fn census(&self) -> Census {
        let mut seen: Vec<Vec<[bool; 2]>> =
            self.layers.iter().map(|layer| vec![[false; 2]; layer.len()]).collect();
        let (mut census, mut ply) = (Census::default(), 0);
        let mut layer = vec![0];
        while !layer.is_empty() {
            let marks = ply.min(2 * self.limit);
            let next_marks = (ply + 1).min(2 * self.limit);
            for address in std::mem::take(&mut layer) {
                let position = self.index.position(marks, address);
                let images = self.index.orbit(position) as u64;
                (census.positions, census.classes) =
                    (census.positions + images, census.classes + 1);
                if self.lines.has_line(position.waiter.mask()) {
                    let first_won = (ply % 2 == 1) == self.lines.finisher_wins();
                    *if first_won { &mut census.first_wins } else { &mut census.second_wins } +=
                        images;
                    continue;
                }
                let next = self
                    .free(position)
                    .map(|cell| self.index.address(position.after(cell, self.limit)));
                layer.extend(next.filter(|&next| {
                    !std::mem::replace(&mut seen[next_marks][next][ply % 2], true)
                }));
            }
            ply += 1;
        }
        census
    }
}
