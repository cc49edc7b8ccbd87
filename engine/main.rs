//! `engine`: plays, analyses, and runs matches.

mod analyze;
mod best;
#[path = "../cli/mod.rs"]
mod cli;
mod command;
mod gomocup;
mod line;
mod matches;
mod options;
mod play;
mod positions;
mod puzzles;
mod replay;
mod review;
mod series;
mod setup;
mod solve;
mod tui;
mod view;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  engine                                   asks for a board, an opponent and a mark
  engine --size 3                          you are X and move first; O never loses
  engine --game gomoku --o medium --tui    full screen, against a gentler opponent
  engine --table 3.bin --trace             watch the automaton's states go by
  engine --game ultimate --x best --o hard watch two computers
  engine analyze --board 'x../.o./..x'     the value of every free cell
  engine solve --size 6x5 --win 4          prove who wins
  engine review game.txt                   the moves that threw a saved game away
  engine match --x 'exec:python3 bot.py' --o best --games 100

Players: human, random, easy, medium, hard, best, skill:N from 0 to 100,
or exec:COMMAND for an outside program.";

/// Plays n-in-a-row, from a finite automaton where one fits and by search where not.
#[derive(Parser)]
#[command(name = "engine", version, propagate_version = true, after_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Show a saved game move by move
    #[command(after_help = "Example:\n  engine replay game.txt --delay 300")]
    Replay(replay::Args),
    /// Mark the moves of a saved game that threw away a win or a draw
    #[command(after_help = "Example:\n  engine review game.txt --time 1000")]
    Review(review::Args),
    /// Show what every free cell is worth
    #[command(
        after_help = "Examples:\n  engine analyze --moves 5,1,9\n  engine analyze --size 4 --moves - --json < positions.txt"
    )]
    Analyze(analyze::Args),
    /// Prove the value of a position
    #[command(
        after_help = "Examples:\n  engine solve --size 6x5 --win 4\n  engine solve --board 'xo./.x./..o'"
    )]
    Solve(solve::Args),
    /// Make positions in which exactly one move wins, or holds the draw
    #[command(
        after_help = "Examples:\n  engine puzzles --size 5 --win 4 --count 1000 --json\n  engine puzzles --game gomoku --plies 5"
    )]
    Puzzles(puzzles::Args),
    /// Play many games between two players
    #[command(
        after_help = "Example:\n  engine match --game gomoku --x best --o hard --games 20 --time 100 --openings random"
    )]
    Match(matches::Args),
    /// Be a bot for a Gomocup manager, on stdin and stdout
    #[command(
        after_help = "A copy of this program named pbrain-* does the same without arguments."
    )]
    Gomocup(gomocup::Args),
}

fn main() -> ExitCode {
    cli::allocator::fit_address_limit();
    let mut words: Vec<_> = std::env::args_os().collect();
    if words.first().is_some_and(gomocup::is_bot_name)
        && words.get(1).is_none_or(|word| word != "gomocup")
    {
        words.insert(1, "gomocup".into());
    }
    let arguments = Arguments::parse_from(words);
    let result = cli::interrupt::listen().and_then(|()| match arguments.command {
        None => play::run(arguments.play),
        Some(Command::Replay(args)) => replay::run(args),
        Some(Command::Review(args)) => review::run(args),
        Some(Command::Analyze(args)) => analyze::run(args),
        Some(Command::Solve(args)) => solve::run(args),
        Some(Command::Puzzles(args)) => puzzles::run(args),
        Some(Command::Match(args)) => matches::run(args),
        Some(Command::Gomocup(args)) => gomocup::run(args),
    });
    cli::exit::report(result.map(|()| ExitCode::SUCCESS))
}
