//! Wins by an unbroken series of fours, each of which the other side has to block.

use super::{Board, Spot, Threat};
use crate::system::limits::{Meter, Spent};

/// A move, and the most plies that the game then lasts, that move included.
pub type Forced = (Spot, u16);

/// Looks for a win by at most `length` fours, each in line with the one before, and then an
/// unstoppable move. The side to move cannot make a five at once.
pub fn win_by_fours(
    board: &mut Board,
    length: u8,
    last: Option<Spot>,
    meter: &mut Meter,
) -> Result<Option<Forced>, Spent> {
    let (own, enemy) = board.sides();
    let block = match board.count(enemy, Threat::Five) {
        0 => None,
        _ => Some(board.blocks().next()),
    };
    let is_free_to = |spot: &Spot| block.is_none_or(|block| block == Some(*spot));
    if let Some(spot) = board.find(own, Threat::Unstoppable).filter(is_free_to) {
        return Ok(Some((spot, 3)));
    }
    if length == 0 {
        return Ok(None);
    }
    // Against Black a bare four may do, if its block is forbidden.
    let may_be_bare = board.black() == Some(enemy);
    let follows = |spot: &Spot| {
        board.threat(*spot, own) > Threat::Four
            || ((may_be_bare || board.code(*spot, own).has_support())
                && last.is_none_or(|last| board.direction(last, *spot).is_some()))
    };
    let mut moves = [0; 12];
    let fours = board.forcing(own).filter(is_free_to).filter(follows);
    let fours = fours.filter(|&spot| board.allows(spot, own));
    let count = moves.iter_mut().zip(fours).map(|(slot, spot)| *slot = spot).count();
    moves[..count].sort_unstable_by_key(|&spot| std::cmp::Reverse(board.threat(spot, own)));
    for &spot in &moves[..count] {
        meter.tick()?;
        let go_on = |board: &mut Board| win_by_fours(board, length - 1, Some(spot), meter);
        if let Some(plies) = against_every_block(board, spot, go_on)? {
            return Ok(Some((spot, plies)));
        }
    }
    Ok(None)
}

/// The plies of the win by a four, if `go_on` finds a win after each block. The four leaves the
/// other side no five.
#[inline]
pub fn against_every_block(
    board: &mut Board,
    four: Spot,
    mut go_on: impl FnMut(&mut Board) -> Result<Option<Forced>, Spent>,
) -> Result<Option<u16>, Spent> {
    board.after(four, |board| {
        debug_assert!(board.count(board.sides().1, Threat::Five) > 0);
        let mut longest = 3;
        for block in board.blocks() {
            let Some((_, plies)) = board.after(block, &mut go_on)? else { return Ok(None) };
            longest = longest.max(plies + 2);
        }
        Ok(Some(longest))
    })
}
