//! Going through a game: which moves threw a result away, and which look doubtful.

use super::{Analysis, Blunder};
use crate::game::{Cell, Game, InputError, Mark, Value, refusal};
use crate::search::{Assessment, Estimate};
use crate::system::limits::{Limits, Meter};

/// A move that gives up so much of the expected result, which runs from -1 to 1, is doubtful.
const DOUBTFUL_DROP: f64 = 0.4;
/// The same for a move that is proven to lose: from a hopeless position it is not to blame.
const LOSING_DROP: f64 = 0.1;
/// A game whose expected result is nearer to a draw than this stands level.
const LEVEL: f64 = 0.1;
/// A side that is this far behind has little left to lose, so a fall beyond it turns nothing.
const HOPELESS: f64 = 0.5;
/// The share of a position's time for its analysis; the rest is for the line.
const ANALYSIS_SHARE: f64 = 0.87;

/// What a review makes of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    Ok,
    ThrewWin,
    ThrewDraw,
    /// An estimate; the others that find fault are proven.
    Doubtful,
}

impl Judgement {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        ["ok", "threw_win", "threw_draw", "doubtful"][self as usize]
    }

    /// What the values of a position and of the move made in it prove, if anything.
    pub(super) fn proven(had: Option<Value>, got: Option<Value>) -> Option<Judgement> {
        match (had, got) {
            (Some(Value::Loss { .. }), _) | (_, Some(Value::Win { .. })) => Some(Judgement::Ok),
            (Some(Value::Win { .. }), Some(_)) => Some(Judgement::ThrewWin),
            (Some(Value::Draw), Some(Value::Draw)) => Some(Judgement::Ok),
            (Some(Value::Draw), Some(Value::Loss { .. })) => Some(Judgement::ThrewDraw),
            _ => None,
        }
    }
}

/// A move of a game, beside the best one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// From 1.
    pub ply: usize,
    pub mark: Mark,
    pub cell: Cell,
    pub judgement: Judgement,
    pub is_proven: bool,
    /// What the position and the move were worth to the mover.
    pub had: Assessment,
    pub got: Assessment,
    pub best: Cell,
    /// The play expected from `best` on; empty if the move is ok.
    pub line: Vec<Cell>,
    /// Such as "did not block C1", where a glance shows it.
    pub why: Option<String>,
    /// Whether the game turned here. It does so once, unless no move changed how it stands.
    pub is_turning_point: bool,
}

impl ReviewedMove {
    /// X's expected result after the move, from -1 to 1.
    pub fn balance(&self) -> f64 {
        0.0 + if self.mark == Mark::X { self.got.expected() } else { -self.got.expected() }
    }
}

impl Game {
    /// A sentence that names the turning point of its review, or says why there is none.
    pub fn turning_point(&self, moves: &[ReviewedMove]) -> String {
        let Some(place) = moves.iter().position(|found| found.is_turning_point) else {
            return match behind(moves) {
                Some(mark) => format!("The game never turned: {mark} was behind from the start."),
                None => "The game never turned: it stayed level.".to_owned(),
            };
        };
        let ReviewedMove { ply, mark, cell, best, had, judgement, .. } = moves[place];
        let [before, after] = [had.expected(), outlook_after(moves, place)]
            .map(|expected| (100.0 * expected).round() as i32);
        let what = match judgement {
            Judgement::ThrewWin => "it threw away a win".to_owned(),
            Judgement::ThrewDraw => "it threw away the draw".to_owned(),
            _ if after <= -100 => format!("{mark} fell from about {before:+} to a proven loss"),
            _ => format!("by estimate, {mark} fell from {before:+} to {after:+}"),
        };
        let [played, better] = [cell, best].map(|cell| self.labels().name(cell));
        let advice = if best == cell { String::new() } else { format!(" Try {better} there.") };
        format!("The turning point is move {ply}, {mark}'s {played}: {what}.{advice}")
    }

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
        if let Some(place) = turning_point(&reviewed) {
            reviewed[place].is_turning_point = true;
        }
        reviewed
    }
}

/// At the end; `None` if the game ends level.
fn behind(moves: &[ReviewedMove]) -> Option<Mark> {
    let balance = moves.last()?.balance();
    (balance.abs() >= LEVEL).then_some(if balance < 0.0 { Mark::X } else { Mark::O })
}

/// The steepest fall of the side that ends up behind, since it last stood level. In a game that
/// ends level it is the steepest of either side.
fn turning_point(moves: &[ReviewedMove]) -> Option<usize> {
    let behind = behind(moves);
    let is_behind = |place: &usize| Some(moves[*place].mark) == behind;
    let was_level = |place: &usize| moves[*place].had.expected() > -LEVEL;
    let since = (0..moves.len()).filter(is_behind).rfind(was_level).unwrap_or(0);
    let fall = |place: usize, floor: f64| {
        moves[place].had.expected().max(floor) - outlook_after(moves, place).max(floor)
    };
    let places = (since..moves.len()).filter(|place| behind.is_none() || is_behind(place));
    let steepest = |floor| {
        let falling = places.clone().filter(|&place| fall(place, floor) > 0.0);
        falling.max_by(|&a, &b| fall(a, floor).total_cmp(&fall(b, floor)))
    };
    steepest(-HOPELESS).or_else(|| steepest(-1.0))
}

/// A mover's expected result at its next turn, or sooner if the move showed it to be worse.
/// A search often sees the harm of a move only once it has been answered.
fn outlook_after(moves: &[ReviewedMove], place: usize) -> f64 {
    let answered = moves.get(place + 1).map(|answer| -answer.got.expected());
    let later = moves.get(place + 2).map(|next| next.had.expected()).or(answered);
    later.into_iter().fold(moves[place].got.expected(), f64::min)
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
