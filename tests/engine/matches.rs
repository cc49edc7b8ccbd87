use serde_json::json;

use crate::{ENGINE, engine, file_in};

#[test]
fn a_match_alternates_grades_and_is_repeatable_on_any_threads() {
    let play = |threads| {
        engine(
            &format!("match --x random --o best --games 60 --seed 1 --json --threads {threads}"),
            "",
        )
        .json()
    };
    let (lines, totals) = (play(1), play(3).pop().unwrap());
    assert_eq!(
        (&lines[0]["first"], &lines[1]["first"], &lines[60]),
        (&json!("X"), &json!("O"), &totals)
    );
    assert_eq!(
        (&totals["games"], &totals["x_wins"], &totals["o_grade"]["draws_thrown"]),
        (&json!(60), &json!(0), &json!(0))
    );
    // Against perfect play each loss is exactly one draw thrown away.
    assert_eq!(totals["x_grade"]["draws_thrown"], totals["o_wins"]);
    engine("match --x random --games 10 --seed 1", "")
        .says("Elo difference")
        .says("The first was in game")
        .says("would have held");
}

#[test]
fn each_opening_is_played_from_both_sides_and_written_out() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("openings"), "0,0, 1,1\r\nc3d3\r\n").unwrap();
    let (openings, games) = (file_in(&folder, "openings"), file_in(&folder, "games"));
    let bot = format!("\"exec:'{ENGINE}' gomocup --nodes 200\"");
    let flags = format!(
        "match --size 9 --win 5 --x {bot} --o easy --games 4 --json --records {games} --sgf {games} --openings"
    );
    let lines = engine(&format!("{flags} {openings}"), "").json();
    let starts: Vec<_> = lines[..4]
        .iter()
        .map(|game| json!([game["first"], game["moves"][0], game["forfeit"]]))
        .collect();
    assert_eq!(
        json!(starts),
        json!([["X", 41, null], ["O", 41, null], ["X", 21, null], ["O", 21, null]])
    );
    assert_eq!(
        engine(&format!("replay {} --json", file_in(&folder, "games/game-4.txt")), "")
            .events("end")[0]["result"],
        lines[3]["result"]
    );
    assert!(
        std::fs::read_to_string(folder.path().join("games/game-1.sgf"))
            .unwrap()
            .contains(";B[ee];W[ff]")
    );
    engine(&format!("{flags} random"), "").fails(2, "already holds game-");
    std::fs::remove_dir_all(folder.path().join("games")).unwrap();
    let lines = engine(&format!("{flags} random"), "").json();
    let opening = |game: usize| &lines[game]["moves"].as_array().unwrap()[..4];
    assert!(opening(0) == opening(1) && opening(1) != opening(2));
}

#[test]
fn a_board_that_is_not_solved_gets_no_grade_even_without_a_move() {
    let flags = format!("match --size 9 --x \"exec:'{ENGINE}' --version\" --games 1 --json");
    let totals = engine(&flags, "").json().pop().unwrap();
    assert_eq!((&totals["x_forfeits"], &totals["x_grade"]), (&json!(1), &json!(null)));
}

#[test]
fn repeated_games_give_no_elo() {
    let totals = engine("match --x best --games 10 --json", "").json().pop().unwrap();
    assert_eq!((&totals["distinct_games"], &totals["elo_low"]), (&json!(2), &json!(null)));
}

#[test]
fn on_a_large_board_the_moves_that_can_be_proven_are_graded() {
    let flags = "match --size 9 --win 4 --x random --o random --games 4 --seed 1 --json";
    let grade = engine(flags, "").json().pop().unwrap()["x_grade"].take();
    let count = |field: &str| grade[field].as_u64().unwrap();
    assert!(0 < count("wins_thrown") && count("wins_thrown") < count("decided"), "{grade}");
    assert!(count("decided") < count("moves"), "{grade}");
}

#[test]
fn vary_gives_many_games_and_keeps_the_guarantee() {
    let totals = |flags: &str| {
        let flags = format!("match --vary --seed 1 --nodes 200 --json {flags}");
        engine(&flags, "").json().pop().unwrap()
    };
    let even = totals("--x best --games 40");
    assert!(even["draws"] == 40 && even["distinct_games"].as_u64() > Some(20), "{even}");
    assert_eq!(even, totals("--x best --games 40"));
    assert_eq!(totals("--x hard --games 60 --size 4")["o_grade"]["draws_thrown"], 0);
    assert_eq!(totals("--x hard --games 8 --size 5 --win 4")["x_wins"], 0);
    let won = totals("--x best --games 8 --size 6x5 --win 4");
    assert!(won["x_wins"] == 4 && won["o_wins"] == 4 && won["distinct_games"].as_u64() > Some(2));
    for (board, promise) in
        [("3", "never_loses"), ("4x3", "always_wins"), ("6x5 --win 4", "always_wins")]
    {
        let run = engine(&format!("--size {board} --first o --vary --json"), "");
        assert_eq!(run.events("start")[0]["players"]["O"][promise], true, "{board}");
    }
}

