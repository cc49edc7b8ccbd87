//! The table file. `docs/file-format.md` describes its bytes; only this module knows bincode.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::format::{FormatError, LATEST, LoadError, PLAIN, PLAIN_WITH_RULES, PROOF_WITH_RULES};
use super::proof::ProofTable;
use super::{Automaton, Ending, State, StateId, Strategy, Table, preamble};
use crate::game::{Mark, Rules};
use crate::system::{file, memory};

const MAGIC: [u8; 8] = *b"TTTDFA\r\n";

pub(super) const HEADER: usize = 24;
const MAX_PAYLOAD: u64 = 1 << 30;
/// How many times its size a plain table may take while it is decoded.
const PLAIN_GROWTH: usize = 8;
/// bincode counts each number at its full width, up to four times its size in the file.
const DECODE_LIMIT: usize = (4 * MAX_PAYLOAD - 1) as usize;

#[derive(Serialize, Deserialize)]
struct Payload {
    width: u8,
    height: u8,
    win: u8,
    automata: [Option<Columns>; 2],
}

#[derive(Serialize, Deserialize, Default)]
struct Columns {
    /// A cell's number, or 0 for none.
    replies: Vec<u16>,
    /// 0 for none, then win, draw, loss, open.
    endings: Vec<u8>,
    transition_counts: Vec<u16>,
    inputs: Vec<u16>,
    /// A state's number, or 0 for the lowest one not yet reached.
    targets: Vec<u32>,
}

impl Strategy {
    pub fn load(path: impl AsRef<Path>) -> Result<Strategy, LoadError> {
        let path = path.as_ref();
        let unreadable = |error: io::Error| match error.kind() {
            io::ErrorKind::NotFound => LoadError::Missing(path.to_owned()),
            _ => LoadError::Unreadable(path.to_owned(), error),
        };
        let invalid = |error| LoadError::Invalid(path.to_owned(), error);
        let file = File::open(path).map_err(unreadable)?;
        let mut bytes = Vec::new();
        (&file).take(HEADER as u64).read_to_end(&mut bytes).map_err(unreadable)?;
        // The header alone turns away most wrong files, however large they are.
        let length = Header::read(&bytes).map_err(invalid)?.length;
        if let Some(found) = file.metadata().ok().filter(|found| found.is_file()) {
            check_length(length, found.len()).map_err(invalid)?;
        }
        file.take(length + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        Strategy::from_bytes(&bytes).map_err(invalid)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Strategy, FormatError> {
        let header = Header::read(bytes)?;
        check_length(header.length, bytes.len() as u64)?;
        let mut bytes = &bytes[HEADER..];
        if crc32fast::hash(bytes) != header.checksum {
            return Err(FormatError::Damaged("its checksum is wrong"));
        }
        let has_rules = matches!(header.version, PLAIN_WITH_RULES | PROOF_WITH_RULES);
        let rules = has_rules.then(|| preamble::read(&mut bytes)).transpose()?;
        match header.version {
            PLAIN | PLAIN_WITH_RULES if bytes.len() > memory::for_one_job() / PLAIN_GROWTH => {
                Err(FormatError::NoMemory)
            }
            PLAIN | PLAIN_WITH_RULES => {
                Payload::decode(rules, bytes).map(Strategy::Plain).map_err(FormatError::Damaged)
            }
            version => ProofTable::from_payload(version, rules, bytes).map(Strategy::Proof),
        }
    }

    /// The contents of the table's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        match self {
            Strategy::Plain(table) => table.to_bytes(),
            Strategy::Proof(table) => table.to_bytes(),
        }
    }

    /// Replaces the file atomically, and makes its folder if need be.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        file::save(path.as_ref(), &self.to_bytes())
    }

    fn plain(self) -> Result<Table, FormatError> {
        match self {
            Strategy::Plain(table) => Ok(table),
            Strategy::Proof(_) => Err(FormatError::Proof),
        }
    }
}

impl ProofTable {
    /// The contents of the table's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let version = self.version();
        seal(version, self.rules(), &self.to_payload(version))
    }
}

impl Table {
    /// Reads a plain table's file, of up to 1 GiB, and checks that it is whole and well formed.
    pub fn load(path: impl AsRef<Path>) -> Result<Table, LoadError> {
        let invalid = |error| LoadError::Invalid(path.as_ref().to_owned(), error);
        Strategy::load(&path)?.plain().map_err(invalid)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Table, FormatError> {
        Strategy::from_bytes(bytes)?.plain()
    }

    /// The contents of the table's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let grid = self.rules().grid();
        let payload = Payload {
            width: grid.width() as u8,
            height: grid.height() as u8,
            win: self.rules().win() as u8,
            automata: Mark::BOTH.map(|first| self.automaton(first).map(Columns::new)),
        };
        let payload = bincode::serde::encode_to_vec(payload, bincode::config::standard())
            .expect("integers and vectors always encode into memory");
        seal(if self.rules().is_plain() { PLAIN } else { PLAIN_WITH_RULES }, self.rules(), &payload)
    }
}

