//! Standard, caro and renju against a naive reading of their rules.

mod naive;
mod records;

use fastrand::Rng;
use naive::Naive;
use tictactoe_dfa::internal::{Board, ClubSearch, Meter, Threat};
use tictactoe_dfa::making::Solution;
use tictactoe_dfa::{
    Cell, Evidence, FiveRule, Foul, Game, Level, Limits, Mark, Outcome, Player, Position, Rules,
    Strategy, Value,
};

use crate::rules;

fn club_rules() -> impl Iterator<Item = FiveRule> + Clone {
    FiveRule::ALL.into_iter().filter(|rule| rule.is_club())
}

/// A random game that X begins. Nobody wins it, or threatens to in `calm` moves.
fn crowded(rules: Rules, plies: usize, calm: usize, random: &mut Rng) -> Position {
    let mut position = Position::new(rules, Mark::X).played_out(true);
    for _ in 0..plies {
        let (naive, mover) = (Naive::of(&position, Mark::X), position.to_move());
        let is_fit = |&cell: &Cell| {
            let place = naive.place(cell);
            let threatens = calm > 0 && naive.with(place, mover).wins(mover, calm, true);
            !threatens && !naive.wins_at(place, mover)
        };
        let mut cells = position.legal_moves();
        random.shuffle(&mut cells);
        // Left to chance, a side's marks seldom come close enough to matter.
        let is_own_half = |cell: &Cell| (naive.place(*cell).0 < 4) == (mover == Mark::X);
        if random.bool() {
            cells.sort_by_key(|cell| !is_own_half(cell));
        }
        let Some(cell) = cells.into_iter().find(is_fit) else { break };
        position.play(cell).unwrap();
    }
    position
}

fn positions(seed: u64, count: usize, size: &str, plies: [usize; 2], calm: usize) -> Vec<Position> {
    let mut random = Rng::with_seed(seed);
    let position = |rule| {
        let rules = rules(size, 5).with_five_rule(rule).unwrap();
        crowded(rules, random.usize(plies[0]..plies[1]), calm, &mut random)
    };
    let all = club_rules().chain([FiveRule::Renju]).cycle().take(count).map(position);
    all.filter(|position| position.clone().played_out(false).outcome().is_none()).collect()
}

fn verdict(position: &Position, nodes: u64) -> Option<(Value, Cell)> {
    let limits = Limits::default().nodes(nodes);
    let found = ClubSearch::new(&limits).verdict(position, &mut Meter::start(&limits))?;
    Some((found.value, found.best.unwrap()))
}

#[test]
fn the_rules_and_the_fast_board_agree_with_the_naive_ones() {
    let (mut fouls, mut shut_in) = (Vec::new(), 0);
    let all = [positions(1, 1200, "9", [16, 60], 0), positions(2, 400, "11x7", [16, 50], 1)];
    for position in all.concat() {
        let (naive, mover) = (Naive::of(&position, Mark::X), position.to_move());
        // Part of the game is played on the fast board, so that its updates count too.
        let mut start = position.clone();
        let late: Vec<Cell> = (0..12).filter_map(|_| start.undo()).collect();
        let mut board = Board::new(&start);
        late.iter().rev().for_each(|&cell| board.play(board.spot(cell)));

        let legal = position.legal_moves();
        assert!(legal.iter().map(|&cell| naive.place(cell)).eq(naive.legal(mover)), "{position:?}");
        assert!(board.legal_moves().map(|spot| board.cell(spot)).eq(legal.iter().copied()));
        fouls.extend(position.forbidden_cells().iter().filter_map(|&cell| position.foul(cell)));
        let mut blocks = Vec::new();
        for cell in legal {
            let (place, threat) =
                (naive.place(cell), board.threat(board.spot(cell), mover.index()));
            let (wins, then) = (naive.wins_at(place, mover), naive.with(place, mover));
            let mut after = position.clone();
            after.play(cell).unwrap();
            assert_eq!(after.outcome() == Some(Outcome::Win(mover)), wins, "{cell} {position:?}");
            assert_eq!(threat == Threat::Five, wins);
            if !naive.has_five(mover) {
                assert_eq!(threat >= Threat::Four, then.has_five(mover), "{cell} {position:?}");
            }
            if threat == Threat::Unstoppable {
                let other = mover.other();
                assert!(then.legal(other).all(|reply| then.with(reply, other).has_five(mover)));
            }
            blocks.extend((!then.has_five(mover.other())).then_some(board.spot(cell)));
        }
        if naive.has_five(mover.other()) {
            let mut found = Vec::from_iter(board.blocks());
            found.sort_unstable();
            assert_eq!(found, blocks, "{position:?}");
            shut_in += usize::from(blocks.len() > 1);
        }
    }
    for kind in [Foul::Overline, Foul::DoubleFour, Foul::DoubleThree] {
        assert!(fouls.iter().filter(|&&foul| foul == kind).count() > 10, "{kind}");
    }
    assert!(shut_in > 10, "{shut_in}");
}

