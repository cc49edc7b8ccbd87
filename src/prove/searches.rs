//! The searches that prove, and how they take turns. Verdicts and strategies come from the same
//! ones, so what was learnt for a verdict is not searched for again.

use super::blocking::Blocking;
use super::certificate::{Builder, ByLines, BySequences, ByThreats, Depth, Guide};
use super::lines::{Finding, LineSearch, Question};
use super::shield::Shield;
use super::{BestFirst, Goal, Library, ProofNumbers, Threats, Wanted, known, threats};
use crate::automaton::proof::Answer;
use crate::game::{Cell, Mark, Monotone, Position, Value};
use crate::search::estimate;
use crate::system::limits::{Limits, Meter, Spent, growing_allowances};
use crate::tactics::heaviest;

/// With a smaller K the defender's threats matter, and the search of lines is quicker.
pub(super) const LEAST_WIN_TO_BLOCK: usize = 5;
/// The most quiet moves that are guessed before a win by threats.
const QUIET_MOVES: u8 = 3;
/// In turns of up to so many nodes, the long search does not yet take part.
const FIRST_NODES: u64 = 1 << 12;
/// The nodes for a win by threats that is looked for in passing.
const QUICK_NODES: u64 = 1 << 16;
/// The nodes for guessing which side is nearer to a win.
const GUESS_NODES: u64 = 2000;
/// A search that is less likely to settle the position gets so many times fewer nodes.
const UNLIKELY: u64 = 16;
/// Past so many nodes, guessing quiet moves finds no more, and blocking only on a thin board.
const QUIET_NODES: u64 = 1 << 20;
/// With so few free cells, the search of lines is the quickest on any sets.
const FEW_CELLS: usize = 36;
/// On boards up to this size, blocks are written down move by move.
const SHARING_CELLS: usize = 25;
/// The least effort that is spent on the length of a win.
const LENGTH_NODES: u64 = 1 << 21;

/// What is proven of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// For the side to move.
    pub value: Value,
    /// A move that achieves the value, if a move is left.
    pub best: Option<Cell>,
    /// The strategies that were written down on the way, by side.
    pub(super) entries: [Option<Answer>; 2],
}

impl Verdict {
    pub fn new(value: Value, best: Option<Cell>) -> Verdict {
        Verdict { value, best, entries: [None; 2] }
    }
}

/// How far it is known whether one side can force a line.
struct Attempt {
    attacker: Mark,
    /// `None` if too many cells matter for the search of lines.
    question: Option<Question>,
    /// Whether it is left to threats and the long search, or to those first.
    is_long: bool,
    may_be_blocked: bool,
    /// Whether the other side looks nearer to a win.
    is_unlikely: bool,
    /// Whether the long search has given up.
    is_exhausted: bool,
    defence: Option<Stopped>,
}

/// What stops an attack.
#[derive(Clone, Copy)]
struct Stopped {
    /// The defender's move, if it is its turn and not every move will do.
    reply: Option<Cell>,
    entry: Option<Answer>,
}

/// The searches of one board, with what each remembers.
pub struct Searches {
    wanted: Wanted,
    limits: Limits,
    shares_blocks: bool,
    /// By defender.
    blocking: [Blocking; 2],
    lines: LineSearch,
    threats: Threats,
    best_first: Option<BestFirst>,
    proof_numbers: Option<ProofNumbers>,
    pub(super) library: Library,
}

impl Searches {
    /// For a position and those that follow from it.
    pub fn new(position: Monotone<&Position>, wanted: Wanted, limits: &Limits) -> Searches {
        Searches {
            wanted,
            limits: limits.clone(),
            shares_blocks: position.grid().area() <= SHARING_CELLS,
            blocking: Mark::BOTH.map(|own| Blocking::new(own, wanted, limits)),
            lines: LineSearch::for_position(position, limits),
            threats: Threats::thorough(),
            best_first: None,
            proof_numbers: None,
            library: Library::new(position.monotone_rules()),
        }
    }

