//! Reading the games of an SGF file.

use super::{BLACK_IS_O, LETTERS};
use crate::game::{Cell, Grid, InputError, Mark, Remedy, Rules, Variant, refusal};
use crate::play::record::{Assumed, Listed, Record, Remark};
use crate::play::{Concession, Forfeit, Seat};
use crate::system::text;

/// Whether a line opens an SGF game.
pub fn opens(line: &str) -> bool {
    line.trim_start()
        .strip_prefix('(')
        .is_some_and(|rest| rest.trim_start().starts_with(';') || rest.trim().is_empty())
}

struct Property {
    name: String,
    value: String,
    line: usize,
}

/// The main line of each game.
pub fn games(text: &str, assumed: &Assumed) -> Vec<Result<Listed, InputError>> {
    main_lines(text).into_iter().map(|properties| game(&properties?, assumed)).collect()
}

fn game(properties: &[Property], assumed: &Assumed) -> Result<Listed, InputError> {
    let value =
        |name| properties.iter().find(|found| found.name == name).map(|found| found.value.trim());
    let other_game = refusal!("this SGF is of another game; k-in-a-row is GM[4]");
    let rule = assumed.rule_named(value("RU").unwrap_or(""));
    match value("GM") {
        None | Some("4") => {}
        // Renju programs write these too, though they stand for Go and for Nine Men's Morris.
        Some("1" | "5") if assumed.names_a_game() || matches!(rule, Ok(Some(_))) => {}
        Some("1" | "5") => return Err(other_game.with_remedy(Remedy::Game)),
        Some(_) => return Err(other_game),
    }
    let usual = if assumed.names_a_game() { assumed.variant.grid() } else { Rules::GOMOKU.grid() };
    let grid = value("SZ").map_or(Ok(usual), |size| size.replace(':', "x").parse())?;
    let comment = value("GC").unwrap_or("");
    let own = Rules::from_description(comment).filter(|own| own.grid() == grid);
    let black = if own.is_some() && comment.ends_with(BLACK_IS_O) { Mark::O } else { Mark::X };
    let record = match own {
        Some(rules) => Record::empty(Variant::Line(rules), black),
        None => assumed.foreign(grid, rule?, black)?,
    };
    let mut reader = Reader {
        record,
        black,
        set_up: vec![None; grid.area()],
        moves: Vec::new(),
        to_move: None,
        may_move_twice: false,
    };
    for Property { name, value, line } in properties {
        let place = || text::quote(&format!("{name}[{value}]"));
        reader
            .take(name, value.trim(), *line)
            .map_err(|cause| cause.within(place()).on_line(*line))?;
    }
    reader.finish(assumed.first)
}

struct Reader {
    record: Record,
    black: Mark,
    set_up: Vec<Option<Mark>>,
    moves: Vec<(usize, Cell)>,
    /// Whose turn it is, once the file has shown that.
    to_move: Option<Mark>,
    /// After a pass, or a word on whose turn it is.
    may_move_twice: bool,
}

impl Reader {
    fn mark(&self, colour: &str) -> Mark {
        if colour.eq_ignore_ascii_case("B") || colour == "1" {
            self.black
        } else {
            self.black.other()
        }
    }

    fn take(&mut self, name: &str, value: &str, line: usize) -> Result<(), InputError> {
        let grid = self.record.variant.grid();
        match name {
            "B" | "W" if value.is_empty() || value == "tt" && cell(grid, value).is_err() => {
                self.may_move_twice = true;
            }
            "B" | "W" => self.play(self.mark(name), cell(grid, value)?, line)?,
            "AB" | "AW" | "AE" => {
                self.set_up_moves()?;
                let mark = (name != "AE").then(|| self.mark(&name[1..]));
                rectangle(grid, value)?.for_each(|cell| self.set_up[cell.index()] = mark);
            }
            "PL" => (self.to_move, self.may_move_twice) = (Some(self.mark(value)), true),
            "C" => {
                let remarks = value.lines().map(|line| Remark::new(self.moves.len(), line));
                self.record.remarks.extend(remarks);
            }
            "PB" | "PW" => {
                let seat = value.parse().ok().filter(|seat| !matches!(seat, Seat::Exec(_)));
                let mark = self.mark(&name[1..]);
                if seat.is_none() && !value.is_empty() {
                    self.record.remarks.push(Remark::new(0, &format!("{mark} is {value}")));
                }
                self.record.seats[mark.index()] = seat;
            }
            "RE" if !value.is_empty() => {
                self.record.concession = self.ending(value);
                self.record.remarks.extend(
                    self.record
                        .concession
                        .is_none()
                        .then(|| Remark::new(0, &format!("result {value}"))),
                );
            }
            _ => {}
        }
        Ok(())
    }

