//! Selective alpha-beta with iterative deepening. It prunes by guesswork, so it proves nothing.

mod history;
mod parameters;
mod root;
mod transpositions;

use history::History;
pub use parameters::{Parameters, Score};
pub use root::Round;
pub use transpositions::Transpositions;
use transpositions::{Bound, Entry};

use crate::system::limits::{Meter, Spent};
use crate::tactics::evaluator::{Evaluator, SCORE_UNIT, URGENCY_UNIT};
use crate::tactics::{Board, Spot, Threat, win_by_fours};

const WIN: Score = 30_000;
const DECISIVE: Score = WIN - 1000;
const MAX_GUESS: Score = 6000;
/// Depth is counted in quarters of a ply.
const PLY: i32 = 4;
const MAX_PLY: i32 = 160;

/// The moves tried in a lost position before only threats and blocks are.
const STRUGGLE: usize = 16;
/// With fewer sharp cells than this, the others are tried too.
const FEW_SHARP: usize = 5;

pub struct AlphaBeta<'a> {
    parameters: Parameters<'a>,
    evaluator: Option<Evaluator<'a>>,
    table: &'a Transpositions,
    meter: &'a mut Meter,
    /// The moves of every node on the current path, each with its urgency.
    moves: Vec<(i32, Spot)>,
    history: History,
}

impl<'a> AlphaBeta<'a> {
    /// A score of this size stands for odds of e to 1.
    pub const SCALE: f64 = SCORE_UNIT as f64;

    /// The plies to the end of the game, if the score is that of a forced win or loss.
    pub fn plies_to_end(score: Score) -> Option<i32> {
        (score.abs() > DECISIVE).then(|| WIN - score.abs())
    }

