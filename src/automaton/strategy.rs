//! A table of either kind.

use super::proof::ProofTable;
use super::{StateId, Table};
use crate::game::{Mark, Position, Rules};

/// A plain table or a proof table. The computer is O. It is well formed; [`Strategy::verify`] judges it.
///
/// ```
/// use tictactoe_dfa::{Claim, Limits, Mark, Position, Rules, Strategy, parse_cell};
///
/// let rules = Rules::new("5".parse()?, 4)?;
/// let table = Strategy::from_bytes(&Strategy::prove(rules, &Limits::default())?.to_bytes())?;
/// assert_eq!(table.verify()?, [Some(Claim::NeverLoses); 2]);
///
/// let mut game = Position::new(rules, Mark::X);
/// game.play(parse_cell(rules.grid(), "c3")?)?;
/// let (_state, reply) = table.step(&game).ok_or("every move has an answer")?;
/// game.play(reply.ok_or("the centre needs a real one")?)?;
/// assert!(table.export("states", None)?.contains("any other cell"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Strategy {
    Plain(Table),
    Proof(ProofTable),
}

impl From<Table> for Strategy {
    fn from(table: Table) -> Strategy {
        Strategy::Plain(table)
    }
}

impl From<ProofTable> for Strategy {
    fn from(table: ProofTable) -> Strategy {
        Strategy::Proof(table)
    }
}

impl Strategy {
    pub fn rules(&self) -> Rules {
        match self {
            Strategy::Plain(table) => table.rules(),
            Strategy::Proof(table) => table.rules(),
        }
    }

    pub fn is_proof(&self) -> bool {
        self.as_proof().is_some()
    }

    pub fn as_proof(&self) -> Option<&ProofTable> {
        if let Strategy::Proof(table) = self { Some(table) } else { None }
    }

    /// Whether it proves one position only, as what `solve --proof` writes does. "O first" then
    /// stands for the side to move there, and "X first" for the other.
    pub fn is_of_one_position(&self) -> bool {
        self.as_proof().is_some_and(|table| !table.start().is_empty())
    }

    /// Whether it has an automaton for the games that `first` starts.
    pub fn plays(&self, first: Mark) -> bool {
        match self {
            Strategy::Plain(table) => table.automaton(first).is_some(),
            Strategy::Proof(table) => table.entry(first).is_some(),
        }
    }

    /// The table with just the automaton for `first`, if it has one.
    pub(crate) fn only(&self, first: Mark) -> Option<Strategy> {
        match self {
            Strategy::Plain(table) => table.only(first).map(Strategy::from),
            Strategy::Proof(table) => table.only(first).map(Strategy::from),
        }
    }

    pub fn state_count(&self) -> usize {
        match self {
            Strategy::Plain(table) => table.state_count(),
            Strategy::Proof(table) => table.states().len(),
        }
    }

    /// The board on which its games start when `first` moves first.
    pub(crate) fn start_position(&self, first: Mark) -> Position {
        match self {
            Strategy::Plain(table) => Position::new(table.rules(), first).played_out(true),
            Strategy::Proof(table) => table.start_position(first),
        }
    }

    /// For each state, whether it is `target` or leads there.
    pub(crate) fn ancestors(&self, first: Mark, target: StateId) -> Vec<bool> {
        let mut found = Vec::new();
        match self {
            Strategy::Plain(plain) => {
                let Some(automaton) = plain.automaton(first) else { return found };
                found.resize(automaton.ids().len(), false);
                let mut sources = vec![Vec::new(); found.len()];
                for id in automaton.ids() {
                    automaton.transitions(id).for_each(|(_, to)| sources[to.index()].push(id));
                }
                let mut waiting = vec![target];
                while let Some(id) = waiting.pop() {
                    if found
                        .get_mut(id.index())
                        .is_some_and(|found| !std::mem::replace(found, true))
                    {
                        waiting.append(&mut sources[id.index()]);
                    }
                }
            }
            Strategy::Proof(proof) => {
                found.resize(proof.states().len(), false);
                for id in proof.ids().rev() {
                    found[id.index()] =
                        id == target || proof.state(id).targets().any(|to| found[to.index()]);
                }
            }
        }
        found
    }
}
