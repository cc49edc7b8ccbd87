use serde_json::{Value as Json, json};

use crate::{Run, engine, file_in};

fn review(record: &str, flags: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game"), record).unwrap();
    engine(&format!("review {} {flags}", file_in(&folder, "game")), "")
}

fn verdicts(moves: &[Json]) -> Vec<&str> {
    moves.iter().map(|found| found["verdict"].as_str().unwrap()).collect()
}

#[test]
fn a_small_game_is_judged_exactly() {
    let moves = review("1,2,3,5,4,8", "--json").json();
    assert_eq!(verdicts(&moves), ["ok", "threw_draw", "threw_win", "ok", "threw_draw", "ok"]);
    assert!(moves.iter().all(|found| found["proven"] == true));
    let fields = ["ply", "mark", "cell", "best"].map(|field| &moves[1][field]);
    assert_eq!(json!(fields), json!([2, "O", 2, 5]));
    assert_eq!((&moves[1]["balance"], &moves[4]["balance"]), (&json!(1.0), &json!(-1.0)));
    review("1,2,3,5,4,8", "").says("did not block B3 (8). Better was B3 (8)");
}

#[test]
fn on_a_large_board_only_what_is_proven_is_called_thrown() {
    let moves = review("h8 h7 i8 i7 j8 a1 a15 j7", "--game gomoku --nodes 20000 --json").json();
    let is_honest = |found: &Json| match found["verdict"].as_str().unwrap() {
        "ok" => true,
        verdict => found["proven"] == (verdict != "doubtful") && found["line"][0] == found["best"],
    };
    assert!(moves.iter().all(is_honest), "{moves:?}");
    assert_eq!((&moves[0]["proven"], &moves[5]["proven"]), (&json!(true), &json!(false)));
    assert_eq!(moves[5]["verdict"], "doubtful");
    let moves = review("h8 h7 i8 i7 j8 j7 k8 k7 a1 l7", "--game gomoku --nodes 2000 --json").json();
    assert_eq!(verdicts(&moves)[8..], ["threw_win", "ok"]);
}

#[test]
fn a_nested_game_is_reviewed_and_a_missed_win_runs_to_the_end() {
    let flags = "match --game ultimate --x random --o random --games 1 --seed 3 --json";
    let played = engine(flags, "").json()[0]["moves"].to_string();
    let record = played.trim_matches(['[', ']']);
    let moves = review(record, "--game ultimate --nodes 3000 --json").json();
    assert_eq!(moves.len(), record.split(',').count());
    let thrown = moves.iter().position(|found| found["verdict"] == "threw_win").unwrap();
    let line = moves[thrown]["line"].as_array().unwrap().iter();
    let cells = moves[..thrown].iter().map(|found| &found["cell"]).chain(line);
    let cells = cells.map(ToString::to_string).collect::<Vec<_>>().join(",");
    let end = engine(&format!("analyze --game ultimate --moves {cells} --json"), "").json();
    assert_eq!(end[0]["winner"], moves[thrown]["mark"]);
}

#[test]
fn after_a_loss_line_mode_offers_the_review_on_any_board() {
    engine("--size 7 --win 4 --o hard --nodes 500", "review\na1\nresign\nreview\nn\n")
        .says(": 0 moves.")
        .says("Type review")
        .says("   1. X A1");
}

#[test]
fn a_hint_names_the_threat() {
    let hint = |moves: &str| {
        let run =
            engine("--size 3 --o human --json", format!("{}\nhint\n", moves.replace(',', "\n")));
        run.events("hint")[0]["message"].as_str().unwrap().to_owned()
    };
    assert_eq!(hint("1,2,5,9"), "makes a fork, threatening both C2 and A3, and wins in 2 moves");
    assert!(hint("1,5,9").starts_with("threatens to complete a line at B3"));
}

#[test]
fn the_turning_point_is_the_fall_that_was_not_made_good() {
    review("1,2,3,5,4,8", "").says("The turning point is move 5, X's A2: it threw away the draw.");
    review("5,1,9,3", "").says("The game never turned: it stayed level.");
    review("6,1,7,5,8", "--size 4x3").says("never turned: O was behind from the start.");
}

#[test]
fn every_lost_game_of_ultimate_has_a_turning_point_of_the_losers() {
    let games =
        engine("match --game ultimate --x hard --o medium --games 5 --first x --seed 1 --json", "")
            .json();
    for game in games.iter().filter(|game| game["result"] == "X") {
        let cells = game["moves"].to_string();
        let moves =
            review(cells.trim_matches(['[', ']']), "--game ultimate --nodes 2000 --json").json();
        let turns = Vec::from_iter(moves.iter().filter(|found| found["turning_point"] == true));
        assert_eq!(Vec::from_iter(turns.iter().map(|found| &found["mark"])), ["O"], "{cells}");
    }
    assert!(games.iter().any(|game| game["result"] == "X"));
}
