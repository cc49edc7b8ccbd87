//! The proofs that are built in, and the networks for renju. For WebAssembly they are downloads of their own.

const GOMOKU: &[u8] = include_bytes!("../../tables/gomoku.bin");
const QUBIC: &[u8] = include_bytes!("../../tables/qubic.bin");
const RENJU: &[u8] = include_bytes!("../../tables/renju.bin");

/// Four in a row on four rows. The last is for every longer strip too.
const STRIPS: [&[u8]; 3] = [
    include_bytes!("../../tables/9x4.bin"),
    include_bytes!("../../tables/10x4.bin"),
    include_bytes!("../../tables/11x4.bin"),
];

/// What is one download.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stored {
    Gomoku,
    Qubic,
    Strips,
    Renju,
}

impl Stored {
    pub const ALL: [Stored; 4] = [Stored::Gomoku, Stored::Qubic, Stored::Strips, Stored::Renju];

    pub fn name(self) -> &'static str {
        ["gomoku", "qubic", "strips", "renju"][self as usize]
    }
}

#[cfg(not(target_family = "wasm"))]
impl Stored {
    pub(crate) fn files(self) -> Vec<&'static [u8]> {
        match self {
            Stored::Gomoku => vec![GOMOKU],
            Stored::Qubic => vec![QUBIC],
            Stored::Strips => STRIPS.to_vec(),
            Stored::Renju => vec![RENJU],
        }
    }
}

#[cfg(target_family = "wasm")]
mod supplied {
    use std::sync::OnceLock;

    use super::{GOMOKU, QUBIC, RENJU, STRIPS, Stored};
    use crate::automaton::Strategy;
    use crate::automaton::file::HEADER;
    use crate::game::{InputError, refusal};

    static SUPPLIED: [OnceLock<Vec<Vec<u8>>>; 4] = [const { OnceLock::new() }; 4];

    /// A table's header has its checksum. Only that and its length are compiled in.
    const fn summary(file: &[u8]) -> (Option<[u8; HEADER]>, usize) {
        (file.first_chunk().copied(), file.len())
    }

    impl Stored {
        /// None until they are supplied.
        pub(crate) fn files(self) -> Vec<&'static [u8]> {
            SUPPLIED[self as usize].get().into_iter().flatten().map(Vec::as_slice).collect()
        }

        /// Hands over its files of `tables/`, one after the other. Players that are made afterwards
        /// follow them, once the checker has passed them.
        pub fn supply(self, mut bytes: &[u8]) -> Result<(), InputError> {
            let expected: &[_] = match self {
                Stored::Gomoku => const { &[summary(GOMOKU)] },
                Stored::Qubic => const { &[summary(QUBIC)] },
                Stored::Renju => const { &[summary(RENJU)] },
                Stored::Strips => {
                    const { &[summary(STRIPS[0]), summary(STRIPS[1]), summary(STRIPS[2])] }
                }
            };
            let next = |&(header, length): &(_, usize)| {
                let file = bytes.split_off(..length).filter(|file| summary(file).0 == header)?;
                (self == Stored::Renju || Strategy::from_bytes(file).is_ok()).then(|| file.to_vec())
            };
            let files =
                expected.iter().map(next).collect::<Option<_>>().filter(|_| bytes.is_empty());
            let files = files.ok_or_else(|| {
                refusal!("this is not the {}.bin of this release; download it again", self.name())
            })?;
            SUPPLIED[self as usize].get_or_init(|| files);
            Ok(())
        }
    }
}
