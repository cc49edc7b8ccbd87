//! What an exported player guarantees, in words.

use crate::automaton::Strategy;
use crate::check::proof::Claim;
use crate::game::Mark;

/// A sentence for each side that may move first.
pub fn sentences(table: &Strategy) -> [String; 2] {
    of_claims(table, table.verify().unwrap_or_default())
}

/// The same for a table that has been checked.
pub fn of_claims(table: &Strategy, claims: [Option<Claim>; 2]) -> [String; 2] {
    let from = if table.is_of_one_position() { " from the position that is set up" } else { "" };
    Mark::BOTH.map(|first| {
        let side = if first == Mark::O { "it moves" } else { "the opponent moves" };
        let promise = match claims[first.index()] {
            Some(Claim::NeverLoses) => "never loses".to_owned(),
            Some(Claim::AlwaysWins { plies }) => format!("always wins, within {plies} plies"),
            None => "has no guarantee".to_owned(),
        };
        format!("When {side} first{from}, the computer {promise}.")
    })
}
