//! The computer at any level, in any game.

use std::io;

use super::casual::Casual;
use super::nested::NestedComputer;
use super::varied::Varied;
use super::{Guarantee, Opponent, Tables};
use crate::automaton::Step;
use crate::automaton::proof::Grounds;
use crate::check::proof::Claim;
use crate::choose::swap2::{even_stones, favours_mover};
use crate::game::{Cell, Game, IllegalMove, InputError, Kind, Mark, Variant, refusal};
use crate::play::outside::{Bot, CodinGameBot, GomocupBot, Launcher};
use crate::play::{Act, Choice, Duty, Forfeit, Level, Move, Settings, Source};
use crate::system::limits::Limits;

/// The computer as a player.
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
    method: Method,
    /// For its part in Swap2.
    opening_limits: Limits,
    /// The game's stones, up to the last of those that it has decided on in Swap2.
    planned: Vec<Cell>,
}

/// In Swap2, the levels below `best` judge by so many nodes.
const CASUAL_NODES: u64 = 3000;

/// How it comes by its moves.
enum Method {
    /// Every legal move is as likely as any other.
    Random(fastrand::Rng),
    Casual(Casual),
    Best(Opponent),
    Varied(Varied),
    Nested(Box<NestedComputer>),
    Outside(Box<dyn Bot>),
}

impl Player {
    /// A player for games with the rules of `game`. Without a limit it takes up to a second a move.
    pub fn new(game: &Game, level: Level, limits: &Limits) -> Player {
        let settings = Settings { limits: limits.clone(), ..Settings::default() };
        Player::with_settings(game, level, &settings)
    }

    /// `best`, choosing by the seed among moves that are equally good.
    pub fn varied(game: &Game, limits: &Limits) -> Player {
        let settings = Settings { limits: limits.clone(), vary: true, ..Settings::default() };
        Player::with_settings(game, Level::Best, &settings)
    }

    pub fn with_settings(game: &Game, level: Level, settings: &Settings) -> Player {
        let (variant, limits) = (game.variant(), &settings.limits.bounded());
        let method = match (level, variant) {
            (Level::Random, _) => Method::Random(fastrand::Rng::with_seed(limits.seed)),
            (_, Variant::Nested(_)) => Method::Nested(NestedComputer::new(level, limits).into()),
            (Level::Best, Variant::Line(rules)) if settings.vary => {
                Method::Varied(Varied::new(rules, settings))
            }
            (Level::Best, Variant::Line(rules)) => {
                Method::Best(Opponent::with_table(rules, settings.table.clone(), limits))
            }
            (_, Variant::Line(_)) => Method::Casual(Casual::new(level, game.grid().area(), limits)),
        };
        let opening_limits =
            if level == Level::Best { limits.clone() } else { limits.at_most(CASUAL_NODES) };
        Player { variant, method, opening_limits, planned: Vec::new() }
    }

    /// Starts an outside program that speaks this game's protocol.
    pub(crate) fn outside(
        game: &Game,
        command: &[String],
        settings: &Settings,
    ) -> io::Result<Player> {
        let launcher = &Launcher::new(command, settings);
        let bot: Box<dyn Bot> = match game.variant() {
            Variant::Line(_) => Box::new(GomocupBot::start(launcher)?),
            Variant::Nested(_) => Box::new(CodinGameBot::start(launcher)?),
        };
        let (method, opening_limits) = (Method::Outside(bot), settings.limits.clone());
        Ok(Player { variant: game.variant(), method, opening_limits, planned: Vec::new() })
    }

    /// Its move for the side to move. A finished game, or one with other rules, is refused.
    pub fn choose(&mut self, game: &Game) -> Result<Cell, InputError> {
        if game.outcome().is_some() {
            return Err(InputError::of(IllegalMove::GameOver));
        }
        if game.variant() != self.variant {
            return Err(refusal!("this player is for {}, not {game}", self.variant));
        }
        Ok(self.think(game).map_err(InputError::of)?.cell)
    }

