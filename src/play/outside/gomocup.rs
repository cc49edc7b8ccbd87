//! The manager's side of the Gomocup protocol.

use std::io;
use std::time::{Duration, Instant};

use super::bot::{answered, parse_pairs, place};
use super::process::Process;
use super::{Bot, Launcher, parse_pair};
use crate::game::{Cell, Game, Position, Rules, Variant};
use crate::play::{Choice, Duty, Forfeit, Move};
use crate::system::text;

/// The memory that tournaments allow.
const MAX_MEMORY: u64 = 350 << 20;

/// A tournament bot may print its move before it listens again, and drop what comes meanwhile.
const DEAF_SPELL: Duration = Duration::from_millis(30);

pub struct GomocupBot {
    listens_from: Instant,
    process: Process,
    /// The moves that the bot knows of; `None` until it has been told the board.
    known: Option<Vec<Cell>>,
    /// The move that it was last told to PLAY, which some bots repeat and some do not.
    suggested: Option<(i64, i64)>,
}

impl GomocupBot {
    pub fn start(launcher: &Launcher) -> io::Result<GomocupBot> {
        let process = Process::start(launcher)?;
        Ok(GomocupBot { listens_from: Instant::now(), process, known: None, suggested: None })
    }

    /// A move in a position that it is sent whole, whatever it knows of the game.
    pub fn choose_on_board(&mut self, game: &Game) -> Result<Move, Forfeit> {
        self.request(game, &whole_board(game))
    }

    /// The first answer to a request, in a game that the bot may not know of yet.
    fn ask(&mut self, game: &Game, request: &str) -> Result<String, Forfeit> {
        let Variant::Line(rules) = game.variant() else {
            return Err(Forfeit("its protocol has no nested games".to_owned()));
        };
        if self.known.is_none() {
            self.introduce(rules)?;
        }
        std::thread::sleep(self.listens_from.saturating_duration_since(Instant::now()));
        self.process.ask(format!("INFO time_left {}\r\n{request}\r\n", i32::MAX));
        let mut answer = self.answer_past_complaints()?;
        if self.suggested.take().is_some_and(|echo| parse_pair(&answer) == Some(echo)) {
            answer = self.answer_past_complaints()?;
        }
        if is_gomoku(rules) {
            self.listens_from = Instant::now() + DEAF_SPELL;
        }
        Ok(answer)
    }

    fn request(&mut self, game: &Game, request: &str) -> Result<Move, Forfeit> {
        let (grid, history) = (game.grid(), game.history());
        let answer = self.ask(game, request)?;
        let suggestion = answer
            .split_once(' ')
            .filter(|(word, _)| word.eq_ignore_ascii_case("SUGGEST"))
            .map(|(_, rest)| rest);
        let found = answered(grid, &answer, parse_pair(suggestion.unwrap_or(&answer)), "x,y")?;
        if suggestion.is_some() {
            self.process.send(format!("PLAY {}\r\n", place(grid, found.cell)));
            self.suggested = suggestion.and_then(parse_pair);
        }
        self.known = Some([history, &[found.cell]].concat());
        Ok(found)
    }

    fn introduce(&mut self, rules: Rules) -> Result<(), Forfeit> {
        let start = match (rules.grid().columns(), rules.grid().height()) {
            (width, height) if width == height => format!("START {width}"),
            (width, height) => format!("RECTSTART {width},{height}"),
        };
        self.process.ask(format!("{start}\r\n"));
        let answer = self.answer()?;
        if !answer.eq_ignore_ascii_case("OK") {
            return Err(Forfeit(format!(
                "it answered {} to {start}, not OK",
                text::quote_up_to(&answer, 160)
            )));
        }
        let turn = self.process.turn.as_millis() as u64;
        let mut facts = vec![
            ("timeout_turn", turn),
            ("timeout_match", 0),
            ("max_memory", MAX_MEMORY),
            ("rule", rules.five_rule().code() as u64),
            ("thread_num", 1),
        ];
        // The key is our own, and some bots take the value of an unknown key for a command.
        if !is_gomoku(rules) {
            facts.push(("win_length", rules.win() as u64));
        }
        let mut facts: String =
            facts.iter().map(|(key, value)| format!("INFO {key} {value}\r\n")).collect();
        if !rules.is_plain_or_club() {
            facts.extend(
                rules.settings().iter().map(|(key, value)| format!("INFO game_{key} {value}\r\n")),
            );
        }
        self.process.send(facts);
        // Only now does a bot know how large a table to make.
        self.process.allow_start_up();
        Ok(())
    }

