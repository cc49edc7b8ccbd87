//! Wins that need a quiet move or two before the threats. Since a quiet move forces nothing,
//! every reply to it is tried, however far away.

use super::board::{Board, Spot};
use super::shape::Threat;
use super::threats::{Forced, Threats, exactly};
use crate::game::Value;
use crate::system::budget::{Meter, Spent};

const MOST_QUIET_MOVES: u8 = 2;
/// The squares that are tried as a quiet move.
const CANDIDATES: usize = 12;

/// Goes on where [`Threats::settle`] has failed. `free` holds every empty square, the most
/// promising first.
pub fn settle_quietly(
    threats: &mut Threats,
    board: &mut Board,
    free: &[Spot],
    meter: &mut Meter,
) -> Option<(Value, Spot)> {
    let mut search = Quiet { threats, free, meter };
    for quiet_moves in 1..=MOST_QUIET_MOVES {
        if let Some((spot, plies)) = search.defend(board, quiet_moves - 1).ok()? {
            return Some((Value::Loss { plies: exactly(plies) }, spot));
        }
        if let Some((spot, plies)) = search.attack(board, quiet_moves).ok()? {
            return Some((Value::Win { plies: exactly(plies) }, spot));
        }
    }
    None
}

struct Quiet<'a> {
    threats: &'a mut Threats,
    free: &'a [Spot],
    meter: &'a mut Meter,
}

impl Quiet<'_> {
    /// A win for the side to move with at most so many quiet moves.
    fn attack(&mut self, board: &mut Board, quiet_moves: u8) -> Result<Option<Forced>, Spent> {
        let by_threats = self.threats.deepen(board, self.meter)?;
        if by_threats.is_some() || quiet_moves == 0 {
            return Ok(by_threats);
        }
        let empty = self.free.iter().copied().filter(|&spot| board.is_empty(spot));
        for spot in empty.take(CANDIDATES).collect::<Vec<_>>() {
            if let Some((_, plies)) =
                board.after(spot, |board| self.defend(board, quiet_moves - 1))?
            {
                return Ok(Some((spot, plies + 1)));
            }
        }
        Ok(None)
    }

    /// The longest defence of the side to move, if every move loses.
    fn defend(&mut self, board: &mut Board, quiet_moves: u8) -> Result<Option<Forced>, Spent> {
        if board.count(board.sides().0, Threat::Five) > 0 {
            return Ok(None);
        }
        let mut longest: Option<Forced> = None;
        for &spot in self.free {
            if board.is_empty(spot) {
                let Some((_, plies)) =
                    board.after(spot, |board| self.attack(board, quiet_moves))?
                else {
                    return Ok(None);
                };
                longest = longest.filter(|kept| kept.1 > plies).or(Some((spot, plies + 1)));
            }
        }
        Ok(longest)
    }
}
