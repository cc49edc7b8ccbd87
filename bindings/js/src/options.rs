//! A caller's options, read into the library's types. Every error names its option.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
#[cfg(feature = "whole")]
use tictactoe_dfa::importing::CellsFrom;
use tictactoe_dfa::notation::Diagram;
use tictactoe_dfa::playing::Seat;
use tictactoe_dfa::{Game, Grid, Level, Limits, Mark, Outcome, Position, Rules};
use wasm_bindgen::JsError;

use crate::Result;

const KEYS: &str = "game, size, win, sets, wrap, makerBreaker, misere, marks, rule, first, board, toMove, \
                    moves, playOut, drawnBoards, wonBoards, tiebreak, time, nodes, seed, level, vary, \
                    mark, proof, cellsFrom, x, o, resigned, forfeit, drawn, swap2, remarks, \
                    programs, variations, lines, count, kind, plies";
const HOUSE_RULES: [(&str, &str); 3] =
    [("drawnBoards", "drawn_boards"), ("wonBoards", "won_boards"), ("tiebreak", "tiebreak")];
const DEFAULT_TIME: Duration = Duration::from_secs(1);

pub struct Options(Map<String, Value>);

fn within(key: impl Display, cause: impl Display) -> JsError {
    JsError::new(&format!("{key}: {cause}"))
}

impl Options {
    pub fn parse(json: &str) -> Result<Options> {
        let Value::Object(mut options) = serde_json::from_str(json)? else {
            return Err(JsError::new("give an object of options, such as { size: 3, moves: [4] }"));
        };
        options.retain(|_, value| !value.is_null());
        match options.keys().find(|key| KEYS.split(", ").all(|known| known != *key)) {
            Some(key) => Err(within(key, format!("there is no such option; there are {KEYS}"))),
            None => Ok(Options(options)),
        }
    }

    pub fn get<T: DeserializeOwned>(&self, key: &str, expected: &str) -> Result<Option<T>> {
        let refusal =
            |value: &Value| within(key, format!("{:.40} is not {expected}", value.to_string()));
        self.0.get(key).map(|value| T::deserialize(value).map_err(|_| refusal(value))).transpose()
    }

    pub fn flag(&self, key: &str) -> Result<Option<bool>> {
        self.get(key, "true or false")
    }

    /// A string as it is, and anything else as JSON, which the library's readers take too.
    fn text(&self, key: &str) -> Option<String> {
        let value = self.0.get(key)?;
        Some(
            value
                .as_str()
                .map_or_else(|| value.to_string().replace("null", "\".\""), str::to_owned),
        )
    }

    pub fn word<T: FromStr<Err: Display>>(&self, key: &str) -> Result<Option<T>> {
        self.text(key).map(|text| text.parse().map_err(|cause| within(key, cause))).transpose()
    }

    pub fn level(&self) -> Result<Level> {
        Ok(self.word("level")?.unwrap_or(Level::Best))
    }

    pub fn seat(&self, key: &str) -> Result<Option<Seat>> {
        match self.text(key) {
            Some(name) if name.trim().eq_ignore_ascii_case("human") => Ok(Some(Seat::Human)),
            _ => Ok(self.word(key)?.map(Seat::Computer)),
        }
    }

    #[cfg(feature = "whole")]
    pub fn cells_from(&self) -> Result<CellsFrom> {
        match self.get("cellsFrom", "0 or 1")? {
            None | Some(0u8) => Ok(CellsFrom::Zero),
            Some(1) => Ok(CellsFrom::One),
            Some(_) => Err(within("cellsFrom", "give 0 or 1")),
        }
    }

    fn win(&self) -> Result<Option<usize>> {
        self.get("win", "a whole number, such as 3")
    }

    #[cfg(feature = "whole")]
    pub fn rules(&self) -> Result<Rules> {
        let rules = self.empty_game(Mark::X)?.position().map(Position::rules);
        rules.ok_or_else(|| within("game", "the nested games have no tables"))
    }

    fn empty_game(&self, first: Mark) -> Result<Game> {
        let (size, win) = (self.word::<Grid>("size")?, self.win()?);
        let mut game = match self.text("game") {
            Some(_) if size.is_some() || win.is_some() => {
                return Err(within("game", "it sets the board, so leave out size and win"));
            }
            Some(name) => {
                let named = Game::named(&name, first).map_err(|cause| within("game", cause))?;
                match (named.position(), self.settings(named.grid())?.first()) {
                    (Some(empty), _) => Position::new(self.changed(empty.rules())?, first).into(),
                    (None, Some((key, _))) => {
                        return Err(within(key, "it does not go with a nested game"));
                    }
                    (None, None) => named,
                }
            }
            None => {
                let usual =
                    if self.text("rule").is_some() { Rules::GOMOKU } else { Rules::CLASSIC };
                Position::new(self.rules_on(size.unwrap_or(usual.grid()))?, first).into()
            }
        };
        for (key, rule) in HOUSE_RULES {
            if let Some(value) = self.text(key) {
                game = game.with_rule(rule, &value).map_err(|cause| within(key, cause))?;
            }
        }
        Ok(game.restarted(first, self.flag("playOut")?.unwrap_or(false)))
    }

