//! Among optimal moves, the one most likely to beat an opponent who moves at random.
//!
//! A chance is kept exactly, as a count of the opponent's sequences of moves. With `n` cells free
//! and the opponent to move there are n(n-2)(n-4)... of them, all equally likely; a game that is
//! won early counts for every sequence that starts with it.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::turns::{Marks, Turns};
use crate::automaton::Ending;
use crate::game::{Cell, Symmetries, bits};
use crate::solve::Score;

/// Every position that optimal play can reach is remembered, and each cell triples those.
pub const MAX_CELLS: usize = 16;

pub fn chooser<'a>(turns: &'a Turns) -> impl FnMut(Marks) -> Option<Cell> + 'a {
    let rules = turns.solution.rules();
    let symmetries = Symmetries::of_grid(rules.grid());
    let images =
        |symmetry| symmetries.images(symmetry).iter().map(|cell| 1 << cell.index()).collect();
    let images = symmetries.keeping(rules).into_iter().map(images).collect();
    let mut counter = Counter { turns, images, known: FxHashMap::default() };
    move |marks| {
        turns
            .options(marks)
            .min_by_key(|&cell| Reverse(counter.after_reply(marks.with_reply(cell))))
    }
}

struct Counter<'a> {
    turns: &'a Turns<'a>,
    /// For each symmetry, the bit that each cell goes to.
    images: Vec<Vec<u32>>,
    known: FxHashMap<Marks, u64>,
}

impl Counter<'_> {
    /// The opponent's sequences that lose from here.
    fn after_reply(&mut self, marks: Marks) -> u64 {
        let is_won = || self.turns.solution.score(marks.opponent, marks.own) < Score::DRAW;
        match self.turns.ending_after_reply(marks) {
            Some(Ending::Draw | Ending::Loss) => return 0,
            _ if is_won() => return self.sequences(marks, 0),
            _ => {}
        }
        self.turns.free(marks).map(|input| self.after_input(marks.with_input(input))).sum()
    }

    fn after_input(&mut self, marks: Marks) -> u64 {
        let key = self.least_image(marks);
        if let Some(&count) = self.known.get(&key) {
            return count;
        }
        let count = match self.turns.ending_after_input(marks) {
            Some(Ending::Win) => Some(self.sequences(marks, 1)),
            Some(_) => None,
            None => {
                self.turns.options(marks).map(|cell| self.after_reply(marks.with_reply(cell))).max()
            }
        };
        *self.known.entry(key).or_insert(count.unwrap_or(0))
    }

    /// All of the opponent's sequences, if its turn comes after so many plies.
    fn sequences(&self, marks: Marks, plies: usize) -> u64 {
        (1..=self.turns.free(marks).count().saturating_sub(plies) as u64).rev().step_by(2).product()
    }

    fn least_image(&self, marks: Marks) -> Marks {
        let image = |images: &Vec<u32>| {
            let map = |set: u32| bits(set).map(|bit| images[bit]).sum();
            Marks { own: map(marks.own), opponent: map(marks.opponent) }
        };
        self.images.iter().map(image).fold(marks, Marks::min)
    }
}
