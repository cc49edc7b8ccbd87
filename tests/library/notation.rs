use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tictactoe_dfa::checking::{Symmetries, Symmetry};
use tictactoe_dfa::notation::Diagram;
use tictactoe_dfa::playing::{Openings, Reply, Responder};
use tictactoe_dfa::{
    Grid, Limits, Mark, Position, Record, Rules, Variant, parse_cell, parse_moves,
};

use crate::after;

fn shown<T: ToString, E: ToString>(result: Result<T, E>) -> String {
    result.map_or_else(|error| error.to_string(), |value| value.to_string())
}

#[test]
fn a_move_reads_however_it_is_typed() {
    let read = |size: &str, typed: &str| shown(parse_cell(size.parse().unwrap(), typed));
    for typed in [
        "8",
        " 8 ",
        "8.",
        "08",
        "８",
        "B3",
        "b3",
        "b,3",
        "B, 3",
        "b 3",
        "b-3",
        "(b,3)",
        "3b",
        "\u{feff}8\r",
        "Ｂ３",
    ] {
        assert_eq!(read("3", typed), "8", "{typed:?}");
    }
    for (size, typed, cell) in [
        ("3", "2,2", "5"),
        ("5x3", "5,1", "5"),
        ("30", "aa1", "27"),
        ("30", "AD30", "900"),
        ("100", "cv100", "10000"),
    ] {
        assert_eq!(read(size, typed), cell);
    }
    let refusals = [
        ("2,3", "B3 or C2"),
        ("0", "1 to 9"),
        ("10", "1 to 9"),
        ("-1", "1 to 9"),
        ("d1", "A to C"),
        ("a4", "rows are 1 to 3"),
        ("99999999999999999999999", "1 to 9"),
        ("b", "not a move"),
    ];
    for (typed, reason) in refusals {
        assert!(read("3", typed).contains(reason), "{typed}: {}", read("3", typed));
    }
}

#[test]
fn sizes_and_marks_read_however_they_are_typed() {
    for typed in ["5x4", "5 X 4", "5×4", "5*4", "5 by 4", "５ｘ４"] {
        assert_eq!(shown(typed.parse::<Grid>()), "5x4");
    }
    for typed in ["2", "101", "5x", "x", "", "4x4x4x4", "-3", "99999999999999999999999"] {
        assert!(shown(typed.parse::<Grid>()).contains("3 to 100"), "{typed}");
    }
    assert_eq!(
        ["x", " O ", "0", "х", "О"].map(|typed| shown(typed.parse::<Mark>())),
        ["X", "O", "O", "X", "O"]
    );
}

#[test]
fn a_list_of_moves_reads_with_any_separator_and_numbering() {
    let read = |typed| {
        parse_moves(Rules::CLASSIC.grid(), typed)
            .map(|cells| cells.iter().map(|c| c.number()).collect::<Vec<_>>())
    };
    for typed in [
        "1,5,9",
        "1; 5; 9",
        "a1b2c3",
        "A,1 B,2 C,3",
        "1a 2b 3c",
        "[1, 5, 9]",
        "1. 1 5 2. 9",
        "1. a1 2. b2 3. c3",
        "1. 5. 9.",
        "1-5-9",
        "1 b2 9",
    ] {
        assert_eq!(read(typed), Ok(vec![1, 5, 9]), "{typed}");
    }
    assert!(read("1. 1 5 3. 9").unwrap_err().to_string().contains("should be 2."));
}

