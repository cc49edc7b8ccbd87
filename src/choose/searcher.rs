//! Choosing a move: the rules first, then proofs, then judgement.

use super::endgame::Endgame;
use super::general;
use crate::game::{Cell, Mark, Monotone, Position, Value};
use crate::prove::Threats;
use crate::prove::lines::MAX_LIVE_CELLS;
use crate::prove::shield::{SafeMoves, Shield};
use crate::search::{AlphaBeta, Assessment, Estimate, Parameters, Round, Transpositions};
use crate::system::limits::{Limits, Meter};
use crate::tactics::{Board, Spot, Threat, heaviest, win_by_fours};

/// A move, and what was proven on the way to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub cell: Cell,
    pub value: Option<Value>,
    pub nodes: u64,
}

/// How far the thinking about a move has got.
pub struct Thought {
    /// In plies; 0 for a proof.
    pub depth: i32,
    pub worth: Assessment,
    pub nodes: u64,
    pub line: Vec<Cell>,
}

type Listener = Box<dyn Fn(Thought) + Send + Sync>;

/// Plays by any rules on any board. Under a limit of nodes on one thread, its move depends only
/// on the game and the seed.
pub struct Searcher {
    seed: u64,
    table: Transpositions,
    listener: Option<Listener>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Daring {
    Shielded,
    Bold,
}

type Choice = (Cell, Option<Value>);

/// With so few cells left, a proof is likely to finish, and gets most of the limits.
const FEW_CELLS: usize = 42;
const LIKELY_PROOF_SHARE: f64 = 0.8;
const UNLIKELY_PROOF_SHARE: f64 = 0.3;
const THREATS_SHARE: f64 = 0.04;

const WIN: Option<Value> = Some(Value::Win { plies: None });

impl Searcher {
    pub fn new(seed: u64) -> Searcher {
        Searcher { seed, table: Transpositions::default(), listener: None }
    }

    /// Has it report each round of its search, and each proof.
    pub(crate) fn think_aloud(&mut self, listener: impl Fn(Thought) + Send + Sync + 'static) {
        self.listener = Some(Box::new(listener));
    }

    /// The move for the side to move, which keeps up the board's shield; `None` if no cell is free.
    pub fn choose(&mut self, position: &Position, limits: &Limits) -> Option<Decision> {
        self.decide(position, limits, Daring::Shielded)
    }

    /// The same, but a win by fours may leave the shield. The caller must then see it through.
    pub fn choose_boldly(&mut self, position: &Position, limits: &Limits) -> Option<Decision> {
        self.decide(position, limits, Daring::Bold)
    }

    fn decide(&mut self, position: &Position, limits: &Limits, daring: Daring) -> Option<Decision> {
        let mut meter = Meter::start(limits);
        let monotone = position.monotone();
        let (cell, value) = monotone.and_then(forced_move).or_else(|| match monotone {
            Some(plain) if plain.rules().is_plain() => {
                self.think(plain, limits, daring, &mut meter)
            }
            _ if position.rules().is_club() => self.by_club_rule(position, limits, &mut meter),
            _ => general::choose(position, self.seed, limits, &mut meter),
        })?;
        if let Some((listener, worth)) = self.listener.as_ref().zip(value.map(Assessment::Proven)) {
            listener(Thought { depth: 0, worth, nodes: meter.nodes(), line: vec![cell] });
        }
        Some(Decision { cell, value, nodes: meter.nodes() })
    }

