//! The club rules and Swap2, as a person, a script and a tournament manager meet them.

use serde_json::json;

use crate::{ENGINE, engine, file_in};

/// Black is to move, and H8 would be a double three.
const BEFORE_FOUL: &str = "f8 a1 g8 c1 h6 e1 h7 a15";

#[test]
fn a_person_is_told_why_a_point_is_forbidden_and_moves_again() {
    let typed = format!("{BEFORE_FOUL} h8 i8").replace(' ', "\n");
    let run = engine("--game renju --o human --first x", &typed);
    run.says("H8 is forbidden, since it makes a double three").says("X plays I8");
    let row =
        run.out.lines().rfind(|line| line.trim_start().starts_with("8 ") && line.contains('#'));
    assert!(row.is_some(), "{}", run.out);
    let events = engine("--rule renju --o human --json", &typed).events("move");
    assert_eq!((&events[7]["forbidden"], &events[1]["cell"]), (&json!([113]), &json!(211)));
    engine(&format!("solve --game renju --moves '{BEFORE_FOUL} h8'"), "").fails(2, "double three");
}

#[test]
fn a_program_that_plays_a_forbidden_point_loses() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game"), format!("rule: renju\n{BEFORE_FOUL}")).unwrap();
    // It is never told the rule, and a double three wins in freestyle.
    let bot = format!("exec:sh -c \"sed -u '/INFO rule/d' | {ENGINE} gomocup\"");
    let flags = format!("--load {} --time 200 --json --o easy --x", file_in(&folder, "game"));
    if cfg!(target_os = "linux") {
        let end =
            &engine(&format!("{flags} {}", shlex::try_quote(&bot).unwrap()), "").events("end")[0];
        assert!(end["result"] == "O" && end["message"].to_string().contains("forbidden"), "{end}");
    }
}

#[test]
fn people_open_by_swap2_and_a_saved_game_resumes_at_any_stage() {
    let folder = tempfile::tempdir().unwrap();
    let file = file_in(&folder, "game");
    let flags = format!("--rule standard --swap2 --o human --first x --json --save {file}");
    let run = engine(&flags, "h8\nh9\nj10\ng7\nmore\nundo\n");
    assert_eq!(run.events("move")[2]["swap2"], json!({"mark": "O", "duty": "choose"}));
    assert_eq!(run.events("error").len(), 2);
    let resumed =
        engine(&format!("--load {file} --save {file} --json"), "g7\na1\nmore\nwhite\nb2\n");
    let choice = &resumed.events("choice")[0];
    assert_eq!((&choice["mark"], &choice["first"]), (&json!("X"), &json!("O")));
    assert_eq!(resumed.events("move")[2]["mark"], "X");
    let text = std::fs::read_to_string(folder.path().join("game")).unwrap();
    assert!(text.contains("first: O\nswap2: X, 5\n") && text.ends_with("3. A1 B2\n"), "{text}");
    engine(&format!("replay {file}"), "").says("X opened by Swap2, with 5 stones");
    engine("--size 3 --swap2", "").fails(2, "five in a row");
}

#[test]
fn a_file_that_names_no_rule_gets_a_note_or_the_rule_of_the_flag() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game"), "(;GM[4]SZ[20];B[hh])").unwrap();
    let file = file_in(&folder, "game");
    assert!(engine(&format!("replay {file}"), "").err.contains("read as freestyle"));
    let run = engine(&format!("replay {file} --rule caro"), "");
    assert_eq!(run.says("20x20, 5 in a row, caro").err, "");
    engine(&format!("--load {file} --swap2"), "").fails(2, "not opened by Swap2");
}

#[test]
fn the_computer_takes_the_better_side() {
    for (stones, side) in [("h8\na1\nh9\n", "black"), ("a1\nh8\no15\n", "white")] {
        let run = engine("--game gomoku --swap2 --first x --nodes 3000 --json", stones);
        assert_eq!(run.events("choice")[0]["choice"], side);
        assert_eq!(run.events("start")[0]["players"]["O"]["guarantee"], "best_effort");
    }
}

#[test]
fn a_match_opens_by_swap2_with_an_outside_program_under_each_rule() {
    for rule in ["freestyle", "standard", "caro", "renju"] {
        let flags = format!("--size 9 --rule {rule} --swap2 --games 2 --time 30 --seed 1 --json");
        let lines =
            engine(&format!("match {flags} --x hard --o 'exec:{ENGINE} gomocup'"), "").json();
        for (game, opener) in lines.iter().zip(["X", "O"]) {
            assert_eq!(game["swap2"], json!({"opener": opener, "stones": 3}));
            assert!(game["forfeit"].is_null(), "{game}");
        }
    }
}

#[test]
fn the_bot_takes_the_rule_and_thinks_aloud() {
    let board = "5,7,1\n0,0,2\n6,7,1\n2,0,2\n7,8,1\n4,0,2\n7,9,1\n0,14,2\nDONE";
    let dialogue =
        format!("START 15\nINFO rule renju\nYXBOARD\n{board}\nYXSHOWFORBID\nBOARD\n{board}\n");
    let run = engine("gomocup --nodes 3000", dialogue + "INFO rule 2\nBEGIN\n");
    run.says("FORBID 0707.\n")
        .says("MESSAGE depth 2 eval ")
        .says("ERROR rule 2, a continuous game");
    let lines: Vec<&str> = run.out.lines().rev().collect();
    assert!(lines[1] != "7,7" && lines[2].contains(" line "), "{}", run.out);
}

#[test]
fn the_bot_answers_each_case_of_swap2board() {
    let answer = |stones: &str| {
        let run = engine("gomocup --nodes 5000", format!("START 15\nSWAP2BOARD\n{stones}DONE\n"));
        run.out.lines().last().unwrap().to_owned()
    };
    assert_eq!(answer("").split(' ').count(), 3);
    assert_eq!(answer("7,7\n0,0\n7,8\n"), "SWAP");
    assert!(answer("0,0\n7,7\n14,0\n7,8\n0,14\n").split_once(',').is_some());
    assert!(answer("7,7\n").starts_with("ERROR"));
}

#[test]
fn analyze_gives_each_of_the_best_moves_its_line() {
    let flags = format!("analyze --game renju --moves '{BEFORE_FOUL}' --nodes 20000 --lines 3");
    let answer = &engine(&format!("{flags} --json"), "").json()[0];
    let moves = answer["moves"].as_array().unwrap();
    let lined: Vec<_> = moves.iter().filter(|found| found["line"].is_array()).collect();
    assert!(lined.len() == 3 && lined.iter().all(|found| found["line"][0] == found["cell"]));
    assert!(lined.iter().any(|found| found["line"] == answer["line"]));
    assert!(answer["forbidden"] == json!([113]) && moves.iter().all(|found| found["cell"] != 113));
    engine("analyze --moves 5,1 --lines 2", "").says("  2. ");
}
