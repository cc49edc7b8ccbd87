//! A saved game, as text that people can read, type and edit. `docs/records.md` has the format.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use super::players::Forfeit;
use super::{Concession, Seat};
use crate::game::nested::NestedPosition;
use crate::game::{
    Cell, Game, Grid, InputError, Mark, Position, Rules, Variant, parse_numbered_lines,
};
use crate::system::{file, text};

const TITLE: &str = "tictactoe-dfa record";
const VERSION: u32 = 1;
const MAX_BYTES: u64 = 1 << 20;
const KEYS: [&str; 12] = [
    "game",
    "size",
    "win",
    "drawn-boards",
    "won-boards",
    "play-out",
    "first",
    "x",
    "o",
    "resigned",
    "forfeited",
    "moves",
];

/// A game whose moves are known to be legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub variant: Variant,
    pub first: Mark,
    pub play_out: bool,
    /// Who played X and O. Reading never gives an outside program: a file must not run commands.
    pub seats: [Option<Seat>; 2],
    /// The marks whose outside programs were left out in reading.
    pub unseated: Vec<Mark>,
    pub moves: Vec<Cell>,
    pub concession: Option<Concession>,
}

#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error("{0}: cannot read it: {1}")]
    Unreadable(PathBuf, io::Error),
    #[error("{0}: {1}")]
    Invalid(PathBuf, InputError),
    #[error("cannot save to {0}: {1}")]
    Unwritable(PathBuf, io::Error),
}

impl Record {
    pub fn of<G: Game>(
        game: &G,
        seats: [Option<Seat>; 2],
        concession: Option<Concession>,
    ) -> Record {
        let (variant, first, play_out) = (game.variant(), game.mover_at(0), game.is_played_out());
        let moves = game.history().to_vec();
        Record { variant, first, play_out, seats, unseated: Vec::new(), moves, concession }
    }

    pub fn save(&self, path: &Path) -> Result<(), RecordError> {
        file::replace(path, self.to_string().as_bytes())
            .map_err(|error| RecordError::Unwritable(path.to_owned(), error))
    }

