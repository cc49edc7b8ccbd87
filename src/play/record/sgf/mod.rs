//! A game of k-in-a-row as SGF, which gomoku viewers open. The first player is Black.

pub(super) mod read;

use super::Record;
use crate::game::{InputError, Mark, Outcome, Variant, refusal};
use crate::play::Concession;

const LETTERS: &[u8; 52] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// Ends the comment on a game that O began, since SGF knows only colours.
const BLACK_IS_O: &str = "; Black is O";

/// Refuses a game that SGF cannot express.
pub fn check(variant: Variant) -> Result<(), InputError> {
    match (variant, variant.grid().width().max(variant.grid().height())) {
        (Variant::Line(rules), ..=52) if rules.is_plain_or_club() => Ok(()),
        _ => Err(refusal!(
            "SGF holds only plain k-in-a-row and the club rules, on boards of up to 52x52; write records instead"
        )),
    }
}

pub fn write(record: &Record, outcome: Outcome) -> Result<String, InputError> {
    check(record.variant)?;
    let grid = record.variant.grid();
    let black = record.opener.unwrap_or(record.first);
    let colour = |mark: Mark| if mark == black { 'B' } else { 'W' };
    let size = if grid.width() == grid.height() {
        grid.width().to_string()
    } else {
        format!("{}:{}", grid.width(), grid.height())
    };
    let marks = if black == Mark::O { BLACK_IS_O } else { "" };
    let mut sgf = format!("(;FF[4]GM[4]CA[UTF-8]SZ[{size}]GC[{}{marks}]", record.variant);
    if let Variant::Line(rules) = record.variant
        && rules.is_club()
    {
        sgf += &format!("RU[{}]", rules.five_rule());
    }
    for (mark, seat) in Mark::BOTH.into_iter().zip(&record.seats) {
        let name = seat.as_ref().map(ToString::to_string).unwrap_or_default();
        sgf += &format!("P{}[{}]", colour(mark), name.replace('\\', "\\\\").replace(']', "\\]"));
    }
    sgf += &match (outcome, &record.concession) {
        (Outcome::Draw, _) => "RE[0]".to_owned(),
        (Outcome::Win(mark), None | Some(Concession::Drawn)) => format!("RE[{}+]", colour(mark)),
        (Outcome::Win(mark), Some(Concession::Resigned(_))) => format!("RE[{}+R]", colour(mark)),
        (Outcome::Win(mark), Some(Concession::Forfeited(..))) => format!("RE[{}+F]", colour(mark)),
    };
    let point = |cell| {
        let (column, row) = grid.locate(cell);
        format!("[{}{}]", char::from(LETTERS[column]), char::from(LETTERS[row]))
    };
    let start = record.start();
    for mark in Mark::BOTH {
        let points: String =
            grid.cells().filter(|&cell| start.mark_at(cell) == Some(mark)).map(point).collect();
        if !points.is_empty() {
            sgf += &format!("A{}{points}", colour(mark));
        }
    }
    if record.set_up.is_some() {
        sgf += &format!("PL[{}]", colour(record.first));
    }
    for (ply, &cell) in record.moves.iter().enumerate() {
        sgf += &format!(";{}{}", colour(record.first.after_turns(ply)), point(cell));
    }
    Ok(sgf + ")\n")
}
