//! What both protocols share: a program that is asked for moves, and reading its answers.

use super::Process;
use crate::game::{Cell, Game, Grid};
use crate::play::{Choice, Duty, Forfeit, Move, Source};
use crate::system::text;

pub trait Bot: Send {
    /// A move in an unfinished game.
    fn choose(&mut self, game: &Game) -> Result<Move, Forfeit>;

    /// Its choice in Swap2, if one is due, and the stones that it then puts down.
    fn swap2(&mut self, _: &Game, _: Duty) -> Result<(Option<Choice>, Vec<Cell>), Forfeit> {
        Err(Forfeit("its protocol has no Swap2".to_owned()))
    }

    /// Readies it for another game, as cheaply as its protocol allows.
    fn start_again(&mut self) -> Result<(), Forfeit>;

    fn process(&mut self) -> &mut Process;
}

/// Two whole numbers with a comma or spaces between them.
pub fn parse_pair(line: &str) -> Option<(i64, i64)> {
    parse_pairs(line).filter(|pairs| pairs.len() == 1)?.pop()
}

/// The places in a line such as `7,7 8, 9`; `None` if it holds anything else.
pub fn parse_pairs(line: &str) -> Option<Vec<(i64, i64)>> {
    let words = line.split([',', ' ', '\t']).filter(|word| !word.is_empty());
    let numbers: Vec<i64> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let (pairs, []) = numbers.as_chunks() else { return None };
    Some(pairs.iter().map(|&[column, row]| (column, row)).collect())
}

/// A cell as `x,y`.
pub fn place(grid: Grid, cell: Cell) -> String {
    format!("{},{}", grid.locate(cell).0, grid.locate(cell).1)
}

pub fn cell_at(grid: Grid, (column, row): (i64, i64)) -> Option<Cell> {
    grid.at(column.try_into().ok()?, row.try_into().ok()?)
}

/// The move that a bot's `answer` names; `place` is its column and row, if it names any.
pub fn answered(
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
