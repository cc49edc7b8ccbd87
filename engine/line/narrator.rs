//! Telling what happens in a game: each event as a sentence and a board, or as a line of JSON.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use serde_json::{Value as Json, json};
use tictactoe_dfa::files::BadLine;
use tictactoe_dfa::notation::Labels;
use tictactoe_dfa::playing::{Act, Choice, Duty, Move, Session, Source};
use tictactoe_dfa::{Cell, Game, Grid, Mark, Outcome, Step, Variant};

use super::Console;
use crate::cli::output::json_line;
use crate::series::Series;
use crate::view::{Picture, Window, terminal_room, words};

const HELP: &str = "\
A move is a cell's number, from 1 at the top left, or a coordinate such as B2.
  undo, redo   go back to your last turn, and forward again
  variation    go to a line of play that you left
  hint         a good move, and why
  review       the moves so far that threw something away
  save FILE    write a record, which engine --load FILE resumes
  board        show the board again
  view CELL    look there on a large board; or left, right, up, down
  resign       give this game up
  quit         leave
(X) is the last move, [X] the winning line, * a cell open to you,
# a forbidden point.";

pub struct Narrator {
    console: Console,
    json: bool,
    trace: bool,
    window: Option<Window>,
}

impl Narrator {
    pub fn new(console: Console, json: bool, trace: bool) -> Narrator {
        Narrator { console, json, trace, window: None }
    }

    pub fn is_json(&self) -> bool {
        self.json
    }

    /// A sentence for people only.
    pub fn say(&mut self, sentence: &str) -> Result<()> {
        if !self.json {
            writeln!(self.console.out, "{sentence}")?;
        }
        Ok(())
    }

    fn tell(&mut self, event: Json, sentence: &str) -> Result<()> {
        if self.json { Ok(json_line(&mut self.console.out, &event)?) } else { self.say(sentence) }
    }

    pub fn prompt(&mut self, session: &Session) -> Result<Option<Result<String, BadLine>>> {
        if self.json {
            return Ok(self.console.read());
        }
        let prompt = match session.outcome() {
            Some(_) => "Play again? [Y/n] ".to_owned(),
            None => format!("{}: ", words::turn(session)),
        };
        Ok(self.console.ask(&prompt)?)
    }

    pub fn start(&mut self, session: &Session, series: &Series) -> Result<()> {
        let (game, guarantees) = (session.game(), Mark::BOTH.map(|mark| session.guarantee(mark)));
        let mut event = start_event(game);
        let mut sentences = vec![format!("\n{}. {}", game.variant(), words::seating(session))];
        for (mark, guarantee) in Mark::BOTH.into_iter().zip(guarantees) {
            event["players"][mark.to_string()] = json!({
                "player": session.seat(mark).to_string(),
                "guarantee": guarantee.map(|guarantee| guarantee.name()),
                "never_loses": guarantee.is_some_and(|guarantee| guarantee.never_loses()),
                "always_wins": guarantee.is_some_and(|guarantee| guarantee.always_wins()),
            });
            sentences.extend(guarantee.map(|guarantee| format!("{mark} {guarantee}.")));
        }
        sentences.push(words::who_starts(game, series.was_drawn));
        sentences.extend_from_slice(&series.notes);
        event["notes"] = json!(series.notes);
        add_turn(&mut event, session);
        if Mark::BOTH.into_iter().any(|mark| session.is_human(mark)) {
            sentences.push("Type a cell's number or a coordinate such as B2, or help.".to_owned());
        }
        self.window = None;
        self.tell(event, &sentences.join("\n"))?;
        Mark::BOTH
            .into_iter()
            .filter(|&mark| mark != game.to_move())
            .try_for_each(|mark| self.trace(session, mark))?;
        self.board(game)
    }

    pub fn start_replay(&mut self, game: &Game) -> Result<()> {
        self.tell(
            start_event(game),
            &format!("{}. {}", game.variant(), words::who_starts(game, false)),
        )?;
        if game.set_up().is_some() { self.board(game) } else { Ok(()) }
    }

    /// `before` is whose turn it was, and who had the first stone then.
    pub fn acted(&mut self, session: &Session, act: Act, before: [Mark; 2]) -> Result<()> {
        match act {
            Act::Move(played) => self.moved(session, played),
            Act::Choose(choice) => self.chose(session, choice, before),
        }
    }

    fn chose(&mut self, session: &Session, choice: Choice, [mark, first]: [Mark; 2]) -> Result<()> {
        let game = session.game();
        let mut event = json!({"event": "choice", "mark": mark, "choice": choice.name(), "first": game.first()});
        add_turn(&mut event, session);
        self.tell(event, &words::chose(game, mark, choice, first))?;
        if game.first() == first { Ok(()) } else { self.board(game) }
    }