    /// `None` if the meter runs out, or every search gives up.
    pub fn verdict(&mut self, position: &Position, meter: &mut Meter) -> Option<Verdict> {
        let mover = position.to_move();
        if let Some(winner) = position.winner() {
            return Some(Verdict::new(Value::won_by(winner, mover, Some(0)), None));
        }
        if let Some(&cell) = position.completing_cells(mover).first() {
            return Some(Verdict::new(Value::Win { plies: Some(1) }, Some(cell)));
        }
        meter.charge(1);
        // With no marks the second player cannot win, or the first could steal its strategy.
        let attackers = match position.breaker() {
            Some(breaker) => vec![breaker.other()],
            None if position.is_blank() => vec![mover],
            None => vec![mover, mover.other()],
        };
        let mut attacks: Vec<Attempt> = attackers
            .into_iter()
            .map(|attacker| Attempt::new(position, attacker, self.wanted))
            .collect();
        let is_large = attacks[0].question.is_none();
        let quick = if is_large { self.without_quiet_moves(position, meter) } else { None };
        if is_large
            && quick.is_none()
            && let [own, other] = &mut attacks[..]
        {
            let guess = estimate(position, &Limits::default().nodes(GUESS_NODES));
            if guess.expected() < 0.0 { own } else { other }.is_unlikely = true;
        }
        let verdict = quick.or_else(|| self.by_turns(position, &mut attacks, meter))?;
        Some(Verdict { best: verdict.best.or_else(|| any_move(position)), ..verdict })
    }

    /// A move that does not lose. That is half the work of a verdict, and all that a draw needs.
    pub fn holding_move(&mut self, position: &Position, meter: &mut Meter) -> Option<Cell> {
        let mut attack = [Attempt::new(position, position.to_move().other(), self.wanted)];
        let verdict =
            by_shields(position).or_else(|| self.by_turns(position, &mut attack, meter))?;
        verdict.best.or_else(|| any_move(position)).filter(|_| verdict.value == Value::Draw)
    }

    /// By shields, or by unbroken threats.
    fn without_quiet_moves(&mut self, position: &Position, meter: &mut Meter) -> Option<Verdict> {
        if let Some(verdict) = by_shields(position) {
            return Some(verdict);
        }
        let plain = position.monotone().filter(|_| position.rules().is_plain())?;
        meter.charge(position.grid().area() as u64 / 8);
        let settle =
            |meter: &mut Meter| meter.share(0.8, |meter| self.threats.settle(plain, meter));
        meter.capped(QUICK_NODES, settle).map(|(value, cell)| Verdict::new(value, Some(cell)))
    }

    /// Gives each search ever more nodes, until one side is found to win or both to be held.
    fn by_turns(
        &mut self,
        position: &Position,
        attacks: &mut [Attempt],
        meter: &mut Meter,
    ) -> Option<Verdict> {
        let started = meter.nodes();
        for nodes in growing_allowances() {
            for attack in attacks.iter_mut() {
                if attack.defence.is_none() && attack.may_be_blocked {
                    self.try_blocking(position, attack, nodes, meter);
                }
                let mut won = None;
                if attack.defence.is_none() && attack.is_long {
                    won = self.try_winning(position, attack, nodes, meter);
                }
                if attack.defence.is_none() && won.is_none() {
                    won = self.try_lines(position, attack, nodes, started, meter);
                }
                if won.is_some() {
                    return won;
                }
            }
            if attacks.iter().all(|attack| attack.defence.is_some()) {
                return Some(drawn(position, attacks));
            }
            if meter.is_spent() || nodes >= QUIET_NODES && !attacks.iter().any(Attempt::is_open) {
                break;
            }
        }
        None
    }

    fn try_blocking(
        &mut self,
        position: &Position,
        attack: &mut Attempt,
        nodes: u64,
        meter: &mut Meter,
    ) {
        // Work that is sure to end soon is not broken off, since some of it would be lost.
        let is_sure = position.is_blank() && known::is_quick_draw(position.rules());
        let allowed = if is_sure { u64::MAX } else { nodes };
        match meter.capped(allowed, |meter| self.block(position, attack.attacker.other(), meter)) {
            Ok(Some(answer)) => {
                let entry = (self.wanted == Wanted::Strategies).then_some(answer);
                attack.defence = Some(Stopped { reply: answer.reply, entry });
            }
            Ok(None) => attack.may_be_blocked = false,
            Err(Spent) => {
                attack.may_be_blocked =
                    nodes < QUIET_NODES || attack.question.is_some() || known::is_thin(position);
            }
        }
    }

