//! Trains and tunes the searches. `docs/tuning.md` has the methods.

mod adam;
mod hold;
mod order;
mod play;
mod shapes;

use clap::Parser;

#[derive(Parser)]
enum Command {
    /// Train the network that ranks moves in the hold search
    Hold(hold::Args),
    /// Tune the order of moves in the prover of lines, and print it
    Order(order::Args),
    /// Play gomoku, and train and tune live play with that
    #[command(flatten)]
    Play(play::Command),
    /// Fit the weights of the shapes, on which bounded tables and the network for play depend
    Shapes(shapes::Args),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Hold(args) => hold::run(&args),
        Command::Order(args) => order::run(&args),
        Command::Play(command) => play::run(command),
        Command::Shapes(args) => shapes::run(&args),
    }
}
