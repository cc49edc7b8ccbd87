//! The rules, the solvers and plain tables, against the naive reading and published values.

use fastrand::Rng;
use tictactoe_dfa::checking::{audit, minimal_state_count, verify};
use tictactoe_dfa::internal::{Lines, Meter, minimax};
use tictactoe_dfa::making::{Preference, Solution, complete};
use tictactoe_dfa::{Cell, Claim, Game, Limits, Mark, Outcome, Position, Rules, Strategy, Value};

use super::naive::{Naive, moves_of};
use super::{game, small_games, with_every_ending};
use crate::{after, rows};

/// How far the naive search looks where marks vanish.
const HORIZON: u16 = 6;

fn by_index(values: Vec<(Cell, Value)>, horizon: u16) -> Vec<(usize, Value)> {
    let seen = |value: Value| if value.plies() > Some(horizon) { Value::Draw } else { value };
    values.into_iter().map(|(cell, value)| (cell.index(), seen(value))).collect()
}

/// Each unfinished position of a game of random moves.
fn random_game(rules: Rules, random: &mut Rng) -> Vec<Position> {
    let (mut game, mut all) = (Position::new(rules, Mark::X).played_out(true), Vec::new());
    while let Some(cell) = random.choice(game.legal_moves()).filter(|_| all.len() < 30) {
        all.push(game.clone());
        game.play(cell).unwrap();
    }
    all
}

#[test]
fn first_moves_have_their_published_values() {
    for row in rows(include_str!("../../data/variants.tsv")) {
        let analysis = Game::from(Position::new(game(row[0]), Mark::X)).analyze(&Limits::default());
        let code = |value: Value| match value {
            Value::Loss { plies } => format!("-{}", plies.unwrap()),
            _ => value.plies().unwrap_or(0).to_string(),
        };
        let codes: Vec<_> =
            analysis.moves.iter().map(|(_, worth)| code(worth.value().unwrap())).collect();
        assert_eq!(codes.join(" "), row[1], "{}", row[0]);
    }
}

#[test]
fn lines_and_outcomes_are_those_of_the_naive_rules() {
    let (mut random, boards) =
        (Rng::with_seed(1), ["size=3x3x3", "size=4x3x5 win=4", "size=5x3 win=4", "size=4 win=3"]);
    let boards = boards.map(game).into_iter().flat_map(|rules| [rules, rules.wrapped().unwrap()]);
    for rules in boards.flat_map(with_every_ending).chain(small_games()) {
        let naive = Naive::new(rules);
        let lines = Lines::of(rules)
            .iter()
            .map(|line| line.iter().map(|cell| cell.index()).collect())
            .collect::<Vec<_>>();
        assert_eq!(
            (lines.len(), &lines.into_iter().collect()),
            (naive.sets.len(), &naive.sets),
            "{rules}"
        );
        for mut position in Vec::from_iter((0..10).flat_map(|_| random_game(rules, &mut random))) {
            let before = Vec::from_iter(rules.grid().cells().map(|cell| position.mark_at(cell)));
            position.play(random.choice(position.legal_moves()).unwrap()).unwrap();
            let moves = moves_of(&position);
            assert_eq!(position.outcome(), naive.outcome(&moves), "{rules}: {moves:?}");
            for (mark, cells) in Mark::BOTH.into_iter().zip(naive.marks(&moves)) {
                assert!(
                    rules.grid().cells().all(|cell| (position.mark_at(cell) == Some(mark))
                        == cells.contains(&cell.index()))
                );
            }
            position.undo();
            assert!(rules.grid().cells().map(|cell| position.mark_at(cell)).eq(before));
        }
    }
    assert_eq!(Lines::of(Rules::QUBIC).count(), 76);
}

#[test]
fn the_solver_and_minimax_agree_with_the_naive_search() {
    let mut random = Rng::with_seed(2);
    let layered = [game("size=3x3x2 wrap=yes misere=yes"), game("size=3x3x2 maker-breaker=yes")];
    for rules in small_games().into_iter().chain(layered) {
        let (solution, mut naive) = (Solution::new(rules, &|_| ()).unwrap(), Naive::new(rules));
        let horizon = if rules.loops() { HORIZON } else { 99 };
        let is_in_reach = |position: &Position| {
            position.legal_moves().len() <= 10 && position.history().len() < 14
        };
        for position in (0..4).flat_map(|_| random_game(rules, &mut random)).filter(is_in_reach) {
            let (moves, values) = (moves_of(&position), solution.values(&position).unwrap());
            assert_eq!(
                by_index(values.clone(), horizon),
                naive.values(&moves, horizon.into(), false),
                "{rules}: {moves:?}"
            );
            let meter = &mut Meter::start(&Limits::default().nodes(5000));
            if let Some(best) = minimax::best(&position, meter)
                .filter(|_| position.clone().played_out(false).outcome().is_none())
            {
                assert_eq!(
                    Some(best.1),
                    solution.best(&position).map(|best| best.1),
                    "{rules}: {moves:?}"
                );
                assert!(values.contains(&best), "{rules}: {moves:?}");
            }
        }
    }
}

