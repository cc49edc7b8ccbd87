//! `generator`: solves a board and writes, lists and verifies its automaton.

mod boards;
#[path = "../cli/mod.rs"]
mod cli;
mod dump;
mod explain;
mod generate;
mod grade;
mod import;
mod parts;
mod prove;
mod summary;
mod verify;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  generator --size 3 -o 3.bin              solve 3x3 and write its automaton
  generator --size 5x4 --win 4 -o 54.bin   any board of up to 21 cells is solved
  generator --size 5 --depth 4 -o 5.bin    a larger one is tabulated so many plies deep
  generator --size 5 --win 4 --prove -o 5x5.bin
                                           or gets a proof table of the whole game
  generator dump 3.bin                     list the states
  generator verify 3.bin                   prove that it never loses
  generator --prefer traps -o traps.bin    among equal moves, the hardest on a random opponent
  generator dump 3.bin --format html       a page that plays it and shows its states
  generator dump 5x5.bin --format c        a player for your own program; also js
  generator import mine.txt -o mine.bin    read your own strategy, for verify to check
  generator grade class/ --report pages    a verdict for every file, and its mistakes drawn
  generator explain 3.bin --moves 5,9      one state: its move, its inputs and its boards";

/// Solves n-in-a-row and writes the computer's strategy as a finite automaton.
#[derive(Parser)]
#[command(name = "generator", version, after_help = EXAMPLES)]
#[command(
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    arg_required_else_help = true
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    generate: generate::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Print a table as text, a graph, a player in C or JavaScript, or a web page
    Dump(dump::Args),
    /// Prove what a table claims, with the rules alone
    Verify(verify::Args),
    /// Make a table from a state list, a transition table, JSON or a JFLAP file
    Import(import::Args),
    /// Grade tables, strategy files and programs in every position they can be led into
    Grade(grade::Args),
    /// Show one state: why its move is right, where inputs lead, and which boards share it
    Explain(explain::Args),
}

fn main() -> ExitCode {
    cli::allocator::fit_address_limit();
    let arguments = Arguments::parse();
    cli::exit::report(cli::interrupt::listen().and_then(|()| match arguments.command {
        None => generate::run(arguments.generate),
        Some(Command::Dump(args)) => dump::run(args),
        Some(Command::Verify(args)) => verify::run(args),
        Some(Command::Import(args)) => import::run(args),
        Some(Command::Grade(args)) => grade::run(args),
        Some(Command::Explain(args)) => explain::run(args),
    }))
}
