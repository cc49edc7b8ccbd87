//! A record's lines, sorted into games, and each game's into settings, moves and remarks.

use super::line::{KEYS, Line, kind_of, split_comment, version_in};
use super::saved::VERSIONS;
use super::tags::{RESULTS, tag};
use crate::game::{InputError, refusal};
use crate::system::text;

/// The most lines between a game's first title and its moves.
const MOST_TITLES: usize = 100;

/// One game's lines, sorted into settings and moves, each with its line number.
#[derive(Default)]
pub struct Fields<'a> {
    pub has_header: bool,
    settings: Vec<(&'static str, usize, &'a str)>,
    pub moves: Vec<(usize, &'a str)>,
    /// Titles and comments.
    pub remarks: Vec<(usize, &'a str)>,
    /// The tags among those, each with its name and value.
    pub tags: Vec<(usize, &'a str, &'a str)>,
    /// As in `1-0`: from the end of the moves, or else from a tag.
    pub result: Option<&'a str>,
}

impl<'a> Fields<'a> {
    pub fn of_each_game(text: &'a str) -> Vec<Result<Fields<'a>, InputError>> {
        let lines: Vec<(usize, &str)> = (1..).zip(text.lines()).collect();
        let kinds: Vec<Option<Line>> = lines.iter().map(|(_, line)| kind_of(line)).collect();
        let (mut starts, mut has_moves) = (vec![0], false);
        for (index, kind) in kinds.iter().enumerate() {
            let starts_game = match kind {
                Some(Line::Header) => has_moves,
                Some(Line::Title) => {
                    has_moves && stands_apart(&lines, index) && starts_anew(&kinds[index..])
                }
                _ => false,
            };
            starts.extend(starts_game.then_some(index));
            has_moves = has_moves && !starts_game || matches!(kind, Some(Line::Moves(_)));
        }
        let ends = starts.iter().skip(1).copied().chain([lines.len()]);
        let read = |(&start, end)| Fields::read(&lines[start..end], &kinds[start..end]);
        starts.iter().zip(ends).map(read).collect()
    }

    fn read(
        lines: &[(usize, &'a str)],
        kinds: &[Option<Line<'a>>],
    ) -> Result<Fields<'a>, InputError> {
        let mut fields = Fields::default();
        let header = kinds.iter().position(|kind| matches!(kind, Some(Line::Header)));
        for (index, &(number, line)) in lines.iter().enumerate() {
            let (content, comment) = split_comment(line);
            let is_above_header = header.is_some_and(|header| index < header);
            if let Some(kind) = kinds[index] {
                let is_title = matches!(kind, Line::Title)
                    && (fields.is_empty() || stands_apart(lines, index));
                let added = fields.add(number, content.trim(), kind, is_title || is_above_header);
                added.map_err(|cause| cause.on_line(number))?;
            }
            fields.remarks.extend(comment.map(|comment| (number, comment)));
        }
        match fields.is_empty() {
            true => Err(refusal!("this is not a game record: it has no settings and no moves")),
            false => Ok(fields),
        }
    }

    fn is_empty(&self) -> bool {
        !self.has_header && self.settings.is_empty() && self.moves.is_empty()
    }

    fn add(
        &mut self,
        number: usize,
        line: &'a str,
        kind: Line<'a>,
        may_be_remark: bool,
    ) -> Result<(), InputError> {
        match kind {
            Line::Header => match version_in(line)
                .filter(|version| !VERSIONS.contains(&version.trim_start_matches('0')))
            {
                Some(version) => {
                    return Err(refusal!(
                        "record format {}, but this program reads formats 1 and 2: upgrade it",
                        text::quote(&version)
                    ));
                }
                None => self.has_header = true,
            },
            Line::Setting(key, _) if self.has(key) => {
                return Err(refusal!("{key} is given twice; remove one"));
            }
            Line::Setting(key, value) => self.settings.push((key, number, value)),
            Line::Moves(moves) => {
                let (before, last) = moves.rsplit_once(char::is_whitespace).unwrap_or(("", moves));
                let has_result = RESULTS.contains(&last);
                self.moves.push((number, if has_result { before } else { moves }));
                self.remarks.extend(has_result.then_some((number, last)));
                self.result = has_result.then_some(last).or(self.result);
            }
            _ if may_be_remark => {
                self.remarks.push((number, line));
                self.tags.extend(tag(line).map(|(name, value)| (number, name, value)));
                let result = tag(line).filter(|(name, _)| name.eq_ignore_ascii_case("result"));
                self.result = self.result.or(result.map(|(_, value)| value));
            }
            Line::Title | Line::Doubtful => {
                return Err(refusal!(
                    "{} is neither a setting ({KEYS}) nor moves; start a comment with #",
                    text::quote(line)
                ));
            }
        }
        Ok(())
    }

    pub fn has(&self, key: &str) -> bool {
        self.settings.iter().any(|setting| setting.0 == key)
    }

    /// A refusal with the line of the setting that caused it.
    pub fn on_line_of(&self, key: &str, cause: InputError) -> InputError {
        let line = self.settings.iter().find(|setting| setting.0 == key).map(|setting| setting.1);
        line.into_iter().fold(cause, InputError::on_line)
    }

    pub fn get<T>(
        &self,
        key: &str,
        parse: impl Fn(&str) -> Result<T, InputError>,
    ) -> Result<Option<T>, InputError> {
        let found = self.settings.iter().find(|setting| setting.0 == key);
        found.map(|&(_, line, value)| parse(value).map_err(|cause| cause.on_line(line))).transpose()
    }
}

/// Whether a title is a tag, or has a blank line above it. A typo after a move makes no title.
fn stands_apart(lines: &[(usize, &str)], index: usize) -> bool {
    let title = lines[index].1.trim();
    let is_after_blank = lines[..index].last().is_some_and(|(_, line)| line.trim().is_empty());
    let starts_with_word = title.split_whitespace().next().is_some_and(text::has_word);
    tag(title).is_some() || is_after_blank && starts_with_word
}

/// Whether the next moves in these lines are those of a game's start.
fn starts_anew(kinds: &[Option<Line>]) -> bool {
    let Some(Line::Moves(moves)) =
        kinds.iter().take(MOST_TITLES).flatten().find(|kind| matches!(kind, Line::Moves(_)))
    else {
        return false;
    };
    let number = moves.split_once(". ").and_then(|(number, _)| number.parse::<u32>().ok());
    number.is_none_or(|number| number == 1)
}
