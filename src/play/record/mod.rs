//! A saved game, as text that people can read, type and edit. `docs/records.md` has the format.

mod fields;
mod psq;
pub mod sgf;

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use super::players::Forfeit;
use super::{Concession, Seat};
use crate::game::nested::{NestedPosition, Tiebreak};
use crate::game::{
    Cell, DeadDraw, Game, Grid, InputError, Mark, Position, Rules, Variant, parse_numbered_lines,
};
use crate::system::{file, text};
use fields::Fields;

const TITLE: &str = "tictactoe-dfa record";
const VERSION: u32 = 1;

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
    /// Its titles and comments, in order.
    pub remarks: Vec<Remark>,
}

/// A line that a person has added.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    /// How many moves come before it.
    plies: usize,
    text: String,
}

impl Remark {
    fn new(plies: usize, text: &str) -> Remark {
        Remark { plies, text: text.trim().replace(char::is_control, " ") }
    }
}

/// Gives a record that is yet to get its moves, and those with their lines.
type Reader = fn(&str, Variant) -> Result<(Record, Vec<(usize, Cell)>), InputError>;

fn foreign_reader(text: &str) -> Option<Reader> {
    let reader = |line| {
        sgf::opens(line)
            .then_some(sgf::read as Reader)
            .or(psq::opens(line).then_some(psq::read as Reader))
    };
    text.lines().find_map(reader)
}

/// Other programs' formats name no line length: it is five, unless the caller has chosen one.
fn five_in_a_row(grid: Grid, fallback: Variant) -> Result<Rules, InputError> {
    match fallback {
        Variant::Line(rules) if rules.grid() == grid && rules != Rules::standard(grid) => Ok(rules),
        _ => Rules::new(grid, Rules::standard(grid).win().min(5)),
    }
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
    pub const MAX_BYTES: u64 = 1 << 20;

    pub fn of<G: Game>(
        game: &G,
        seats: [Option<Seat>; 2],
        concession: Option<Concession>,
    ) -> Record {
        let (variant, first, play_out) = (game.variant(), game.mover_at(0), game.is_played_out());
        let moves = game.history().to_vec();
        Record { play_out, seats, moves, concession, ..Record::empty(variant, first) }
    }

    fn empty(variant: Variant, first: Mark) -> Record {
        Record {
            variant,
            first,
            play_out: false,
            seats: [None, None],
            unseated: Vec::new(),
            moves: Vec::new(),
            concession: None,
            remarks: Vec::new(),
        }
    }

    /// Saves it, unless that would replace a file which is not a record.
    pub fn save(&self, path: &Path) -> Result<(), RecordError> {
        Record::check_is_record_or_new(path, self.variant)?;
        file::replace(path, self.to_string().as_bytes())
            .map_err(|error| RecordError::Unwritable(path.to_owned(), error))
    }

    /// Fails as [`Record::save`] would, before any move is at stake.
    pub fn check_saveable(path: &Path, variant: Variant) -> Result<(), RecordError> {
        Record::check_is_record_or_new(path, variant)?;
        file::check_replaceable(path)
            .map_err(|error| RecordError::Unwritable(path.to_owned(), error))
    }

    fn check_is_record_or_new(path: &Path, variant: Variant) -> Result<(), RecordError> {
        let has_content = path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0);
        if !has_content || file::is_stdout(path) {
            return Ok(());
        }
        let refusal = match text::read(path, Record::MAX_BYTES) {
            Ok(text) if foreign_reader(&text).is_some() => {
                "that file is in another program's format"
            }
            Ok(text) if Record::parse(&text, variant).is_ok() => return Ok(()),
            _ => "that file is not a game record",
        };
        Err(RecordError::Unwritable(
            path.to_owned(),
            io::Error::other(format!("{refusal}; choose another name")),
        ))
    }

    /// Reads a record, SGF or a Piskvork game of up to 1 MiB. One that names no game is taken for `fallback`.
    pub fn load(path: &Path, fallback: Variant) -> Result<Record, RecordError> {
        let text = text::read(path, Record::MAX_BYTES)
            .map_err(|error| RecordError::Unreadable(path.to_owned(), error))?;
        Record::parse(&text, fallback).map_err(|error| RecordError::Invalid(path.to_owned(), error))
    }

    pub fn parse(text: &str, fallback: Variant) -> Result<Record, InputError> {
        let (mut record, moves) = foreign_reader(text).unwrap_or(Record::read)(text, fallback)?;
        record.moves = moves.iter().map(|&(_, cell)| cell).collect();
        match record.variant {
            Variant::Line(rules) => record.check(Position::new(rules, record.first), &moves)?,
            Variant::Nested(rules) => {
                record.check(NestedPosition::new(rules, record.first), &moves)?
            }
        }
        Ok(record)
    }

    fn read(text: &str, fallback: Variant) -> Result<(Record, Vec<(usize, Cell)>), InputError> {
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
        let remark =
            |&(line, text)| Remark::new(moves.partition_point(|&(at, _)| at <= line), text);
        let record = Record {
            remarks: fields.remarks.iter().map(remark).collect(),
            variant,
            first: fields.get("first", str::parse)?.unwrap_or(Mark::X),
            play_out: fields.get("play-out", yes_or_no)?.unwrap_or(false),
            unseated: Mark::BOTH
                .into_iter()
                .filter(|mark| seats[mark.index()] == Some(None))
                .collect(),
            seats: seats.map(Option::flatten),
            moves: Vec::new(),
            concession: fields
                .get("resigned", str::parse)?
                .map(Concession::Resigned)
                .or(fields.get("forfeited", forfeit)?),
        };
        Ok((record, moves))
    }

    fn check<G: Game>(&mut self, mut strict: G, moves: &[(usize, Cell)]) -> Result<(), InputError> {
        let mut game = strict.restarted(self.first, DeadDraw::PlaysOn);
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
        let mut remarks = self.remarks.iter().peekable();
        let mut remark_up_to = |f: &mut fmt::Formatter<'_>, plies| {
            std::iter::from_fn(|| remarks.next_if(|remark| remark.plies <= plies))
                .try_for_each(|remark| writeln!(f, "# {}", remark.text))
        };
        writeln!(f, "{TITLE} {VERSION}")?;
        remark_up_to(f, 0)?;
        match self.variant {
            Variant::Line(rules) => writeln!(f, "size: {}\nwin: {}", rules.grid(), rules.win())?,
            Variant::Nested(rules) => {
                let (game, drawn, won) =
                    (rules.nesting.name(), rules.drawn_boards.name(), rules.won_boards.name());
                writeln!(f, "game: {game}\ndrawn-boards: {drawn}\nwon-boards: {won}")?;
                // Left out by default, so that earlier releases still read such records.
                if rules.tiebreak != Tiebreak::None {
                    writeln!(f, "tiebreak: {}", rules.tiebreak.name())?;
                }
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
            remark_up_to(f, 2 * turn + 2)?;
        }
        remark_up_to(f, usize::MAX)?;
        match &self.concession {
            Some(Concession::Resigned(mark)) => writeln!(f, "resigned: {mark}"),
            Some(Concession::Forfeited(mark, reason)) => writeln!(f, "forfeited: {mark}, {reason}"),
            None => Ok(()),
        }
    }
}