/// The header, the rules unless they are plain, and the rest of the payload.
fn seal(version: u32, rules: Rules, rest: &[u8]) -> Vec<u8> {
    let (preamble, mut checksum) = (preamble::write(rules), crc32fast::Hasher::new());
    [&preamble, rest].into_iter().for_each(|bytes| checksum.update(bytes));
    let (length, checksum) = ((preamble.len() + rest.len()) as u64, checksum.finalize());
    [
        &MAGIC[..],
        &version.to_le_bytes(),
        &length.to_le_bytes(),
        &checksum.to_le_bytes(),
        &preamble,
        rest,
    ]
    .concat()
}

struct Header {
    version: u32,
    length: u64,
    checksum: u32,
}

impl Header {
    fn read(bytes: &[u8]) -> Result<Header, FormatError> {
        if bytes.is_empty() {
            return Err(FormatError::Empty);
        }
        if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
            return Err(FormatError::NotATable);
        }
        let header =
            bytes.get(..HEADER).ok_or(FormatError::Damaged("it is truncated in its header"))?;
        let field = |at: usize, size: usize| {
            header[at..at + size].iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte))
        };
        match (field(8, 4) as u32, field(12, 8)) {
            (version @ (PLAIN..=LATEST), length @ ..=MAX_PAYLOAD) => {
                Ok(Header { version, length, checksum: field(20, 4) as u32 })
            }
            (PLAIN..=LATEST, _) => {
                Err(FormatError::Damaged("it claims to be larger than the limit of 1 GiB"))
            }
            (version, _) => Err(FormatError::Version(version)),
        }
    }
}

fn check_length(payload: u64, found: u64) -> Result<(), FormatError> {
    let expected = payload + HEADER as u64;
    if found == expected { Ok(()) } else { Err(FormatError::Length { expected, found }) }
}

impl Payload {
    fn decode(rules: Option<Rules>, bytes: &[u8]) -> Result<Table, &'static str> {
        let config = bincode::config::standard().with_limit::<DECODE_LIMIT>();
        match bincode::serde::decode_from_slice::<Payload, _>(bytes, config) {
            Ok((payload, used)) if used == bytes.len() => payload.table(rules),
            Ok(_) => Err("bytes follow its contents"),
            Err(_) => Err("its contents do not decode"),
        }
    }

    fn table(self, named: Option<Rules>) -> Result<Table, &'static str> {
        let rules = preamble::rules(named, [self.width, self.height, self.win].map(usize::from))?;
        let [x_first, o_first] =
            self.automata.map(|columns| columns.map(|c| c.automaton(rules)).transpose());
        match [x_first?, o_first?] {
            [None, None] => Err("it holds no automaton"),
            automata => Ok(Table::new(rules, automata)),
        }
    }
}

impl Columns {
    fn new(automaton: &Automaton) -> Columns {
        let mut columns = Columns::default();
        let mut reached = 1;
        for id in automaton.ids() {
            let state = automaton.state(id);
            columns.replies.push(state.reply.map_or(0, |cell| cell.number() as u16));
            columns.endings.push(state.ending.map_or(0, |ending| ending as u8 + 1));
            columns.transition_counts.push(automaton.transitions(id).len() as u16);
            for (input, target) in automaton.transitions(id) {
                let is_new = target.number() > reached;
                reached += usize::from(is_new);
                columns.inputs.push(input.number() as u16);
                columns.targets.push(if is_new { 0 } else { target.number() as u32 });
            }
        }
        columns
    }

    /// Checks everything once, so that stepping needs no checks.
    fn automaton(self, rules: Rules) -> Result<Automaton, &'static str> {
        let count = self.replies.len();
        let transitions: u64 = self.transition_counts.iter().map(|&n| u64::from(n)).sum();
        if [self.endings.len(), self.transition_counts.len()] != [count; 2]
            || [self.inputs.len() as u64, self.targets.len() as u64] != [transitions; 2]
        {
            return Err("its lists differ in length");
        }
        let cell = |number: u16| rules.grid().cell(number.into()).ok_or("a move is off the board");
        let inputs = self.inputs.into_iter().map(cell).collect::<Result<Vec<_>, _>>()?;
        let (mut states, mut starts, mut targets) = (Vec::new(), vec![0], Vec::new());
        let mut reached = 1;
        for i in 0..count {
            if i >= reached as usize {
                return Err("a state cannot be reached");
            }
            let ending =
                |code: u8| Ending::ALL.get(usize::from(code)).ok_or("an outcome is unknown");
            states.push(State {
                reply: (self.replies[i] != 0).then(|| cell(self.replies[i])).transpose()?,
                ending: self.endings[i].checked_sub(1).map(ending).transpose()?.copied(),
            });
            let range = targets.len()..targets.len() + usize::from(self.transition_counts[i]);
            if !inputs[range.clone()].is_sorted_by(|a, b| a < b) {
                return Err("a state's inputs are out of order");
            }
            for &target in &self.targets[range] {
                if target > reached {
                    return Err("a transition leads to no state");
                }
                reached += u32::from(target == 0);
                targets.push(StateId(if target == 0 { reached } else { target } - 1));
            }
            starts.push(targets.len() as u32);
        }
        if reached as usize != count {
            return Err("a transition leads to no state");
        }
        let automaton = Automaton { states, starts, inputs, targets };
        if !rules.loops() && automaton.has_cycle() {
            return Err("its transitions form a cycle");
        }
        Ok(automaton)
    }
}
