//! What shapes are worth, for judging a position and for ordering moves.
//!
//! `weights.txt` is written by `tools/tune` from self-play; `docs/tuning.md` has the method.
//! It has a row for each pair of shapes and then one for each context, in [`COLUMNS`] columns.

use std::sync::OnceLock;

use super::shape::{Code, FIVE, PAIRS, Threat};

/// A cell's worth to the side to move and to the waiting side; its urgency as the mover's own
/// cell and as a cell to deny the other side.
pub const COLUMNS: usize = 4;
/// In the first two columns, a side's threats: a row for each kind and count up to three.
/// In the last two, a move's distance from the last move and from the one before it.
pub const CONTEXTS: usize = 32;
pub const WEIGHT_COUNT: usize = (PAIRS + CONTEXTS) * COLUMNS;

/// A set of squares that a board keeps.
#[derive(Clone, Copy)]
pub enum Kind {
    /// Where X would make a four or better, and where O would.
    ForcingX,
    ForcingO,
    /// Where either side would build on a line.
    Active,
    /// Where either would make a three, or build on two lines.
    Sharp,
}

/// All that the search needs to know about one side's shapes at a cell.
#[derive(Clone, Copy, Default)]
pub struct Profile {
    /// With that side to move, and waiting.
    pub worth: [i16; 2],
    /// To play there, and to deny it.
    pub urgency: [i16; 2],
    pub threat: Threat,
    /// A bit for each [`Kind`] that they give the cell, if they are X's.
    pub kinds: u8,
}

fn kinds(threat: Threat, is_sharp: bool) -> u8 {
    let bit = |kind: Kind, is_set: bool| u8::from(is_set) << kind as u8;
    bit(Kind::ForcingX, threat >= Threat::Four)
        | bit(Kind::Active, threat > Threat::None)
        | bit(Kind::Sharp, is_sharp)
}

pub struct Weights {
    profiles: Box<[Profile; 1 << 16]>,
    contexts: [[i32; COLUMNS]; CONTEXTS],
}

impl Weights {
    pub fn trained() -> &'static Weights {
        static TRAINED: OnceLock<Weights> = OnceLock::new();
        TRAINED.get_or_init(|| Weights::new(&Weights::parse(include_str!("weights.txt"))))
    }

    /// The same for Black in renju, to whom a point that looks forbidden is worth nothing.
    pub fn for_black() -> &'static Weights {
        static KEPT: OnceLock<Weights> = OnceLock::new();
        KEPT.get_or_init(|| {
            let (trained, mut profiles) = (Weights::trained(), Box::new([Profile::default(); _]));
            for (profile, code) in profiles.iter_mut().zip((0..=u16::MAX).map(Code)) {
                *profile = match code.looks_foul() {
                    true => {
                        let threat = code.threat_if_allowed();
                        Profile { threat, kinds: kinds(threat, true), ..*profile }
                    }
                    false if code.is_valid() => *trained.profile(code),
                    false => *trained.profile(Code(FIVE.into())),
                };
            }
            Weights { profiles, contexts: trained.contexts }
        })
    }

    /// The numbers of a weights file, row by row; zeros for any that are missing.
    pub fn parse(text: &str) -> [i16; WEIGHT_COUNT] {
        let mut numbers = text.split_whitespace().filter_map(|word| word.parse().ok());
        std::array::from_fn(|_| numbers.next().unwrap_or(0))
    }

    pub fn new(numbers: &[i16; WEIGHT_COUNT]) -> Weights {
        let rows: &[[i16; COLUMNS]] = numbers.as_chunks().0;
        let profile = |code: Code| {
            let pairs = code.pairs();
            let sum = |column: usize| {
                pairs.iter().fold(0i16, |sum, &pair| sum.saturating_add(rows[pair][column]))
            };
            let (threat, kinds) = (code.threat(), kinds(code.threat(), code.is_sharp()));
            Profile { worth: [sum(0), sum(1)], urgency: [sum(2), sum(3)], threat, kinds }
        };
        let mut profiles = Box::new([Profile::default(); _]);
        for code in (0..=u16::MAX).map(Code).filter(|code| code.is_valid()) {
            profiles[usize::from(code.0)] = profile(code);
        }
        Weights { profiles, contexts: std::array::from_fn(|row| rows[PAIRS + row].map(i32::from)) }
    }

    #[inline(always)]
    pub(super) fn profiles(&self) -> &[Profile; 1 << 16] {
        &self.profiles
    }

    #[inline]
    pub(super) fn profile(&self, code: Code) -> &Profile {
        &self.profiles[usize::from(code.0)]
    }

    #[inline]
    pub(super) fn context(&self, row: usize, column: usize) -> i32 {
        self.contexts[row][column]
    }
}
