//! One game between two seats: turns, undo, redo and variations, resigning and forfeits.
//! Line mode, full screen and matches all drive this.

use std::io;
use std::sync::{Arc, Mutex, PoisonError};

use super::players::{Player, Tables};
use super::{
    Act, Choice, Concession, Duty, Forfeit, Guarantee, Record, Remark, Seat, Settings, Swap2,
};
use crate::automaton::{Step, Walk};
use crate::game::{Cell, Game, IllegalMove, InputError, Mark, Outcome};

type SharedPlayer = Arc<Mutex<Player>>;

/// One game between two seats.
pub struct Session {
    game: Game,
    seats: [Seat; 2],
    players: [Option<SharedPlayer>; 2],
    /// The players' tables, which can be read while they think.
    tables: [Option<Tables>; 2],
    /// The moves taken back, the next to be redone last.
    undone: Vec<Cell>,
    /// The lines of play that were left for another, each from the start.
    variations: Vec<Vec<Cell>>,
    concession: Option<Concession>,
    swap2: Option<Swap2>,
    /// Those of the record that the game was resumed from, to be saved with it again.
    pub remarks: Vec<Remark>,
}

/// A computer's turn, which may be thought about on another thread.
pub struct Thinker {
    player: SharedPlayer,
    game: Game,
    duty: Option<Duty>,
}

impl Thinker {
    pub fn think(self) -> Result<Act, Forfeit> {
        self.player.lock().unwrap_or_else(PoisonError::into_inner).act(&self.game, self.duty)
    }
}

impl Session {
    /// Seats the players, X's first. Fails if an outside program cannot be started.
    pub fn new(game: Game, seats: [Seat; 2], settings: &Settings) -> io::Result<Session> {
        let mut seeds = fastrand::Rng::with_seed(settings.limits.seed);
        let computers = seats.iter().filter(|seat| matches!(seat, Seat::Computer(_))).count();
        let limits = settings.limits.bounded().shared_by(computers);
        let mut seat = |seat: &Seat| {
            let settings =
                Settings { limits: limits.clone().seed(seeds.u64(..)), ..settings.clone() };
            match seat {
                Seat::Human => Ok(None),
                Seat::Computer(level) => Ok(Some(Player::with_settings(&game, *level, &settings))),
                Seat::Exec(command) => Player::outside(&game, command, &settings).map(Some),
            }
        };
        let players = [seat(&seats[0])?, seat(&seats[1])?];
        let tables = players.each_ref().map(|player| player.as_ref()?.tables().cloned());
        let players = players.map(|player| player.map(|player| Arc::new(Mutex::new(player))));
        let (undone, variations, concession, swap2, remarks) = Default::default();
        Ok(Session { game, seats, players, tables, undone, variations, concession, swap2, remarks })
    }

    /// The same game, opened by Swap2 if that is given.
    #[must_use]
    pub fn with_swap2(self, swap2: Option<Swap2>) -> Session {
        Session { swap2: swap2.map(|swap2| swap2.at(self.game.history().len())), ..self }
    }

    /// What the opening asks of [`Session::actor`], until the sides are chosen.
    pub fn duty(&self) -> Option<Duty> {
        self.swap2?.duty(self.game.history().len()).map(|(_, duty)| duty)
    }

