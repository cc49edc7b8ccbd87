//! The questions that bare `engine` asks.

use std::io::Write;
use std::str::FromStr;

use anyhow::{Context, Result, bail};
use tictactoe_dfa::notation::{fold, has_word, quote};
use tictactoe_dfa::playing::Seat;
use tictactoe_dfa::{InputError, Mark, Variant};

use crate::cli::game::GameArgs;
use crate::line::Console;

#[derive(Clone, Debug)]
pub enum Opponent {
    Seat(Seat),
    /// Computer against computer.
    Watch,
}

impl FromStr for Opponent {
    type Err = InputError;

    fn from_str(typed: &str) -> Result<Opponent, InputError> {
        match fold(typed).trim() {
            "watch" | "cvc" | "computer against computer" | "computer vs computer" => {
                Ok(Opponent::Watch)
            }
            _ => typed.parse().map(Opponent::Seat),
        }
    }
}

/// The flags with the board filled in.
pub fn ask_board(console: &mut Console, flags: &GameArgs) -> Result<Option<GameArgs>> {
    let default = flags.shape.win.unwrap_or(3).clamp(3, 100).to_string();
    let question = "Board size, from 3 to 100, with as many in a row to win (or 5x4, 4x4x4, 7x6 win 4),\n\
                    or a game: tic tac toe, misere, three marks, torus, maker-breaker,\n\
                    qubic, gomoku, renju, caro, ultimate, strategic";
    ask(console, question, &default, |typed| {
        let mut flags = flags.clone();
        let typed = fold(typed);
        let (typed, win) = typed
            .split_once("win")
            .map_or((&*typed, None), |(size, win)| (size.trim_matches([' ', ',', '-']), Some(win)));
        let win = win.map(|win| win.trim().parse()).transpose();
        flags.shape.win =
            win.ok().context("a number follows win, as in 7x6 win 4")?.or(flags.shape.win);
        match Variant::named(typed) {
            Some(variant) => flags.game = Some(variant),
            None if has_word(typed) => {
                bail!("{} is neither a size such as 5x4 nor one of these games", quote(typed))
            }
            None => flags.shape.size = Some(typed.parse()?),
        }
        flags.variant().map(|_| flags)
    })
}

pub fn ask_opponent(console: &mut Console) -> Result<Option<Opponent>> {
    let question = "Opponent: a person, the computer (random, easy, medium, hard, best),\nskill:N from 0 to 100, or watch computer against computer";
    ask(console, question, "best", |typed| {
        let choices = "type person, random, easy, medium, hard, best, skill:N or watch";
        typed
            .parse()
            .map_err(|_| anyhow::anyhow!("{} is not an opponent;\n{choices}", quote(typed)))
    })
}

pub fn ask_mark(console: &mut Console) -> Result<Option<Mark>> {
    ask(console, "Your mark, X or O", "X", |typed| Ok(typed.parse()?))
}

/// Asks until the answer is good. `None` at the end of input, or on `quit`.
fn ask<T>(
    console: &mut Console,
    question: &str,
    default: &str,
    parse: impl Fn(&str) -> Result<T>,
) -> Result<Option<T>> {
    loop {
        let answer = match console.ask(&format!("{question} [{default}]: "))? {
            None => return Ok(None),
            Some(Ok(typed)) if ["quit", "q", "exit"].contains(&fold(&typed).trim()) => {
                return Ok(None);
            }
            Some(Ok(typed)) => parse(if typed.trim().is_empty() { default } else { &typed }),
            Some(Err(unreadable)) => Err(unreadable.into()),
        };
        match answer {
            Ok(answer) => return Ok(Some(answer)),
            Err(cause) => writeln!(console.out, "{cause}")?,
        }
    }
}
