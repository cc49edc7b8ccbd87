//! What a person may type during a game.

use std::path::PathBuf;

use tictactoe_dfa::Cell;
use tictactoe_dfa::notation::{Labels, fold, has_word};
use tictactoe_dfa::playing::Choice;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Nothing,
    Move(Cell),
    Choose(Choice),
    Undo,
    Redo,
    Variation,
    Hint,
    Review,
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

pub fn parse(labels: Labels, typed: &str) -> Result<Command, String> {
    let typed = typed.trim();
    let (word, rest) = typed
        .split_once(char::is_whitespace)
        .map_or((typed, ""), |(word, rest)| (word, rest.trim()));
    Ok(match (fold(word).trim_end_matches(['.', '!']), rest) {
        _ if typed.is_empty() => Command::Nothing,
        ("undo" | "u", "") => Command::Undo,
        ("redo", "") => Command::Redo,
        ("variation", "") => Command::Variation,
        ("hint", "") => Command::Hint,
        ("review", "") => Command::Review,
        ("save", "") => return Err("save needs a file name, as in: save game.txt".to_owned()),
        ("save", name) if name.contains(char::REPLACEMENT_CHARACTER) => {
            return Err("that name holds a byte that is not UTF-8; type another".to_owned());
        }
        ("save", name) => Command::Save(path(name)),
        ("board" | "view", "") => Command::Board,
        ("view", cell) => {
            Command::View(labels.parse_cell(cell).map_err(|cause| cause.to_string())?)
        }
        ("left", "") => Command::Pan(-1, 0),
        ("right", "") => Command::Pan(1, 0),
        ("up", "") => Command::Pan(0, -1),
        ("down", "") => Command::Pan(0, 1),
        ("black", "") => Command::Choose(Choice::Black),
        ("white", "") => Command::Choose(Choice::White),
        ("more" | "two", "" | "more") => Command::Choose(Choice::TwoMore),
        ("resign", "") => Command::Resign,
        ("help" | "h" | "?", "") => Command::Help,
        ("quit" | "q" | "exit", "") => Command::Quit,
        ("yes" | "y", "") => Command::Yes,
        ("no" | "n", "") => Command::No,
        _ => Command::Move(labels.parse_cell(typed).map_err(|cause| {
            if has_word(typed) { format!("{cause}, or type help") } else { cause.to_string() }
        })?),
    })
}

/// A file's name as a shell would take it: without its quotes, and with `~` as the home folder.
fn path(typed: &str) -> PathBuf {
    let name = typed.trim().trim_matches(['"', '\'']);
    let in_home = name.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    in_home.unwrap_or_else(|| name.into())
}
