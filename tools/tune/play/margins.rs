//! Tuning the margins of alpha-beta: two styles that differ in all of them at once play a pair of
//! games, and each margin moves a little towards the winner's (SPSA).

use fastrand::Rng;
use tictactoe_dfa::internal::Parameters;
use tictactoe_dfa::{Limits, Rules};

use super::games::{Player, points};

/// The share of its step that a margin moves by at first, for a pair won outright.
const RATE: f32 = 0.08;

/// Each margin with its name, and how far the two styles lie from it.
fn margins<'a>(parameters: &'a mut Parameters) -> [(&'static str, &'a mut i32, f32); 15] {
    [
        ("razor", &mut parameters.razor, 50.0),
        ("futility", &mut parameters.futility, 25.0),
        ("quiesce", &mut parameters.quiesce, 3.0),
        ("width", &mut parameters.width, 1.5),
        ("widen", &mut parameters.widen, 1.5),
        ("gap", &mut parameters.gap, 180.0),
        ("gap_per_ply", &mut parameters.gap_per_ply, 40.0),
        ("lateness", &mut parameters.lateness, 2.0),
        ("doubt", &mut parameters.doubt, 3.0),
        ("sharp", &mut parameters.sharp, 16.0),
        ("history", &mut parameters.history, 150.0),
        ("defence", &mut parameters.defence, 0.7),
        ("pass", &mut parameters.pass, 4.0),
        ("fours", &mut parameters.fours, 4.0),
        ("aspiration", &mut parameters.aspiration, 12.0),
    ]
}

pub fn tune(rules: Rules, limits: &Limits, pairs: usize, random: &mut Rng) {
    let mut parameters = Parameters::strongest(rules);
    let mut values = margins(&mut parameters).map(|margin| *margin.1 as f32);
    for pair in 0..pairs {
        let signs = values.map(|_| if random.bool() { 1.0 } else { -1.0 });
        let players = [1.0, -1.0].map(|side| {
            for (index, (_, margin, step)) in margins(&mut parameters).into_iter().enumerate() {
                // Rounded by chance, so that a small move counts too.
                *margin =
                    ((values[index] + side * signs[index] * step + random.f32()) as i32).max(1);
            }
            Player { rules, parameters, limits, straying: 0.0 }
        });
        let lead = 2.0 * points(players, random) - 1.0;
        let rate = RATE * (1.0 - 0.8 * pair as f32 / pairs as f32);
        for (index, (name, _, step)) in margins(&mut parameters).into_iter().enumerate() {
            values[index] = (values[index] + rate * lead * signs[index] * step).max(1.0);
            if pair + 1 == pairs {
                println!("{name}: {:.1}", values[index]);
            }
        }
    }
}
