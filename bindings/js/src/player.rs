//! A computer player that lasts for a game.

use std::sync::Arc;

use serde_json::json;
use tictactoe_dfa::playing::Settings;
use tictactoe_dfa::{Cell, Checked, Ending, Game, Mark, Step, Strategy, Variant};
use wasm_bindgen::prelude::*;

use crate::options::Options;
use crate::{Result, answers};

#[wasm_bindgen]
pub struct Player {
    player: tictactoe_dfa::Player,
    mark: Mark,
}

#[wasm_bindgen]
impl Player {
    #[wasm_bindgen(constructor)]
    pub fn new(options: &str, table: Option<Vec<u8>>) -> Result<Player> {
        let options = Options::parse(options)?;
        let game = options.game()?;
        let vary = options.flag("vary")?.unwrap_or(false);
        let table = table.map(|bytes| checked(&bytes, &game)).transpose()?;
        let settings = Settings { limits: options.limits()?, vary, table, ..Settings::default() };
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
                "from": step.from.map(|(state, _)| state.number()),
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

    pub fn grounds(&self, options: &str) -> Result<String> {
        let grounds = self.player.grounds(&Options::parse(options)?.game()?, self.mark);
        Ok(json!(grounds.map(answers::grounds)).to_string())
    }
}

fn checked(bytes: &[u8], game: &Game) -> Result<Arc<Checked>> {
    let table = Strategy::from_bytes(bytes)?;
    if Variant::Line(table.rules()) != game.variant() {
        return Err(JsError::new(&format!("table: it is for {}, not {game}", table.rules())));
    }
    Ok(Checked::new(table)?.into())
}
