use std::io::Write;

use base64::Engine;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use serde_json::{Value, json};
use torchpass::authoring::{Compiled, compile_files};
use torchpass::content::{ItemId, Layout, Map, Object, World};
use torchpass::formats::world as file;

pub const IMAGE: &[u8] = include_bytes!("../../worlds/arena/plain.png");
/// Tile 1 is floor, and tile 2 is solid.
pub const TILESET: &str = r#"<tileset firstgid="1" name="plain" tilewidth="16" tileheight="16" tilecount="2" columns="2">
  <image source="plain.png" width="32" height="16"/>
  <tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
</tileset>"#;
pub const SPAWN: &str = r#"<object type="spawn" x="8" y="8"/>"#;

/// An XML map of 16-pixel tiles that holds only `body`.
pub fn bare_tmx(width: u32, height: u32, body: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="16" tileheight="16">{body}</map>"#
    )
}

/// The same with [`TILESET`].
pub fn tmx(width: u32, height: u32, body: &str) -> String {
    bare_tmx(width, height, &format!("{TILESET}\n{body}"))
}

/// A JSON map with the tileset of [`TILESET`].
pub fn tmj(width: u32, height: u32, layers: Value) -> Value {
    let solid =
        json!({ "id": 1, "properties": [{ "name": "collides", "type": "bool", "value": true }] });
    json!({
        "type": "map", "orientation": "orthogonal", "width": width, "height": height,
        "tilewidth": 16, "tileheight": 16, "layers": layers,
        "tilesets": [{
            "firstgid": 1, "name": "plain", "tilewidth": 16, "tileheight": 16, "tilecount": 2,
            "columns": 2, "image": "plain.png", "tiles": [solid],
        }],
    })
}

pub fn layer(name: &str, csv: &str) -> String {
    format!(r#"<layer name="{name}"><data encoding="csv">{csv}</data></layer>"#)
}

pub fn group(objects: &str) -> String {
    format!(r#"<objectgroup name="things">{objects}</objectgroup>"#)
}

/// A point object at the centre of a tile.
pub fn object(class: &str, name: &str, (x, y): (i32, i32), properties: &[(&str, &str)]) -> String {
    let property = |(name, value): &(_, _)| format!(r#"<property name="{name}" value="{value}"/>"#);
    let properties: String = properties.iter().map(property).collect();
    let (x, y) = (x * 16 + 8, y * 16 + 8);
    format!(
        r#"<object type="{class}" name="{name}" x="{x}" y="{y}"><properties>{properties}</properties><point/></object>"#
    )
}

pub fn base64(bytes: &[u8]) -> String {
    base64::engine::general_purpose::STANDARD.encode(bytes)
}

pub fn packed(gids: &[u32], compression: &str) -> String {
    let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut out = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(&mut out, Compression::fast()).write_all(&bytes).unwrap(),
        "gzip" => GzEncoder::new(&mut out, Compression::fast()).write_all(&bytes).unwrap(),
        "zstd" => ruzstd::encoding::compress(
            &bytes[..],
            &mut out,
            ruzstd::encoding::CompressionLevel::Fastest,
        ),
        _ => out = bytes,
    }
    base64(&out)
}

fn with_image<'a>(files: &'a [(&'a str, &'a str)]) -> impl Iterator<Item = (&'a str, &'a [u8])> {
    files.iter().map(|(path, text)| (*path, text.as_bytes())).chain([("plain.png", IMAGE)])
}

#[track_caller]
pub fn build(files: &[(&str, &str)]) -> Compiled {
    match compile_files(with_image(files)) {
        Ok(world) => world,
        Err(error) => panic!("{error}"),
    }
}

#[track_caller]
pub fn build_map(map: &str) -> Compiled {
    build(&[("map.tmx", map)])
}

/// Each error as `file:line: message`.
#[track_caller]
pub fn errors(files: &[(&str, &str)]) -> Vec<String> {
    let error =
        compile_files(with_image(files)).map(|world| world.report).expect_err("it compiled");
    error.problems.iter().map(ToString::to_string).collect()
}

#[track_caller]
pub fn assert_refused(files: &[(&str, &str)], words: &str) {
    let errors = errors(files);
    assert!(
        errors.len() == 1 && errors[0].contains(words),
        "{errors:?} should be one with {words:?}"
    );
}

pub fn world(compiled: &Compiled) -> World {
    file::decode(&compiled.bytes).unwrap().world
}

pub fn first_map(compiled: &Compiled) -> Map {
    match world(compiled).levels.remove(0).layout {
        Layout::Map(map) => map,
        Layout::Generated(_) => panic!("the level is generated"),
    }
}

/// The first level's rows, with `#` for a solid tile.
pub fn walls(compiled: &Compiled) -> Vec<String> {
    let map = first_map(compiled);
    let row = |y| (0..map.width).map(|x| if map.is_solid(x, y) { '#' } else { '.' }).collect();
    (0..map.height).map(row).collect()
}

pub fn placed(compiled: &Compiled) -> Vec<(u16, u16, Object)> {
    first_map(compiled).objects.into_iter().map(|at| (at.x, at.y, at.object)).collect()
}

pub fn item(name: &str) -> ItemId {
    torchpass::content::Rules::built_in().item_named(name).unwrap()
}

/// The index of a world's art, and the bytes that it points into.
pub fn art_index(compiled: &Compiled) -> (Value, Vec<u8>) {
    let art = torchpass::formats::world::decode(&compiled.bytes).unwrap().art;
    let length = u32::from_le_bytes(art[2..6].try_into().unwrap());
    let (index, blobs) = art[6..].split_at(length as usize);
    (serde_json::from_slice(index).unwrap(), blobs.to_vec())
}

pub fn blob<'a>(blobs: &'a [u8], range: &Value) -> &'a [u8] {
    let number = |name: &str| range[name].as_u64().unwrap() as usize;
    &blobs[number("start")..][..number("length")]
}

/// The picture and the placed objects of the first level.
pub fn map_art(compiled: &Compiled) -> Value {
    let (index, blobs) = art_index(compiled);
    let packed = blob(&blobs, &index["scenes"][0]["map"]);
    serde_json::from_slice(&miniz_oxide::inflate::decompress_to_vec_zlib(packed).unwrap()).unwrap()
}

pub fn properties(given: &[(&str, &str)]) -> String {
    let property = |(name, value): &(_, _)| format!(r#"<property name="{name}" value="{value}"/>"#);
    format!("<properties>{}</properties>", given.iter().map(property).collect::<String>())
}

/// Enough of an Ogg file for the compiler, which reads only how it starts.
pub const OGG: &str = "OggS and then some music";
