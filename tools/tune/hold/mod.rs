//! Trains the hold search's network by value iteration: no proof is ever searched for.

mod gradient;
mod lessons;

use std::collections::VecDeque;
use std::path::PathBuf;

use anyhow::Context;
use fastrand::Rng;
use tictactoe_dfa::internal::hold::network::Network;
use tictactoe_dfa::internal::rows;
use tictactoe_dfa::{Rules, files};

use crate::adam::{Adam, schedule};

/// A size, K, and how many games in a hundred.
type Boards = &'static [(&'static str, usize, usize)];

const FLAT: Boards = &[
    ("8x8", 5, 50),
    ("8x7", 5, 4),
    ("9x7", 5, 6),
    ("10x6", 5, 8),
    ("12x5", 5, 4),
    ("7x4", 4, 12),
    ("8x4", 4, 7),
    ("5x5", 4, 3),
    ("10x10", 6, 4),
    ("12x12", 7, 1),
    ("13x13", 7, 1),
];
const CUBES: Boards = &[("5x5x5", 5, 70), ("6x6x6", 6, 30)];
const BATCH: usize = 48;
/// The latest lessons, from which batches are drawn.
const REMEMBERED: usize = 30_000;
const REPORTS: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    /// Training goes on from this file if it is there
    #[arg(default_value = "src/prove/hold/network.bin")]
    pub network: PathBuf,
    /// One batch is learnt after each game
    #[arg(long, default_value_t = 100_000)]
    pub games: usize,
    #[arg(long, default_value_t = 0.002)]
    pub rate: f32,
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// Play on 5x5x5 and 6x6x6, in place of flat boards
    #[arg(long)]
    pub cubes: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (mut random, mut network) = (Rng::with_seed(args.seed), Network::ZERO);
    match std::fs::read(&args.network) {
        Ok(bytes) => network = Network::from_bytes(&bytes),
        Err(_) => network.weights().for_each(|weight| *weight = 0.4 * random.f32() - 0.2),
    }
    let (mut boards, mut teachers) = (Vec::new(), Vec::new());
    for &(size, win, share) in if args.cubes { CUBES } else { FLAT } {
        let teacher = lessons::teacher(Rules::new(size.parse()?, win)?).context("too large")?;
        teachers.extend(std::iter::repeat_n(boards.len(), share));
        boards.push((size, teacher));
    }
    let (mut lessons, mut adam) = (VecDeque::new(), Adam::default());
    let (mut errors, period) = ([0.0; 2], args.games.div_ceil(REPORTS));
    for game in 1..=args.games {
        lessons
            .extend(boards[teachers[random.usize(..teachers.len())]].1.game(&network, &mut random));
        lessons.drain(..lessons.len().saturating_sub(REMEMBERED));
        let (transposed, mut gradient) = (gradient::transpose(&network), Network::ZERO);
        for _ in 0..BATCH.min(lessons.len()) {
            let found = gradient::add(
                &network,
                &transposed,
                &lessons[random.usize(..lessons.len())],
                &mut gradient,
            );
            errors = [0, 1].map(|i| errors[i] + found[i] / (BATCH * period) as f32);
        }
        let rate = args.rate * schedule(game as f32 / args.games as f32);
        adam.step(network.weights().zip(gradient::transpose(&gradient).weights()), rate);
        if game % period == 0 || game == args.games {
            let [cost, merits] = std::mem::take(&mut errors);
            println!("{game} games: costs are off by {cost:.3}, and merits diverge by {merits:.3}");
            let expected = boards
                .iter()
                .map(|(size, teacher)| format!("{size} {:.1}", teacher.cost(&network)));
            println!("  expected from the empty board: {}", Vec::from_iter(expected).join(", "));
            files::replace(&args.network, &rows::write(network.weights()))?;
        }
    }
    Ok(())
}
