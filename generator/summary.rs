//! What several subcommands say about a table.

use serde_json::{Value, json};
use tictactoe_dfa::checking::{Reach, Report};
use tictactoe_dfa::exporting::json_key;
use tictactoe_dfa::{Claim, Mark, Rules};

/// The chance of beating a random opponent in each starting order, as a line of text.
pub fn win_chances(report: &Report) -> String {
    let chances = report
        .0
        .iter()
        .map(|(first, findings)| format!("{:.2}% with {first} first", 100.0 * findings.win_chance));
    let bounded = report.0.iter().any(|(_, findings)| findings.bounded);
    let scope = if bounded { " before the table ends" } else { "" };
    format!("beats a random opponent{scope}: {}", chances.collect::<Vec<_>>().join(", "))
}

pub fn win_chances_json(report: &Report) -> Value {
    report
        .0
        .iter()
        .map(|(first, findings)| (json_key(*first), json!(findings.win_chance)))
        .collect()
}

pub fn claims_json(claim: impl Fn(Mark) -> Option<Claim>) -> Value {
    Mark::BOTH
        .into_iter()
        .map(|first| (json_key(first), json!(claim(first).map(Claim::name))))
        .collect()
}

pub fn claim_in_words(claim: Claim) -> String {
    match claim {
        Claim::NeverLoses => "never loses".to_owned(),
        Claim::AlwaysWins { plies: 1 } => "always wins, in 1 ply,".to_owned(),
        Claim::AlwaysWins { plies } => format!("always wins, within {plies} plies,"),
    }
}

/// The larger boards on which a table wins too, if there is no end to them.
pub fn reach_in_words(reach: Reach) -> Option<String> {
    let [width, height] = reach.least();
    let boards = match reach.is_endless() {
        [true, true] => {
            format!("{width}x{height} and every larger board, and on the endless plane")
        }
        [true, false] => format!("Nx{height} for every N from {width}"),
        [false, true] => format!("{width}xN for every N from {height}"),
        [false, false] => return None,
    };
    Some(format!("it wins on {boards}"))
}

/// What a table's claims prove for the side to move at its start, if they settle that.
pub fn result_of(claim: impl Fn(Mark) -> Option<Claim>) -> Option<&'static str> {
    match (claim(Mark::O), claim(Mark::X)) {
        (Some(Claim::AlwaysWins { .. }), _) => Some("win"),
        (_, Some(Claim::AlwaysWins { .. })) => Some("loss"),
        (mover, waiter) => mover.and(waiter).map(|_| "draw"),
    }
}

/// Whose strategy an automaton is, such as "when X moves first".
pub fn role(first: Mark, is_of_one_position: bool) -> String {
    match first {
        _ if !is_of_one_position => format!("when {first} moves first"),
        Mark::O => "as the side to move".to_owned(),
        Mark::X => "as the other side".to_owned(),
    }
}

/// A JSON object that names a game, and then has these fields.
pub fn about(rules: Rules, fields: Value) -> Value {
    let mut all = rules.json_fields();
    if let Value::Object(fields) = fields {
        all.extend(fields);
    }
    all.into()
}
