use serde_json::json;

use crate::{engine, file_in};

/// Tries every reply after `typed`, and returns the number of whole games.
fn every_game(flags: &str, computer: &str, typed: &str) -> usize {
    let run = engine(flags, typed);
    let moves = run.events("move");
    assert!(
        moves.iter().all(|event| (event["source"] == "table") == (event["mark"] == computer)),
        "{typed}"
    );
    if let [end] = &run.events("end")[..] {
        assert!(end["result"] == computer || end["result"] == "draw", "{typed}");
        return 1;
    }
    let free = (1..=9).filter(|&cell| moves.iter().all(|event| event["cell"] != cell));
    free.map(|cell| every_game(flags, computer, &format!("{typed}{cell}\n"))).sum()
}

#[test]
fn no_3x3_game_is_lost() {
    let games = [
        ("--table tables/3.bin --json", "O"),
        ("--size 3 --first o --json", "O"),
        ("--size 3 --mark o --json", "X"),
    ];
    let [x_first, o_first, as_x] = games.map(|(flags, computer)| every_game(flags, computer, ""));
    assert!(x_first > 300 && o_first > 50 && as_x == o_first, "{x_first}, {o_first}, {as_x}");
}

#[test]
fn bad_input_gets_a_reason_and_the_same_turn() {
    let input =
        [b"\xef\xbb\xbf1\r\n5\njunk\n\xe9\n\n".as_slice(), &vec![b'7'; 1 << 20], b"\n2,3\n2\n"]
            .concat();
    let run = engine("--size 3 --json", input);
    let reasons: Vec<String> =
        run.events("error").iter().map(|event| event["message"].to_string()).collect();
    assert_eq!(reasons.len(), 5);
    assert!(
        reasons
            .iter()
            .zip(["taken", "not a move", "UTF-8", "longer", "B3 or C2"])
            .all(|(reason, key)| reason.contains(key))
    );
    assert_eq!(
        run.events("move").iter().map(|event| &event["cell"]).collect::<Vec<_>>(),
        [1, 5, 2, 3]
    );
}

#[test]
fn a_game_shows_numbers_the_winning_line_the_lesson_and_the_score() {
    let run = engine("--size 3 --trace", "1\n2\n4\ny\nresign\nn\n");
    run.says(" 1  1 | 2 | 3")
        .says("state 1 --1--> state 2, plays 5")
        .says("[O]")
        .says("O wins with C1 B2 A3");
    run.says("lost the game with move 5, A2 (4); A3 (7) would have held the draw")
        .says("O moves first")
        .says("X (you) 0, O 2");
    assert!(!run.out.contains('\u{1b}'));
    engine("--size 3 --o human", "1\n4\n2\n5\n3\n").says("X wins with A1 B1 C1. Congratulations!");
}

#[test]
fn a_dead_draw_ends_at_once_unless_it_is_played_out() {
    let moves = "5\n1\n2\n8\n7\n3\n6\n4\n9\n";
    let early = engine("--size 3 --o human --json", moves);
    assert_eq!(
        (early.events("move").len(), &early.events("end")[0]["result"]),
        (8, &json!("draw"))
    );
    assert_eq!(engine("--size 3 --o human --json --play-out", moves).events("move").len(), 9);
}

#[test]
fn undo_takes_the_automaton_back_and_redo_forward() {
    let run = engine("--size 3 --json", "undo\n1\n2\nundo\nundo\nredo\nhint\n9\nredo\n");
    let states: Vec<_> = run
        .json()
        .iter()
        .filter(|e| e["event"] == "undo" || e["event"] == "redo")
        .map(|e| json!([e["moves"], e["state"]]))
        .collect();
    assert_eq!(states, [json!([[1, 5], 2]), json!([[], 1]), json!([[1, 5], 2])]);
    assert_eq!(
        run.events("hint")[0]["message"],
        "threatens to complete a line at C1 and holds the draw"
    );
    assert_eq!((run.events("error").len(), &run.events("move")[5]["source"]), (2, &json!("table")));
    engine("--size 3 --o human", "5\n2\nhint\n1\nhint\n")
        .says("wins in 3 moves")
        .says("C3 (9) blocks a line");
}

#[test]
fn bare_engine_asks_explains_and_draws_lots() {
    let run = engine("--seed 1", "2\n5 X 4\nstrong\neasy\nz\n0\n");
    run.says("from 3 to 100\n")
        .says("not an opponent")
        .says("not a mark")
        .says("5x4, 4 in a row. X: the computer (easy). O: you.");
    let starts = |mark| {
        (0..12).any(|seed| {
            engine(&format!("--seed {seed}"), "\n\n\n")
                .out
                .contains(&format!("Drawn at random: {mark}"))
        })
    };
    assert!(starts("X") && starts("O"));
    engine("", "\nwatch\n").says("A draw");
    engine("", "7x6 win x\n7x6, Win 4\nperson\n").says("a number follows").says("7x6, 4 in a row");
    assert_eq!(engine("", "").code, Some(0));
}

#[test]
fn it_claims_only_what_holds() {
    let claims = [
        ("--size 4", "table"),
        ("--size 4x3 --first o", "table"),
        ("--size 4x3", "first_player_wins"),
        ("--game gomoku", "first_player_wins"),
        ("--size 100", "potential"),
        ("--size 50 --win 9", "pairing"),
        ("--size 5 --win 4", "proof"),
        ("--size 50 --win 8", "proof"),
        ("--size 12 --win 6", "best_effort"),
        ("--game ultimate", "best_effort"),
    ];
    for (flags, claim) in claims {
        assert_eq!(
            engine(&format!("{flags} --json"), "").json()[0]["players"]["O"]["guarantee"],
            claim,
            "{flags}"
        );
    }
    assert!(!engine("--size 3 --o hard", "").out.contains("never"));
}

