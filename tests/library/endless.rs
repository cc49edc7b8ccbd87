//! One table for every large board: it has to win on each that the checker says it reaches.

use rayon::prelude::*;
use tictactoe_dfa::checking::{
    Answer, ProofState, ProofTable, Start, Symmetry, check, check_with_reach,
};
use tictactoe_dfa::internal::{Cursor, Lines, ProofDraft, built_in};
use tictactoe_dfa::{
    Cell, Checked, Claim, Evidence, Game, Grid, Limits, Mark, Opponent, Outcome, Position, Value,
};

use crate::adversaries::{attack, line_builder, line_crosser};
use crate::mutants::{Exhaustive, LOST, assert_claims_are_true, mutated};
use crate::{after, as_board, rules};

fn endless(least: &str, win: usize) -> ProofTable {
    let checked = Checked::prove_endless(rules(least, win), &Limits::default()).unwrap().unwrap();
    let least: Grid = least.parse().unwrap();
    assert_eq!(checked.reach().unwrap().holds_from(), Some([least.width(), least.height()]));
    checked.strategy().as_proof().unwrap().clone()
}

fn boards(sides: std::ops::RangeInclusive<usize>) -> Vec<Grid> {
    sides.clone().flat_map(|w| sides.clone().map(move |h| Grid::new(w, h).unwrap())).collect()
}

#[test]
fn three_and_four_in_a_row_beat_every_opponent_on_just_the_boards_that_they_reach() {
    for (least, win, sides, reached) in [("4x3", 3, 3..=10, 63), ("6x5", 4, 4..=7, 8)] {
        let table = endless(least, win);
        let claims = |board: Grid| assert_claims_are_true(&table.on_board(board).unwrap());
        assert_eq!(boards(sides).into_par_iter().map(claims).sum::<usize>(), reached);
    }
}

#[test]
fn no_mutant_can_be_beaten_on_a_board_that_it_reaches() {
    let (mut random, mut parent) = (fastrand::Rng::with_seed(1), endless("4x3", 3));
    parent = parent.on_board(Grid::new(6, 5).unwrap()).unwrap();
    let (mut accepted, mut refused) = (0, 0);
    for _ in 0..500 {
        let Some(mutant) = mutated(&parent, &mut random).filter(|mutant| *mutant != parent) else {
            continue;
        };
        let Some(reach) = check_with_reach(&mutant).unwrap().1 else {
            refused += 1;
            continue;
        };
        for board in boards(3..=7).into_iter().filter(|&board| reach.covers(board)) {
            let worst = Exhaustive::worst(&mutant.on_board(board).unwrap(), Mark::O);
            assert!(worst.is_some_and(|plies| plies < 20), "{board}: {mutant:?}");
        }
        (parent, accepted) = (mutant, accepted + 1);
    }
    assert!(accepted > 10 && refused > 200, "{accepted} accepted, {refused} refused");
}

#[test]
fn a_win_of_one_board_is_not_taken_for_that_of_a_larger_one() {
    let own = built_in::proof(rules("9x4", 4)).unwrap();
    assert_eq!(own.reach().unwrap().holds_from(), None);
    assert!(own.on_board(Grid::new(10, 4).unwrap()).is_none());
    let small = Checked::prove(&after(rules("4x3", 3), ""), &Limits::default()).unwrap().unwrap();
    let moved = small.strategy().as_proof().unwrap().on_board(Grid::new(3, 3).unwrap()).unwrap();
    assert_eq!(check(&moved).unwrap().remove(0).1.unwrap_err().rule, "out_of_reach");
    assert!(Exhaustive::worst(&moved, Mark::O).is_none_or(|plies| plies > 9));
}

/// A game of the table's against an opponent that starts anywhere near it, and then builds lines.
/// It gives the plies of a win, or else `None`.
fn against_a_builder(table: &ProofTable, seed: u64) -> Option<u32> {
    let (mut random, grid) = (fastrand::Rng::with_seed(seed), table.rules().grid());
    let mut near =
        |side: usize| random.usize((side / 2).saturating_sub(18)..side.min(side / 2 + 19));
    let mut start = grid.at(near(grid.width()), near(grid.height()));
    let mut game = Position::new(table.rules(), Mark::O);
    let (mut cursor, mut reply) = Cursor::enter(table, table.entry(Mark::O)?);
    while game.outcome().is_none() {
        game.play(reply.or_else(|| random.choice(game.legal_moves()))?).ok()?;
        if game.outcome().is_none() {
            let input = start.take().filter(|&cell| game.mark_at(cell).is_none());
            let adversary = [line_builder, line_builder, line_crosser][seed as usize % 3];
            let input = input.unwrap_or_else(|| attack(adversary, &game, &mut random));
            game.play(input).unwrap();
            reply = cursor.step(table, input, &game, Mark::O).reply;
        }
    }
    (game.outcome() == Some(Outcome::Win(Mark::O))).then_some(game.history().len() as u32)
}