    pub fn moved(&mut self, session: &Session, played: Move) -> Result<()> {
        let (game, mark) = (session.game(), session.game().to_move().other());
        let mut event = json!({"event": "move", "mark": mark, "cell": played.cell, "source": played.source.name()});
        event["state"] = json!(
            session
                .step(mark)
                .filter(|_| played.source == Source::Table)
                .map(|step| step.to.number())
        );
        if played.source == Source::Gap {
            let message = words::gap(mark);
            self.tell(json!({"event": "note", "message": message}), &message)?;
        }
        add_turn(&mut event, session);
        self.tell(event, &words::played(session, played.cell))?;
        let is_in_proof = |step: Step| step.is_free || step.is_improvised;
        if played.source == Source::Table || session.step(mark).is_some_and(is_in_proof) {
            self.trace(session, mark)?;
        }
        if session
            .step(mark.other())
            .is_some_and(|step| step.state.reply.is_none() && !step.is_free)
        {
            self.trace(session, mark.other())?;
        }
        self.board(game)
    }

    fn trace(&mut self, session: &Session, mark: Mark) -> Result<()> {
        let step = session.step(mark).filter(|_| self.trace);
        step.map_or(Ok(()), |step| self.say(&format!("{mark}'s automaton: {}", words::step(step))))
    }

    /// `what` is `undo`, `redo` or `variation`.
    pub fn rewound(&mut self, session: &Session, what: &str) -> Result<()> {
        let game = session.game();
        let state = session.step(game.to_move().other()).map(|step| step.to.number());
        let sentence = words::rewound(game, what);
        self.tell(json!({"event": what, "moves": game.history(), "state": state}), &sentence)?;
        self.trace(session, game.to_move().other())?;
        self.board(game)
    }

    pub fn end(&mut self, session: &Session, lesson: Option<String>) -> Result<()> {
        let result = match session.outcome() {
            Some(Outcome::Win(mark)) => json!(mark),
            _ => json!("draw"),
        };
        let sentence = words::ending(session);
        let mut event = json!({"event": "end", "result": result, "line": session.game().winning_cells(), "message": sentence});
        lesson.iter().for_each(|lesson| event["lesson"] = json!(lesson));
        self.tell(event, &sentence)?;
        lesson.map_or(Ok(()), |lesson| self.say(&lesson))
    }

    pub fn error(&mut self, message: &str) -> Result<()> {
        self.tell(json!({"event": "error", "message": message}), message)
    }

    pub fn hint(&mut self, labels: Labels, hint: (Cell, String)) -> Result<()> {
        self.tell(
            json!({"event": "hint", "cell": hint.0, "message": hint.1}),
            &words::hint(labels, &hint),
        )
    }

    pub fn saved(&mut self, path: &Path) -> Result<()> {
        self.tell(json!({"event": "saved", "file": path.to_string_lossy()}), &words::saved(path))
    }

    pub fn help(&mut self) -> Result<()> {
        self.tell(json!({"event": "help", "message": HELP}), HELP)
    }

    /// Shows the board, or of a large one the part around the play.
    pub fn board(&mut self, game: &Game) -> Result<()> {
        self.look(game, |window, _| window.follow(game))
    }

    /// Shows the board after `aim` has moved the window on it.
    pub fn look(&mut self, game: &Game, aim: impl FnOnce(&mut Window, Grid)) -> Result<()> {
        if self.json {
            return Ok(());
        }
        let mut window = Picture::window(game, terminal_room(), self.window);
        aim(&mut window, game.grid());
        self.window = Some(window);
        writeln!(self.console.out, "\n{}", Picture::of(game, window))?;
        if let Some(part) = window.describe(game.labels()) {
            self.say(&format!("{part}; type left, right, up, down or view CELL."))?;
        }
        Ok(())
    }
}

/// Adds what a program has to know of the next turn, where that is not a plain one.
fn add_turn(event: &mut Json, session: &Session) {
    let forbidden = session.game().forbidden_cells();
    if !forbidden.is_empty() {
        event["forbidden"] = json!(forbidden);
    }
    if let Some(duty) = session.duty() {
        let duty = if let Duty::Place(_) = duty { "place" } else { "choose" };
        event["swap2"] = json!({"mark": session.actor(), "duty": duty});
    }
}

fn start_event(game: &Game) -> Json {
    let (name, rules) = match game.variant() {
        Variant::Line(rules) => ("k-in-a-row", rules.json_fields()),
        Variant::Nested(rules) => {
            let side = rules.grid().width();
            let sizes = [("width", side), ("height", side), ("win", 3)];
            (
                rules.nesting.name(),
                sizes.into_iter().map(|(key, size)| (key.to_owned(), size.into())).collect(),
            )
        }
    };
    let mut event = json!({"event": "start", "first": game.mover_at(0), "game": name});
    rules.into_iter().for_each(|(key, value)| event[key] = value);
    event["moves"] = json!(game.history());
    game.set_up().into_iter().for_each(|board| event["board"] = json!(board.to_string()));
    event
}
