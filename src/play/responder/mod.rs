//! The bot's side of the Gomocup protocol: a line in, and at most one answer out.

mod info;

use std::time::Instant;

use info::Info;

use super::outside::{cell_at, parse_pair, place};
use super::{Opponent, Swap2};
use crate::choose::Thought;
use crate::choose::swap2::{even_stones, favours_mover};
use crate::game::{Cell, FiveRule, Grid, Mark, Position, Rules, Variant};
use crate::search::Assessment;
use crate::solve::Solution;
use crate::system::limits::Limits;
use crate::system::text;
use crate::tactics::Board;

const OWN: Mark = Mark::O;

/// What the bot does about a line.
#[derive(Debug, PartialEq, Eq)]
pub enum Reply {
    Line(String),
    Silence,
    Exit,
}

/// The lines from a command until DONE, which get one answer together.
struct Listing {
    command: String,
    stones: Result<Vec<(Cell, Mark)>, String>,
}

/// The engine as a bot for a Gomocup manager.
pub struct Responder {
    limits: Limits,
    info: Info,
    /// The one board that it accepts, if it does not accept all.
    only: Option<Grid>,
    grid: Option<Grid>,
    stones: Vec<(Cell, Mark)>,
    listing: Option<Listing>,
    /// The empty board and the player for the present rules.
    ready: Option<(Position, Opponent)>,
    on_message: Option<fn(&str)>,
}

impl Responder {
    /// `win` and the limits hold until INFO says otherwise. With no limit from either,
    /// a move takes [`Limits::DEFAULT_TIME`].
    pub fn new(limits: Limits, win: Option<usize>) -> Responder {
        let mut info = Info::default();
        info.win = win;
        Responder {
            limits,
            info,
            only: None,
            grid: None,
            stones: Vec::new(),
            listing: None,
            ready: None,
            on_message: None,
        }
    }

    /// Has it refuse every board but this, if one is given.
    #[must_use]
    pub fn only_on(self, only: Option<Grid>) -> Responder {
        Responder { only, ..self }
    }

    /// The rule that holds until INFO says otherwise.
    #[must_use]
    pub fn with_rule(mut self, rule: FiveRule) -> Responder {
        self.info.rule = Some(rule.to_string());
        self
    }

    /// `on_message` gets each MESSAGE line at once, while a move is being thought about.
    #[must_use]
    pub fn thinking_aloud(self, on_message: fn(&str)) -> Responder {
        Responder { on_message: Some(on_message), ..self }
    }

