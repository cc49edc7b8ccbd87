//! Tables, exports, boards and records name their rules.

use tictactoe_dfa::checking::verify;
use tictactoe_dfa::notation::Diagram;
use tictactoe_dfa::{Claim, Game, Limits, Mark, Position, Record, Rules, Strategy, Table};

use super::{game, small_games};
use crate::after;

#[test]
fn a_plain_table_comes_back_from_its_file_and_its_exports() {
    for rules in small_games().into_iter().step_by(2).chain([game("marks=3 misere=yes")]) {
        let table = Strategy::generate(rules).unwrap();
        let bytes = table.to_bytes();
        assert_eq!(bytes[8], if rules.is_plain() { 1 } else { 4 });
        assert_eq!(Strategy::from_bytes(&bytes).as_ref(), Ok(&table));
        for (format, assumed) in [("json", Rules::CLASSIC), ("transitions", rules)] {
            let text = table.export(format, None).unwrap();
            assert!(
                Strategy::import(text.as_bytes(), assumed).unwrap() == table,
                "{rules} as {format}"
            );
        }
        for format in ["states", "c", "html"] {
            assert!(table.export(format, None).unwrap().contains(if format == "states" {
                "(001)"
            } else {
                "3x3"
            }));
        }
        assert!(table.to_svg().unwrap().contains(&rules.to_string()));
    }
}

#[test]
fn jflap_keeps_the_rules_and_the_cycles() {
    let sets = Rules::parse_sets(Rules::CLASSIC.grid(), "1 2 3\n1 4").unwrap().misere().unwrap();
    for table in [game("marks=3"), sets].map(|rules| Strategy::generate(rules).unwrap()) {
        for first in Mark::BOTH {
            let text = table.export("jflap", Some(first)).unwrap();
            let read = Strategy::import(text.as_bytes(), Rules::CLASSIC).unwrap();
            let claim = |table: &Strategy| table.verify().unwrap()[first.index()];
            assert_eq!((read.rules(), claim(&read)), (table.rules(), claim(&table)));
        }
    }
}

#[test]
fn a_state_list_may_take_a_cell_again_once_its_mark_is_gone() {
    let (rules, refused) = (game("marks=3"), "# x first\n1,2,3,5,8,7,1,4");
    let listed = Strategy::generate(rules).unwrap().export("states", None).unwrap();
    assert_eq!(Strategy::import(listed.as_bytes(), rules).unwrap().rules(), rules);
    let refusal = Strategy::import(refused.as_bytes(), rules).err().unwrap().to_string();
    assert!(refusal.contains("X takes cell 1, which is occupied"), "{refusal}");
}

#[test]
fn the_verifier_finds_a_changed_move_in_a_table_with_cycles() {
    let rules = game("marks=3 misere=yes");
    let table = Strategy::generate(rules).unwrap();
    assert_eq!(table.verify().unwrap(), [Some(Claim::NeverLoses); 2]);
    let text = table.export("json", Some(Mark::O)).unwrap();
    for (at, _) in text.match_indices(r#""move":2,"outcome":null"#).step_by(97).take(5) {
        let changed = [&text[..at + 7], "3", &text[at + 8..]].concat();
        let mutant =
            Table::from_bytes(&Strategy::import(changed.as_bytes(), rules).unwrap().to_bytes())
                .unwrap();
        assert_eq!(verify(&mutant).unwrap().never_loses(), Some(false));
    }
}

#[test]
fn stored_files_of_the_newer_formats_open() {
    let plain = Strategy::from_bytes(include_bytes!("../../fixtures/format-4.bin")).unwrap();
    assert_eq!(
        (plain.rules(), plain.verify().unwrap()),
        (game("marks=3"), [None, Some(Claim::AlwaysWins { plies: 13 })])
    );
    let proof = Strategy::from_bytes(include_bytes!("../../fixtures/format-5.bin")).unwrap();
    assert_eq!(
        (proof.rules(), proof.verify().unwrap()),
        (game("size=4 wrap=yes"), [Some(Claim::NeverLoses); 2])
    );
    let bytes = include_bytes!("../../fixtures/record-2.txt");
    let record = Record::from_bytes(bytes).unwrap();
    assert_eq!(
        (record.game().to_string(), &record.to_bytes()[..]),
        ("3x3, 3 sets, maker-breaker".to_owned(), &bytes[..])
    );
    assert_eq!(
        (record.game().position().unwrap().breaker(), record.first),
        (Some(Mark::O), Mark::O)
    );
}

#[test]
fn a_record_takes_rules_as_people_type_them_and_names_the_line_of_a_bad_one() {
    let read =
        |text: &str| Record::from_bytes(text.as_bytes()).map(|record| record.game().to_string());
    assert_eq!(read("Game: Qubic\nMisère\na1 p4").unwrap(), "4x4x4, 4 in a row, misere");
    assert_eq!(
        read("Marks for round two\ngame = three marks\n5 1").unwrap(),
        "3x3, 3 in a row, 3 marks each"
    );
    for (text, words) in [
        ("size: 3\nmarks: 2\n5", "line 2: it takes 3 marks"),
        ("game: ultimate\nwrap: yes", "line 2: Ultimate"),
        ("size: 3\nsets: {1,2} {3,10}", "line 2: no such cell"),
        ("marks: 3\nboard: x../.../...\nto-move: o", "vanishes next"),
    ] {
        let refusal = read(text).unwrap_err().to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
    let plain = Record::new(&after(Rules::CLASSIC, "5").into(), [None; 2], None).unwrap();
    assert!(plain.to_string().starts_with("tictactoe-dfa record 1\nsize: 3x3\nwin: 3\n"));
}

#[test]
fn a_cube_is_read_with_its_layers_side_by_side_or_below_each_other() {
    let rules = game("size=3x3x3");
    let marks = |position: &Position| {
        Vec::from_iter(rules.grid().cells().map(|cell| position.mark_at(cell)))
    };
    let expected = marks(&after(rules, "a1 e2 i3"));
    assert_eq!(expected, marks(&after(rules, "1 14 27")));
    for typed in [
        "x../.../.../.../.o./.../.../.../..x",
        "x.. ... ...\n... .o. ...\n... ... ..x",
        "Layer 1\nx..\n...\n...\n\nLayer 2\n...\n.o.\n...\n\nLayer 3\n...\n...\n..x",
        "x............o............x",
        "[[[1,0,0],[0,0,0],[0,0,0]],[[0,0,0],[0,2,0],[0,0,0]],[[0,0,0],[0,0,0],[0,0,1]]]",
    ] {
        assert_eq!(
            marks(&Position::from_board(rules, Mark::X, typed).unwrap()),
            expected,
            "{typed}"
        );
    }
}

#[test]
fn on_a_board_maker_is_the_side_that_began() {
    let rules = game("maker-breaker=yes");
    let breaker = |typed, to_move| {
        Diagram::parse(typed, None)
            .unwrap()
            .with_to_move(to_move)
            .position(rules, Mark::X)
            .unwrap()
            .breaker()
    };
    assert_eq!(breaker(".../.o./...", None), Some(Mark::X));
    assert_eq!(breaker(".../.o./...", Some(Mark::X)), Some(Mark::O));
    let breaker_first = Diagram::parse(".../.../...", None)
        .unwrap()
        .with_to_move(Some(Mark::O))
        .game(rules, Mark::X)
        .unwrap();
    assert_eq!(Game::solve(&breaker_first, &Limits::default()).value.unwrap().name(), "win");
}
