//! Proof tables: whatever the checker accepts has to survive every opponent.

use tictactoe_dfa::checking::{Answer, ProofState, ProofTable, Start, check};
use tictactoe_dfa::internal::{Lines, ProofDraft, built_in};
use tictactoe_dfa::{
    Cell, Checked, Claim, Evidence, Game, Limits, Mark, Position, Rules, StateId, Strategy, Value,
};

use crate::mutants::{Exhaustive, LOST, assert_claims_are_true, mutated};
use crate::{after, random_position, rules};

fn table_of(position: &Position) -> ProofTable {
    let checked = Checked::prove(position, &Limits::default())
        .unwrap()
        .unwrap_or_else(|| panic!("{position:?}"));
    checked.strategy().as_proof().unwrap().clone()
}

fn cells(rules: Rules, numbers: &[usize]) -> Box<[Cell]> {
    numbers.iter().map(|&number| rules.grid().cell(number).unwrap()).collect()
}

/// A table for the second player, whose first state `build` adds last.
fn by_hand(rules: Rules, build: impl FnOnce(&mut ProofDraft) -> StateId) -> ProofTable {
    let mut draft = ProofDraft::default();
    let entry = Answer::plain(None, build(&mut draft));
    draft.finish(rules.monotone().unwrap(), Start::default(), [Some(entry), None]).unwrap()
}

/// 4x3 with four in a row: a region for each row, held in three ways.
fn three_regions() -> ProofTable {
    let rules = rules("4x3", 4);
    by_hand(rules, |draft| {
        let [a, b, c, d] = cells(rules, &[1, 2, 9, 10])[..] else { unreachable!() };
        let done = draft.add(ProofState::Pairing { pairs: [].into(), rest: None });
        let (cases, otherwise) =
            ([(c, Answer::plain(Some(d), done))].into(), Answer::plain(Some(c), done));
        let regions = [
            (
                cells(rules, &[1, 2, 3]),
                draft.add(ProofState::Pairing { pairs: [[a, b]].into(), rest: None }),
            ),
            (
                cells(rules, &[5, 6, 7, 8]),
                draft.add(ProofState::Potential([cells(rules, &[5, 6, 7])].into())),
            ),
            (cells(rules, &[9, 10]), draft.add(ProofState::Choice { cases, otherwise })),
        ];
        draft.add(ProofState::Regions(regions.into()))
    })
}

#[test]
fn no_mutant_that_the_checker_accepts_can_be_beaten() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut tables = vec![
        three_regions(),
        table_of(&after(rules("3", 3), "")),
        table_of(&after(rules("4x3", 3), "")),
    ];
    for (size, win, plies) in
        [("3", 3, 2), ("4", 3, 5), ("4", 4, 7), ("5", 4, 15), ("5x4", 4, 10), ("6x3", 4, 8)]
    {
        let positions = (0..12).map(|_| random_position(rules(size, win), plies, &mut random));
        tables.extend(positions.filter(|p| p.history().len() == plies).map(|p| table_of(&p)));
    }
    let (mut accepted, mut refused) = (0, 0);
    for table in tables {
        let claims = assert_claims_are_true(&table);
        assert_eq!(claims, table.entries().count());
        // A mutant that passes is mutated further, so that the tables drift far from the prover's.
        let mut parent = table;
        for _ in 0..120 {
            let Some(mutant) = mutated(&parent, &mut random).filter(|mutant| *mutant != parent)
            else {
                continue;
            };
            assert_eq!(
                Strategy::from_bytes(&mutant.to_bytes()),
                Ok(Strategy::Proof(mutant.clone()))
            );
            if assert_claims_are_true(&mutant) == claims {
                (parent, accepted) = (mutant, accepted + 1);
            } else {
                refused += 1;
            }
        }
    }
    assert!(accepted > 300 && refused > 2000, "{accepted} accepted, {refused} refused");
}

#[test]
fn a_bad_table_gets_its_state_and_rule_and_can_be_beaten() {
    let rules = Rules::CLASSIC;
    let [a, b, c] = cells(rules, &[1, 2, 5])[..] else { unreachable!() };
    let pairing = |pairs: &[[Cell; 2]], rest| ProofState::Pairing { pairs: pairs.into(), rest };
    let all_lines = Lines::of(rules).iter().map(|line| line.iter().copied().collect()).collect();
    let cases: [(&str, usize, ProofTable); 6] = [
        ("overlap", 1, by_hand(rules, |draft| draft.add(pairing(&[[a, b], [b, c]], None)))),
        ("line_limit", 1, by_hand(rules, |draft| draft.add(pairing(&[[a, b]], None)))),
        ("too_heavy", 1, by_hand(rules, |draft| draft.add(ProofState::Potential(all_lines)))),
        ("cell_limit", 1, by_hand(rules, |draft| draft.add(ProofState::Won(0)))),
        (
            "part_attacks",
            1,
            by_hand(rules, |draft| {
                let won = draft.add(ProofState::Won(0));
                draft.add(pairing(&[], Some(won)))
            }),
        ),
        (
            "input_needed",
            1,
            by_hand(rules, |draft| {
                let otherwise = Answer::plain(Some(c), draft.add(pairing(&[], None)));
                draft.add(ProofState::Choice { cases: [(c, otherwise)].into(), otherwise })
            }),
        ),
    ];
    for (rule, state, table) in cases {
        let flaw = check(&table).unwrap().remove(0).1.unwrap_err();
        assert_eq!((flaw.rule, flaw.state.number()), (rule, state));
        assert_eq!(Exhaustive::worst(&table, Mark::X), LOST, "{rule}");
    }
}