    /// Gives a verdict if the attacker wins. The meter stood at `started` when the work began.
    fn try_lines(
        &mut self,
        position: &Position,
        attack: &mut Attempt,
        nodes: u64,
        started: u64,
        meter: &mut Meter,
    ) -> Option<Verdict> {
        let is_unlikely = attack.may_be_blocked || attack.is_long && !attack.is_exhausted;
        let nodes = if is_unlikely { nodes / UNLIKELY } else { nodes };
        let question = attack.question.as_mut()?;
        let Finding { attacker_wins, choice } = self.lines.attempt(question, nodes, meter).ok()?;
        if !attacker_wins {
            attack.defence = Some(Stopped { reply: choice, entry: None });
            return None;
        }
        // The result is what matters; its length gets a share of the effort again.
        let effort = ((meter.nodes() - started) / 4).max(LENGTH_NODES);
        let shortest = meter.capped(effort, |meter| self.lines.shortest(question, meter)).ok();
        let waits = u16::from(attack.attacker != position.to_move());
        let plies = shortest.map(|(_, moves)| 2 * moves - 1 + waits);
        let best = shortest.map_or(choice, |(fastest, _)| fastest.choice);
        Some(Verdict::new(Value::won_by(attack.attacker, position.to_move(), plies), best))
    }

    /// Looks for a win on a large board: by threats after a few quiet moves, then by the long search.
    fn try_winning(
        &mut self,
        position: &Position,
        attack: &mut Attempt,
        nodes: u64,
        meter: &mut Meter,
    ) -> Option<Verdict> {
        let (own, mut entry) = (attack.attacker, None);
        let is_likely_blocked = attack.may_be_blocked && known::is_thin(position);
        let share = if attack.is_unlikely { nodes / UNLIKELY } else { nodes };
        if nodes <= if position.rules().is_plain() { QUIET_NODES } else { FIRST_NODES } {
            let search =
                |meter: &mut Meter| self.by_threats(position, own, u32::MAX, u64::MAX, meter);
            let share =
                if nodes <= FIRST_NODES || is_likely_blocked { share } else { share / UNLIKELY };
            entry = meter.capped(share, search).ok().flatten();
        }
        if entry.is_none() && nodes > FIRST_NODES && !attack.is_exhausted && !is_likely_blocked {
            let search = |meter: &mut Meter| self.by_long_search(position, own, meter);
            let found = meter.capped(share, search);
            (attack.is_exhausted, entry) = (found == Ok(None), found.ok().flatten());
        }
        let entry = match self.wanted {
            Wanted::Strategies => self.shortened(position, own, entry?, meter),
            Wanted::Verdicts => entry?,
        };
        Some(self.verdict_of_win(position, own, entry))
    }

    fn verdict_of_win(&mut self, position: &Position, winner: Mark, entry: Answer) -> Verdict {
        // Only the threat search is known to miss no shorter win.
        let plies =
            self.library.plies(entry).filter(|&plies| position.rules().is_plain() || plies <= 4);
        let plies = plies.and_then(|plies| threats::exactly(plies.try_into().ok()?));
        let best =
            if winner == position.to_move() { entry.reply } else { self.longest_defence(entry) };
        let mut verdict = Verdict::new(Value::won_by(winner, position.to_move(), plies), best);
        verdict.entries[winner.index()] = Some(entry);
        verdict
    }

    fn longest_defence(&mut self, entry: Answer) -> Option<Cell> {
        let state = self.library.states().draft.state(entry.target).clone();
        let lasting = state
            .answers()
            .filter_map(|(cases, answer)| Some((self.library.plies(answer), cases.first()?.0)));
        lasting.max().map(|(_, cell)| cell)
    }

    /// The quickest win that a short search finds, where the fewest plies are not known.
    fn shortened(
        &mut self,
        position: &Position,
        own: Mark,
        mut entry: Answer,
        meter: &mut Meter,
    ) -> Answer {
        while let Some(plies) = self.library.plies(entry).and_then(|plies| plies.checked_sub(2)) {
            let search =
                |meter: &mut Meter| self.by_threats(position, own, plies, QUICK_NODES, meter);
            let Ok(Some(shorter)) = meter.capped(QUICK_NODES, search) else { break };
            entry = shorter;
        }
        entry
    }

