//! The library against independent references: published counts, naive rules, naive minimax.

mod adversaries;
mod bounded;
mod brute_force;
mod layers;
mod levels;
mod naive;
mod nested;
mod never_loses;
mod notation;
mod promises;
mod proof_tables;
mod proofs;
mod records;
mod search;
mod solver;

use tictactoe_dfa::{Mark, Position, Rules, parse_moves};

fn rules(size: &str, win: usize) -> Rules {
    Rules::new(size.parse().unwrap(), win).unwrap()
}

/// The position after `moves`, X first.
fn after(rules: Rules, moves: &str) -> Position {
    let mut position = Position::new(rules, Mark::X);
    parse_moves(rules.grid(), moves)
        .unwrap()
        .into_iter()
        .for_each(|cell| position.play(cell).unwrap());
    position
}

/// An unfinished position after up to `plies` random moves.
fn random_position(rules: Rules, plies: usize, random: &mut fastrand::Rng) -> Position {
    let mut position = Position::new(rules, Mark::BOTH[random.usize(..2)]);
    for _ in 0..plies {
        position.play(random.choice(position.legal_moves()).unwrap()).unwrap();
        if position.outcome().is_some() {
            position.undo();
            break;
        }
    }
    position
}

/// The rows of a tab-separated file, without its comments and heading.
fn rows(file: &str) -> impl Iterator<Item = Vec<&str>> {
    file.lines()
        .filter(|line| !line.starts_with('#'))
        .skip(1)
        .map(|line| line.split('\t').collect())
}
