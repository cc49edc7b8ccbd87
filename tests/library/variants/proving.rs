//! Symmetries, the provers and the checker on any sets.

use fastrand::Rng;
use tictactoe_dfa::checking::{ProofTable, Start, Symmetries, check};
use tictactoe_dfa::internal::{Meter, ProofNumbers, Sequences};
use tictactoe_dfa::making::Solution;
use tictactoe_dfa::{Checked, Claim, Grid, Limits, Mark, Position, Rules, Strategy, Value};

use super::naive::Naive;
use super::{game, random_sets};
use crate::mutants::{assert_claims_are_true, mutated};
use crate::{after, random_position, searched};

fn random_game(size: &str, random: &mut Rng) -> Rules {
    let grid: Grid = size.parse().unwrap();
    let (count, least) = (random.usize(2..2 * grid.area()), random.usize(2..5));
    let rules = random_sets(grid, count, least..=5, random);
    if random.bool() { rules.maker_breaker().unwrap() } else { rules }
}

#[test]
fn symmetries_are_found_from_the_sets() {
    let fano =
        Rules::parse_sets(Rules::CLASSIC.grid(), "123\n145\n167\n246\n257\n347\n356").unwrap();
    let cubes = [("3x3x3", 48), ("4x4x4", 192), ("5x5x5", 192), ("6x6x6", 1152)]
        .map(|(size, count)| (Rules::standard(size.parse().unwrap()), count));
    // The torus is the affine plane of order 3, and 4x4 can also be turned inside out.
    let others = [
        (fano, 168),
        (game("wrap=yes"), 432),
        (game("size=4 misere=yes"), 32),
        (game("size=40 win=5 wrap=yes"), 8),
    ];
    for (rules, count) in cubes.into_iter().chain(others) {
        let (symmetries, sets, mut random) =
            (Symmetries::of(rules), Naive::new(rules).sets, Rng::with_seed(4));
        assert_eq!(symmetries.all().len(), count, "{rules}");
        for _ in 0..10 {
            let [a, b] = [(); 2].map(|()| random.choice(symmetries.all()).unwrap());
            let images = symmetries.images(a);
            assert!(
                sets.iter()
                    .all(|set| sets
                        .contains(&set.iter().map(|&cell| images[cell].index()).collect()))
            );
            for cell in rules.grid().cells() {
                assert_eq!(
                    symmetries.apply(symmetries.then(a, b), cell),
                    symmetries.apply(b, images[cell.index()])
                );
                assert_eq!(symmetries.source(a, images[cell.index()]), cell);
            }
        }
    }
}

#[test]
fn a_permutation_that_breaks_a_line_is_no_symmetry() {
    let (rules, mut swapped) = (Rules::QUBIC, Vec::from_iter(Rules::QUBIC.grid().cells()));
    swapped.swap(0, 1);
    assert!(Symmetries::generated_by(rules, vec![swapped]).is_err());
    assert!(Symmetries::generated_by(rules, vec![vec![rules.grid().centre(); 64]]).is_err());
    let own = Symmetries::of(rules);
    assert_eq!(Symmetries::generated_by(rules, own.generators().to_vec()), Ok(own));
}

#[test]
fn the_searches_agree_with_the_solver_on_random_sets() {
    let (mut random, mut long_wins) = (Rng::with_seed(5), 0);
    for _ in 0..60 {
        let rules = random_game("5x3", &mut random);
        let solution = Solution::new(rules, &|_| ()).unwrap();
        for plies in 0..7 {
            let position = random_position(rules, plies, &mut random);
            let (values, best) =
                (solution.values(&position).unwrap(), solution.best(&position).unwrap().1);
            let keeps =
                |cell| values.iter().any(|found| found.0 == cell && found.1.name() == best.name());
            let verdict = searched(&position, &Limits::default()).unwrap();
            assert_eq!(verdict.value.name(), best.name(), "{rules:?}: {:?}", position.history());
            assert!(
                verdict.value.plies().is_none_or(|_| verdict.value == best)
                    && keeps(verdict.best.unwrap())
            );

            if position.breaker() != Some(position.to_move()) {
                let (mut board, meter) = (
                    Sequences::new(position.monotone().unwrap()),
                    &mut Meter::start(&Limits::default()),
                );
                let sequence = board.shortest(meter).unwrap().and_then(|mut moves| moves.pop());
                let found = sequence
                    .or_else(|| ProofNumbers::new(rules).winning_move(&mut board, meter).unwrap());
                assert_eq!(
                    found.is_some(),
                    matches!(best, Value::Win { .. }),
                    "{rules:?}: {:?}",
                    position.history()
                );
                assert!(found.is_none_or(keeps));
                long_wins += usize::from(found.is_some() && sequence.is_none());
            }
        }
    }
    assert!(long_wins >= 5, "{long_wins}");
}

