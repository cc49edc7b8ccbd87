//! Winning sets that are listed: reading them as people type them, and keeping them.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::game::{Cell, Grid, InputError, Labels, refusal};
use crate::system::{sheet, text};

const MAX_SETS: usize = 10_000;
const MAX_SET_CELLS: usize = 100;

/// Stands for a list of sets, so that rules stay a small value that can be copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SetsId(u32);

fn kept() -> MutexGuard<'static, Vec<&'static [Vec<Cell>]>> {
    static KEPT: Mutex<Vec<&[Vec<Cell>]>> = Mutex::new(Vec::new());
    KEPT.lock().unwrap_or_else(PoisonError::into_inner)
}

impl SetsId {
    /// The same for the same sets, in whatever order.
    pub fn of(grid: Grid, sets: Vec<Vec<Cell>>) -> Result<SetsId, InputError> {
        let sorted = sets.into_iter().map(|set| sorted(grid, set));
        let mut sets = sorted.collect::<Result<Vec<_>, _>>()?;
        sets.sort_unstable();
        sets.dedup();
        if sets.is_empty() {
            return Err(refusal!("there is no set here; write one a line, as in 1 2 3"));
        } else if sets.len() > MAX_SETS {
            return Err(refusal!("{} sets are more than the limit of {MAX_SETS}", sets.len()));
        }
        let mut kept = kept();
        let place = kept.iter().position(|known| **known == sets).unwrap_or(kept.len());
        if place == kept.len() {
            kept.push(sets.leak());
        }
        Ok(SetsId(place as u32))
    }

    pub fn sets(self) -> &'static [Vec<Cell>] {
        kept()[self.0 as usize]
    }
}

fn sorted(grid: Grid, mut set: Vec<Cell>) -> Result<Vec<Cell>, InputError> {
    set.sort_unstable();
    if !(1..=MAX_SET_CELLS).contains(&set.len()) {
        Err(refusal!("a set has from 1 to {MAX_SET_CELLS} cells, not {}", set.len()))
    } else if let Some(pair) = set.windows(2).find(|pair| pair[0] == pair[1]) {
        Err(refusal!("cell {} is in one set twice; name each cell once, as in 5 or B2", pair[0]))
    } else if let Some(cell) = set.last().filter(|cell| cell.number() > grid.area()) {
        Err(refusal!("cell {cell} is not on {grid}"))
    } else {
        Ok(set)
    }
}

/// A set a line, or any number in brackets. Titles, comments and the sets' own names are passed over.
pub fn parse(grid: Grid, typed: &str) -> Result<Vec<Vec<Cell>>, InputError> {
    let (mut sets, mut header) = (Vec::new(), None);
    let rows = joined_in_brackets(&text::fold(typed));
    if let [(number, first), rest @ ..] = &rows[..]
        && first.parse() == Ok(rest.len())
    {
        let cause = refusal!(
            "{first} could be a cell or the number of sets; take it out, or write {{{first}}}"
        );
        return Err(cause.on_line(*number));
    }
    for (number, row) in rows {
        let is_numbered = header.as_ref().is_some_and(is_numbering);
        match sets_in(grid, without_name(&row, is_numbered)) {
            Ok(more) => sets.extend(more),
            Err(_) if sets.is_empty() && is_heading(grid, &row) => {
                header = Some(sheet::Header::parse(&row))
            }
            Err(cause) if typed.contains('\n') => return Err(cause.on_line(number)),
            Err(cause) => return Err(cause),
        }
    }
    Ok(sets)
}

/// A row that starts with a bracket or a cell is a set with a mistake in it.
fn is_heading(grid: Grid, row: &str) -> bool {
    let first_word = row.split([' ', '\t', ',', ';']).next().unwrap_or(row);
    if row.starts_with(OPENING) || set(grid, first_word).is_ok() {
        return false;
    }
    let header = sheet::Header::parse(row);
    let is_letters = |name: &String| name.chars().all(char::is_alphabetic);
    sheet::is_title(row) || header.names.iter().all(is_letters)
}

/// Whether the first column counts or names the sets.
fn is_numbering(header: &sheet::Header) -> bool {
    let is_named = header.column(&["set", "name"]) == Some(0);
    header.separator.is_some() && (header.is_numbering(0) || is_named)
}