    pub fn new(
        parameters: Parameters<'a>,
        table: &'a Transpositions,
        meter: &'a mut Meter,
    ) -> AlphaBeta<'a> {
        let evaluator = parameters.networks.map(Evaluator::new);
        AlphaBeta {
            parameters,
            evaluator,
            table,
            meter,
            moves: Vec::new(),
            history: History::new(),
        }
    }

    /// The score of the position, searched so many plies deep.
    pub fn score(&mut self, board: &mut Board, plies: i32) -> Result<Score, Spent> {
        self.search(board, plies * PLY, (-WIN, WIN), 0)
    }

    /// The parent's score for a move just made. A late move is first tried less deep and with a
    /// null window, and searched in full only if it surprises.
    fn child(
        &mut self,
        board: &mut Board,
        depth: i32,
        cut: i32,
        is_first: bool,
        (alpha, beta): (Score, Score),
        ply: i32,
    ) -> Result<Score, Spent> {
        if !is_first {
            let mut score = -self.search(board, depth - cut, (-alpha - 1, -alpha), ply)?;
            if score > alpha && cut > 0 {
                score = -self.search(board, depth, (-alpha - 1, -alpha), ply)?;
            }
            if score <= alpha || score >= beta {
                return Ok(score);
            }
        }
        Ok(-self.search(board, depth, (-beta, -alpha), ply)?)
    }

    /// The score if it lies inside `window`; else a bound on it that lies outside.
    fn search(
        &mut self,
        board: &mut Board,
        mut depth: i32,
        window: (Score, Score),
        ply: i32,
    ) -> Result<Score, Spent> {
        self.meter.tick()?;
        let ((alpha, beta), enemy) = (window, board.sides().1);
        if let Some(plies) = foregone_result(board) {
            return Ok(WIN - ply - plies);
        }
        if ply >= MAX_PLY {
            return Ok(self.guess(board));
        }
        if board.count(enemy, Threat::Five) > 0 {
            let Some(block) = board.blocks().next() else { return Ok(ply + 2 - WIN) };
            return Ok(
                -board.after(block, |board| self.search(board, depth, (-beta, -alpha), ply + 1))?
            );
        }
        if alpha >= WIN - ply - 5 {
            return Ok(alpha);
        }

        let is_principal = beta - alpha > 1;
        let known = self.table.get(board.hash());
        if let Some(entry) = known.filter(|entry| !is_principal && i32::from(entry.depth) >= depth)
        {
            let score = shift_wins(entry.score.into(), -ply);
            if entry.bound != if score >= beta { Bound::Upper } else { Bound::Lower } {
                return Ok(score);
            }
        }
        let (guess, is_threatened) = (corrected(self.guess(board), known), board.is_threatened());
        let is_hopeless = !is_principal
            && alpha < DECISIVE
            && guess + self.parameters.razor * (depth + PLY) / PLY < alpha
            && depth < 4 * PLY;
        if depth <= 0 || is_hopeless {
            if guess < beta
                && let Some(score) = self.by_fours(board, ply)?
            {
                return Ok(score);
            }
            if !is_threatened || is_hopeless || depth <= -self.parameters.quiesce {
                return Ok(guess);
            }
        }
        if !is_principal && !is_threatened && beta > -DECISIVE && guess >= beta {
            if guess - self.parameters.futility * (depth + PLY) / PLY >= beta
                && !has_double(board, enemy)
            {
                return Ok(guess);
            }
            // A mark seldom hurts its owner, so a position that is good after a pass is good.
            if depth >= 2 * PLY && board.earlier_move(0).is_some() {
                board.pass();
                let shallower = depth - self.parameters.pass - depth / 4;
                let passed = self.search(board, shallower, (-beta, 1 - beta), ply + 1);
                board.undo();
                if -passed? >= beta {
                    return Ok(beta);
                }
            }
        }
        if depth > 0
            && known.is_none()
            && let Some(score) = self.by_fours(board, ply)?
        {
            return Ok(score);
        }
        let hint = known.map(|entry| entry.best).filter(|&spot| board.is_empty(spot));
        if hint.is_none() && depth >= 4 * PLY {
            depth -= PLY;
        }

        let first = self.moves.len();
        let result = self.try_moves(board, depth, window, ply, hint);
        self.moves.truncate(first);
        let Some((score, best)) = result? else {
            return Ok(if is_threatened { ply + 4 - WIN } else { 0 });
        };
        let bound = if score <= alpha {
            Bound::Upper
        } else if score >= beta {
            Bound::Lower
        } else {
            Bound::Exact
        };
        let best = if bound == Bound::Upper { hint.unwrap_or(0) } else { best };
        let entry = Entry {
            best,
            bound,
            score: shift_wins(score, ply) as i16,
            depth: depth.clamp(0, 255) as u8,
        };
        self.table.put(board.hash(), entry);
        Ok(score)
    }

    /// The score of a short win by fours, if there is one.
    fn by_fours(&mut self, board: &mut Board, ply: i32) -> Result<Option<Score>, Spent> {
        if !board.can_force(board.sides().0) {
            return Ok(None);
        }
        let found = win_by_fours(board, self.parameters.fours as u8, None, self.meter)?;
        Ok(found.map(|(_, plies)| WIN - ply - Score::from(plies)))
    }

    /// The best score and move, unless there is no move worth making.
    fn try_moves(
        &mut self,
        board: &mut Board,
        depth: i32,
        (mut alpha, beta): (Score, Score),
        ply: i32,
        hint: Option<Spot>,
    ) -> Result<Option<(Score, Spot)>, Spent> {
        let (own, enemy) = board.sides();
        let (is_threatened, is_principal) = (board.is_threatened(), beta - alpha > 1);
        let first = self.moves.len();
        self.moves.extend(hint.map(|spot| (i32::MAX, spot)));
        let (mut best, mut top) = (None::<(Score, Spot)>, 0);
        for index in 0.. {
            // The hint often settles the node, and then the other moves are never listed.
            if index == usize::from(hint.is_some()) {
                top = self.list_moves(board, is_threatened, hint, depth);
            }
            let rest = &mut self.moves[first + index..];
            let Some(next) = (0..rest.len()).max_by_key(|&i| rest[i].0) else { break };
            rest.swap(0, next);
            let (spot, gap) = (rest[0].1, top.saturating_sub(rest[0].0).max(0));
            let is_four = board.threat(spot, own) >= Threat::Four;
            if best.is_some_and(|(score, _)| score > -DECISIVE) {
                if index as i32 >= self.parameters.width + depth.max(0) * self.parameters.widen / 8
                    || gap > self.parameters.gap + depth.max(0) * self.parameters.gap_per_ply / PLY
                {
                    break;
                }
                if is_threatened && is_four && depth < PLY {
                    continue;
                }
            } else if index >= STRUGGLE
                && !is_threatened
                && !is_four
                && board.threat(spot, enemy) < Threat::Three
                && board.threat(spot, own) < Threat::Three
                && depth < 6 * PLY
            {
                continue;
            }
            if !board.allows(spot, own) {
                continue;
            }
            let (cost, cut) = match is_threatened && !is_four {
                true => (self.parameters.defence, 0),
                false => (PLY, self.reduction(depth, index, gap, is_principal)),
            };
            // The move that was best before is searched a little deeper.
            let cost = (cost - i32::from(Some(spot) == hint && depth >= 4 * PLY)).max(1);
            let score = board.after(spot, |board| {
                self.child(board, depth - cost, cut, index == 0, (alpha, beta), ply + 1)
            })?;
            best = best.filter(|&(kept, _)| kept >= score).or(Some((score, spot)));
            alpha = alpha.max(score);
            if alpha >= beta {
                let step = (12 * depth).clamp(0, 400);
                for &(_, tried) in &self.moves[first..=first + index] {
                    self.history.note(tried, own, if tried == spot { step } else { -step });
                }
                break;
            }
        }
        Ok(best)
    }

    /// Lists the moves but for `hint`, and gives the greatest urgency.
    fn list_moves(
        &mut self,
        board: &Board,
        is_threatened: bool,
        hint: Option<Spot>,
        depth: i32,
    ) -> i32 {
        let first = self.moves.len();
        let mut add = |spot| self.moves.push((0, spot));
        if is_threatened {
            board.defences().into_iter().for_each(&mut add)
        } else if depth < self.parameters.sharp && board.sharp().nth(FEW_SHARP - 1).is_some() {
            board.sharp().for_each(&mut add)
        } else {
            board.active().for_each(&mut add)
        }
        let moves = &mut self.moves[first..];
        if let Some(evaluator) = &mut self.evaluator {
            evaluator.rate(board, moves);
        } else {
            let urgency = board.urgency();
            moves.iter_mut().for_each(|(rating, spot)| *rating = urgency(*spot));
        }
        for (rating, spot) in moves.iter_mut() {
            let credit = self.history.credit(*spot, board.sides().0);
            *rating += credit * self.parameters.history / history::FULL;
        }
        let top = moves.iter().map(|found| found.0).max().unwrap_or(0);
        if let Some(place) = moves.iter().position(|found| Some(found.1) == hint) {
            self.moves.remove(first + place);
        }
        top
    }

    /// How much less deep a late move is tried at first.
    fn reduction(&self, depth: i32, index: usize, gap: i32, is_principal: bool) -> i32 {
        if depth < 2 * PLY || index == 0 {
            return 0;
        }
        let lateness = (index * index + 1).ilog2() as i32;
        let sixteenths =
            lateness * self.parameters.lateness + gap * self.parameters.doubt / URGENCY_UNIT as i32;
        (sixteenths * (depth * depth / 16).ilog2() as i32 / 16 - i32::from(is_principal)).max(0)
    }

    fn guess(&mut self, board: &Board) -> Score {
        let by_network = self.evaluator.as_mut().map(|evaluator| evaluator.evaluate(board));
        let guess = by_network.unwrap_or_else(|| board.evaluate());
        guess.clamp(-MAX_GUESS, MAX_GUESS)
    }
}

