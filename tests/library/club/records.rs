//! Files that carry their rule, their opening and their result.

use tictactoe_dfa::playing::{Assumed, Concession, sgf};
use tictactoe_dfa::{FiveRule, Mark, Outcome, Record, Rules, Variant};

fn read(text: &str) -> Record {
    let record = Record::from_bytes(text.as_bytes()).unwrap();
    assert_eq!(Record::from_bytes(&record.to_bytes()).unwrap().to_string(), record.to_string());
    record
}

fn rule_of(record: &Record) -> FiveRule {
    record.game().position().unwrap().rules().five_rule()
}

fn winner(record: &Record) -> Option<Outcome> {
    record.concession.as_ref().map(Concession::outcome).or(record.game().outcome())
}

/// X makes six in a row with its last move, and O is then one short of five.
fn six_in_a_row(more: &str, footer: &str) -> String {
    let moves = format!("2,3 1,9 3,3 2,9 4,3 3,9 6,3 15,15 7,3 4,9 5,3 {more}");
    let rows: String = moves.split_whitespace().map(|place| format!("{place},50\n")).collect();
    format!("Piskvorky 15x15, 11:11, 0\n{rows}ONE.zip\nTWO.zip\n-1\n{footer}\n")
}

#[test]
fn a_piskvork_footer_names_the_rule() {
    for (more, footer, rule, mark) in [
        ("", "1,Freestyle15_2", FiveRule::Freestyle, Mark::X),
        ("", "2,Renju", FiveRule::Renju, Mark::O),
        ("5,9", "2,Standard1", FiveRule::Standard, Mark::O),
        ("5,9", "1,CARO", FiveRule::Caro, Mark::O),
        // O has failed to move.
        ("", "1,Standard", FiveRule::Standard, Mark::X),
    ] {
        let record = read(&six_in_a_row(more, footer));
        assert_eq!((rule_of(&record), winner(&record)), (rule, Some(Outcome::Win(mark))));
    }
    assert_eq!(winner(&read(&six_in_a_row("", "0,Caro"))), None);
}

#[test]
fn an_unknown_rule_is_refused_by_name_unless_the_caller_supplies_one() {
    let files = [
        six_in_a_row("", "1,Pente"),
        "(;GM[4]RU[Pente];B[hh])".to_owned(),
        "[Rule \"Pente\"]\n1. h8".to_owned(),
    ];
    for text in files {
        let refusal = Record::from_bytes(text.as_bytes()).unwrap_err();
        assert!(refusal.to_string().contains("'Pente'"), "{refusal}");
        let record = Record::parse(&text, Assumed::from(Variant::Line(Rules::RENJU))).unwrap();
        assert_eq!(rule_of(&record), FiveRule::Renju);
    }
}

#[test]
fn sgf_keeps_its_rule_and_its_result() {
    for (rule, name) in [("4", "renju"), ("RIF", "renju"), ("1", "standard"), ("9", "caro")] {
        for (result, outcome) in [("B+1", Outcome::Win(Mark::X)), ("0", Outcome::Draw)] {
            let record = read(&format!("(;GM[1]RU[{rule}]RE[{result}];B[hh];W[ab])"));
            assert_eq!((rule_of(&record).name(), winner(&record)), (name, Some(outcome)));
            assert!(record.to_string().contains("1. H8 A14"));
            let again = read(&sgf::write(&record, outcome).unwrap());
            assert_eq!((again.variant, winner(&again)), (record.variant, Some(outcome)));
        }
    }
}

#[test]
fn a_tagged_list_shows_who_opened_and_who_won() {
    // The first player of the tags has the point.
    for (moves, swap2, winner_mark) in [
        ("1. g7 g9 2. k3 white 3. -- f8", "X, 3", Mark::X),
        ("1. g7 g9 2. k3 black 3. f8", "O, 3", Mark::O),
        ("1. g7 g9 2. k3 a1 3. b5 -- 4. black f8", "X, 5", Mark::X),
        ("1. g7 g9 2. k3 a1 3. b5 --\n4. white -- 5. f8", "O, 5", Mark::O),
    ] {
        let record = read(&format!("[Result \"1-0\"]\n[GameType \"61,15\"]\n\n{moves} 1-0\n"));
        assert_eq!(record.swap2.unwrap().to_string(), swap2);
        assert_eq!(rule_of(&record), FiveRule::Standard);
        assert_eq!(winner(&record), Some(Outcome::Win(winner_mark)));
    }
}

#[test]
fn a_stored_record_of_a_club_game_opens_whole() {
    let text = include_str!("../../fixtures/record-2-swap2.txt");
    let record = read(text);
    assert_eq!(record.to_string(), text);
    assert_eq!((rule_of(&record), record.first), (FiveRule::Renju, Mark::O));
    assert_eq!((record.moves[1].number(), winner(&record)), (98, Some(Outcome::Draw)));
}

#[test]
fn black_stays_black_on_a_board_that_was_set_up() {
    let record = read("(;GM[4]RU[renju]AB[hh]AW[ao];W[bo];B[hg])");
    let again = read(&sgf::write(&record, Outcome::Draw).unwrap());
    for game in [record.game(), again.game()] {
        let mark_at = |name| game.mark_at(game.labels().parse_cell(name).unwrap());
        assert_eq!([mark_at("b1"), mark_at("h9")], [Some(Mark::O), Some(Mark::X)]);
        assert_eq!(game.position().unwrap().black(), Some(Mark::X));
    }
}

#[test]
fn a_gap_in_a_list_is_no_pass() {
    let game = read("[Rule \"standard\"]\n1. h8 a1 2. -- h9 3. b1").game();
    assert_eq!((game.history().len(), game.first()), (4, Mark::X));
}
