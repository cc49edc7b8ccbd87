//! The order of the library's layers. Above all, no verifier may lean on a solver.

use std::fs;
use std::path::Path;

/// Each layer, and those that it may name.
const LAYERS: [(&str, &str); 13] = [
    ("system", ""),
    ("game", "system"),
    ("automaton", "system game"),
    ("check", "game automaton"),
    ("import", "system game automaton check"),
    ("solve", "system game"),
    ("tactics", "system game"),
    ("prove", "system game automaton check tactics"),
    ("search", "system game tactics prove"),
    ("tabulate", "system game automaton check solve tactics prove search"),
    ("analysis", "system game automaton check import solve tactics prove search tabulate"),
    ("play", "system game automaton check import solve tactics prove search tabulate analysis"),
    ("api", "system game automaton check import solve prove search tabulate analysis play api"),
];

fn assert_names_only(path: &Path, allowed: &[&str]) {
    if path.is_dir() {
        for entry in fs::read_dir(path).unwrap() {
            assert_names_only(&entry.unwrap().path(), allowed);
        }
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        let source = fs::read_to_string(path).unwrap();
        for rest in source.split("crate::").skip(1) {
            let named = rest.split(|c: char| !c.is_alphanumeric()).next().unwrap();
            assert!(allowed.contains(&named), "{} uses crate::{named}", path.display());
        }
    }
}

fn assert_names_no_flag(path: &Path) {
    if path.is_dir() {
        fs::read_dir(path).unwrap().for_each(|entry| assert_names_no_flag(&entry.unwrap().path()));
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        for line in fs::read_to_string(path).unwrap().lines() {
            let mut after_dashes = line.split(" --").skip(1);
            let has_flag = after_dashes.any(|rest| rest.starts_with(char::is_alphabetic));
            assert!(!has_flag || line.trim().starts_with("//"), "{}: {line}", path.display());
        }
    }
}

#[test]
fn the_library_names_no_command_line_flag() {
    assert_names_no_flag(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
}

#[test]
fn a_layer_uses_only_those_below_it() {
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap() {
        let folder = entry.unwrap().path();
        if folder.is_dir() {
            let (name, below) =
                LAYERS.iter().find(|(name, _)| folder.ends_with(name)).expect("a known layer");
            let allowed: Vec<&str> = below.split_whitespace().chain([*name]).collect();
            assert_names_only(&folder, &allowed);
        }
    }
}
