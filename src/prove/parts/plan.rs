//! The first moves of a proof, down to its parts.

use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::PartError;
use super::families::{Family, families};
use super::guess::{Aim, Guess};
use crate::automaton::proof::{Answer, ProofDraft, ProofState, ProofTable, Start};
use crate::automaton::{Strategy, Walk};
use crate::game::{Cell, Mark, Position, Symmetries, Symmetry};
use crate::prove::Goal;
use crate::system::limits::{Limits, Meter};

/// With fewer free cells there is nothing to divide.
const LEAST_CELLS: usize = 3;

/// How the proof of a position is divided.
pub struct Plan {
    pub(super) start: Position,
    pub(super) goal: Goal,
    /// The sides whose strategies are wanted, each with its first moves.
    sides: Vec<(Mark, Node)>,
    /// For each part, the tasks of which any one will do: its own, and if that comes after a
    /// reply that was guessed, the position before the reply.
    pub(super) parts: Vec<Vec<Task>>,
}

/// One side's strategy after some moves.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Task {
    pub own: Mark,
    pub moves: Vec<Cell>,
}

pub(super) type Proven = FxHashMap<Task, ProofTable>;

enum Node {
    Part(Task),
    /// If the task was proven whole, the guessed reply and what follows are not needed.
    Reply(Task, Cell, Box<Node>),
    Branch(Vec<(Family, Node)>),
}

impl Task {
    fn at(position: &Position, own: Mark) -> Task {
        Task { own, moves: position.history().to_vec() }
    }
}

impl Plan {
    /// The plan that is saved in `folder`, or else a new one, which is then saved there. It comes
    /// with what is left of the limits, since planning can take minutes.
    pub fn within(
        position: &Position,
        folder: Option<&Path>,
        limits: &Limits,
    ) -> Result<(Plan, Limits), PartError> {
        position.rules().monotone().map_err(PartError::NoProof)?;
        if let Some(file) = folder.filter(|folder| folder.is_file()) {
            return Err(PartError::NoFolder(file.to_owned()));
        }
        let start =
            position.seen_through(&Symmetries::of_grid(position.grid()), Symmetry::IDENTITY);
        let meter = &mut Meter::start(&Limits { nodes: None, ..limits.clone() });
        let guess = match folder.map(|folder| (folder, folder.join(Guess::FILE))) {
            Some((_, path)) if path.exists() => Guess::load(&path, &start)?,
            Some((folder, path)) => {
                let guess = Guess::of(&start, meter).ok_or(PartError::Unplanned)?;
                let fitting = guess_of_parts(&start, &guess, folder);
                fitting.iter().try_for_each(|guess| guess.save(&path))?;
                fitting.unwrap_or(guess)
            }
            None => Guess::of(&start, meter).ok_or(PartError::Unplanned)?,
        };
        Ok((Plan::new(&start, &guess), meter.rest_of(limits)))
    }

    fn new(start: &Position, guess: &Guess) -> Plan {
        let mover = start.to_move();
        let won_by = |winner| (Goal::of_winner(start, winner, None), vec![winner]);
        let (goal, sides) = match guess.aim {
            Aim::Win => won_by(mover),
            Aim::Loss => won_by(mover.other()),
            Aim::Draw if start.breaker() == Some(mover) => won_by(mover),
            Aim::Draw if start.breaker().is_some() => won_by(mover.other()),
            // On the empty board the first player holds as the second does.
            Aim::Draw if start.is_blank() => (Goal::NotLose, vec![mover.other()]),
            Aim::Draw => (Goal::NotLose, vec![mover.other(), mover]),
        };
        let mut plan = Plan { start: start.clone(), goal, sides: Vec::new(), parts: Vec::new() };
        for own in sides {
            let node = match own == mover {
                true => plan.reply(start, guess.opening),
                false => plan.branch(start, &guess.replies),
            };
            plan.sides.push((own, node));
        }
        plan
    }

    fn part(&mut self, task: Task) -> Node {
        self.parts.push(vec![task.clone()]);
        Node::Part(task)
    }

    /// With the computer to move. Without a reply, the position is a part.
    fn reply(&mut self, position: &Position, reply: Option<usize>) -> Node {
        let (task, earlier) = (Task::at(position, position.to_move()), self.parts.len());
        let reply = reply.and_then(|number| position.grid().cell(number));
        let Some(cell) = reply.filter(|&cell| position.is_free(cell)) else {
            return self.part(task);
        };
        let rest = self.branch(&position.after(cell), &BTreeMap::new());
        self.parts[earlier..].iter_mut().for_each(|tasks| tasks.push(task.clone()));
        Node::Reply(task, cell, Box::new(rest))
    }

