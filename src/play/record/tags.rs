//! What a list of moves from a site says beside its moves: tags, Swap2's choice, passes, and the result.

use super::{Assumed, Listed, Record};
use crate::game::{FiveRule, Grid, InputError, Mark, Rules, Variant, refusal};
use crate::play::{Choice, Concession, Swap2};
use crate::system::text;

/// The first player's points and the second's, or a game that goes on.
pub const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];
/// PlayOK's number for gomoku, in which exactly five win.
const PLAYOK_GOMOKU: &str = "61";
/// Stands for a turn in which a player put no stone down.
const NO_STONE: &str = "--";

/// The name and the value of a line such as `[Event "Club night"]`.
pub fn tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.strip_prefix('[')?.strip_suffix("\"]")?.split_once('"')?;
    name.starts_with(char::is_alphabetic).then(|| (name.trim(), value))
}

/// The game that a tag makes of the one assumed.
pub fn variant(name: &str, value: &str, assumed: &Assumed) -> Result<Variant, InputError> {
    let usual = if assumed.names_a_game() { assumed.variant.grid() } else { Rules::GOMOKU.grid() };
    let (grid, rule): (Grid, _) = match (text::fold(name).as_str(), value.split_once(',')) {
        ("gametype", Some((PLAYOK_GOMOKU, size))) => {
            (size.split(',').next().unwrap_or(size).parse()?, Some(FiveRule::Standard))
        }
        ("gametype", Some(_)) => {
            return Err(refusal!(
                "the GameType {} is not played here; gomoku is 61",
                text::quote(value)
            ));
        }
        ("rule" | "rules" | "variant", _) => (usual, assumed.rule_named(value)?),
        _ => return Ok(assumed.variant),
    };
    assumed.five_in_a_row(grid, rule).map(Variant::Line)
}

fn is_choice(word: &str) -> bool {
    word == NO_STONE || matches!(word.parse(), Ok(Choice::Black | Choice::White))
}

/// Whether a line holds moves and a choice among them, as in `2. i8 white 3. -- i9`.
pub fn has_choice(line: &str) -> bool {
    let words = || line.split_whitespace();
    words().any(is_choice)
        && words().any(|word| word.ends_with('.'))
        && words().all(|word| is_choice(word) || !text::has_word(word))
}

type Numbered<'a> = (usize, &'a str);

/// A list of moves, taken apart.
#[derive(Default)]
pub struct Turns<'a> {
    /// The text that names the stones.
    pub stones: Vec<Numbered<'a>>,
    pub swap2: Option<Swap2>,
    /// How many stones come before each pass.
    pub passes: Vec<usize>,
}

impl<'a> Turns<'a> {
    pub fn of(lines: &[Numbered<'a>], black: Mark) -> Result<Turns<'a>, InputError> {
        if !lines.iter().any(|(_, line)| has_choice(line)) {
            return Ok(Turns { stones: lines.to_vec(), ..Turns::default() });
        }
        let words = lines.iter().flat_map(|&(number, line)| {
            line.split_whitespace()
                .filter(|word| !word.ends_with('.'))
                .map(move |word| (number, word))
        });
        let mut turns = Turns::default();
        for (number, word) in words {
            let stones = turns.stones.len();
            if let Ok(choice) = word.parse() {
                let misplaced = refusal!("in Swap2, {word} is chosen after 3 or 5 stones");
                turns.swap2 =
                    Some(Swap2::chosen(stones, choice, black).ok_or(misplaced.on_line(number))?);
            } else if word == NO_STONE {
                turns.passes.push(stones);
            } else {
                turns.stones.push((number, word));
            }
        }
        // Beside the choice it only keeps the players' columns in step.
        turns.passes.retain(|&stones| turns.swap2.is_none_or(|swap2| swap2.stones() != stones));
        Ok(turns)
    }
}

/// In our games the sides take turns, so what comes before a pass becomes the starting board.
pub fn after_passes((record, mut moves): Listed, passes: &[usize]) -> Result<Listed, InputError> {
    let Some(&last) = passes.last() else { return Ok((record, moves)) };
    let (black, grid) = (record.first, record.variant.grid());
    let mover = |stone| black.after_turns(stone + passes.partition_point(|&pass| pass <= stone));
    let mut marks = vec![None; grid.area()];
    for (stone, (line, cell)) in moves.drain(..last.min(moves.len())).enumerate() {
        if marks[cell.index()].replace(mover(stone)).is_some() {
            return Err(refusal!("a move is on a cell that is taken").on_line(line));
        }
    }
    let record = Record { first: mover(last), swap2: None, ..record };
    Ok((record.with_set_up(&marks, black)?, moves))
}

/// How a game that `opener` began has ended, by one of the [`RESULTS`].
pub fn ending(result: &str, opener: Mark) -> Option<Concession> {
    match result {
        "1-0" => Some(Concession::Resigned(opener.other())),
        "0-1" => Some(Concession::Resigned(opener)),
        "1/2-1/2" => Some(Concession::Drawn),
        _ => None,
    }
}
