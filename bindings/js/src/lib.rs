//! The library's public API for JavaScript. Options and answers cross as JSON, with cells counted
//! from 0; `index.ts` gives them their types.

mod answers;
mod options;
mod player;
#[cfg(feature = "whole")]
mod questions;
mod records;
#[cfg(feature = "whole")]
mod table;

use serde_json::{Value, json};
use tictactoe_dfa::notation::RowsFrom;
use tictactoe_dfa::{Cell, Level, Mark, Stored};
use wasm_bindgen::prelude::*;

use answers::{indices, inner_boards, outcome};
use options::Options;

type Result<T> = std::result::Result<T, JsError>;

#[wasm_bindgen]
pub fn position(options: &str) -> Result<String> {
    let game = Options::parse(options)?.game()?;
    let grid = game.grid();
    let marks: Value =
        grid.cells().map(|cell| game.mark_at(cell).map(|mark| mark.to_string())).collect();
    let position = json!({
        "title": game.to_string(),
        "width": grid.width(),
        "height": grid.height(),
        "layers": grid.layers(),
        "marks": marks,
        "vanishing": game.next_to_vanish().map(Cell::index),
        "forbidden": indices(&game.forbidden_cells()),
        "rowsFrom": if game.labels().rows_from() == RowsFrom::Top { "top" } else { "bottom" },
        "rules": game.rules_in_words(),
        "unusualRules": game.unusual_rules(),
        "ending": game.ending(),
        "toMove": game.to_move().to_string(),
        "legalMoves": indices(&game.legal_moves()),
        "outcome": game.outcome().map(outcome),
        "winningCells": indices(&game.winning_cells()),
        "innerBoards": inner_boards(&game),
        "restriction": game.restriction().filter(|_| game.outcome().is_none()),
    });
    Ok(position.to_string())
}

/// The name of the separate download that may serve a player or a question, if there is one.
#[wasm_bindgen(js_name = neededTable)]
pub fn needed_table(options: &str, is_for_player: bool) -> Result<Option<String>> {
    let options = Options::parse(options)?;
    let game = options.game()?;
    if game.position().is_some_and(|position| position.black().is_some()) {
        return Ok(Some(Stored::Renju.name().to_owned()));
    }
    let mark: Mark = options.word("mark")?.unwrap_or(game.to_move());
    let position = game
        .position()
        .filter(|_| !is_for_player || options.level().is_ok_and(|level| level == Level::Best));
    let stored = position.and_then(|position| position.stored_proof(is_for_player.then_some(mark)));
    Ok(stored.map(|stored| stored.name().to_owned()))
}

#[wasm_bindgen(js_name = supplyTable)]
pub fn supply_table(name: &str, bytes: &[u8]) -> Result<()> {
    let mut named = Stored::ALL.into_iter().filter(|stored| stored.name() == name);
    Ok(named.try_for_each(|stored| stored.supply(bytes))?)
}
