//! The stated limits hold, and passing one costs little. Memory is counted, and stands in for time:
//! `benches/worlds.js` measures that.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use torchpass::limits::{MAX_MAP_SIDE, MAX_OBJECTS};

use crate::support::*;

thread_local! {
    static ALLOCATED_BYTES: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATED_BYTES.set(ALLOCATED_BYTES.get() + layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, address: *mut u8, layout: Layout) {
        unsafe { System.dealloc(address, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocated_bytes(work: impl FnOnce()) -> usize {
    let before = ALLOCATED_BYTES.get();
    work();
    ALLOCATED_BYTES.get() - before
}

#[track_caller]
fn assert_refused_cheaply(path: &str, text: &str, words: &str) {
    let bytes = allocated_bytes(|| assert_refused(&[(path, text)], words));
    assert!(bytes < (2 << 20) + 8 * text.len(), "{bytes} bytes were allocated");
}

fn compressed_layer(compression: &str, data: &str) -> String {
    format!(r#"<layer><data encoding="base64" compression="{compression}">{data}</data></layer>"#)
}

fn crowded(side: u32, objects: usize) -> String {
    let floor = packed(&vec![1; (side * side) as usize], "zlib");
    let rat = |index| object("monster", "rat", (index % side as i32, index / side as i32), &[]);
    let rats: String = (1..objects as i32).map(rat).collect();
    tmx(side, side, &(compressed_layer("zlib", &floor) + &group(&(rats + SPAWN))))
}

#[test]
fn the_largest_level_with_the_most_objects_compiles_and_one_more_object_does_not() {
    let map = first_map(&build_map(&crowded(MAX_MAP_SIDE.into(), MAX_OBJECTS)));
    assert_eq!((map.width, map.height, map.objects.len()), (1024, 1024, 8192));
    assert_refused(&[("map.tmx", &crowded(100, MAX_OBJECTS + 1))], "the limit for a level is 8192");
}

#[test]
fn ten_times_the_tiles_and_objects_allocate_about_ten_times_as_much() {
    let [small, large] = [crowded(160, 500), crowded(506, 5000)]
        .map(|map| allocated_bytes(|| drop(build_map(&map))));
    assert!(large < 13 * small, "{small} and {large} bytes");
}

#[test]
fn a_huge_declared_size_is_refused_before_anything_is_allocated() {
    assert_refused_cheaply(
        "map.tmx",
        &tmx(1025, 1, ""),
        "1025×1 tiles, and the limit is 1024×1024",
    );
    assert_refused_cheaply(
        "map.tmx",
        &tmx(u32::MAX, u32::MAX, &layer("a", "1")),
        "the map is too large",
    );
    let wide_layer = layer("a", "1").replace("<layer", r#"<layer width="900000" height="900000""#);
    assert_refused_cheaply("map.tmx", &tmx(1, 1, &wide_layer), "the layer is too large");
    let empty = compressed_layer("zlib", &packed(&vec![0; 1 << 20], "zlib"));
    assert_refused_cheaply(
        "map.tmx",
        &tmx(1024, 1024, &empty.repeat(33)),
        "the limit for a world is",
    );
}

#[test]
fn data_that_inflates_past_its_layer_is_refused_at_the_layers_size() {
    let cells = vec![0; 4 << 20];
    for compression in ["zlib", "gzip"] {
        let map = tmx(8, 8, &compressed_layer(compression, &packed(&cells, compression)));
        assert_refused_cheaply("map.tmx", &map, "more than the 64 tiles");
    }
    // A frame that asks for a 64 MiB window, then 10,000 blocks that each repeat a byte 128 Ki times.
    let frame = [&[0x28, 0xB5, 0x2F, 0xFD, 0, 0x80][..], &[2, 0, 0x10, 0].repeat(10_000)].concat();
    let map = tmx(8, 8, &compressed_layer("zstd", &base64(&frame)));
    assert_refused_cheaply("map.tmx", &map, "more than the 64 tiles");
}

#[test]
fn endless_nesting_and_entities_that_multiply_are_refused() {
    assert_refused_cheaply("map.tmx", &tmx(1, 1, &"<group>".repeat(100_000)), "nested too deeply");
    let groups = r#"{"type":"group","layers":["#.repeat(20_000) + &"]}".repeat(20_000);
    assert_refused_cheaply("map.tmj", &groups, "nested too deeply");
    assert!(
        errors(&[("world.toml", &format!("name = {}", "[".repeat(100_000)))])[0]
            .contains("not valid TOML")
    );
    let entities = r#"<!DOCTYPE map [<!ENTITY a "1,1"><!ENTITY b "&a;,&a;">]>"#;
    assert_refused_cheaply(
        "map.tmx",
        &(String::from(entities) + &tmx(2, 2, &layer("a", "&b;"))),
        "not valid XML",
    );
}

#[test]
fn shapes_that_would_take_too_long_to_fill_are_refused() {
    let sheet = r#"<object type="collision" x="16" width="20000" height="20000"/>"#;
    assert_refused(
        &[("map.tmx", &tmx(1024, 1024, &group(&sheet.repeat(1000))))],
        "draw them as tiles",
    );
}

#[test]
fn a_flood_of_errors_is_cut_short_and_says_so() {
    let toml: String = (0..5000).map(|index| format!("key{index} = 1\n")).collect();
    let errors = errors(&[("world.toml", &toml)]);
    assert_eq!(
        (errors.len(), &*errors[1000]),
        (1001, "world.toml: only the first 1000 problems are shown")
    );
}

#[test]
fn twenty_six_large_levels_fit_in_a_world_and_thirty_two_are_refused_by_size() {
    let map = crowded(512, 1000);
    let toml = |levels| "[[levels]]\nmap = 'map.tmx'\n".repeat(levels);
    assert_eq!(build(&[("world.toml", &toml(26)), ("map.tmx", &map)]).report.levels.len(), 26);
    assert_refused(&[("world.toml", &toml(32)), ("map.tmx", &map)], "the limit is 1024 KiB");
}

#[test]
fn reading_stops_at_the_first_object_past_the_limit() {
    let map = tmx(1, 1, &group(&"<object/>\n".repeat(60_000)));
    assert_refused(
        &[("map.tmx", &map)],
        "map.tmx:50005: the file has too many objects; the limit is 50000",
    );
}
