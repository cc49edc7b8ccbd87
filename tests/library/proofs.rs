//! A wrong proof is the worst fault, so every kind of proof is held against the exhaustive solver.

use tictactoe_dfa::checking::Start;
use tictactoe_dfa::internal::{
    BestFirst, Board, Goal, Library, Meter, Searcher, Searches, Threats, Wanted, win_by_fours,
};
use tictactoe_dfa::making::Solution;
use tictactoe_dfa::{Cell, Checked, Claim, Limits, Mark, Oracle, Position, Rules, Value};

use crate::naive::Naive;
use crate::{after, random_position, rows, rules, searched, value_by_search};

fn value_of(solution: &Solution, position: &Position, cell: Cell) -> Value {
    solution.values(position).unwrap().into_iter().find(|found| found.0 == cell).unwrap().1
}

fn true_value(solution: &Solution, position: &Position) -> Value {
    solution.best(position).unwrap().1
}

/// A claim may leave out the length, and be right about all that it states.
fn agrees(claim: Value, truth: Value) -> bool {
    claim == truth || (claim.name() == truth.name() && claim.plies().is_none())
}

fn check_threats(position: &Position, truth: Value, truth_of: impl Fn(Cell) -> Value) -> bool {
    let (mut board, mut meter) =
        (Board::new(position), Meter::start(&Limits::default().nodes(3000)));
    if truth.plies() != Some(1)
        && let Ok(Some((four, _))) = win_by_fours(&mut board, 9, None, &mut meter)
    {
        assert_eq!(truth_of(board.cell(four)).name(), "win", "{position:?}");
    }
    let Some((claim, best)) = Threats::thorough().settle(position.monotone().unwrap(), &mut meter)
    else {
        return false;
    };
    assert!(
        agrees(claim, truth) && agrees(claim, truth_of(best)),
        "{claim} for {truth}: {position:?}"
    );
    true
}

fn check_proof(solution: &Solution, position: &Position, truth: Value) -> bool {
    let proof = searched(position, &Limits::default().nodes(2_000_000)).unwrap();
    assert_eq!(proof.value, truth, "{position:?}");
    assert_eq!(value_of(solution, position, proof.best.unwrap()), truth, "{position:?}");
    check_threats(position, truth, |cell| value_of(solution, position, cell))
}

#[test]
fn search_agrees_with_minimax_on_every_4x3_position() {
    let solution = Solution::new(rules("4x3", 3), &|_| ()).unwrap();
    let naive = Naive::solve(rules("4x3", 3));
    assert_eq!(naive.positions().count(), 79_563);
    for (position, truth) in naive.positions() {
        check_proof(&solution, &position, truth);
    }
}

#[test]
fn search_agrees_with_the_solver_on_samples_of_larger_boards() {
    let mut random = fastrand::Rng::with_seed(3);
    for (size, win, samples) in
        [("4", 3, 10_000), ("4", 4, 20_000), ("6x3", 4, 10_000), ("5x4", 4, 30_000)]
    {
        let (solution, mut by_threats) = (Solution::new(rules(size, win), &|_| ()).unwrap(), 0);
        for sample in 0..samples {
            let position = random_position(solution.rules(), random.usize(..16), &mut random);
            let truth = true_value(&solution, &position);
            by_threats += usize::from(check_proof(&solution, &position, truth));
            if sample % 10 == 0 {
                // Whatever the budget, what is called proven is true.
                let limits = Limits::default().nodes(1 << random.u32(..14));
                let decision = Searcher::new(0).choose(&position, &limits).unwrap();
                let claims = searched(&position, &limits)
                    .map(|verdict| (verdict.best.unwrap(), Some(verdict.value)))
                    .into_iter();
                for (cell, claim) in claims.chain([(decision.cell, decision.value)]) {
                    assert!(
                        claim.is_none_or(|claim| agrees(
                            claim,
                            value_of(&solution, &position, cell)
                        )),
                        "{cell}: {position:?}"
                    );
                }
                assert!(decision.value.is_none_or(|claim| agrees(claim, truth)), "{position:?}");
            }
        }
        assert!(by_threats > samples / 50, "{size}: only {by_threats} were settled by threats");
    }
}

#[test]
fn threat_sequences_agree_with_the_prover_at_five_and_six_in_a_row() {
    let (mut random, mut long_wins) = (fastrand::Rng::with_seed(4), 0);
    for (size, win, plies) in [("7", 5, 14..26), ("8", 6, 26..40)].into_iter().cycle().take(1200) {
        let position = random_position(rules(size, win), random.usize(plies), &mut random);
        let mut meter = Meter::start(&Limits::default().nodes(3000));
        let Some((claim, _)) = Threats::default().settle(position.monotone().unwrap(), &mut meter)
        else {
            continue;
        };
        let Some(truth) = value_by_search(&position, 100_000) else {
            continue;
        };
        assert!(agrees(claim, truth), "{claim} for {truth}: {position:?}");
        long_wins += usize::from(claim.plies().is_none());
    }
    assert!(long_wins > 20, "{long_wins}");
}

