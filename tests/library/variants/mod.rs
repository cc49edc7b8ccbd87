//! The games beyond plain k-in-a-row: each rule, alone and with the others.

mod files;
mod naive;
mod playing;
mod proving;
mod sets;
mod solving;

use fastrand::Rng;
use tictactoe_dfa::{Cell, Grid, Rules};

/// From words such as `size=4x3 win=3 misere=yes`.
fn game(settings: &str) -> Rules {
    let pairs = settings.split(' ').filter_map(|word| word.split_once('='));
    let settings: Vec<_> = pairs.map(|(key, value)| (key, value.to_owned())).collect();
    Rules::CLASSIC.with_settings(&settings).unwrap()
}

fn random_sets(
    grid: Grid,
    count: usize,
    sizes: std::ops::RangeInclusive<usize>,
    random: &mut Rng,
) -> Rules {
    let mut set = || -> Vec<Cell> {
        let size = random.usize(sizes.clone());
        random.choose_multiple(grid.cells(), size)
    };
    Rules::of_sets(grid, (0..count).map(|_| set()).collect()).unwrap()
}

/// A board with each ending, and with each pair of endings that goes together.
fn with_every_ending(rules: Rules) -> Vec<Rules> {
    let marks = rules.with_marks(3).ok();
    let endings = [Some(rules), rules.maker_breaker().ok(), marks].into_iter().flatten();
    endings.flat_map(|rules| [rules, rules.misere().unwrap()]).collect()
}

/// Games of nine cells: lines, wrapped lines and seeded sets, with every ending.
fn small_games() -> Vec<Rules> {
    let mut random = Rng::with_seed(23);
    let sets = [(3, 1..=4), (6, 2..=4), (9, 3..=4)]
        .map(|(count, sizes)| random_sets(Rules::CLASSIC.grid(), count, sizes, &mut random));
    [Rules::CLASSIC, game("wrap=yes")].into_iter().chain(sets).flat_map(with_every_ending).collect()
}
