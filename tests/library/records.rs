use tictactoe_dfa::playing::{Assumed, Concession, Seat, sgf};
use tictactoe_dfa::{Game, Level, Mark, Outcome, Record, Rules, Variant, files};

use crate::rules;

const FORMAT_1: &str = include_str!("../fixtures/record-1.txt");

fn read(text: &str) -> Result<Record, String> {
    Record::parse(&files::decode(text.as_bytes()).unwrap(), Variant::Line(Rules::CLASSIC))
        .map_err(|error| error.to_string())
}

/// These fixtures never change: every later release has to open them.
#[test]
fn format_1_opens_whole() {
    let record = read(FORMAT_1).unwrap();
    assert_eq!((record.variant, record.first), (Variant::Line(rules("5x4", 4)), Mark::O));
    assert_eq!(record.seats, [Some(Seat::Human), Some(Seat::Computer(Level::Hard))]);
    assert_eq!(record.moves.iter().map(|cell| cell.number()).collect::<Vec<_>>(), [8, 7, 13]);
    assert_eq!(record.concession, Some(Concession::Resigned(Mark::X)));
    for fixture in [
        FORMAT_1,
        include_str!("../fixtures/record-1-nested.txt"),
        include_str!("../fixtures/record-1-tiebreak.txt"),
        include_str!("../fixtures/record-1-set-up.txt"),
    ] {
        assert_eq!(read(fixture).unwrap().to_string(), fixture);
    }
}

#[test]
fn an_edited_record_reads_the_same() {
    let with_moves = |moves| FORMAT_1.replace("1. C2 B2\n2. C3", moves);
    let edits = [
        FORMAT_1.replace('\n', "\r\n\r\n"),
        format!("\u{feff}{FORMAT_1}"),
        FORMAT_1.to_lowercase(),
        FORMAT_1.to_uppercase(),
        FORMAT_1.replace(": ", " = "),
        FORMAT_1.replace(' ', "\t"),
        FORMAT_1.replace('\n', "  # note\n"),
        format!("Our game: Tuesday\n{FORMAT_1}"),
        FORMAT_1.replace("tictactoe-dfa record 1", "Game of Tuesday"),
        FORMAT_1.replace("tictactoe-dfa record 1", "Round 2, December 25, 2026"),
        format!("```\n{FORMAT_1}```"),
        FORMAT_1
            .replace("tictactoe-dfa record 1", "Game: Ann against Bob\nRound: 3\nTuesday: rematch"),
        FORMAT_1.replace("tictactoe-dfa record 1", "[Event \"Club night\"]\n[Black \"ann\"]"),
        with_moves("1. c2 b2 2. c3 0-1"),
        with_moves("8, 7; 13"),
        with_moves("moves: 1. c2 2. b,2 3. 13"),
        with_moves("c2\nb2\nc3"),
    ];
    for edit in edits {
        let mut record = read(&edit).unwrap();
        record.remarks.clear();
        assert_eq!(Ok(record), read(FORMAT_1), "{edit}");
    }
}

