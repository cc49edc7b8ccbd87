//! The library's public API for JavaScript. Options and answers cross as JSON, with cells counted
//! from 0; `index.ts` gives them their types.

mod answers;
mod options;
mod player;
mod table;

use serde_json::{Map, Value, json};
use tictactoe_dfa::{Cell, Level, Mark, Position, Record, Strategy};
use wasm_bindgen::prelude::*;

use answers::{assessment, indices, inner_boards, outcome};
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
        "marks": marks,
        "toMove": game.to_move().to_string(),
        "legalMoves": indices(&game.legal_moves()),
        "outcome": game.outcome().map(outcome),
        "winningCells": indices(&game.winning_cells()),
        "innerBoards": inner_boards(&game),
        "restriction": game.restriction().filter(|_| game.outcome().is_none()),
    });
    Ok(position.to_string())
}

#[wasm_bindgen]
pub fn analyze(options: &str) -> Result<String> {
    let options = Options::parse(options)?;
    let analysis = options.played_out()?.analyze(&options.limits()?);
    let moves: Value = analysis.moves.iter().copied().map(assessment).collect();
    Ok(json!({"best": analysis.best.map(Cell::index), "moves": moves}).to_string())
}

#[wasm_bindgen]
pub fn solve(options: &str) -> Result<String> {
    let options = Options::parse(options)?;
    let proof = options.played_out()?.solve(&options.limits()?);
    let solution = json!({
        "result": proof.value.map_or("unknown", |value| value.name()),
        "plies": proof.value.and_then(|value| value.plies()),
        "best": proof.best.map(Cell::index),
        "nodes": proof.nodes,
    });
    Ok(solution.to_string())
}

#[wasm_bindgen]
pub fn hint(options: &str) -> Result<String> {
    let options = Options::parse(options)?;
    let hint = options.game()?.hint(&options.limits()?);
    Ok(json!(hint.map(|(cell, why)| json!({"cell": cell.index(), "why": why}))).to_string())
}

#[wasm_bindgen]
pub fn review(options: &str) -> Result<String> {
    let options = Options::parse(options)?;
    let moves = options.game()?.review(&options.limits()?)?;
    Ok(moves.iter().map(answers::reviewed).collect::<Value>().to_string())
}

#[wasm_bindgen(js_name = readRecord)]
pub fn read_record(bytes: &[u8]) -> Result<String> {
    let record = Record::from_bytes(bytes)?;
    let mut saved: Map<_, _> = record.settings().into_iter().map(answers::setting).collect();
    saved.insert("moves".to_owned(), indices(record.game().history()));
    Ok(Value::Object(saved).to_string())
}

#[wasm_bindgen(js_name = writeRecord)]
pub fn write_record(options: &str) -> Result<String> {
    let options = Options::parse(options)?;
    let players = [options.seat("x", None)?, options.seat("o", Some(Level::Best))?];
    Ok(Record::new(&options.game()?, players, options.word("resigned")?)?.to_string())
}

/// Whether the proof of gomoku, a separate download, may serve a player or a question.
#[wasm_bindgen(js_name = needsGomoku)]
pub fn needs_gomoku(options: &str, is_for_player: bool) -> Result<bool> {
    let options = Options::parse(options)?;
    let game = options.game()?;
    let mark: Mark = options.word("mark")?.unwrap_or(game.to_move());
    let winners = game.position().map(Position::sides_in_gomoku_proof).unwrap_or_default();
    let is_best = options.level()? == Level::Best;
    Ok(winners.into_iter().any(|winner| !is_for_player || is_best && winner == mark))
}

#[wasm_bindgen(js_name = supplyGomoku)]
pub fn supply_gomoku(bytes: &[u8]) -> Result<()> {
    Ok(Strategy::supply_gomoku(bytes)?)
}

/// Whether the proofs for four in a row on four rows, another download, are for this game.
#[wasm_bindgen(js_name = needsStrips)]
pub fn needs_strips(options: &str) -> Result<bool> {
    let game = Options::parse(options)?.game()?;
    Ok(game.position().is_some_and(|position| position.rules().has_strip_proof()))
}

#[wasm_bindgen(js_name = supplyStrips)]
pub fn supply_strips(bytes: &[u8]) -> Result<()> {
    Ok(Strategy::supply_strips(bytes)?)
}
