//! Reads a map's objects, with what they inherit from their templates and tiles.

use std::collections::BTreeMap;

use super::element::Element;
use super::file;
use super::gid::GID_MASK;
use super::map::Map;
use super::object::{Object, over};
use super::tileset;
use crate::authoring::build::Build;
use crate::authoring::files::beside;
use crate::authoring::limits::{MAX_TEMPLATE_DEPTH, MAX_TILESETS};
use crate::authoring::problem::{Problem, quote_path};

/// Reads one map's objects, and each of its templates once.
#[derive(Default)]
pub struct ObjectReader {
    templates: BTreeMap<String, Result<Object, Problem>>,
    /// The templates being read, outermost first.
    chain: Vec<String>,
}

impl ObjectReader {
    pub fn read(
        &mut self,
        build: &mut Build,
        map: &mut Map,
        element: &Element,
    ) -> Result<Object, Problem> {
        let mut object = self.overlay(build, map, element)?;
        let Some((tileset, id)) = object.gid.and_then(|gid| map.tile(gid)) else {
            object.anchor = (0.0, if object.gid.is_some() { 1.0 } else { 0.0 });
            return Ok(object);
        };
        object.anchor = tileset.anchor;
        if object.width == 0.0 && object.height == 0.0 {
            (object.width, object.height) = tileset.tile_size(id);
        }
        if let Some(tile) = tileset.tiles.get(&id) {
            object.properties.insert(0, tile.properties.clone());
            if object.class.is_empty() {
                object.class = tile.class.clone().unwrap_or_default();
            }
        }
        Ok(object)
    }

    /// What the element says, over what its template says.
    fn overlay(
        &mut self,
        build: &mut Build,
        map: &mut Map,
        element: &Element,
    ) -> Result<Object, Problem> {
        let base = match element.name("template") {
            Some(path) => self.template(build, map, element, beside(&element.file, &path))?,
            None => Object::default(),
        };
        let opacity = element.number_or("opacity", 1.0 - base.transparency, &mut build.warnings);
        Ok(Object { transparency: 1.0 - opacity.clamp(0.0, 1.0), ..over(base, element)? })
    }

    fn template(
        &mut self,
        build: &mut Build,
        map: &mut Map,
        user: &Element,
        path: String,
    ) -> Result<Object, Problem> {
        if let Some(known) = self.templates.get(&path) {
            return known.clone();
        }
        if self.chain.contains(&path) {
            let circle: Vec<_> =
                self.chain.iter().chain([&path]).map(|path| quote_path(path)).collect();
            return Err(
                user.problem(format!("templates include each other: {}", circle.join(", ")))
            );
        }
        if self.chain.len() == MAX_TEMPLATE_DEPTH {
            return Err(user
                .problem(format!("templates may build on each other {MAX_TEMPLATE_DEPTH} deep")));
        }
        self.chain.push(path.clone());
        let template = self.load(build, map, user, &path);
        self.chain.pop();
        self.templates.insert(path, template.clone());
        template
    }

    fn load(
        &mut self,
        build: &mut Build,
        map: &mut Map,
        user: &Element,
        path: &str,
    ) -> Result<Object, Problem> {
        let root = file::parse(&build.require("the template", path, user.place())?, "template")?;
        let element =
            root.child("object").ok_or_else(|| root.problem("the template has no object"))?;
        let mut object = self.overlay(build, map, element)?;
        if let (Some(gid), Some(_), Some(reference)) =
            (object.gid, element.get("gid"), root.child("tileset"))
        {
            object.gid = Some(renumber(build, map, reference, gid)?);
        }
        Ok(object)
    }
}

/// A template numbers tiles by its own tileset, which the map may hold elsewhere or not at all.
fn renumber(
    build: &mut Build,
    map: &mut Map,
    reference: &Element,
    gid: u32,
) -> Result<u32, Problem> {
    /// The ids left to a tileset that does not say how many it has.
    const UNKNOWN_SPAN: u32 = 1 << 16;
    let id =
        (gid & GID_MASK).saturating_sub(reference.whole("firstgid", 1..=GID_MASK)?.unwrap_or(1));
    let source = tileset::source(reference);
    let shared = map.tilesets.iter().find(|tileset| source.is_some() && tileset.source == source);
    let first_gid = if let Some(tileset) = shared {
        tileset.first_gid
    } else if map.tilesets.len() < MAX_TILESETS {
        let after = |last: &tileset::Tileset| last.first_gid + last.span.unwrap_or(UNKNOWN_SPAN);
        let first_gid = map.tilesets.last().map_or(1, after).min(GID_MASK);
        map.tilesets.push(tileset::Tileset { first_gid, ..tileset::read(build, reference)? });
        first_gid
    } else {
        return Err(reference.problem(format!("a map may use at most {MAX_TILESETS} tilesets")));
    };
    Ok((first_gid + id).min(GID_MASK) | (gid & !GID_MASK))
}
