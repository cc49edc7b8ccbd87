//! A saved game, and its text.

use std::borrow::Cow;
use std::io::Write;
use std::{fmt, io};

use crate::game::nested::Tiebreak;
use crate::game::{Cell, Diagram, Game, InputError, Mark, Position, Variant, refusal};
use crate::play::{Concession, Level, Seat, Swap2};
use crate::system::text;

pub const TITLE: &str = "tictactoe-dfa record";

/// How the remark begins that holds another line of play.
const VARIATION: &str = "variation from move ";

/// The second is for what the first cannot say: other rules, Swap2, and an agreed draw.
pub const VERSIONS: [&str; 2] = ["1", "2"];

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
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    pub variant: Variant,
    /// The board that it begins from, unless that is empty.
    pub set_up: Option<Diagram>,
    /// Who makes the first of its moves.
    pub first: Mark,
    /// Beside a board, the side that is Maker, or Black in renju.
    pub opener: Option<Mark>,
    pub swap2: Option<Swap2>,
    pub play_out: bool,
    /// Who played X and O. Reading never gives an outside program: a file must not run commands.
    pub seats: [Option<Seat>; 2],
    /// For X and O, an outside program that was left out in reading, as the file names it.
    pub unseated: [Option<String>; 2],
    pub moves: Vec<Cell>,
    pub concession: Option<Concession>,
    /// Its titles and comments, in order.
    pub remarks: Vec<Remark>,
    /// Whether five in a row is taken as freestyle only because nobody has named a rule.
    pub assumes_freestyle: bool,
    /// How many games the file that it came from holds.
    pub games_in_file: usize,
}

/// A record that is yet to get its moves, and those with their lines.
pub(super) type Listed = (Record, Vec<(usize, Cell)>);

/// A line that a person has added.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    /// How many moves come before it.
    pub plies: usize,
    /// With any bytes that are not UTF-8 as they came, so that saving does not damage them.
    text: Vec<u8>,
}

impl Remark {
    pub fn new(plies: usize, text: &str) -> Remark {
        Remark { plies, text: text.trim().replace(char::is_control, " ").into() }
    }

    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.text)
    }

    /// Puts back the stray bytes that decoding has replaced, from the rest of its file.
    pub(super) fn restore(&mut self, source: &mut std::str::Utf8Chunks) {
        let decoded = String::from_utf8(std::mem::take(&mut self.text)).unwrap_or_default();
        for piece in decoded.split_inclusive(text::STRAY) {
            let Some(before) = piece.strip_suffix(text::STRAY) else {
                return self.text.extend(piece.bytes());
            };
            let word = before.rsplit(' ').next().unwrap_or("");
            let stray =
                source.find(|chunk| chunk.valid().ends_with(word)).map(|chunk| chunk.invalid());
            match stray.filter(|stray| !stray.is_empty()) {
                Some(stray) => self.text.extend([before.as_bytes(), stray].concat()),
                None => self.text.extend(piece.bytes()),
            }
        }
    }
}

impl Record {
    /// `players` are X and O, with `None` for a person.
    pub fn new(
        game: &Game,
        players: [Option<Level>; 2],
        resigned: Option<Mark>,
    ) -> Result<Record, InputError> {
        let seats = players.map(|level| Some(level.map_or(Seat::Human, Seat::Computer)));
        Ok(Record::of(game, seats, resigned.map(Concession::Resigned)))
    }

    pub(crate) fn of(
        game: &Game,
        seats: [Option<Seat>; 2],
        concession: Option<Concession>,
    ) -> Record {
        let (variant, first, play_out) = (game.variant(), game.mover_at(0), game.is_played_out());
        let (set_up, moves) = (game.set_up(), game.history().to_vec());
        let opener = game.position().and_then(Position::opener).filter(|_| set_up.is_some());
        Record {
            set_up,
            opener,
            play_out,
            seats,
            moves,
            concession,
            ..Record::empty(variant, first)
        }
    }

    pub(super) fn empty(variant: Variant, first: Mark) -> Record {
        Record {
            variant,
            set_up: None,
            first,
            opener: None,
            swap2: None,
            play_out: false,
            seats: [None, None],
            unseated: [None, None],
            moves: Vec::new(),
            concession: None,
            remarks: Vec::new(),
            assumes_freestyle: false,
            games_in_file: 1,
        }
    }

    /// Begins from these marks, if there are any, in a game that `opener` began.
    pub(super) fn with_set_up(
        self,
        marks: &[Option<Mark>],
        opener: Mark,
    ) -> Result<Record, InputError> {
        if marks.iter().all(Option::is_none) {
            return Ok(self);
        }
        let set_up = Some(Diagram::of_marks(self.variant.grid(), marks)?);
        Ok(Record { set_up, opener: self.has_roles().then_some(opener), ..self })
    }

    pub(super) fn has_roles(&self) -> bool {
        matches!(self.variant, Variant::Line(rules) if rules.has_roles())
    }

