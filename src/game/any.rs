//! A game of any kind.

use super::refusal;
use crate::game::nested::NestedPosition;
use crate::game::{
    Cell, Diagram, Grid, IllegalMove, InputError, Labels, Mark, Outcome, Position, RowsFrom, Rules,
    Variant,
};
use crate::system::text;

/// A game in progress: one with any [`Rules`], or Ultimate or Strategic tic-tac-toe.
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
pub struct Game {
    kind: Kind,
    labels: Labels,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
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
        Game { labels: Variant::Line(position.rules()).labels(), kind: Kind::Line(position) }
    }
}

impl Diagram {
    /// The game that starts from this board, in the board's own labels. See [`Diagram::position`].
    pub fn game(&self, rules: Rules, first: Mark) -> Result<Game, InputError> {
        Ok(Game { kind: Kind::Line(self.position(rules, first)?), labels: self.labels(rules) })
    }
}

impl Game {
    /// The empty board of one of [`Variant::NAMES`]. For other boards, use `From<Position>`.
    pub fn named(name: &str, first: Mark) -> Result<Game, InputError> {
        let unknown = || refusal!("{} is not {}", text::quote(name), Variant::NAMES);
        Ok(Game::new(Variant::named(name).ok_or_else(unknown)?, first))
    }

    /// The empty board.
    pub fn new(variant: Variant, first: Mark) -> Game {
        let kind = match variant {
            Variant::Line(rules) => Kind::Line(Position::new(rules, first)),
            Variant::Nested(rules) => {
                Kind::Nested(Box::new(NestedPosition::new(rules, first, false)))
            }
        };
        Game { kind, labels: variant.labels() }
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
        diagram.game(rules, first)
    }

    /// The empty board of this game with one more rule. A nested game has `drawn_boards` (`nobody`,
    /// `both`), `won_boards` (`closed`, `open`) and `tiebreak` (`none`, `boards`). Any other has
    /// `wrap`, `maker_breaker` and `misere` (`yes`, `no`), `marks`, and `rule` (such as `renju`).
    pub fn with_rule(&self, rule: &str, value: &str) -> Result<Game, InputError> {
        let key = text::fold(rule).trim().replace(['_', ' '], "-");
        let mut rules = match self.variant() {
            Variant::Nested(rules) => rules,
            Variant::Line(rules)
                if ["wrap", "maker-breaker", "misere", "marks", "rule"].contains(&&*key) =>
            {
                let rules =
                    rules.with_settings(&[(&key, value.to_owned())]).map_err(|(_, cause)| cause)?;
                return Ok(Game::new(Variant::Line(rules), self.first()));
            }
            Variant::Line(_) => {
                return Err(refusal!(
                    "only ultimate and strategic have house rules; this game may have wrap, maker_breaker, misere, marks or rule"
                ));
            }
        };
        match key.as_str() {
            "drawn-boards" => rules.drawn_boards = value.parse()?,
            "won-boards" => rules.won_boards = value.parse()?,
            "tiebreak" => rules.tiebreak = value.parse()?,
            _ => {
                return Err(refusal!(
                    "{} is not drawn_boards, won_boards or tiebreak",
                    text::quote(rule)
                ));
            }
        }
        Ok(Game::new(Variant::Nested(rules), self.first()))
    }

    /// The empty board of the same game. With `play_out`, a dead draw is played until the board is full.
    #[must_use]
    pub fn restarted(&self, first: Mark, play_out: bool) -> Game {
        let kind = match &self.kind {
            Kind::Line(game) => Kind::Line(game.restarted(first, play_out)),
            Kind::Nested(game) => {
                Kind::Nested(Box::new(NestedPosition::new(game.board().rules(), first, play_out)))
            }
        };
        Game { kind, labels: self.labels }
    }

    /// The game as it stood before its first move.
    #[must_use]
    pub fn rewound(&self) -> Game {
        let mut start = self.clone();
        while start.undo().is_some() {}
        start
    }

    /// The same game, in which a dead draw still has moves.
    #[must_use]
    pub fn played_out(&self) -> Game {
        self.clone().with_play_out(true)
    }

    /// The same game, in which a dead draw still has moves or else does not.
    #[must_use]
    pub fn with_play_out(mut self, play_out: bool) -> Game {
        either!(&mut self.kind, |game| game.play_out = play_out);
        self
    }