#[test]
fn the_built_in_wins_beat_builders_of_lines_on_boards_of_any_size() {
    let fives =
        [("15", 100), ("16x15", 100), ("19", 300), ("20", 300), ("17x40", 300), ("100", 40)];
    let strips = ["9x4", "4x10", "11x4", "12x4", "4x31", "100x4"].map(|size| (size, 4, 200));
    for (size, win, games) in fives.map(|(size, games)| (size, 5, games)).into_iter().chain(strips)
    {
        let checked = built_in::proof(rules(size, win)).unwrap();
        let (table, most) =
            (checked.strategy().as_proof().unwrap(), checked.claim(Mark::O).and_then(Claim::plies));
        (0..games).into_par_iter().for_each(|seed| {
            let plies = against_a_builder(table, seed);
            assert!(plies.is_some() && plies <= most, "{size}, seed {seed}: {plies:?}");
        });
    }
}

#[test]
fn without_its_distant_states_gomoku_is_refused_and_can_be_beaten() {
    let checked = built_in::proof(rules("40", 5)).unwrap();
    let table = checked.strategy().as_proof().unwrap();
    let unpaired = |state: &ProofState| match state {
        ProofState::Distant(rest) => table.state(*rest).clone(),
        state => state.clone(),
    };
    let (states, entries) =
        (table.states().iter().map(unpaired).collect(), [None, table.entry(Mark::O)]);
    let bare = ProofTable::new(table.frame(), Start::default(), entries, states).unwrap();
    let bare = bare.on_board(table.rules().grid()).unwrap();
    assert!(check(&bare).unwrap()[0].1.is_err());
    assert!((0..300).any(|seed| against_a_builder(&bare, seed) == LOST));
}

#[test]
fn a_distant_state_lays_no_pairs_on_a_line_that_is_blocked() {
    // X's marks have one of O's between them, and their pairs would take in an end of O's open four.
    let (rules, mut draft) = (rules("11", 5), ProofDraft::default());
    let cells = |numbers: &[usize]| {
        numbers.iter().map(|&n| rules.grid().cell(n).unwrap()).collect::<Vec<_>>()
    };
    let [top, bottom] = [29, 84].map(|end| {
        let line = Lines::of(rules).containing(&cells(&[end, 40, 73])).next().unwrap();
        Answer::plain(rules.grid().cell(end), draft.add(ProofState::Won(line as u16)))
    });
    let rest = draft.add(ProofState::Choice {
        cases: [(bottom.reply.unwrap(), top)].into(),
        otherwise: bottom,
    });
    let entry = Answer::plain(None, draft.add(ProofState::Distant(rest)));
    let start =
        Start { mover: cells(&[80, 82]), waiter: cells(&[40, 51, 62, 73, 81]), ..Start::default() };
    assert_eq!(
        assert_claims_are_true(
            &draft.finish(rules.monotone().unwrap(), start, [Some(entry), None]).unwrap()
        ),
        1
    );
}

#[test]
fn best_needs_no_history_to_keep_its_win() {
    for (size, seed) in [("20", 0), ("31x16", 1), ("40", 2), ("40", 3), ("40", 4), ("40", 5)] {
        let (rules, mut random) = (rules(size, 5), fastrand::Rng::with_seed(seed));
        let mut game = Position::new(rules, Mark::O);
        while game.outcome().is_none() {
            let board = as_board(&game, Symmetry::IDENTITY);
            let mut best = Opponent::new(rules, Limits::default().nodes(1));
            assert!(best.guarantee(&board, Mark::O).always_wins(), "{:?}", game.history());
            let cell: Cell = match game.to_move() {
                Mark::O => best.choose(&board).unwrap(),
                Mark::X => attack(line_builder, &game, &mut random),
            };
            game.play(cell).unwrap();
        }
        assert_eq!(game.outcome(), Some(Outcome::Win(Mark::O)));
    }
}

#[test]
fn a_position_on_the_way_gets_its_certificate_from_the_table() {
    let whole = Checked::prove(&after(rules("20", 5), ""), &Limits::default()).unwrap().unwrap();
    assert_eq!(whole.reach().unwrap().holds_from(), Some([15, 15]));
    for (size, moves) in [("19", "j10 k11"), ("20", "j10 j11"), ("20", "k11 k10"), ("30", "p16 a1")]
    {
        let game = Game::from(after(rules(size, 5), moves));
        let proof = game.prove(&Limits::default().nodes(300_000), Evidence::Certificate);
        assert_eq!(proof.value, Some(Value::Win { plies: None }), "{size}: {moves}");
        let claims = proof.certificate.unwrap().verify().unwrap();
        assert!(claims[1].and_then(Claim::plies).is_some(), "{size}: {moves}");
    }
}
