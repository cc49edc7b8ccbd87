//! Proof tables through the generator: making, resuming, checking, printing and loading them.

use std::fs;

use serde_json::{Value, json};
use tictactoe_dfa::checking::{ProofState, ProofTable, Start, check};
use tictactoe_dfa::{FormatError, Mark, Strategy, Table};

use crate::tools::{THREE, generator, generator_on};

const FIXTURES: [(&[u8], usize); 3] = [
    (include_bytes!("../fixtures/format-2.bin"), 20),
    (include_bytes!("../fixtures/format-2-potential.bin"), 1),
    (include_bytes!("../fixtures/format-2-regions.bin"), 1469),
];

fn claims(x_first: Option<&str>, o_first: Option<&str>) -> Value {
    json!({"x_first": x_first, "o_first": o_first})
}

const HOLDS: Option<&str> = Some("never_loses");
const WINS: Option<&str> = Some("always_wins");

#[test]
fn tables_of_format_2_still_open_and_verify() {
    for (file, states) in FIXTURES {
        let report = generator_on(file, "verify t --json").json();
        assert_eq!((&report["claims"], &report["states"]), (&claims(HOLDS, HOLDS), &json!(states)));
        assert_eq!(Table::from_bytes(file), Err(FormatError::Proof));
    }
}

#[test]
fn tables_of_format_3_still_open_and_verify() {
    let framed = generator_on(include_bytes!("../fixtures/format-3.bin"), "verify t --json").json();
    assert_eq!((&framed["claims"], &framed["holds_from"]), (&claims(None, WINS), &json!([6, 5])));
    let distant = include_bytes!("../fixtures/format-3-distant.bin");
    let report = generator_on(distant, "verify t --json").json();
    assert_eq!((&report["claims"], &report["holds_from"]), (&claims(None, WINS), &Value::Null));
    assert!(generator_on(distant, "dump t").out.contains("around the opponent's two marks"));
}

#[test]
fn an_endless_table_says_where_it_holds_and_is_shown_on_its_own_board() {
    let folder = tempfile::tempdir().unwrap();
    let made = generator(&folder, "--size 4x3 --prove --endless -o t");
    assert!(made.out.contains("4x3 and every larger board"), "{}", made.out);
    assert_eq!(generator(&folder, "verify t --json").json()["holds_from"], json!([4, 3]));
    assert!(generator(&folder, "dump t").out.contains("play 7, go to (001)"));
    assert_eq!(generator(&folder, "dump t --format json").json()["board"], json!([4, 3]));
    for shown in [
        "dump t --format dot",
        "dump t --format svg",
        "dump t --format html",
        "explain t --moves 7,6",
    ] {
        assert_eq!(generator(&folder, shown).code, 0, "{shown}");
    }
    assert_eq!(generator(&folder, "--size 5 --win 4 --prove --endless -o u").code, 2);
    assert_eq!(generator_on(FIXTURES[0].0, "verify t --json").json()["holds_from"], Value::Null);
}

#[test]
fn a_board_gets_its_result_and_the_same_bytes_every_time() {
    let folder = tempfile::tempdir().unwrap();
    for (board, result, expected) in [
        ("5 --win 4", "draw", claims(HOLDS, HOLDS)),
        ("11 --win 7 --first x", "draw", claims(HOLDS, None)),
        ("30x12 --win 4", "win", claims(None, WINS)),
    ] {
        let [one, other] = ["a", "b"].map(|name| {
            let made =
                generator(&folder, &format!("--size {board} --prove --threads 1 --json -o {name}"))
                    .json();
            let bytes = fs::read(folder.path().join(name)).unwrap();
            assert_eq!(
                (&made["proof"], &made["result"], &made["bytes"]),
                (&json!(true), &json!(result), &json!(bytes.len()))
            );
            bytes
        });
        assert_eq!(one, other);
        assert_eq!(generator(&folder, "verify a --json").json()["claims"], expected);
    }
}

#[test]
fn what_is_not_proven_is_not_written() {
    let folder = tempfile::tempdir().unwrap();
    let unknown = generator(&folder, "--size 12 --win 5 --prove --time 50 --json -o t");
    assert_eq!((unknown.code, &unknown.json()["result"]), (1, &json!("unknown")));
    let second = generator(&folder, "--size 6x5 --win 4 --prove --first x -o t");
    assert!(second.code == 1 && second.err.contains("won by the first player"), "{}", second.err);
    assert!(!folder.path().join("t").exists());
}

