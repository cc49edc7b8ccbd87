//! Wins by unbroken threats: by fours alone, or by fours and open threes.
//!
//! These are proofs. The attacker's moves may be left out freely, but every reply that could
//! matter is tried, and a remembered win is only tried first, so a clash of hashes cannot fake
//! one. The exceptions are [`Threats::advise`], whose moves the checker vouches for, and
//! [`Threats::guess`], which `club` holds against every defence.

use rustc_hash::FxHashMap;

use crate::game::{Cell, Monotone, Position, Value};
use crate::system::limits::{Meter, Spent};
use crate::system::sort::by_rising_key;
use crate::tactics::{Board, Forced, Spot, Threat, against_every_block};

/// The most threats in a sequence.
const LONGEST: u8 = 40;
/// A win with fewer threats than this has an exact length.
const SHORT: u8 = 2;

const MAX_REMEMBERED: usize = 1 << 19;
/// How often a series of fours may jump to another part of the board, in each try.
const FEW_JUMPS: [u8; 3] = [0, 1, 2];
const ANY_JUMPS: u8 = u8::MAX;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Care {
    /// For play, where little time is spent and nothing is looked for twice.
    #[default]
    Brief,
    /// Finds every win by fours, and remembers its wins.
    Thorough,
    /// Trusts those, and tries only threats that build on the last two.
    Hasty,
}

/// Searches for wins by fours and threes.
#[derive(Default)]
pub struct Threats {
    /// For the attacker to move: the most threats that are known not to be enough.
    failures: FxHashMap<u64, u8>,
    /// For the attacker to move: a move that has won.
    wins: FxHashMap<u64, Forced>,
    care: Care,
    /// Whether the current pass stopped anywhere for lack of depth.
    was_cut: bool,
}

impl Threats {
    /// A search that misses more and finds the rest sooner, for [`Threats::advise`] only.
    pub fn hasty() -> Threats {
        Threats { care: Care::Hasty, ..Threats::default() }
    }

    pub fn thorough() -> Threats {
        Threats { care: Care::Thorough, ..Threats::default() }
    }

    /// The value of the position and the best move, if threats alone decide it.
    pub fn settle(
        &mut self,
        position: Monotone<&Position>,
        meter: &mut Meter,
    ) -> Option<(Value, Cell)> {
        let mut board = Board::new(&position);
        self.guess(&mut board, meter).map(|(value, spot)| (value, board.cell(spot)))
    }

    /// The same under any rule. Where an extra mark can hurt, a move that it passes over may defend.
    pub(super) fn guess(&mut self, board: &mut Board, meter: &mut Meter) -> Option<(Value, Spot)> {
        for length in 0..=LONGEST {
            // Wins by fours come before threes multiply: first the plain ones, and after the short wins all.
            let jumps = match (self.care, length) {
                (Care::Thorough, 0) => &FEW_JUMPS[..],
                (Care::Thorough, SHORT) => &[ANY_JUMPS],
                _ => &[],
            };
            if let Some((spot, _)) = self.by_fours(board, jumps, meter).ok()? {
                let short =
                    (0..SHORT).find_map(|length| self.attack(board, length, 0, meter).ok()?);
                let (spot, plies) =
                    short.map_or((spot, None), |(spot, plies)| (spot, exactly(plies)));
                return Some((Value::Win { plies }, spot));
            }
            self.was_cut = false;
            if let Some((spot, plies)) = self.attack(board, length, 0, meter).ok()? {
                return Some((Value::Win { plies: exactly(plies) }, spot));
            }
            if let Some((spot, plies)) = self.defend(board, length, 0, meter).ok()? {
                return Some((Value::Loss { plies: exactly(plies) }, spot));
            }
            if !self.was_cut {
                break;
            }
        }
        None
    }

