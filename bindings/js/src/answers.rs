//! The library's answers as JSON.

use serde_json::{Map, Value, json};
use tictactoe_dfa::{Assessment, Cell, Game, Outcome, ReviewedMove, Rules};

pub fn indices(cells: &[Cell]) -> Value {
    cells.iter().map(|cell| cell.index()).collect()
}

pub fn outcome(outcome: Outcome) -> String {
    match outcome {
        Outcome::Win(mark) => mark.to_string(),
        Outcome::Draw => "draw".to_owned(),
    }
}

pub fn inner_boards(game: &Game) -> Value {
    let board = |(cell, side, result): (Cell, usize, Option<Outcome>)| json!({"cell": cell.index(), "side": side, "winner": result.map(outcome)});
    game.inner_boards().into_iter().map(board).collect()
}

pub fn assessment((cell, assessment): (Cell, Assessment)) -> Value {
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

pub fn reviewed(reviewed: &ReviewedMove) -> Value {
    json!({
        "ply": reviewed.ply,
        "mark": reviewed.mark.to_string(),
        "cell": reviewed.cell.index(),
        "verdict": reviewed.judgement.name(),
        "best": reviewed.best.index(),
        "proven": reviewed.is_proven,
        "why": reviewed.why,
    })
}

/// A record's setting, as the option that means the same.
pub fn setting((key, value): (String, String)) -> (String, Value) {
    let (key, value) = match key.as_str() {
        "to-move" => ("toMove", json!(value)),
        "play-out" => ("playOut", json!(value == "yes")),
        "drawn" => ("drawn", json!(true)),
        "drawn-boards" => ("drawnBoards", json!(value)),
        "won-boards" => ("wonBoards", json!(value)),
        "forfeited" => ("resigned", json!(value.split(',').next())),
        key => (key, json!(value)),
    };
    (key.to_owned(), value)
}

/// The options that give these rules.
pub fn rules(rules: Rules) -> Map<String, Value> {
    let mut options = Map::new();
    for (key, value) in rules.settings() {
        let (key, value) = match key {
            "size" | "rule" => (key, json!(value)),
            "win" | "marks" => (key, json!(value.parse::<u32>().ok())),
            "sets" => {
                (key, rules.listed_sets().into_iter().flatten().map(|set| indices(set)).collect())
            }
            "maker-breaker" => ("makerBreaker", json!(true)),
            _ => (key, json!(true)),
        };
        options.insert(key.to_owned(), value);
    }
    options
}
