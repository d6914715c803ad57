//! Peers of one `PROTOCOL` replay each other's journals, so they must have the same rules and wire.
//! `tests/fixtures/golden-runs.txt` holds what one scripted run comes to under each protocol.

mod run;

use std::fs;

use torchpass::net::PROTOCOL;

const TABLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/golden-runs.txt");
const RENEW: &str = "TORCHPASS_RENEW_GOLDEN_RUN";

/// The table with this digest for `protocol`. A line is `PROTOCOL [DIGEST] [released]`.
fn renewed(table: &str, protocol: u16, digest: u32) -> Result<String, String> {
    let entry = format!("{protocol} {digest:08x}");
    if table.lines().last().is_some_and(|line| line.trim_end_matches(" released") == entry) {
        return Ok(table.into());
    }
    let released: Vec<_> = table.lines().filter(|line| line.ends_with(" released")).collect();
    let number = |line: &&str| line.split(' ').next().unwrap().parse::<u16>().unwrap();
    match released.iter().map(number).max() {
        Some(last) if protocol <= last => Err(format!(
            "the rules or the wire changed, and protocol {last} is released: raise PROTOCOL above it"
        )),
        _ => Ok(released.into_iter().chain([&*entry]).map(|line| format!("{line}\n")).collect()),
    }
}

#[test]
fn the_rules_and_the_wire_are_those_of_this_protocol() {
    let table = fs::read_to_string(TABLE).unwrap();
    let wanted = renewed(&table, PROTOCOL, run::digest()).unwrap_or_else(|why| panic!("{why}"));
    if std::env::var_os(RENEW).is_some() {
        fs::write(TABLE, wanted).unwrap();
    } else {
        assert!(
            wanted == table,
            "the rules or the wire changed. Protocol {PROTOCOL} is not released, so if that was \
             meant, run `{RENEW}=1 cargo test --test saves golden_run`"
        );
    }
}

#[test]
fn renewing_never_rewrites_a_released_protocol() {
    let table = "1 released\n2 0000000a released\n";
    assert_eq!(renewed(table, 2, 0xa).unwrap(), table);
    for protocol in [1, 2] {
        assert!(renewed(table, protocol, 0xb).unwrap_err().contains("raise PROTOCOL"));
    }
    let raised = renewed(table, 3, 0xb).unwrap();
    assert_eq!(raised, format!("{table}3 0000000b\n"));
    assert_eq!(renewed(&raised, 3, 0xc).unwrap(), format!("{table}3 0000000c\n"));
}
