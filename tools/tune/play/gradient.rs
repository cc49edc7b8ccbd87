//! How each weight of the network bears on its error in one sample.

use tictactoe_dfa::internal::network::{Aligned, DAMPING, Network, Row, Trace, WIDTH};
use tictactoe_dfa::internal::rows::{add_product, add_scaled, dot};

use super::samples::{Candidate, Sample, sigmoid};
use crate::adam::softmax;

/// How much the choice of a move counts beside the value.
const MERIT_SHARE: f32 = 0.15;

/// Adds the gradient, and returns the cross-entropy of the value and of the choice.
#[inline(always)]
pub fn add(
    network: &Network,
    sample: &Sample,
    trace: &mut Trace,
    gradient: &mut Network,
) -> [f32; 2] {
    let predicted = sigmoid(network.value(&sample.cells, sample.plain_value, trace));
    let error = predicted - sample.target;
    gradient.trust[0] += error * sample.plain_value;
    add_scaled(&mut gradient.to_value, &trace.hidden, error);
    let mut hidden = network.to_value.map(|weight| weight * error);
    cut_off(&mut hidden, &trace.hidden);
    let inputs = trace.sums.as_flattened().iter().copied().chain([sample.plain_value, 1.0]);
    for (row, input) in gradient.to_hidden.iter_mut().zip(inputs) {
        add_scaled(row, &hidden, input);
    }
    let mut of_sums = [[0.0; WIDTH]; 2];
    for (blame, row) in of_sums.as_flattened_mut().iter_mut().zip(&network.to_hidden) {
        *blame = DAMPING * dot(row, &hidden);
    }
    // One more than there are sharp cells, for the moves that are none.
    let mut cells = vec![of_sums; sample.cells.len() + 1];

    let rows = &trace.cells[..sample.cells.len()];
    let merit = |candidate: &Candidate| {
        let rows = rows.get(usize::from(candidate.place));
        let sharp = rows.map_or(0.0, |Aligned(rows)| network.sharp_merit(rows));
        network.plain_merit(candidate.urgency, candidate.distances) + sharp
    };
    let chances = softmax(sample.moves.iter().map(merit));
    for (index, (candidate, chance)) in sample.moves.iter().zip(&chances).enumerate() {
        let (error, place) =
            (MERIT_SHARE * (chance - f32::from(index == 0)), usize::from(candidate.place));
        gradient.trust[1] += error * candidate.urgency;
        for turn in 0..2 {
            gradient.by_distance[turn][usize::from(candidate.distances[turn])] += error;
            if let Some(Aligned(rows)) = rows.get(place) {
                add_scaled(&mut gradient.to_merit[turn], &rows[turn], error);
                add_scaled(&mut cells[place][turn], &network.to_merit[turn], error);
            }
        }
    }

    let mut lines: Vec<Row> = vec![[0.0; WIDTH]; trace.lines.len()];
    for ((cell, Aligned(rows)), blames) in sample.cells.iter().zip(rows).zip(&cells) {
        let mut blame = blames[1];
        cut_off(&mut blame, &rows[1]);
        for direction in 0..4 {
            let (shapes, line) =
                (usize::from(cell.shapes[direction]), usize::from(cell.lines[direction]));
            add_scaled(&mut gradient.aspects[shapes].second, &blame, 1.0);
            add_product(&mut gradient.aspects[shapes].hearing, &blame, &trace.lines[line].0);
            add_product(&mut lines[line], &blame, &network.aspects[shapes].hearing);
        }
    }
    for ((cell, Aligned(rows)), blames) in sample.cells.iter().zip(rows).zip(&cells) {
        let mut blame = blames[0];
        for direction in 0..4 {
            let (shapes, line) =
                (usize::from(cell.shapes[direction]), usize::from(cell.lines[direction]));
            add_product(&mut blame, &lines[line], &network.aspects[shapes].telling);
            add_product(&mut gradient.aspects[shapes].telling, &lines[line], &rows[0]);
        }
        cut_off(&mut blame, &rows[0]);
        for shapes in cell.shapes {
            add_scaled(&mut gradient.aspects[usize::from(shapes)].first, &blame, 1.0);
        }
    }
    let value_loss =
        -sample.target * predicted.ln() - (1.0 - sample.target) * (1.0 - predicted).ln();
    [value_loss, chances.first().map_or(0.0, |chance| -chance.ln())]
}

/// A lane that was cut off takes no blame.
#[inline(always)]
fn cut_off<const N: usize>(blame: &mut [f32; N], row: &[f32; N]) {
    for lane in 0..N {
        blame[lane] = if row[lane] > 0.0 { blame[lane] } else { 0.0 };
    }
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    use super::{games, learn, samples};
    let game = games::parse("112 113 98 97 127 84 126:126:90 128:128:-70 111:140:300").unwrap();
    let samples = samples::of_game(&game, &mut games::empty_board(tictactoe_dfa::Rules::GOMOKU));
    let run = |index: usize, nudge: f32| {
        let mut network = Network::trained().clone();
        *network.weights().nth(index).unwrap() += nudge;
        let (gradient, [value, choice]) = learn::assess(&network, samples.iter());
        (value + MERIT_SHARE * choice, gradient)
    };
    crate::adam::assert_slopes(
        run(0, 0.0).1.weights().map(|slope| *slope).collect(),
        |index, nudge| run(index, nudge).0,
    );
}
