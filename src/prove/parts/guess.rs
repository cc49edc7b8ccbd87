//! What a plan takes for granted. Guessing it takes a while, so it is kept in the folder of the parts.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::PartError;
use super::families::{Family, families};
use crate::automaton::proof::Start;
use crate::game::{Cell, Position, Rules, Value};
use crate::prove::{Prover, Wanted, hold};
use crate::search::{Estimate, estimate_each};
use crate::system::cache::Cache;
use crate::system::limits::{Limits, Meter};
use crate::system::{file, text};
use crate::tactics::heaviest;

/// The nodes for guessing what a position is worth, by proof and again by estimate.
const GUESS_NODES: u64 = 1 << 18;
/// A side that is expected to do at least so well, from -1 to 1, is taken to win.
const WINNING: f64 = 0.5;

/// The result to prove, for the side to move.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Aim {
    Win,
    Draw,
    Loss,
}

/// It depends on the position alone, so every machine makes the same one. Cells count from 1.
#[derive(Clone, Serialize, Deserialize)]
pub struct Guess {
    position: Subject,
    pub aim: Aim,
    /// The first move of the side to move.
    pub opening: Option<usize>,
    /// The replies to the opponent's first moves, in a plan that goes so deep.
    pub replies: BTreeMap<usize, usize>,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Subject {
    size: [usize; 2],
    win: usize,
    mover: Vec<usize>,
    waiter: Vec<usize>,
    /// Those of a game that is not plain, and in Maker-Breaker whether Breaker is to move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rules: Option<String>,
}

impl Subject {
    fn of(position: &Position) -> Subject {
        let (Start { mover, waiter, mover_breaks }, rules) =
            (Start::of(position), position.rules());
        let [mover, waiter] =
            [mover, waiter].map(|cells| cells.iter().map(|c| c.number()).collect());
        let mut settings = rules.settings();
        settings.extend(mover_breaks.then(|| ("to-move", "breaker".to_owned())));
        let settings = settings.iter().map(|(key, value)| format!("{key}: {value}\n"));
        let named = (!rules.is_plain()).then(|| settings.collect());
        Subject { size: rules.grid().sides(), win: rules.win(), mover, waiter, rules: named }
    }
}

impl Guess {
    pub const FILE: &str = "plan.json";

    /// `None` if the meter runs out. That of an empty board is made once for the whole run.
    pub fn of(position: &Position, meter: &mut Meter) -> Option<Guess> {
        static KEPT: Cache<Rules, Guess> = Cache::new();
        if !Start::of(position).is_empty() {
            return Guess::anew(position, meter);
        }
        let kept =
            KEPT.get_or_make(position.rules(), || Guess::anew(position, meter).map(Arc::new));
        kept.as_deref().cloned()
    }

    fn anew(position: &Position, meter: &mut Meter) -> Option<Guess> {
        let (aim, opening) = aim_and_opening(position, meter);
        // Past this size a draw is by a shield if at all, and more parts would only multiply it.
        let is_deep =
            aim == Aim::Draw && position.is_blank() && position.grid().area() <= hold::MAX_CELLS;
        let firsts = if is_deep { families(position) } else { Vec::new() };
        let reply = |images: &Family| {
            let block = first_block(&position.after(images[0].0), &mut meter.clone())?;
            Some((images[0].0.number(), block.number()))
        };
        let replies = firsts.par_iter().filter_map(reply).collect();
        let (position, opening) = (Subject::of(position), opening.map(Cell::number));
        (!meter.is_spent()).then_some(Guess { position, aim, opening, replies })
    }

    pub fn aiming(&self, aim: Aim, opening: Option<usize>) -> Guess {
        Guess { aim, opening, ..self.clone() }
    }

    pub fn load(path: &Path, position: &Position) -> Result<Guess, PartError> {
        let damaged = |cause: String| PartError::DamagedPlan(path.to_owned(), cause);
        let saved = text::read_text(path, 1 << 24).map_err(|cause| damaged(cause.to_string()))?;
        let guess: Guess =
            serde_json::from_str(&saved).map_err(|cause| damaged(cause.to_string()))?;
        match guess.position == Subject::of(position) {
            true => Ok(guess),
            false => Err(PartError::ForeignPlan(path.to_owned(), position.rules())),
        }
    }

    pub fn save(&self, path: &Path) -> Result<(), PartError> {
        let write = || file::save(path, &serde_json::to_vec(self)?);
        write().map_err(|cause| PartError::Unwritable(path.to_owned(), cause))
    }
}

fn aim_and_opening(position: &Position, meter: &mut Meter) -> (Aim, Option<Cell>) {
    if position.is_blank() && position.rules().is_plain() {
        let aim = if position.rules().is_first_player_win() { Aim::Win } else { Aim::Draw };
        return (aim, Some(position.grid().centre()));
    }
    let limits = Limits::default().nodes(GUESS_NODES);
    let mut prover = Prover::new(position, Wanted::Verdicts, &limits);
    if let Some(verdict) = meter.capped(GUESS_NODES, |meter| prover.prove(position, meter)) {
        let aim = match verdict.value {
            Value::Win { .. } => Aim::Win,
            Value::Draw => Aim::Draw,
            Value::Loss { .. } => Aim::Loss,
        };
        return (aim, verdict.best);
    }
    let cells = heaviest(position, usize::MAX, 0);
    let estimates =
        meter.capped(GUESS_NODES, |meter| estimate_each(position, &cells, &limits, meter));
    let expected = estimates.into_iter().map(Estimate::expected);
    match cells.into_iter().zip(expected).rev().max_by(|a, b| a.1.total_cmp(&b.1)) {
        Some((cell, WINNING..)) => (Aim::Win, Some(cell)),
        Some((_, expected)) if expected <= -WINNING => (Aim::Loss, None),
        best => (Aim::Draw, first_block(position, meter).or(best.map(|(cell, _)| cell))),
    }
}

fn first_block(position: &Position, meter: &mut Meter) -> Option<Cell> {
    hold::for_position(position, position.to_move(), Wanted::Verdicts, &Limits::default())?
        .likeliest_block(meter)
}