#[test]
fn a_board_reads_however_it_is_drawn() {
    let expected = after(Rules::CLASSIC, "1 2 5 3");
    let drawings = [
        "xoo/.x./...",
        "XOO/_X_/___",
        "xoo.x....",
        "xoo\r\n.x.\r\n...\r\n",
        "x o o\n. x .\n\n. . .",
        "xoo/ x /   ",
        "xoo .x. ...",
        "xoo|-x-|---",
        "x00/.x./...",
        "[['x','o','o'],[' ','x',' '],[' ',' ',' ']]",
        r#"[["X", "O", "O"], [null, "X", null], ["", "", ""]]"#,
        "['xoo', '.x.', '...']",
        "['x','o','o',' ','x',' ',' ',' ',' ']",
        "\u{feff}My game\n x | o | o\n---+---+---\n   | x |  \n---+---+---\n   |   |  ",
        "x,o,o\n,x,\n,,",
        "-------------\n| X || O || O |\n-------------\n|   || X ||   |\n-------------\n|   ||   ||   |",
        " X | O | O \n___|___|___\n - | X | - \n___|___|___\n - | - | - ",
        "┌───┬───┬───┐\n│ X │ O │ O │\n├───┼───┼───┤\n│   │ X │   │\n├───┼───┼───┤\n│   │   │   │\n└───┴───┴───┘",
        "    A   B   C\n 1  X | O |(O)\n   ---+---+---\n 2  4 | X | 6\n   ---+---+---\n 3  7 | 8 | 9",
        r#"["X","O","O",3,"X",5,6,7,8]"#,
        "x,o,o,b,x,b,b,b,b",
        "array([[ 1., -1., -1.],\n  [ 0.,  1.,  0.],\n  [ 0.,  0.,  0.]])",
        "1 2 2\n0 1 0\n0 0 0",
        "[X][O][O]\n[ ][X][ ]\n[ ][ ][ ]",
        "❌⭕⭕\n⬜❌⬜\n⬜⬜⬜",
        "x,o,o;.,x,.;.,.,.",
        "B\nbww\n.b.\n...",
        "b,w,w\n,b,\n,,",
        "Board: X O O\n       . X .\n       . . .",
        "Row 1: 1 -1 -1\nRow 2: 0 1 0\nRow 3: 0 0 0",
        "●─○─○\n├─●─┤\n└─┼─┘",
        "---------\n| X O O |\n| _ X _ |\n| _ _ _ |\n---------",
        "0 |1 |2 |\n -----------\n0 |X O O |\n1 |- X - |\n2 |- - - |\n -----------",
        "  A B C\n3 x o o 3\n2 . x . 2\n1 . . . 1\n  A B C",
        "[[[1 0]\n  [0 1]\n  [0 1]]\n\n [[0 0]\n  [1 0]\n  [0 0]]\n\n [[0 0]\n  [0 0]\n  [0 0]]]",
        "tensor([[[1., 0., 0.], [0., 1., 0.], [0., 0., 0.]], [[0., 1., 1.], [0., 0., 0.], [0., 0., 0.]]])",
        "You play X.\nBoard now:\n\n X | O | O \n---+---+---\n 3 | X | 5 \n---+---+---\n 6 | 7 | 8 \n\nFree cells: [3], [5], [6], 7, 8",
        "The board:\n[['x','o','o'],\n [' ','x',' '],\n [' ',' ',' ']]\nFree: [3, 5, 6, 7, 8]",
        "row0 = ['x','o','o']\nrow1 = [' ','x',' ']\nrow2 = [' ',' ',' ']",
        "My game,,\n,,,\nx,o,o,\n.,x,.,\n.,.,.,\n,,,",
        "```\n\"x\",\"o\",\"o\"\n\"\",\"x\",\"\"\n\"\",\"\",\"\"\n```",
    ];
    for drawing in drawings {
        let diagram =
            Diagram::parse(drawing, None).unwrap_or_else(|error| panic!("{drawing:?}: {error}"));
        let position = diagram.position(Rules::CLASSIC, Mark::X).unwrap();
        assert!(
            Rules::CLASSIC
                .grid()
                .cells()
                .all(|cell| position.mark_at(cell) == expected.mark_at(cell)),
            "{drawing:?}"
        );
    }
}

#[test]
fn an_impossible_board_is_refused_with_the_reason() {
    let refusals = [
        ("xxx/.../...", "take turns"),
        ("xxx/ooo/...", "both sides"),
        ("xxx/oo./o.o", "after X had won"),
        ("xo/.../...", "row 2"),
        ("xo/../..", "that board is 2x3"),
        ("xoz/.../...", "'z'"),
        ("..../..../....", "4x3, not 3x3"),
        ("x00/000/000", "could be"),
        ("*.o/.../...", "* could be"),
        ("  a b c\n1 x @ .\n2 . . .\n3 . . .", "'@'"),
        ("xo.\n...\n...\nYou are X. O moves next.", "both sides' turns"),
        ("", "no board"),
        ("xo.\n...\n...\nand later\nxo.\n.x.\n...", "two boards"),
    ];
    for (board, reason) in refusals {
        let refusal = Position::from_board(Rules::CLASSIC, Mark::X, board).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{board}: {refusal}");
    }
    let two_lines = Position::from_board(crate::rules("4", 3), Mark::X, "xxx./oo.o/xxx./oo..");
    assert!(two_lines.unwrap_err().to_string().contains("no single move"));
}

