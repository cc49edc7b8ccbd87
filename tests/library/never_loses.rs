//! The guarantees of the search, against adversaries that know nothing of how it works.

use std::collections::HashSet;

use rayon::prelude::*;
use tictactoe_dfa::internal::search::{Budget, Searcher, line_weights};
use tictactoe_dfa::{Cell, Mark, Outcome, Position, Rules};

use crate::rules;

/// The budget at which 5x5 with K = 4 is never lost.
const NODES_FOR_5X5: u64 = 100_000;

/// Plays every line of X against O's search, and returns the positions in which O moved.
fn try_every_line(
    position: &mut Position,
    seed: u64,
    budget: &Budget,
    seen: &mut HashSet<u64>,
) -> usize {
    assert_ne!(position.outcome(), Some(Outcome::Win(Mark::X)), "{:?}", position.history());
    let cells = position.rules().grid().cells();
    let key = cells
        .fold(0, |key, cell| 3 * key + position.mark_at(cell).map_or(0, |mark| 1 + mark as u64));
    if position.outcome().is_some() || !seen.insert(key) {
        return 0;
    }
    let is_computer = position.to_move() == Mark::O;
    let moves = if is_computer {
        vec![Searcher::new(seed).choose(position, budget).unwrap().cell]
    } else {
        position.legal_moves()
    };
    let follow = |cell| {
        position.play(cell).unwrap();
        let count = try_every_line(position, seed, budget, seen);
        position.undo();
        count
    };
    usize::from(is_computer) + moves.into_iter().map(follow).sum::<usize>()
}

fn exhaust(rules: Rules, nodes: u64, seed: u64) -> usize {
    let try_from = |first| {
        try_every_line(
            &mut Position::new(rules, first),
            seed,
            &Budget::nodes(nodes),
            &mut HashSet::new(),
        )
    };
    Mark::BOTH.into_par_iter().map(try_from).sum()
}

#[test]
fn no_line_beats_the_potential_on_4x4_at_one_node() {
    assert!(exhaust(rules("4", 4), 1, 0) > 10_000);
}

#[test]
#[ignore = "takes minutes; run it with --release"]
fn no_line_beats_the_potential_on_5x5_at_one_node() {
    let positions = exhaust(rules("5", 5), 1, 0);
    println!("{positions} positions");
    assert!(positions > 100_000);
}

#[test]
#[ignore = "takes minutes; run it with --release"]
fn no_line_beats_the_search_on_5x5_with_four_in_a_row() {
    let positions: usize =
        (0..4).into_par_iter().map(|seed| exhaust(rules("5", 4), NODES_FOR_5X5, seed)).sum();
    println!("{positions} positions");
    assert!(positions > 100_000);
}

const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

fn completes_line(position: &Position, cell: Cell, mark: Mark) -> bool {
    let grid = position.rules().grid();
    let (column, row) = grid.locate(cell);
    let run = |right: isize, down: isize| {
        let at =
            |i| grid.at(column.checked_add_signed(i * right)?, row.checked_add_signed(i * down)?);
        (1..).map_while(at).take_while(|&near| position.mark_at(near) == Some(mark)).count()
    };
    DIRECTIONS.iter().any(|&(x, y)| run(x, y) + 1 + run(-x, -y) >= position.rules().win())
}

fn urgent(position: &Position) -> Option<Cell> {
    let completing =
        |mark| position.legal_moves().into_iter().find(|&c| completes_line(position, c, mark));
    completing(position.to_move()).or_else(|| completing(position.to_move().other()))
}

