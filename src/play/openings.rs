//! The positions that the games of a match start from.

use crate::game::{Cell, Game, Grid, InputError, Mark, refusal};
use crate::system::limits::Limits;
use crate::system::{sheet, text};

/// Where the games of a match start.
pub enum Openings {
    /// Every game starts from the empty board.
    None,
    /// A few seeded moves that leave the game about even.
    Random,
    /// The players make their own, by Swap2.
    Swap2,
    /// These in turn, over and over.
    Listed(Vec<Vec<Cell>>),
}

/// The most candidates that are tried for one random opening.
const TRIES: usize = 60;
/// The greatest expected result, for either side, of an opening that counts as even.
const EVEN: f64 = 0.15;

impl Openings {
    /// Reads an opening a line: offsets from the centre (`0,0, 1,-1`) or coordinates (`h8i7`).
    pub fn parse(text: &str, game: &Game) -> Result<Openings, InputError> {
        let (mut listed, mut header) = (Vec::new(), None);
        for (number, row) in sheet::rows(text) {
            let row = text::fold(sheet::uncommented(row));
            let column = |header: &sheet::Header| header.field(&row, &["opening", "moves"]);
            match parse_opening(header.as_ref().and_then(column).unwrap_or(&row).trim(), game) {
                Ok(opening) if opening.is_empty() => {}
                Ok(opening) => listed.push(opening),
                Err(_) if listed.is_empty() && sheet::is_title(&row) => {
                    header = Some(sheet::Header::parse(&row))
                }
                Err(cause) => return Err(cause.on_line(number)),
            }
        }
        if listed.is_empty() {
            return Err(refusal!("it holds no opening; write one a line, as in h8i7 or 0,0, 1,-1"));
        }
        Ok(Openings::Listed(listed))
    }

    /// The opening of one pair of games.
    pub(super) fn get(&self, pair: u64, seed: u64, game: &Game) -> Vec<Cell> {
        match self {
            Openings::None | Openings::Swap2 => Vec::new(),
            Openings::Listed(all) => {
                all.get(pair as usize % all.len().max(1)).cloned().unwrap_or_default()
            }
            Openings::Random => random_opening(game, &mut fastrand::Rng::with_seed(seed)),
        }
    }
}

fn parse_opening(line: &str, game: &Game) -> Result<Vec<Cell>, InputError> {
    let grid = game.grid();
    let cells = if line.contains(char::is_alphabetic) {
        game.labels().parse_moves(line)?
    } else {
        parse_offsets(grid, line)?
    };
    let mut game = game.restarted(Mark::X, false);
    cells.iter().try_for_each(|&cell| game.play(cell)).map_err(InputError::of)?;
    match game.outcome() {
        Some(_) => Err(refusal!("this opening ends the game; shorten it")),
        None => Ok(cells),
    }
}

fn parse_offsets(grid: Grid, line: &str) -> Result<Vec<Cell>, InputError> {
    let words = line.split([',', ';', ' ', '\t', '(', ')', '"']).filter(|word| !word.is_empty());
    let number = |word: &str| {
        word.parse::<i16>().map_err(|_| refusal!("{} is not an offset", text::quote(word)))
    };
    let numbers = words.map(number).collect::<Result<Vec<_>, _>>()?;
    let (pairs, []) = numbers.as_chunks() else {
        return Err(refusal!("offsets come in pairs, as in 0,0, 1,-1; one number is left over"));
    };
    let cell = |&[right, down]: &[i16; 2]| {
        let off_board = || {
            refusal!(
                "the offset {right},{down} from the centre is off the {grid} board; name cells as in b2a1"
            )
        };
        grid.offset(grid.centre(), (right.into(), down.into())).ok_or_else(off_board)
    };
    pairs.iter().map(cell).collect()
}

fn random_opening(game: &Game, random: &mut fastrand::Rng) -> Vec<Cell> {
    let grid = game.grid();
    let (column, row) = grid.locate(grid.centre());
    let is_central = |cell: &Cell| {
        grid.locate(*cell).0.abs_diff(column).max(grid.locate(*cell).1.abs_diff(row)) <= 4
    };
    let mut best = (f64::MAX, Vec::new());
    for _ in 0..TRIES {
        let mut trial = game.restarted(Mark::X, false);
        for _ in 0..if grid.area() <= 36 { 2 } else { 4 } {
            let (central, others): (Vec<Cell>, Vec<Cell>) =
                trial.legal_moves().into_iter().partition(is_central);
            let cell = random.choice(central).or_else(|| random.choice(others));
            cell.and_then(|cell| trial.play(cell).ok());
        }
        let lean = trial.balance(&Limits::default().nodes(30_000)).abs();
        if lean < best.0 && trial.outcome().is_none() {
            best = (lean, trial.history().to_vec());
        }
        if best.0 <= EVEN {
            break;
        }
    }
    best.1
}
