//! The guarantees hold for a `best` that is made anew for every move, and sees only the board.

use rayon::prelude::*;
use tictactoe_dfa::checking::{Symmetries, Symmetry};
use tictactoe_dfa::{Cell, Limits, Mark, Opponent, Outcome, Position, Rules, Value};

use crate::promises::opponent;
use crate::{after, as_board, random_position, rules, value_by_search};

/// The move of a new player, who is shown the board turned at random.
fn fresh_move(position: &Position, nodes: u64, random: &mut fastrand::Rng) -> Cell {
    let symmetries = Symmetries::of(position.rules());
    let symmetry = random.choice(symmetries.all()).unwrap();
    let mut player =
        Opponent::new(position.rules(), Limits::default().nodes(nodes).seed(random.u64(..)));
    symmetries.source(symmetry, player.choose(&as_board(position, symmetry)).unwrap())
}

/// `best` is O. In every other game it has the nodes to be bold for some moves, and one for the rest.
fn play(rules: Rules, first: Mark, seed: u64, mut check: impl FnMut(&Position)) -> Outcome {
    let (mut game, mut random) = (Position::new(rules, first), fastrand::Rng::with_seed(seed));
    let mut person = opponent(seed);
    while game.outcome().is_none() {
        let nodes = if seed % 2 == 1 && random.bool() { 20_000 } else { 1 };
        let cell = match game.to_move() {
            Mark::X => person(&game),
            Mark::O => fresh_move(&game, nodes, &mut random),
        };
        game.play(cell).unwrap();
        check(&game);
    }
    game.outcome().unwrap()
}

#[test]
fn drawn_boards_are_never_lost() {
    let boards = [
        ("5", 4, 120),
        ("7x4", 4, 120),
        ("4x6", 4, 40),
        ("30x3", 4, 24),
        ("5", 5, 24),
        ("7", 5, 60),
        ("8x6", 5, 40),
        ("20x4", 5, 12),
        ("9", 6, 24),
        ("12", 7, 12),
        ("20", 8, 6),
        ("16", 9, 6),
    ];
    boards.into_par_iter().for_each(|(size, win, games)| {
        for seed in 0..games {
            let (rules, first) = (rules(size, win), Mark::BOTH[seed as usize / 6 % 2]);
            // Whatever the opponent then makes of it, there must always be a reason to be safe.
            let is_safe = |game: &Position| {
                let mut player = Opponent::new(rules, Limits::default().nodes(1));
                let is_safe = game.outcome().is_some()
                    || player.never_loses(&as_board(game, Symmetry::IDENTITY), Mark::O);
                assert!(is_safe, "{size}, K = {win}, seed {seed}: {:?}", game.history());
            };
            assert_ne!(
                play(rules, first, seed, is_safe),
                Outcome::Win(Mark::X),
                "{size}, seed {seed}"
            );
        }
    });
}

#[test]
fn won_boards_are_always_won() {
    for (size, win, games) in [
        ("4x3", 3, 12),
        ("7x3", 3, 24),
        ("100", 3, 6),
        ("6x5", 4, 60),
        ("5x40", 4, 24),
        ("15", 5, 60),
    ] {
        for seed in 0..games {
            assert_eq!(
                play(rules(size, win), Mark::O, seed, |_| ()),
                Outcome::Win(Mark::O),
                "{size}, seed {seed}"
            );
        }
    }
}

#[test]
fn a_win_that_takes_more_than_threats_is_found_in_the_table() {
    let board =
        Position::from_board(rules("6x5", 4), Mark::X, "....../....../..ox../....../......")
            .unwrap();
    let cell = Opponent::new(board.rules(), Limits::default().nodes(1)).choose(&board).unwrap();
    let game = after(board.rules(), &format!("16 15 {cell}"));
    assert_eq!(value_by_search(&game, 1 << 24).map(Value::name), Some("loss"), "{cell}");
}

/// These boards did not come from its own play, so only some of them are in its table.
#[test]
fn what_it_claims_of_a_strange_board_is_true_and_its_move_keeps_that() {
    let mut random = fastrand::Rng::with_seed(1);
    for (size, win) in [("5", 4), ("6x4", 4), ("6x5", 4), ("7x6", 5)] {
        let mut claimed = 0;
        for _ in 0..400 {
            let mut game = random_position(rules(size, win), random.usize(1..9), &mut random);
            let mut player = Opponent::new(game.rules(), Limits::default().nodes(1));
            let promise = player.guarantee(&game, game.to_move());
            if promise.never_loses() {
                game.play(player.choose(&game).unwrap()).unwrap();
                let left = value_by_search(&game, 1 << 24).unwrap().name();
                assert!(left == "loss" || left == "draw" && !promise.always_wins(), "{game:?}");
                claimed += 1;
            }
        }
        assert!(claimed >= 10, "{size}: {claimed}");
    }
}
