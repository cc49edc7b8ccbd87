//! What one line of a record is: a setting, moves, or words.

use super::saved::TITLE;
use super::tags::{has_choice, tag};
use crate::game::{FiveRule, Grid, Mark, Variant, is_yes};
use crate::play::Seat;
use crate::system::{sheet, text};

pub const KEYS: &str = "game, size, win, sets, wrap, maker-breaker, misere, marks, rule, swap2, drawn-boards, \
                    won-boards, tiebreak, play-out, first, board, to-move, x, o, resigned, forfeited, drawn, moves";
/// Titles that look like settings, as `Round: 3` does.
const HEADINGS: [&str; 9] =
    ["round", "puzzle", "problem", "date", "table", "result", "winner", "black", "white"];

#[derive(Clone, Copy)]
pub enum Line<'a> {
    /// Our own first line.
    Header,
    Setting(&'static str, &'a str),
    /// Or a tag, such as `[Event "Club night"]`.
    Title,
    Moves(&'a str),
    /// Words among moves, or a mistyped setting.
    Doubtful,
}

impl Line<'_> {
    pub fn of(line: &str) -> Line<'_> {
        match setting(line) {
            Some(("moves", moves)) => Line::Moves(moves),
            Some((key, value)) => Line::Setting(key, value),
            None if version_in(line).is_some() => Line::Header,
            None if tag(line).is_some() => Line::Title,
            None if is_mistyped_setting(line) => Line::Doubtful,
            None if !text::has_word(line) || has_choice(line) => Line::Moves(line),
            None if sheet::is_title(line) => Line::Title,
            None => Line::Doubtful,
        }
    }
}

/// Whether a line could name a game or a player.
pub fn is_name(line: &str) -> bool {
    line.contains(char::is_alphabetic)
        && !matches!(Line::of(line), Line::Header | Line::Setting(..))
}

/// `None` for a line that is blank but for its comment.
pub fn kind_of(line: &str) -> Option<Line<'_>> {
    Some(split_comment(line).0.trim()).filter(|content| !content.is_empty()).map(Line::of)
}

pub fn version_in(line: &str) -> Option<String> {
    let words = text::fold(line).split_whitespace().collect::<Vec<_>>().join(" ");
    Some(words.strip_prefix(TITLE)?.trim_matches([' ', 'v', ',', ';', ':']).to_owned())
}

/// A forfeit's reason and a program's command may hold any sign, so they run to the line's end.
pub fn split_comment(line: &str) -> (&str, Option<&str>) {
    let content = match setting(line.trim()) {
        Some(("forfeited", _)) => line,
        Some(("x" | "o", seat)) if seat.starts_with("exec") => line,
        _ => sheet::uncommented(line),
    };
    let comment = &line[content.len()..];
    (content, comment.strip_prefix('#').or(comment.strip_prefix("//")))
}

/// Splits `key: value`, `key = value` or `key value`, and folds the key.
fn split_key(line: &str) -> (String, &str) {
    let (key, value) = line.split_once(is_between).unwrap_or((line, ""));
    (text::fold(key).replace('_', "-").replace('è', "e"), value.trim_start_matches(is_padding))
}

fn is_between(c: char) -> bool {
    c.is_whitespace() || ":：=,;".contains(c)
}

fn is_padding(c: char) -> bool {
    is_between(c) || c == '"'
}

fn setting(line: &str) -> Option<(&'static str, &str)> {
    let (key, value) = split_key(line);
    let key = KEYS.split(", ").find(|known| *known == key)?;
    let value = if key == "forfeited" { value } else { value.trim_end_matches(is_padding) };
    let is_something_else = match key {
        // They are columns too.
        "x" | "o" => value.starts_with(|c: char| c.is_ascii_digit()),
        // "Game 2" and "Game: Ann against Bob" are titles.
        "game" if Variant::named(value).is_none() => {
            !line.contains([':', '=']) || value.contains(' ')
        }
        "board" => !value.contains('/'),
        // So are "Marks for round 2" and "Wrap up".
        "sets" | "wrap" | "maker-breaker" | "misere" | "marks" => {
            text::has_word(value) && is_yes(key, value).is_err() && !line.contains([':', '='])
        }
        "rule" => value.parse::<FiveRule>().is_err() && !line.contains([':', '=']),
        "swap2" | "drawn" => !line.contains([':', '=']),
        _ => false,
    };
    (!is_something_else).then_some((key, value))
}

/// Such as `sise 4` or `rules: renju`, which as a title would leave the game with the wrong rules.
fn is_mistyped_setting(line: &str) -> bool {
    let (key, value) = split_key(line);
    let is_size = value.parse::<Grid>().is_ok();
    let is_value = is_size
        || value.parse::<Mark>().is_ok()
        || value.parse::<Seat>().is_ok()
        || Variant::named(value).is_some();
    let is_like_size = key.len() <= 5 && "size".chars().filter(|&c| key.contains(c)).count() >= 3;
    let is_labelled = line.contains([':', '=']) && !HEADINGS.contains(&key.as_str());
    is_like_size && is_size || is_labelled && (is_value || key.starts_with("rule"))
}
