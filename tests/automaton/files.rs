//! The loader, on files that are wrong in every way.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tictactoe_dfa::checking::{minimal_state_count, verify};
use tictactoe_dfa::exporting::Format;
use tictactoe_dfa::{FormatError, Table};

use crate::tools::*;

/// A whole file around any payload.
fn sealed(payload: &[u8]) -> Vec<u8> {
    let (length, checksum) = (payload.len() as u64, crc32fast::hash(payload));
    [&THREE[..12], &length.to_le_bytes(), &checksum.to_le_bytes(), payload].concat()
}

#[test]
fn format_1_opens_in_every_release() {
    let table = Table::from_bytes(include_bytes!("../fixtures/format-1.bin")).unwrap();
    assert_eq!((table.state_count(), verify(&table).unwrap().never_loses()), (191, Some(true)));
}

#[test]
fn every_truncation_and_every_changed_byte_is_refused() {
    for at in 0..THREE.len() {
        assert!(Table::from_bytes(&THREE[..at]).is_err());
        let mut bytes = THREE.to_vec();
        for change in 1..=255 {
            bytes[at] = THREE[at] ^ change;
            assert!(Table::from_bytes(&bytes).is_err(), "byte {at}");
        }
    }
    let padded = sealed(&[&THREE[24..], &[0]].concat());
    assert!(matches!(Table::from_bytes(&padded), Err(FormatError::Damaged(_))));
}

#[test]
fn each_bad_file_has_its_own_message() {
    let newer = [&THREE[..8], &[6], &THREE[9..]].concat();
    let cases: [(&[u8], &str, i32, &str); 6] = [
        (THREE, "absent", 1, "absent: no such file"),
        (b"", "t", 1, "empty"),
        (&THREE[..100], "t", 1, "truncated"),
        (&newer, "t", 1, "format 6"),
        (b"(001)5\n", "t", 1, "not a table"),
        (THREE, "t --size 4", 2, "contradicts --size"),
    ];
    for (bytes, arguments, code, message) in cases {
        for command in ["verify", "dump"] {
            let run = generator_on(bytes, &format!("{command} {arguments}"));
            assert!(
                run.code == code && run.err.contains(message) && run.out.is_empty(),
                "{}",
                run.err
            );
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn whatever_loads_can_be_used(changes in prop::collection::vec((0..THREE.len() - 24, prop_oneof![0..12u8, any::<u8>()]), 1..3)) {
        let mut payload = THREE[24..].to_vec();
        changes.into_iter().for_each(|(at, byte)| payload[at] = byte);
        if let Ok(table) = Table::from_bytes(&sealed(&payload)) {
            verify(&table).unwrap();
            prop_assert!(minimal_state_count(&table) <= table.state_count());
            for format in [Format::States, Format::Histories, Format::Transitions, Format::Json, Format::C, Format::Html] {
                dumped(&table, format);
            }
            prop_assert_eq!(Table::from_bytes(&table.to_bytes()), Ok(table));
        }
    }

    #[test]
    fn noise_behind_a_good_header_is_refused(noise in prop::collection::vec(any::<u8>(), 0..64)) {
        prop_assert!(Table::from_bytes(&sealed(&[&[3, 3, 3, 1], &noise[..]].concat())).is_err());
    }
}

/// A proof table's file with this list of shapes. Its other lists hold so many zeros.
fn proof_of(shapes: &[u8], zeros: [usize; 6]) -> Vec<u8> {
    let lists = [shapes.to_vec()].into_iter().chain(zeros.map(|count| vec![0; count]));
    let framed = |list: Vec<u8>| {
        let packed = miniz_oxide::deflate::compress_to_vec(&list, 1);
        [&(packed.len() as u32).to_le_bytes()[..], &packed].concat()
    };
    let mut file = sealed(&lists.flat_map(framed).collect::<Vec<u8>>());
    file[8] = 2;
    file
}

/// The shapes of a 3x3 table with one empty pairing, and so many more that each nest the last.
fn nested(count: usize) -> Vec<u8> {
    let states =
        [0, 7, 14, 21].map(|shift| ((count + 1) >> shift & 0x7f) as u8 | u8::from(shift < 21) << 7);
    let shapes = [&[3, 3, 3][..], &states, &[0, 0, 2], &vec![3; count], &[1, 0]].concat();
    proof_of(&shapes, [0, 1, 1, count + 1, 0, 0])
}

#[test]
fn a_small_file_cannot_ask_for_much_memory_or_stack() {
    use tictactoe_dfa::Strategy;
    assert_eq!(Strategy::from_bytes(&nested(999)).unwrap().state_count(), 1000);
    for (count, limit) in [(1000, "nested"), (1_200_000, "million states"), (40 << 20, "16 MiB")] {
        let refusal = Strategy::from_bytes(&nested(count)).unwrap_err();
        assert!(matches!(refusal, FormatError::OverLimit(why) if why.contains(limit)), "{refusal}");
    }
}