    /// The first move of a win in at most so many plies, with as few threats as there can be.
    pub fn advise(
        &mut self,
        board: &mut Board,
        plies: u32,
        meter: &mut Meter,
    ) -> Result<Option<Spot>, Spent> {
        let in_time = |found: Option<Forced>| found.filter(|found| u32::from(found.1) <= plies);
        if let Some((spot, _)) = in_time(self.known_win(board)) {
            return Ok(Some(spot));
        }
        for length in (0..=LONGEST).take_while(|&length| 2 * u32::from(length) < plies) {
            self.was_cut = false;
            let found = self.attack(board, length, 0, meter)?;
            if found.is_some() || !self.was_cut {
                return Ok(in_time(found).map(|(spot, _)| spot));
            }
        }
        Ok(None)
    }

    /// The first move of a win by fours alone.
    pub fn advise_fours(
        &mut self,
        board: &mut Board,
        meter: &mut Meter,
    ) -> Result<Option<Spot>, Spent> {
        Ok(self.by_fours(board, &FEW_JUMPS, meter)?.map(|(spot, _)| spot))
    }

    /// The first move of a win with at most so many threats, and as few as there can be.
    pub(super) fn win_within(
        &mut self,
        board: &mut Board,
        threats: u8,
        meter: &mut Meter,
    ) -> Option<Spot> {
        let found = (0..=threats).find_map(|length| self.attack(board, length, 0, meter).ok()?);
        found.map(|(spot, _)| spot)
    }

    /// Whether the other side has such a win after every move.
    pub(super) fn is_lost_within(
        &mut self,
        board: &mut Board,
        threats: u8,
        meter: &mut Meter,
    ) -> bool {
        matches!(self.defend(board, threats, 0, meter), Ok(Some(_)))
    }

    pub(super) fn known_win(&self, board: &Board) -> Option<Forced> {
        self.wins.get(&board.hash()).copied().filter(|&(spot, _)| board.is_empty(spot))
    }

    fn won(&mut self, board: &Board, forced: Forced) -> Option<Forced> {
        if self.wins.len() >= MAX_REMEMBERED {
            self.wins.clear();
        }
        if self.care != Care::Brief {
            self.wins.insert(board.hash(), forced);
        }
        Some(forced)
    }