    /// Its next stone or choice, where Swap2 may give it a duty.
    pub(crate) fn act(&mut self, game: &Game, duty: Option<Duty>) -> Result<Act, Forfeit> {
        if let Some(duty) = duty.filter(|_| self.planned_move(game).is_none()) {
            let (choice, stones) = self.open(game, duty)?;
            self.planned = [game.history(), &stones].concat();
            if let Some(choice) = choice {
                return Ok(Act::Choose(choice));
            }
        }
        self.planned_move(game).map_or_else(|| self.think(game), Ok).map(Act::Move)
    }

    fn planned_move(&self, game: &Game) -> Option<Move> {
        let is_outside = matches!(self.method, Method::Outside(_));
        let source = if is_outside { Source::Exec } else { Source::Search };
        Some(Move { cell: *self.planned.strip_prefix(game.history())?.first()?, source })
    }

    /// Its choice, if one is due, and the stones that it then puts down.
    fn open(&mut self, game: &Game, duty: Duty) -> Result<(Option<Choice>, Vec<Cell>), Forfeit> {
        let position = game.position().ok_or_else(|| Forfeit("it has no move".to_owned()))?;
        Ok(match (&mut self.method, duty) {
            (Method::Outside(bot), _) => bot.swap2(game, duty)?,
            (_, Duty::Place(count)) => (None, even_stones(position, count, &self.opening_limits)),
            _ if favours_mover(position, &self.opening_limits) => (Some(Choice::White), Vec::new()),
            _ => (Some(Choice::Black), Vec::new()),
        })
    }

    /// It is handed the whole game each time, so undoing moves or loading a game needs no word to it.
    fn think(&mut self, game: &Game) -> Result<Move, Forfeit> {
        let found = match (&mut self.method, game.kind()) {
            (Method::Outside(bot), _) => return bot.choose(game),
            (Method::Random(random), _) => {
                random.choice(game.legal_moves()).map(|cell| Move { cell, source: Source::Random })
            }
            (Method::Casual(player), Kind::Line(position)) => player.think(position),
            (Method::Best(player), Kind::Line(position)) => player.think(position),
            (Method::Varied(player), Kind::Line(position)) => player.think(position),
            (Method::Nested(player), Kind::Nested(position)) => player.think(position),
            _ => None,
        };
        found.ok_or_else(|| Forfeit("it has no move".to_owned()))
    }

    /// What it is certain of, if it plays `mark` from here on. The plies of a win count from here.
    pub fn claim(&mut self, game: &Game, mark: Mark) -> Option<Claim> {
        self.promise(game, mark)?.claim()
    }

    /// What it promises as `mark` from here on: the name that the engine's JSON has for it, and
    /// words such as "never loses: this board is solved".
    pub fn guarantee(&mut self, game: &Game, mark: Mark) -> Option<(&'static str, String)> {
        self.promise(game, mark).map(|guarantee| (guarantee.name(), guarantee.to_string()))
    }

    pub(crate) fn promise(&mut self, game: &Game, mark: Mark) -> Option<Guarantee> {
        match &mut self.method {
            _ if game.variant() != self.variant => None,
            Method::Best(player) => Some(player.guarantee(game.position()?, mark)),
            Method::Varied(player) => Some(player.guarantee(game.position()?, mark)),
            Method::Nested(player) if player.level == Level::Best => Some(Guarantee::BestEffort),
            _ => None,
        }
    }

    /// Where it stands in its table as `mark`; `None` if it has none, or the game has left it.
    pub fn step(&self, game: &Game, mark: Mark) -> Option<Step> {
        self.tables()?.step(game.position()?, mark)
    }

    /// Why the proof that it follows as `mark` holds in this position; `None` if it follows none.
    pub fn grounds(&self, game: &Game, mark: Mark) -> Option<Grounds> {
        self.tables()?.grounds(game.position()?, mark)
    }

    pub(crate) fn tables(&self) -> Option<&Tables> {
        let Method::Best(player) = &self.method else { return None };
        player.tables.main().map(|_| &player.tables)
    }
}
