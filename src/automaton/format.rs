//! The versions of the table file, and why a file is refused.

use std::io;
use std::path::PathBuf;

pub(super) const PLAIN: u32 = 1;
pub(super) const PROOF: u32 = 2;
/// A proof whose states are on a board of their own.
pub(super) const FRAMED: u32 = 3;
/// The same as the first two, after the rules of a game that is not plain.
pub(super) const PLAIN_WITH_RULES: u32 = 4;
pub(super) const PROOF_WITH_RULES: u32 = 5;
pub(super) const LATEST: u32 = PROOF_WITH_RULES;

/// Why some bytes are not a table.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    #[error("the file is empty; run generator to make a table")]
    Empty,
    #[error("this is not a table; make one with generator, or convert text with generator import")]
    NotATable,
    #[error(
        "format {0}, but this program reads formats {PLAIN} to {LATEST}: upgrade, or run generator again"
    )]
    Version(u32),
    #[error(
        "the table is truncated or damaged: {found} bytes, not {expected}; run generator again"
    )]
    Length { expected: u64, found: u64 },
    #[error("the table is damaged: {0}; run generator again")]
    Damaged(&'static str),
    #[error("the table is refused: {0}; no table from generator does that")]
    OverLimit(&'static str),
    #[error("the table does not fit in the memory that is free; free some, or raise the limit")]
    NoMemory,
    #[error("this is a proof table, and only a plain one will do here")]
    Proof,
}

/// Why a table file could not be loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    #[error("{0}: no such file; check the path, or make a table with generator")]
    Missing(PathBuf),
    #[error("{0}: cannot read it: {1}")]
    Unreadable(PathBuf, io::Error),
    #[error("{0}: {1}")]
    Invalid(PathBuf, FormatError),
}
