//! A strategy for one board: an automaton for each starting order.

use super::{Automaton, Ending};
use crate::game::{InputError, Mark, Recent, Rules, refusal};

/// The computer's strategy on one board. The computer is O; to play X, swap the marks.
///
/// A table is well formed but not judged: an imported one may have gaps or bad moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    rules: Rules,
    automata: [Option<Automaton>; 2],
}

impl Table {
    /// `automata` is indexed by who moves first, and holds at least one.
    pub(crate) fn new(rules: Rules, automata: [Option<Automaton>; 2]) -> Table {
        Table { rules, automata }
    }

    /// Refuses a game whose tables could not be verified.
    pub fn admits(rules: Rules) -> Result<(), InputError> {
        if rules.is_club() {
            return Err(refusal!(
                "{rules} has no tables, since it has a club rule; engine plays it"
            ));
        } else if rules.loops() && Recent::limit(rules).is_none() {
            return Err(refusal!(
                "where marks vanish, a table is for up to 32 cells and 11 marks; choose a smaller game"
            ));
        }
        Ok(())
    }

    /// The perfect table that ships with the crate: 3x3 has one, and outside WebAssembly 4x4.
    pub fn built_in(rules: Rules) -> Option<Table> {
        let bytes: &[u8] = match (rules.grid().width(), rules.grid().height(), rules.win()) {
            _ if !rules.is_plain() => return None,
            (3, 3, 3) => include_bytes!("../../tables/3.bin"),
            // Making it anew is quicker than a download.
            #[cfg(not(target_family = "wasm"))]
            (4, 4, 4) => include_bytes!("../../tables/4.bin"),
            _ => return None,
        };
        Table::from_bytes(bytes).ok()
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The automaton for games in which `first` moves first. An imported table may lack one.
    pub fn automaton(&self, first: Mark) -> Option<&Automaton> {
        self.automata[first.index()].as_ref()
    }

    /// Each automaton, with the side that moves first in it.
    pub fn automata(&self) -> impl Iterator<Item = (Mark, &Automaton)> {
        Mark::BOTH.into_iter().filter_map(|first| Some((first, self.automaton(first)?)))
    }

    /// The table with just the automaton for `first`, if it has one.
    pub(crate) fn only(&self, first: Mark) -> Option<Table> {
        let mut automata = [None, None];
        automata[first.index()] = Some(self.automaton(first)?.clone());
        Some(Table { rules: self.rules, automata })
    }

    /// The states of all its automata.
    pub fn state_count(&self) -> usize {
        self.automata().map(|(_, automaton)| automaton.ids().len()).sum()
    }

    /// Whether it has no `open` state.
    pub fn is_complete(&self) -> bool {
        let mut states = self.automata().flat_map(|(_, automaton)| &automaton.states);
        states.all(|state| state.ending != Some(Ending::Open))
    }
}

/// The states of the smallest table that plays in the same way.
pub fn minimal_state_count(table: &Table) -> usize {
    table.automata().map(|(_, automaton)| automaton.minimised().ids().len()).sum()
}