#[test]
fn plain_tables_report_their_claims_and_bounded_ones_point_to_proofs() {
    assert_eq!(generator_on(THREE, "verify t --json").json()["claims"], claims(HOLDS, HOLDS));
    let folder = tempfile::tempdir().unwrap();
    generator(&folder, "--size 4x3 -o won");
    assert_eq!(generator(&folder, "verify won --json").json()["claims"], claims(None, WINS));
    assert!(generator(&folder, "--size 5 --depth 2 -o bounded").out.contains("--prove"));
    assert_eq!(generator(&folder, "verify bounded --json").json()["claims"], claims(None, None));
}

#[test]
fn a_bad_table_fails_with_its_state_and_rule() {
    let Ok(Strategy::Proof(table)) = Strategy::from_bytes(FIXTURES[0].0) else { unreachable!() };
    let mut states = table.states().to_vec();
    states[4] = ProofState::Pairing { pairs: [].into(), rest: None };
    let bad =
        ProofTable::new(table.frame(), Start::default(), [table.entry(Mark::X), None], states);
    let run = generator_on(bad.unwrap().to_bytes(), "verify t --json");
    let (report, fault) = (run.json(), &run.json()["faults"][0]);
    assert_eq!((run.code, &report["claims"]), (1, &claims(None, None)));
    assert_eq!((&fault["state"], &fault["kind"]), (&json!(5), &json!("line_limit")));
}

#[test]
fn a_table_is_printed_in_words() {
    let states = generator_on(FIXTURES[0].0, "dump t").out;
    assert!(states.contains("3: play 5, go to (002) mirrored left to right;"), "{states}");
    assert!(states.contains("(004) 8: play 9, go to (005); any other cell: play 8, go to (006)\n"));
    assert!(
        generator_on(FIXTURES[0].0, "dump t --format dot")
            .out
            .contains(r#"4 -> 6 [label="any other cell / 8"]"#)
    );
    assert_eq!(generator_on(FIXTURES[0].0, "dump t --format jflap").code, 2);
}

#[test]
fn parts_are_made_alone_resumed_and_refused_if_they_are_wrong() {
    let folder = tempfile::tempdir().unwrap();
    let part =
        |name: &str, number: usize| folder.path().join(format!("{name}/part-{number:04}.bin"));
    for (board, name, expected) in
        [("7x6 --win 5", "w", claims(HOLDS, HOLDS)), ("9 --win 4", "won", claims(None, WINS))]
    {
        let prove = |rest: &str| {
            generator(&folder, &format!("--size {board} --prove --work {name} {rest}"))
        };
        let count = prove("--list-parts").out.lines().count();
        assert_eq!((prove("--part 2").code, prove(&format!("--part {}", count + 1)).code), (0, 2));
        let made_alone = fs::metadata(part(name, 2)).unwrap().modified().unwrap();
        assert_eq!(prove("-o t --json").json()["claims"], expected);
        assert_eq!(fs::read_dir(folder.path().join(name)).unwrap().count(), count + 1);
        assert_eq!(fs::metadata(part(name, 2)).unwrap().modified().unwrap(), made_alone);
    }
    let good = fs::read(part("w", 1)).unwrap();
    let Ok(Strategy::Proof(table)) = Strategy::from_bytes(&good) else { unreachable!() };
    let gutted = vec![ProofState::Pairing { pairs: [].into(), rest: None }; table.states().len()];
    let gutted =
        ProofTable::new(table.frame(), table.start().clone(), [None, table.entry(Mark::O)], gutted);
    for (bytes, why) in [
        (good[..good.len() - 1].to_vec(), "truncated"),
        (fs::read(part("w", 2)).unwrap(), "is not part 1"),
        (fs::read(part("won", 1)).unwrap(), "is not part 1"),
        (gutted.unwrap().to_bytes(), "does not prove"),
    ] {
        fs::write(part("w", 1), bytes).unwrap();
        let run = generator(&folder, "--size 7x6 --win 5 --prove --work w -o t");
        assert!(
            run.code == 1 && run.err.contains("part-0001.bin") && run.err.matches(why).count() == 1,
            "{}",
            run.err
        );
    }
    let run = generator(&folder, "--size 7x6 --win 5 --prove --work t -o u");
    assert!(run.code == 1 && run.err.contains("t is a file"), "{}", run.err);
}

#[test]
fn shares_cover_the_parts_and_a_first_reply_that_fails_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let prove = |rest: &str| generator(&folder, &format!("--size 5 --win 4 --prove {rest}"));
    let count = prove("--list-parts").out.lines().count();
    let made =
        (1..=3).map(|task| prove(&format!("--work shared --part {task}/3")).out.lines().count());
    assert_eq!(made.sum::<usize>(), count);
    assert_eq!(fs::read_dir(folder.path().join("shared")).unwrap().count(), count + 1);
    for work in ["shared", "alone", "alone"] {
        assert_eq!(
            prove(&format!("--work {work} -o t --json")).json()["claims"],
            claims(HOLDS, HOLDS)
        );
    }
    for share in ["0/3", "4/3", "1/0", "x", "1/2/3"] {
        assert_eq!(prove(&format!("--work shared --part {share}")).code, 2, "{share}");
    }
}

