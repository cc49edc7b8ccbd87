//! Sets as people type them, and rules that do not go together.

use tictactoe_dfa::Rules;

fn read(text: &str) -> Result<Rules, String> {
    Rules::parse_sets(Rules::CLASSIC.grid(), text).map_err(|cause| cause.to_string())
}

#[test]
fn every_way_to_type_the_same_sets_gives_the_same_rules() {
    let clean = read("1 2 3\n1 5 9\n4 7\n").unwrap();
    for typed in [
        "9,5,1\r\n\r\n7;4\r\n1\t2\t3\r\n3 2 1",
        "My sets\n# rows first\nA1 B1 C1\na1, b2, c3  // falling\na2 a3",
        "{1,2,3} {1,5,9}, {4,7}",
        "1 2 3; 1,5,9; 4 7",
        "123, 159, 47",
        "sets = [[1, 2, 3], [1, 5, 9], [4, 7]]",
        "[\n  [\n    1,\n    2,\n    3\n  ],\n  [1, 5, 9],\n  [4, 7]\n]",
        "(1, 2, 3), (1, 5, 9), (4, 7)",
        "1. 1 2 3\n2) 1-5-9\n3. 4 7",
        "top row: 123\n- 159\n* 47",
        "set,first,second,third\n1,1,2,3\n2,1.0,5.0,9.0\n3,4,7,",
        "a,b,c\n\"1\",\"2\",\"3\"\n1,5,9\n4,7,",
        "| one | two | three |\n|---|---|---|\n| 1 | 2 | 3 |\n| 1 | 5 | 9 |\n| 4 | 7 | |",
    ] {
        assert_eq!(read(typed), Ok(clean), "{typed}");
    }
}

#[test]
fn a_bad_set_is_refused_with_its_line() {
    for (typed, words) in [
        ("1 2 3\n4 5 10", "line 2: no such cell"),
        ("0 1 2\n3 4 5", "line 1: no such cell; the cells are 1 to 9"),
        ("1 2 3\n\n4 4 5", "line 3: cell 4 is in one set twice"),
        ("1 2 3\n4 five 6", "line 2:"),
        ("1 2, 3\n4 5 6", "line 1: this could be one set or several"),
        ("2\n1 2 3\n4 5 6", "line 1: 2 could be a cell or the number of sets"),
        ("1 two 3\n4 5 6", "line 1:"),
        ("[1, null, 3]\n[4, 5, 6]", "line 1:"),
        ("1 2 3\n4-6", "line 2: '4-6' could be two cells or all between them"),
        ("(1,2) (2,3) (3,1)\n", "line 1: these could be sets of two cells"),
        ("My sets\n# none yet\n", "there is no set here"),
    ] {
        let refusal = read(typed).unwrap_err();
        assert!(refusal.contains(words), "{typed}: {refusal}");
    }
}

#[test]
fn rules_that_do_not_go_together_are_refused_with_the_key_to_blame() {
    for (settings, key, words) in [
        (&[("sets", "1 2"), ("wrap", "yes")][..], "wrap", "do not wrap"),
        (&[("sets", "1 2"), ("win", "3")], "win", "sizes of their own"),
        (&[("marks", "3"), ("maker-breaker", "yes")], "marks", "block would vanish"),
        (&[("marks", "2")], "marks", "it takes 3 marks to win"),
        (&[("marks", "5")], "marks", "at most 4"),
        (&[("size", "17x17x17")], "size", "4096 cells"),
    ] {
        let settings: Vec<_> =
            settings.iter().map(|&(key, value)| (key, value.to_owned())).collect();
        let (blamed, cause) = Rules::CLASSIC.with_settings(&settings).unwrap_err();
        assert!(blamed == key && cause.to_string().contains(words), "{blamed}: {cause}");
    }
}