    /// How the game ended, unless the board shows that.
    fn ending(&self, result: &str) -> Option<Concession> {
        let folded = text::fold(result);
        let (winner, how) = folded.split_once('+').unwrap_or((&folded, ""));
        let loser = match winner.trim() {
            "b" | "black" | "黑胜" => self.black.other(),
            "w" | "white" | "白胜" => self.black,
            "0" | "draw" | "jigo" | "和棋" => return Some(Concession::Drawn),
            _ => return None,
        };
        let reason = Forfeit(format!("its SGF gives the result {}", text::quote(result)));
        let is_forfeit = how.starts_with(['f', 't']);
        Some(if is_forfeit {
            Concession::Forfeited(loser, reason)
        } else {
            Concession::Resigned(loser)
        })
    }

    fn play(&mut self, mark: Mark, cell: Cell, line: usize) -> Result<(), InputError> {
        if !self.moves.is_empty() && mark != self.record.first.after_turns(self.moves.len()) {
            if !self.may_move_twice {
                return Err(refusal!("the sides must take turns"));
            }
            self.set_up_moves()?;
        }
        if self.moves.is_empty() {
            self.record.first = mark;
        }
        self.moves.push((line, cell));
        (self.to_move, self.may_move_twice) = (Some(mark.other()), false);
        Ok(())
    }

    /// In our games the sides take turns, so what comes before a pass becomes the starting board.
    fn set_up_moves(&mut self) -> Result<(), InputError> {
        for (ply, (line, cell)) in self.moves.drain(..).enumerate() {
            if self.set_up[cell.index()].replace(self.record.first.after_turns(ply)).is_some() {
                return Err(refusal!("the move on line {line} is on a cell that is taken"));
            }
        }
        self.record.remarks.iter_mut().for_each(|remark| remark.plies = 0);
        Ok(())
    }

    /// `first` is to move in a position that does not show whose turn it is.
    fn finish(mut self, first: Mark) -> Result<Listed, InputError> {
        let count = |mark| self.set_up.iter().filter(|&&held| held == Some(mark)).count();
        if self.moves.is_empty() {
            let white = self.black.other();
            let by_counts = if count(self.black) == count(white) + 1 { white } else { first };
            self.record.first = self.to_move.unwrap_or(by_counts);
        }
        Ok((self.record.with_set_up(&self.set_up, self.black)?, self.moves))
    }
}

fn cell(grid: Grid, letters: &str) -> Result<Cell, InputError> {
    let place = |letter| LETTERS.iter().position(|known| known == letter);
    let found = match letters.as_bytes() {
        [column, row] => place(column).zip(place(row)).and_then(|(x, y)| grid.at(x, y)),
        _ => None,
    };
    found.ok_or_else(|| refusal!("not a cell of {grid}"))
}

/// One cell, or all from one corner to another, as in `aa:cc`.
fn rectangle(grid: Grid, corners: &str) -> Result<impl Iterator<Item = Cell>, InputError> {
    let (from, to) = corners.split_once(':').unwrap_or((corners, corners));
    let ((left, top), (right, bottom)) =
        (grid.locate(cell(grid, from)?), grid.locate(cell(grid, to)?));
    Ok((top..=bottom)
        .flat_map(move |row| (left..=right).filter_map(move |column| grid.at(column, row))))
}

/// Each game's properties up to its first `)`, where the first variation of each branch ends.
fn main_lines(text: &str) -> Vec<Result<Vec<Property>, InputError>> {
    let above = text.lines().take_while(|line| !opens(line)).count();
    let lines = text.split_inclusive('\n').zip(1..).skip(above);
    let mut chars = lines.flat_map(|(text, line)| text.chars().map(move |c| (c, line))).peekable();
    let (mut games, mut depth) = (Vec::new(), 0usize);
    // It is `None` between games and in variations.
    let mut main_line: Option<Vec<Property>> = None;
    let mut name = String::new();
    while let Some((c, line)) = chars.next() {
        match c {
            '(' if depth == 0 => {
                while chars.next_if(|(c, _)| c.is_whitespace()).is_some() {}
                if chars.peek().is_some_and(|&(c, _)| c == ';') {
                    (main_line, depth) = (Some(Vec::new()), 1);
                }
            }
            _ if depth == 0 => name.clear(),
            '(' => depth += 1,
            ')' => {
                games.extend(main_line.take().map(Ok));
                depth -= 1;
            }
            '[' => {
                let mut value = String::new();
                while let Some((c, _)) = chars.next().filter(|&(c, _)| c != ']') {
                    let escaped = chars.next_if(|_| c == '\\');
                    value.push(escaped.map_or(c, |(escaped, _)| escaped));
                }
                let name = std::mem::take(&mut name);
                if let Some(properties) = &mut main_line {
                    // A property may have several values.
                    let again = properties.last().filter(|_| name.is_empty());
                    let name = again.map_or(name, |last| last.name.clone());
                    properties.push(Property { name, value, line });
                }
            }
            _ if c.is_ascii_alphabetic() => name.push(c.to_ascii_uppercase()),
            _ => {}
        }
    }
    if main_line.is_some() || games.is_empty() {
        games.push(Err(refusal!("this SGF is cut short: its game has no closing bracket")));
    }
    games
}
