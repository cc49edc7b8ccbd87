//! The computer at any level, in any game.

use super::game::Kind;
use super::{Game, Limits, refusal};
use crate::analysis::solved;
use crate::check::proof::Claim;
use crate::game::nested::NestedPosition;
use crate::game::{Cell, IllegalMove, InputError, Mark, Position, Variant};
use crate::play::players::{self, Step};
use crate::play::{Guarantee, Level, Playable, Settings};

/// The computer as a player. Keep one for a whole game: `best` remembers the proof that it is in.
///
/// ```
/// use tictactoe_dfa::{Claim, Game, Level, Limits, Mark, Outcome, Player, Position, Rules};
///
/// let mut game = Game::from(Position::new(Rules::new("6x5".parse()?, 4)?, Mark::X));
/// let limits = Limits::default().nodes(1).seed(7);
/// let mut players = [Level::Best, Level::Medium].map(|level| Player::new(&game, level, &limits));
/// assert!(matches!(players[0].claim(&game, Mark::X), Some(Claim::AlwaysWins { .. })));
/// while game.outcome().is_none() {
///     game.play(players[game.to_move().index()].choose(&game)?)?;
/// }
/// assert_eq!(game.outcome(), Some(Outcome::Win(Mark::X)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Player {
    variant: Variant,
    inner: Inner,
}

enum Inner {
    Line(Box<dyn players::Player<Position>>),
    Nested(Box<dyn players::Player<NestedPosition>>),
}

impl Player {
    /// A player for games with the rules of `game`. Without a limit it takes up to a second a move.
    pub fn new(game: &Game, level: Level, limits: &Limits) -> Player {
        Player::seated(game, level, limits, false)
    }

    /// `best`, choosing by the seed among moves that are equally good.
    pub fn varied(game: &Game, limits: &Limits) -> Player {
        Player::seated(game, Level::Best, limits, true)
    }

    fn seated(game: &Game, level: Level, limits: &Limits, vary: bool) -> Player {
        let settings =
            Settings { budget: limits.bounded(), seed: limits.seed, vary, ..Settings::default() };
        let inner = match &game.0 {
            Kind::Line(game) => {
                // Solved now, so that no move has to wait for it.
                drop((level == Level::Best).then(|| solved::solution(game.rules())));
                Inner::Line(game.computer(level, &settings))
            }
            Kind::Nested(game) => Inner::Nested(game.computer(level, &settings)),
        };
        Player { variant: game.variant(), inner }
    }

    /// Its move for the side to move. A finished game, or one with other rules, is refused.
    pub fn choose(&mut self, game: &Game) -> Result<Cell, InputError> {
        let is_its_game = game.variant() == self.variant;
        let chosen = match (&mut self.inner, &game.0) {
            _ if game.outcome().is_some() => return Err(refusal(IllegalMove::GameOver)),
            (Inner::Line(player), Kind::Line(game)) if is_its_game => player.choose(game),
            (Inner::Nested(player), Kind::Nested(game)) if is_its_game => player.choose(game),
            _ => return Err(refusal(format!("this player is for {}, not {game}", self.variant))),
        };
        chosen.map(|found| found.cell).map_err(refusal)
    }

    /// What it is certain of, if it plays `mark` from here on.
    pub fn claim(&mut self, game: &Game, mark: Mark) -> Option<Claim> {
        let guarantee = self.promise(game, mark)?;
        match guarantee.always_wins() {
            true => Some(Claim::AlwaysWins { plies: game.position()?.empty_count() as u32 }),
            false => guarantee.never_loses().then_some(Claim::NeverLoses),
        }
    }

    /// What it promises as `mark` from here on: the name that the engine's JSON has for it, and
    /// words such as "never loses: this board is solved".
    pub fn guarantee(&mut self, game: &Game, mark: Mark) -> Option<(&'static str, String)> {
        self.promise(game, mark).map(|guarantee| (guarantee.name(), guarantee.to_string()))
    }

    fn promise(&mut self, game: &Game, mark: Mark) -> Option<Guarantee> {
        match (&mut self.inner, &game.0) {
            _ if game.variant() != self.variant => None,
            (Inner::Line(player), Kind::Line(game)) => player.guarantee(game, mark),
            (Inner::Nested(player), Kind::Nested(game)) => player.guarantee(game, mark),
            _ => None,
        }
    }

    /// Where it stands in its table as `mark`; `None` if it has none, or the game has left it.
    pub fn step(&self, game: &Game, mark: Mark) -> Option<Step> {
        let Inner::Line(player) = &self.inner else { return None };
        (game.variant() == self.variant && game.check_is_whole().is_ok()).then_some(())?;
        player.tracer()?.step(game.position()?, mark)
    }
}