    fn think(
        &mut self,
        plain: Monotone<&Position>,
        limits: &Limits,
        daring: Daring,
        meter: &mut Meter,
    ) -> Option<Choice> {
        let position = plain.position();
        let safe = Shield::of(position).and_then(|shield| shield.safe_moves(position));
        let is_safe = |cell: Cell| safe.as_ref().is_none_or(|safe| safe.allows(cell));
        let mut moves = heaviest(position, MAX_LIVE_CELLS, self.seed);
        moves.retain(|&cell| is_safe(cell));
        moves
            .extend(safe.as_ref().and_then(SafeMoves::surest).filter(|cell| !moves.contains(cell)));
        // While every line lacks many marks there are no tactics, and the weights are all there is.
        let lacking = Mark::BOTH.into_iter().filter_map(|mark| position.fewest_needed(mark)).min();
        if position.is_dead() || lacking.is_none_or(|lacking| lacking > 4) {
            return Some((*moves.first()?, position.is_dead().then_some(Value::Draw)));
        }

        let mut board = Board::new(position);
        // Two moves from a win, no search is needed to see it through.
        if let Some(spot) = board.find(board.sides().0, Threat::Unstoppable) {
            return Some((board.cell(spot), WIN));
        }
        if let Some(cell) = first_four(&mut board, meter)
            && (daring == Daring::Bold || is_safe(cell))
        {
            return Some((cell, WIN));
        }
        if let [only] = moves[..] {
            return Some((only, None));
        }
        let mut known = None;

        if let Some(mut endgame) = Endgame::new(plain, limits) {
            let is_likely = position.empty_count() <= FEW_CELLS;
            let effort = if is_likely { LIKELY_PROOF_SHARE } else { UNLIKELY_PROOF_SHARE };
            match meter.share(effort, |meter| endgame.sift(&mut moves, meter)) {
                Some((cell, value)) if is_safe(cell) => return Some((cell, Some(value))),
                _ => known = endgame.is_lost.then_some(Value::Loss { plies: None }),
            }
        }
        match meter.share(THREATS_SHARE, |meter| Threats::default().settle(plain, meter)) {
            Some((value, cell)) if is_safe(cell) => return Some((cell, Some(value))),
            _ => {}
        }
        // A lost game deserves a stubborn move, not a long wait.
        let nodes = if known.is_some() { 20_000 } else { u64::MAX };
        let parameters = Parameters::strongest(position.rules());
        let cell =
            meter.capped(nodes, |meter| self.judge(parameters, &board, &moves, limits, meter))?;
        Some((cell, known))
    }

    /// No shield and no search of lines holds here.
    fn by_club_rule(
        &mut self,
        position: &Position,
        limits: &Limits,
        meter: &mut Meter,
    ) -> Option<Choice> {
        let mut board = Board::new(position);
        if let Some(five) = board.find(board.sides().0, Threat::Five) {
            return Some((board.cell(five), Some(Value::Win { plies: Some(1) })));
        } else if let Some(cell) = first_four(&mut board, meter) {
            return Some((cell, WIN));
        }
        let mut moves = Vec::from_iter(board.sensible_moves().into_iter().map(|s| board.cell(s)));
        if moves.is_empty() {
            moves = heaviest(position, 1, self.seed);
        }
        let parameters = Parameters::strongest(position.rules());
        Some((self.judge(parameters, &board, &moves, limits, meter)?, None))
    }

    /// The best of `moves` by alpha-beta.
    fn judge(
        &mut self,
        parameters: Parameters,
        board: &Board,
        moves: &[Cell],
        limits: &Limits,
        meter: &mut Meter,
    ) -> Option<Cell> {
        let mut spots: Vec<Spot> = moves.iter().map(|&cell| board.spot(cell)).collect();
        let must_block = board.count(board.sides().1, Threat::Five) > 0;
        let defences = (board.is_threatened() && !must_block).then(|| board.defences());
        if let Some(defences) =
            defences.filter(|defences| spots.iter().any(|spot| defences.contains(spot)))
        {
            spots.retain(|spot| defences.contains(spot));
        }
        if spots.len() > 1 && board.active().next().is_some() {
            board.sort_by_urgency(&mut spots);
            spots.truncate(MAX_LIVE_CELLS + 1);
            let bytes = limits.table_bytes(8.0, 0.34);
            if limits.time.is_none()
                || !(bytes..=limits.memory.max(2 * bytes) / 2).contains(&self.table.bytes())
            {
                self.table = Transpositions::new(bytes);
            }
            let (table, threads) = (&self.table, limits.threads);
            let report = |Round { depth, score, nodes, line }| {
                let line = line.into_iter().map(|spot| board.cell(spot)).collect();
                let worth = Assessment::Estimated(Estimate::of(score));
                if let Some(listener) = &self.listener {
                    listener(Thought { depth, worth, nodes, line });
                }
            };
            AlphaBeta::choose_aloud(parameters, board, &mut spots, table, threads, meter, &report);
        }
        spots.first().map(|&spot| board.cell(spot))
    }
}

/// The first move of a short win by fours.
fn first_four(board: &mut Board, meter: &mut Meter) -> Option<Cell> {
    let deepen = |meter: &mut Meter| {
        [1, 2, 3, 5, 8, 24]
            .into_iter()
            .find_map(|length| win_by_fours(board, length, None, meter).ok()?)
    };
    meter.share(0.1, deepen).map(|(spot, _)| board.cell(spot))
}

/// An immediate win, or else the block of an immediate loss.
fn forced_move(position: Monotone<&Position>) -> Option<Choice> {
    let mover = position.to_move();
    if let Some(&cell) = position.completing_cells(mover).first() {
        return Some((cell, Some(Value::Win { plies: Some(1) })));
    }
    let blocks = position.completing_cells(mover.other());
    Some((*blocks.first()?, (blocks.len() > 1).then_some(Value::Loss { plies: Some(2) })))
}
