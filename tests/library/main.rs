//! The library against independent references: published counts, naive rules, naive minimax.

mod adversaries;
mod answers;
mod bare_boards;
mod books;
mod bounded;
mod brute_force;
mod club;
mod endless;
mod files;
mod layers;
mod levels;
mod mutants;
mod naive;
mod nested;
mod never_loses;
mod notation;
mod one_answer;
mod promises;
mod proof_tables;
mod proofs;
mod puzzles;
mod records;
mod search;
mod shrinking;
mod solver;
mod variants;

use tictactoe_dfa::checking::{Symmetries, Symmetry};
use tictactoe_dfa::internal::{Meter, Searches, Verdict, Wanted};
use tictactoe_dfa::{Game, Limits, Mark, Position, Rules, Value, parse_moves};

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

/// What the searches alone prove, with no table and no solver to fall back on.
fn searched(position: &Position, limits: &Limits) -> Option<Verdict> {
    Searches::new(position.monotone().unwrap(), Wanted::Verdicts, limits)
        .verdict(position, &mut Meter::start(limits))
}

fn value_by_search(position: &Position, nodes: u64) -> Option<Value> {
    searched(position, &Limits::default().nodes(nodes)).map(|verdict| verdict.value)
}

/// The position turned or mirrored, as a board without its moves.
fn as_board(position: &Position, symmetry: Symmetry) -> Position {
    let (grid, symmetries) = (position.grid(), Symmetries::of(position.rules()));
    let mark = |cell| position.mark_at(symmetries.source(symmetry, cell));
    let marks: Vec<_> = grid.cells().map(mark).collect();
    let first = Game::from(position.clone()).first();
    Game::from_marks(position.rules(), first, &marks).unwrap().position().unwrap().clone()
}
