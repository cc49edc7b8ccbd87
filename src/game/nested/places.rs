//! Sets of the nine places of a 3x3 board, as bits row by row, and a table of facts about each.

pub const ALL: u16 = 0o777;
pub const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// What is known about one set of the nine places.
#[derive(Clone, Copy)]
pub struct Set {
    /// The lines that it holds, a bit each.
    pub lines: u8,
    pub size: u8,
    /// The places that would give it a line.
    pub completing: u16,
    /// Its members, four bits each, from the low end.
    pub members: u64,
}

static SETS: [Set; 512] = {
    let mut sets = [Set { lines: 0, size: 0, completing: 0, members: 0 }; 512];
    let mut index = 0;
    while index < 512 {
        let (set, mut i) = (&mut sets[index], 0);
        while i < 9 {
            if index >> i & 1 == 1 {
                set.members |= (i as u64) << (4 * set.size);
                set.size += 1;
            }
            match if i < 8 { LINES[i] & !(index as u16) } else { ALL } {
                0 => set.lines |= 1 << i,
                lacking if lacking.is_power_of_two() => set.completing |= lacking,
                _ => {}
            }
            i += 1;
        }
        index += 1;
    }
    sets
};

#[inline]
pub fn set(places: u16) -> &'static Set {
    &SETS[usize::from(places & ALL)]
}
