//! The engine as its users run it.

mod analysis;
mod club;
mod flags;
mod gomocup;
mod line;
mod matches;
mod proofs;
mod review;
mod tables;
mod variants;

use assert_cmd::Command;
use serde_json::Value as Json;

const GENERATOR: &str = env!("CARGO_BIN_EXE_generator");
const ENGINE: &str = env!("CARGO_BIN_EXE_engine");

struct Run {
    code: Option<i32>,
    out: String,
    err: String,
}

impl Run {
    /// Every line of stdout, each of which has to be JSON.
    fn json(&self) -> Vec<Json> {
        assert_eq!(self.code, Some(0), "{}", self.err);
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn events(&self, kind: &str) -> Vec<Json> {
        self.json().into_iter().filter(|event| event["event"] == kind).collect()
    }

    #[track_caller]
    fn says(&self, phrase: &str) -> &Run {
        assert!(self.out.contains(phrase), "no {phrase:?} in:\n{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    fn fails(&self, code: i32, phrase: &str) {
        assert!(
            self.code == Some(code) && self.err.contains(phrase),
            "exit {:?}: {}",
            self.code,
            self.err
        );
    }
}

/// Runs a program with arguments as a shell would split them.
fn run(program: &str, arguments: &str, input: impl AsRef<[u8]>) -> Run {
    let mut command = Command::new(program);
    command.args(shlex::split(arguments).unwrap()).write_stdin(input.as_ref());
    let output = command.timeout(std::time::Duration::from_secs(120)).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

fn engine(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    run(ENGINE, arguments, input)
}

/// A file in a temporary folder, quoted as an argument.
fn file_in(folder: &tempfile::TempDir, name: &str) -> String {
    format!("'{}'", folder.path().join(name).display())
}
