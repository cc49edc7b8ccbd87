//! Fitting a network to samples.

use fastrand::Rng;
use tictactoe_dfa::internal::SHAPES;
use tictactoe_dfa::internal::cpu::accelerated;
use tictactoe_dfa::internal::network::{Aspect, Network, Trace};
use tictactoe_dfa::internal::rows::add_scaled;

use super::gradient;
use super::samples::Sample;
use crate::adam::{Adam, schedule};

const BATCH: usize = 256;
/// On the board of gomoku.
const LINES: usize = 3 * (15 + 15);
const RATE: f32 = 0.005;
/// What pulls the aspect of a pair of shapes towards the sum of those of its two shapes.
const DECAY: f32 = 0.2;

/// An aspect for each shape of the mover's, and of the other side's. Rare pairs learn through these.
type Halves = [[Aspect; SHAPES]; 2];

/// From scratch, or else from `start`, which it then stays near.
pub fn network(
    samples: &[&Sample],
    start: Option<&Network>,
    steps: usize,
    random: &mut Rng,
) -> Network {
    let origin = start.unwrap_or(&Network::ZERO);
    let (mut pairs, mut halves) = (origin.clone(), [[Aspect::ZERO; SHAPES]; 2]);
    if start.is_none() {
        let mut scatter = |weight: &mut f32, width: f32| *weight = (random.f32() - 0.5) * width;
        weights_of(&mut halves).for_each(|weight| scatter(weight, 0.3));
        pairs.to_hidden.as_flattened_mut().iter_mut().for_each(|weight| scatter(weight, 0.5));
        pairs.trust = [1.0; 2];
    }
    let full_rate = if start.is_some() { RATE / 3.0 } else { RATE };
    let mut adam = Adam::default();
    for step in 0..steps {
        let batch = (0..BATCH).map(|_| samples[random.usize(..samples.len())]);
        let (mut gradient, _) = assess(&joined(&pairs, &halves), batch);
        let (mut of_halves, rate) =
            ([[Aspect::ZERO; SHAPES]; 2], full_rate * schedule(step as f32 / steps as f32));
        for (index, (aspect, blame)) in pairs.aspects.iter_mut().zip(gradient.aspects).enumerate() {
            add(&mut of_halves[0][index / SHAPES], blame, 1.0);
            add(&mut of_halves[1][index % SHAPES], blame, 1.0);
            add(aspect, *aspect, -rate * DECAY);
            add(aspect, origin.aspects[index], rate * DECAY);
        }
        let weights = pairs.weights().chain(weights_of(&mut halves));
        adam.step(weights.zip(gradient.weights().chain(weights_of(&mut of_halves))), rate);
    }
    joined(&pairs, &halves)
}

/// The gradient over some samples, and the sums of their two losses.
pub fn assess<'a>(
    network: &Network,
    samples: impl Iterator<Item = &'a Sample>,
) -> (Network, [f32; 2]) {
    let (mut gradient, mut losses) = (Network::ZERO, [0.0; 2]);
    let mut trace = Trace { lines: vec![Default::default(); LINES], ..Trace::default() };
    for sample in samples {
        let loss = accelerated(
            #[inline(always)]
            |_| gradient::add(network, sample, &mut trace, &mut gradient),
        );
        add_scaled(&mut losses, &loss, 1.0);
    }
    (gradient, losses)
}

fn joined(pairs: &Network, halves: &Halves) -> Network {
    let mut network = pairs.clone();
    for (index, aspect) in network.aspects.iter_mut().enumerate() {
        add(aspect, halves[0][index / SHAPES], 1.0);
        add(aspect, halves[1][index % SHAPES], 1.0);
    }
    network
}

fn add(sum: &mut Aspect, mut aspect: Aspect, scale: f32) {
    sum.rows().into_iter().zip(aspect.rows()).for_each(|(sum, row)| add_scaled(sum, row, scale));
}

fn weights_of(halves: &mut Halves) -> impl Iterator<Item = &mut f32> {
    halves.as_flattened_mut().iter_mut().flat_map(Aspect::rows).flatten()
}
