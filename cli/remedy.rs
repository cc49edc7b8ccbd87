//! The library's remedies, worded as flags.

use tictactoe_dfa::exporting::Refusal;
use tictactoe_dfa::importing::Mistakes;
use tictactoe_dfa::making::TooDeep;
use tictactoe_dfa::playing::RecordError;
use tictactoe_dfa::{InputError, Remedy};

/// An error with its context, and then the flags that would help.
pub fn explained(error: impl Into<anyhow::Error>) -> String {
    let error = error.into();
    let flags: Vec<String> = error.chain().flat_map(remedies).map(worded).collect();
    if flags.is_empty() {
        format!("{error:#}")
    } else {
        format!("{error:#}; {}", flags.join(", or "))
    }
}

fn remedies(error: &(dyn std::error::Error + 'static)) -> Vec<Remedy> {
    if let Some(error) = error.downcast_ref::<InputError>() {
        error.remedy().into_iter().collect()
    } else if let Some(RecordError::Invalid(_, error)) = error.downcast_ref() {
        error.remedy().into_iter().collect()
    } else if let Some(mistakes) = error.downcast_ref::<Mistakes>() {
        mistakes.remedy().into_iter().collect()
    } else if let Some(refusal) = error.downcast_ref::<Refusal>() {
        refusal.remedies().to_vec()
    } else {
        error.downcast_ref().map(TooDeep::remedy).into_iter().collect()
    }
}

pub fn worded(remedy: Remedy) -> String {
    match remedy {
        Remedy::Size => "see --size",
        Remedy::Game => "name its game with --game, or with --size and --win",
        Remedy::Rule => "if it was played by one of these, name that with --rule",
        Remedy::ToMove => "if the board is right, say who moves with --to-move",
        Remedy::First => "change --first or leave it out",
        Remedy::OneOrder => "if the task was one starting order, name it with --first",
        Remedy::Pairs => "analyze and solve take --pairs row,col,0 or col,row,1 and so on",
        Remedy::CellsFrom => "give --cells-from 0 or --cells-from 1",
        Remedy::Depth(plies) => return format!("the most that fits is --depth {plies}"),
        Remedy::OneAutomaton => "export one automaton with --first",
        Remedy::FewerStates => "make the table with --prefer small",
        Remedy::MergedStates => "leave out --histories to list each state once",
        Remedy::DrawPart => "draw a part with --from and --depth",
        Remedy::ExportJson => "use --format json, which lists only the transitions that exist",
        Remedy::ExportPage => "use --format html, which draws a part at a time",
        Remedy::Verify => "run generator verify",
        Remedy::Call => "to grade a Python function, give its file and --call, as in --call 'minimax(board)'",
        Remedy::Protocol => "say what it speaks with --protocol gomocup, once (it reads a board and prints a move) or codingame",
        Remedy::Time => "if it is only slow, give it longer with --time MS",
        Remedy::Memory => "it seems to have run out of memory; allow more with --memory MIB",
        Remedy::Unconfine => "it may have reached for the network or for a file that is not its own; --unconfined allows that",
    }
    .to_owned()
}
