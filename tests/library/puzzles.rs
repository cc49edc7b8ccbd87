//! Puzzles, against the naive minimax and the exhaustive solver.

use std::collections::HashSet;

use tictactoe_dfa::checking::Symmetries;
use tictactoe_dfa::making::Solution;
use tictactoe_dfa::{Game, Limits, Outcome, Puzzle, PuzzleKind, Rules, Value};

use crate::naive::Naive;
use crate::{as_board, rules};

fn found(rules: Rules, kind: PuzzleKind, count: usize) -> Vec<Puzzle> {
    Puzzle::find(rules, kind, count, &Limits::default().seed(1)).unwrap()
}

fn least_image(puzzle: &Puzzle) -> Option<String> {
    let images = Symmetries::of_grid(puzzle.position.grid())
        .all()
        .map(|way| as_board(&puzzle.position, way));
    images.map(|image| Game::from(image).to_svg()).min()
}

#[test]
fn the_answer_is_the_only_right_move_and_no_puzzle_mirrors_another() {
    for rules in [Rules::CLASSIC, rules("4x3", 3)] {
        let (mut naive, puzzles) = (Naive::solve(rules), found(rules, PuzzleKind::Any, 150));
        assert_eq!(HashSet::<_>::from_iter(puzzles.iter().map(least_image)).len(), 150);
        for puzzle in puzzles {
            let board =
                puzzle.board().chars().filter_map(|c| ".xo".find(c)).map(|n| n as u8).collect();
            let mut moves = naive.moves(board);
            moves.sort_by_key(|&(_, score)| -score);
            let ((cell, best), (_, second)) = (moves[0], moves[1]);
            assert!(cell == puzzle.answer.index() && best.signum() > second.signum(), "{puzzle:?}");
            assert_eq!(puzzle.value.plies(), (best > 0).then(|| 100 - best as u16));
        }
    }
}

#[test]
fn the_provers_puzzles_are_borne_out_by_the_solver() {
    let rules = rules("6x3", 3);
    let solution = Solution::new(rules, &|_| ()).unwrap();
    for puzzle in found(rules, PuzzleKind::Any, 100) {
        let mut right = solution.values(&puzzle.position).unwrap();
        right.retain(|(_, value)| value.name() == "win" || value.name() == puzzle.value.name());
        assert_eq!(right, [(puzzle.answer, puzzle.value)]);
    }
}

#[test]
fn a_line_ends_in_the_win_after_the_plies_asked_for() {
    for (rules, count) in [(rules("5", 4), 20), (rules("15", 5), 2)] {
        let puzzles = found(rules, PuzzleKind::WinIn(5), count);
        assert_eq!(puzzles.len(), count);
        for Puzzle { mut position, line, value, .. } in puzzles {
            let winner = position.to_move();
            line.iter().for_each(|&cell| position.play(cell).unwrap());
            assert_eq!((line.len(), value), (5, Value::Win { plies: Some(5) }));
            assert_eq!(position.outcome(), Some(Outcome::Win(winner)));
        }
    }
}
