//! Proof tables that are made smaller have to keep their claims against every opponent.

use tictactoe_dfa::{Checked, Limits, Position};

use crate::mutants::assert_claims_are_true;
use crate::{after, random_position, rules};

fn found_and_shrunk(position: &Position) -> (Checked, Checked) {
    let found = Checked::prove(position, &Limits::default().threads(1)).unwrap().unwrap();
    let shrunk = found.shrunk(&Limits::default().nodes(100_000), &|_| ()).unwrap();
    (found, shrunk)
}

#[test]
fn a_draw_and_a_win_take_far_fewer_states_and_the_same_bytes_each_time() {
    for (size, most) in [("5", 200), ("6x5", 35)] {
        let empty = after(rules(size, 4), "");
        let (found, shrunk) = found_and_shrunk(&empty);
        assert!(shrunk.strategy().state_count() <= most, "{size}");
        assert_eq!(shrunk.strategy().verify().unwrap(), found.strategy().verify().unwrap());
        assert_eq!(shrunk.strategy().to_bytes(), found_and_shrunk(&empty).1.strategy().to_bytes());
    }
}

#[test]
fn the_tables_of_random_positions_still_survive_every_opponent() {
    let (mut random, mut saved) = (fastrand::Rng::with_seed(5), 0);
    for (size, win, plies) in [("3", 3, 0), ("3", 3, 2), ("4", 3, 3), ("5x4", 4, 8), ("5", 4, 12)] {
        for _ in 0..8 {
            let position = random_position(rules(size, win), plies, &mut random);
            let (found, shrunk) = found_and_shrunk(&position);
            let table = shrunk.strategy().as_proof().unwrap();
            assert_eq!(assert_claims_are_true(table), table.entries().count());
            saved += found.strategy().state_count() - shrunk.strategy().state_count();
        }
    }
    assert!(saved > 0);
}
