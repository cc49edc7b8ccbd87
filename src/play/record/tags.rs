//! What a list of moves from a site says beside its moves: tags, Swap2's choice, and the result.

use super::Assumed;
use crate::game::{FiveRule, Grid, InputError, Mark, Rules, Variant, refusal};
use crate::play::{Choice, Concession, Swap2};
use crate::system::text;

/// The first player's points and the second's, or a game that goes on.
pub const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];
/// PlayOK's number for gomoku, in which exactly five win.
const PLAYOK_GOMOKU: &str = "61";
/// Fills a place in the list. It is no pass: the stones still alternate.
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

/// The text that names a list's stones, and the opening that its choice shows.
pub fn stones<'a>(
    lines: &[Numbered<'a>],
    black: Mark,
) -> Result<(Vec<Numbered<'a>>, Option<Swap2>), InputError> {
    if !lines.iter().any(|(_, line)| has_choice(line)) {
        return Ok((lines.to_vec(), None));
    }
    let (mut stones, mut swap2) = (Vec::new(), None);
    for &(number, line) in lines {
        for word in line.split_whitespace().filter(|&word| word != NO_STONE && !word.ends_with('.'))
        {
            if let Ok(choice) = word.parse() {
                let misplaced = refusal!("in Swap2, {word} is chosen after 3 or 5 stones");
                swap2 = Some(
                    Swap2::chosen(stones.len(), choice, black).ok_or(misplaced.on_line(number))?,
                );
            } else {
                stones.push((number, word));
            }
        }
    }
    Ok((stones, swap2))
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
