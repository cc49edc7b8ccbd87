use tictactoe_dfa::internal::Searcher;
use tictactoe_dfa::{Limits, Mark, Outcome, Position, Rules, Value};

use crate::{after, random_position, rules};

#[test]
fn it_takes_a_win_and_blocks_a_loss_without_searching() {
    let choose = |moves| {
        Searcher::new(0)
            .choose(&after(rules("100", 5), moves), &Limits::default().nodes(1))
            .unwrap()
    };
    let (win, block) = (choose("a1 a9 b1 b9 c1 c9 d1 d9"), choose("a1 a9 b1 b9 c1 c9 d1"));
    assert_eq!(
        (win.cell.number(), win.value, win.nodes),
        (5, Some(Value::Win { plies: Some(1) }), 0)
    );
    assert_eq!((block.cell.number(), block.nodes), (5, 0));
}

#[test]
fn a_proven_win_is_played_at_once_and_carried_through() {
    let (mut random, mut proven) = (fastrand::Rng::with_seed(5), 0);
    for _ in 0..60 {
        let mut position = random_position(rules("11", 5), 26, &mut random);
        let (winner, limits) = (position.to_move(), Limits::default().nodes(40_000));
        let decision = Searcher::new(0).choose(&position, &limits).unwrap();
        if !matches!(decision.value, Some(Value::Win { .. })) {
            continue;
        }
        assert!(decision.nodes < 10_000);
        proven += 1;
        let mut searchers = [Searcher::new(0), Searcher::new(1)];
        while position.outcome().is_none() {
            position
                .play(
                    searchers[position.to_move() as usize].choose(&position, &limits).unwrap().cell,
                )
                .unwrap();
        }
        assert_eq!(position.outcome(), Some(Outcome::Win(winner)));
    }
    assert!(proven >= 15, "{proven}");
}

#[test]
fn every_shape_of_board_gets_legal_moves_to_the_end() {
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..60 {
        let (width, height) = (random.usize(3..13), random.usize(3..13));
        let rules = rules(&format!("{width}x{height}"), random.usize(3..=width.max(height)));
        let (mut position, mut searcher) =
            (Position::new(rules, Mark::X).played_out(true), Searcher::new(0));
        let limits = Limits::default().threads(random.usize(1..3)).nodes(1 << random.u32(..10));
        while position.outcome().is_none() {
            let decision = searcher.choose(&position, &limits).unwrap();
            assert_eq!(position.play(decision.cell), Ok(()), "{rules}");
        }
    }
}

/// Any change to the search or its weights shows here; update the line when that is intended.
#[test]
fn a_budget_of_nodes_gives_the_same_game_every_time() {
    let (mut position, mut searcher) = (after(Rules::GOMOKU, "h8 h9 k5"), Searcher::new(7));
    for _ in 0..8 {
        position
            .play(searcher.choose(&position, &Limits::default().nodes(20_000)).unwrap().cell)
            .unwrap();
    }
    let moves: Vec<String> =
        position.history().iter().map(|&cell| Rules::GOMOKU.grid().name(cell)).collect();
    assert_eq!(moves.join(" "), "H8 H9 K5 G9 G10 F7 F9 E8 G6 D8 F8");
}
