//! Every flag works or is refused.

use std::fs;

use crate::{GENERATOR, engine, file_in, run};

const GO_BOARD: &str =
    "  A B C D E F G H J K\n3 . . . . . . . . . .\n2 o o . . . . . . . .\n1 . . . . . . o x x x";

#[test]
fn an_answer_is_in_the_boards_own_labels() {
    let board = GO_BOARD.replace("o x x x", ". . x x");
    engine("solve --board -", &board).says("best move H1 (28)").says("line: H1");
    let board = board
        .replace(". . x x", "x x . .")
        .replace("2 o o . . . . .", "2 o . . . o . .")
        .replace("1 . . . . . .", "1 . . . . . o");
    engine("analyze --board - --to-move x", &board)
        .says("best J1 (29)")
        .says("J     K")
        .says("\n 3 ");
    engine("solve --board - --rows-from top", &board).fails(2, "leave out --rows-from");
}

#[test]
fn rows_count_from_the_bottom_wherever_cells_are_named() {
    engine("solve --moves 'a1 a2 b1 b2' --rows-from bottom", "").says("best move C1 (9)");
    engine("solve --board 'xx./oo./...' --rows-from bottom", "").says("best move C3 (3)");
    engine("solve --moves '0,0 0,0' --pairs row,col,0 --rows-from bottom", "")
        .fails(2, "A1 is taken");
    engine("--size 3 --o human --rows-from bottom", "a1\nb2\nb1\nhint\n7\n")
        .says("X plays A1 (7)")
        .says("C1 (9) blocks a line")
        .says("A1 is taken");
    engine("--game ultimate --o human --rows-from bottom", "a1\ne5\n")
        .says("bottom left board, A3 to C1");

    let folder = tempfile::tempdir().unwrap();
    let game = file_in(&folder, "game.txt");
    engine(&format!("--size 3 --o human --rows-from bottom --save {game}"), "a1\n");
    engine(&format!("replay {game}"), "").says("X plays A3 (7)");
    engine(&format!("replay {game} --rows-from bottom"), "").says("X plays A1 (7)");
    fs::write(folder.path().join("game.txt"), "a1").unwrap();
    engine(&format!("replay {game} --rows-from bottom"), "").says("X plays A1 (7)");
}

#[test]
fn a_position_comes_from_a_record_or_is_set_up() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("games.txt"), "5 2 1 9\n\nSecond game\n5 1").unwrap();
    let (games, table) = (file_in(&folder, "games.txt"), file_in(&folder, "t.bin"));
    let result = |position: &str| {
        let solved = engine(&format!("solve {position} --json"), "").json();
        let proven = run(GENERATOR, &format!("--prove {position} -o {table} --json"), "").json();
        assert_eq!(solved[0]["result"], proven[0]["result"]);
        solved[0]["result"].clone()
    };
    assert_eq!(result(&format!("--load {games}")), "win");
    assert_eq!(result(&format!("--load {games} --ply 1")), "draw");
    assert_eq!(result(&format!("--load {games} --nth 2")), "draw");
    assert_eq!(result("--board x../.x./... --to-move o"), "loss");
    assert!(engine(&format!("replay {games}"), "").err.contains("holds 2 games"));
    engine(&format!("solve --load {games} --ply 5"), "").fails(2, "0 to 4");
    engine(&format!("solve --load {games} --nth 3"), "").fails(1, "1 to 2");
    engine(&format!("--load {games} --save {games}"), "").fails(1, "several games");
    engine("solve --board x../.x./...", "").fails(2, "--to-move");
    engine("solve --to-move o", "").fails(2, "--board");
    engine("solve --moves 5,1 --ply 1", "").fails(2, "--ply");
    engine("solve --board x../.../... --pairs row,col,0", "").fails(2, "--pairs");
}

#[test]
fn a_game_that_was_set_up_is_played_on_saved_and_reviewed() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("p.sgf"), "(;GM[4]SZ[7]AB[bb][cb][db]AW[gg]PL[W])").unwrap();
    let (puzzle, saved) = (file_in(&folder, "p.sgf"), file_in(&folder, "game.txt"));
    let bot = format!("\"exec:'{}' gomocup --nodes 2000\"", crate::ENGINE);
    let played =
        engine(&format!("--load {puzzle} --x {bot} --o human --save {saved} --json"), "a7\nb7\n");
    assert_eq!(played.events("end")[0]["result"], "X");
    engine(&format!("review {saved} --nodes 20000"), "").says("4 moves");
}

#[test]
fn first_holds_for_a_record_that_is_silent_and_for_every_game_of_a_match() {
    let folder = tempfile::tempdir().unwrap();
    let game = file_in(&folder, "game.txt");
    for command in ["review", "replay", "--load"] {
        fs::write(folder.path().join("game.txt"), "5 1").unwrap();
        let first = engine(&format!("{command} {game} --first o --json"), "").json().remove(0);
        assert!(first["mark"] == "O" || first["first"] == "O", "{first}");
        fs::write(folder.path().join("game.txt"), "first: x\n5 1").unwrap();
        engine(&format!("{command} {game} --first o"), "").fails(2, "--first");
    }
    let starters = |flag: &str| {
        let games =
            engine(&format!("match --x random --games 12 --seed 1 --json {flag}"), "").json();
        String::from_iter(games.iter().filter_map(|game| game["first"].as_str()))
    };
    assert_eq!([starters(""), starters("--first o")], ["XO".repeat(6), "O".repeat(12)]);
    let drawn = starters("--first random");
    assert!(drawn.contains("XX") || drawn.contains("OO"));
    assert!(drawn.contains('X') && drawn.contains('O'));
}

#[test]
fn what_only_best_heeds_is_refused_without_it() {
    for command in ["--size 3 --o hard", "match --x random --o hard"] {
        engine(&format!("{command} --vary"), "").fails(2, "--vary is for the player best");
        engine(&format!("{command} --table tables/3.bin"), "").fails(2, "--table is for");
    }
}

#[test]
fn a_bot_keeps_to_the_board_that_it_was_given() {
    for flags in ["--game gomoku", "--size 15"] {
        let answers = engine(&format!("gomocup {flags}"), "START 20\nSTART 15\n").out;
        assert!(answers.starts_with("ERROR") && answers.ends_with("\nOK\n"), "{answers}");
    }
    engine("gomocup --game gomoku --win 4", "").fails(2, "--win 4");
    engine("gomocup --first x", "").fails(2, "--first");
}

#[test]
fn a_long_proof_heeds_its_time_and_clears_abandoned_drafts() {
    let folder = tempfile::tempdir().unwrap();
    let (work, table) = (file_in(&folder, ""), file_in(&folder, "out/t.bin"));
    let late =
        run(GENERATOR, &format!("--size 8 --win 5 --prove --work {work} --time 1 -o {table}"), "");
    assert_eq!(late.says("the time ran out").code, Some(1));
    run(GENERATOR, &format!("--size 9x4 --win 4 --prove --first x --time 1 -o {table}"), "")
        .fails(1, "give --first o");

    let drafts = [".tictactoe-dfa-killed.tmp", ".tictactoe-dfa-in-use.tmp", ".tmp-of-another"]
        .map(|name| folder.path().join(name));
    let files = drafts.each_ref().map(|draft| fs::File::create(draft).unwrap());
    files[1].lock().unwrap();
    run(GENERATOR, &format!("--size 4 --prove --work {work} -o {table}"), "").says("a draw");
    assert_eq!(drafts.map(|draft| draft.exists()), [false, true, true]);
}