#[test]
fn a_three_counts_only_if_a_legal_move_makes_it_a_straight_four() {
    let foul = |black: &str, white: &str, at: &str| {
        let empty = Game::named("renju", Mark::X).unwrap();
        let cells = |moves| empty.labels().parse_moves(moves).unwrap();
        let mut marks = vec![None; 225];
        for (mark, moves) in [(Mark::X, black), (Mark::O, white)] {
            cells(moves).into_iter().for_each(|cell| marks[cell.index()] = Some(mark));
        }
        let board = tictactoe_dfa::notation::Diagram::of_marks(empty.grid(), &marks).unwrap();
        let position = board.with_to_move(Some(Mark::X)).position(Rules::RENJU, Mark::X).unwrap();
        position.foul(cells(at)[0])
    };
    assert_eq!(foul("f8 g8 h6 h7", "", "h8"), Some(Foul::DoubleThree));
    // The row could become a straight four at I8 alone, and there Black would have six.
    assert_eq!(foul("f8 g8 h6 h7", "d8", "h8"), Some(Foul::DoubleThree));
    assert_eq!(foul("f8 g8 h6 h7 i5 i6 i7 i9 i10", "d8", "h8"), None);
    assert_eq!(foul("e8 g8 i8 k8", "", "h8"), Some(Foul::DoubleFour));
    assert_eq!(foul("e8 f8 g8 i8 j8", "", "h8"), Some(Foul::Overline));
    assert_eq!(foul("e8 f8 g8 i8 j8 h4 h5 h6 h7", "", "h8"), None);
}

#[test]
fn every_short_win_by_fours_is_found() {
    let mut wins = 0;
    for position in positions(3, 500, "8", [22, 40], 1) {
        if Naive::of(&position, Mark::X).wins(position.to_move(), 5, true) {
            let found = verdict(&position, 200_000);
            assert!(matches!(found, Some((Value::Win { .. }, _))), "{found:?}: {position:?}");
            wins += 1;
        }
    }
    assert!(wins > 100, "{wins}");
}

#[test]
fn every_win_in_three_moves_is_found_and_a_stated_length_is_right() {
    let (mut by_threes, mut exact) = (0, 0);
    for position in [1, 2].into_iter().flat_map(|calm| positions(4, 400, "7", [12, 22], calm)) {
        let (naive, mover) = (Naive::of(&position, Mark::X), position.to_move());
        let found = verdict(&position, 50_000);
        if naive.wins(mover, 3, false) {
            assert!(matches!(found, Some((Value::Win { .. }, _))), "{found:?}: {position:?}");
            by_threes += usize::from(!naive.wins(mover, 3, true));
        }
        let holds = match found {
            Some((Value::Win { plies: Some(3) }, best)) => {
                let after = naive.with(naive.place(best), mover);
                after.loses(mover.other(), 1, false) && !naive.has_five(mover)
            }
            Some((Value::Loss { plies: Some(4) }, _)) => {
                naive.loses(mover, 2, false) && !naive.loses(mover, 1, false)
            }
            _ => continue,
        };
        assert!(holds, "{found:?}: {position:?}");
        exact += 1;
    }
    assert!(by_threes >= 5 && exact > 50, "{by_threes} {exact}");
}