#[test]
fn proofs_on_random_sets_and_their_mutants_claim_only_what_exhaustive_play_confirms() {
    let (mut random, mut survivors) = (Rng::with_seed(6), 0);
    let symmetric = [
        "wrap=yes",
        "maker-breaker=yes",
        "size=4x3 win=4 wrap=yes maker-breaker=yes",
        "size=4x3 win=4 wrap=yes",
    ]
    .map(game);
    for round in 0..80 {
        let rules =
            symmetric.get(round % 8).copied().unwrap_or_else(|| random_game("3", &mut random));
        let position = random_position(rules, round / 8 % 4, &mut random);
        let checked = Checked::prove(&position, &Limits::default()).unwrap().unwrap();
        let value = Solution::new(rules, &|_| ()).unwrap().best(&position).unwrap().1;
        let wins = Mark::BOTH.map(|first| checked.claim(first).and_then(Claim::plies).is_some());
        assert!(
            value == Value::Draw || wins == [value.name() == "loss", value.name() == "win"],
            "{rules:?}"
        );
        let table = checked.strategy().as_proof().unwrap();
        assert_eq!(assert_claims_are_true(table), if value == Value::Draw { 2 } else { 1 });
        assert_eq!(Strategy::from_bytes(&table.to_bytes()).as_ref(), Ok(checked.strategy()));
        survivors += (0..40)
            .filter_map(|_| mutated(table, &mut random))
            .map(|mutant| assert_claims_are_true(&mutant))
            .sum::<usize>();
    }
    assert!(survivors > 100, "{survivors}");
}

#[test]
fn a_draw_is_no_win_for_maker() {
    let drawn = Strategy::prove(game("size=4 maker-breaker=yes"), &Limits::default()).unwrap();
    let table = drawn.as_proof().unwrap();
    let as_maker = ProofTable::new(
        table.frame(),
        Start::default(),
        [None, table.entry(Mark::X)],
        table.states().to_vec(),
    );
    assert_eq!(check(&as_maker.unwrap()).unwrap()[0].1.as_ref().unwrap_err().rule, "wrong_side");
}

#[test]
fn no_proof_table_is_made_or_read_where_an_extra_mark_can_hurt() {
    for rules in ["misere=yes", "marks=3"].map(game) {
        let refusal = Strategy::prove(rules, &Limits::default()).unwrap_err().to_string();
        assert!(refusal.contains("an extra mark can hurt"), "{refusal}");
        assert!(Position::new(rules, Mark::X).monotone().is_none());
    }
    let bytes = Strategy::prove(game("wrap=yes"), &Limits::default()).unwrap().to_bytes();
    let at = bytes.windows(10).position(|text| text == b"wrap: yes\n").unwrap();
    let mut payload = [&bytes[24..at], b"wrap: yes\nmisere: yes\n", &bytes[at + 10..]].concat();
    payload[0] += 12;
    let header = [
        &bytes[..12],
        &(payload.len() as u64).to_le_bytes(),
        &crc32fast::hash(&payload).to_le_bytes(),
    ]
    .concat();
    let refusal = Strategy::from_bytes(&[header, payload].concat()).unwrap_err().to_string();
    assert!(refusal.contains("no proof tables"), "{refusal}");
}

/// The sets are listed, so that the built-in table is of no help.
#[test]
fn a_position_of_qubic_with_quiet_moves_is_proven() {
    let sets = tictactoe_dfa::internal::Lines::of(Rules::QUBIC).iter().map(<[_]>::to_vec).collect();
    let position = after(Rules::of_sets(Rules::QUBIC.grid(), sets).unwrap(), "1 2 4 7");
    let checked = Checked::prove(&position, &Limits::default()).unwrap().unwrap();
    assert!(checked.claim(Mark::O).and_then(Claim::plies).is_some());
}
