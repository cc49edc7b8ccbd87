//! Going through a game: which moves threw a result away, and which look doubtful.

mod turning_point;
mod verdict;

pub use verdict::{Judgement, ReviewedMove};

use super::{Analysis, Blunder};
use crate::game::{Cell, Game, InputError, Value, refusal};
use crate::search::{Assessment, Estimate};
use crate::system::limits::{Limits, Meter};

/// A move that gives up so much of the expected result, which runs from -1 to 1, is doubtful.
const DOUBTFUL_DROP: f64 = 0.4;
/// The same for a move that is proven to lose: from a hopeless position it is not to blame.
const LOSING_DROP: f64 = 0.1;
/// The share of a position's time for its analysis; the rest is for the line.
const ANALYSIS_SHARE: f64 = 0.87;

impl Game {
    /// A verdict on every move, with the limits for each. A board without moves is refused.
    pub fn review(&self, limits: &Limits) -> Result<Vec<ReviewedMove>, InputError> {
        if self.history().is_empty() && self.set_up().is_some() {
            return Err(refusal!("a board does not show the order of its moves; give the moves"));
        }
        Ok(self.review_with_progress(limits, &|_| ()))
    }

    /// The same, where `progress` hears the share done, from 0 to 1.
    pub fn review_with_progress(
        &self,
        limits: &Limits,
        progress: &dyn Fn(f64),
    ) -> Vec<ReviewedMove> {
        let (mut game, limits) = (self.played_out(), limits.bounded());
        let mut reviewed: Vec<ReviewedMove> = Vec::new();
        // From the end, so that what is proven of a position counts for the move that led to it.
        while let Some(cell) = game.undo().filter(|_| !limits.stop.is_set()) {
            let next = reviewed.last().map(|next| next.had);
            reviewed.extend(review_move(&game, cell, next, &limits));
            progress(reviewed.len() as f64 / self.history().len() as f64);
        }
        reviewed.reverse();
        if let Some(place) = turning_point::find(&reviewed) {
            reviewed[place].is_turning_point = true;
        }
        reviewed
    }
}

/// `next` is what the position after the move is worth to the other side.
fn review_move(
    game: &Game,
    cell: Cell,
    next: Option<Assessment>,
    limits: &Limits,
) -> Option<ReviewedMove> {
    let meter = Meter::start(limits);
    let analysis = game.analyze(&limits.time_share(ANALYSIS_SHARE));
    let got = hindsight(analysis.of_move(cell)?, next);
    let proven = analysis.verdict.map(|(best, value)| (best, Assessment::Proven(value)));
    let (best, had) = proven.unwrap_or_else(|| best_of(&analysis, cell, got));
    let proven = Judgement::proven(had.value(), got.value());
    let is_lost = matches!(got.value(), Some(Value::Loss { .. }));
    let least_drop = if is_lost { LOSING_DROP } else { DOUBTFUL_DROP };
    let is_doubtful = best != cell && had.expected() - got.expected() >= least_drop;
    let judgement = proven.unwrap_or(if is_doubtful { Judgement::Doubtful } else { Judgement::Ok });
    let is_ok = judgement == Judgement::Ok;
    // A missed win in one needs no proof of what came instead.
    let missed = had.value().filter(|value| *value == Value::Win { plies: Some(1) });
    let shown = got.value().filter(|_| is_lost || proven.is_some()).or(missed).filter(|_| !is_ok);
    Some(ReviewedMove {
        ply: game.history().len() + 1,
        mark: game.to_move(),
        cell,
        judgement,
        is_proven: proven.is_some(),
        had,
        got: if best == cell && got.value().is_none() { had } else { got },
        best,
        line: match is_ok {
            true => Vec::new(),
            false => game.line_from(best, had.value(), &meter.rest_of(limits)),
        },
        why: shown.and_then(|got| {
            Some(Blunder::of(game.position()?, cell, &[best], got).clause(game.labels()))
        }),
        is_turning_point: false,
    })
}

/// A move's worth, given that of the position after it. Of two guesses it gets the kinder.
fn hindsight(seen: Assessment, next: Option<Assessment>) -> Assessment {
    match (seen, next) {
        (Assessment::Proven(_), _) | (_, None) => seen,
        (_, Some(Assessment::Proven(value))) => Assessment::Proven(value.before_move()),
        (_, Some(next)) => {
            Assessment::Estimated(Estimate::new(seen.expected().max(-next.expected())))
        }
    }
}

/// The best move, and what the position is worth: proven by one win, or else only by every move.
fn best_of(analysis: &Analysis, played: Cell, got: Assessment) -> (Cell, Assessment) {
    let mut others = analysis.ranked().filter(|&(cell, _)| cell != played).peekable();
    let rival = others.peek().copied().filter(|rival| rival.1.merit() > got.merit());
    let (best, worth) = rival.unwrap_or((played, got));
    let is_settled = matches!(worth.value(), Some(Value::Win { .. }))
        || got.value().is_some() && others.all(|(_, other)| other.value().is_some());
    (best, if is_settled { worth } else { Assessment::Estimated(Estimate::new(worth.expected())) })
}
