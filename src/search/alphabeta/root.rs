//! The root of the search: ever deeper rounds over the moves on offer, on several threads.

use super::{AlphaBeta, DECISIVE, PLY, Parameters, Score, Transpositions, WIN};
use crate::system::limits::{Meter, Spent, Stop};
use crate::tactics::{Board, Spot};

const MAX_DEPTH: i32 = 60;

/// What a finished round of the search has found.
pub struct Round {
    pub depth: i32,
    pub score: Score,
    pub nodes: u64,
    /// The play expected of both sides.
    pub line: Vec<Spot>,
}

type Report<'a> = &'a dyn Fn(Round);

impl AlphaBeta<'_> {
    /// Searches `moves` on so many threads, and leaves the best one first. The helpers search
    /// the same tree and pass on what they learn through the table.
    pub fn choose(
        parameters: Parameters,
        board: &Board,
        moves: &mut [Spot],
        table: &Transpositions,
        threads: usize,
        meter: &mut Meter,
    ) -> Score {
        AlphaBeta::choose_aloud(parameters, board, moves, table, threads, meter, &drop)
    }

    /// The same, where `report` hears of each round.
    pub fn choose_aloud(
        parameters: Parameters,
        board: &Board,
        moves: &mut [Spot],
        table: &Transpositions,
        threads: usize,
        meter: &mut Meter,
        report: Report,
    ) -> Score {
        let search = |moves: &mut [Spot], from: i32, meter: &mut Meter, report: Report| {
            AlphaBeta::new(parameters, table, meter).deepen(&mut board.clone(), moves, from, report)
        };
        if threads <= 1 {
            return search(moves, 1, meter, report);
        }
        let done = Stop::default();
        rayon::in_place_scope(|scope| {
            for helper in 1..threads as i32 {
                let (mut moves, mut meter) = (moves.to_vec(), meter.for_helper(&done));
                scope.spawn(move |_| _ = search(&mut moves, 1 + helper % 3, &mut meter, &drop));
            }
            let score = search(moves, 1, meter, report);
            done.set(true);
            score
        })
    }

    fn deepen(
        &mut self,
        board: &mut Board,
        spots: &mut [Spot],
        from: i32,
        report: Report,
    ) -> Score {
        let mut moves: Vec<(i32, Spot)> = spots.iter().map(|&spot| (0, spot)).collect();
        if let Some(evaluator) = &mut self.evaluator {
            evaluator.rate(board, &mut moves);
            let top = moves.iter().map(|found| found.0).max().unwrap_or(0);
            moves.iter_mut().for_each(|(urgency, _)| *urgency = top - *urgency);
            moves.sort_by_cached_key(|&(gap, _)| gap);
        }
        let score = self.rounds(board, &mut moves, from, report);
        spots.iter_mut().zip(moves).for_each(|(spot, found)| *spot = found.1);
        score
    }

    /// Each move comes with its gap: how much less urgent it is than the most urgent.
    fn rounds(
        &mut self,
        board: &mut Board,
        moves: &mut [(i32, Spot)],
        from: i32,
        report: Report,
    ) -> Score {
        let (mut score, mut decisive_rounds) = (0, 0);
        for depth in from..=MAX_DEPTH {
            let mut margin = if depth > 4 { self.parameters.aspiration } else { 2 * WIN };
            loop {
                let window = ((score - margin).max(-WIN), (score + margin).min(WIN));
                let Ok(found) = self.root(board, moves, depth * PLY, window) else { return score };
                (score, margin) = (found, margin * 3);
                if window.0 < found && found < window.1 {
                    break;
                }
            }
            let line = moves.first().map_or(Vec::new(), |best| self.line(board, best.1, depth));
            report(Round { depth, score, nodes: self.meter.nodes(), line });
            // Two more rounds may find a faster win or a way out.
            decisive_rounds = if score.abs() > DECISIVE { decisive_rounds + 1 } else { 0 };
            if decisive_rounds > 2 {
                break;
            }
        }
        score
    }

    /// From `first` on, as far as the table knows, for up to so many plies.
    fn line(&self, board: &mut Board, first: Spot, plies: i32) -> Vec<Spot> {
        let rest = board.after(first, |board| {
            let known = self.table.get(board.hash()).map(|entry| entry.best);
            let is_legal =
                |&spot: &Spot| board.is_empty(spot) && board.allows(spot, board.sides().0);
            let next = known.filter(is_legal).or_else(|| board.blocks().next());
            next.filter(|_| plies > 1).map(|next| self.line(board, next, plies - 1))
        });
        [first].into_iter().chain(rest.into_iter().flatten()).collect()
    }

    fn root(
        &mut self,
        board: &mut Board,
        moves: &mut [(i32, Spot)],
        depth: i32,
        (mut alpha, beta): (Score, Score),
    ) -> Result<Score, Spent> {
        let mut best = -WIN;
        for index in 0..moves.len() {
            let (gap, spot) = moves[index];
            let cut = self.reduction(depth, index, gap, true);
            let score = board.after(spot, |board| {
                self.child(board, depth - PLY, cut, index == 0, (alpha, beta), 1)
            })?;
            best = best.max(score);
            if score > alpha {
                alpha = score;
                moves[..=index].rotate_right(1);
                if score >= beta {
                    break;
                }
            }
        }
        Ok(best)
    }
}
