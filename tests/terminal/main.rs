//! The engine on a pseudo-terminal.
#![cfg(unix)]

mod full_screen;
mod line;
mod pty;
mod restoring;
