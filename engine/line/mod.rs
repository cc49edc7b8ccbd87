//! Line mode: the game as a conversation, with a person in words or with a program in JSON.

mod console;
mod narrator;

use std::time::Instant;

use anyhow::Result;
pub use console::Console;
pub use narrator::Narrator;
use tictactoe_dfa::Mark;
use tictactoe_dfa::playing::{Act, Concession, Move, Session, Source};

use crate::cli::interrupt;
use crate::command::Command;
use crate::series::Series;
use crate::view::review::summary;
use crate::view::words;
use crate::{command, review};

/// What follows a turn.
#[derive(PartialEq)]
enum Next {
    GoOn,
    NewGame,
    Leave,
}

struct LineMode {
    series: Series,
    session: Session,

    narrator: Narrator,
}

pub fn run(mut series: Series, console: Console, json: bool, trace: bool) -> Result<()> {
    interrupt::exit_cleanly(|| ());
    let session = series.next_game(None)?;

    let mut mode = LineMode { series, session, narrator: Narrator::new(console, json, trace) };
    while mode.play_game()? == Next::NewGame {
        mode.session = mode.series.next_game(Some(&mode.session))?;
    }
    Ok(())
}

impl LineMode {
    fn play_game(&mut self) -> Result<Next> {
        self.narrator.start(&self.session, &self.series)?;
        loop {
            // A full disk must not end the game; the next move tries again.
            if let Err(cause) = self.series.keep(&self.session) {
                self.narrator.error(&cause.to_string())?;
            }
            let next = match self.session.thinker() {
                Some(thinker) => {
                    let (started, thought) = (Instant::now(), thinker.think());
                    std::thread::sleep(
                        self.series.arrangement.pace.saturating_sub(started.elapsed()),
                    );
                    let before = [self.session.actor(), self.session.game().first()];
                    if let Some(act) = self.session.accept(thought) {
                        self.narrator.acted(&self.session, act, before)?;
                    }
                    Next::GoOn
                }
                None if self.session.outcome().is_some() => self.finish()?,
                None => self.listen()?,
            };
            if next != Next::GoOn {
                return Ok(next);
            }
        }
    }

    fn finish(&mut self) -> Result<Next> {
        let lesson = words::lesson(&self.session);
        self.narrator.end(&self.session, lesson)?;
        if self.narrator.is_json()
            || !Mark::BOTH.into_iter().any(|mark| self.session.is_human(mark))
        {
            return Ok(Next::Leave);
        }
        self.narrator.say(&words::score(&self.session, self.series.score(&self.session)))?;
        if words::beaten_person(&self.session).is_some() {
            self.narrator.say("Type review to go through the game move by move.")?;
        }
        self.listen()
    }

    /// Takes commands until one changes the game.
    fn listen(&mut self) -> Result<Next> {
        loop {
            let Some(typed) = self.narrator.prompt(&self.session)? else { return Ok(Next::Leave) };
            let command = typed.map_err(|cause| cause.to_string());
            match command.and_then(|typed| command::parse(self.session.game().labels(), &typed)) {
                Ok(command) => {
                    if let Some(next) = self.obey(command)? {
                        return Ok(next);
                    }
                }
                Err(_) if self.session.outcome().is_some() => {
                    self.narrator.error(words::PLAY_AGAIN_CHOICES)?
                }
                Err(cause) => self.narrator.error(&cause)?,
            }
        }
    }

    /// `None` if the same turn is to be asked again.
    fn obey(&mut self, command: Command) -> Result<Option<Next>> {
        let LineMode { session, narrator, series } = self;
        let is_over = session.outcome().is_some();
        match command {
            Command::Quit => return Ok(Some(Next::Leave)),
            Command::Nothing | Command::Yes if is_over => return Ok(Some(Next::NewGame)),
            Command::No if is_over => return Ok(Some(Next::Leave)),
            Command::Move(_) | Command::Hint | Command::Resign if is_over => {
                narrator.error(words::PLAY_AGAIN_CHOICES)?
            }
            Command::Nothing => {}
            Command::Yes | Command::No => {
                narrator.error("the game is not over; type a move, or help")?
            }
            Command::Move(cell) => match session.play(cell) {
                Ok(()) => {
                    return narrator
                        .moved(session, Move { cell, source: Source::Human })
                        .map(|()| Some(Next::GoOn));
                }
                Err(cause) => narrator.error(&cause.to_string())?,
            },
            Command::Choose(choice) => {
                let before = [session.actor(), session.game().first()];
                match session.choose(choice) {
                    Ok(()) => {
                        narrator.acted(session, Act::Choose(choice), before)?;
                        return Ok(Some(Next::GoOn));
                    }
                    Err(cause) => narrator.error(&cause.to_string())?,
                }
            }
            Command::Hint if session.duty().is_some() => {
                narrator.error(words::HINT_IS_FOR_LATER)?
            }
            Command::Undo if session.undo() => {
                return narrator.rewound(session, "undo").map(|()| Some(Next::GoOn));
            }
            Command::Redo if session.redo() => {
                return narrator.rewound(session, "redo").map(|()| Some(Next::GoOn));
            }
            Command::Variation if session.switch() => {
                return narrator.rewound(session, "variation").map(|()| Some(Next::GoOn));
            }
            Command::Variation => narrator.error(words::NO_VARIATION)?,
            Command::Undo => narrator.error(words::NOTHING_TO_UNDO)?,
            Command::Redo => narrator.error(words::NOTHING_TO_REDO)?,
            Command::Hint => {
                let hint = session.game().hint(&series.arrangement.settings.limits);
                hint.into_iter()
                    .try_for_each(|hint| narrator.hint(session.game().labels(), hint))?;
            }
            Command::Review => {
                let limits = review::brief(&series.arrangement.settings.limits);
                let moves = review::with_progress(session.game(), &limits);
                narrator.say(&summary(session.game(), &moves))?
            }
            Command::Save(path) => match session.record().save(&path) {
                Ok(()) => narrator.saved(&path)?,
                Err(cause) => narrator.error(&cause.to_string())?,
            },
            Command::Board => narrator.board(session.game())?,
            Command::View(cell) => {
                narrator.look(session.game(), |window, grid| window.centre_on(grid, cell))?
            }
            Command::Pan(right, down) => {
                narrator.look(session.game(), |window, grid| window.pan(grid, right, down))?
            }
            Command::Help => narrator.help()?,
            Command::Resign => {
                session.concede(Concession::Resigned(session.actor()));
                return Ok(Some(Next::GoOn));
            }
        }
        Ok(None)
    }
}
