//! What an exported player guarantees, in words.

use crate::automaton::Strategy;
use crate::check::proof::Claim;
use crate::game::Mark;

/// A sentence for each side that may move first.
pub fn sentences(table: &Strategy) -> [String; 2] {
    let claims = table.verify().unwrap_or_default();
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
