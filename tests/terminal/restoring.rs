//! However the full screen ends, the terminal is given back. `exit_code` checks that.

use rustix::process::Signal;

use crate::pty::Terminal;

#[path = "../../engine/tui/terminal.rs"]
mod takeover;

fn started() -> Terminal {
    let mut terminal = Terminal::engine("--size 3 --tui");
    assert!(terminal.shows("X to move").screen().alternate_screen());
    terminal
}

#[test]
fn on_quit_ctrl_c_and_termination() {
    assert_eq!(started().press("q").shows("Score: X (you) 0").exit_code(), 0);
    assert_eq!(started().press("\x03").exit_code(), 130);
    assert_eq!(started().signal(Signal::TERM).exit_code(), 130);
}

/// The engine has no known panic, so this test runs itself as a program that has one.
#[test]
fn on_a_panic() {
    const AS_PROGRAM: &str = "restoring::on_a_panic --exact --nocapture --skip as-a-program";
    if std::env::args().any(|word| word == "as-a-program") {
        takeover::with_screen(|_| panic!("on purpose")).unwrap();
    }
    let mut terminal =
        Terminal::start(std::env::current_exe().unwrap().to_str().unwrap(), AS_PROGRAM, "");
    assert_eq!(terminal.exit_code(), 101);
    terminal.shows("on purpose");
}
