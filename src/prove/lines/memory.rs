//! What has been proven so far, in bounded memory. The costliest proofs are kept longest.

use super::line_sets::Key;

/// The key's first half, then from the top: 40 bits of its second half, the logarithm of the
/// work done, the most moves in which the attacker cannot win, and the fewest in which it can
/// (0 if unknown). Plain integers, so that untouched memory costs nothing.
type Entry = [u64; 2];

const WINS_IN: usize = 0;
const HOLDS_FOR: usize = 1;
const WORK: usize = 2;
const CHECKED: u64 = !0 << 24;

pub struct Memory {
    buckets: Vec<[Entry; 4]>,
}

impl Memory {
    /// `bytes` is a power of two.
    pub fn new(bytes: usize) -> Memory {
        Memory { buckets: vec![[[0; 2]; 4]; bytes / size_of::<[Entry; 4]>()] }
    }

    fn bucket(&self, key: Key) -> usize {
        key.1 as usize & (self.buckets.len() - 1)
    }

    /// Whether the attacker wins within `length` moves, if that is known.
    pub fn recall(&self, key: Key, length: u8) -> Option<bool> {
        let entry = self.buckets[self.bucket(key)].iter().find(|entry| matches(entry, key))?;
        let [wins_in, holds_for, ..] = entry[1].to_le_bytes();
        if (1..=length).contains(&wins_in) {
            Some(true)
        } else {
            (length <= holds_for).then_some(false)
        }
    }

    pub fn store(&mut self, key: Key, length: u8, wins: bool, nodes: u64) {
        let index = self.bucket(key);
        let worth = |entry: &&mut Entry| (!matches(entry, key), entry[1].to_le_bytes()[WORK]);
        let Some(entry) = self.buckets[index].iter_mut().min_by_key(worth) else { return };
        let known = if matches(entry, key) { entry[1] } else { key.1 & CHECKED };
        let mut fields = known.to_le_bytes();
        fields[if wins { WINS_IN } else { HOLDS_FOR }] = length;
        fields[WORK] = fields[WORK].max(nodes.max(1).ilog2() as u8 + 1);
        *entry = [key.0, u64::from_le_bytes(fields)];
    }
}

fn matches(entry: &Entry, key: Key) -> bool {
    entry[0] == key.0 && (entry[1] ^ key.1) & CHECKED == 0
}