    /// Whose turn it is. In Swap2 that need not be the side whose stone comes next.
    pub fn actor(&self) -> Mark {
        let duty = self.swap2.and_then(|swap2| swap2.duty(self.game.history().len()));
        duty.map_or(self.game.to_move(), |(mark, _)| mark)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn seat(&self, mark: Mark) -> &Seat {
        &self.seats[mark.index()]
    }

    pub fn is_human(&self, mark: Mark) -> bool {
        *self.seat(mark) == Seat::Human
    }

    pub fn concession(&self) -> Option<&Concession> {
        self.concession.as_ref()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.concession.as_ref().map(Concession::outcome).or_else(|| self.game.outcome())
    }

    /// What the player of `mark` promises from the present position. Waits while it thinks.
    pub fn guarantee(&self, mark: Mark) -> Option<Guarantee> {
        let player = self.players[mark.index()].as_ref().filter(|_| self.outcome().is_none());
        let promise = player?.lock().ok()?.promise(&self.game, mark);
        promise.map(|promise| if self.duty().is_some() { Guarantee::BestEffort } else { promise })
    }

    pub fn has_table(&self, mark: Mark) -> bool {
        self.tables[mark.index()].is_some()
    }

    /// Whether the player of `mark` has a table, but only for the other starting order.
    pub fn lacks_automaton(&self, mark: Mark) -> bool {
        let first = Walk::first_for(mark, self.game.first());
        self.tables[mark.index()].as_ref().is_some_and(|tables| tables.lacks(first))
    }

    /// Where the automaton of the player of `mark` stands, while the game follows one.
    pub fn step(&self, mark: Mark) -> Option<Step> {
        self.tables[mark.index()].as_ref()?.step(self.game.position()?, mark)
    }

    /// The computer whose turn it is; `None` if it is a person's, or the game is over.
    pub fn thinker(&self) -> Option<Thinker> {
        let player = self.players[self.actor().index()].clone()?;
        self.outcome().is_none().then(|| Thinker {
            player,
            game: self.game.clone(),
            duty: self.duty(),
        })
    }

    /// Plays what a [`Thinker`] came up with. Anything but a legal move forfeits the game.
    pub fn accept(&mut self, thought: Result<Act, Forfeit>) -> Option<Act> {
        let mark = self.actor();
        let done = thought.and_then(|act| {
            match act {
                Act::Move(found) => self.play(found.cell)?,
                Act::Choose(choice) => {
                    self.choose(choice).map_err(|why| Forfeit(why.to_string()))?
                }
            }
            Ok(act)
        });
        done.map_err(|forfeit| self.concede(Concession::Forfeited(mark, forfeit))).ok()
    }

    /// Makes the choice that Swap2 asks for.
    pub fn choose(&mut self, choice: Choice) -> Result<(), InputError> {
        let swap2 = self.swap2.as_mut().filter(|_| self.concession.is_none());
        swap2
            .ok_or_else(|| InputError::new("there is no side to choose now"))?
            .choose(&mut self.game, choice)?;
        // Nothing goes back past a choice.
        (self.undone, self.variations) = Default::default();
        Ok(())
    }

    /// Plays a move for the side to move.
    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        if self.concession.is_some() {
            return Err(IllegalMove::GameOver);
        } else if let Some(Duty::Choose { .. }) = self.duty() {
            return Err(IllegalMove::SideUnchosen);
        }
        let left = self.undone.last().is_some_and(|&next| next != cell).then(|| self.line());
        self.game.play(cell)?;
        self.undone.pop();
        if let Some(line) = left {
            self.undone.clear();
            self.keep(line);
        }
        Ok(())
    }

    /// The moves that were played, and then those that can be redone.
    fn line(&self) -> Vec<Cell> {
        self.game.history().iter().chain(self.undone.iter().rev()).copied().collect()
    }

    fn keep(&mut self, line: Vec<Cell>) {
        self.variations.retain(|kept| !line.starts_with(kept));
        self.variations.push(line);
    }

    /// The lines of play that were left for another, each from the start.
    pub fn variations(&self) -> &[Vec<Cell>] {
        &self.variations
    }

    /// Takes up the oldest variation in place of this line, and returns whether there was one.
    pub fn switch(&mut self) -> bool {
        if self.variations.is_empty() {
            return false;
        }
        let other = self.variations.remove(0);
        self.keep(self.line());
        (self.game, self.undone, self.concession) = (self.game.rewound(), Vec::new(), None);
        other.into_iter().all(|cell| self.game.play(cell).is_ok())
    }

    pub fn concede(&mut self, concession: Concession) {
        if self.outcome().is_none() {
            self.concession = Some(concession);
        }
    }

    /// Goes back to a person's last turn, and returns whether there was one.
    /// Between two computers it goes back one move.
    pub fn undo(&mut self) -> bool {
        if matches!(self.concession.take(), Some(Concession::Resigned(_) | Concession::Drawn)) {
            return true;
        }
        let turn = (0..self.game.history().len()).rfind(|&ply| self.stops_at(ply));
        turn.is_some_and(|turn| self.go_back(turn))
    }

    /// Takes moves back until so many are left, and returns whether it may. They can be redone.
    pub fn go_back(&mut self, left: usize) -> bool {
        let plies = self.game.history().len();
        let may = self.swap2.is_none_or(|swap2| swap2.fixed_plies(plies) <= left);
        if may {
            self.concession = None;
            self.undone.extend((left..plies).filter_map(|_| self.game.undo()));
        }
        may
    }

    /// Plays again what [`Session::undo`] took back, and returns whether there was anything.
    pub fn redo(&mut self) -> bool {
        let before = self.undone.len();
        while let Some(cell) = self.undone.pop_if(|_| self.concession.is_none()) {
            if self.game.play(cell).is_err() || self.stops_at(self.game.history().len()) {
                break;
            }
        }
        self.undone.len() < before
    }

    fn stops_at(&self, ply: usize) -> bool {
        let duty = self.swap2.and_then(|swap2| swap2.duty(ply));
        let mark = duty.map_or(self.game.mover_at(ply), |(mark, _)| mark);
        self.is_human(mark) || !self.is_human(mark.other())
    }

    pub fn record(&self) -> Record {
        let record = Record::of(&self.game, self.seats.clone().map(Some), self.concession.clone());
        let mut record = Record { remarks: self.remarks.clone(), swap2: self.swap2, ..record };
        self.variations.iter().for_each(|moves| record.add_variation(moves));
        record
    }
}
