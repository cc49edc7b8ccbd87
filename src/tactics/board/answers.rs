//! The moves that may be played, and those that answer a threat.

use super::{Board, Spot, stone_of};
use crate::game::FiveRule;
use crate::game::renju::{self, Point};
use crate::tactics::shape::{EMPTY, FIVE, FOUR, Threat};

impl Board {
    pub fn rule(&self) -> FiveRule {
        self.rule
    }

    /// The side that has forbidden points.
    pub fn black(&self) -> Option<usize> {
        self.black
    }

    /// Whether an empty square is not forbidden to `side`.
    #[inline]
    pub fn allows(&self, spot: Spot, side: usize) -> bool {
        self.black != Some(side) || !self.is_foul(spot, side)
    }

    #[inline(never)]
    fn is_foul(&self, spot: Spot, black: usize) -> bool {
        let (column, row) = self.place(spot);
        let point = |(right, down)| {
            let (column, row) = (column + right, row + down);
            let is_inside = (0..self.grid.width() as isize).contains(&column)
                && (0..self.grid.height() as isize).contains(&row);
            let at = usize::from(spot).wrapping_add_signed(right + down * self.steps[1]);
            match is_inside.then(|| self.squares[at].stone) {
                Some(EMPTY) => Point::Free,
                Some(stone) if stone == stone_of(black) => Point::Black,
                _ => Point::Barred,
            }
        };
        self.code(spot, black).looks_foul() && renju::foul(&point).is_some()
    }

    /// Every square that the side to move may play.
    pub fn legal_moves(&self) -> impl Iterator<Item = Spot> + '_ {
        let spots = 0..self.squares.len() as Spot;
        spots.filter(|&spot| self.is_empty(spot) && self.allows(spot, self.to_move))
    }

    /// Where the waiting side could make a five: every legal move that leaves it none.
    #[inline]
    pub fn blocks(&mut self) -> impl Iterator<Item = Spot> + use<> {
        let (own, enemy) = self.sides();
        let blocks = match self.find(enemy, Threat::Five) {
            Some(five) if self.rule.is_caro() => [Some(five), self.open_end(five)].map(|spot| {
                spot.filter(|&spot| self.after(spot, |after| after.count(enemy, Threat::Five) == 0))
            }),
            five => {
                let is_only = self.count(enemy, Threat::Five) == 1;
                [five.filter(|&five| is_only && self.allows(five, own)), None]
            }
        };
        blocks.into_iter().flatten()
    }

    /// An empty square just past the five that the waiting side would make. Only if that is the one
    /// such square could a mark there shut the five in.
    fn open_end(&self, five: Spot) -> Option<Spot> {
        let enemy = self.sides().1;
        let direction = (0..4).find(|&way| self.code(five, enemy).shape(way) == FIVE)?;
        let past = |step: isize| {
            let mut spots = (1..).map(|steps| five.wrapping_add_signed((steps * step) as i16));
            spots.find(|&spot| self.squares[usize::from(spot)].stone != stone_of(enemy))
        };
        let step = self.steps[direction];
        [-step, step].into_iter().filter_map(past).find(|&spot| self.is_empty(spot))
    }

    /// Whether the waiting side has a move that cannot be stopped.
    #[inline]
    pub fn is_threatened(&self) -> bool {
        let enemy = self.sides().1;
        self.count(enemy, Threat::Unstoppable) > 0
            && (self.black != Some(enemy) || self.find(enemy, Threat::Unstoppable).is_some())
    }

    /// The moves that might stop those, and the mover's own fours. In freestyle any other move
    /// loses: it neither forces a reply nor touches one of those threats.
    pub fn defences(&self) -> Vec<Spot> {
        let ((own, enemy), is_caro) = (self.sides(), self.rule.is_caro());
        let is_threat = |&spot: &Spot| {
            self.threat(spot, enemy) == Threat::Unstoppable && self.allows(spot, enemy)
        };
        let is_four = |spot, direction| self.code(spot, enemy).shape(direction) >= FOUR;
        let touches = |spot: Spot, threat: Spot| {
            let is_on_it = |way| is_four(threat, way) && (is_caro || is_four(spot, way));
            spot == threat || self.direction(spot, threat).is_some_and(is_on_it)
        };
        // A line can be shut in from beyond its end, and Black's four may be forbidden there.
        let mut moves: Vec<Spot> = match is_caro || self.black == Some(enemy) {
            true => self.active().collect(),
            false => self.forcing(enemy).collect(),
        };
        moves.retain(|&spot| self.threat(spot, own) < Threat::Four);
        for threat in self.forcing(enemy).filter(is_threat) {
            moves.retain(|&spot| touches(spot, threat));
        }
        moves.extend(self.forcing(own));
        moves.retain(|&spot| self.allows(spot, own));
        moves
    }

    /// The moves worth a look: the answers to a threat if there is one, or else those that build on a line.
    pub fn sensible_moves(&mut self) -> Vec<Spot> {
        let (own, enemy) = self.sides();
        if self.count(enemy, Threat::Five) > 0 {
            self.blocks().collect()
        } else if self.is_threatened() {
            self.defences()
        } else {
            self.active().filter(|&spot| self.allows(spot, own)).collect()
        }
    }
}