/// The numbered rows without their comments. A set that is printed a cell a line becomes one row.
fn joined_in_brackets(typed: &str) -> Vec<(usize, String)> {
    let (mut rows, mut is_open) = (Vec::<(usize, String)>::new(), false);
    for (number, row) in sheet::rows(typed) {
        let row = sheet::uncommented(row).trim();
        match rows.last_mut() {
            Some((_, last)) if is_open && !row.contains(OPENING) && last.ends_with(['[', ',']) => {
                last.push_str(row)
            }
            Some((_, last)) if is_open && row.starts_with(CLOSING) => last.push_str(row),
            _ => rows.push((number, row.to_owned())),
        }
        let last_bracket = row.rfind(|c| OPENING.contains(&c) || CLOSING.contains(&c));
        is_open = last_bracket.map_or(is_open, |at| row[at..].starts_with(OPENING));
    }
    rows
}

const OPENING: [char; 3] = ['{', '[', '('];
const CLOSING: [char; 3] = ['}', ']', ')'];

/// What follows `top row:`, `sets =`, `3.`, a bullet or the first field of a sheet.
fn without_name(row: &str, is_numbered: bool) -> &str {
    let after_number = row.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_counted = after_number.len() < row.len() && after_number.starts_with(['.', ')']);
    match row.rsplit_once([':', '=']) {
        Some((_, cells)) => cells,
        None if is_numbered => row.split_once(['\t', ',', ';', '|']).map_or(row, |(_, rest)| rest),
        None if is_counted && after_number[1..].starts_with([' ', '\t']) => &after_number[1..],
        None => row.strip_prefix("- ").or(row.strip_prefix("* ")).unwrap_or(row),
    }
}

fn sets_in(grid: Grid, row: &str) -> Result<Vec<Vec<Cell>>, InputError> {
    let pieces = row.split(|c| OPENING.contains(&c) || CLOSING.contains(&c));
    let pieces = pieces.filter(|piece| piece.contains(char::is_alphanumeric));
    let sets = pieces.map(|piece| divided(grid, piece)).collect::<Result<Vec<_>, _>>()?.concat();
    if sets.len() > 1 && !row.contains(['{', '[']) && sets.iter().all(|set| set.len() == 2) {
        return Err(refusal!(
            "these could be sets of two cells, or cells by row and column; write a set a line, with cells as in 5 or B2"
        ));
    }
    Ok(sets)
}

/// One set, or several if there are two kinds of separator, as in `1 2 3; 4 5 6`.
fn divided(grid: Grid, typed: &str) -> Result<Vec<Vec<Cell>>, InputError> {
    let separator = ['\t', '|', ';', ','].into_iter().find(|&sign| typed.trim().contains(sign));
    let groups = typed.split(|sign| Some(sign) == separator);
    let groups = groups.filter(|group| group.contains(char::is_alphanumeric));
    let sets: Vec<_> =
        groups.map(|group| set(grid, group)).collect::<Result<_, _>>().unwrap_or_default();
    match sets.iter().filter(|set| set.len() > 1).count() {
        0 => Ok(vec![set(grid, typed)?]),
        longer if longer == sets.len() => Ok(sets),
        _ => Err(refusal!(
            "this could be one set or several; write a set a line, with one kind of separator"
        )),
    }
}

fn set(grid: Grid, typed: &str) -> Result<Vec<Cell>, InputError> {
    let words = typed.split([' ', '\t', ',', ';', '|', '"', '\'']).filter(|word| !word.is_empty());
    // A spreadsheet writes 5 as 5.0.
    let mut words: Vec<String> = words.map(|word| word.trim_end_matches(".0").to_owned()).collect();
    if let Some(range) =
        words.iter().find(|word| word.matches('-').count() == 1 || word.contains(".."))
    {
        return Err(refusal!(
            "{} could be two cells or all between them; list each cell",
            text::quote(range)
        ));
    }
    // With nine cells, 123 is three of them.
    if let [digits] = &words[..]
        && grid.area() <= 9
        && digits.bytes().all(|byte| byte.is_ascii_digit())
    {
        words = digits.chars().map(String::from).collect();
    }
    sorted(grid, Labels::from(grid).parse_moves(&words.join(" "))?)
}