#[test]
fn a_saved_game_resumes_and_replays() {
    let folder = tempfile::tempdir().unwrap();
    let (kept, typed) = (file_in(&folder, "kept.txt"), file_in(&folder, "my game.txt"));
    for (flags, first_move) in
        [("--size 7 --win 5", "d4"), ("--game ultimate --won-boards open", "e5")]
    {
        let played = engine(
            &format!("{flags} --nodes 50 --json --save {kept}"),
            format!("{first_move}\nsave {typed}\n"),
        );
        let cells = |run: &crate::Run| {
            json!(run.events("move").iter().map(|event| event["cell"].clone()).collect::<Vec<_>>())
        };
        for file in [&kept, &typed] {
            assert_eq!(
                engine(&format!("--load {file} --json"), "").json()[0]["moves"],
                cells(&played)
            );
            assert_eq!(cells(&engine(&format!("replay {file} --json"), "")), cells(&played));
        }
    }
    engine(&format!("--load {kept} --size 4"), "").fails(2, "contradicts --size");
    engine(&format!("--size 3 --save {kept}"), "1\nresign\ny\n");
    engine(&format!("replay {kept}"), "").says("X resigns");
    engine(&format!("replay {}", file_in(&folder, "kept-2.txt")), "").says("O moves first");
    let second = std::fs::read(folder.path().join("kept-2.txt")).unwrap();
    engine(&format!("--size 4 --save {kept}"), "1\nresign\ny\n");
    assert_eq!(std::fs::read(folder.path().join("kept-2.txt")).unwrap(), second);
    engine(&format!("replay {}", file_in(&folder, "kept-3.txt")), "").says("4x4");
    engine("--size 3", format!("save {}\n5\n", file_in(&folder, "no/such")))
        .says("cannot save")
        .says("X plays B2");
}

#[test]
fn boards_are_aligned_at_every_size() {
    for flags in ["--size 6", "--size 7x3", "--size 12", "--size 30x11", "--size 100"] {
        let out = engine(flags, "").out;
        let board: Vec<&str> = out
            .lines()
            .skip_while(|line| !line.trim_start().starts_with("A  "))
            .take_while(|line| !line.is_empty())
            .collect();
        let widths: Vec<usize> = board.iter().map(|line| line.len()).collect();
        assert!(
            widths.len() > 3 && widths.iter().all(|width| width.abs_diff(widths[0]) <= 1),
            "{flags}: {widths:?}"
        );
    }
}

#[test]
fn wrong_usage_exits_2_and_a_bad_file_1() {
    engine("--table tables/3.bin --size 4", "").fails(2, "contradicts --size 4x4");
    engine("--size 3 --win 4", "").fails(2, "must be 3");
    engine("--size 3 --won-boards open", "").fails(2, "ultimate");
    engine("--table README.md", "").fails(1, "not a table");
    engine("--load tables/3.bin", "").fails(1, "3.bin");
}

#[test]
fn no_file_is_replaced_by_accident() {
    let folder = tempfile::tempdir().unwrap();
    let table = std::fs::read("tables/3.bin").unwrap();
    let files = [("game", b"5 1 # mine".as_slice()), ("notes", b"Milk\nBread"), ("table", &table)];
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    let [game, notes, table] = files.map(|(name, _)| file_in(&folder, name));
    engine(&format!("--size 3 --save {game}"), "");
    engine(&format!("--load {game} --save {game}"), "hint\n");
    engine("--size 3", format!("save {notes}\n")).says("not a game record");
    engine(&format!("--size 3 --first o --save {notes}"), "").fails(1, "not a game record");
    engine(&format!("--table {table} --save {table}"), "5\n").fails(2, "is a table");
    crate::run(crate::GENERATOR, &format!("import {game} -o {game}"), "").fails(2, "would replace");
    for (name, bytes) in files {
        assert_eq!(std::fs::read(folder.path().join(name)).unwrap(), bytes);
    }
}

#[test]
fn a_resumed_game_says_what_has_changed() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game"), "o: exec:bot\n5 1").unwrap();
    let flags = format!("--load {}", file_in(&folder, "game"));
    engine(&flags, "").says("An outside program played O").says("only if you save");
}

#[test]
fn a_resumed_record_keeps_its_comments() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game"), "Club night\n5 1 # bold").unwrap();
    engine(&format!("--load {0} --save {0}", file_in(&folder, "game")), "9\n");
    let saved = std::fs::read_to_string(folder.path().join("game")).unwrap();
    assert!(saved.contains("# Club night\n") && saved.contains("A1\n# bold\n2. C3"), "{saved}");
}

#[test]
#[cfg(unix)]
fn a_signal_during_a_save_leaves_a_whole_record_and_no_draft() {
    use rustix::process::{Pid, Signal, kill_process};

    // This game is long and saved after every move, so most signals arrive during a save.
    for signal in [Signal::INT, Signal::TERM].repeat(8) {
        let folder = tempfile::tempdir().unwrap();
        let mut playing = std::process::Command::new(crate::ENGINE)
            .args("--size 60 --x random --o random --play-out --json --save game".split(' '))
            .current_dir(&folder)
            .stdout(std::process::Stdio::null())
            .spawn()
            .unwrap();
        while !folder.path().join("game").exists() {
            assert_eq!(playing.try_wait().unwrap(), None);
            std::thread::yield_now();
        }
        kill_process(Pid::from_child(&playing), signal).unwrap();
        assert_eq!(playing.wait().unwrap().code(), Some(130));
        assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
        engine(&format!("replay --json {}", file_in(&folder, "game")), "").json();
    }
}
