//! The shape of the source. Above all, no verifier may lean on a solver.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// Each layer of the library, and those that it may name.
const LAYERS: [(&str, &str); 15] = [
    ("system", ""),
    ("game", "system"),
    ("automaton", "system game"),
    ("check", "game automaton"),
    ("export", "system game automaton check"),
    ("import", "system game automaton check export"),
    ("solve", "system game"),
    ("tactics", "system game automaton"),
    ("search", "system game tactics"),
    ("prove", "system game automaton check solve tactics search"),
    ("choose", "system game tactics search prove"),
    ("tabulate", "system game automaton check solve prove choose"),
    ("analysis", "system game automaton check export solve tactics search prove choose"),
    ("play", "system game automaton check solve tactics prove search choose tabulate analysis"),
    ("grade", "system game automaton check export import solve analysis play"),
];

/// The code of each file in a folder of the package, without comments and tests.
fn sources(folder: impl AsRef<Path>) -> BTreeMap<PathBuf, String> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            found.extend(sources(path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|&line| line != "mod tests {");
            let code: Vec<&str> = lines.filter(|line| !line.trim().starts_with("//")).collect();
            found.insert(path, code.join("\n"));
        }
    }
    found
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

#[test]
fn a_layer_uses_only_those_below_it() {
    let mut files = 0;
    for (layer, below) in LAYERS {
        for (path, code) in sources(format!("src/{layer}")) {
            for named in code.split("crate::").skip(1).filter_map(|rest| words(rest).next()) {
                assert!(
                    named == layer || words(below).any(|word| word == named),
                    "{path:?} uses {named}"
                );
            }
            files += 1;
        }
    }
    assert_eq!(files + 1, sources("src").len(), "all but lib.rs is in a layer");
}

#[test]
fn the_library_names_no_command_line_flag() {
    for (path, code) in sources("src") {
        assert!(
            !code.split(" --").skip(1).any(|rest| rest.starts_with(char::is_alphabetic)),
            "{path:?}"
        );
    }
}

#[test]
fn the_programs_and_bindings_use_the_public_api_alone() {
    for folder in
        ["engine", "generator", "cli", "examples", "bindings/js/src", "bindings/python/src"]
    {
        // The bindings are packages of their own, and so not in this one's archive.
        if Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).exists() {
            for (path, code) in sources(folder) {
                assert!(!words(&code).any(|word| word == "internal"), "{path:?}");
            }
        }
    }
}

/// The names that a file gives to others: its module's, and those of its items.
fn defined<'a>(path: &'a Path, code: &'a str) -> impl Iterator<Item = &'a str> {
    let name_in = |line: &'a str| {
        let is_kind =
            |word: &&str| ["struct", "enum", "trait", "type", "const", "fn"].contains(word);
        words(line).skip_while(|word| !is_kind(word)).nth(1)
    };
    let items =
        code.lines().filter(|line| line.starts_with(char::is_alphabetic)).filter_map(name_in);
    let module = if path.ends_with("mod.rs") { path.parent().unwrap() } else { path };
    items.chain(module.file_stem().and_then(|stem| stem.to_str()))
}

/// Of the files that define each name which a file imports, the nearest.
fn imported<'a>(path: &Path, files: &'a BTreeMap<PathBuf, String>) -> BTreeSet<&'a PathBuf> {
    let statements =
        files[path].split(";\n").map(str::trim).filter_map(|line| line.strip_prefix("use "));
    let mut found = BTreeSet::new();
    for statement in
        statements.filter(|line| line.starts_with("crate::") || line.starts_with("super::"))
    {
        let (modules, names) = statement.split_once('{').or(statement.rsplit_once("::")).unwrap();
        let is_named = |other: &Path| {
            let mut named = words(modules).filter(|module| !["crate", "super"].contains(module));
            named.all(|module| {
                other.iter().any(|part| Path::new(part).file_stem().unwrap_or(part) == module)
            })
        };
        let nearness = |other: &Path| path.iter().zip(other).take_while(|(a, b)| a == b).count();
        for name in words(names) {
            let defines = |(other, code): &(&PathBuf, &String)| {
                *other != path && is_named(other) && defined(other, code).any(|own| own == name)
            };
            found.extend(
                files.iter().filter(defines).map(|file| file.0).max_by_key(|other| nearness(other)),
            );
        }
    }
    // A `mod.rs` names the files beside it without a prefix.
    if path.ends_with("mod.rs") && defined(path, &files[path]).count() > 1 {
        found.extend(
            files.keys().filter(|other| *other != path && other.parent() == path.parent()).filter(
                |other| {
                    files[path].lines().filter(|line| !line.starts_with("pub use")).any(|line| {
                        line.contains(&format!(
                            "{}::",
                            other.file_stem().unwrap().to_string_lossy()
                        ))
                    })
                },
            ),
        );
    }
    found
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    for folder in ["src", "engine", "generator"] {
        let files = sources(folder);
        let mut left: BTreeMap<_, _> =
            files.keys().map(|path| (path, imported(path, &files))).collect();
        assert!(left.values().map(BTreeSet::len).sum::<usize>() >= files.len() / 2);
        // What imports none of the rest can be in no circle.
        while let Some(&free) = left
            .iter()
            .find(|(_, uses)| !uses.iter().any(|used| left.contains_key(used)))
            .map(|found| found.0)
        {
            left.remove(free);
        }
        // Nor can what none of the rest imports.
        while let Some(&top) =
            left.keys().find(|path| left.values().all(|uses| !uses.contains(*path)))
        {
            left.remove(top);
        }
        assert!(left.is_empty(), "in a circle: {:#?}", left.keys());
    }
}
