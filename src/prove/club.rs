//! Proofs under the club rules, where a mark far from a threat may still spoil it.
//!
//! The search for threats and alpha-beta only suggest the winner's moves. A win counts once it has
//! been played out against every legal move of the loser's, or after a four, against every block.

use rustc_hash::FxHashMap;

use super::{Threats, Verdict};
use crate::game::{Position, Value};
use crate::search::{AlphaBeta, Parameters, Transpositions};
use crate::system::limits::{Limits, Meter, Spent, growing_allowances};
use crate::system::sort::by_rising_key;
use crate::tactics::{Board, Forced, Spot, Threat, heaviest};

/// Alpha-beta takes part from turns of so many nodes on, and the search gives up after so many.
const FIRST_QUIET_NODES: u64 = 1 << 14;
const MOST_NODES: u64 = 1 << 24;
/// Playing a win out may take so many times the nodes that finding it was given.
const PLAYING_OUT: u64 = 16;
/// A win of more plies than this might be shortened by a move that was never tried.
const EXACT_PLIES: u16 = 4;

pub struct ClubSearch {
    guide: Threats,
    limits: Limits,
    /// The moves since the position in question.
    path: Vec<Spot>,
    /// The lost positions, by the marks since then, with one side's negative. No hash is trusted.
    lost: FxHashMap<Vec<i32>, Forced>,
}

/// What a search expects of a position.
enum Claim {
    WinsBy(Spot),
    Loses,
}

impl ClubSearch {
    pub fn new(limits: &Limits) -> ClubSearch {
        let (path, lost) = Default::default();
        ClubSearch { guide: Threats::thorough(), limits: limits.clone(), path, lost }
    }

    /// A win or a loss by threats, which one quiet move may prepare. The game is not over.
    pub fn verdict(&mut self, position: &Position, meter: &mut Meter) -> Option<Verdict> {
        let board = &mut Board::new(position);
        self.lost.clear();
        for nodes in growing_allowances().take_while(|&nodes| nodes <= MOST_NODES) {
            let claim = meter.capped(nodes, |meter| self.by_threats(board, meter)).or_else(|| {
                let is_due = nodes >= FIRST_QUIET_NODES && !meter.is_spent();
                let parameters = Parameters::strongest(position.rules());
                is_due.then(|| self.by_alpha_beta(parameters, board, nodes, meter))?
            });
            let play_out = |meter: &mut Meter| self.play_out(board, claim?, meter);
            if let Some((value, spot)) = meter.capped(PLAYING_OUT * nodes, play_out) {
                // Where no block is allowed, any move is as good as another.
                let best = Some(board.cell(spot)).filter(|&cell| position.allows(cell));
                return Some(Verdict::new(value, best.or_else(|| heaviest(position, 1, 0).pop())));
            } else if meter.is_spent() {
                break;
            }
        }
        None
    }

    fn by_threats(&mut self, board: &mut Board, meter: &mut Meter) -> Option<Claim> {
        Some(match self.guide.guess(board, meter)? {
            (Value::Win { .. }, spot) => Claim::WinsBy(spot),
            _ => Claim::Loses,
        })
    }

    fn by_alpha_beta(
        &self,
        parameters: Parameters,
        board: &mut Board,
        nodes: u64,
        meter: &mut Meter,
    ) -> Option<Claim> {
        let mut moves = Some(board.sensible_moves()).filter(|moves| !moves.is_empty())?;
        let table = Transpositions::new(self.limits.at_most(nodes).table_bytes(8.0, 0.25));
        let choose =
            |meter: &mut Meter| AlphaBeta::choose(parameters, board, &mut moves, &table, 1, meter);
        let score = meter.capped(nodes, choose);
        AlphaBeta::plies_to_end(score)?;
        Some(if score > 0 { Claim::WinsBy(moves[0]) } else { Claim::Loses })
    }

