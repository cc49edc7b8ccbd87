//! Whatever a person pastes as a position: moves, a drawn board, or a record.

use super::assumed::up_to_five;
use super::{Assumed, Record};
use crate::game::{Diagram, Game, InputError, Remedy, Rules, Variant, refusal};

impl Record {
    /// Reads moves, a board or a record. Unless the text names its game, that is the one that
    /// `usual` is of; a board of another size has up to five in a row, and moves that fit only
    /// gomoku's board are gomoku's.
    pub fn from_typed(text: &str, usual: &Game) -> Result<Record, InputError> {
        if text.len() as u64 > Record::MAX_BYTES {
            return Err(refusal!("it is longer than the limit of 1 MiB"));
        }
        let assumed = Assumed { first: usual.first(), ..usual.variant().into() };
        let listed = Record::parse(text, assumed)
            .or_else(|cause| Record::only_of_gomoku(text, &assumed).ok_or(cause));
        let drawn =
            Diagram::parse(text, Some(usual.grid())).or_else(|_| Diagram::parse(text, None));
        // A board can read as a record's titles, and cell numbers as an empty board.
        let has_marks = |board: &Diagram| board.marks().iter().any(Option::is_some);
        let is_listed = match (&listed, &drawn) {
            (Ok(record), Ok(board)) => {
                record.set_up.is_some() || !record.moves.is_empty() && !has_marks(board)
            }
            (Ok(record), Err(_)) => !record.moves.is_empty() || text.contains(':'),
            (Err(_), Ok(_)) => false,
            (Err(_), Err(_)) => text.contains(char::is_numeric),
        };
        if is_listed { listed } else { Record::of_board(&drawn?, &assumed) }
    }

    /// The text as a game of gomoku, if it has a coordinate that is off the assumed board.
    fn only_of_gomoku(text: &str, assumed: &Assumed) -> Option<Record> {
        let gomoku = Variant::Line(Rules::GOMOKU);
        let record = Record::parse(text, Assumed { variant: gomoku, ..*assumed }).ok()?;
        let (typed, labels) = (text.to_uppercase(), assumed.variant.labels());
        let mut names = record.moves.iter().map(|&cell| gomoku.labels().name(cell));
        names
            .any(|name| typed.contains(&name) && labels.parse_cell(&name).is_err())
            .then_some(record)
    }

    fn of_board(board: &Diagram, assumed: &Assumed) -> Result<Record, InputError> {
        let rules = match assumed.variant {
            Variant::Line(rules) if rules.grid() == board.grid() => rules,
            _ => up_to_five(board.grid())?,
        };
        let game = board.game(rules, assumed.first).map_err(|cause| match cause.remedy() {
            Some(Remedy::ToMove) => {
                refusal!("{cause}; if it is set up, add a line such as O to move")
            }
            _ => cause,
        })?;
        Ok(Record::of(&game, [None, None], None))
    }
}
