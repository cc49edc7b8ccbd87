//! The move at which a game turned, even if no move was bad enough to be marked.

use super::{Judgement, ReviewedMove};
use crate::game::{Game, Mark};

/// A game whose expected result is nearer to a draw than this stands level.
const LEVEL: f64 = 0.1;
/// A side that is this far behind has little left to lose, so a fall beyond it turns nothing.
const HOPELESS: f64 = 0.5;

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
}

/// At the end; `None` if the game ends level.
fn behind(moves: &[ReviewedMove]) -> Option<Mark> {
    let balance = moves.last()?.balance();
    (balance.abs() >= LEVEL).then_some(if balance < 0.0 { Mark::X } else { Mark::O })
}

/// The steepest fall of the side that ends up behind, since it last stood level. In a game that
/// ends level it is the steepest of either side.
pub fn find(moves: &[ReviewedMove]) -> Option<usize> {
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
