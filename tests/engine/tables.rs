//! Tables that the generator did not solve: bounded ones, and imported ones.

use crate::{GENERATOR, engine, file_in, run};

fn sources(played: &crate::Run) -> Vec<String> {
    let replies = played.events("move").into_iter().filter(|event| event["mark"] == "O");
    replies.map(|event| event["source"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_bounded_table_hands_over_to_the_search() {
    let folder = tempfile::tempdir().unwrap();
    let table = file_in(&folder, "5.bin");
    let summary =
        &run(GENERATOR, &format!("--size 5 --depth 4 --nodes 100 --json -o {table}"), "").json()[0];
    assert!(
        summary["complete"] == false && summary["positions"].is_null() && summary["depth"] == 4
    );
    assert!(
        run(GENERATOR, &format!("verify {table} --json"), "").json()[0]["never_loses"].is_null()
    );
    let played = engine(&format!("--table {table} --x random --seed 1 --nodes 100 --json"), "");
    assert_eq!(sources(&played)[..4], ["table", "table", "search", "search"]);
    assert_eq!(played.json()[0]["players"]["O"]["guarantee"], "potential");
}

#[test]
fn what_cannot_fit_is_refused_and_the_old_file_stays() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("old"), "old").unwrap();
    for flags in ["--size 6 --complete", "--size 15 --win 5 --depth 12"] {
        run(GENERATOR, &format!("{flags} -o {}", file_in(&folder, "old")), "")
            .fails(1, "of memory");
    }
    assert_eq!(std::fs::read_to_string(folder.path().join("old")).unwrap(), "old");
}

#[test]
fn a_table_with_gaps_gets_no_claim_and_the_search_fills_in() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("mine.txt"), "5\n5,1,2\n").unwrap();
    let (list, table) = (file_in(&folder, "mine.txt"), file_in(&folder, "mine.bin"));
    assert_eq!(
        run(GENERATOR, &format!("import {list} --size 3 --first o -o {table}"), "").code,
        Some(0)
    );
    let told = engine(&format!("--table {table} --first o"), "1\n8\n");
    assert!(!told.says("does not verify").says("has a gap").out.contains("never loses"));
    assert_eq!(
        sources(&engine(&format!("--table {table} --first o --json"), "1\n8\n")),
        ["table", "table", "search"]
    );
    engine(&format!("--table {table}"), "").says("O plays without its table").says("--first o");
    assert_eq!(sources(&engine(&format!("--table {table} --json"), "1\n")), ["search"]);
}