#[test]
fn the_saved_plan_is_followed_and_a_folder_without_one_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let (plan, prove) = (folder.path().join("w/plan.json"), |rest: &str| {
        generator(&folder, &format!("--size 5 --win 4 --moves 13,1 --prove --work w {rest}"))
    });
    let first = prove("--list-parts --json").out;
    let mut saved: Value = serde_json::from_slice(&fs::read(&plan).unwrap()).unwrap();
    saved["opening"] = json!(if saved["opening"] == 8 { 14 } else { 8 });
    fs::write(&plan, saved.to_string()).unwrap();
    let other = prove("--list-parts --json").out;
    assert_ne!(first, other);
    assert_eq!(prove(&format!("--part {}", other.lines().count())).code, 0);
    fs::remove_file(&plan).unwrap();
    assert_eq!(prove("--list-parts --json").out, other);

    let foreign = generator(&folder, "--size 6 --win 5 --prove --work w -o t");
    assert!(
        foreign.code == 1 && foreign.err.contains("the plan of another board"),
        "{}",
        foreign.err
    );
    fs::write(&plan, "{").unwrap();
    assert!(prove("-o t").err.contains("Delete it"));
    let late = generator(&folder, "--size 13x5 --win 5 --prove --work late --list-parts --time 50");
    assert!(late.code == 1 && !folder.path().join("late").exists(), "{}", late.out);
}

#[test]
fn damaged_payloads_are_refused_or_checked_without_a_panic() {
    let (mut random, mut loaded) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..20_000 {
        let mut file = FIXTURES[random.usize(..2)].0.to_vec();
        let at = random.usize(24..file.len());
        file[at] ^= 1 << random.u8(..8);
        let checksum = crc32fast::hash(&file[24..]).to_le_bytes();
        file[20..24].copy_from_slice(&checksum);
        if let Ok(Strategy::Proof(table)) = Strategy::from_bytes(&file) {
            loaded += check(&table).map_or(0, |verdicts| verdicts.len().min(1));
        }
    }
    assert!((100..19_000).contains(&loaded), "{loaded}");
}

#[test]
fn any_position_is_proven_whole_or_in_parts() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        ("--moves 5,2", "win"),
        ("--board xo./.x./...", "loss"),
        ("--board xox/xoo/ox.", "draw"),
        ("--size 5 --win 4 --moves 13", "draw"),
        ("--size 7x6 --win 5 --first o --moves d3,c4", "draw"),
        ("--game gomoku --moves h8,h9,g9,a1,i7", "loss"),
        ("--size 12 --win 5 --moves f6,a1,g7,l1", "win"),
    ];
    for (index, (position, result)) in cases.into_iter().enumerate() {
        for work in [String::new(), format!(" --work parts-{index}")] {
            let made = generator(&folder, &format!("{position} --prove{work} --json -o t")).json();
            let report = generator(&folder, "verify t --json").json();
            assert_eq!(
                (&made["result"], &report["result"]),
                (&json!(result), &json!(result)),
                "{position} {work}"
            );
            assert_ne!(report["start"]["waiter"], json!([]));
        }
    }
    let run = generator(&folder, "--moves 5,5 --prove -o t");
    assert!(run.code == 2 && run.err.contains("move 2"), "{}", run.err);
}

#[test]
fn prefer_small_shrinks_a_proof_or_says_why_not() {
    let small = generator_on("", "--size 3 --prove --prefer small -o t --json").json();
    assert_eq!((&small["states"], &small["claims"]), (&json!(18), &claims(HOLDS, HOLDS)));
    let large = generator_on("", "--size 20 --win 8 --prove --prefer small -o t");
    assert!(large.code == 0 && large.err.contains("written as it was found"), "{}", large.err);
    assert_eq!(generator_on("", "--size 3 --prove --prefer traps -o t").code, 2);
}
