//! Whatever loads must verify and export without a panic.
#![no_main]

use tictactoe_dfa::Table;
use tictactoe_dfa::checking::{minimal_state_count, verify};
use tictactoe_dfa::exporting::Export;
use tictactoe_dfa::exporting::Format::*;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let _ = Table::from_bytes(file);
    // A fuzzer cannot guess a checksum, so the payload also gets a header that fits it.
    let payload = file.get(24..).unwrap_or_default();
    let (length, checksum) =
        ((payload.len() as u64).to_le_bytes(), crc32fast::hash(payload).to_le_bytes());
    let format = if file.get(8) == Some(&4) { 4u32 } else { 1 }.to_le_bytes();
    let sealed = [b"TTTDFA\r\n", &format[..], &length, &checksum, payload].concat();
    let Ok(table) = Table::from_bytes(&sealed) else { return };
    let _ = verify(&table);
    assert!(minimal_state_count(&table) <= table.state_count());
    let table = table.into();
    for format in [States, Histories, Transitions, Json, Dot, Jflap, C, Html] {
        let _ = Export::new(format, None).write(&table, &mut &mut [0; 1 << 16][..]);
    }
});