    /// A win by fours for the side to move, however long, with each number of jumps in turn. Most
    /// wins build each four on the last, and unrelated fours can be played in countless orders.
    fn by_fours(
        &mut self,
        board: &mut Board,
        tries: &[u8],
        meter: &mut Meter,
    ) -> Result<Option<Forced>, Spent> {
        for &jumps in tries {
            self.was_cut = false;
            let found = self.series(board, None, jumps, &mut FxHashMap::default(), meter)?;
            if found.is_some() || !self.was_cut {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// The same after the four `last`. For each board, `seen` has the most jumps that it was tried with.
    fn series(
        &mut self,
        board: &mut Board,
        last: Option<Spot>,
        jumps: u8,
        seen: &mut FxHashMap<u64, u8>,
        meter: &mut Meter,
    ) -> Result<Option<Forced>, Spent> {
        meter.tick()?;
        let (own, enemy) = board.sides();
        if let Some(spot) = board.find(own, Threat::Five) {
            return Ok(Some((spot, 1)));
        }
        if seen.len() >= MAX_REMEMBERED {
            seen.clear();
        }
        if seen.get(&board.hash()) >= Some(&jumps) {
            return Ok(None);
        }
        seen.insert(board.hash(), jumps);
        let must_block = board.count(enemy, Threat::Five) > 0;
        let mut moves: Vec<Spot> = match must_block {
            true => {
                board.blocks().filter(|&spot| board.threat(spot, own) >= Threat::Four).collect()
            }
            false => board.forcing(own).filter(|&spot| board.allows(spot, own)).collect(),
        };
        by_rising_key(&mut moves, |&spot| -(board.threat(spot, own) as i32));
        for spot in moves {
            let is_free =
                jumps == ANY_JUMPS || must_block || board.threat(spot, own) == Threat::Unstoppable;
            let is_jump =
                !is_free && last.is_some_and(|last| board.direction(last, spot).is_none());
            let Some(jumps) = jumps.checked_sub(is_jump.into()) else {
                self.was_cut = true;
                continue;
            };
            let go_on = |board: &mut Board| self.series(board, Some(spot), jumps, seen, meter);
            if let Some(plies) = against_every_block(board, spot, go_on)? {
                return Ok(self.won(board, (spot, plies)));
            }
        }
        Ok(None)
    }

    /// A win for the side to move with at most `length` more threats.
    fn attack(
        &mut self,
        board: &mut Board,
        length: u8,
        ply: usize,
        meter: &mut Meter,
    ) -> Result<Option<Forced>, Spent> {
        meter.tick()?;
        let (own, enemy) = board.sides();
        if let Some(spot) = board.find(own, Threat::Five) {
            return Ok(Some((spot, 1)));
        }
        if board.count(enemy, Threat::Five) > 0 {
            for block in board.blocks() {
                let defend = |board: &mut Board| self.defend(board, length, ply + 1, meter);
                if let Some((_, plies)) = board.after(block, defend)? {
                    return Ok(self.won(board, (block, plies + 1)));
                }
            }
            return Ok(None);
        }
        if let Some(spot) = board.find(own, Threat::Unstoppable) {
            return Ok(Some((spot, 3)));
        }
        let has_won = self.known_win(board);
        if self.care == Care::Hasty && has_won.is_some() {
            return Ok(has_won);
        }
        let known = self.failures.get(&board.hash()).copied().unwrap_or(0);
        if length <= known {
            self.was_cut |= known < u8::MAX;
            return Ok(None);
        }
        // If the other side has an unstoppable move, an open three has to stop that as well.
        let threatens =
            |&spot: &Spot| board.threat(spot, own) >= Threat::Three && board.allows(spot, own);
        let mut moves: Vec<Spot> = match board.is_threatened() {
            false => board.active().filter(threatens).collect(),
            true => board.defences().into_iter().filter(threatens).collect(),
        };
        let is_cut = self.care == Care::Hasty && length == 1 && !moves.is_empty();
        if self.care == Care::Hasty {
            narrow(board, length, ply, &mut moves);
        }
        board.sort_by_urgency(&mut moves);
        if let Some(place) = has_won.and_then(|(won, _)| moves.iter().position(|&spot| spot == won))
        {
            moves[..=place].rotate_right(1);
        }
        let was_cut = std::mem::replace(&mut self.was_cut, is_cut);
        for spot in moves {
            if let Some((_, plies)) =
                board.after(spot, |board| self.defend(board, length - 1, ply + 1, meter))?
            {
                self.was_cut = was_cut;
                return Ok(self.won(board, (spot, plies + 1)));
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
        ply: usize,
        meter: &mut Meter,
    ) -> Result<Option<Forced>, Spent> {
        let (own, enemy) = board.sides();
        if board.count(own, Threat::Five) > 0 {
            return Ok(None);
        }
        let (mut longest, mut moves) =
            match (board.find(enemy, Threat::Five), board.find(enemy, Threat::Unstoppable)) {
                (Some(block), _) => ((block, 2), board.blocks().collect()),
                (None, Some(threat)) => ((threat, 4), board.defences()),
                (None, None) => return Ok(None),
            };
        board.sort_by_urgency(&mut moves);
        for spot in moves {
            let Some((_, plies)) =
                board.after(spot, |board| self.attack(board, length, ply + 1, meter))?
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

/// Keeps the threats that are double, or that build on recent ones and have more to build on.
fn narrow(board: &Board, length: u8, ply: usize, moves: &mut Vec<Spot>) {
    let (own, enemy) = board.sides();
    let is_pressed = board.count(enemy, Threat::Unstoppable) > 0;
    let recent = [1, 3].map(|turns| board.earlier_move(turns).filter(|_| turns < ply));
    let follows = |spot| recent.iter().flatten().any(|&last| board.direction(last, spot).is_some());
    moves.retain(|&spot| match board.threat(spot, own) {
        Threat::DoubleThree | Threat::FourThree => true,
        _ if length == 1 => false,
        _ => is_pressed || (ply == 0 || follows(spot)) && board.code(spot, own).has_support(),
    });
}
