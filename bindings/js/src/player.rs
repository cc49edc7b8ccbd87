//! A computer player that lasts for a game.

use serde_json::json;
use tictactoe_dfa::playing::Settings;
use tictactoe_dfa::{Cell, Ending, Mark, Step};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::options::Options;

#[wasm_bindgen]
pub struct Player {
    player: tictactoe_dfa::Player,
    mark: Mark,
}

#[wasm_bindgen]
impl Player {
    #[wasm_bindgen(constructor)]
    pub fn new(options: &str) -> Result<Player> {
        let options = Options::parse(options)?;
        let game = options.game()?;
        let vary = options.flag("vary")?.unwrap_or(false);
        let settings = Settings { limits: options.limits()?, vary, ..Settings::default() };
        Ok(Player {
            player: tictactoe_dfa::Player::with_settings(&game, options.level()?, &settings),
            mark: options.word("mark")?.unwrap_or(game.to_move()),
        })
    }

    pub fn choose(&mut self, options: &str) -> Result<usize> {
        Ok(self.player.choose(&Options::parse(options)?.played_out()?)?.index())
    }

    pub fn guarantee(&mut self, options: &str) -> Result<String> {
        let guarantee = self.player.guarantee(&Options::parse(options)?.game()?, self.mark);
        Ok(json!(guarantee.map(|(kind, text)| json!({"kind": kind, "text": text}))).to_string())
    }

    pub fn step(&self, options: &str) -> Result<String> {
        let describe = |step: Step| {
            json!({
                "state": step.to.number(),
                "input": step.from.map(|(_, cell)| cell.index()),
                "reply": step.state.reply.map(Cell::index),
                "ending": step.state.ending.map(Ending::name),
                "isFree": step.is_free,
                "isImprovised": step.is_improvised,
            })
        };
        let step = self.player.step(&Options::parse(options)?.game()?, self.mark);
        Ok(json!(step.map(describe)).to_string())
    }
}