/// Both sides go round a circle of eight cells, until some positions have stood twice.
#[test]
fn a_position_that_has_stood_twice_is_no_way_to_win() {
    let (mut random, mut changed) = (Rng::with_seed(3), 0);
    for rules in [game("marks=3"), game("marks=3 misere=yes")] {
        let (solution, mut naive) = (Solution::new(rules, &|_| ()).unwrap(), Naive::new(rules));
        for _ in 0..150 {
            let mut position = Position::new(rules, Mark::X);
            let mut circle = random.choose_multiple(rules.grid().cells(), 8);
            random.shuffle(&mut circle);
            let plies = random.usize(15..22);
            if circle.iter().cycle().take(plies).any(|&cell| position.play(cell).is_err())
                || position.outcome().is_some()
            {
                continue;
            }
            let moves = moves_of(&position);
            let expected = naive.values(&moves, HORIZON.into(), true);
            assert_eq!(
                by_index(solution.values(&position).unwrap(), HORIZON),
                expected,
                "{rules}: {moves:?}"
            );
            changed += usize::from(expected != naive.values(&moves, HORIZON.into(), false));
        }
    }
    assert!(changed >= 5, "{changed}");
}

#[test]
fn the_third_time_that_a_position_stands_is_a_draw() {
    let circle = "1 2 3 5 8 7 6 9 ";
    let mut game = Game::from(after(game("marks=3"), &[circle, circle, "1 2 3 5 8"].concat()));
    assert_eq!((game.outcome(), game.next_to_vanish().map(Cell::number)), (None, Some(9)));
    game.play(game.grid().cell(7).unwrap()).unwrap();
    assert_eq!(game.played_out().outcome(), Some(Outcome::Draw));
    assert_eq!(game.ending().unwrap(), "A draw: this position has stood three times.");
}

#[test]
fn plain_tables_are_optimal_and_minimal_and_claim_the_value_of_their_game() {
    for rules in small_games() {
        let solution = Solution::new(rules, &|_| ()).unwrap();
        let table = complete(&solution, None, Preference::Lowest).unwrap();
        let report = verify(&table).unwrap();
        assert!(!report.has_faults(), "{rules}");
        assert_eq!(minimal_state_count(&table), table.state_count(), "{rules}");
        assert!(
            table
                .automata()
                .all(|(first, automaton)| audit(&solution, first, automaton).is_empty()),
            "{rules}"
        );
        let wins = |plies: Option<u16>| Some(Claim::AlwaysWins { plies: plies.unwrap().into() });
        let [x_first, o_first] = Strategy::from(table).verify().unwrap();
        match solution.root() {
            Value::Win { plies } => assert_eq!([x_first, o_first], [None, wins(plies)], "{rules}"),
            Value::Loss { plies } => assert_eq!([x_first, o_first], [wins(plies), None], "{rules}"),
            Value::Draw => assert_eq!([x_first, o_first], [Some(Claim::NeverLoses); 2], "{rules}"),
        }
    }
}

#[test]
fn the_census_counts_what_the_naive_rules_reach() {
    for rules in ["misere=yes", "maker-breaker=yes", "marks=3"].map(game) {
        let (naive, mut seen, mut waiting) =
            (Naive::new(rules), std::collections::HashSet::new(), vec![Vec::new()]);
        let mut first_wins = 0;
        while let Some(mut moves) = waiting.pop() {
            // Only the last moves matter, and without the rest no position is repeated.
            moves.drain(..if rules.loops() { moves.len().saturating_sub(6) / 2 * 2 } else { 0 });
            let mut marks = naive.marks(&moves);
            marks.iter_mut().filter(|_| !rules.loops()).for_each(|marks| marks.sort_unstable());
            if seen.insert((marks.clone(), moves.len() % 2)) {
                let outcome = naive.outcome(&moves);
                first_wins += u64::from(outcome == Some(Outcome::Win(Mark::X)));
                let free =
                    (0..9).filter(|cell| outcome.is_none() && !marks.concat().contains(cell));
                waiting.extend(free.map(|cell| [&moves[..], &[cell]].concat()));
            }
        }
        let census = Solution::new(rules, &|_| ()).unwrap().census();
        assert_eq!(
            (census.positions, census.first_wins),
            (seen.len() as u64, first_wins),
            "{rules}"
        );
    }
}
