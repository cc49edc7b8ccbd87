//! Other people's programs as players.

#[cfg_attr(target_family = "wasm", path = "no_child.rs")]
mod child;
mod codingame;
mod gomocup;
mod process;

pub use codingame::CodinGameBot;
pub use gomocup::GomocupBot;
pub use process::kill_all;

use super::players::{Forfeit, Move, Source};
use crate::game::{Cell, Grid};
use crate::system::text;

/// Two whole numbers with a comma or spaces between them.
pub(super) fn parse_pair(line: &str) -> Option<(i64, i64)> {
    let mut numbers =
        line.split([',', ' ', '\t']).filter(|word| !word.is_empty()).map(|word| word.parse().ok());
    let pair = numbers.next()?.zip(numbers.next()?);
    pair.filter(|_| numbers.next().is_none())
}

pub(super) fn cell_at(grid: Grid, (column, row): (i64, i64)) -> Option<Cell> {
    grid.at(column.try_into().ok()?, row.try_into().ok()?)
}

/// The move that a bot's `answer` names; `place` is its column and row, if it names any.
fn answered(
    grid: Grid,
    answer: &str,
    place: Option<(i64, i64)>,
    form: &str,
) -> Result<Move, Forfeit> {
    let refuse = |why: &str| Forfeit(format!("it answered {}, {why}", text::quote(answer)));
    let place = place.ok_or_else(|| refuse(&format!("not a move as {form}")))?;
    let cell = cell_at(grid, place).ok_or_else(|| refuse("an illegal move off the board"))?;
    Ok(Move { cell, source: Source::Exec })
}
