//! Signs of life on stderr from a search whose end cannot be foreseen.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, mpsc};
use std::time::{Duration, Instant};

use indicatif::{FormattedDuration, ProgressBar, ProgressFinish};
use tictactoe_dfa::internal::system::budget::Budget;

use super::output::grouped;

const BEAT: Duration = Duration::from_millis(500);
/// Away from a terminal, only one beat in so many gets a line.
const BEATS_A_LINE: u32 = 10;

/// Runs `work`, which may hand over a note to be shown beside the time and the nodes.
pub fn with_pulse<T>(budget: &Budget, work: impl FnOnce(&(dyn Fn(String) + Sync)) -> T) -> T {
    let (started, note) = (Instant::now(), Mutex::new(String::new()));
    let (running, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let note = &note;
        let beat = move || {
            let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
            let is_running =
                |_: &u32| ended.recv_timeout(BEAT) == Err(mpsc::RecvTimeoutError::Timeout);
            for beat in (0..).take_while(is_running) {
                let (time, nodes) =
                    (FormattedDuration(started.elapsed()), grouped(budget.stop.nodes()));
                let note = note.lock().map(|note| note.clone()).unwrap_or_default();
                let message = format!("proving: {time}, {nodes} nodes{note}");
                if io::stderr().is_terminal() {
                    spinner.set_message(message);
                } else if beat % BEATS_A_LINE == 1 {
                    let _ = writeln!(io::stderr(), "{message}");
                }
            }
        };
        // Without a thread to spare, the work is done in silence.
        let _ = std::thread::Builder::new().spawn_scoped(scope, beat);
        let _running = running;
        work(&|new| note.lock().into_iter().for_each(|mut note| *note = format!(", {new}")))
    })
}
