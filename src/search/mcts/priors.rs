//! Rules of thumb that guide the tree search. Their numbers come from self-play on Ultimate.

use crate::game::bits;
use crate::game::nested::places::{ALL, set};
use crate::game::nested::{Move, NestedBoard};

/// What a move does, as a change in the share of the points that its side may expect.
const TAKES_BOARD: f32 = 0.52;
const BLOCKS: f32 = 0.19;
const THREATENS: f32 = 0.10;
const FREES_OPPONENT: f32 = -0.53;

/// Of 256 playout moves, how many take a small board if they can. Always doing so plays worse.
const GREED: u64 = 82;

/// How much better than average a move looks at first sight.
pub fn appeal(board: &NestedBoard, at: Move) -> f32 {
    let [large, small, place] = at.parts();
    let own = board.places_of(board.to_move(), large, small);
    let enemy = board.places_of(board.to_move().other(), large, small);
    let is_undecided = board.inner_outcome(1, at).is_none();
    let new_threats =
        set(own | 1 << place).completing & !set(own).completing & board.free_places(large, small);
    let when = |is_so: bool, worth: f32| if is_so { worth } else { 0.0 };
    when(board.wins_small_board(at), TAKES_BOARD)
        + when(is_undecided && set(enemy).completing >> place & 1 == 1, BLOCKS)
        + when(is_undecided && new_threats != 0, THREATENS)
        + when(board.confining(small) >> place & 1 == 0, FREES_OPPONENT)
}

/// A move for a playout of an unfinished game, picked by 64 random bits. It completes a line
/// of small boards if it can, and avoids giving the opponent a free choice.
#[inline]
pub fn playout_move(board: &NestedBoard, random: u64) -> Move {
    let (larges, smalls) = board.allowed();
    let coveted = |large: usize| match random >> 56 {
        ..GREED => ALL,
        _ => set(board.won_boards(board.to_move(), large)).completing,
    };
    let (large, small) = match board.sent_to() {
        Some(sent_to) if smalls != ALL => sent_to,
        _ => {
            let large = pick(larges, random >> 32);
            let open = board.open_boards(large);
            let ripe = bits(open & coveted(large))
                .fold(0, |ripe, small| ripe | u16::from(board.taking(large, small) != 0) << small);
            (large, pick(either(ripe, open), random >> 16))
        }
    };
    let taking = board.taking(large, small) * (coveted(large) >> small & 1);
    let places = either(taking, board.free_places(large, small));
    Move::new(large, small, pick(either(places & board.confining(small), places), random))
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
