//! The game behind the screen: what commands do to it, and the searches that run meanwhile.

use std::time::Instant;

use anyhow::Result;
use tictactoe_dfa::playing::{
    Act, Choice, Concession, Forfeit, Move, Seat, Session, Source, Swap2,
};
use tictactoe_dfa::{Analysis, Cell, Game, Mark};

use super::task::{Inquiry, Task};
use crate::series::Series;
use crate::view::words;

/// A computer's turn in progress.
struct Turn {
    task: Task<Result<Act, Forfeit>>,
    started: Instant,
    /// Whether the game has changed since, so that the move is of no use.
    is_stale: bool,
    /// An outside program has to be heard out, or its next answer would be this one.
    can_stop: bool,
}

pub struct State {
    pub series: Series,
    pub session: Session,
    /// The latest news, for the foot of the screen.
    pub message: String,
    pub is_tinted: bool,
    pub is_paused: bool,
    turn: Option<Turn>,
    hint: Option<Inquiry<Option<(Cell, String)>>>,
    values: Option<Inquiry<Analysis>>,
}

/// What has come in from the searches.
pub enum News {
    Moved,
    Hint(Cell),
    Values,
}

impl State {
    pub fn new(mut series: Series) -> Result<State> {
        let session = series.next_game(None)?;
        let mut state = State {
            series,
            session,
            message: String::new(),
            is_tinted: false,
            is_paused: false,
            turn: None,
            hint: None,
            values: None,
        };
        state.announce();
        Ok(state)
    }

    pub fn play_again(&mut self) -> Result<()> {
        self.session = self.series.next_game(Some(&self.session))?;
        self.is_paused = false;
        self.announce();
        Ok(())
    }

    fn announce(&mut self) {
        let promise =
            |mark| self.session.guarantee(mark).map(|promise| format!("{mark} {promise}. "));
        let promises: String = Mark::BOTH.into_iter().filter_map(promise).collect();
        let start = words::who_starts(self.session.game(), self.series.was_drawn);
        let notes: String = self.series.notes.iter().map(|note| format!("{note} ")).collect();
        self.changed(format!("{notes}{promises}{start}"));
    }

    pub fn is_over(&self) -> bool {
        self.session.outcome().is_some()
    }

    pub fn is_persons_turn(&self) -> bool {
        !self.is_over() && self.session.is_human(self.session.actor())
    }

    /// The person at the keyboard: of two, the one to move.
    fn person(&self) -> Option<Mark> {
        let mover = self.session.actor();
        [mover, mover.other()].into_iter().find(|&mark| self.session.is_human(mark))
    }

    /// The person who has an unfinished game to give up or to leave.
    pub fn person_in_play(&self) -> Option<Mark> {
        self.person().filter(|_| !self.is_over())
    }

    pub fn values(&self) -> Option<&Analysis> {
        self.values.as_ref().filter(|_| self.is_tinted)?.answer()
    }

    pub fn play(&mut self, cell: Cell) {
        self.in_persons_turn(|session| {
            session.play(cell)?;
            Ok(words::played(session, cell))
        });
    }

    pub fn choose(&mut self, choice: Choice) {
        self.in_persons_turn(|session| {
            let (mark, first) = (session.actor(), session.game().first());
            session.choose(choice)?;
            Ok(words::chose(session.game(), mark, choice, first))
        });
    }

    /// `act` gives the news of what it did.
    fn in_persons_turn(&mut self, act: impl FnOnce(&mut Session) -> Result<String>) {
        if !self.is_persons_turn() {
            self.message = format!("it is {}'s turn", self.session.actor());
            return;
        }
        match act(&mut self.session) {
            Ok(news) => self.changed(news),
            Err(cause) => self.message = cause.to_string(),
        }
    }

    pub fn rewind(&mut self, is_undo: bool) {
        if !(if is_undo { self.session.undo() } else { self.session.redo() }) {
            let nothing = if is_undo { words::NOTHING_TO_UNDO } else { words::NOTHING_TO_REDO };
            self.message = nothing.to_owned();
            return;
        }
        // Two computers would play the move again at once.
        self.is_paused |= self.person().is_none();
        self.changed(words::rewound(self.session.game(), if is_undo { "undo" } else { "redo" }));
    }

    pub fn go_back(&mut self, left: usize) {
        match self.session.go_back(left) {
            true => {
                self.changed(words::rewound(self.session.game(), "undo") + " The game is kept.")
            }
            false => self.message = words::NOTHING_TO_UNDO.to_owned(),
        }
    }

