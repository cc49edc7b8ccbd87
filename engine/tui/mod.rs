//! Full-screen mode: events in, frames out.

mod board;
mod input;
mod layout;
mod palette;
mod panel;
mod review;
mod screen;
mod state;
mod task;
mod terminal;

use std::io::Write;
use std::time::Duration;

use anyhow::Result;
use board::BoardView;
use input::Action;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent};
use review::Review;
use screen::{FullScreen, Mode};
use state::{News, State};
use tictactoe_dfa::Cell;
use tictactoe_dfa::playing::kill_all;

use crate::cli::interrupt;
use crate::command::{self, Command};
use crate::series::Series;
use crate::view::words;

/// How long it waits for a key before it looks at the searches again.
const TICK: Duration = Duration::from_millis(15);
const MAX_TYPED: usize = 4096;

pub fn run(series: Series) -> Result<()> {
    interrupt::exit_cleanly(terminal::restore);
    let state = State::new(series)?;
    let board = BoardView::new(state.session.game());
    let mut screen = FullScreen { state, board, mode: Mode::Playing, review: None, shortcut: None };
    let result = terminal::with_screen(|terminal| screen.run(terminal));
    let State { series, session, .. } = screen.state;
    let score = words::score(&session, series.score(&session));
    drop(session);
    // A program that is still thinking is held by its thread.
    kill_all();
    result??;
    Ok(writeln!(std::io::stdout(), "{score}")?)
}

impl FullScreen {
    fn run(&mut self, terminal: &mut terminal::Screen) -> Result<()> {
        // Resizing is heard only from the first poll on, and none may be missed after a frame.
        event::poll(Duration::ZERO)?;
        while self.mode != Mode::Left {
            terminal.draw(|frame| layout::draw(frame, self))?;
            while !(self.hear_searches()? | self.hear_user()?) {}
        }
        Ok(())
    }

    /// Returns whether the screen has to be drawn again.
    fn hear_searches(&mut self) -> Result<bool> {
        if let Some(review) = &mut self.review {
            return review.poll();
        }
        match self.state.poll()? {
            Some(News::Moved) => self.board.follow(self.state.session.game()),
            Some(News::Hint(cell)) => self.board.go_to(cell),
            Some(News::Values) => {}
            None => return Ok(false),
        }
        Ok(true)
    }

    /// Returns whether the screen has to be drawn again.
    fn hear_user(&mut self) -> Result<bool> {
        if !event::poll(TICK)? {
            return Ok(false);
        }
        let action = match event::read()? {
            Event::Key(key) if input::is_interrupt(key) => interrupt::exit(terminal::restore),
            Event::Key(key)
                if key.is_press() && key.code == KeyCode::Enter && self.review.is_some() =>
            {
                self.try_another_move();
                None
            }
            Event::Key(key) if !key.is_release() && self.review.is_some() => {
                self.review.take_if(|review| !review.press(key));
                None
            }
            Event::Key(key) if !key.is_release() => self.press(key),
            Event::Mouse(_) if self.review.is_some() => return Ok(false),
            Event::Mouse(mouse) if self.mode == Mode::Playing => match input::mouse(mouse) {
                None => return Ok(false),
                action => action,
            },
            _ => None,
        };
        action.map_or(Ok(()), |action| self.act(action))?;
        Ok(true)
    }

    /// Leaves the review for the position before the move that it shows.
    fn try_another_move(&mut self) {
        let Some((ply, best)) = self.review.as_ref().and_then(Review::shown_move) else { return };
        self.review = None;
        self.state.go_back(ply - 1);
        self.board.go_to(best);
    }

