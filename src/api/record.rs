//! A game as the text that the programs save and resume.

use std::fmt;

use super::game::Kind;
use super::{Game, refusal};
use crate::game::{InputError, Mark, Rules, Variant};
use crate::play::{self, Concession, Level, Seat};
use crate::system::text;

/// A saved game. `Display` writes its text.
///
/// ```
/// use tictactoe_dfa::{Level, Record};
///
/// let game = Record::from_bytes(b"size: 4\n1. b2 c3")?.game();
/// let record = Record::new(&game, [None, Some(Level::Hard)], None)?;
/// assert!(record.settings().contains(&("o".to_owned(), "hard".to_owned())));
/// assert!(record.to_string().ends_with("1. B2 C3\n"));
/// # Ok::<(), tictactoe_dfa::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record(play::Record);

impl Record {
    /// `players` are X and O, with `None` for a person. A game that began as a board is refused.
    pub fn new(
        game: &Game,
        players: [Option<Level>; 2],
        resigned: Option<Mark>,
    ) -> Result<Record, InputError> {
        game.check_is_whole()?;
        let seats = players.map(|level| Some(level.map_or(Seat::Human, Seat::Computer)));
        let concession = resigned.map(Concession::Resigned);
        Ok(Record(match &game.0 {
            Kind::Line(game) => play::Record::of(game, seats, concession),
            Kind::Nested(game) => play::Record::of(&**game, seats, concession),
        }))
    }

    /// Reads a record, SGF or a Piskvork game, of up to 1 MiB. One that names no game is 3x3.
    pub fn from_bytes(bytes: &[u8]) -> Result<Record, InputError> {
        if bytes.len() as u64 > play::Record::MAX_BYTES {
            return Err(refusal("it is larger than the limit of 1 MiB for a record"));
        }
        play::Record::parse(&text::decode(bytes), Variant::Line(Rules::CLASSIC)).map(Record)
    }

    /// The game after its moves.
    pub fn game(&self) -> Game {
        let play::Record { variant, first, play_out, ref moves, .. } = self.0;
        let mut game = Game::of(variant, first).restarted(first, play_out);
        // A record's moves are legal.
        moves.iter().try_for_each(|&cell| game.play(cell)).ok();
        game
    }

    /// Its settings as it writes them, such as `("size", "4x4")`.
    pub fn settings(&self) -> Vec<(String, String)> {
        let text = self.to_string();
        let settings = text
            .lines()
            .filter(|line| !line.starts_with('#'))
            .filter_map(|line| line.split_once(": "));
        settings.map(|(key, value)| (key.to_owned(), value.to_owned())).collect()
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
