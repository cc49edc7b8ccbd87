//! Short ways to make, print and read tables, in the library and through the generator.

use std::path::Path;

use serde_json::Value;
use tictactoe_dfa::exporting::{Export, Format};
use tictactoe_dfa::making::{Preference, Solution};
use tictactoe_dfa::{Rules, Table, files, importing, making};

pub const THREE: &[u8] = include_bytes!("../../tables/3.bin");
pub const FOUR: &[u8] = include_bytes!("../../tables/4.bin");

pub fn three() -> Table {
    Table::from_bytes(THREE).unwrap()
}

pub fn rules(size: &str) -> Rules {
    Rules::standard(size.parse().unwrap())
}

pub fn solved(size: &str, preference: Preference) -> Table {
    making::complete(&Solution::new(rules(size), &|_| ()).unwrap(), None, preference).unwrap()
}

pub fn dumped(table: &Table, format: Format) -> String {
    let mut out = Vec::new();
    Export::new(format, None).write(&table.clone().into(), &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

pub fn imported(file: impl AsRef<[u8]>) -> Result<Table, importing::Mistakes> {
    Ok(importing::read(&files::decode(file.as_ref()).unwrap(), Rules::CLASSIC, None, None)?.table)
}

/// The 3x3 table, with an edit to the JSON of its O-first states.
pub fn edited(edit: impl FnOnce(&mut Value)) -> Table {
    let mut json: Value = serde_json::from_str(&dumped(&three(), Format::Json)).unwrap();
    edit(&mut json["automata"]["o_first"]["states"]);
    imported(json.to_string()).unwrap()
}

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

/// Runs the generator in `folder`.
pub fn generator(folder: impl AsRef<Path>, arguments: &str) -> Run {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_generator"));
    let done = command.current_dir(folder).args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: done.status.code().unwrap(), out: text(done.stdout), err: text(done.stderr) }
}

/// Runs the generator beside a file named `t`.
pub fn generator_on(file: impl AsRef<[u8]>, arguments: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("t"), file).unwrap();
    generator(&folder, arguments)
}
