//! The flags that name a game, and say who starts it.

use anyhow::Result;
use tictactoe_dfa::nested::{DrawnBoards, Tiebreak, WonBoards};
use tictactoe_dfa::notation::RowsFrom;
use tictactoe_dfa::playing::First;
use tictactoe_dfa::{Game, Grid, Mark, Variant};

use super::board::BoardArgs;
use super::exit::usage;

#[derive(clap::Args, Clone, Debug, Default)]
pub struct GameArgs {
    #[command(flatten)]
    pub shape: BoardArgs,
    /// A game by name: misere, three-marks, torus, maker-breaker, qubic (4x4x4), gomoku (15x15,
    /// five or more), renju, caro, ultimate or strategic
    #[arg(long, value_name = "NAME", value_parser = parse_game)]
    pub game: Option<Variant>,
    /// In the nested games, in whose lines a drawn board counts [default: nobody]
    #[arg(long, value_name = "nobody|both")]
    pub drawn_boards: Option<DrawnBoards>,
    /// In the nested games, whether a won board is still played in [default: closed]
    #[arg(long, value_name = "closed|open")]
    pub won_boards: Option<WonBoards>,
    /// In the nested games, whether more boards win where no line does, as on CodinGame [default: none]
    #[arg(long, value_name = "none|boards")]
    pub tiebreak: Option<Tiebreak>,
    /// Who moves first [default: x, then each in turn; random after the questions]
    #[arg(long, value_name = "x|o|random")]
    pub first: Option<First>,
    /// The edge that has row 1 in coordinates; cell numbers stay as they are [default: top; under a club rule, bottom]
    #[arg(long, value_name = "top|bottom")]
    pub rows_from: Option<RowsFrom>,
    /// Makes every random choice repeatable
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

pub fn parse_game(name: &str) -> Result<Variant, String> {
    Variant::named(name)
        .ok_or_else(|| format!("choose {}; for other boards use --size and --win", Variant::NAMES))
}

impl GameArgs {
    /// The game that the flags name, on the board `fallback` if they name none.
    pub fn variant_or(&self, fallback: Grid) -> Result<Variant> {
        let mut variant = match self.game {
            Some(nested @ Variant::Nested(_)) => nested,
            _ => Variant::Line(self.board().rules(fallback)?),
        };
        if let Variant::Nested(rules) = &mut variant {
            rules.drawn_boards = self.drawn_boards.unwrap_or(rules.drawn_boards);
            rules.won_boards = self.won_boards.unwrap_or(rules.won_boards);
            rules.tiebreak = self.tiebreak.unwrap_or(rules.tiebreak);
        }
        self.check(variant, "that game")?;
        Ok(variant)
    }

    /// The flags for the rules, with those of a named game that is not nested.
    pub fn board(&self) -> BoardArgs {
        self.shape.beside(if let Some(Variant::Line(rules)) = self.game {
            Some(rules)
        } else {
            None
        })
    }

    pub fn variant(&self) -> Result<Variant> {
        self.variant_or(self.shape.usual_grid())
    }

    /// Refuses flags that contradict the game found in `source`.
    pub fn check(&self, variant: Variant, source: impl std::fmt::Display) -> Result<()> {
        let is_other = |named: Variant| match (named, variant) {
            (Variant::Nested(named), Variant::Nested(rules)) => named.nesting != rules.nesting,
            (Variant::Line(_), Variant::Line(_)) => false,
            _ => true,
        };
        let other_rule =
            self.shape.settings().into_iter().find(|(key, _)| !["size", "win"].contains(key));
        let other_rule = other_rule.map(|(key, _)| format!("--{key}"));
        let flag = match variant {
            _ if self.game.is_some_and(is_other) => "--game",
            Variant::Line(_)
                if self.drawn_boards.is_some()
                    || self.won_boards.is_some()
                    || self.tiebreak.is_some() =>
            {
                return Err(usage(
                    "--drawn-boards, --won-boards and --tiebreak go with --game ultimate or strategic",
                ));
            }
            Variant::Line(rules) => return self.board().check(rules, source),
            Variant::Nested(rules) if self.shape.size.is_some_and(|size| size != rules.grid()) => {
                "--size"
            }
            Variant::Nested(_) if self.shape.win.is_some_and(|win| win != 3) => "--win",
            Variant::Nested(rules)
                if self.drawn_boards.is_some_and(|d| d != rules.drawn_boards) =>
            {
                "--drawn-boards"
            }
            Variant::Nested(rules) if self.won_boards.is_some_and(|w| w != rules.won_boards) => {
                "--won-boards"
            }
            Variant::Nested(rules) if self.tiebreak.is_some_and(|t| t != rules.tiebreak) => {
                "--tiebreak"
            }
            Variant::Nested(_) => match &other_rule {
                Some(flag) => flag,
                None => return Ok(()),
            },
        };
        Err(usage(format!(
            "{source} is for {variant}, which contradicts {flag}; leave that flag out"
        )))
    }

    pub fn random(&self) -> fastrand::Rng {
        self.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed)
    }

    /// Who moves first in a single game.
    pub fn first_mark(&self) -> Mark {
        self.first.map_or(Mark::X, |first| first.draw(&mut self.random()))
    }

    /// The empty board of a game, with its rows counted as the flags say.
    pub fn empty(&self, variant: Variant) -> Game {
        self.labelled(Game::new(variant, self.first_mark()))
    }

    pub fn labelled(&self, game: Game) -> Game {
        self.rows_from.into_iter().fold(game, Game::with_rows_from)
    }
}
