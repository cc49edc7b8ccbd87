//! A saved game, as text that people can read, type and edit. `docs/records.md` has the format.

mod assumed;
mod fields;
mod line;
mod own;
mod psq;
mod saved;
pub mod sgf;
mod tags;
mod typed;

use std::io;
use std::path::{Path, PathBuf};

pub use assumed::Assumed;
use saved::Listed;
pub use saved::{Record, Remark};

use crate::game::{Cell, IllegalMove, InputError, Rules, Variant, refusal};
use crate::play::Concession;
use crate::system::{file, text};

/// How the files that are not read begin, and what they are.
const UNREAD_FORMATS: [(&[u8], &str); 4] = [
    (b"\xffRenLib", "a RenLib library"),
    (b"\x04\x22\x4d\x18", "packed with LZ4, as a Yixin database is"),
    (b"<?xml", "XML, as RenjuNet's database is"),
    (b"TTTDFA", "a table"),
];

/// Gives each game of a text.
type Reader = fn(&str, &Assumed) -> Vec<Result<Listed, InputError>>;

fn foreign_reader(text: &str, assumed: &Assumed) -> Option<Reader> {
    if text.lines().any(sgf::read::opens) {
        Some(sgf::read::games)
    } else if text.lines().any(psq::opens) || assumed.names_a_game() && psq::is_rec(text) {
        Some(psq::read)
    } else {
        None
    }
}

/// Why a record could not be read or saved.
#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error("{0}: cannot read it: {1}")]
    Unreadable(PathBuf, io::Error),
    #[error("{0}: {1}")]
    Invalid(PathBuf, InputError),
    #[error("cannot save to {0}: {1}")]
    Unwritable(PathBuf, io::Error),
}

fn unwritable(path: &Path) -> impl Fn(io::Error) -> RecordError {
    |error| RecordError::Unwritable(path.to_owned(), error)
}

impl Record {
    pub const MAX_BYTES: u64 = 1 << 20;

    /// Saves it, unless that would replace a file which is not the record of one game.
    pub fn save(&self, path: &Path) -> Result<(), RecordError> {
        Record::check_is_record_or_new(path, self.variant)?;
        file::replace(path, &self.to_bytes()).map_err(unwritable(path))
    }

    /// Fails as [`Record::save`] would, before any move is at stake.
    pub fn check_saveable(path: &Path, variant: Variant) -> Result<(), RecordError> {
        Record::check_is_record_or_new(path, variant)?;
        file::check_replaceable(path).map_err(unwritable(path))
    }

    fn check_is_record_or_new(path: &Path, variant: Variant) -> Result<(), RecordError> {
        let has_content = path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0);
        if !has_content || file::is_stdout(path) {
            return Ok(());
        }
        let text = text::read_text(path, Record::MAX_BYTES).unwrap_or_default();
        let refusal = match Record::parse(&text, variant) {
            _ if foreign_reader(&text, &variant.into()).is_some() => {
                "that file is in another program's format"
            }
            Ok(record) if record.games_in_file == 1 => return Ok(()),
            Ok(_) => "that file holds several games",
            Err(_) => "that file is not a game record",
        };
        Err(io::Error::other(format!("{refusal}; choose another name"))).map_err(unwritable(path))
    }

    /// Reads a record, SGF or a Piskvork game of up to 1 MiB. A `Variant` will do for `assumed`.
    pub fn load(path: &Path, assumed: impl Into<Assumed>) -> Result<Record, RecordError> {
        let invalid = |error| RecordError::Invalid(path.to_owned(), error);
        let unreadable = |error| RecordError::Unreadable(path.to_owned(), error);
        let bytes = text::read_bytes(path, Record::MAX_BYTES).map_err(unreadable)?;
        Record::decode(&bytes, assumed.into()).map_err(invalid)
    }

    /// Reads a record, SGF or a Piskvork game, of up to 1 MiB. One that names no game is 3x3.
    pub fn from_bytes(bytes: &[u8]) -> Result<Record, InputError> {
        if bytes.len() as u64 > Record::MAX_BYTES {
            return Err(refusal!("it is larger than the limit of 1 MiB for a record"));
        }
        Record::decode(bytes, Variant::Line(Rules::CLASSIC).into())
    }

    fn decode(bytes: &[u8], assumed: Assumed) -> Result<Record, InputError> {
        if let Some((_, name)) = UNREAD_FORMATS.iter().find(|format| bytes.starts_with(format.0)) {
            return Err(refusal!(
                "it is {name}, which is not read as a game; give SGF, .psq or a list of moves"
            ));
        }
        let mut record = Record::parse(&text::decode(bytes).map_err(InputError::of)?, assumed)?;
        let mut source = bytes.utf8_chunks();
        record.remarks.iter_mut().for_each(|remark| remark.restore(&mut source));
        Ok(record)
    }

    /// The same as [`Record::load`], for text.
    pub fn parse(text: &str, assumed: impl Into<Assumed>) -> Result<Record, InputError> {
        let assumed = assumed.into();
        let games = foreign_reader(text, &assumed).unwrap_or(own::read)(text, &assumed);
        let (count, nth) = (games.len(), assumed.nth);
        let absent = || refusal!("it has no game {nth}; its games are 1 to {count}");
        let (record, moves) = games.into_iter().nth(nth.wrapping_sub(1)).ok_or_else(absent)??;
        Record { games_in_file: count, ..record }.with_moves(&moves, &assumed)
    }

    fn with_moves(
        mut self,
        moves: &[(usize, Cell)],
        assumed: &Assumed,
    ) -> Result<Record, InputError> {
        let mut strict = self.try_start()?.with_play_out(false);
        let mut game = strict.played_out().with_rows_from(assumed.labels(self.variant).rows_from());
        for (&(line, cell), count) in moves.iter().zip(1..) {
            match game.play(cell) {
                // People play on past a dead draw without saying so.
                Ok(()) => self.play_out |= strict.play(cell).is_err(),
                Err(foul @ IllegalMove::Forbidden(..)) if count == moves.len() => {
                    self.concession = Some(Concession::Forfeited(game.to_move(), foul.into()));
                }
                Err(cause) => {
                    let name = game.labels().name(cell);
                    return Err(refusal!("illegal move {name}: {}", cause.cause()).on_line(line));
                }
            }
        }
        self.moves = game.history().to_vec();
        self.swap2 = self.swap2.map(|swap2| swap2.at(self.moves.len()));
        self.concession
            .take_if(|_| if self.play_out { game.outcome() } else { strict.outcome() }.is_some());
        Ok(self)
    }
}