    fn play_out(
        &mut self,
        board: &mut Board,
        claim: Claim,
        meter: &mut Meter,
    ) -> Option<(Value, Spot)> {
        let exactly = |plies: u16| (plies <= EXACT_PLIES).then_some(plies);
        Some(match claim {
            Claim::WinsBy(spot) => {
                let (spot, plies) = self.wins_by(board, spot, meter).ok()??;
                (Value::Win { plies: exactly(plies) }, spot)
            }
            Claim::Loses => {
                let (spot, plies) = self.loses(board, meter).ok()??;
                (Value::Loss { plies: exactly(plies) }, spot)
            }
        })
    }

    /// A win for the side to move, by the move that the guide suggests.
    fn wins(&mut self, board: &mut Board, meter: &mut Meter) -> Result<Option<Forced>, Spent> {
        let (own, enemy) = board.sides();
        let is_free = board.count(enemy, Threat::Five) == 0;
        let suggested = (board.find(own, Threat::Five))
            .or_else(|| board.find(own, Threat::Unstoppable).filter(|_| is_free))
            .or_else(|| Some(self.guide.known_win(board)?.0));
        match suggested.map(Claim::WinsBy).or_else(|| self.by_threats(board, meter)) {
            Some(Claim::WinsBy(spot)) => self.wins_by(board, spot, meter),
            _ => Ok(None),
        }
    }

    fn wins_by(
        &mut self,
        board: &mut Board,
        spot: Spot,
        meter: &mut Meter,
    ) -> Result<Option<Forced>, Spent> {
        let own = board.sides().0;
        if let Some(five) = board.find(own, Threat::Five) {
            return Ok(Some((five, 1)));
        } else if !board.is_empty(spot) || !board.allows(spot, own) {
            return Ok(None);
        }
        self.after(board, spot, |search, board| search.loses(board, meter))
    }

    /// The longest defence of the side to move, if every one loses.
    fn loses(&mut self, board: &mut Board, meter: &mut Meter) -> Result<Option<Forced>, Spent> {
        meter.tick()?;
        let (own, enemy) = board.sides();
        if board.count(own, Threat::Five) > 0 {
            return Ok(None);
        } else if let Some(five) = board.find(enemy, Threat::Five) {
            let blocks = board.blocks().collect();
            return self.longest(board, blocks, Some((five, 2)), meter);
        }
        let signed = |(sign, &spot): (i32, &Spot)| sign * i32::from(spot);
        let mut marks: Vec<i32> = [1, -1].into_iter().cycle().zip(&self.path).map(signed).collect();
        by_rising_key(&mut marks, |&mark| mark);
        if let Some(&known) = self.lost.get(&marks) {
            return Ok(Some(known));
        }
        let mut moves: Vec<Spot> = board.legal_moves().collect();
        board.sort_by_urgency(&mut moves);
        let found = self.longest(board, moves, None, meter)?;
        self.lost.extend(found.map(|found| (marks, found)));
        Ok(found)
    }

    /// The one of `moves` that lasts longest, or else `longest`; `None` unless all of them lose.
    fn longest(
        &mut self,
        board: &mut Board,
        moves: Vec<Spot>,
        mut longest: Option<Forced>,
        meter: &mut Meter,
    ) -> Result<Option<Forced>, Spent> {
        for spot in moves {
            let answer = |search: &mut Self, board: &mut Board| search.wins(board, meter);
            let Some(defence) = self.after(board, spot, answer)? else { return Ok(None) };
            longest = longest.filter(|known| known.1 >= defence.1).or(Some(defence));
        }
        Ok(longest)
    }

    /// A move with its plies, if `look` finds the game decided after it.
    fn after(
        &mut self,
        board: &mut Board,
        spot: Spot,
        look: impl FnOnce(&mut Self, &mut Board) -> Result<Option<Forced>, Spent>,
    ) -> Result<Option<Forced>, Spent> {
        self.path.push(spot);
        let rest = board.after(spot, |board| look(self, board));
        self.path.pop();
        Ok(rest?.map(|(_, plies)| (spot, plies + 1)))
    }
}
