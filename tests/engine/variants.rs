//! The other games of the family, through both programs.

use serde_json::json;

use crate::{GENERATOR, engine, file_in, run};

#[test]
fn the_first_question_takes_a_game_by_name() {
    for (typed, title) in [
        ("tic tac toe", "3x3, 3 in a row."),
        ("Misère", "3x3, 3 in a row, misere."),
        ("three marks", "3x3, 3 in a row, 3 marks each."),
        ("3x3x3", "3x3x3, 3 in a row."),
    ] {
        engine("", format!("{typed}\n\n\n")).says("torus, maker-breaker").says(title);
    }
}

#[test]
fn the_mark_that_goes_next_is_shown_and_then_goes() {
    engine("--marks 3 --o human", "1\n2\n3\n5\n8\n7\n4\n")
        .says(" 1  x | O | X")
        .says(" 1  1 | o | X");
}

#[test]
fn each_ending_is_told_in_its_own_words() {
    for (rules, moves, words) in [
        ("--size 3 --misere", "1 4 2 5 3", "O wins, since X has completed A1 B1 C1."),
        ("--size 3 --wrap", "2 1 6 3 7", "X wins with B1 C2 A3."),
        ("--size 3x3x3", "1 2 14 3 27", "X wins with A1 E2 I3."),
        ("--size 3 --maker-breaker", "2 1 4 5 6 9 8 3", "O wins: it has blocked every line."),
    ] {
        engine(&format!("{rules} --o human"), moves.replace(' ', "\n") + "\n").says(words);
    }
}

#[test]
fn a_table_carries_its_sets_to_the_engine_and_into_a_record() {
    let folder = tempfile::tempdir().unwrap();
    let [sets, table, record] =
        ["sets.txt", "t.bin", "game.txt"].map(|name| file_in(&folder, name));
    std::fs::write(folder.path().join("sets.txt"), "My sets\r\n\r\na1, b1\r\n{1,4}\r\n5 6 9\r\n")
        .unwrap();
    assert_eq!(run(GENERATOR, &format!("--size 3 --sets {sets} -o {table}"), "").code, Some(0));
    let played = engine(&format!("--table {table} --first o --save {record} --json"), "2\n");
    assert_eq!(played.events("end")[0]["result"], "O");
    engine(&format!("replay {record} --delay 0"), "").says("3x3, 3 sets").says("O wins with A1 A2");
    engine(&format!("--table {table} --misere"), "").fails(2, "contradicts");
}

#[test]
fn answers_and_matches_go_by_the_rules() {
    let solved = &engine("solve --marks 3 --json", "").json()[0];
    assert_eq!([&solved["result"], &solved["plies"]], [&json!("win"), &json!(13)]);
    engine("solve --maker-breaker --board o../.../...", "").says("X (Breaker) to move: loss");
    assert_eq!(engine("analyze --misere --json", "").json()[0]["best"], 5);
    let games =
        engine("match --game qubic --x best --o hard --first x --games 3 --nodes 1 --json", "");
    assert!(games.json()[..3].iter().map(|game| &game["result"]).eq(["X"; 3]));
}

#[test]
fn a_bounded_table_is_sound_under_every_rule() {
    let folder = tempfile::tempdir().unwrap();
    let table = file_in(&folder, "t.bin");
    for size in ["3", "5x4 --win 3", "3x3x2"] {
        for rules in ["--marks 3", "--marks 4 --misere", "--misere", "--wrap", "--maker-breaker"] {
            let arguments = format!("--size {size} {rules} --depth 5 --nodes 20 -o {table}");
            run(GENERATOR, &arguments, "").says("bounded at depth 5");
        }
    }
}

#[test]
fn what_cannot_be_is_refused_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("sets.txt"), "1 2 3\n4 5 12\n").unwrap();
    let sets = file_in(&folder, "sets.txt");
    engine(&format!("solve --size 3 --sets {sets}"), "").fails(2, "sets.txt: line 2: no such cell");
    engine("solve --marks 3 --maker-breaker", "").fails(2, "does not go with");
    engine("puzzles --maker-breaker --kind hold", "").fails(2, "no draw");
    engine("solve --game ultimate --wrap", "").fails(2, "contradicts --wrap");
    let table = file_in(&folder, "t.bin");
    engine(&format!("solve --marks 3 --proof {table}"), "").fails(2, "an extra mark can hurt");
    run(GENERATOR, &format!("--size 6 --win 4 --marks 4 -o {table}"), "").fails(2, "32 cells");
    run(GENERATOR, &format!("--misere --prove -o {table}"), "").fails(2, "an extra mark can hurt");
}
