//! Progress of a long job on stderr: a bar on a terminal, an occasional line elsewhere.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

const STEPS: f64 = 1000.0;
/// Shorter jobs show nothing.
const QUIET: Duration = Duration::from_millis(400);
const BETWEEN_LINES: Duration = Duration::from_secs(5);

pub struct Progress {
    label: &'static str,
    started: Instant,
    bar: Option<ProgressBar>,
    next_line: Mutex<Duration>,
}

impl Progress {
    pub fn new(label: &'static str) -> Progress {
        let style = ProgressStyle::with_template("{bar:30} {msg}");
        let bar = style.ok().filter(|_| io::stderr().is_terminal()).map(|style| {
            ProgressBar::new(STEPS as u64).with_style(style).with_finish(ProgressFinish::AndClear)
        });
        Progress { label, started: Instant::now(), bar, next_line: Mutex::new(QUIET) }
    }

    /// Reports the share of the work that is done, from 0 to 1.
    pub fn set(&self, done: f64) {
        let elapsed = self.started.elapsed();
        if elapsed < QUIET || !(1e-6..1.0).contains(&done) {
            return;
        }
        let left = HumanDuration(elapsed.mul_f64((1.0 - done) / done).max(Duration::from_secs(1)));
        let message = format!("{}: {:.0}%, about {left} left", self.label, done * 100.0);
        if let Some(bar) = &self.bar {
            bar.set_position((done * STEPS) as u64);
            bar.set_message(message);
        } else if let Some(mut next) = self.next_line.lock().ok().filter(|next| elapsed >= **next) {
            *next = elapsed + BETWEEN_LINES;
            let _ = writeln!(io::stderr(), "{message}");
        }
    }
}