#[test]
fn a_program_that_cannot_start_is_an_error() {
    engine("match --x exec:no-such-program-here", "").fails(1, "cannot start no-such-program-here");
}

#[cfg(unix)]
mod misbehaving {
    use std::time::Duration;

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    /// A bot as a shell script, as a quoted PLAYER.
    fn bot(folder: &tempfile::TempDir, script: &str) -> String {
        std::fs::write(folder.path().join("my bot"), script).unwrap();
        format!("exec:sh {}", file_in(folder, "my bot"))
    }

    #[test]
    fn each_forfeits_with_its_reason_and_the_match_goes_on() {
        let bots = [
            ("echo 'out of cheese' >&2; exit 3", "out of cheese"),
            ("echo OK; exec sleep 100", "in time"),
            ("echo OK; yes MESSAGE hello", "flooded"),
            ("echo OK; yes 0,0", "A1 is taken"),
            ("echo OK; echo 3,3; cat", "off the board"),
            ("echo ERROR too small; cat", "too small"),
        ];
        for (script, reason) in bots {
            let folder = tempfile::tempdir().unwrap();
            let lines = engine(
                &format!("match --x \"{}\" --games 2 --time 10 --json", bot(&folder, script)),
                "",
            )
            .json();
            assert!(
                lines[..2].iter().all(|game| game["forfeit"].as_str().unwrap().contains(reason)),
                "{lines:?}"
            );
            assert_eq!(lines[2]["o_wins"], 2);
        }
    }

    #[test]
    fn its_stderr_is_passed_on_as_text_and_within_a_limit() {
        let folder = tempfile::tempdir().unwrap();
        let player = bot(&folder, "printf 'a\\033b\\n' >&2; seq 9999 >&2");
        let err = engine(&format!("match --x \"{player}\" --games 1"), "").err;
        assert!(err.contains("bot: a b\nbot: 1\n") && !err.contains("bot: 9999"), "{err}");
    }

    #[test]
    fn a_codingame_bot_plays_ultimate_also_from_an_opening() {
        let folder = tempfile::tempdir().unwrap();
        let script = "while read last && read n; do while [ $n -gt 0 ]; do read move; n=$((n - 1)); done; echo $move hello; done";
        let flags = format!(
            "match --game ultimate --x \"{}\" --o hard --games 2 --openings random --json",
            bot(&folder, script)
        );
        let totals = engine(&flags, "").json().pop().unwrap();
        assert_eq!((&totals["o_wins"], &totals["x_forfeits"]), (&json!(2), &json!(0)));
    }

    #[test]
    fn a_codingame_bot_is_ended_before_its_input_is() {
        let folder = tempfile::tempdir().unwrap();
        let script = format!(
            "while :; do read last || touch {}; read n; while [ $n -gt 0 ]; do read move; n=$((n - 1)); done; echo $move; done",
            file_in(&folder, "closed")
        );
        let player = bot(&folder, &script);
        let flags = format!("match --game ultimate --x \"{player}\" --o easy --games 4 --json");
        assert_eq!(engine(&flags, "").json()[4]["x_forfeits"], 0);
        assert!(!folder.path().join("closed").exists());
    }

    #[test]
    fn a_bot_may_complain_and_then_move() {
        let folder = tempfile::tempdir().unwrap();
        let script =
            format!("echo OK; echo ERROR what; '{ENGINE}' gomocup --nodes 9 | (read ok; cat)");
        let flags = format!("match --x \"{}\" --games 2 --json", bot(&folder, &script));
        assert_eq!(engine(&flags, "").json()[2]["draws"], 2);
    }

    #[test]
    fn no_signal_leaves_a_child_or_its_child() {
        for (signal, code) in
            [(Signal::INT, Some(130)), (Signal::QUIT, Some(130)), (Signal::KILL, None)]
        {
            assert_nothing_outlives(signal, code);
        }
    }

    fn assert_nothing_outlives(signal: Signal, code: Option<i32>) {
        let folder = tempfile::tempdir().unwrap();
        let (pipe, mut make_pipe) =
            (folder.path().join("pipe"), std::process::Command::new("mkfifo"));
        assert!(make_pipe.arg(&pipe).status().unwrap().success());
        let player =
            bot(&folder, &format!("read start; exec 3> '{}'; sleep 100 & wait", pipe.display()));
        let mut engine = std::process::Command::new(ENGINE)
            .args(["match", "--x", &player, "--games", "1", "--time", "90000"])
            .spawn()
            .unwrap();
        // The pipe opens when the bot has started, and ends when no process holds it any more.
        let mut held = std::fs::File::open(&pipe).unwrap();
        kill_process(Pid::from_child(&engine), signal).unwrap();
        assert_eq!(engine.wait().unwrap().code(), code);
        let (ended, waiting) = std::sync::mpsc::channel();
        std::thread::spawn(move || {
            ended.send(std::io::copy(&mut held, &mut std::io::sink()).is_ok())
        });
        assert_eq!(waiting.recv_timeout(Duration::from_secs(60)), Ok(true));
    }
}