#[test]
fn a_mistake_is_reported_with_its_line() {
    let mistakes = [
        ("C3", "B2", "line 9: illegal move B2"),
        ("C2 B2", "C2 Bee2", "line 8"),
        ("C3", "F1", "line 9: no such column"),
        ("2. C3", "3. C3", "line 9: move number"),
        ("size", "szie", "line 2: 'szie"),
        ("record 1", "record 3", "upgrade"),
        ("win: 4", "win: 9", "line 3"),
    ];
    for (right, wrong, reason) in mistakes {
        let refusal = read(&FORMAT_1.replace(right, wrong)).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
    for no_title in ["five,1,9\n3,2", "sise 4\n3,2", "board: 4x4\n3,2", "rules: renju\n3,2"] {
        assert!(read(no_title).unwrap_err().contains("line 1"));
    }
}

#[test]
fn a_record_never_seats_an_outside_program() {
    assert_eq!(read(&FORMAT_1.replace("hard", "exec:python3 bot.py")).unwrap().seats[1], None);
}

#[test]
fn sgf_gives_the_first_player_black_and_keeps_names_as_text() {
    let mut record = read(FORMAT_1).unwrap();
    record.seats[0] = Some("exec:bot[1]".parse().unwrap());
    let expected = "(;FF[4]GM[4]CA[UTF-8]SZ[5:4]GC[5x4, 4 in a row; Black is O]PW[exec:bot[1\\]]PB[hard]RE[B+R];B[cb];W[bb];B[cc])\n";
    assert_eq!(sgf::write(&record, Outcome::Win(Mark::O)).unwrap(), expected);
}

#[test]
fn sgf_and_piskvork_games_load() {
    let expected = read("game: gomoku\nH8 J7 F9").unwrap();
    for game in [
        "(;FF[4]GM[4]SZ[15]PB[A \\] B]\n;B[hh](;W[jg];B[fi])(;W[aa]))",
        "Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n10,7,5\r\n6,9,12\r\npbrain-a.exe\r\n-1\r\n",
    ] {
        let record = read(game).unwrap();
        assert_eq!((record.variant, &record.moves), (expected.variant, &expected.moves));
    }
    let own = sgf::write(&read(FORMAT_1).unwrap(), Outcome::Win(Mark::O)).unwrap();
    assert_eq!(read(&own), read(FORMAT_1));
    for (game, reason) in [
        ("(;GM[1];B[aa])", "another game"),
        ("(;B[aa];B[bb])", "take turns"),
        ("(;B[aa]", "cut short"),
        ("Piskvorky 15x15, 1:1, 0\n8,x,0\n9,9,0", "line 2"),
    ] {
        assert!(read(game).unwrap_err().contains(reason), "{game}");
    }
}

#[test]
fn stray_bytes_in_remarks_change_nothing_and_are_saved_as_they_came() {
    let record =
        Record::from_bytes(b"Caf\xe9 au lait\nsize: 4\n1. b2 c3 # tr\xe8s\tbien \xe0 \xc3\xa9\n")
            .unwrap();
    assert_eq!(record.game().history().len(), 2);
    let saved = record.to_bytes();
    let remarks: Vec<&[u8]> =
        saved.split(|&byte| byte == b'\n').filter(|line| line.starts_with(b"#")).collect();
    assert_eq!(remarks, [&b"# Caf\xe9 au lait"[..], b"# tr\xe8s bien \xe0 \xc3\xa9"]);
    assert_eq!(Record::from_bytes(&saved).unwrap(), record);
    assert!(!record.to_string().contains('\u{fffd}'));
}

#[test]
fn stray_bytes_elsewhere_are_named_and_a_picture_is_not_text() {
    let files: [(&[u8], &str); 5] = [
        (b"\xffRenLib\xff\x03\0\xff\xff", "RenLib"),
        (b"size: 4\xd74\nb2", "a byte that is not UTF-8"),
        (b"size: 4\nb2 c\xff3", "a byte that is not UTF-8"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (b"PK\x03\x04\x14\0\0\0\x08\0", "not text"),
    ];
    for (bytes, reason) in files {
        let refusal = Record::from_bytes(bytes).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

fn as_gomoku(text: &str, nth: usize) -> Record {
    Record::parse(text, Assumed { nth, ..Variant::Line(Rules::GOMOKU).into() }).unwrap()
}

#[test]
fn other_programs_games_load_once_the_game_is_named() {
    let expected = as_gomoku("H8 J7 F9", 1).moves;
    for game in [
        "(;GM[1]FF[4]SZ[15];B[hh];W[jg];B[fi];W[];B[tt])",
        "(;GM[5];B[hh];W[];B[];W[jg];B[fi])",
        "Ann\nB\n8,8,0\n10,7,5\n6,9,12\n",
        "size: 15\nh8j7f9",
    ] {
        assert_eq!(as_gomoku(game, 1).game().history(), expected, "{game}");
        assert_eq!(as_gomoku(game, 1).variant, Variant::Line(Rules::GOMOKU));
    }
}

#[test]
fn each_game_of_a_file_can_be_had() {
    for file in [
        "(;GM[4];B[aa](;W[bb])(;W[cc]C[(;)]))\n(;GM[4];B[hh];W[jg];B[fi])",
        "[Black \"ann\"]\n\n1. a1 b2 1-0\n[Black \"bob\"]\n1. h8 j7 2. f9 1/2-1/2",
        "Game 1\na1 b2\n\nGame 2\nh8 j7 f9",
        "tictactoe-dfa record 1\na1 b2\nresigned: X\ntictactoe-dfa record 1\nh8 j7 f9",
        "Piskvorky 15x15, 1:1, 0\n1,1,0\n2,2,0\n-1\nPiskvorky 15x15, 1:1, 0\n8,8,0\n10,7,5\n6,9,12",
    ] {
        let games = [1, 2].map(|nth| as_gomoku(file, nth));
        assert_eq!(games.each_ref().map(|game| game.games_in_file), [2, 2], "{file}");
        assert_eq!(
            games.map(|game| game.moves),
            ["a1 b2", "h8 j7 f9"].map(|moves| as_gomoku(moves, 1).moves)
        );
    }
}

#[test]
fn stones_that_are_set_up_or_come_before_a_pass_are_the_starting_board() {
    for (game, board, to_move, moves) in [
        ("(;SZ[4]AB[aa][ba]AW[dd];W[ca])", "xx../..../..../...o", Mark::O, 1),
        ("(;SZ[4]AB[aa:bb]AE[ab]PL[B])", "xx../.x../..../....", Mark::X, 0),
        ("(;SZ[4];B[aa];W[];B[ba];W[dd])", "x.../..../..../....", Mark::X, 2),
    ] {
        let record = read(game).unwrap();
        let found = (record.set_up.as_ref().unwrap().to_string(), record.first, record.moves.len());
        assert_eq!(found, (board.to_owned(), to_move, moves));
        for saved in
            [record.to_string(), sgf::write(&record, Outcome::Draw).unwrap().replace("RE[0]", "")]
        {
            assert_eq!(read(&saved).unwrap().to_string(), record.to_string());
        }
    }
}

#[test]
fn what_a_file_says_beside_its_moves_is_kept() {
    let saved = |text| read(text).unwrap().to_string();
    assert!(saved("(;PB[Anna];B[hh])").contains("# X is Anna"));
    assert!(saved("1. b2 a1 0-1").contains("# 0-1"));
    assert!(saved("1. b2 a1\n\nafter the break\n2. c3").ends_with("# after the break\n2. C3\n"));
    let rounds = "size: 4\nwin: 3\n\nRound 1\n1. a1 b1\n\nRound 2\n1. b2 b1";
    assert_eq!([1, 2].map(|nth| as_gomoku(rounds, nth).variant), [Variant::Line(rules("4", 3)); 2]);
}

#[test]
fn what_is_pasted_is_read_as_moves_a_board_or_a_record() {
    let usual = Game::named("tic-tac-toe", Mark::X).unwrap();
    let read = |typed| Record::from_typed(typed, &usual).map(|record| record.game());
    for (typed, size, plies, is_set_up) in [
        ("5 1 9", "3x3", 3, false),
        ("1 2 3 4 5 6 8 7 9", "3x3", 9, false),
        ("My game\n1. b2 a1\n", "3x3", 2, false),
        ("h8i9j10", "15x15", 3, false),
        ("xo./.x./...", "3x3", 0, true),
        ("xx.\n.x.\n...\nO to move", "3x3", 0, true),
        ("  a b c d\n1 x . . .\n2 . o . .\n3 . . . .\n4 . . . .", "4x4", 0, true),
        ("size: 4x3\nboard: xx../..../o..x\nto-move: O\n1. C1 B2", "4x3", 2, true),
    ] {
        let game = read(typed).unwrap();
        let found = (game.grid().to_string(), game.history().len(), game.set_up().is_some());
        assert_eq!(found, (size.to_owned(), plies, is_set_up), "{typed}");
    }
    for typed in ["", "5 1 99", "5 5", "xo./.x", "xxx/.../...", "hello"] {
        assert!(read(typed).is_err(), "{typed}");
    }
}

#[test]
fn an_outside_program_is_written_again_but_never_seated() {
    let text =
        "tictactoe-dfa record 1\nsize: 3x3\nwin: 3\nfirst: X\no: exec:python3 bot.py\n\n1. B2\n";
    let record = Record::from_bytes(text.as_bytes()).unwrap();
    assert_eq!((&record.seats, record.to_string().as_str()), (&[None, None], text));
}
