//! A position gets one answer, however it is given and whoever asks.

use tictactoe_dfa::checking::Symmetries;
use tictactoe_dfa::playing::{Finished, Match, Openings, Seat, Settings};
use tictactoe_dfa::{
    Claim, Evidence, Game, Level, Limits, Mark, Oracle, Outcome, Player, Position, Rules, Value,
};

use crate::{after, as_board, random_position, rules};

/// The same marks, played in another order.
fn reordered(position: &Position, random: &mut fastrand::Rng) -> Position {
    let mut sides =
        [0, 1].map(|side| Vec::from_iter(position.history().iter().skip(side).step_by(2)));
    sides.iter_mut().for_each(|moves| random.shuffle(moves));
    let mut game =
        Position::new(position.rules(), Game::from(position.clone()).first()).played_out(true);
    (0..position.history().len()).for_each(|ply| game.play(*sides[ply % 2][ply / 2]).unwrap());
    game
}

/// `best` against moves near the play, so that a won board stays in its table.
fn well_begun(rules: Rules, plies: usize, random: &mut fastrand::Rng) -> Position {
    let mut game = Game::from(Position::new(rules, Mark::X));
    let limits = Limits::default().nodes(1).seed(random.u64(..));
    let mut players = [Level::Best, Level::Medium].map(|level| Player::new(&game, level, &limits));
    while game.history().len() < plies && game.outcome().is_none() {
        game.play(players[game.to_move().index()].choose(&game).unwrap()).unwrap();
    }
    game.outcome().and_then(|_| game.undo());
    game.position().unwrap().clone()
}

#[test]
fn mirrored_reordered_or_as_a_board_a_position_has_one_verdict() {
    let (mut random, mut verdicts) = (fastrand::Rng::with_seed(1), [0; 2]);
    let boards =
        [("5", 4), ("6x5", 4), ("8x4", 4), ("7", 5), ("12", 4), ("11", 5), ("15", 5), ("10", 7)];
    for (round, (size, win)) in boards.into_iter().cycle().take(240).enumerate() {
        let (rules, plies) = (rules(size, win), random.usize(1..14));
        let position =
            [random_position, well_begun][round / boards.len() % 2](rules, plies, &mut random);
        let (oracle, limits) = (Oracle::new(rules), Limits::default().nodes(1 << random.u32(..11)));
        let answer = |position: &Position| {
            let proof = oracle.solve(position, &limits);
            (proof.value, proof.nodes)
        };
        let expected = answer(&position);
        let images = Symmetries::of_grid(position.grid())
            .all()
            .map(|symmetry| as_board(&position, symmetry));
        for other in images.chain([reordered(&position, &mut random)]) {
            assert_eq!(answer(&other), expected, "{size}: {:?}", position.history());
        }
        verdicts[usize::from(expected.0.is_some())] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 30), "{verdicts:?}");
}

#[test]
fn a_built_in_table_decides_its_boards_at_one_node_and_the_checker_agrees() {
    let (mut random, limits) = (fastrand::Rng::with_seed(2), Limits::default().nodes(1));
    for (size, win) in [("15", 5), ("6x5", 4), ("20", 4), ("9x3", 3)].into_iter().cycle().take(80) {
        let game = well_begun(rules(size, win), random.usize(3..20), &mut random);
        let board = as_board(&game, random.choice(Symmetries::of_grid(game.grid()).all()).unwrap());
        let proof = Oracle::new(game.rules()).prove(&board, &limits, Evidence::Certificate);
        let (result, first) =
            if game.to_move() == Mark::X { ("win", Mark::O) } else { ("loss", Mark::X) };
        assert_eq!(proof.value.map(Value::name), Some(result), "{size}: {:?}", game.history());
        let claims = proof.certificate.unwrap().verify().unwrap();
        assert!(matches!(claims[first.index()], Some(Claim::AlwaysWins { .. })));
        let mut played = board.clone();
        proof.line.into_iter().for_each(|cell| played.play(cell).unwrap());
        assert_eq!(played.outcome(), Some(Outcome::Win(Mark::X)), "{size}: {:?}", game.history());
    }
}

#[test]
fn a_hint_knows_what_the_analysis_proves() {
    let mut random = fastrand::Rng::with_seed(3);
    let strange =
        [("15", 5, 30), ("9", 5, 14), ("7", 5, 9), ("5", 4, 4)].into_iter().cycle().take(60);
    let strange =
        strange.map(|(size, win, plies)| random_position(rules(size, win), plies, &mut random));
    for position in
        ["113,128", "113,1"].map(|moves| after(Rules::GOMOKU, moves)).into_iter().chain(strange)
    {
        let (oracle, limits) = (Oracle::new(position.rules()), Limits::default().nodes(5000));
        let (hint, analysis) =
            (oracle.hint(&position, &limits).unwrap(), oracle.analyze(&position, &limits));
        let result = |cell| analysis.of_move(cell).unwrap().value().map(Value::name);
        let is_won = result(analysis.best.unwrap()) == Some("win");
        assert!(is_won || position.history().len() > 2);
        let expected = if is_won { Some("win") } else { result(hint.cell) };
        assert!(expected.is_none() || hint.value.map(Value::name) == expected, "{position:?}");
    }
}

#[test]
fn a_match_on_5x5_finds_the_move_that_lost_each_game() {
    let contest = Match {
        game: after(rules("5", 4), "").into(),
        seats: [Level::Random, Level::Best].map(Seat::Computer),
        settings: Settings { limits: Limits::default().nodes(3000), ..Settings::default() },
        first: None,
        games: 40,
        openings: Openings::None,
        parallel: 2,
    };
    let check = |game: Finished| {
        assert_eq!(game.marking.decided.len(), game.record.moves.len());
        let has_thrown = game.marking.mistakes.iter().any(|mistake| mistake.mark == Mark::X);
        assert!(has_thrown || game.outcome == Outcome::Draw, "{:?}", game.record.moves);
        std::io::Result::Ok(())
    };
    contest.run(check).unwrap();
}
