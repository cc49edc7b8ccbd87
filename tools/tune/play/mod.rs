//! Live play with five in a row: games to learn from, the network, and alpha-beta's margins.

mod games;
mod gradient;
mod learn;
mod margins;
mod samples;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};
use fastrand::Rng;
use games::{Move, Player};
use rayon::prelude::*;
use samples::Sample;
use tictactoe_dfa::internal::network::Network;
use tictactoe_dfa::internal::{Parameters, rows};
use tictactoe_dfa::{FiveRule, Limits, Rules, files};

/// One game in so many is kept back, to measure the network on.
const HELD_OUT: usize = 32;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print games of the search against itself, a line each
    Games {
        #[arg(long, default_value_t)]
        rule: FiveRule,
        #[arg(long, default_value_t = 10_000)]
        games: u64,
        /// Nodes for a move
        #[arg(long, default_value_t = 2000)]
        nodes: u64,
        /// Search without the network
        #[arg(long)]
        plain: bool,
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
    /// Train the network for play on such games: from scratch, or for renju from that of freestyle
    Learn {
        #[arg(long, default_value_t)]
        rule: FiveRule,
        #[arg(required = true)]
        games: Vec<PathBuf>,
        /// [default: src/tactics/network.bin, or tables/renju.bin]
        #[arg(long)]
        network: Option<PathBuf>,
        #[arg(long, default_value_t = 30_000)]
        steps: usize,
    },
    /// Tune the margins of alpha-beta by games, and print them
    Margins {
        #[arg(long, default_value_t)]
        rule: FiveRule,
        #[arg(long, default_value_t = 800)]
        pairs: usize,
        /// Milliseconds for a move
        #[arg(long, default_value_t = 6)]
        time: u64,
    },
}

pub fn run(command: Command) -> anyhow::Result<()> {
    let (Command::Games { rule, .. } | Command::Learn { rule, .. } | Command::Margins { rule, .. }) =
        command;
    let (rules, random) = (Rules::GOMOKU.with_five_rule(rule)?, &mut Rng::with_seed(1));
    match command {
        Command::Games { games, nodes, plain, seed, .. } => {
            let parameters = if plain { Parameters::PLAIN } else { Parameters::strongest(rules) };
            let limits = &Limits::default().nodes(nodes);
            print_games(Player { rules, parameters, limits, straying: 0.1 }, games, seed)?;
        }
        Command::Learn { games, network, steps, .. } => {
            let samples = read_samples(rules, &games)?;
            let mut fitted = |is_black, start| fit(&samples, is_black, start, steps, random);
            let (usual, bytes) = if rule == FiveRule::Renju {
                let start = Some(Network::trained());
                ("tables/renju.bin", [fitted(true, start), fitted(false, start)].concat())
            } else {
                ("src/tactics/network.bin", fitted(false, None))
            };
            files::replace(&network.unwrap_or(usual.into()), &bytes)?;
        }
        Command::Margins { pairs, time, .. } => {
            margins::tune(rules, &Duration::from_millis(time).into(), pairs, random);
        }
    }
    Ok(())
}

fn print_games(player: Player, games: u64, seed: u64) -> io::Result<()> {
    (0..games).into_par_iter().try_for_each(|game| {
        let random = &mut Rng::with_seed(seed << 32 | game);
        let mut moves = player.opening(350, random);
        games::play([player; 2], &mut moves, random);
        writeln!(io::stdout(), "{}", Vec::from_iter(moves.iter().map(Move::to_string)).join(" "))
    })
}

/// Those to learn from, and those that are held out.
fn read_samples(rules: Rules, paths: &[PathBuf]) -> anyhow::Result<[Vec<Sample>; 2]> {
    let (mut board, mut samples) = (games::empty_board(rules), [vec![], vec![]]);
    for path in paths {
        for (line, number) in std::fs::read_to_string(path)?.lines().zip(1..) {
            let game = games::parse(line);
            let game = game.with_context(|| format!("{}:{number} is no game", path.display()))?;
            samples[usize::from(number % HELD_OUT == 0)]
                .extend(samples::of_game(&game, &mut board));
        }
    }
    ensure!(!samples[1].is_empty(), "that is too few games; give thousands");
    Ok(samples)
}

/// The file of a network for the samples with Black to move, or for the others.
fn fit(
    samples: &[Vec<Sample>; 2],
    is_black: bool,
    start: Option<&Network>,
    steps: usize,
    random: &mut Rng,
) -> Vec<u8> {
    let [learnt, held_out] = samples
        .each_ref()
        .map(|samples| Vec::from_iter(samples.iter().filter(|found| found.is_black == is_black)));
    let mut network = learn::network(&learnt, start, steps, random);
    let losses = learn::assess(&network, held_out.iter().copied()).1;
    let [value, choice] = losses.map(|sum| sum / held_out.len() as f32);
    println!("{} positions; held-out losses {value:.4} and {choice:.4}", learnt.len());
    rows::write(network.weights())
}
