//! Whatever loads as a proof table must be checked, printed and played without a panic, and
//! must not lose a game if it passes.
#![no_main]

use tictactoe_dfa::checking::{ProofTable, check};
use tictactoe_dfa::exporting::{Export, Format};
use tictactoe_dfa::internal::Cursor;
use tictactoe_dfa::{Claim, Mark, Outcome, Strategy};

/// A fuzzer can neither deflate nor guess a checksum. So the input is also taken as the lists
/// themselves, each behind a byte for its length.
fn sealed(mut input: &[u8]) -> Vec<u8> {
    let mut payload = Vec::new();
    for _ in 0..7 {
        let length = input.split_off_first().map_or(0, |&length| usize::from(length));
        let list = input.split_off(..length.min(input.len())).unwrap_or_default();
        let packed = miniz_oxide::deflate::compress_to_vec(list, 0);
        payload.extend((packed.len() as u32).to_le_bytes().into_iter().chain(packed));
    }
    with_header(2, &payload)
}

fn with_header(format: u8, payload: &[u8]) -> Vec<u8> {
    let (length, checksum) =
        ((payload.len() as u64).to_le_bytes(), crc32fast::hash(payload).to_le_bytes());
    [b"TTTDFA\r\n", &[format, 0, 0, 0][..], &length, &checksum, payload].concat()
}

fn play(table: &ProofTable, first: Mark, dice: &[u8]) -> Option<Outcome> {
    let (mut cursor, mut reply) = Cursor::enter(table, table.entry(first)?);
    let mut board = table.start_position(first);
    for &die in dice.iter().cycle().take(200) {
        let moves = board.legal_moves();
        let any = *moves.get(usize::from(die) % moves.len().max(1))?;
        if board.to_move() == Mark::O {
            board.play(reply.filter(|cell| moves.contains(cell)).unwrap_or(any)).ok()?;
        } else {
            board.play(any).ok()?;
            reply = cursor.step(table, any, &board, Mark::O).reply;
        }
        if board.outcome().is_some() {
            break;
        }
    }
    board.outcome()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let format = input.get(8).copied().unwrap_or(2);
    for file in [with_header(format, input.get(24..).unwrap_or_default()), sealed(input)] {
        let Ok(Strategy::Proof(table)) = Strategy::from_bytes(&file) else { continue };
        for format in [Format::States, Format::Json] {
            let _ =
                Export::new(format, None).write(&table.clone().into(), &mut &mut [0; 1 << 12][..]);
        }
        for (first, verdict) in check(&table).into_iter().flatten() {
            match (verdict, play(&table, first, input)) {
                (Ok(Claim::NeverLoses), outcome) => {
                    assert_ne!(outcome, Some(Outcome::Win(Mark::X)))
                }
                (Ok(_), Some(outcome)) => assert_eq!(outcome, Outcome::Win(Mark::O)),
                _ => {}
            }
        }
    }
});