    /// What a key asks for, once the mode has had its share of it.
    fn press(&mut self, key: KeyEvent) -> Option<Action> {
        let labels = self.state.session.game().labels();
        if let Some(typed) = input::coordinate(labels.grid(), self.shortcut.take(), key) {
            return Some(Action::Type(typed));
        }
        match (std::mem::take(&mut self.mode), key.code) {
            (Mode::Playing, _) => {
                self.shortcut = input::typed(key);
                return input::key(key);
            }
            (Mode::Resigning, _) if input::key(key) == Some(Action::Do(Command::Yes)) => {
                return Some(Action::Do(Command::Resign));
            }
            (Mode::Typing(typed), KeyCode::Enter) => {
                let command = command::parse(labels, &typed);
                return command.map_err(|cause| self.state.message = cause).ok().map(Action::Do);
            }
            (Mode::Typing(mut typed), code) if code != KeyCode::Esc => {
                match code {
                    KeyCode::Backspace => typed.pop().into_iter().for_each(drop),
                    _ => typed.extend(input::typed(key).filter(|_| typed.len() < MAX_TYPED)),
                }
                self.mode = Mode::Typing(typed);
            }
            (Mode::Leaving, _) => match input::key(key)? {
                Action::Do(Command::Yes | Command::Quit) => self.mode = Mode::Left,
                save if input::typed(key) == Some('s') => return Some(save),
                _ => {}
            },
            _ => {}
        }
        None
    }

    fn act(&mut self, action: Action) -> Result<()> {
        match action {
            Action::Do(command) => return self.obey(command),
            Action::Step(right, down) => self.board.step(right, down),
            Action::Choose => self.play(self.board.cursor()),
            Action::Click(place) => {
                self.board.cell_at(place).into_iter().for_each(|c| self.play(c))
            }
            Action::Type(typed) => self.mode = Mode::Typing(typed),
            Action::OfferResignation if self.state.person_in_play().is_none() => {}
            Action::OfferResignation => self.mode = Mode::Resigning,
            Action::Tint => self.state.is_tinted ^= true,
            Action::Pause => self.state.is_paused ^= true,
            Action::PlayAgain => return self.obey(Command::Yes),
        }
        Ok(())
    }

    fn obey(&mut self, command: Command) -> Result<()> {
        let FullScreen { state, board, mode, .. } = self;
        match command {
            Command::Nothing | Command::Board | Command::No => {}
            Command::Move(cell) => self.play(cell),
            Command::Choose(choice) => state.choose(choice),
            Command::Undo | Command::Redo => {
                state.rewind(command == Command::Undo);
                board.follow(state.session.game());
            }
            Command::Variation => {
                state.switch();
                board.follow(state.session.game());
            }
            Command::Hint => state.ask_hint()?,
            Command::Review if state.is_over() || state.can_analyse() => {
                let limits = &state.series.arrangement.settings.limits;
                self.review = Some(Review::start(state.session.game(), limits)?);
            }
            Command::Review => state.message = "a review is for your own turn".to_owned(),
            Command::Save(path) => {
                let saved = state.session.record().save(&path);
                state.message =
                    saved.map_or_else(|cause| cause.to_string(), |()| words::saved(&path));
            }
            Command::View(cell) => board.go_to(cell),
            Command::Pan(right, down) => board.pan(right, down),
            Command::Resign => state.resign(),
            Command::Help => *mode = Mode::Help,
            Command::Quit => {
                let is_at_stake =
                    state.person_in_play().is_some() && state.session.game().history().len() > 1;
                *mode = if is_at_stake { Mode::Leaving } else { Mode::Left };
            }
            Command::Yes if state.is_over() => {
                state.play_again()?;
                *board = BoardView::new(state.session.game());
            }
            Command::Yes => state.message = "this game is not over; g gives it up".to_owned(),
        }
        Ok(())
    }

    fn play(&mut self, cell: Cell) {
        let before = self.state.session.game().history().len();
        self.board.go_to(cell);
        if !self.state.is_over() {
            self.state.play(cell);
        }
        if self.state.session.game().history().len() > before {
            self.board.follow(self.state.session.game());
        }
    }
}