    pub(super) fn try_start(&self) -> Result<Game, InputError> {
        let start = match (&self.set_up, self.variant) {
            (None, variant) => Game::new(variant, self.first),
            (Some(board), Variant::Line(rules)) => board
                .clone()
                .with_to_move(Some(self.first))
                .position(rules, self.opener.unwrap_or(self.first))?
                .into(),
            (Some(_), nested) => {
                return Err(refusal!("{nested} cannot begin from a board; give its moves"));
            }
        };
        Ok(start.with_play_out(self.play_out))
    }

    /// Adds a remark with another line of play, from where that leaves the record's own.
    pub fn add_variation(&mut self, moves: &[Cell]) {
        let shared = moves.iter().zip(&self.moves).take_while(|(a, b)| a == b).count();
        let names =
            Vec::from_iter(moves[shared..].iter().map(|&cell| self.variant.labels().name(cell)));
        if !names.is_empty() {
            let text = format!("{VARIATION}{}: {}", shared + 1, names.join(" "));
            self.remarks.push(Remark::new(self.moves.len(), &text));
        }
    }

    /// Takes out the remarks that are legal variations, and gives each from the start.
    pub fn take_variations(&mut self) -> Vec<Vec<Cell>> {
        let (start, mut variations) = (self.start().played_out(), Vec::new());
        let read = |remark: &Remark| {
            let text = remark.text();
            let (number, names) = text.strip_prefix(VARIATION)?.split_once(':')?;
            let shared = self.moves.get(..number.parse::<usize>().ok()?.checked_sub(1)?)?;
            let moves = [shared, &self.variant.labels().parse_moves(names).ok()?].concat();
            let mut game = start.clone();
            moves.iter().all(|&cell| game.play(cell).is_ok()).then_some(moves)
        };
        self.remarks.retain(|remark| read(remark).map(|moves| variations.push(moves)).is_none());
        variations
    }

    /// The game before its moves.
    pub fn start(&self) -> Game {
        self.try_start().unwrap_or_else(|_| Game::new(self.variant, self.first))
    }

    /// The game after its moves, as far as they are legal.
    pub fn game(&self) -> Game {
        let mut game = self.start();
        self.moves.iter().try_for_each(|&cell| game.play(cell)).ok();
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

/// A remark that is not UTF-8 is left out; [`Record::to_bytes`] keeps it.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes = self.to_bytes();
        let lines = bytes.split_inclusive(|&byte| byte == b'\n');
        lines.filter_map(|line| str::from_utf8(line).ok()).try_for_each(|line| f.write_str(line))
    }
}

impl Record {
    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write(&mut bytes).map_or(Vec::new(), |()| bytes)
    }

    fn write(&self, f: &mut dyn Write) -> io::Result<()> {
        let mut remarks = self.remarks.iter().peekable();
        let mut remark_up_to = |f: &mut dyn Write, plies| {
            std::iter::from_fn(|| remarks.next_if(|remark| remark.plies <= plies))
                .try_for_each(|remark| f.write_all(&[b"# ", &remark.text[..], b"\n"].concat()))
        };
        let is_second = matches!(self.variant, Variant::Line(rules) if !rules.is_plain())
            || self.swap2.is_some()
            || self.concession == Some(Concession::Drawn);
        writeln!(f, "{TITLE} {}", VERSIONS[usize::from(is_second)])?;
        remark_up_to(f, 0)?;
        match self.variant {
            Variant::Line(rules) => rules
                .settings()
                .iter()
                .try_for_each(|(key, value)| writeln!(f, "{key}: {value}"))?,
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
        match &self.set_up {
            Some(board) => writeln!(f, "board: {board}\nto-move: {}", self.first)?,
            None => writeln!(f, "first: {}", self.first)?,
        }
        self.opener.iter().try_for_each(|opener| writeln!(f, "first: {opener}"))?;
        self.swap2.iter().try_for_each(|swap2| writeln!(f, "swap2: {swap2}"))?;
        for (side, key) in ["x", "o"].into_iter().enumerate() {
            let seat = self.seats[side].as_ref().map(Seat::to_string);
            let seat =
                seat.or_else(|| Some(self.unseated[side].as_ref()?.replace(char::is_control, " ")));
            seat.iter().try_for_each(|seat| writeln!(f, "{key}: {seat}"))?;
        }
        writeln!(f)?;
        for (turn, pair) in self.moves.chunks(2).enumerate() {
            let names: Vec<String> =
                pair.iter().map(|&cell| self.variant.labels().name(cell)).collect();
            writeln!(f, "{}. {}", turn + 1, names.join(" "))?;
            remark_up_to(f, 2 * turn + 2)?;
        }
        remark_up_to(f, usize::MAX)?;
        match &self.concession {
            Some(Concession::Resigned(mark)) => writeln!(f, "resigned: {mark}"),
            Some(Concession::Forfeited(mark, reason)) => writeln!(f, "forfeited: {mark}, {reason}"),
            Some(Concession::Drawn) => writeln!(f, "drawn: yes"),
            None => Ok(()),
        }
    }
}
