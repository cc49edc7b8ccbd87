//! A game of any kind.

use super::{Limits, refusal};
use crate::analysis::{Analysis, ReviewedMove, review};
use crate::automaton::export::{drawing, svg};
use crate::game::nested::NestedPosition;
use crate::game::{
    Cell, DeadDraw, Diagram, Game as _, Grid, IllegalMove, InputError, Mark, Outcome, Position,
    Rules, Variant,
};
use crate::play::Playable;
use crate::prove::Proof;
use crate::system::text;

/// A game in progress: k-in-a-row on any board, or Ultimate or Strategic tic-tac-toe.
///
/// ```
/// use tictactoe_dfa::{Game, Limits, Mark, parse_cell};
///
/// let mut game = Game::named("ultimate", Mark::X)?.with_rule("tiebreak", "boards")?;
/// game.play(parse_cell(game.grid(), "e5")?)?;
/// assert_eq!(game.legal_moves().len(), 8);
/// assert_eq!(game.analyze(&Limits::default().nodes(500)).moves.len(), 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game(pub(super) Kind);

#[derive(Clone, Debug)]
pub(super) enum Kind {
    Line(Position),
    Nested(Box<NestedPosition>),
}

/// Evaluates `$body` with `$game` as whichever position a [`Kind`] holds.
macro_rules! either {
    ($kind:expr, |$game:ident| $body:expr) => {
        match $kind {
            Kind::Line($game) => $body,
            Kind::Nested($game) => $body,
        }
    };
}

impl From<Position> for Game {
    fn from(position: Position) -> Game {
        Game(Kind::Line(position))
    }
}

impl Game {
    /// The empty board of `gomoku`, `ultimate` or `strategic`. For other boards, use `From<Position>`.
    pub fn named(name: &str, first: Mark) -> Result<Game, InputError> {
        let unknown =
            || refusal(format!("{} is not gomoku, ultimate or strategic", text::quote(name)));
        Ok(Game::of(Variant::named(name).ok_or_else(unknown)?, first))
    }

    pub(super) fn of(variant: Variant, first: Mark) -> Game {
        Game(match variant {
            Variant::Line(rules) => Kind::Line(Position::new(rules, first)),
            Variant::Nested(rules) => Kind::Nested(Box::new(NestedPosition::new(rules, first))),
        })
    }

    /// The position with these marks, row by row. With equal counts `first` is to move.
    /// A board that no game reaches is refused.
    pub fn from_marks(
        rules: Rules,
        first: Mark,
        marks: &[Option<Mark>],
    ) -> Result<Game, InputError> {
        Ok(Diagram::of_marks(rules.grid(), marks)?.position(rules, first)?.into())
    }

    /// The position on a board as people and programs write it, such as `o.x/.x./...`. By default
    /// the size is that which is drawn, and a line is as long as the shorter side.
    pub fn from_board(
        board: &str,
        size: Option<Grid>,
        win: Option<usize>,
        first: Mark,
    ) -> Result<Game, InputError> {
        let diagram = Diagram::parse(board, size)?;
        let grid = diagram.grid();
        let rules = win.map_or(Ok(Rules::standard(grid)), |win| Rules::new(grid, win))?;
        Ok(diagram.position(rules, first)?.into())
    }

    /// The empty board of this nested game with a house rule: `drawn_boards` (`nobody`, `both`),
    /// `won_boards` (`closed`, `open`) or `tiebreak` (`none`, `boards`).
    pub fn with_rule(&self, rule: &str, value: &str) -> Result<Game, InputError> {
        let Variant::Nested(mut rules) = self.variant() else {
            return Err(refusal("only ultimate and strategic have house rules"));
        };
        match text::fold(rule).trim().replace(['-', ' '], "_").as_str() {
            "drawn_boards" => rules.drawn_boards = value.parse()?,
            "won_boards" => rules.won_boards = value.parse()?,
            "tiebreak" => rules.tiebreak = value.parse()?,
            _ => {
                return Err(refusal(format!(
                    "{} is not drawn_boards, won_boards or tiebreak",
                    text::quote(rule)
                )));
            }
        }
        Ok(Game::of(Variant::Nested(rules), self.first()))
    }

    /// The empty board of the same game. With `play_out`, a dead draw is played until the board is full.
    #[must_use]
    pub fn restarted(&self, first: Mark, play_out: bool) -> Game {
        let dead_draw = DeadDraw::from_play_out(play_out);
        Game(match &self.0 {
            Kind::Line(game) => Kind::Line(game.restarted(first, dead_draw)),
            Kind::Nested(game) => Kind::Nested(Box::new(game.restarted(first, dead_draw))),
        })
    }

