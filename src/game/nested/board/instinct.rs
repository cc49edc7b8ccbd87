//! Rules of thumb that guide the tree search. Their numbers come from self-play on Ultimate.

use super::{ALL, Move, NestedBoard, set};
use crate::game::bits;

/// What a move does, as a change in the share of the points that its side may expect.
const TAKES_BOARD: f32 = 0.52;
const BLOCKS: f32 = 0.19;
const THREATENS: f32 = 0.10;
const FREES_OPPONENT: f32 = -0.53;

/// Of 256 playout moves, how many take a small board if they can. Always doing so plays worse.
const GREED: u64 = 82;

impl NestedBoard {
    /// How much better than average a move looks at first sight.
    pub fn appeal(&self, at: Move) -> f32 {
        let [large, small, place] = at.parts();
        let (board, mover) = (&self.small[large][small], self.to_move.index());
        let (own, enemy) = (board.marks[mover], board.marks[1 - mover]);
        let is_undecided = self.large[large].decided() >> small & 1 == 0;
        let new_threats = set(own | 1 << place).completing & !set(own).completing & board.free;
        let when = |is_so: bool, worth: f32| if is_so { worth } else { 0.0 };
        when(self.wins_small_board(at), TAKES_BOARD)
            + when(is_undecided && set(enemy).completing >> place & 1 == 1, BLOCKS)
            + when(is_undecided && new_threats != 0, THREATENS)
            + when(self.confining(small) >> place & 1 == 0, FREES_OPPONENT)
    }

    /// The places in a small board that confine the opponent to one small board.
    #[inline]
    fn confining(&self, small: usize) -> u16 {
        self.large[self.large_after(small)].open
    }

    /// A move for a playout of an unfinished game, picked by 64 random bits. It completes a line
    /// of small boards if it can, and avoids giving the opponent a free choice.
    #[inline]
    pub fn playout_move(&self, random: u64) -> Move {
        let (larges, smalls) = self.allowed();
        let coveted = |large: usize| match random >> 56 {
            ..GREED => ALL,
            _ => set(self.large[large].won[self.to_move.index()]).completing,
        };
        let (large, small) = match self.sent_to {
            Some((large, small)) if smalls != ALL => (large.into(), small.into()),
            _ => {
                let large = pick(larges, random >> 32);
                let open = self.large[large].open;
                let ripe = bits(open & coveted(large)).fold(0, |ripe, small| {
                    ripe | u16::from(self.taking(large, small) != 0) << small
                });
                (large, pick(either(ripe, open), random >> 16))
            }
        };
        let taking = self.taking(large, small) * (coveted(large) >> small & 1);
        let places = either(taking, self.small[large][small].free);
        Move::new(large, small, pick(either(places & self.confining(small), places), random))
    }
}

#[inline]
fn either(preferred: u16, others: u16) -> u16 {
    if preferred == 0 { others } else { preferred }
}

/// One of the places, by the low 16 bits of `random`.
#[inline]
fn pick(places: u16, random: u64) -> usize {
    let index = ((random & 0xffff) * u64::from(set(places).size)) >> 16;
    (set(places).members >> (4 * index)) as usize & 15
}
