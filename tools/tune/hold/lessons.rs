//! Games in which the network looks one move ahead, and so finds better estimates than its own.

use fastrand::Rng;
use tictactoe_dfa::checking::Symmetries;
use tictactoe_dfa::internal::hold::field::{Field, Pairs, Rest};
use tictactoe_dfa::internal::hold::forecast::{Cost, Forecaster, LOST, NORM};
use tictactoe_dfa::internal::hold::graph::Graph;
use tictactoe_dfa::internal::hold::network::Network;
use tictactoe_dfa::internal::hold::{Bits, Turn};
use tictactoe_dfa::internal::{Lines, Meter};
use tictactoe_dfa::{Limits, Rules};

use crate::adam::softmax;

/// The defences that are compared.
const DEFENCES: usize = 7;
/// How sharply the cheapest of them is preferred.
const SHARPNESS: f32 = 4.0;

pub struct Lesson {
    pub graph: Graph,
    pub turn: Turn,
    pub cost: Cost,
    /// Cells of the graph, with how likely each should be to be chosen.
    pub moves: Vec<(usize, f32)>,
}

pub trait Teacher: Sync {
    fn game(&self, network: &Network, random: &mut Rng) -> Vec<Lesson>;

    /// What the network expects of the empty board.
    fn cost(&self, network: &Network) -> Cost;
}

pub fn teacher(rules: Rules) -> Option<Box<dyn Teacher>> {
    fn sized<const C: usize, const S: usize>(rules: Rules) -> Option<Box<dyn Teacher>> {
        let sets: Vec<_> = Lines::of(rules).iter().map(<[_]>::to_vec).collect();
        let cells = Vec::from_iter(rules.grid().cells());
        Some(Box::new(Field::<C, S>::new(&Symmetries::of(rules), &cells, &sets)?))
    }
    sized::<1, 2>(rules).or_else(|| sized::<2, 4>(rules)).or_else(|| sized::<4, 8>(rules))
}

impl<const C: usize, const S: usize> Teacher for Field<C, S> {
    fn game(&self, network: &Network, random: &mut Rng) -> Vec<Lesson> {
        let (forecaster, meter) =
            (Forecaster { field: self, network }, Meter::start(&Limits::default()));
        let mut game = Game { forecaster, meter, random, lessons: Vec::new() };
        let mut rest = Some(self.whole());
        // Openings repeat, so most of them are played without lessons.
        let unstudied = game.random.usize(..4);
        for turn in 0.. {
            let Some(now) = rest else { break };
            let is_studied = turn >= unstudied;
            rest = game.attack(now, is_studied).and_then(|rest| game.defend(rest));
        }
        game.lessons
    }

    fn cost(&self, network: &Network) -> Cost {
        Forecaster { field: self, network }.glance(self.whole(), Turn::Attacker).cost
    }
}

struct Game<'a, const C: usize, const S: usize> {
    forecaster: Forecaster<'a, C, S>,
    meter: Meter,
    random: &'a mut Rng,
    lessons: Vec<Lesson>,
}

impl<const C: usize, const S: usize> Game<'_, C, S> {
    /// The position after an attack, unless the game is decided.
    fn attack(&mut self, mut rest: Rest<C, S>, is_studied: bool) -> Option<Rest<C, S>> {
        let field = self.forecaster.field;
        field.simplify(&mut rest, &mut Pairs::NONE.clone()).ok()?;
        if field.pairing(rest, Bits::NONE).is_some() {
            self.record(rest, Turn::Attacker, 0.0, []);
            return None;
        }
        let costs: Vec<f32> = if is_studied {
            let costs: Vec<f32> =
                rest.free.map(|cell| self.cost_to_defend(field.attacked(rest, cell))).collect();
            let shares = softmax(costs.iter().map(|cost| NORM * cost));
            let (top, share) = costs.iter().zip(&shares).max_by(|a, b| a.0.total_cmp(b.0))?;
            let cost = (top - share.ln() / NORM).exp().ln_1p().min(LOST);
            self.record(rest, Turn::Attacker, cost, rest.free.zip(shares));
            if *top >= LOST && self.random.bool() {
                return None;
            }
            costs
        } else {
            let forecast = self.forecaster.glance(rest, Turn::Attacker);
            rest.free.map(|cell| forecast.merits[cell] / NORM).collect()
        };
        // Attacks come about as often as they weigh in a proof.
        let chosen = self.draw(costs.into_iter());
        Some(field.attacked(rest, rest.free.clone().nth(chosen)?))
    }

    fn defend(&mut self, rest: Rest<C, S>) -> Option<Rest<C, S>> {
        let field = self.forecaster.field;
        if let Some(block) = field.forced(rest).min() {
            return Some(field.defended(rest, block));
        }
        let forecast = self.forecaster.glance(rest, Turn::Defender);
        let mut cells: Vec<(f32, usize)> =
            rest.free.map(|cell| (forecast.merits[cell] / 2.0 + self.noise(), cell)).collect();
        cells.sort_by(|a, b| b.0.total_cmp(&a.0));
        let cells: Vec<usize> = cells.iter().take(DEFENCES).map(|drawn| drawn.1).collect();
        let costs: Vec<f32> =
            cells.iter().map(|&cell| self.cost_to_hold(field.defended(rest, cell))).collect();
        let (least, odds) = (
            costs.iter().copied().fold(LOST, f32::min),
            costs.iter().map(|cost| -SHARPNESS * cost),
        );
        self.record(rest, Turn::Defender, least, cells.iter().copied().zip(softmax(odds.clone())));
        Some(field.defended(rest, *cells.get(self.draw(odds))?))
    }

    fn cost_to_hold(&mut self, rest: Rest<C, S>) -> Cost {
        self.forecaster.to_hold(rest, 0, &mut self.meter).unwrap_or(LOST)
    }

    fn cost_to_defend(&mut self, rest: Rest<C, S>) -> Cost {
        self.forecaster.to_defend(rest, 0, &mut self.meter).unwrap_or(LOST)
    }

    fn record(
        &mut self,
        rest: Rest<C, S>,
        turn: Turn,
        cost: Cost,
        moves: impl IntoIterator<Item = (usize, f32)>,
    ) {
        let in_graph = |(cell, share)| (rest.free.take_while(|&other| other < cell).count(), share);
        let moves = moves.into_iter().map(in_graph).collect();
        self.lessons.push(Lesson { graph: self.forecaster.field.graph(rest), turn, cost, moves });
    }

    /// Gumbel's: the greatest of some logits, each with this added, is a fair draw among them.
    fn noise(&mut self) -> f32 {
        -(-self.random.f32().max(1e-9).ln()).ln()
    }

    fn draw(&mut self, logits: impl Iterator<Item = f32>) -> usize {
        let noisy = logits.map(|logit| logit + self.noise()).enumerate();
        noisy.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
    }
}