    /// What its messages call its cells.
    pub fn labels(&self) -> Labels {
        self.labels
    }

    /// The same game, with its rows counted from this edge.
    #[must_use]
    pub fn with_rows_from(self, edge: RowsFrom) -> Game {
        Game { labels: self.labels.with_rows_from(edge), ..self }
    }

    pub fn variant(&self) -> Variant {
        match &self.kind {
            Kind::Line(game) => Variant::Line(game.rules()),
            Kind::Nested(game) => Variant::Nested(game.board().rules()),
        }
    }

    pub(crate) fn kind(&self) -> &Kind {
        &self.kind
    }

    /// Whether a dead draw is played until the board is full.
    pub fn is_played_out(&self) -> bool {
        either!(&self.kind, |game| game.play_out)
    }

    /// `None` for a nested game.
    pub fn position(&self) -> Option<&Position> {
        if let Kind::Line(position) = &self.kind { Some(position) } else { None }
    }

    pub fn grid(&self) -> Grid {
        self.variant().grid()
    }

    /// The side that made, or will make, the first move of [`Game::history`].
    pub fn first(&self) -> Mark {
        self.mover_at(0)
    }

    /// The side that made the move at this place in the history, counted from 0.
    pub fn mover_at(&self, ply: usize) -> Mark {
        self.to_move().after_turns(self.history().len() + ply)
    }

    pub fn to_move(&self) -> Mark {
        either!(&self.kind, |game| game.to_move())
    }

    #[inline]
    pub fn mark_at(&self, cell: Cell) -> Option<Mark> {
        match &self.kind {
            Kind::Line(game) => game.mark_at(cell),
            Kind::Nested(game) => game.mark_at(self.grid().cell(cell.number())?),
        }
    }

    pub fn history(&self) -> &[Cell] {
        either!(&self.kind, |game| game.history())
    }

    /// Ascending; none once the game is over.
    pub fn legal_moves(&self) -> Vec<Cell> {
        either!(&self.kind, |game| game.legal_moves())
    }

    pub fn outcome(&self) -> Option<Outcome> {
        either!(&self.kind, |game| game.outcome())
    }

    /// The cells that show how the game was won.
    pub fn winning_cells(&self) -> Vec<Cell> {
        either!(&self.kind, |game| game.winning_cells())
    }

    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        let labels = self.labels;
        either!(&mut self.kind, |game| game.play_labelled(cell, labels))
    }

    /// Takes back the last move and returns it.
    pub fn undo(&mut self) -> Option<Cell> {
        either!(&mut self.kind, |game| game.undo())
    }

    /// The board that it began from, if that had marks on it.
    pub fn set_up(&self) -> Option<Diagram> {
        self.position().filter(|position| !position.is_whole_game())?;
        self.rewound().position().map(Diagram::of_position)
    }

    /// The mark that goes with the next move.
    pub fn next_to_vanish(&self) -> Option<Cell> {
        self.position()?.next_to_vanish().filter(|_| self.outcome().is_none())
    }

    /// The free cells that the side to move may not play in renju, ascending.
    pub fn forbidden_cells(&self) -> Vec<Cell> {
        self.position().map_or(Vec::new(), Position::forbidden_cells)
    }

    /// Where the next move of a nested game has to go, as in "the centre board, D4 to F6".
    pub fn restriction(&self) -> Option<String> {
        let Kind::Nested(game) = &self.kind else { return None };
        Some(game.allowed_area(self.labels))
    }

    /// How the inner board around a cell was decided: level 1 is 3x3, and level 2 is 9x9.
    pub fn inner_outcome(&self, level: usize, cell: Cell) -> Option<Outcome> {
        let Kind::Nested(game) = &self.kind else { return None };
        if !(1..=game.board().rules().inner_levels()).contains(&level) {
            return None;
        }
        game.inner_outcome(level, self.grid().cell(cell.number())?)
    }

    /// The inner boards of a nested game, the smaller first: each one's top left cell, its side,
    /// and how it was decided.
    pub fn inner_boards(&self) -> Vec<(Cell, usize, Option<Outcome>)> {
        let Kind::Nested(game) = &self.kind else { return Vec::new() };
        let grid = self.grid();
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
}

/// Names the game, as in "15x15, 5 in a row".
impl std::fmt::Display for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.variant().fmt(f)
    }
}
