//! Writing results.

use std::io::{self, Write};

/// Writes one JSON object on a line of its own, and flushes it.
pub fn json_line(out: &mut dyn Write, value: &serde_json::Value) -> io::Result<()> {
    writeln!(out, "{value}")?;
    out.flush()
}

/// A count with its thousands separated: `5,478`.
pub fn grouped(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}

/// A remark on stderr, which leaves stdout to the result.
pub fn note(remark: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "note: {remark}");
}