    pub fn switch(&mut self) {
        match self.session.switch() {
            true => self.changed(words::rewound(self.session.game(), "variation")),
            false => self.message = words::NO_VARIATION.to_owned(),
        }
    }

    pub fn resign(&mut self) {
        if let Some(mark) = self.person_in_play() {
            self.session.concede(Concession::Resigned(mark));
            self.changed(String::new());
        }
    }

    pub fn ask_hint(&mut self) -> Result<()> {
        if self.can_analyse() {
            let (game, limits) = (self.session.game(), &self.series.arrangement.settings.limits);
            self.hint = Some(Inquiry::start(game, limits, Game::hint)?);
        }
        self.message = match self.hint {
            Some(_) => "Looking for a hint...".to_owned(),
            None if self.session.duty().is_some() => words::HINT_IS_FOR_LATER.to_owned(),
            None => "a hint is for your own turn".to_owned(),
        };
        Ok(())
    }

    /// Analysis must not take the processor from a computer that is on the clock.
    pub fn can_analyse(&self) -> bool {
        let is_idle = self.is_persons_turn() || (self.is_paused && !self.is_over());
        is_idle && self.session.duty().is_none()
    }

    /// Drops what was worked out for the position before, and tells of the new one.
    fn changed(&mut self, message: String) {
        (self.hint, self.values, self.message) = (None, None, message);
        if let Some(turn) = &mut self.turn {
            turn.is_stale = true;
            if turn.can_stop {
                self.series.arrangement.settings.limits.cancel();
            }
        }
        if self.is_over() {
            let lesson = words::lesson(&self.session);
            self.message =
                format!("{} {}", words::ending(&self.session), lesson.unwrap_or_default());
        }
        if let Err(cause) = self.series.keep(&self.session) {
            self.message = format!("{cause}. {}", self.message);
        }
    }

    /// Takes in a search that has finished, or else starts those that are due.
    pub fn poll(&mut self) -> Result<Option<News>> {
        if self.poll_turn()? {
            return Ok(Some(News::Moved));
        }
        if let Some(hint) = &mut self.hint
            && hint.poll()?
            && let Some(Some(hint)) = hint.answer()
        {
            self.message = words::hint(self.session.game().labels(), hint);
            return Ok(Some(News::Hint(hint.0)));
        }
        if self.values.is_none() && self.is_tinted && self.can_analyse() {
            let (game, limits) = (self.session.game(), &self.series.arrangement.settings.limits);
            self.values = Some(Inquiry::start(game, limits, Game::analyze)?);
        }
        let has_values = self.values.as_mut().map_or(Ok(false), Inquiry::poll)?;
        Ok(has_values.then_some(News::Values))
    }

    /// Returns whether a computer has moved or forfeited.
    fn poll_turn(&mut self) -> Result<bool> {
        let (mark, arrangement) = (self.session.actor(), &self.series.arrangement);
        if self.turn.is_none()
            && !self.is_paused
            && let Some(thinker) = self.session.thinker()
        {
            self.turn = Some(Turn {
                task: Task::start(move || thinker.think())?,
                started: Instant::now(),
                is_stale: false,
                can_stop: matches!(self.session.seat(mark), Seat::Computer(_)),
            });
        }
        let is_due = |turn: &Turn| !self.is_paused && turn.started.elapsed() >= arrangement.pace;
        let ready =
            self.turn.take_if(|turn| turn.task.is_done() && (turn.is_stale || is_due(turn)));
        let Some(turn) = ready else { return Ok(false) };
        arrangement.settings.limits.resume();
        let thought = turn.task.finish()?;
        if turn.is_stale {
            return Ok(false);
        }
        // The opening words stay up when the computer starts at once, and so does a choice of sides.
        let stones = self.session.record().swap2.map_or(0, Swap2::stones);
        let is_opening = self.session.game().history().len() == stones;
        let mut message = if is_opening { format!("{} ", self.message) } else { String::new() };
        let first = self.session.game().first();
        match self.session.accept(thought) {
            Some(Act::Move(Move { cell, source })) => {
                if source == Source::Gap {
                    message = words::gap(mark) + " ";
                }
                message += &words::played(&self.session, cell);
            }
            Some(Act::Choose(choice)) => {
                message = words::chose(self.session.game(), mark, choice, first)
            }
            None => {}
        }
        self.changed(message);
        Ok(true)
    }
}
