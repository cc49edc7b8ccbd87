//! How one cell looks. Shapes carry every meaning, so that colour only adds to them.

use anstyle::{AnsiColor, Effects, Style};
use tictactoe_dfa::nested::WonBoards;
use tictactoe_dfa::{Assessment, Cell, Game, Mark, Outcome, Value, Variant};

/// Boards of up to so many cells are drawn as boxes, with the free cells' numbers.
pub const MAX_NUMBERED: usize = 36;

/// What a piece of text stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Plain,
    Faint,
    Mark(Mark),
    Last(Mark),
    Winning(Mark),
    /// The mark that goes with the next move.
    Vanishing(Mark),
    /// A cell that may be played, in a game that restricts that.
    Open,
    Good,
    Bad,
}

impl Ink {
    pub fn style(self) -> Style {
        let of = |mark: Mark| [AnsiColor::Red, AnsiColor::Cyan][mark.index()].on_default().bold();
        match self {
            Ink::Plain => Style::new(),
            Ink::Faint => Style::new().dimmed(),
            Ink::Mark(mark) => of(mark),
            Ink::Last(mark) => of(mark).underline(),
            Ink::Winning(mark) => of(mark).invert(),
            Ink::Vanishing(mark) => of(mark).effects(Effects::DIMMED),
            Ink::Open => AnsiColor::Yellow.on_default().bold(),
            Ink::Good => AnsiColor::Green.on_default(),
            Ink::Bad => AnsiColor::Magenta.on_default(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Face {
    pub text: String,
    pub ink: Ink,
}

impl Face {
    pub fn new(text: impl Into<String>, ink: Ink) -> Face {
        Face { text: text.into(), ink }
    }
}

/// The face of each cell of a game, at most three characters wide.
pub fn faces(game: &Game) -> impl Fn(Cell) -> Face {
    let (grid, winning) = (game.grid(), game.winning_cells());
    let closes_boards =
        matches!(game.variant(), Variant::Nested(rules) if rules.won_boards == WonBoards::Closed);
    let open = matches!(game.variant(), Variant::Nested(_)).then(|| game.legal_moves());
    let (vanishing, forbidden) = (game.next_to_vanish(), game.forbidden_cells());
    move |cell| {
        let (mark, is_winning) = (game.mark_at(cell), winning.binary_search(&cell).is_ok());
        let owner = match game.inner_outcome(1, cell) {
            Some(Outcome::Win(owner)) if closes_boards => Some(owner),
            _ => None,
        };
        match (mark, owner, &open) {
            (Some(mark), ..) if is_winning && open.is_none() => {
                Face::new(format!("[{mark}]"), Ink::Winning(mark))
            }
            (Some(mark), ..) if game.history().last() == Some(&cell) => {
                Face::new(format!("({mark})"), Ink::Last(mark))
            }
            (Some(mark), ..) if vanishing == Some(cell) => {
                Face::new(mark.to_string().to_lowercase(), Ink::Vanishing(mark))
            }
            (_, Some(owner), _) => {
                // A closed board is drawn over with one large mark.
                const LARGE: [[&str; 9]; 2] = [
                    ["\\", "", "/", "", "X", "", "/", "", "\\"],
                    ["/", "---", "\\", "|", "O", "|", "\\", "---", "/"],
                ];
                let (column, row) = grid.locate(cell);
                match LARGE[owner.index()][row % 3 * 3 + column % 3] {
                    "X" | "O" if is_winning => Face::new(format!("[{owner}]"), Ink::Winning(owner)),
                    stroke => Face::new(
                        stroke,
                        if is_winning { Ink::Winning(owner) } else { Ink::Mark(owner) },
                    ),
                }
            }
            (Some(mark), ..) => Face::new(mark.to_string(), Ink::Mark(mark)),
            (None, _, Some(open)) if open.binary_search(&cell).is_ok() => Face::new("*", Ink::Open),
            (None, ..) if forbidden.contains(&cell) => Face::new("#", Ink::Bad),
            (None, ..) if grid.area() <= MAX_NUMBERED => Face::new(cell.to_string(), Ink::Faint),
            (None, ..) => Face::new(".", Ink::Faint),
        }
    }
}

/// What a move is worth, in at most four characters: `W5`, `D`, `L4`, or the estimate `~+30`.
pub fn worth(assessment: Assessment) -> Face {
    let plies = assessment
        .value()
        .and_then(Value::plies)
        .map(|plies| plies.to_string())
        .unwrap_or_default();
    match assessment {
        Assessment::Proven(Value::Win { .. }) => Face::new(format!("W{plies}"), Ink::Good),
        Assessment::Proven(Value::Draw) => Face::new("D", Ink::Plain),
        Assessment::Proven(Value::Loss { .. }) => Face::new(format!("L{plies}"), Ink::Bad),
        Assessment::Estimated(estimate) => {
            Face::new(format!("~{:+.0}", estimate.expected() * 100.0), Ink::Faint)
        }
    }
}