    /// Saves it, unless that would replace a file which is not a record.
    pub fn save_over_records_only(&self, path: &Path) -> Result<(), RecordError> {
        let has_content = path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0);
        if has_content && Record::load(path, self.variant).is_err() {
            let cause = io::Error::other("that file is not a game record; choose another name");
            return Err(RecordError::Unwritable(path.to_owned(), cause));
        }
        self.save(path)
    }

    /// Reads a record of up to 1 MiB. One that names no game is taken for `fallback`.
    pub fn load(path: &Path, fallback: Variant) -> Result<Record, RecordError> {
        let text = text::read(path, MAX_BYTES)
            .map_err(|error| RecordError::Unreadable(path.to_owned(), error))?;
        Record::parse(&text, fallback).map_err(|error| RecordError::Invalid(path.to_owned(), error))
    }

    pub fn parse(text: &str, fallback: Variant) -> Result<Record, InputError> {
        let fields = Fields::read(text)?;
        let variant = fields.variant(fallback)?;
        let seat = |key| {
            let is_outside = |value: &str| text::fold(value).starts_with("exec");
            fields.get(
                key,
                |value| if is_outside(value) { Ok(None) } else { value.parse().map(Some) },
            )
        };
        let forfeit = |value: &str| {
            let (mark, reason) = value.split_once([',', ' ']).unwrap_or((value, ""));
            Ok(Concession::Forfeited(
                mark.parse()?,
                Forfeit(reason.trim().replace(char::is_control, " ")),
            ))
        };
        let yes_or_no = |value: &str| match text::fold(value).as_str() {
            "yes" | "true" => Ok(true),
            "no" | "false" => Ok(false),
            _ => Err(InputError::new("play-out is yes or no")),
        };
        let moves = parse_numbered_lines(variant.grid(), fields.moves.iter().copied())?;
        let seats = [seat("x")?, seat("o")?];
        let mut record = Record {
            variant,
            first: fields.get("first", str::parse)?.unwrap_or(Mark::X),
            play_out: fields.get("play-out", yes_or_no)?.unwrap_or(false),
            unseated: Mark::BOTH
                .into_iter()
                .filter(|mark| seats[mark.index()] == Some(None))
                .collect(),
            seats: seats.map(Option::flatten),
            moves: moves.iter().map(|&(_, cell)| cell).collect(),
            concession: fields
                .get("resigned", str::parse)?
                .map(Concession::Resigned)
                .or(fields.get("forfeited", forfeit)?),
        };
        match variant {
            Variant::Line(rules) => record.check(Position::new(rules, record.first), &moves)?,
            Variant::Nested(rules) => {
                record.check(NestedPosition::new(rules, record.first), &moves)?
            }
        }
        Ok(record)
    }

    fn check<G: Game>(&mut self, mut strict: G, moves: &[(usize, Cell)]) -> Result<(), InputError> {
        let mut game = strict.restarted(self.first, true);
        for &(line, cell) in moves {
            let illegal = |cause| {
                InputError::on_line(
                    line,
                    format!("illegal move {}: {cause}", strict.grid().name(cell)),
                )
            };
            game.play(cell).map_err(illegal)?;
            // People play on past a dead draw without saying so.
            self.play_out |= strict.play(cell).is_err();
        }
        self.concession
            .take_if(|_| if self.play_out { game.outcome() } else { strict.outcome() }.is_some());
        Ok(())
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{TITLE} {VERSION}")?;
        match self.variant {
            Variant::Line(rules) => writeln!(f, "size: {}\nwin: {}", rules.grid(), rules.win())?,
            Variant::Nested(rules) => {
                let (game, drawn, won) =
                    (rules.nesting.name(), rules.drawn_boards.name(), rules.won_boards.name());
                writeln!(f, "game: {game}\ndrawn-boards: {drawn}\nwon-boards: {won}")?;
            }
        }
        if self.play_out {
            writeln!(f, "play-out: yes")?;
        }
        writeln!(f, "first: {}", self.first)?;
        for (key, seat) in ["x", "o"].iter().zip(&self.seats) {
            seat.iter().try_for_each(|seat| writeln!(f, "{key}: {seat}"))?;
        }
        writeln!(f)?;
        for (turn, pair) in self.moves.chunks(2).enumerate() {
            let names: Vec<String> =
                pair.iter().map(|&cell| self.variant.grid().name(cell)).collect();
            writeln!(f, "{}. {}", turn + 1, names.join(" "))?;
        }
        match &self.concession {
            Some(Concession::Resigned(mark)) => writeln!(f, "resigned: {mark}"),
            Some(Concession::Forfeited(mark, reason)) => writeln!(f, "forfeited: {mark}, {reason}"),
            None => Ok(()),
        }
    }
}

/// A record's lines, sorted into settings and moves, each with its line number.
#[derive(Default)]
struct Fields<'a> {
    settings: Vec<(&'static str, usize, &'a str)>,
    moves: Vec<(usize, &'a str)>,
}