    pub(super) fn variant(&self) -> Variant {
        either!(&self.0, |game| game.variant())
    }

    /// `None` for a nested game.
    pub fn position(&self) -> Option<&Position> {
        if let Kind::Line(position) = &self.0 { Some(position) } else { None }
    }

    pub fn grid(&self) -> Grid {
        self.variant().grid()
    }

    /// The side that made, or will make, the first move of [`Game::history`].
    pub fn first(&self) -> Mark {
        either!(&self.0, |game| game.mover_at(0))
    }

    pub fn to_move(&self) -> Mark {
        either!(&self.0, |game| game.to_move())
    }

    #[inline]
    pub fn mark_at(&self, cell: Cell) -> Option<Mark> {
        match &self.0 {
            Kind::Line(game) => game.mark_at(cell),
            Kind::Nested(game) => game.mark_at(game.grid().cell(cell.number())?),
        }
    }

    pub fn history(&self) -> &[Cell] {
        either!(&self.0, |game| game.history())
    }

    /// Ascending; none once the game is over.
    pub fn legal_moves(&self) -> Vec<Cell> {
        either!(&self.0, |game| game.legal_moves())
    }

    pub fn outcome(&self) -> Option<Outcome> {
        either!(&self.0, |game| game.outcome())
    }

    /// The cells that show how the game was won.
    pub fn winning_cells(&self) -> Vec<Cell> {
        either!(&self.0, |game| game.winning_cells())
    }

    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        either!(&mut self.0, |game| game.play(cell))
    }

    /// Takes back the last move and returns it.
    pub fn undo(&mut self) -> Option<Cell> {
        either!(&mut self.0, |game| game.undo())
    }

    /// The value of every legal move: proven, or else estimated. Without a limit it takes a second.
    pub fn analyze(&self, limits: &Limits) -> Analysis {
        either!(&self.0, |game| game.analyst().analyze(game, &limits.bounded()))
    }

    /// The value of the position, if it can be proven within the limits.
    pub fn solve(&self, limits: &Limits) -> Proof {
        either!(&self.0, |game| game.analyst().solve(game, &limits.budget))
    }

    /// A move to suggest to a person, and why, as in "wins in 3 moves". `None` once the game is over.
    pub fn hint(&self, limits: &Limits) -> Option<(Cell, String)> {
        let hint = either!(&self.0, |game| game.analyst().hint(game, &limits.bounded()))?;
        Some((hint.cell, hint.why(self.grid())))
    }

    /// A verdict on every move, with the limits for each. A game that began as a board is refused.
    pub fn review(&self, limits: &Limits) -> Result<Vec<ReviewedMove>, InputError> {
        self.check_is_whole()?;
        let budget = limits.bounded();
        Ok(match &self.0 {
            Kind::Line(game) => review(game, &mut *game.analyst(), &budget, &|_| ()),
            Kind::Nested(game) => review(&**game, &mut *game.analyst(), &budget, &|_| ()),
        })
    }

    pub(super) fn check_is_whole(&self) -> Result<(), InputError> {
        match self.position().is_none_or(|game| game.history().len() == game.mark_count()) {
            true => Ok(()),
            false => Err(refusal("a board does not show the order of its moves; give the moves")),
        }
    }

    /// Where the next move of a nested game has to go, as in "the centre board, D4 to F6".
    pub fn restriction(&self) -> Option<String> {
        either!(&self.0, |game| game.restriction())
    }

    /// The inner boards of a nested game, the smaller first: each one's top left cell, its side,
    /// and how it was decided.
    pub fn inner_boards(&self) -> Vec<(Cell, usize, Option<Outcome>)> {
        let Kind::Nested(game) = &self.0 else { return Vec::new() };
        let grid = game.grid();
        let of_level = |level: usize| {
            let side = 3usize.pow(level as u32);
            let is_corner = move |&cell: &Cell| {
                let (column, row) = grid.locate(cell);
                column % side == 0 && row % side == 0
            };
            grid.cells()
                .filter(is_corner)
                .map(move |cell| (cell, side, game.inner_outcome(level, cell)))
        };
        (1..=game.board().rules().inner_levels()).flat_map(of_level).collect()
    }

    /// The board as an SVG picture.
    pub fn to_svg(&self) -> String {
        let tiles = match &self.0 {
            Kind::Line(game) => drawing::tiles_of(game),
            Kind::Nested(game) => drawing::tiles_of(&**game),
        };
        svg::lone_board(self.grid(), &tiles)
    }
}

/// Names the game, as in "15x15, 5 in a row".
impl std::fmt::Display for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.variant().fmt(f)
    }
}