/// The plies to a win, where the threats on the board show it.
fn foregone_result(board: &Board) -> Option<i32> {
    let (own, enemy) = board.sides();
    if board.count(own, Threat::Five) > 0 {
        Some(1)
    } else if board.count(enemy, Threat::Five) > 0 {
        None
    } else if board.find(own, Threat::Unstoppable).is_some() {
        Some(3)
    } else {
        (has_double(board, own) && !board.can_force(enemy)).then_some(5)
    }
}

/// Whether `side` could make two threats with one move, of which one is a three.
fn has_double(board: &Board, side: usize) -> bool {
    board.count(side, Threat::FourThree) > 0 || board.count(side, Threat::DoubleThree) > 0
}

/// A guess, or the score of an earlier search where that shows the guess to be wrong.
fn corrected(guess: Score, known: Option<Entry>) -> Score {
    let shows_more = |entry: &Entry| {
        let score = Score::from(entry.score);
        score.abs() < DECISIVE
            && entry.bound != if score > guess { Bound::Upper } else { Bound::Lower }
    };
    known.filter(shows_more).map_or(guess, |entry| entry.score.into())
}

/// The table counts the plies to a win from its own position, the search from the root.
fn shift_wins(score: Score, plies: i32) -> Score {
    if score.abs() > DECISIVE { score + score.signum() * plies } else { score }
}
