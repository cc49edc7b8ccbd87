//! The players, the analysis and grading in every game.

use fastrand::Rng;
use tictactoe_dfa::making::Solution;
use tictactoe_dfa::{
    Claim, Game, Grader, Level, Limits, Mark, Outcome, Player, Position, Record, Rules, Strategy,
    Value,
};

use super::{game, random_sets, small_games, with_every_ending};
use crate::{after, random_position};

fn played(mut game: Game, players: &mut [Player; 2]) -> Game {
    while game.outcome().is_none() && game.history().len() < 80 {
        game.play(players[game.to_move().index()].choose(&game).unwrap()).unwrap();
    }
    game
}

fn assert_is_kept(claim: Option<Claim>, own: Mark, start: &Game, end: &Game) {
    let plies = (end.history().len() - start.history().len()) as u32;
    let is_kept = match claim {
        Some(Claim::AlwaysWins { plies: most }) => {
            end.outcome() == Some(Outcome::Win(own)) && plies <= most
        }
        Some(Claim::NeverLoses) => end.outcome() != Some(Outcome::Win(own.other())),
        None => true,
    };
    assert!(
        is_kept,
        "{end}: {own} claimed {claim:?} at ply {}, {:?}",
        start.history().len(),
        end.history()
    );
}

#[test]
fn best_promises_all_that_a_small_game_allows_and_keeps_it_from_any_position() {
    let mut random = Rng::with_seed(7);
    for rules in small_games() {
        let solution = Solution::new(rules, &|_| ()).unwrap();
        for (seed, level) in (0..).zip(Level::ALL) {
            let position = random_position(rules, seed as usize % 3, &mut random);
            let (value, limits) =
                (solution.best(&position).unwrap().1, Limits::default().nodes(500).seed(seed));
            let (start, own) = (Game::from(position), Mark::BOTH[random.usize(..2)]);
            let best = if random.bool() {
                Player::varied(&start, &limits)
            } else {
                Player::new(&start, Level::Best, &limits)
            };
            let mut players = [best, Player::new(&start, level, &limits)];
            let claim = players[0].claim(&start, own);
            let is_lost =
                value != Value::Draw && (value.name() == "loss") == (own == start.to_move());
            assert!(
                !start.history().is_empty() || claim.is_none() == is_lost,
                "{rules}: {claim:?}"
            );
            players.rotate_left(own.index());
            assert_is_kept(claim, own, &start, &played(start.clone(), &mut players));
        }
    }
}

#[test]
fn large_games_are_played_analysed_reviewed_and_recorded() {
    let sets = random_sets("6".parse().unwrap(), 30, 3..=6, &mut Rng::with_seed(8));
    let boards = [
        game("size=3x3x3"),
        game("size=5x5x5"),
        game("size=9 win=5 wrap=yes"),
        game("size=6 win=3"),
        sets,
    ];
    for (seed, rules) in (0..).zip(boards.into_iter().flat_map(with_every_ending)) {
        let (start, limits) =
            (Game::from(Position::new(rules, Mark::X)), Limits::default().nodes(300).seed(seed));
        let mut players = [Level::Best, Level::ALL[seed as usize % 4]]
            .map(|level| Player::new(&start, level, &limits));
        let own = Mark::BOTH[seed as usize / 4 % 2];
        let claim = players[0].claim(&start, own);
        players.rotate_left(own.index());
        let mut end = played(start.clone(), &mut players);
        assert_is_kept(claim, own, &start, &end);
        let record = Record::new(&end, [None; 2], None).unwrap();
        assert_eq!(Record::from_bytes(&record.to_bytes()).unwrap(), record);
        while end.history().len() > 6 && end.undo().is_some() {}
        assert_eq!(end.review(&limits).unwrap().len(), end.history().len());
        end.undo();
        assert_eq!(end.analyze(&limits).moves.len(), end.legal_moves().len());
        assert!(end.legal_moves().contains(&end.hint(&limits).unwrap().0));
    }
}

#[test]
fn best_wins_qubic_from_its_table_at_one_node() {
    let start = Game::named("qubic", Mark::X).unwrap();
    for (seed, level) in (0..15).zip(Level::ALL.into_iter().cycle()) {
        let limits = Limits::default().seed(seed);
        let mut players = [
            Player::varied(&start, &limits.clone().nodes(1)),
            Player::new(&start, level, &limits.nodes(3000)),
        ];
        let claim = players[0].claim(&start, Mark::X);
        assert!(claim.and_then(Claim::plies).is_some());
        assert_is_kept(claim, Mark::X, &start, &played(start.clone(), &mut players));
    }
    let opened = Game::from(after(Rules::QUBIC, "64 2"));
    assert_eq!(opened.solve(&Limits::default().nodes(1)).value, Some(Value::Win { plies: None }));
}

#[test]
fn only_the_lowest_levels_lose_misere_on_the_spot() {
    let game = Game::from(after(game("size=6 win=3 misere=yes"), "1 36 2 34"));
    for (seed, level) in (0..60).zip([Level::Medium, Level::Hard, Level::Best].into_iter().cycle())
    {
        assert_ne!(
            Player::new(&game, level, &Limits::default().nodes(1).seed(seed))
                .choose(&game)
                .unwrap()
                .number(),
            3
        );
    }
}

#[test]
fn grading_goes_by_the_rules_of_the_game() {
    for (rules, first) in
        [("misere=yes", None), ("marks=3", Some(Mark::O)), ("maker-breaker=yes", Some(Mark::O))]
    {
        let rules = game(rules);
        assert_eq!(Strategy::generate(rules).unwrap().grade(first).verdict(), "perfect", "{rules}");
        let lowest = |positions: &[Position]| {
            Ok(positions.iter().map(|game| game.legal_moves().first().copied()).collect())
        };
        let grade = Grader::new(rules).unwrap().grade(first, lowest);
        let (first, moves) = grade.counterexample().unwrap();
        let mut lost = Position::new(rules, first);
        moves.iter().for_each(|&cell| lost.play(cell).unwrap());
        assert_eq!(lost.outcome(), Some(Outcome::Win(Mark::X)), "{rules}");
    }
}
