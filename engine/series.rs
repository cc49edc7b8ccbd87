//! Game after game between the same seats: who starts, the score, and `--save`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use tictactoe_dfa::playing::{First, RecordError, Seat, Session, Settings, Swap2, Tally};
use tictactoe_dfa::{Game, Mark, Record};

use crate::view::words;

pub struct Arrangement {
    pub seats: [Seat; 2],
    pub settings: Settings,
    /// `None` for X and then each side in turn.
    pub first: Option<First>,
    pub swap2: bool,
    pub random: fastrand::Rng,
    /// The least time that a computer's move takes.
    pub pace: Duration,
    pub save: Option<PathBuf>,
    /// The game to begin with.
    pub resume: Option<Record>,
}

pub struct Series {
    empty: Game,
    pub arrangement: Arrangement,
    /// Of the games before the present one.
    earlier: Tally,
    started: u64,
    /// Where `--save` keeps the present game.
    file: Option<PathBuf>,
    /// The present game as it began, until it changes.
    untouched: Option<Record>,
    /// What the players should know about the present game.
    pub notes: Vec<String>,
    /// Whether a draw of lots decided who starts the present game.
    pub was_drawn: bool,
}

impl Series {
    pub fn new(empty: Game, arrangement: Arrangement) -> Series {
        let file = arrangement.save.clone();
        Series {
            empty,
            arrangement,
            earlier: Tally::default(),
            started: 0,
            file,
            untouched: None,
            notes: Vec::new(),
            was_drawn: false,
        }
    }

    /// Starts the first game, or the one after `finished`.
    pub fn next_game(&mut self, finished: Option<&Session>) -> Result<Session> {
        self.earlier = finished.map_or(self.earlier, |session| self.score(session));
        let (arrangement, in_turn) = (&mut self.arrangement, Mark::BOTH[self.started as usize % 2]);
        let record = arrangement.resume.take();
        self.was_drawn = record.is_none() && arrangement.first == Some(First::Random);
        let play_out = self.empty.is_played_out();
        let game = match (&record, arrangement.first) {
            (Some(record), _) => record
                .game()
                .with_play_out(play_out)
                .with_rows_from(self.empty.labels().rows_from()),
            (None, Some(first)) => {
                self.empty.restarted(first.draw(&mut arrangement.random), play_out)
            }
            (None, None) => self.empty.restarted(in_turn, play_out),
        };
        let settings = Settings {
            limits: arrangement.settings.limits.clone().seed(arrangement.random.u64(..)),
            ..arrangement.settings.clone()
        };
        let fresh = arrangement.swap2.then(|| Swap2::new(game.first()));
        let swap2 = record.as_ref().map_or(fresh, |record| record.swap2);
        let mut session =
            Session::new(game, arrangement.seats.clone(), &settings)?.with_swap2(swap2);
        if let Some(ended) = record.as_ref().and_then(|record| record.concession.clone()) {
            session.concede(ended);
        }
        session.remarks = record.iter().flat_map(|record| record.remarks.clone()).collect();
        self.notes = words::notes(&session, record.as_ref(), arrangement.save.is_some());
        if finished.is_some() {
            self.file = arrangement.save.as_deref().and_then(unused_name_beside);
        }
        self.started += 1;
        self.untouched = Some(session.record());
        Ok(session)
    }

    /// The score, with the present game if that is over.
    pub fn score(&self, session: &Session) -> Tally {
        let mut tally = self.earlier;
        session.outcome().into_iter().for_each(|outcome| tally.add(outcome));
        tally
    }

    /// Brings the present game's `--save` file up to date. Starting the engine replaces no file.
    pub fn keep(&mut self, session: &Session) -> Result<(), RecordError> {
        let record = session.record();
        self.untouched.take_if(|began| *began != record);
        let due = self.file.as_ref().filter(|path| self.untouched.is_none() || !path.exists());
        due.map_or(Ok(()), |path| record.save(path))
    }
}

/// The first of `game-2.txt`, `game-3.txt` and so on that would replace no file.
fn unused_name_beside(path: &Path) -> Option<PathBuf> {
    let numbered = |number: u64| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        path.extension().into_iter().for_each(|extension| name.extend([".".as_ref(), extension]));
        path.with_file_name(name)
    };
    (2..).map(numbered).find(|name| !name.exists())
}
