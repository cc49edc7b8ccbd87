//! Tunes the order of moves in the prover of lines by climbing: a random change is kept if a set
//! of openings then takes fewer nodes.

use fastrand::Rng;
use tictactoe_dfa::internal::lines::{ANY_LENGTH, LineSearch, Order, Question};
use tictactoe_dfa::internal::{Meter, heaviest};
use tictactoe_dfa::{Grid, Limits, Mark, Position, Rules};

/// Width, height, K, and the most moves of an opening.
const BOARDS: [(usize, usize, usize, usize); 5] =
    [(7, 4, 4, 2), (8, 4, 4, 4), (9, 4, 4, 4), (9, 4, 4, 6), (8, 7, 5, 7)];
/// The nodes that an opening may take at first.
const NODES: std::ops::Range<u64> = 3_000..150_000;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, default_value_t = 30)]
    pub openings: usize,
    #[arg(long, default_value_t = 200)]
    pub changes: usize,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (mut random, mut order, mut openings) = (Rng::with_seed(1), Order::TUNED, Vec::new());
    while openings.len() < args.openings {
        let (width, height, win, longest) = BOARDS[openings.len() % BOARDS.len()];
        let mut position = Position::new(Rules::new(Grid::new(width, height)?, win)?, Mark::X);
        for _ in 0..random.usize(1..=longest) {
            position.play(heaviest(&position, 8, 0)[random.usize(..8)])?;
        }
        if NODES.contains(&nodes(&position, order, NODES.end)) {
            openings.push(position);
        }
    }
    // The geometric mean, with no opening allowed to run away.
    let cost = |order| {
        let logs =
            openings.iter().map(|position| (nodes(position, order, 3 * NODES.end) as f64).ln());
        (logs.sum::<f64>() / openings.len() as f64).exp()
    };
    let mut least = cost(order);
    println!("{least:.0} nodes: {order:?}");
    for _ in 0..args.changes {
        let mut changed = order;
        let weights = changed.0.as_flattened_mut().as_flattened_mut();
        for _ in 0..random.usize(1..=3) {
            let weight = &mut weights[random.usize(..weights.len())];
            *weight = (f64::from(*weight) * (1.4 * random.f64() - 0.7).exp()) as u32;
        }
        let found = cost(changed);
        if found < least {
            (least, order) = (found, changed);
            println!("{least:.0} nodes: {order:?}");
        }
    }
    Ok(())
}

/// What it takes to tell whether the first player wins, up to `limit`.
fn nodes(position: &Position, order: Order, limit: u64) -> u64 {
    let (mut prover, mut meter) = (
        LineSearch::with_memory(position.monotone().expect("the boards are plain"), 1 << 22),
        Meter::start(&Limits::default().nodes(limit)),
    );
    prover.shared.order = order;
    let question = Question::new(position, Mark::X);
    let answer =
        question.and_then(|question| prover.within(&question, ANY_LENGTH, &mut meter).ok());
    answer.map_or(limit, |_| meter.nodes())
}
