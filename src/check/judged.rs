//! A table together with what its checker found.

use std::sync::Arc;

use super::proof::{self, Claim, Flaw, TooWide};
use super::{JudgedTable, TooManyPositions};
use crate::automaton::proof::ProofTable;
use crate::automaton::{AnyTable, gomoku};
use crate::game::{Mark, Rules};

/// A proof table whose every automaton has passed the check.
#[derive(Debug)]
pub struct CheckedProof {
    table: ProofTable,
    claims: Vec<(Mark, Claim)>,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum Unchecked {
    #[error("it proves nothing: {0}")]
    Flawed(Flaw),
    #[error(transparent)]
    TooWide(#[from] TooWide),
    #[error(transparent)]
    TooManyPositions(#[from] TooManyPositions),
}

impl CheckedProof {
    pub fn new(table: ProofTable) -> Result<CheckedProof, Unchecked> {
        let claim = |(first, verdict): (Mark, Result<Claim, Flaw>)| Ok((first, verdict?));
        let claims: Result<_, Flaw> = proof::check(&table)?.into_iter().map(claim).collect();
        Ok(CheckedProof { claims: claims.map_err(Unchecked::Flawed)?, table })
    }

    /// The first player's win in gomoku. Checking it would hold up every start, so a test does.
    pub fn gomoku() -> Option<CheckedProof> {
        let AnyTable::Proof(table) = AnyTable::from_bytes(gomoku::bytes()?).ok()? else {
            return None;
        };
        Some(CheckedProof { table, claims: vec![(Mark::O, Claim::AlwaysWins { plies: 225 })] })
    }

    pub fn table(&self) -> &ProofTable {
        &self.table
    }

    pub fn claim(&self, first: Mark) -> Option<Claim> {
        self.claims.iter().find(|claim| claim.0 == first).map(|claim| claim.1)
    }
}

/// A table of either kind, ready to be played from.
#[derive(Clone, Debug)]
pub enum Judged {
    Plain(Arc<JudgedTable>),
    Proof(Arc<CheckedProof>),
}

impl Judged {
    /// A plain table may be played even if it loses; a proof table that fails is of no use.
    pub fn new(table: AnyTable) -> Result<Judged, Unchecked> {
        Ok(match table {
            AnyTable::Plain(table) => Judged::Plain(Arc::new(JudgedTable::new(table)?)),
            AnyTable::Proof(table) => Judged::Proof(Arc::new(CheckedProof::new(table)?)),
        })
    }

    pub fn rules(&self) -> Rules {
        match self {
            Judged::Plain(judged) => judged.table().rules(),
            Judged::Proof(checked) => checked.table.rules(),
        }
    }

    pub fn claim(&self, first: Mark) -> Option<Claim> {
        match self {
            Judged::Plain(judged) => judged.findings(first)?.claim(),
            Judged::Proof(checked) => checked.claim(first),
        }
    }

    /// Whether it has an automaton for the games that `first` starts.
    pub fn plays(&self, first: Mark) -> bool {
        match self {
            Judged::Plain(judged) => judged.findings(first).is_some(),
            Judged::Proof(checked) => checked.claim(first).is_some(),
        }
    }
}
