//! What a person may type during a game.

use std::path::PathBuf;

use tictactoe_dfa::internal::game::parse_cell;
use tictactoe_dfa::internal::system::text;
use tictactoe_dfa::{Cell, Grid};

pub const HELP: &str = "\
A move is a cell's number, from 1 at the top left, or its column and row, such as B2.
  undo, redo   go back to your last turn, and forward again
  hint         a good move, and why
  save FILE    write a record, which engine --load FILE resumes
  board        show the board again
  view CELL    on a board larger than the screen, look there; or left, right, up, down
  resign       give this game up
  quit         leave
(X) is the last move and [X] the winning line. In a nested game, * marks where you may play.";

#[derive(Debug, PartialEq, Eq)]
pub enum Command {
    Nothing,
    Move(Cell),
    Undo,
    Redo,
    Hint,
    Save(PathBuf),
    Board,
    View(Cell),
    /// Half a screen right and down, or back.
    Pan(isize, isize),
    Resign,
    Help,
    Quit,
    Yes,
    No,
}

pub fn parse(grid: Grid, typed: &str) -> Result<Command, String> {
    let typed = typed.trim();
    let (word, rest) = typed
        .split_once(char::is_whitespace)
        .map_or((typed, ""), |(word, rest)| (word, rest.trim()));
    Ok(match (text::fold(word).trim_end_matches(['.', '!']), rest) {
        _ if typed.is_empty() => Command::Nothing,
        ("undo" | "u", "") => Command::Undo,
        ("redo", "") => Command::Redo,
        ("hint", "") => Command::Hint,
        ("save", "") => return Err("save needs a file name, as in: save game.txt".to_owned()),
        ("save", name) => Command::Save(path(name)),
        ("board" | "view", "") => Command::Board,
        ("view", cell) => Command::View(parse_cell(grid, cell).map_err(|cause| cause.to_string())?),
        ("left", "") => Command::Pan(-1, 0),
        ("right", "") => Command::Pan(1, 0),
        ("up", "") => Command::Pan(0, -1),
        ("down", "") => Command::Pan(0, 1),
        ("resign", "") => Command::Resign,
        ("help" | "h" | "?", "") => Command::Help,
        ("quit" | "q" | "exit", "") => Command::Quit,
        ("yes" | "y", "") => Command::Yes,
        ("no" | "n", "") => Command::No,
        _ => Command::Move(parse_cell(grid, typed).map_err(|cause| cause.to_string())?),
    })
}

/// A file's name as a shell would take it: without its quotes, and with `~` as the home folder.
pub fn path(typed: &str) -> PathBuf {
    let name = typed.trim().trim_matches(['"', '\'']);
    let in_home = name.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    in_home.unwrap_or_else(|| name.into())
}