/// Tries every legal defence by the naive rules, and asks the prover for the winner's moves alone.
fn holds(position: &mut Position, winner: Mark) -> bool {
    let (naive, mover) = (Naive::of(position, Mark::X), position.to_move());
    if naive.wins(mover, 1 + usize::from(mover == winner), true) {
        return mover == winner;
    }
    let holds_after = |position: &mut Position, cell: Cell| {
        position.play(cell).unwrap();
        (holds(position, winner), position.undo()).0
    };
    if mover != winner {
        return position.legal_moves().into_iter().all(|cell| holds_after(position, cell));
    }
    let found = verdict(position, 1_000_000);
    matches!(found, Some((Value::Win { .. }, best)) if holds_after(position, best))
}

#[test]
fn a_long_win_holds_against_every_legal_defence() {
    let mut long = 0;
    for mut position in positions(5, 600, "7", [14, 28], 1) {
        let Some((value, _)) = verdict(&position, 1500) else { continue };
        let mover = position.to_move();
        let winner = if value.name() == "win" { mover } else { mover.other() };
        assert!(holds(&mut position, winner), "{value}: {position:?}");
        long += usize::from(value.plies().is_none());
    }
    assert!(long > 40, "{long}");
}

#[test]
fn white_wins_by_a_four_whose_block_is_forbidden() {
    let mut game = Game::named("renju", Mark::X).unwrap();
    for cell in game.labels().parse_moves("f8 i9 g8 j10 h6 k11 h7 a1 m13").unwrap() {
        game.play(cell).unwrap();
    }
    let proof = game.prove(&Limits::default().nodes(10_000), Evidence::Line);
    assert_eq!(proof.value, Some(Value::Win { plies: Some(3) }));
    let names = Vec::from_iter(proof.line.iter().map(|&cell| game.labels().name(cell)));
    assert!(
        names.len() == 3 && [&names[0], &names[2]].iter().any(|name| *name == "H8"),
        "{names:?}"
    );
}

#[test]
fn every_level_plays_whole_legal_games() {
    let limits = Limits::default().nodes(300).seed(1);
    for (rule, size) in club_rules().flat_map(|rule| ["6", "9", "5x3"].map(|size| (rule, size))) {
        for levels in [[Level::Easy, Level::Best], [Level::Medium, Level::Random], [Level::Hard; 2]]
        {
            let rules = rules(size, 5).with_five_rule(rule).unwrap();
            let mut game = Game::from(Position::new(rules, Mark::X));
            let mut players = levels.map(|level| Player::new(&game, level, &limits));
            while game.outcome().is_none() {
                game.play(players[game.to_move().index()].choose(&game).unwrap()).unwrap();
            }
            assert!(game.ending().is_some());
        }
    }
}

#[test]
fn no_table_and_no_solver_takes_a_club_rule() {
    let (small, limits) =
        (rules("5x3", 5).with_five_rule(FiveRule::Standard).unwrap(), Limits::default());
    assert!(small.monotone().is_err() && Solution::new(small, &|_| ()).is_err());
    assert!(Strategy::generate(small).is_err() && Strategy::prove(small, &limits).is_err());
    assert!(Rules::CLASSIC.with_five_rule(FiveRule::Renju).is_err());
    assert!(Rules::RENJU.wrapped().is_err() && Rules::RENJU.misere().is_err());
}

/// A puzzle from lfz084/renju. Black has wins of its own, and finding those must not end the search for White's.
#[test]
fn a_long_win_by_fours_is_found_in_every_mirror() {
    let moves = "f10 g8 i9 h8 f8 d7 e6 e7 g6 h7 h6 f6 c5 b5 e5 d5 f5 g5 c4 i5 d4 c3 e4 d3 h4 d2 h3";
    let position = crate::after(Rules::RENJU, moves);
    for symmetry in tictactoe_dfa::checking::Symmetries::of(Rules::RENJU).all() {
        let found = verdict(&crate::as_board(&position, symmetry), 20_000);
        assert!(matches!(found, Some((Value::Win { .. }, _))), "{found:?}");
    }
}
