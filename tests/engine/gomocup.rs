use crate::{ENGINE, engine, run};

fn answers(dialogue: &str) -> Vec<String> {
    let run = engine("gomocup --nodes 500", dialogue);
    run.out.lines().filter(|line| !line.starts_with("MESSAGE")).map(str::to_owned).collect()
}

#[test]
fn it_plays_3x3_from_the_table_and_takes_moves_back() {
    let dialogue = "start 3\r\n\r\nBegin\rTURN 2,2\nTAKEBACK 0,0\nTAKEBACK 2,2\nTURN 0,0\nRESTART\nTURN 0,0\nEND\nABOUT\n";
    assert_eq!(answers(dialogue), ["OK", "1,1", "0,0", "OK", "OK", "1,0", "OK", "1,1"]);
}

#[test]
fn it_takes_a_board_in_any_order_and_with_any_counts() {
    let four = "BOARD\n3,7,2\n1,7,2\n2,7,2\n0,7,2\n9,9,1\nDONE\n";
    assert_eq!(answers(&format!("INFO timeout_turn 0\nRECTSTART 20,12\n{four}")), ["OK", "4,7"]);
    assert_eq!(answers("INFO win_length 3\nSTART 9\nBOARD\n0,0,1\n1,0,1\nDONE\n"), ["OK", "2,0"]);
    let dead_draw = "BOARD\n1,1,1\n1,0,1\n0,2,1\n2,1,1\n0,0,2\n1,2,2\n2,0,2\n0,1,2\nDONE\n";
    assert_eq!(answers(&format!("START 3\n{dead_draw}")), ["OK", "2,2"]);
}

#[test]
fn it_refuses_what_it_cannot_do_and_carries_on() {
    let dialogue = "BEGIN\nSTART 101\nSTART 15\nTURN 15,0\nDANCE\nINFO rule 2\nBEGIN\nINFO rule 0\nINFO whatever 1\nBOARD\njunk\nDONE\nBEGIN\nTURN 7,7\n";
    let words: Vec<String> =
        answers(dialogue).iter().map(|line| line.split(' ').next().unwrap().to_owned()).collect();
    assert_eq!(
        words,
        ["ERROR", "ERROR", "OK", "ERROR", "UNKNOWN", "ERROR", "ERROR", "7,7", "ERROR"]
    );
}

#[test]
fn named_pbrain_it_is_a_bot_without_arguments() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let bot = folder.path().join(format!("pbrain-dfa{}", std::env::consts::EXE_SUFFIX));
    std::fs::hard_link(ENGINE, &bot).unwrap();
    run(bot.to_str().unwrap(), "", "ABOUT\n").says("name=\"tictactoe-dfa\", version=");
}

#[test]
fn info_gets_no_answer_and_a_block_gets_one() {
    let dialogue = b"START 3\nINFO folder C:\\Pl\xe1n\nSWAP2BOARD\n1,1\n0,0\nDONE\nyxblock\n1,1\ndone\nBEGIN\n";
    let refusal = "ERROR Swap2 is for five in a row, as in gomoku, not for 3x3, 3 in a row";
    let expected = format!("OK\n{refusal}\nUNKNOWN command 'yxblock'\n1,1\n");
    assert_eq!(engine("gomocup", dialogue).out, expected);
}
