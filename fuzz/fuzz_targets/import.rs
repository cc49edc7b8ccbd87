//! Any text, in any of the four formats, gives an error or a table that loads again.
#![no_main]

use tictactoe_dfa::internal::{import};
use tictactoe_dfa::internal::check::{verify};
use tictactoe_dfa::internal::system::{text};
use tictactoe_dfa::{Rules, Table};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if let Ok(imported) = import::read(&text::decode(file), Rules::CLASSIC, None) {
        let _ = verify(&imported.table);
        assert_eq!(Table::from_bytes(&imported.table.to_bytes()), Ok(imported.table));
    }
});