    /// One side's strategy, whoever is to move, as an entry into the library.
    pub(super) fn strategy(
        &mut self,
        position: &Position,
        own: Mark,
        goal: Goal,
        meter: &mut Meter,
    ) -> Option<Answer> {
        let found = match goal {
            Goal::Win(plies) => self.winning_strategy(position, own, plies, meter),
            Goal::WinFrom { .. } => Ok(None),
            Goal::NotLose => match self.block(position, own, meter) {
                Ok(None) => self.by_lines(position, own, goal, meter),
                blocked => blocked,
            },
        };
        found.ok().flatten()
    }

    /// O's draw, written down move by move on a board of any size that the search of lines takes.
    pub(super) fn shared_draw(&mut self, position: &Position, meter: &mut Meter) -> Option<Answer> {
        self.shares_blocks = true;
        self.by_lines(position, Mark::O, Goal::NotLose, meter).ok()?
    }

    /// Threats come first even on a small board, since their proofs are the smallest.
    fn winning_strategy(
        &mut self,
        position: &Position,
        own: Mark,
        plies: Option<u16>,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Spent> {
        let (goal, is_small) =
            (Goal::Win(plies), suits_lines(position, Question::new(position, own).as_ref()));
        // The long search may take a longer way than the shortest.
        let most = if is_small || plies.is_none() { QUICK_NODES } else { QUIET_NODES << 6 };
        for nodes in growing_allowances().take_while(|&nodes| nodes <= most) {
            let search =
                |meter: &mut Meter| self.by_threats(position, own, goal.plies(), nodes / 4, meter);
            if let Ok(Some(entry)) = meter.capped(nodes, search) {
                return Ok(Some(entry));
            }
        }
        if !is_small && let found @ Some(_) = self.by_long_search(position, own, meter)? {
            return Ok(found);
        }
        self.by_lines(position, own, goal, meter)
    }

    fn block(
        &mut self,
        position: &Position,
        own: Mark,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Spent> {
        self.blocking[own.index()].hold(position, &mut self.library.states().draft, meter)
    }

    fn by_lines(
        &mut self,
        position: &Position,
        own: Mark,
        goal: Goal,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Spent> {
        if Question::new(position, own).is_none() {
            return Ok(None);
        }
        let breaker = match goal {
            Goal::NotLose => self.blocking[own.index()].breaker(position),
            Goal::Win(_) | Goal::WinFrom { .. } => None,
        };
        let guide =
            ByLines { goal, lines: &self.lines, breaker, shares_blocks: self.shares_blocks };
        let mut builder = Builder::new(position, own, goal, guide, &self.library);
        builder.entry(Depth { plies: goal.plies(), ..Depth::ANY }, meter)
    }

    /// A win by threats after a few quiet moves, with `effort` nodes for each search for threats.
    pub fn by_threats(
        &mut self,
        position: &Position,
        own: Mark,
        plies: u32,
        effort: u64,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Spent> {
        meter.tick()?;
        let (goal, library) = (Goal::Win(None), &self.library);
        if let Some(start) = unless_plain(position) {
            let builder = Builder::new(position, own, goal, BySequences::new(start, None), library);
            return after_quiet_moves(builder, plies, meter);
        }
        let guide = ByThreats::new(position, own, goal, &mut self.threats, effort);
        after_quiet_moves(Builder::new(position, own, goal, guide, library), plies, meter)
    }

    fn by_long_search(
        &mut self,
        position: &Position,
        own: Mark,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Spent> {
        meter.tick()?;
        let goal = Goal::Win(None);
        if let Some(start) = unless_plain(position) {
            let search =
                self.proof_numbers.get_or_insert_with(|| ProofNumbers::new(position.rules()));
            let guide = BySequences::new(start, Some(search));
            return Builder::new(position, own, goal, guide, &self.library)
                .entry(Depth::ANY, meter);
        }
        let search = self.best_first.get_or_insert_with(|| BestFirst::new(&self.limits));
        search.win(position, own, goal, &self.library, meter)
    }
}

impl Attempt {
    fn new(position: &Position, attacker: Mark, wanted: Wanted) -> Attempt {
        let (question, rules) = (Question::new(position, attacker), position.rules());
        // A draw by lines would have to be found again by blocking, for its strategy.
        let is_due = wanted == Wanted::Strategies && known::is_quick_draw(rules);
        let may_be_blocked = match question {
            _ if !rules.is_plain() => rules.is_maker_breaker() || known::is_thin(position),
            Some(_) => rules.win() >= LEAST_WIN_TO_BLOCK || is_due,
            None => rules.win() > LEAST_WIN_TO_BLOCK || known::is_thin(position),
        };
        Attempt {
            attacker,
            is_long: !suits_lines(position, question.as_ref()),
            question,
            may_be_blocked,
            is_unlikely: false,
            is_exhausted: false,
            defence: None,
        }
    }

    /// Whether more nodes could settle it.
    fn is_open(&self) -> bool {
        self.defence.is_none()
            && (self.may_be_blocked || !self.is_exhausted || self.question.is_some())
    }
}

/// The position, if the fast boards of `tactics` cannot hold it.
fn unless_plain(position: &Position) -> Option<Monotone<&Position>> {
    position.monotone().filter(|_| !position.rules().is_plain())
}

/// A win within so many plies, with as few guesses as it takes.
fn after_quiet_moves(
    mut builder: Builder<impl Guide>,
    plies: u32,
    meter: &mut Meter,
) -> Result<Option<Answer>, Spent> {
    let depth = |quiet_moves| Depth { plies, quiet_moves, ..Depth::ANY };
    let mut tries = (0..=QUIET_MOVES).map(|quiet_moves| builder.entry(depth(quiet_moves), meter));
    tries.find_map(Result::transpose).transpose()
}

/// Whether the search of lines is the one to ask. On a cube, say, it seldom ends with many cells free.
fn suits_lines(position: &Position, question: Option<&Question>) -> bool {
    question.is_some()
        && (position.rules().has_plain_lines() || position.empty_count() <= FEW_CELLS)
}

/// Where every move is as good as any other.
fn any_move(position: &Position) -> Option<Cell> {
    let block = position.completing_cells(position.to_move().other()).first().copied();
    block.or_else(|| heaviest(position, 1, 0).pop())
}

/// The draw that these defences make, or Breaker's win.
fn drawn(position: &Position, attacks: &[Attempt]) -> Verdict {
    let mut verdict = Verdict::new(position.value_if_held(), None);
    for attack in attacks {
        let (defender, defence) = (attack.attacker.other(), attack.defence);
        verdict.entries[defender.index()] = defence.and_then(|defence| defence.entry);
        if defender == position.to_move() {
            verdict.best = defence.and_then(|defence| defence.reply);
        }
    }
    verdict
}

/// A draw, if a shield protects each side.
fn by_shields(position: &Position) -> Option<Verdict> {
    if position.is_dead() {
        return Some(Verdict::new(Value::Draw, None));
    }
    let shields = [Shield::Potential, Shield::Pairing];
    shields.iter().find(|shield| shield.protects(position, position.to_move().other()))?;
    let safe = shields.iter().find_map(|shield| shield.safe_moves(position))?;
    Some(Verdict::new(position.value_if_held(), safe.surest()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Grid, Rules};
    use crate::system::cpu::both_ways;

    /// By lines, and by blocking. The count of nodes would show any difference on the way.
    #[test]
    fn the_vector_and_portable_paths_agree() {
        for (width, height, win) in [(7, 4, 4), (6, 5, 4), (7, 7, 5), (9, 9, 6)] {
            let position =
                Position::new(Rules::new(Grid::new(width, height).unwrap(), win).unwrap(), Mark::X);
            let [portable, vector] = both_ways(|| {
                let limits = Limits::default();
                let mut meter = Meter::start(&limits);
                let verdict =
                    Searches::new(position.monotone().unwrap(), Wanted::Verdicts, &limits)
                        .verdict(&position, &mut meter);
                (verdict, meter.nodes())
            });
            assert!(vector.0.is_some() && vector.1 > 200, "{vector:?}");
            assert_eq!(portable, vector);
        }
    }
}