impl<'a> Fields<'a> {
    fn read(text: &'a str) -> Result<Fields<'a>, InputError> {
        let lines =
            text.lines().enumerate().map(|(i, line)| (i + 1, text::uncommented(line).trim()));
        let lines: Vec<(usize, &str)> = lines.filter(|(_, line)| !line.is_empty()).collect();
        let version_in = |line: &str| {
            let words = text::fold(line).split_whitespace().collect::<Vec<_>>().join(" ");
            words
                .strip_prefix(TITLE)
                .map(|version| version.trim_matches([' ', 'v', ',', ';', ':']).to_owned())
        };
        let header = lines
            .iter()
            .enumerate()
            .find_map(|(i, &(number, line))| Some((i, number, version_in(line)?)));
        if let Some((_, number, version)) =
            header.as_ref().filter(|header| header.2.parse() != Ok(VERSION))
        {
            let cause = format!(
                "record format {}, but this program reads format {VERSION}: upgrade it",
                text::quote(version)
            );
            return Err(InputError::on_line(*number, cause));
        }
        let mut fields = Fields::default();
        for (index, &(number, line)) in lines.iter().enumerate() {
            let has_word = text::has_word(line);
            let is_title = match header {
                Some((at, ..)) => index <= at,
                None => {
                    index == 0
                        && !line.contains([':', '='])
                        && text::is_title(line)
                        && !is_mistyped_size(line)
                }
            };
            match setting(line) {
                Some(("moves", value)) => fields.moves.push((number, value)),
                Some((key, _)) if fields.settings.iter().any(|known| known.0 == key) => {
                    return Err(InputError::on_line(
                        number,
                        format!("{key} is given twice; remove one"),
                    ));
                }
                Some((key, value)) => fields.settings.push((key, number, value)),
                None if has_word && is_title => {}
                None if has_word => {
                    let cause = format!(
                        "{} is neither a setting ({}) nor moves; start a comment with #",
                        text::quote(line),
                        KEYS.join(", ")
                    );
                    return Err(InputError::on_line(number, cause));
                }
                None => fields.moves.push((number, line)),
            }
        }
        if header.is_none() && fields.settings.is_empty() && fields.moves.is_empty() {
            return Err(InputError::new(
                "this is not a game record: it has no settings and no moves",
            ));
        }
        Ok(fields)
    }

    fn get<T>(
        &self,
        key: &str,
        parse: impl Fn(&str) -> Result<T, InputError>,
    ) -> Result<Option<T>, InputError> {
        let found = self.settings.iter().find(|setting| setting.0 == key);
        found
            .map(|&(_, line, value)| parse(value).map_err(|cause| InputError::on_line(line, cause)))
            .transpose()
    }

    fn variant(&self, fallback: Variant) -> Result<Variant, InputError> {
        let unknown = || {
            InputError::new(
                "the game is gomoku, ultimate or strategic; for others give size and win",
            )
        };
        let named = self.get("game", |name| Variant::named(name).ok_or_else(unknown))?;
        let sized = self.get("size", |size| match (size.parse::<Grid>()?, named) {
            (grid, Some(named)) if grid != named.grid() => {
                Err(InputError::new(format!("{named} is not played on {grid}")))
            }
            (grid, _) => Ok(Variant::Line(Rules::standard(grid))),
        })?;
        Ok(match named.or(sized).unwrap_or(fallback) {
            Variant::Line(rules) => {
                let with_win = |win: &str| {
                    let number = text::fold(win)
                        .parse()
                        .map_err(|_| InputError::new("win is a number, such as 3"))?;
                    Rules::new(rules.grid(), number)
                };
                Variant::Line(self.get("win", with_win)?.unwrap_or(rules))
            }
            Variant::Nested(mut rules) => {
                rules.drawn_boards =
                    self.get("drawn-boards", str::parse)?.unwrap_or(rules.drawn_boards);
                rules.won_boards = self.get("won-boards", str::parse)?.unwrap_or(rules.won_boards);
                Variant::Nested(rules)
            }
        })
    }
}

/// Splits `key: value`, `key = value` or `key value`.
fn setting(line: &str) -> Option<(&'static str, &str)> {
    const BETWEEN: [char; 7] = [':', '：', '=', ',', ';', ' ', '\t'];
    let is_between = |c: char| BETWEEN.contains(&c) || c.is_whitespace();
    let (key, value) = line.split_once(is_between).unwrap_or((line, ""));
    let key = KEYS.into_iter().find(|known| *known == text::fold(key).replace('_', "-"))?;
    let value = value.trim_matches(|c| is_between(c) || c == '"');
    // X and O are columns too, and "Game of Tuesday" is a title.
    let is_move = key.len() == 1 && value.starts_with(|c: char| c.is_ascii_digit());
    let is_title = key == "game" && !line.contains([':', '=']) && Variant::named(value).is_none();
    (!is_move && !is_title).then_some((key, value))
}

/// Such as `sise 4`, which as a title would leave the game on the wrong board.
fn is_mistyped_size(line: &str) -> bool {
    let folded = text::fold(line);
    let [key, value] = folded.split_whitespace().collect::<Vec<_>>()[..] else { return false };
    key.len() <= 5
        && "size".chars().filter(|&c| key.contains(c)).count() >= 3
        && value.parse::<Grid>().is_ok()
}
