//! Going through a game: which moves threw a result away, and which look doubtful.

use super::{Analysis, Analyst};
use crate::game::{Cell, DeadDraw, Game, Mark, Value};
use crate::search::{Assessment, Estimate};
use crate::system::budget::{Budget, Meter};

/// A move that gives up so much of the expected result, which runs from -1 to 1, is doubtful.
const DOUBTFUL_DROP: f64 = 0.4;
/// The same for a move that is proven to lose: from a hopeless position it is not to blame.
const LOSING_DROP: f64 = 0.1;
/// The share of a position's time for proving its value, and then of the rest for its moves.
const PROOF_SHARE: f64 = 0.35;
const MOVES_SHARE: f64 = 0.8;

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
}

impl ReviewedMove {
    /// X's expected result after the move, from -1 to 1.
    pub fn balance(&self) -> f64 {
        0.0 + if self.mark == Mark::X { expected(self.got) } else { -expected(self.got) }
    }
}

fn expected(assessment: Assessment) -> f64 {
    match assessment {
        Assessment::Proven(value) => value.rank().signum().into(),
        Assessment::Estimated(estimate) => estimate.expected(),
    }
}

/// Every move of a game, with `budget` for each. `progress` hears the share done, from 0 to 1.
pub fn review<G: Game>(
    game: &G,
    analyst: &mut dyn Analyst<G>,
    budget: &Budget,
    progress: &dyn Fn(f64),
) -> Vec<ReviewedMove> {
    let (mut position, mut reviewed) = (played_out(game), Vec::<ReviewedMove>::new());
    // From the end, so that what is proven of a position counts for the move that led to it.
    while let Some(cell) = position.undo().filter(|_| !budget.stop.is_set()) {
        let next = reviewed.last().map(|next| next.had);
        reviewed.extend(review_move(&position, cell, next, analyst, budget));
        progress(reviewed.len() as f64 / game.history().len() as f64);
    }
    reviewed.reverse();
    reviewed
}

/// The same game, in which a dead draw still has moves to value.
pub(super) fn played_out<G: Game>(game: &G) -> G {
    let mut replay = game.restarted(game.mover_at(0), DeadDraw::PlaysOn);
    game.history().iter().try_for_each(|&cell| replay.play(cell)).map_or(game.clone(), |()| replay)
}

/// `next` is what the position after the move is worth to the other side.
fn review_move<G: Game>(
    position: &G,
    cell: Cell,
    next: Option<Assessment>,
    analyst: &mut dyn Analyst<G>,
    budget: &Budget,
) -> Option<ReviewedMove> {
    let (meter, is_solved) = (Meter::start(budget), analyst.exact(position).is_some());
    let proof = (!is_solved).then(|| analyst.solve(position, &budget.with_time_share(PROOF_SHARE)));
    let analysis = analyst.analyze(position, &meter.rest_of(budget).with_time_share(MOVES_SHARE));
    let got = hindsight(analysis.of_move(cell)?, next);
    let proven = proof.and_then(|proof| proof.best.zip(proof.value.map(Assessment::Proven)));
    let (best, had) = proven.unwrap_or_else(|| best_of(&analysis, cell, got));
    let proven = Judgement::proven(had.value(), got.value());
    let is_lost = matches!(got.value(), Some(Value::Loss { .. }));
    let least_drop = if is_lost { LOSING_DROP } else { DOUBTFUL_DROP };
    let is_doubtful = best != cell && expected(had) - expected(got) >= least_drop;
    let judgement = proven.unwrap_or(if is_doubtful { Judgement::Doubtful } else { Judgement::Ok });
    let is_ok = judgement == Judgement::Ok;
    Some(ReviewedMove {
        ply: position.history().len() + 1,
        mark: position.to_move(),
        cell,
        judgement,
        is_proven: proven.is_some(),
        had,
        got: if best == cell && got.value().is_none() { had } else { got },
        best,
        line: match is_ok {
            true => Vec::new(),
            false => analyst.line(position, best, had.value(), &meter.rest_of(budget)),
        },
        why: got
            .value()
            .filter(|_| !is_ok && (is_lost || proven.is_some()))
            .and_then(|got| analyst.fault(position, cell, best, got)),
    })
}

/// A move's worth, given that of the position after it. Of two guesses it gets the kinder.
fn hindsight(seen: Assessment, next: Option<Assessment>) -> Assessment {
    match (seen, next) {
        (Assessment::Proven(_), _) | (_, None) => seen,
        (_, Some(Assessment::Proven(value))) => Assessment::Proven(value.before_move()),
        (_, Some(next)) => {
            Assessment::Estimated(Estimate::new(expected(seen).max(-expected(next))))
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
    (best, if is_settled { worth } else { Assessment::Estimated(Estimate::new(expected(worth))) })
}