#[test]
fn a_flaw_deep_in_a_table_is_traced_to_its_state() {
    let table = table_of(&after(rules("6x5", 4), ""));
    let is_last_move = |state: &ProofState| {
        state.targets().count() > 1
            && state.targets().all(|t| matches!(table.state(t), ProofState::Won(_)))
    };
    let mut states = table.states().to_vec();
    let index = states.iter().position(is_last_move).unwrap();
    let ProofState::Choice { cases, .. } = &mut states[index] else { unreachable!() };
    *cases = [].into();
    let broken =
        ProofTable::new(table.frame(), Start::default(), [None, table.entry(Mark::O)], states)
            .unwrap();
    let flaw = check(&broken).unwrap().remove(0).1.unwrap_err();
    assert_eq!((flaw.rule, flaw.state.number()), ("reply_taken", index + 1), "{flaw}");
}

#[test]
fn every_verdict_has_a_proof_of_the_same_value() {
    let mut random = fastrand::Rng::with_seed(2);
    let boards = [
        ("3", 3, 0..9, 60),
        ("4", 4, 0..15, 60),
        ("5", 4, 0..20, 80),
        ("6x5", 4, 0..12, 60),
        ("7", 5, 6..30, 40),
        ("9", 5, 30..70, 60),
        ("15", 5, 20..60, 40),
        ("30x3", 4, 0..20, 20),
        ("10", 7, 0..30, 20),
        ("20", 8, 0..6, 10),
        ("30", 9, 0..9, 10),
        ("20", 20, 0..40, 5),
        ("40", 4, 0..9, 10),
    ];
    for (size, win, plies, samples) in boards {
        let mut decided = 0;
        for _ in 0..samples {
            let position =
                random_position(rules(size, win), random.usize(plies.clone()), &mut random);
            let limits = Limits::default().nodes(100_000);
            let proof = Game::from(position.clone()).prove(&limits, Evidence::Certificate);
            let Some(value) = proof.value else { continue };
            let table = proof
                .certificate
                .unwrap_or_else(|| panic!("{size}, {value}: {:?}", position.history()));
            let checked = Checked::new(table).unwrap();
            let plies =
                |first| checked.claim(first).and_then(Claim::plies).map(|plies| plies as u16);
            let is_proven = match value {
                Value::Win { plies: exact } => {
                    plies(Mark::O).is_some() && exact.is_none_or(|_| exact == plies(Mark::O))
                }
                Value::Loss { plies: exact } => {
                    plies(Mark::X).is_some() && exact.is_none_or(|_| exact == plies(Mark::X))
                }
                Value::Draw => {
                    Mark::BOTH.iter().all(|&first| checked.claim(first) == Some(Claim::NeverLoses))
                }
            };
            assert!(is_proven, "{size}, {value}: {:?}", position.history());
            decided += 1;
        }
        assert!(decided > samples / 5, "{size}: {decided}");
    }
}

#[test]
fn tables_are_small_and_wins_as_short_as_can_be() {
    let table = |size, win| Checked::new(table_of(&after(rules(size, win), ""))).unwrap();
    assert!(table("3", 3).strategy().state_count() <= 30);
    assert!(table("5", 4).strategy().state_count() <= 2000);
    assert_eq!(table("30x3", 4).strategy().state_count(), 1);
    for (size, win, plies) in [("4x3", 3, 7), ("4", 3, 5), ("6x5", 4, 11), ("100", 3, 5)] {
        assert_eq!(table(size, win).claim(Mark::O), Some(Claim::AlwaysWins { plies }), "{size}");
    }
}

/// Whether `best` starts with a checked proof of this claim, either way up.
fn assert_starts_with_a_proof(long: usize, short: usize, win: usize, wins: bool) {
    for size in [format!("{long}x{short}"), format!("{short}x{long}")] {
        let proof =
            built_in::proof(rules(&size, win)).unwrap_or_else(|| panic!("{size}, K = {win}"));
        assert_eq!(
            proof.claim(Mark::O).map(|claim| claim != Claim::NeverLoses),
            Some(wins),
            "{size}"
        );
        assert_eq!(proof.claim(Mark::X), (!wins).then_some(Claim::NeverLoses), "{size}");
    }
}

fn assert_promised_boards_have_proofs(sides: &[usize]) {
    use rayon::prelude::*;
    let boards = sides.iter().flat_map(|&long| sides.iter().map(move |&short| (long, short)));
    let boards: Vec<_> = boards.filter(|(long, short)| long >= short).collect();
    boards.into_par_iter().for_each(|(long, short)| {
        for win in 3..=long.min(8) {
            match (win, long, short) {
                (3, 4.., _) | (4, 6.., 5..) | (4, 9.., 4) | (5, _, 15..) => {
                    assert_starts_with_a_proof(long, short, win, true)
                }
                (4, _, 3)
                | (4, ..=7, 4)
                | (4, 5, 5)
                | (5, _, ..=4)
                | (5, ..=7, _)
                | (5, 8, ..=6)
                | (6, ..=9, _)
                | (7, ..=12, _)
                | (8, ..) => assert_starts_with_a_proof(long, short, win, false),
                _ => {}
            }
        }
    });
}

#[test]
fn the_promised_boards_have_proofs() {
    assert_promised_boards_have_proofs(&[3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 17, 30, 100]);
}

#[test]
#[ignore = "makes some 30,000 tables; run it with --release"]
fn every_promised_board_has_a_proof() {
    assert_promised_boards_have_proofs(&(3..=100).collect::<Vec<_>>());
}
