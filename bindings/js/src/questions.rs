//! What can be asked about a position or a game.

use serde_json::{Value, json};
use tictactoe_dfa::{Assessment, Cell, Proof, Puzzle, PuzzleKind, ReviewedMove};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::answers::indices;
use crate::options::Options;

/// The share of the time of an analysis that is for its lines.
const LINES_SHARE: f64 = 0.1;

#[wasm_bindgen]
pub fn analyze(options: &str) -> Result<String> {
    let options = Options::parse(options)?;
    let (game, limits) = (options.played_out()?, options.limits()?);
    let count = options.get("lines", "a whole number")?.unwrap_or(0);
    let share = |share: f64| limits.map_time(|time| time.mul_f64(share));
    let analysis = game.analyze(&share(if count > 0 { 1.0 - LINES_SHARE } else { 1.0 }));
    let moves: Value = analysis.moves.iter().copied().map(assessment).collect();
    let mut answer = json!({"best": analysis.best.map(Cell::index), "moves": moves});
    if count > 0 {
        let lines = game.lines(&analysis, count, &share(LINES_SHARE));
        answer["lines"] = lines.iter().map(|line| indices(line)).collect();
    }
    Ok(answer.to_string())
}

#[wasm_bindgen]
pub fn solve(options: &str) -> Result<String> {
    let options = Options::parse(options)?;
    Ok(solution(&options.played_out()?.solve(&options.limits()?)).to_string())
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
    let game = options.game()?;
    let moves = game.review(&options.limits()?)?;
    let listed: Value = moves.iter().map(reviewed).collect();
    Ok(json!({"moves": listed, "turningPoint": game.turning_point(&moves)}).to_string())
}

#[wasm_bindgen]
pub fn puzzles(options: &str) -> Result<String> {
    let options = Options::parse(options)?;
    let kind = options.word("kind")?.unwrap_or(PuzzleKind::Any);
    let kind = kind.in_plies(options.get("plies", "a whole number")?)?;
    let count = options.get("count", "a whole number")?.unwrap_or(1);
    let found = Puzzle::find(options.rules()?, kind, count, &options.limits()?)?;
    Ok(found.iter().map(puzzle).collect::<Value>().to_string())
}

fn assessment((cell, assessment): (Cell, Assessment)) -> Value {
    let cell = cell.index();
    match assessment {
        Assessment::Proven(value) => {
            json!({"cell": cell, "result": value.name(), "plies": value.plies()})
        }
        Assessment::Estimated(estimate) => {
            json!({"cell": cell, "result": "unknown", "plies": null, "estimate": estimate.expected()})
        }
    }
}

fn reviewed(reviewed: &ReviewedMove) -> Value {
    json!({
        "ply": reviewed.ply,
        "mark": reviewed.mark.to_string(),
        "cell": reviewed.cell.index(),
        "verdict": reviewed.judgement.name(),
        "best": reviewed.best.index(),
        "proven": reviewed.is_proven,
        "why": reviewed.why,
        "line": indices(&reviewed.line),
        "balance": reviewed.balance(),
        "isTurningPoint": reviewed.is_turning_point,
    })
}

pub fn solution(proof: &Proof) -> Value {
    json!({
        "result": proof.value.map_or("unknown", |value| value.name()),
        "plies": proof.value.and_then(|value| value.plies()),
        "best": proof.best.map(Cell::index),
        "nodes": proof.nodes,
    })
}

fn puzzle(puzzle: &Puzzle) -> Value {
    json!({
        "moves": indices(puzzle.position.history()),
        "answer": puzzle.answer.index(),
        "result": puzzle.value.name(),
        "plies": puzzle.value.plies(),
        "line": indices(&puzzle.line),
    })
}
