//! Exit codes: 0 on success, 1 on a failure, 2 on wrong usage.

use std::io::{self, Write};
use std::process::ExitCode;

/// The command line asks for something impossible.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Usage(String);

/// Marks an error as wrong usage.
pub fn usage(cause: impl std::fmt::Display) -> anyhow::Error {
    Usage(cause.to_string()).into()
}

/// Reports how a command ended. A closed pipe is the reader's choice, not a failure.
pub fn report(result: anyhow::Result<ExitCode>) -> ExitCode {
    let pipe_closed = |error: &anyhow::Error| {
        error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe)
    };
    match result {
        Ok(code) => code,
        Err(error) if pipe_closed(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let code = if error.is::<Usage>() { 2 } else { 1 };
            let _ = writeln!(io::stderr(), "error: {}", super::remedy::explained(error));
            ExitCode::from(code)
        }
    }
}

/// Forgives a closed pipe, so that a command whose exit code is a verdict goes on to give it.
#[allow(dead_code, reason = "only the generator gives verdicts")]
pub fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    written.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
    )
}
