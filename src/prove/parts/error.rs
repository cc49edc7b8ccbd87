//! What can go wrong with a proof in parts.

use std::io;
use std::path::PathBuf;

use crate::automaton::LoadError;
use crate::game::{InputError, Rules};

/// Why a part, or the whole proof, could not be had.
#[derive(Debug, thiserror::Error)]
pub enum PartError {
    #[error(transparent)]
    NoProof(InputError),
    #[error("{0}. Delete this part first, and it is made again")]
    Unreadable(LoadError),
    #[error("{0} is a file; give a folder for the parts")]
    NoFolder(PathBuf),
    #[error("{0} is not part {1} of the proof for {2}; use another folder, or delete it")]
    Foreign(PathBuf, usize, Rules),
    #[error(
        "{0} is the plan of another board or position, not of this one for {1}; use another folder"
    )]
    ForeignPlan(PathBuf, Rules),
    #[error("cannot read {0}: {1}. Delete it, and the plan is made again")]
    DamagedPlan(PathBuf, String),
    #[error("{0} does not prove its part; delete it, and the part is made again")]
    Refuted(PathBuf),
    #[error("cannot write {0}: {1}")]
    Unwritable(PathBuf, io::Error),
    #[error("the proof for {0} has parts 1 to {1}")]
    NoSuchPart(Rules, usize),
    #[error("the time ran out while the proof was being divided into parts")]
    Unplanned,
    #[error("part {0} is not proven")]
    Unproven(usize),
    #[error("the parts are proven, but do not fit one table: {0}")]
    Unjoinable(&'static str),
}
