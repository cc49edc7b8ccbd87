//! The draws that `best` holds by a book and a search.

use rayon::prelude::*;
use tictactoe_dfa::checking::{Symmetries, Symmetry};
use tictactoe_dfa::internal::book::{Book, Place, games};
use tictactoe_dfa::{Limits, Mark, Opponent, Outcome, Position};

use crate::adversaries::{attack, line_builder, line_crosser};
use crate::{after, as_board, rules};

const BOARDS: [(&str, usize); 15] = [
    ("7x9", 5),
    ("8x4", 4),
    ("8x7", 5),
    ("8", 5),
    ("9x5", 5),
    ("5x10", 5),
    ("11x5", 5),
    ("12x5", 5),
    ("9x6", 5),
    ("6x10", 5),
    ("10x6", 6),
    ("7x10", 6),
    ("10x8", 6),
    ("10x9", 6),
    ("10", 6),
];

#[test]
fn best_promises_the_draw_on_every_bare_board_of_a_game_and_keeps_it() {
    BOARDS.into_par_iter().for_each(|(size, win)| {
        let rules = rules(size, win);
        for (seed, first) in (0..).zip(Mark::BOTH) {
            let (mut random, mut game) =
                (fastrand::Rng::with_seed(seed), Position::new(rules, first));
            let adversary = [line_builder, line_crosser][seed as usize];
            while game.outcome().is_none() {
                let board =
                    as_board(&game, Symmetries::of_grid(rules.grid()).all().last().unwrap());
                let mut best = Opponent::new(rules, Limits::default().nodes(1));
                assert!(best.never_loses(&board, Mark::O), "{size}: {:?}", game.history());
                let cell = match game.to_move() {
                    Mark::O => best.choose(&as_board(&game, Symmetry::IDENTITY)).unwrap(),
                    Mark::X => attack(adversary, &game, &mut random),
                };
                game.play(cell).unwrap();
            }
            assert_ne!(game.outcome(), Some(Outcome::Win(Mark::X)), "{size}");
        }
    });
}

#[test]
fn each_game_of_a_book_is_within_it_and_a_strange_reply_is_not() {
    let rules = rules("8", 5);
    let (book, games) = (Book::of(rules).unwrap(), games(rules).unwrap());
    assert!(games.len() > 10);
    for moves in games {
        let mut game = Position::new(rules, Mark::X);
        moves[..moves.len() - 1].iter().for_each(|&cell| game.play(cell).unwrap());
        assert!(matches!(book.place(&game, Mark::O), Some(Place::Within(Some(_)))), "{moves:?}");
        game.play(moves[moves.len() - 1]).unwrap();
        assert_eq!(book.place(&game, Mark::O), Some(Place::Within(None)));
    }
    assert_eq!(book.place(&after(rules, "d4 a1 e5"), Mark::O), None);
}
