//! The library's answers as JSON.

use serde_json::{Map, Value, json};
use tictactoe_dfa::checking::Grounds;
use tictactoe_dfa::{Cell, Game, Outcome, Rules};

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

pub fn grounds(grounds: Grounds) -> Value {
    let lists = |lists: &[Vec<Cell>]| Value::from_iter(lists.iter().map(|cells| indices(cells)));
    json!({
        "kind": grounds.kind,
        "symmetry": grounds.symmetry,
        "cells": indices(&grounds.cells),
        "pairs": Value::from_iter(grounds.pairs.iter().map(|pair| indices(pair))),
        "lines": lists(&grounds.lines),
        "regions": lists(&grounds.regions),
    })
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
