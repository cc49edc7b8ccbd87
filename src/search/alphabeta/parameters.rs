//! How boldly alpha-beta prunes, and what it judges by.

use crate::game::Rules;
use crate::tactics::network::{Network, Networks};

/// Depths are in quarters of a ply, and urgencies in 256ths of a unit of log-odds.
#[derive(Clone, Copy)]
pub struct Parameters<'a> {
    /// Without them, the weights of the shapes are all there is.
    pub networks: Option<Networks<'a>>,
    /// A guess this far below alpha, for each ply left, is given up on.
    pub razor: Score,
    /// A guess this far above beta, for each ply left, is taken on trust.
    pub futility: Score,
    /// How far past the horizon a threat is still answered.
    pub quiesce: i32,
    /// The moves tried at the horizon, and those added for each two plies of depth.
    pub width: i32,
    pub widen: i32,
    /// How much less urgent than the best a move may be at the horizon, and for each ply more.
    pub gap: i32,
    pub gap_per_ply: i32,
    /// In sixteenths, how much a move is cut short for coming late, and for each unit of its gap.
    pub lateness: i32,
    pub doubt: i32,
    /// Below this depth only sharp cells are tried.
    pub sharp: i32,
    /// The urgency that a move gains by settling other nodes, at the most.
    pub history: i32,
    /// The depth that answering a threat costs.
    pub defence: i32,
    /// The depth that a pass costs, at the least.
    pub pass: i32,
    /// The most fours in a win that is looked for at the horizon.
    pub fours: i32,
    /// How far from the last score the root's first window reaches.
    pub aspiration: Score,
}

impl Parameters<'static> {
    /// With no network, so for any K.
    pub const PLAIN: Parameters<'static> = Parameters {
        networks: None,
        razor: 140,
        futility: 55,
        quiesce: 6,
        width: 4,
        widen: 4,
        gap: 1 << 24,
        gap_per_ply: 0,
        lateness: 8,
        doubt: 0,
        sharp: i32::MIN,
        history: 0,
        defence: 2,
        pass: 14,
        fours: 11,
        aspiration: 25,
    };

    pub fn strongest(rules: Rules) -> Parameters<'static> {
        if rules.win() != 5 {
            return Parameters::PLAIN;
        }
        Parameters {
            networks: Some(Network::for_rule(rules.five_rule())),
            futility: 65,
            quiesce: 10,
            width: 3,
            gap: 700,
            gap_per_ply: 100,
            lateness: 4,
            doubt: 18,
            sharp: 40,
            history: 450,
            aspiration: 15,
            ..Parameters::PLAIN
        }
    }
}

/// A heuristic score for the side to move. A win scores less the further away it is.
pub type Score = i32;
