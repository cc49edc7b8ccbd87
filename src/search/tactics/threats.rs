//! Wins by unbroken threats: by fours alone, or by fours and open threes.
//!
//! These are proofs. The attacker's moves may be left out freely, but every reply that could
//! matter is tried, and only failures are remembered, so a clash of hashes cannot fake a win.

use rustc_hash::FxHashMap;

use super::board::{Board, Spot};
use super::shape::Threat;
use crate::game::Value;
use crate::system::budget::{Meter, Spent};

/// The most threats in a sequence.
const LONGEST: u8 = 40;
const MAX_REMEMBERED: usize = 1 << 19;

/// The attacker's moves of a win by fours, last first, each with the hash of the board before it.
pub type Fours = Vec<(u64, Spot)>;

/// Looks for a win by at most `length` fours, each in line with the one before, and then an
/// unstoppable move. The side to move cannot make a five at once.
pub fn win_by_fours(
    board: &mut Board,
    length: u8,
    last: Option<Spot>,
    meter: &mut Meter,
) -> Result<Option<Fours>, Spent> {
    let (own, enemy) = board.sides();
    let block = board.find(enemy, Threat::Five);
    let is_free_to = |spot: &Spot| {
        block.is_none_or(|block| block == *spot && board.count(enemy, Threat::Five) == 1)
    };
    if let Some(spot) = board.find(own, Threat::Unstoppable).filter(is_free_to) {
        return Ok(Some(vec![(board.hash(), spot)]));
    }
    if length == 0 {
        return Ok(None);
    }
    let follows = |spot: &Spot| {
        board.threat(*spot, own) > Threat::Four
            || (board.code(*spot, own).has_support()
                && last.is_none_or(|last| board.direction(last, *spot).is_some()))
    };
    let mut moves = [0; 12];
    let count = moves
        .iter_mut()
        .zip(board.forcing(own).filter(is_free_to).filter(follows))
        .map(|(slot, spot)| *slot = spot)
        .count();
    moves[..count].sort_unstable_by_key(|&spot| std::cmp::Reverse(board.threat(spot, own)));
    for &spot in &moves[..count] {
        meter.tick()?;
        let rest = board.after(spot, |board| match board.find(own, Threat::Five) {
            Some(reply) => board.after(reply, |board| match board.find(own, Threat::Five) {
                Some(five) => Ok(Some(vec![(board.hash(), five)])),
                None => win_by_fours(board, length - 1, Some(spot), meter),
            }),
            None => Ok(None),
        })?;
        if let Some(mut fours) = rest {
            fours.push((board.hash(), spot));
            return Ok(Some(fours));
        }
    }
    Ok(None)
}

/// A move, and the most plies that the game then lasts, that move included.
pub(super) type Forced = (Spot, u16);

/// Searches for wins by fours and threes.
#[derive(Default)]
pub struct Threats {
    /// For the attacker to move: the most threats that are known not to be enough.
    failures: FxHashMap<u64, u8>,
    /// Whether the current pass stopped anywhere for lack of depth.
    was_cut: bool,
}

impl Threats {
    /// The value of the position and the best move, if threats alone decide it.
    pub fn settle(&mut self, board: &mut Board, meter: &mut Meter) -> Option<(Value, Spot)> {
        for length in 0..=LONGEST {
            self.was_cut = false;
            if let Some((spot, plies)) = self.attack(board, length, meter).ok()? {
                return Some((Value::Win { plies: exactly(plies) }, spot));
            }
            if let Some((spot, plies)) = self.defend(board, length, meter).ok()? {
                return Some((Value::Loss { plies: exactly(plies) }, spot));
            }
            if !self.was_cut {
                break;
            }
        }
        None
    }

    /// A win for the side to move, with as few threats as there can be.
    pub(super) fn deepen(
        &mut self,
        board: &mut Board,
        meter: &mut Meter,
    ) -> Result<Option<Forced>, Spent> {
        for length in 0..=LONGEST {
            self.was_cut = false;
            let found = self.attack(board, length, meter)?;
            if found.is_some() || !self.was_cut {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// A win for the side to move with at most `length` more threats.
    fn attack(
        &mut self,
        board: &mut Board,
        length: u8,
        meter: &mut Meter,
    ) -> Result<Option<Forced>, Spent> {
        meter.tick()?;
        let (own, enemy) = board.sides();
        if let Some(spot) = board.find(own, Threat::Five) {
            return Ok(Some((spot, 1)));
        }
        if let Some(block) = board.find(enemy, Threat::Five) {
            let rest = board.after(block, |board| self.defend(board, length, meter))?;
            return Ok(rest.map(|(_, plies)| (block, plies + 1)));
        }
        if let Some(spot) = board.find(own, Threat::Unstoppable) {
            return Ok(Some((spot, 3)));
        }
        let known = self.failures.get(&board.hash()).copied().unwrap_or(0);
        if length <= known {
            self.was_cut |= known < u8::MAX;
            return Ok(None);
        }
        // If the other side has an unstoppable move, an open three has to stop that as well.
        let threatens = |spot: &Spot| board.threat(*spot, own) >= Threat::Three;
        let mut moves: Vec<Spot> = match board.count(enemy, Threat::Unstoppable) {
            0 => board.active().filter(threatens).collect(),
            _ => board.defences().into_iter().filter(threatens).collect(),
        };
        sort_by_urgency(board, &mut moves);
        let was_cut = std::mem::take(&mut self.was_cut);
        for spot in moves {
            if let Some((_, plies)) =
                board.after(spot, |board| self.defend(board, length - 1, meter))?
            {
                return Ok(Some((spot, plies + 1)));
            }
        }
        if self.failures.len() >= MAX_REMEMBERED {
            self.failures.clear();
        }
        self.failures.insert(board.hash(), if self.was_cut { length } else { u8::MAX });
        self.was_cut |= was_cut;
        Ok(None)
    }

    /// The longest defence of the side to move, if all of them lose.
    fn defend(
        &mut self,
        board: &mut Board,
        length: u8,
        meter: &mut Meter,
    ) -> Result<Option<Forced>, Spent> {
        let (own, enemy) = board.sides();
        if board.count(own, Threat::Five) > 0 {
            return Ok(None);
        }
        let (mut longest, mut moves) =
            match (board.find(enemy, Threat::Five), board.find(enemy, Threat::Unstoppable)) {
                (Some(block), _) => ((block, 2), vec![block]),
                (None, Some(threat)) => ((threat, 4), board.defences()),
                (None, None) => return Ok(None),
            };
        sort_by_urgency(board, &mut moves);
        for spot in moves {
            let Some((_, plies)) = board.after(spot, |board| self.attack(board, length, meter))?
            else {
                return Ok(None);
            };
            if plies + 1 > longest.1 {
                longest = (spot, plies + 1);
            }
        }
        Ok(Some(longest))
    }
}

/// A longer sequence might be shortened by a quiet move that was never tried.
pub(super) fn exactly(plies: u16) -> Option<u16> {
    (plies <= 6).then_some(plies)
}

fn sort_by_urgency(board: &Board, moves: &mut [Spot]) {
    let urgency = board.urgency();
    moves.sort_by_key(|&spot| -urgency(spot));
}
