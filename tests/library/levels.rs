use tictactoe_dfa::playing::{Finished, Match, Openings, Seat, Settings, Tally};
use tictactoe_dfa::{Game, Level, Limits, Mark, Outcome, Player, Rules};

use crate::{after, rules};

fn contest(game: &Game, levels: [Level; 2], games: u64) -> Tally {
    let settings =
        Settings { limits: Limits::default().nodes(20_000).seed(1), ..Settings::default() };
    let (seats, mut tally) = (levels.map(Seat::Computer), Tally::default());
    let contest = Match {
        game: game.clone(),
        seats,
        settings,
        first: None,
        games,
        openings: Openings::None,
        parallel: 2,
    };
    let count = |finished: Finished| {
        assert_eq!(finished.record.concession, None);
        tally.add(finished.outcome);
        std::io::Result::Ok(())
    };
    contest.run(count).unwrap();
    tally
}

fn each_level_beats_the_one_below(game: &Game, games: u64) {
    for pair in Level::ALL.windows(2) {
        let tally = contest(game, [pair[1], pair[0]], games);
        assert!(tally.wins(Mark::X) > tally.wins(Mark::O) * 3 / 2, "{pair:?}: {tally:?}");
    }
}

#[test]
fn on_3x3() {
    each_level_beats_the_one_below(&after(Rules::CLASSIC, "").into(), 400);
}

#[test]
#[ignore = "takes a minute; .ci/run runs it"]
fn on_9x9_with_five_in_a_row() {
    each_level_beats_the_one_below(&after(rules("9", 5), "").into(), 40);
}

#[test]
fn in_ultimate() {
    each_level_beats_the_one_below(&Game::named("ultimate", Mark::X).unwrap(), 30);
}

#[test]
fn in_strategic_a_small_search_beats_random() {
    let game = Game::named("strategic", Mark::X).unwrap();
    assert_eq!(contest(&game, [Level::Medium, Level::Random], 6).wins(Mark::X), 6);
}

#[test]
fn medium_blocks_every_line_but_walks_into_forks() {
    let reply = |seed, moves| {
        let game = after(Rules::CLASSIC, moves).into();
        Player::new(&game, Level::Medium, &Limits::default().seed(seed))
            .choose(&game)
            .unwrap()
            .number()
    };
    assert!((0..50).all(|seed| reply(seed, "1 5 2") == 3));
    assert!((0..50).any(|seed| [3, 7].contains(&reply(seed, "1 5 9"))));
}

#[test]
fn elo_follows_the_logistic_curve_and_narrows_with_more_games() {
    let tally = |wins, draws, losses| {
        let mut tally = Tally::default();
        let games = [
            (Outcome::Win(Mark::X), wins),
            (Outcome::Draw, draws),
            (Outcome::Win(Mark::O), losses),
        ];
        games.into_iter().for_each(|(outcome, count)| (0..count).for_each(|_| tally.add(outcome)));
        tally.elo()
    };
    let (short, long, sweep) = (tally(7, 1, 2), tally(700, 100, 200), tally(10, 0, 0));
    assert_eq!((short.difference.round(), long.difference.round()), (191.0, 191.0));
    assert!(
        short.low < 0.0
            && (165.0..172.0).contains(&long.low)
            && (210.0..218.0).contains(&long.high),
        "{long:?}"
    );
    assert!(sweep.difference.is_infinite() && sweep.low > 0.0 && sweep.low.is_finite());
}

#[test]
fn each_step_of_skill_beats_the_one_below() {
    let ultimate = Game::named("ultimate", Mark::X).unwrap();
    let lines = [Rules::CLASSIC, rules("7", 4)].map(|rules| Game::from(after(rules, "")));
    for (game, games, top) in [(&lines[0], 2000, 100), (&lines[1], 100, 80), (&ultimate, 16, 60)] {
        for skill in (20..=top).step_by(20) {
            let tally = contest(game, [skill, skill - 20].map(|n| Level::skill(n).unwrap()), games);
            assert!(tally.wins(Mark::X) > tally.wins(Mark::O), "{game}, {skill}: {tally:?}");
        }
    }
}

#[test]
fn a_skill_misses_a_fork_long_before_a_block_or_a_win() {
    let misses = |moves, right: &[usize]| {
        let game = after(Rules::CLASSIC, moves).into();
        let reply = |seed| {
            let limits = Limits::default().seed(seed);
            Player::new(&game, Level::skill(40).unwrap(), &limits).choose(&game).unwrap().number()
        };
        (0..400).filter(|&seed| !right.contains(&reply(seed))).count()
    };
    let [win, block, fork] =
        [misses("1 5 2 3 9", &[7]), misses("1 5 2", &[3]), misses("1 5 9", &[2, 4, 6, 8])];
    assert!(win < 10 && win < block && 3 * block < fork, "{win} {block} {fork}");
}

#[test]
fn a_skill_is_read_as_people_type_it() {
    for typed in ["skill:40", "Skill 40", " SKILL: 40% ", "skill=40", "skill40"] {
        assert_eq!(typed.parse::<Level>().unwrap().to_string(), "skill:40");
    }
    assert_eq!(
        ["skill:0", "skill:100"].map(|typed| typed.parse().ok()),
        [Level::Random, Level::Best].map(Some)
    );
    for typed in ["skill", "skill:101", "skill:-1", "skill:4.5"] {
        assert!(typed.parse::<Level>().unwrap_err().to_string().contains("from 0 to 100"));
    }
}
