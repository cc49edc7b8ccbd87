//! Taking the terminal over, and giving it back however the program ends.

use std::io::{self, Stdout};

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};

pub type Screen = Terminal<CrosstermBackend<Stdout>>;

/// Runs `work` on the full screen.
pub fn with_screen<T>(work: impl FnOnce(&mut Screen) -> T) -> io::Result<T> {
    // A panic's message would vanish with the alternate screen, so leave that first.
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        report(panic);
    }));
    let result = enter().map(|mut screen| work(&mut screen));
    restore();
    result
}

fn enter() -> io::Result<Screen> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
    Terminal::new(CrosstermBackend::new(io::stdout()))
}

/// Errors are dropped: a terminal that has gone away needs no restoring.
pub fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}