#[test]
fn openings_read_in_both_notations() {
    let game = after(Rules::GOMOKU, "");
    let openings = Openings::parse(
        "My openings\n\n0,0, 1,-1, -7,7\nH8i7a15 # the same\n",
        &game.clone().into(),
    )
    .unwrap();
    let expected = parse_moves(Rules::GOMOKU.grid(), "h8 i7 a15").unwrap();
    assert!(matches!(openings, Openings::Listed(listed) if listed == [expected.clone(), expected]));
    for (text, reason) in [
        ("h8\n8,0", "line 2: the offset"),
        ("h8h8", "line 1: H8 is taken"),
        ("0,0,1", "pairs"),
        ("zero,0, 1,-1\nh8", "line 1"),
        ("", "no opening"),
    ] {
        assert!(
            Openings::parse(text, &game.clone().into()).err().unwrap().to_string().contains(reason),
            "{text}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_cell_reads_back_from_its_name(width in 3..=100usize, height in 3..=100usize, index in 0..10_000usize) {
        let grid = Grid::new(width, height).unwrap();
        let cell = grid.cell(index % grid.area() + 1).unwrap();
        prop_assert_eq!(parse_cell(grid, &grid.name(cell)), Ok(cell));
    }

    #[test]
    fn any_text_gets_a_result_or_one_line_of_reason(text in r"([xoa-c0-9 .,/|\n\[\]'#:=é\u{1b}-]|size|win|zzzzzzzzzzzzzzzzz|forfeited|\PC){0,24}") {
        let grid = Rules::CLASSIC.grid();
        let errors = [
            parse_cell(grid, &text).err(), parse_moves(grid, &text).err(), text.parse::<Grid>().err(), Diagram::parse(&text, None).err(),
            Record::parse(&text, Variant::Line(Rules::CLASSIC)).err(), Openings::parse(&text, &after(Rules::CLASSIC, "").into()).err(),
        ];
        for error in errors.into_iter().flatten() {
            prop_assert!(!error.to_string().contains(char::is_control), "{}", error);
        }
    }

    #[test]
    fn no_gomocup_dialogue_gets_a_malformed_answer(lines in prop::collection::vec(
        r"(START [2-6]|RECTSTART [3-5],[3-5]|BEGIN|(TURN|TAKEBACK|PLAY) -?[0-4],[0-4]|BOARD|DONE|DONE|[0-3],[0-3],[1-3]|RESTART|INFO (rule|win_length|time_left|max_memory) (0|0|3|-1|99999999999)|\PC{0,6})", 0..30)
    ) {
        let mut responder = Responder::new(Limits::default().nodes(20), None);
        for line in lines {
            if let Reply::Line(answer) = responder.handle(&line) {
                let is_move = answer.split_once(',').is_some_and(|(x, y)| [x, y].iter().all(|n| n.parse::<u8>().is_ok_and(|n| n < 6)));
                prop_assert!(is_move || ["OK", "ERROR ", "UNKNOWN "].iter().any(|word| answer.starts_with(word)), "{}", answer);
            }
        }
    }
}

#[test]
fn composing_symmetries_is_applying_one_after_the_other() {
    let grid = crate::rules("5", 4).grid();
    let cell = grid.cell(2).unwrap();
    let turns = Symmetries::of_grid(grid);
    for (a, b) in turns.all().flat_map(|a| turns.all().map(move |b| (a, b))) {
        assert_eq!(turns.apply(turns.then(a, b), cell), turns.apply(b, turns.apply(a, cell)));
        assert_eq!(turns.then(a, turns.inverse(a)), Symmetry::IDENTITY);
    }
}

#[test]
fn a_board_may_say_whose_turn_it_is() {
    let turn =
        |board: &str| Position::from_board(Rules::CLASSIC, Mark::X, board).unwrap().to_move();
    for said in [
        "O to move",
        "It is O's turn.",
        "Turn: O",
        "White to play and win",
        "W  ",
        "Current player: O",
        "You are O. It is your turn.",
        "X has played, now it is O's turn",
    ] {
        assert_eq!(turn(&format!("{said}\nxo.\n...\n...")), Mark::O, "{said}");
    }
    assert_eq!(turn("Last move: O\nxo.\n...\n..."), Mark::X);
    assert_eq!(turn("W\n..b\nw.w\nb.b"), Mark::O);
    assert!(Diagram::parse("bb.b.b\n.wwww.\n......", None).is_ok());
    assert_eq!(turn("You are X\nx..\n...\n..."), Mark::O);
    assert_eq!(turn(r#"{"board": ["xo.", "...", "..."], "to_move": "O"}"#), Mark::O);
    assert_eq!(turn("xx.\n...\n...\nX to move"), Mark::X);
    let waiting_has_one = "[[[0,1],[0,0],[0,0]],[[0,0],[0,0],[0,0]],[[0,0],[0,0],[0,0]]]";
    let position = Position::from_board(Rules::CLASSIC, Mark::X, waiting_has_one).unwrap();
    let corner = position.grid().cell(1).unwrap();
    assert_eq!((position.to_move(), position.mark_at(corner)), (Mark::O, Some(Mark::X)));
}

#[test]
fn no_row_is_dropped_and_no_boards_are_joined() {
    for doubtful in [
        ". . . .\nx x . .\no o . .\n. . . .   X to move",
        "board . . . .\nx x . .\no o . .\n. . . .",
        "x..\no..\n...\n\nxx.\noo.\n...",
        "[[[1,0,0],[0,0,0],[0,0,0]],[[0,1,0],[0,0,0],[0,0,0]],[[0,0,0],[0,0,0],[0,0,0]]]",
    ] {
        assert!(Diagram::parse(doubtful, None).is_err(), "{doubtful}");
    }
}
