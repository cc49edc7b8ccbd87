//! What an exported player guarantees, in words.

use crate::automaton::Strategy;
use crate::check::proof::Claim;
use crate::game::Mark;

/// One sentence, or one for each side that may move first; the guarantee comes before its lack.
pub fn sentences(table: &Strategy) -> Vec<String> {
    of_claims(table, table.verify().unwrap_or_default())
}

/// The same for a table that has been checked.
pub fn of_claims(table: &Strategy, claims: [Option<Claim>; 2]) -> Vec<String> {
    let from = if table.is_of_one_position() { " from the position that is set up" } else { "" };
    let sentence = |when: &str, first: Mark| {
        let promise = match claims[first.index()] {
            Some(Claim::NeverLoses) => "never loses: it draws or wins".to_owned(),
            Some(Claim::AlwaysWins { plies }) => format!("always wins, within {plies} plies"),
            None => "has no guarantee".to_owned(),
        };
        format!("{when} moves first{from}, the computer {promise}.")
    };
    let (own, other) = (sentence("When it", Mark::O), sentence("When the opponent", Mark::X));
    match claims {
        [x_first, o_first] if x_first == o_first => vec![sentence("Whoever", Mark::X)],
        [_, None] => vec![other, own],
        _ => vec![own, other],
    }
}
