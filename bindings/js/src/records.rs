//! A record as the options of a saved game, and back.

use serde_json::{Map, Value, json};
use tictactoe_dfa::notation::RULE_KEYS;
use tictactoe_dfa::playing::{Concession, Forfeit, Remark};
use tictactoe_dfa::{Record, Variant};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::answers::{self, indices};
use crate::options::Options;

const SIDES: [&str; 2] = ["x", "o"];

#[wasm_bindgen(js_name = readRecord)]
pub fn read_record(bytes: &[u8]) -> Result<String> {
    Ok(saved_game(Record::from_bytes(bytes)?))
}

#[wasm_bindgen(js_name = readPosition)]
pub fn read_position(text: &str, options: &str) -> Result<String> {
    Ok(saved_game(Record::from_typed(text, &Options::parse(options)?.game()?)?))
}

#[wasm_bindgen(js_name = writeRecord)]
pub fn write_record(options: &str) -> Result<String> {
    let options = Options::parse(options)?;
    let game = options.game()?;
    let mut record = Record::new(&game, [None, None], None)?;
    record.seats = [options.seat("x")?, options.seat("o")?];
    record.swap2 = options.word("swap2")?;
    record.concession = concession(&options)?;
    let programs: Option<Map<_, _>> = options.get("programs", "an object with x or o")?;
    record.unseated = SIDES.map(|side| Some(programs.as_ref()?.get(side)?.as_str()?.to_owned()));
    let remarks: Option<Vec<(usize, String)>> =
        options.get("remarks", "an array of [plies, text]")?;
    record.remarks =
        remarks.iter().flatten().map(|(plies, text)| Remark::new(*plies, text)).collect();
    let variations: Option<Vec<Vec<usize>>> =
        options.get("variations", "an array of arrays of cells")?;
    for moves in variations.iter().flatten() {
        let cells = moves.iter().map_while(|index| game.grid().cell(index.checked_add(1)?));
        record.add_variation(&Vec::from_iter(cells));
    }
    Ok(record.to_string())
}

fn concession(options: &Options) -> Result<Option<Concession>> {
    let reason: Option<String> = options.get("forfeit", "a text")?;
    Ok(match (options.word("resigned")?, reason) {
        (Some(mark), None) => Some(Concession::Resigned(mark)),
        (Some(mark), Some(reason)) => {
            Some(Concession::Forfeited(mark, Forfeit(reason.replace(char::is_control, " "))))
        }
        (None, _) => (options.flag("drawn")? == Some(true)).then_some(Concession::Drawn),
    })
}

fn saved_game(mut record: Record) -> String {
    let (programs, concession) = (std::mem::take(&mut record.unseated), record.concession.take());
    let mut settings: Map<_, _> = record.settings().into_iter().map(option).collect();
    if let Variant::Line(rules) = record.variant {
        settings.retain(|key, _| !RULE_KEYS.contains(&key.as_str()));
        settings.extend(answers::rules(rules));
    }
    let mut saved = Value::Object(settings);
    saved["moves"] = indices(record.game().history());
    match concession {
        Some(Concession::Resigned(mark)) => saved["resigned"] = json!(mark),
        Some(Concession::Forfeited(mark, Forfeit(reason))) => {
            (saved["resigned"], saved["forfeit"]) = (json!(mark), json!(reason))
        }
        Some(Concession::Drawn) => saved["drawn"] = json!(true),
        None => {}
    }
    for (side, program) in SIDES.into_iter().zip(programs) {
        program.into_iter().for_each(|program| saved["programs"][side] = json!(program));
    }
    let variations = record.take_variations();
    if !variations.is_empty() {
        saved["variations"] = variations.iter().map(|moves| indices(moves)).collect();
    }
    if !record.remarks.is_empty() {
        saved["remarks"] =
            record.remarks.iter().map(|remark| json!([remark.plies, remark.text()])).collect();
    }
    saved.to_string()
}

/// A record's setting, as the option that means the same.
fn option((key, value): (String, String)) -> (String, Value) {
    let (key, value) = match key.as_str() {
        "to-move" => ("toMove", json!(value)),
        "play-out" => ("playOut", json!(value == "yes")),
        "drawn-boards" => ("drawnBoards", json!(value)),
        "won-boards" => ("wonBoards", json!(value)),
        key => (key, json!(value)),
    };
    (key.to_owned(), value)
}
