//! Exports that are refused. `tests/exports` gives the others to the programs that read them.

use crate::tools::*;

#[test]
fn an_export_that_is_too_large_names_its_size_and_a_remedy() {
    for format in ["dot", "jflap"] {
        let run = generator_on(FOUR, &format!("dump t --format {format}"));
        assert!(run.code == 1 && run.out.is_empty());
        assert!(run.err.contains(" states, and the limit") && run.err.contains("--format html"));
    }
}

#[test]
fn histories_are_counted_before_any_is_listed() {
    let next = |id: u32| format!(r#"{{"id":{id},"next":{{"1":{0},"2":{0}}}}},"#, id + 1);
    let chain: String = (1..25).map(next).collect();
    let states = format!(r#"[{chain}{{"id":25,"outcome":"open"}}]"#);
    let json =
        format!(r#"{{"width":5,"height":5,"automata":{{"x_first":{{"states":{states}}}}}}}"#);
    let run = generator_on(imported(json).unwrap().to_bytes(), "dump t --histories");
    assert!(run.code == 1 && run.err.contains(&format!("{} lines", (1 << 25) - 1)), "{}", run.err);
}

#[test]
fn an_automaton_that_the_table_lacks_is_an_error() {
    let run = generator_on(imported("5").unwrap().to_bytes(), "dump t --first x");
    assert!(run.code == 1 && run.err.contains("no automaton in which X moves first"));
}