    pub fn handle(&mut self, line: &str) -> Reply {
        let (started, folded) = (Instant::now(), text::fold(line));
        let (command, rest) = folded.trim().split_once([' ', '\t']).unwrap_or((folded.trim(), ""));
        let done = |()| "OK".to_owned();
        let answer = match command {
            "" => return Reply::Silence,
            "end" => return Reply::Exit,
            "info" => return self.note(rest),
            "done" => {
                let Some(Listing { command, stones }) = self.listing.take() else {
                    return unknown(line);
                };
                match (command.as_str(), stones) {
                    ("yxblock" | "yxblockundo", _) => return unknown(&command),
                    (_, Err(cause)) => Err(cause),
                    ("yxboard", Ok(stones)) => {
                        self.stones = stones;
                        return Reply::Silence;
                    }
                    ("swap2board", Ok(stones)) => self.open(stones, started),
                    (_, Ok(stones)) => {
                        self.stones = stones;
                        self.reply(started)
                    }
                }
            }
            _ if self.listing.is_some() => return self.list_stone(&folded),
            "board" | "swap2board" | "yxboard" | "yxblock" | "yxblockundo" => {
                self.listing =
                    Some(Listing { command: command.to_owned(), stones: Ok(Vec::new()) });
                return Reply::Silence;
            }
            "yxshowforbid" => self.forbidden(),
            "start" | "rectstart" => self.start(rest).map(done),
            "restart" => self.grid().map(|_| self.restart()).map(done),
            "begin" => self.reply(started),
            "turn" => self.place(rest, OWN.other()).and_then(|_| self.reply(started)),
            "play" => self.place(rest, OWN),
            "takeback" => self.take_back(rest).map(done),
            "about" => {
                Ok(format!(r#"name="tictactoe-dfa", version="{}""#, env!("CARGO_PKG_VERSION")))
            }
            _ => return unknown(line),
        };
        Reply::Line(answer.unwrap_or_else(|cause| format!("ERROR {cause}")))
    }

    fn grid(&self) -> Result<Grid, String> {
        self.grid.ok_or_else(|| "no board yet; send START first".to_owned())
    }

    fn start(&mut self, size: &str) -> Result<(), String> {
        let grid = size.parse::<Grid>().map_err(|cause| cause.to_string())?;
        if let Some(only) = self.only.filter(|&only| only != grid) {
            return Err(format!("this bot was started for {only} alone, not {grid}"));
        }
        self.grid = Some(grid);
        self.restart();
        // Rules that do not fit are reported when a move is asked for.
        let _ = self.prepare();
        Ok(())
    }

    fn restart(&mut self) {
        self.stones.clear();
        self.info.start_game();
    }

    /// Builds the tables for the present rules, so that no move has to wait for them.
    fn prepare(&mut self) -> Result<&mut (Position, Opponent), String> {
        let grid = self.grid()?;
        let win = self.info.win.unwrap_or(Rules::standard(grid).win().min(5));
        let rules = (self.info.rule.as_deref().map_or(Ok(FiveRule::Freestyle), str::parse))
            .and_then(|rule| Rules::new(grid, win)?.with_five_rule(rule))
            .map_err(|cause| cause.to_string())?;
        self.ready.take_if(|(empty, _)| empty.rules() != rules);
        Ok(self.ready.get_or_insert_with(|| {
            let (empty, mut player) =
                (Position::new(rules, OWN), Opponent::new(rules, &self.limits));
            let boards = Mark::BOTH.map(|first| Board::new(&Position::new(rules, first)));
            drop((boards, Solution::of_small(rules)));
            if let Some(send) = self.on_message {
                player.searcher.think_aloud(move |thought| send(&message(grid, &thought)));
            }
            (empty, player)
        }))
    }

    fn note(&mut self, fact: &str) -> Reply {
        let mut words = fact.split_whitespace();
        if let (Some(key), Some(value)) = (words.next(), words.next()) {
            self.info.note(key, value);
            if ["win_length", "rule"].contains(&key) {
                let _ = self.prepare();
            }
        }
        Reply::Silence
    }

    fn cell(&self, place: &str) -> Result<Cell, String> {
        let grid = self.grid()?;
        let cell = parse_pair(place).and_then(|pair| cell_at(grid, pair));
        cell.ok_or_else(|| {
            format!("{} is not x,y on a {grid} board, counted from 0", text::quote(place))
        })
    }

    /// Puts a stone, and gives its place as the protocol writes it.
    fn place(&mut self, place: &str, mark: Mark) -> Result<String, String> {
        let cell = self.cell(place)?;
        if self.stones.iter().any(|&(taken, _)| taken == cell) {
            return Err(format!("{} is taken", text::quote(place)));
        }
        self.put(cell, mark)
    }

    fn put(&mut self, cell: Cell, mark: Mark) -> Result<String, String> {
        self.stones.push((cell, mark));
        Ok(place(self.grid()?, cell))
    }

    fn take_back(&mut self, place: &str) -> Result<(), String> {
        let cell = self.cell(place)?;
        let found = self.stones.iter().position(|&(taken, _)| taken == cell);
        self.stones.remove(found.ok_or_else(|| format!("{} is empty", text::quote(place)))?);
        Ok(())
    }

    fn list_stone(&mut self, line: &str) -> Reply {
        let is_swap2 = self.listing.as_ref().is_some_and(|listing| listing.command == "swap2board");
        let stone = match line.rsplit_once(',').map(|(place, field)| (place, field.trim())) {
            // Its stones are Black's and White's in turn, though some managers add an owner.
            _ if is_swap2 && parse_pair(line).is_some() => self.cell(line).map(|cell| (cell, OWN)),
            Some((place, "1")) => self.cell(place).map(|cell| (cell, OWN)),
            Some((place, "2")) => self.cell(place).map(|cell| (cell, OWN.other())),
            _ => Err(format!("{} is not x,y,1 or x,y,2", text::quote(line))),
        };
        let Some(Listing { stones: listed, .. }) = &mut self.listing else { return Reply::Silence };
        *listed = std::mem::replace(listed, Ok(Vec::new())).and_then(|mut stones| {
            let (cell, mark) = stone?;
            match stones.iter().find(|&&(taken, _)| taken == cell) {
                Some(&(_, owner)) if owner != mark => {
                    return Err(format!("{} is listed for both sides", text::quote(line)));
                }
                Some(_) if is_swap2 => {
                    return Err(format!("{} is listed twice", text::quote(line)));
                }
                Some(_) => {}
                None => stones.push((cell, mark)),
            }
            Ok(stones)
        });
        Reply::Silence
    }

    /// The position with the bot to move.
    fn position(&mut self) -> Result<Position, String> {
        let stones = self.stones.clone();
        Ok(arrange(&self.prepare()?.0, &stones))
    }

    /// What is left of them, for a move that was asked for at `started`.
    fn limits(&self, started: Instant) -> Limits {
        self.info
            .limits_of_move(&self.limits)
            .map_time(|time| time.saturating_sub(started.elapsed()))
    }

    fn reply(&mut self, started: Instant) -> Result<String, String> {
        let (position, limits) = (self.position()?, self.limits(started));
        let player = &mut self.prepare()?.1;
        player.limits = limits;
        let cell = player.choose(&position).or_else(|| position.free_cells().next());
        self.info.charge(started.elapsed());
        self.put(cell.ok_or("the board is full")?, OWN)
    }

    /// Its part in Swap2: three stones, or else SWAP to take Black, or White's move.
    fn open(&mut self, stones: Vec<(Cell, Mark)>, started: Instant) -> Result<String, String> {
        Swap2::check(Variant::Line(self.prepare()?.0.rules()))
            .map_err(|cause| cause.to_string())?;
        let in_turn = |(ply, (cell, _))| (cell, OWN.after_turns(ply + 1));
        self.stones = stones.into_iter().enumerate().map(in_turn).collect();
        let (position, limits) = (self.position()?, self.limits(started));
        let answer = match self.stones.len() {
            0 => {
                let stones = even_stones(&position, 3, &limits).into_iter().enumerate();
                let places = stones.map(|(ply, cell)| self.put(cell, OWN.after_turns(ply)));
                places.collect::<Result<Vec<_>, _>>()?.join(" ")
            }
            3 | 5 if favours_mover(&position, &limits.divided(2)) => return self.reply(started),
            3 | 5 => {
                self.stones.iter_mut().for_each(|(_, mark)| *mark = mark.other());
                "SWAP".to_owned()
            }
            count => return Err(format!("SWAP2BOARD has 0, 3 or 5 stones, not {count}")),
        };
        self.info.charge(started.elapsed());
        Ok(answer)
    }

    /// As Yixin's board asks for them: two digits each for x and y.
    fn forbidden(&mut self) -> Result<String, String> {
        let position = self.position()?;
        let places =
            position.forbidden_cells().into_iter().map(|cell| position.grid().locate(cell));
        Ok(format!("FORBID {}.", places.map(|(x, y)| format!("{x:02}{y:02}")).collect::<String>()))
    }
}

fn message(grid: Grid, Thought { depth, worth, nodes, line }: &Thought) -> String {
    let worth = match worth {
        Assessment::Proven(value) => value.name().to_owned(),
        Assessment::Estimated(estimate) => format!("{:+.0}", 100.0 * estimate.expected()),
    };
    let line = Vec::from_iter(line.iter().map(|&cell| place(grid, cell))).join(" ");
    format!("MESSAGE depth {depth} eval {worth} nodes {nodes} line {line}")
}

fn unknown(command: &str) -> Reply {
    Reply::Line(format!("UNKNOWN command {}", text::quote(command)))
}

/// The position with the bot to move: as a game if the stones alternate, so that a table can
/// follow it, and else as marks on a board.
fn arrange(empty: &Position, stones: &[(Cell, Mark)]) -> Position {
    let turns = [OWN.other(), OWN].into_iter().cycle();
    let alternate = stones.iter().rev().zip(turns).all(|(&(_, mark), turn)| mark == turn);
    // The counts tell who began, which matters in renju.
    let own = stones.iter().filter(|&&(_, mark)| mark == OWN).count();
    let first = if 2 * own < stones.len() { OWN.other() } else { OWN };
    let mut position = empty.restarted(first, true);
    for &(cell, mark) in stones {
        if alternate { position.advance(cell) } else { position.put(cell, mark) }
    }
    if position.to_move() != OWN {
        position.pass();
    }
    position
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limits_after(dialogue: &str) -> (Option<u128>, Option<u64>) {
        let mut responder = Responder::new(Limits::default(), None);
        dialogue.split(';').for_each(|line| drop(responder.handle(line)));
        let limits = responder.info.limits_of_move(&responder.limits);
        (limits.time.map(|time| time.as_millis()), limits.nodes)
    }

    #[test]
    fn the_default_second_holds_only_where_the_manager_sets_no_limit() {
        let cases = [
            ("START 3", (Some(1000), None)),
            ("START 3;INFO timeout_match 0;INFO time_left 2147483647", (Some(1000), None)),
            ("START 3;INFO max_node 7", (None, Some(7))),
            ("START 3;INFO timeout_match 100250", (Some(5000), None)),
            ("INFO time_left 2250;INFO timeout_match 100250;START 3", (Some(100), None)),
            (
                "INFO timeout_match 100250;START 3;INFO time_left 9;BEGIN;RESTART",
                (Some(5000), None),
            ),
        ];
        for (dialogue, limits) in cases {
            assert_eq!(limits_after(dialogue), limits, "{dialogue}");
        }
    }
}