    /// With the opponent to move.
    fn branch(&mut self, position: &Position, replies: &BTreeMap<usize, usize>) -> Node {
        if position.winner().is_some() || position.empty_count() < LEAST_CELLS {
            return self.part(Task::at(position, position.to_move().other()));
        }
        let with_reply = |images: Family| {
            let next = self
                .reply(&position.after(images[0].0), replies.get(&images[0].0.number()).copied());
            (images, next)
        };
        Node::Branch(families(position).into_iter().map(with_reply).collect())
    }

    /// The name of a part's file. Parts count from 1.
    pub fn file_name(number: usize) -> String {
        format!("part-{number:04}.bin")
    }

    /// The moves that lead to each part.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = &[Cell]> {
        self.parts.iter().map(|tasks| &tasks[0].moves[..])
    }

    pub(super) fn position(&self, task: &Task) -> Position {
        let mut position = self.start.clone();
        task.moves.iter().for_each(|&cell| position.advance(cell));
        position
    }

    /// The task of a part that a table starts from, if any.
    pub(super) fn task_of(&self, part: usize, table: &ProofTable) -> Option<&Task> {
        let mut tasks =
            self.parts.get(part).filter(|_| table.rules() == self.start.rules())?.iter();
        tasks.find(|task| Start::of(&self.position(task)) == *table.start())
    }

    /// Who moves first in the automaton that a task asks for.
    pub(super) fn first_in(&self, task: &Task) -> Mark {
        Walk::first_for(task.own, self.start.to_move().after_turns(task.moves.len()))
    }

    /// The whole table.
    pub(super) fn join(&self, mut proven: Proven) -> Result<ProofTable, &'static str> {
        let (mut draft, mut entries) = (ProofDraft::default(), [None; 2]);
        for (own, node) in &self.sides {
            entries[Walk::first_for(*own, self.start.to_move()).index()] =
                self.entry(node, &mut proven, &mut draft);
        }
        if self.goal == Goal::NotLose && self.start.is_blank() && self.start.breaker().is_none() {
            entries = [entries[Mark::X.index()]; 2];
        }
        draft.finish(
            self.start.rules().monotone().map_err(|_| "it has no proof table")?,
            Start::of(&self.start),
            entries,
        )
    }

    fn entry(&self, node: &Node, proven: &mut Proven, draft: &mut ProofDraft) -> Option<Answer> {
        match node {
            Node::Reply(task, cell, next) if !proven.contains_key(task) => {
                Some(Answer { reply: Some(*cell), ..self.entry(next, proven, draft)? })
            }
            Node::Part(task) | Node::Reply(task, ..) => {
                let table = proven.remove(task)?;
                Some(draft.add_table(&table, table.entry(self.first_in(task))?))
            }
            Node::Branch(branches) => {
                let (mut cases, symmetries) = (Vec::new(), Symmetries::of(self.start.rules()));
                for (images, next) in branches {
                    let answer = self.entry(next, proven, draft)?;
                    let seen =
                        |&(cell, symmetry)| (cell, answer.seen_through(&symmetries, symmetry));
                    cases.extend(images.iter().map(seen));
                }
                let (_, otherwise) = cases.pop()?;
                let state = ProofState::Choice { cases: cases.into(), otherwise };
                Some(Answer::plain(None, draft.add(state)))
            }
        }
    }
}

/// The guess that the parts in a folder were made under, if it has no plan: `likely`, or else one
/// with another aim or opening. `None` if they are of another proof.
fn guess_of_parts(start: &Position, likely: &Guess, folder: &Path) -> Option<Guess> {
    let is_there = |&part: &usize| folder.join(Plan::file_name(part + 1)).exists();
    let most = Plan::new(start, likely).parts.len().max(2 * start.grid().area());
    let Some(last) = (0..most).rfind(is_there) else { return Some(likely.clone()) };
    let saved = Strategy::load(folder.join(Plan::file_name(last + 1))).ok()?;
    let table = saved.as_proof()?;
    let played = table.start().mover.iter().map(|cell| Some(cell.number()));
    let openings: Vec<_> = [likely.opening].into_iter().chain(played).collect();
    let others = if start.is_blank() { &[][..] } else { &[Aim::Win, Aim::Loss, Aim::Draw] };
    let mut guesses = [likely.aim]
        .into_iter()
        .chain(others.iter().copied())
        .flat_map(|aim| openings.iter().map(move |&opening| likely.aiming(aim, opening)));
    guesses.find(|guess| Plan::new(start, guess).task_of(last, table).is_some())
}
