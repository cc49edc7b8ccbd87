//! Ctrl-C, or a request to terminate.

use anyhow::{Context, Result};
use tictactoe_dfa::internal::play::outside;

/// The exit code of a program that SIGINT has ended.
const INTERRUPTED: i32 = 130;

/// From now on an interrupt ends the outside programs, runs `clean_up`, and exits.
pub fn exit_cleanly(clean_up: fn()) -> Result<()> {
    ctrlc::set_handler(move || exit(clean_up)).context("cannot listen for Ctrl-C")
}

pub fn exit(clean_up: fn()) -> ! {
    outside::kill_all();
    clean_up();
    std::process::exit(INTERRUPTED)
}