    fn drawn_game(&self, board: &str, first: Mark) -> Result<Game> {
        let nested = || within("board", "it does not show where the next move must go; give moves");
        let named = match self.text("game") {
            Some(_) => Some(self.empty_game(first)?.position().ok_or_else(nested)?.rules()),
            None => None,
        };
        let size = named.map(Rules::grid).or(self.word("size")?);
        let diagram = Diagram::parse(board, size).map_err(|cause| within("board", cause))?;
        let rules = named.map_or_else(|| self.rules_on(diagram.grid()), Ok)?;
        let game = diagram
            .with_to_move(self.word("toMove")?)
            .game(rules, first)
            .map_err(|cause| within("board", cause))?;
        Ok(game.with_play_out(self.flag("playOut")?.unwrap_or(true)))
    }

    fn rules_on(&self, grid: Grid) -> Result<Rules> {
        self.changed(Rules::standard(grid))
    }

    fn changed(&self, rules: Rules) -> Result<Rules> {
        rules
            .with_settings(&self.settings(rules.grid())?)
            .map_err(|(key, cause)| within(key, cause))
    }

    /// The options for the rules, as the library's settings.
    fn settings(&self, grid: Grid) -> Result<Vec<(&'static str, String)>> {
        let mut settings = Vec::from_iter(self.win()?.map(|win| ("win", win.to_string())));
        for (key, option) in
            [("wrap", "wrap"), ("maker-breaker", "makerBreaker"), ("misere", "misere")]
        {
            settings
                .extend(self.flag(option)?.filter(|&is_on| is_on).map(|_| (key, String::new())));
        }
        let marks = self.get::<usize>("marks", "a whole number, such as 3")?;
        settings.extend(marks.map(|marks| ("marks", marks.to_string())));
        settings.extend(self.text("rule").map(|rule| ("rule", rule)));
        match self.0.get("sets") {
            Some(Value::String(text)) => settings.push(("sets", text.clone())),
            Some(_) => settings.extend(self.rules_of_sets(grid)?.settings()),
            None => {}
        }
        Ok(settings)
    }

    fn rules_of_sets(&self, grid: Grid) -> Result<Rules> {
        let sets: Option<Vec<Vec<usize>>> = self.get("sets", "an array of arrays of cells")?;
        let cell = |index: usize| {
            let off_board = || {
                within(
                    "sets",
                    format!("{index} is not a cell; they count from 0 to {}", grid.area() - 1),
                )
            };
            grid.cell(index.saturating_add(1)).ok_or_else(off_board)
        };
        let sets = sets.into_iter().flatten().map(|set| set.into_iter().map(cell).collect());
        Rules::of_sets(grid, sets.collect::<Result<_>>()?).map_err(|cause| within("sets", cause))
    }

    /// The game for a question or a move, in which a dead draw still has moves.
    pub fn played_out(&self) -> Result<Game> {
        Ok(self.game()?.played_out())
    }

    pub fn game(&self) -> Result<Game> {
        let first = self.word("first")?.unwrap_or(Mark::X);
        let mut game = match self.text("board") {
            Some(board) => self.drawn_game(&board, first)?,
            None if self.text("toMove").is_some() => {
                return Err(within("toMove", "it goes with board; for moves, give first"));
            }
            None => self.empty_game(first)?,
        };
        let moves: Vec<Value> =
            self.get("moves", "an array of cells, such as [4, 0]")?.unwrap_or_default();
        let grid = game.grid();
        for (ply, given) in moves.iter().enumerate() {
            let refusal = |cause: String| within(format_args!("moves[{ply}]"), cause);
            let index = given.as_u64().and_then(|index| usize::try_from(index).ok());
            let cell =
                index.and_then(|index| grid.cell(index.checked_add(1)?)).ok_or_else(|| {
                    refusal(format!(
                        "{:.40} is not a cell; they count from 0 to {}",
                        given.to_string(),
                        grid.area() - 1
                    ))
                })?;
            // People play on past a dead draw without saying so.
            if game.outcome() == Some(Outcome::Draw) {
                game = game.played_out();
            }
            game.play(cell).map_err(|cause| refusal(cause.to_string()))?;
        }
        Ok(game)
    }

    /// Nothing can interrupt a call, so a search has a limit unless its time is `Infinity`.
    pub fn limits(&self) -> Result<Limits> {
        let mut limits = Limits::default().seed(self.get("seed", "a whole number")?.unwrap_or(0));
        let nodes = self.get("nodes", "a whole number")?;
        if let Some(nodes) = nodes {
            limits = limits.nodes(nodes);
        }
        if self.text("time").is_some_and(|time| time == "Infinity") {
            return Ok(limits);
        }
        Ok(match self.get::<f64>("time", "a number of milliseconds")? {
            Some(time) => limits.time(
                Duration::try_from_secs_f64(time / 1000.0)
                    .map_err(|_| within("time", "give milliseconds, from 0 up"))?,
            ),
            None if nodes.is_none() => limits.time(DEFAULT_TIME),
            None => limits,
        })
    }
}