#[test]
fn quiet_wins_agree_with_the_prover_on_open_boards() {
    let (mut random, mut compared) = (fastrand::Rng::with_seed(5), 0);
    let boards = [("6x4", 4, 0..8), ("6", 4, 0..8), ("7", 5, 8..20)];
    for (size, win, plies) in boards.into_iter().cycle().take(600) {
        let position = random_position(rules(size, win), random.usize(plies), &mut random);
        let (limits, mover) = (Limits::default().nodes(20_000), position.to_move());
        let meter = &mut Meter::start(&limits);
        if Threats::thorough().settle(position.monotone().unwrap(), meter).is_none()
            && let Ok(Some(_)) = Searches::new(
                position.monotone().unwrap(),
                Wanted::Verdicts,
                &limits,
            )
            .by_threats(&position, mover, u32::MAX, 1000, meter)
            && let Some(truth) = value_by_search(&position, 300_000)
        {
            assert_eq!(truth.name(), "win", "{position:?}");
            compared += 1;
        }
    }
    assert!(compared > 40, "{compared}");
}

#[test]
fn published_values_are_reproduced() {
    for row in rows(include_str!("../data/published.tsv")).filter(|row| row[3] == "quick") {
        let empty = Position::new(rules(row[0], row[1].parse().unwrap()), Mark::X);
        assert_eq!(
            searched(&empty, &Limits::default()).map(|verdict| verdict.value.name()),
            Some(row[2]),
            "{row:?}"
        );
    }
}

#[test]
fn large_boards_are_proven_by_shields_and_threats_or_not_at_all() {
    let value = |position: &Position| value_by_search(position, 100_000);
    assert_eq!(value(&after(rules("100", 100), "")), Some(Value::Draw));
    assert_eq!(value(&after(rules("40", 9), "t20")), Some(Value::Draw));
    assert_eq!(value(&after(Rules::GOMOKU, "")), None);
    assert_eq!(
        value(&after(Rules::GOMOKU, "h8 a1 i8 a15 j8 o1")),
        Some(Value::Win { plies: Some(3) })
    );
    assert_eq!(
        value(&after(Rules::GOMOKU, "h8 a1 i8 a15 j9 o1 j10 o15")),
        Some(Value::Win { plies: Some(5) })
    );
    assert_eq!(
        value(&after(Rules::GOMOKU, "h8 a1 i8 a15 j9 o1 j10 o15 j8")),
        Some(Value::Loss { plies: Some(4) })
    );
}

/// The analysis has no solution of this board to go by, unless one is handed to it.
#[test]
fn what_an_analysis_calls_proven_is_true_at_any_budget() {
    let (solution, mut random) =
        (Solution::new(rules("6x3", 3), &|_| ()).unwrap(), fastrand::Rng::with_seed(6));
    let (oracle, mut proven) = (Oracle::new(solution.rules()), 0);
    for _ in 0..2000 {
        let position = random_position(solution.rules(), random.usize(..12), &mut random);
        let limits = Limits::default().nodes(1 << random.u32(..14));
        let hint = oracle.hint(&position, &limits).unwrap();
        let moves = oracle.analyze(&position, &limits).moves.into_iter();
        for (cell, claim) in
            moves.map(|(cell, worth)| (cell, worth.value())).chain([(hint.cell, hint.value)])
        {
            let truth = value_of(&solution, &position, cell);
            assert!(claim.is_none_or(|claim| agrees(claim, truth)), "{cell}: {position:?}");
            proven += usize::from(claim.is_some());
        }
    }
    assert!(proven > 10_000, "{proven}");
}

/// The table of the long search's win for `own`, made in rounds of so many nodes.
fn by_long_search(position: &Position, own: Mark, round: u64) -> Option<Checked> {
    let limits = Limits::default().nodes(round);
    let (search, library) =
        (BestFirst::new(&limits), Library::new(position.rules().monotone().unwrap()));
    let mut rounds = (0..200)
        .map(|_| search.win(position, own, Goal::Win(None), &library, &mut Meter::start(&limits)));
    let mut entries = [None; 2];
    entries[usize::from(own == position.to_move())] = Some(rounds.find_map(Result::ok).unwrap()?);
    Some(Checked::new(library.finish(Start::of(position), entries).unwrap()).unwrap())
}

#[test]
fn the_long_search_wins_what_threats_alone_do_not_and_can_be_taken_up_again() {
    for (moves, first) in [("h8 a1 i9 a15", Mark::O), ("h8 a1 i9 a15 i8", Mark::X)] {
        let position = after(Rules::GOMOKU, moves);
        let meter = &mut Meter::start(&Limits::default().nodes(100_000));
        assert_eq!(
            Threats::thorough().settle(position.monotone().unwrap(), meter),
            None,
            "{moves}"
        );
        for round in [u64::MAX, 30_000] {
            let proof = by_long_search(&position, Mark::X, round).unwrap();
            assert!(matches!(proof.claim(first), Some(Claim::AlwaysWins { .. })), "{moves}");
        }
    }
}

#[test]
fn the_long_search_agrees_with_the_search_of_lines() {
    let (mut random, mut results) = (fastrand::Rng::with_seed(7), [0; 2]);
    for _ in 0..60 {
        let position = random_position(rules("6x5", 4), random.usize(17..24), &mut random);
        let is_won = matches!(value_by_search(&position, 1 << 22).unwrap(), Value::Win { .. });
        let found = by_long_search(&position, position.to_move(), u64::MAX);
        assert_eq!(found.is_some(), is_won, "{position:?}");
        results[usize::from(is_won)] += 1;
    }
    assert!(results.iter().all(|&count| count >= 5), "{results:?}");
}
