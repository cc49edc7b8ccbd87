//! What the long search knows of a position, and where it goes on from there.
//!
//! A cost is a guess at the quiet moves that a proof will hold.

use crate::automaton::proof::Answer;
use crate::game::Cell;
use crate::prove::certificate::{Builder, Cover, Fit, Guide};

/// A move is given up for another once it looks so many times as costly.
const LOYALTY: f64 = 2.0;
/// What has taken long so far is likely to go on: a move costs at least one for so many nodes spent on it.
const NODES_A_UNIT: f64 = 5000.0;

#[derive(Clone, Copy)]
pub enum Outlook {
    Won(Answer),
    Costs(f64),
}

impl Outlook {
    pub fn answer(self) -> Option<Answer> {
        if let Outlook::Won(answer) = self { Some(answer) } else { None }
    }
}

/// A move of the computer's.
#[derive(Clone, Copy)]
pub struct Tried {
    pub cell: Cell,
    cost: f64,
    nodes: u64,
}

/// A position with the computer to move.
#[derive(Clone, Default)]
pub struct Attack {
    pub won: Option<Answer>,
    /// The one that is being followed comes first.
    pub tried: Vec<Tried>,
    /// The cost of the best move that is not among them; 0 before the first look.
    pub untried: f64,
    is_being_widened: bool,
}

pub enum Task {
    /// Another thread is at it.
    Wait,
    Report(Outlook),
    Follow(Cell),
    /// Add to this copy, and hand it back.
    Widen(Attack),
}

impl Attack {
    pub fn is_new(&self) -> bool {
        self.untried == 0.0
    }

    pub fn add(&mut self, cell: Cell, cost: f64) {
        self.tried.push(Tried { cell, cost, nodes: 0 });
    }

    fn cheapest(&self) -> f64 {
        self.tried.iter().map(|tried| tried.cost).fold(self.untried, f64::min)
    }

    pub fn outlook(&self) -> Outlook {
        self.won.map_or(Outlook::Costs(self.cheapest()), Outlook::Won)
    }

    pub fn task(&mut self) -> Task {
        let cheapest = self.cheapest();
        if self.won.is_some() || cheapest.is_infinite() {
            return Task::Report(self.outlook());
        }
        if self.tried.first().is_none_or(|followed| followed.cost > LOYALTY * cheapest) {
            match self.tried.iter().position(|tried| tried.cost == cheapest) {
                Some(place) => self.tried.swap(0, place),
                None if self.is_being_widened => return Task::Wait,
                None => {
                    self.is_being_widened = true;
                    return Task::Widen(self.clone());
                }
            }
        }
        Task::Follow(self.tried[0].cell)
    }

    pub fn record(&mut self, cell: Cell, outlook: Outlook, nodes: u64) {
        match (outlook, self.tried.iter_mut().find(|tried| tried.cell == cell)) {
            (Outlook::Won(answer), _) => self.won = self.won.or(Some(answer)),
            (Outlook::Costs(cost), Some(tried)) => {
                tried.nodes += nodes;
                tried.cost = cost.max(tried.nodes as f64 / NODES_A_UNIT);
            }
            (Outlook::Costs(_), None) => {}
        }
    }

    pub fn take_over(&mut self, widened: &Attack) {
        let is_new = |new: &&Tried| self.tried.iter().all(|tried| tried.cell != new.cell);
        self.tried.extend(widened.tried.iter().find(is_new));
        (self.won, self.untried) = (self.won.or(widened.won), widened.untried);
        self.is_being_widened = false;
    }
}

/// A move of the opponent's, or its pass, that has no answer yet.
struct Open {
    cell: Option<Cell>,
    cost: f64,
    /// Whether it has had more than a glance.
    is_begun: bool,
}

/// A position with the opponent to move.
pub struct Defence {
    won: Option<Answer>,
    cover: Cover,
    /// The moves that have not been looked at, the most dangerous last.
    unseen: Vec<Cell>,
    open: Vec<Open>,
}

impl Defence {
    /// `likely` are the most dangerous moves, the worst first.
    pub fn new(mut likely: Vec<Cell>) -> Defence {
        likely.reverse();
        let pass = Open { cell: None, cost: 0.0, is_begun: true };
        Defence { won: None, cover: Cover::default(), unseen: likely, open: vec![pass] }
    }

    pub fn outlook(&self) -> Outlook {
        self.won.map_or(Outlook::Costs(self.open.iter().map(|open| open.cost).sum()), Outlook::Won)
    }

    /// The move to work on, unless other threads are `busy` with it: first the pass, whose answer
    /// serves every distant move, then a glance at each, and then the hardest until it is answered.
    /// Else the outlook, if that is final.
    pub fn next(
        &mut self,
        busy: &[Option<Cell>],
        is_delay: impl Fn(Cell) -> bool,
    ) -> Result<Option<Cell>, Option<Outlook>> {
        if let outlook @ (Outlook::Won(_) | Outlook::Costs(f64::INFINITY)) = self.outlook() {
            return Err(Some(outlook));
        }
        if !busy.contains(&None) && self.open.iter().any(|open| open.cell.is_none()) {
            return Ok(None);
        }
        let is_idle = self.open.iter().all(|open| busy.contains(&open.cell));
        if let Some(cell) = self.unseen.pop_if(|cell| is_idle || !is_delay(*cell)) {
            self.open.push(Open { cell: Some(cell), cost: 0.0, is_begun: false });
            return Ok(Some(cell));
        }
        let free = self.open.iter_mut().filter(|open| !busy.contains(&open.cell));
        let next = free.max_by(|a, b| a.is_begun.cmp(&b.is_begun).then(a.cost.total_cmp(&b.cost)));
        let next = next.ok_or(None)?;
        next.is_begun = true;
        Ok(next.cell)
    }

    pub fn record(&mut self, cell: Option<Cell>, cost: f64) {
        self.open.iter_mut().filter(|open| open.cell == cell).for_each(|open| open.cost = cost);
    }

    /// Takes in the answer that was found for `cell`.
    pub fn cover(&mut self, cell: Option<Cell>, fit: Fit, builder: &Builder<impl Guide>) {
        if self.won.is_some() || self.open.iter().all(|open| open.cell != cell) {
            return;
        }
        let is_first = self.cover.is_empty();
        self.cover.add(fit);
        if is_first {
            self.unseen = self.cover.pending(&builder.position);
            self.unseen.retain(|&cell| self.open.iter().all(|open| open.cell != Some(cell)));
            builder.guide.sort(&builder.position, &mut self.unseen);
            self.unseen.reverse();
        }
        self.unseen.retain(|&cell| self.cover.is_pending(cell));
        // A pass is answered by its own answer alone, which is the one that bears it.
        self.open
            .retain(|open| open.cell != cell && open.cell.is_none_or(|c| self.cover.is_pending(c)));
        if self.open.is_empty() && self.unseen.is_empty() {
            match self.cover.state() {
                Some(state) => self.won = Some(Answer::plain(None, builder.library.add(state))),
                None => self.open.push(Open { cell, cost: f64::INFINITY, is_begun: true }),
            }
        }
    }
}