/// Wins or blocks, and otherwise plays for forks: the cell on the most promising lines, with a
/// little noise.
fn fork_seeker(position: &Position, random: &mut fastrand::Rng) -> Cell {
    if let Some(cell) = urgent(position) {
        return cell;
    }
    let (grid, win) = (position.rules().grid(), position.rules().win() as isize);
    let mut weights = vec![0.0; grid.area()];
    let own = position.history().iter().filter(|&&cell| position.mark_at(cell) == Some(Mark::X));
    for (column, row) in own.map(|&cell| grid.locate(cell)) {
        for ((right, down), back) in
            DIRECTIONS.into_iter().flat_map(|step| (0..win).map(move |back| (step, back)))
        {
            let at = |i: isize| {
                grid.at(
                    column.checked_add_signed((i - back) * right)?,
                    row.checked_add_signed((i - back) * down)?,
                )
            };
            let is_usable = |cell: &Cell| position.mark_at(*cell) != Some(Mark::O);
            let Some(line) = at(0).and(at(win - 1)).and_then(|_| {
                (0..win).map(|i| at(i).filter(is_usable)).collect::<Option<Vec<_>>>()
            }) else {
                continue;
            };
            let held = line.iter().filter(|&&cell| position.mark_at(cell).is_some()).count();
            line.iter()
                .for_each(|cell| weights[cell.index()] += 2f64.powi(held as i32) / held as f64);
        }
    }
    let mut free = line_weights(position);
    free.iter_mut().for_each(|(cell, weight)| {
        *weight = (weights[cell.index()] + 1e-9 * weight.ln_1p()) * (1.0 + 0.3 * random.f64())
    });
    free.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0
}

/// O's search against an adversary, for at most `plies`.
fn play(
    rules: Rules,
    seed: u64,
    nodes: u64,
    plies: usize,
    mut adversary: impl FnMut(&Position) -> Cell,
) -> Option<Outcome> {
    let (mut position, mut searcher) =
        (Position::new(rules, Mark::BOTH[seed as usize % 2]), Searcher::new(seed));
    while position.outcome().is_none() && position.history().len() < plies {
        let cell = match position.to_move() {
            Mark::X => adversary(&position),
            Mark::O => searcher.choose(&position, &Budget::nodes(nodes)).unwrap().cell,
        };
        position.play(cell).unwrap();
    }
    position.outcome()
}

#[test]
fn shields_hold_against_forks_at_any_budget() {
    let boards = [
        ("5", 5, 200),
        ("6", 6, 100),
        ("9", 9, 20),
        ("30", 30, 4),
        ("100", 100, 2),
        ("16", 9, 10),
        ("30", 9, 4),
        ("41x13", 10, 4),
    ];
    for (size, win, games) in boards {
        for seed in 0..games {
            let (mut random, nodes) =
                (fastrand::Rng::with_seed(seed), [1, 1, 200, 200][seed as usize % 4]);
            let outcome = play(rules(size, win), seed, nodes, 700, |position| {
                fork_seeker(position, &mut random)
            });
            assert_ne!(outcome, Some(Outcome::Win(Mark::X)), "{size}, K = {win}, seed {seed}");
        }
    }
}

#[test]
fn the_pairing_holds_against_a_stronger_search() {
    for seed in 0..2 {
        let mut stronger = Searcher::new(seed);
        let adversary =
            |position: &Position| stronger.choose(position, &Budget::nodes(500)).unwrap().cell;
        assert_ne!(play(rules("20", 9), seed, 1, 400, adversary), Some(Outcome::Win(Mark::X)));
    }
}

#[test]
fn the_fork_seeker_does_beat_a_player_that_only_blocks() {
    for (size, win) in [("5", 5), ("16", 9)] {
        let wins = |seed: &u64| {
            let (mut random, mut position) =
                (fastrand::Rng::with_seed(*seed), Position::new(rules(size, win), Mark::X));
            while position.outcome().is_none() {
                let cell = match position.to_move() {
                    Mark::X => Some(fork_seeker(&position, &mut random)),
                    Mark::O => urgent(&position).or_else(|| random.choice(position.legal_moves())),
                };
                position.play(cell.unwrap()).unwrap();
            }
            position.outcome() == Some(Outcome::Win(Mark::X))
        };
        assert!((0..20).filter(wins).count() >= 2, "{size}, K = {win}");
    }
}

#[test]
fn it_still_beats_a_random_player_most_of_the_time() {
    for (size, win, nodes, games) in
        [("5", 5, 1, 100), ("5", 5, 5000, 60), ("12", 12, 100, 20), ("20", 9, 1, 10)]
    {
        let wins = |seed: &u64| {
            let mut random = fastrand::Rng::with_seed(*seed);
            let adversary = |position: &Position| random.choice(position.legal_moves()).unwrap();
            play(rules(size, win), *seed, nodes, usize::MAX, adversary)
                == Some(Outcome::Win(Mark::O))
        };
        let won = (0..games).filter(wins).count() as u64;
        assert!(won > games * 6 / 10, "{size}, K = {win}: {won} of {games}");
    }
}