    /// The next line that is not chatter.
    fn answer(&mut self) -> Result<String, Forfeit> {
        loop {
            let line = self.process.read()?;
            if !opens_with(&line, ["MESSAGE", "DEBUG"]) {
                return Ok(line);
            }
        }
    }

    /// The answer to a request for a move. A bot may complain of a line and move all the same,
    /// so a complaint counts only if nothing follows it.
    fn answer_past_complaints(&mut self) -> Result<String, Forfeit> {
        let mut complaint = None;
        loop {
            match (self.answer(), &complaint) {
                (Ok(line), _) if opens_with(&line, ["ERROR", "UNKNOWN"]) => {
                    complaint = Some(text::quote_up_to(&line, 160));
                }
                (Err(reason), Some(complaint)) => {
                    return Err(Forfeit(format!("it answered {complaint}, and then {reason}")));
                }
                (answer, _) => return answer,
            }
        }
    }
}

/// Whether these are the rules that the protocol takes for granted.
fn is_gomoku(rules: Rules) -> bool {
    rules.win() == 5 && Rules::standard(rules.grid()).win() >= 5
}

fn opens_with(line: &str, words: [&str; 2]) -> bool {
    words.iter().any(|word| line.to_ascii_uppercase().starts_with(word))
}

impl Bot for GomocupBot {
    fn choose(&mut self, game: &Game) -> Result<Move, Forfeit> {
        let known = self.known.as_deref().unwrap_or_default();
        let request = match game.history().strip_prefix(known) {
            _ if self.known.is_none() && game.set_up().is_some() => whole_board(game),
            Some([]) if known.is_empty() => "BEGIN".to_owned(),
            Some(&[last]) => format!("TURN {}", place(game.grid(), last)),
            _ => whole_board(game),
        };
        self.request(game, &request)
    }

    fn swap2(&mut self, game: &Game, duty: Duty) -> Result<(Option<Choice>, Vec<Cell>), Forfeit> {
        let grid = game.grid();
        let stones: String =
            game.history().iter().map(|&cell| place(grid, cell) + "\r\n").collect();
        let mut answer = self.ask(game, &format!("SWAP2BOARD\r\n{stones}DONE"))?;
        // Its next request is a whole board.
        self.known = Some(Vec::new());
        // Rapfi passes over stones that have no owner, and so opens anew.
        if !stones.is_empty() && parse_pairs(&answer).is_some_and(|places| places.len() == 3) {
            answer = self.ask(game, &format!("SWAP2{}", whole_board(game)))?;
        }
        let places = parse_pairs(&answer).unwrap_or_default();
        let choice = match (duty, places.len()) {
            (Duty::Place(due), given) if due == given => None,
            (Duty::Choose { .. }, _) if answer.eq_ignore_ascii_case("SWAP") => Some(Choice::Black),
            (Duty::Choose { .. }, 1) => Some(Choice::White),
            (Duty::Choose { may_add: true }, 2) => Some(Choice::TwoMore),
            _ => {
                let (answer, stones) = (text::quote(&answer), game.history().len());
                return Err(Forfeit(format!(
                    "it answered {answer} to SWAP2BOARD with {stones} stones"
                )));
            }
        };
        let cell = |place| Ok(answered(grid, &answer, Some(place), "x,y")?.cell);
        Ok((choice, places.into_iter().map(cell).collect::<Result<_, Forfeit>>()?))
    }

    fn start_again(&mut self) -> Result<(), Forfeit> {
        self.known = None;
        Ok(())
    }

    fn process(&mut self) -> &mut Process {
        &mut self.process
    }
}

/// The marks that were set up, and then the moves whose marks stand, in their order.
fn whole_board(game: &Game) -> String {
    let start = game.rewound();
    let set_up = game.grid().cells().filter(|&cell| start.mark_at(cell).is_some());
    let owner = |cell| if game.mark_at(cell) == Some(game.to_move()) { 1 } else { 2 };
    let stone = |cell| format!("{},{}\r\n", place(game.grid(), cell), owner(cell));
    let moves = game.position().map_or(game.history(), Position::recent_moves);
    let stones: String = set_up.chain(moves.iter().copied()).map(stone).collect();
    format!("BOARD\r\n{stones}DONE")
}

impl Drop for GomocupBot {
    fn drop(&mut self) {
        self.process.send("END\r\n".to_owned());
    }
}
