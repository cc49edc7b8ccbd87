//! Whatever a person pastes as a position: moves, a drawn board, or a record.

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
        let listed = Record::parse(text, assumed).or_else(|cause| {
            let gomoku = Assumed { variant: Variant::Line(Rules::GOMOKU), ..assumed };
            let is_off_board = |record: &Record| {
                record.moves.iter().any(|&cell| {
                    let name = record.variant.labels().name(cell);
                    usual.labels().parse_cell(&name).is_err() && text.to_uppercase().contains(&name)
                })
            };
            Record::parse(text, gomoku).ok().filter(is_off_board).ok_or(cause)
        });
        let drawn =
            Diagram::parse(text, Some(usual.grid())).or_else(|_| Diagram::parse(text, None));
        // A board reads as a record's titles, and a record may hold a board.
        match (listed, drawn) {
            (Ok(record), _) if record.set_up.is_some() => Ok(record),
            (Ok(record), Ok(board))
                if board.marks().iter().all(Option::is_none) && !record.moves.is_empty() =>
            {
                Ok(record)
            }
            (_, Ok(board)) => Record::of_board(&board, &assumed),
            (Ok(record), Err(cause)) if record.moves.is_empty() && !text.contains(':') => {
                Err(cause)
            }
            (Err(_), Err(cause)) if !text.contains(char::is_numeric) => Err(cause),
            (listed, Err(_)) => listed,
        }
    }

    fn of_board(board: &Diagram, assumed: &Assumed) -> Result<Record, InputError> {
        let rules = match assumed.variant {
            Variant::Line(rules) if rules.grid() == board.grid() => rules,
            _ => Rules::new(board.grid(), Rules::standard(board.grid()).win().min(5))?,
        };
        let game = board.game(rules, assumed.first).map_err(|cause| match cause.remedy() {
            Some(Remedy::ToMove) => refusal!("{cause}; if it is set up, add a line such as O to move"),
            _ => cause,
        })?;
        Ok(Record::of(&game, [None, None], None))
    }
}
