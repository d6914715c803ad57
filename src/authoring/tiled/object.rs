//! Objects, with what they inherit from their templates and tiles.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::element::{self, Element, Properties};
use super::map::Map;
use super::{GID_MASK, tileset};
use crate::authoring::build::Build;
use crate::authoring::files::beside;
use crate::authoring::limits::{MAX_TEMPLATE_DEPTH, MAX_TILESETS};
use crate::authoring::problem::{Problem, quote, quote_path};

/// Lengths are in pixels.
#[derive(Clone, Default)]
pub struct Object {
    pub line: u32,
    pub name: String,
    pub class: String,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    pub rotation_degrees: f64,
    /// The point of the object's box that `x` and `y` name, as a share of its width and height.
    pub anchor: (f64, f64),
    pub shape: Shape,
    /// The tile that the object shows, with its flip bits.
    pub gid: Option<u32>,
    pub hidden: bool,
    /// One less its opacity.
    pub transparency: f64,
    pub is_text: bool,
    /// It is a person, a prop or a trigger of this world's story. The level sets this.
    pub is_in_story: bool,
    /// Its own properties last, after those it inherits. Shared, as thousands may use one template.
    pub properties: Vec<Rc<Properties>>,
}

#[derive(Clone, Default)]
pub enum Shape {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Polygon(Rc<[(f64, f64)]>),
    Polyline(Rc<[(f64, f64)]>),
}

impl Object {
    pub fn property(&self, name: &str) -> Option<&str> {
        self.properties.iter().rev().find_map(|own| own.get(name)).map(String::as_str)
    }

    /// The names of its properties, its own first.
    pub fn property_names(&self) -> impl Iterator<Item = &String> {
        self.properties.iter().rev().flat_map(|own| own.keys())
    }

    pub fn is_point(&self) -> bool {
        matches!(self.shape, Shape::Rectangle) && self.width == 0.0 && self.height == 0.0
    }
}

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
        let root = element::parse(&build.require("the template", path, user.place())?, "template")?;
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

/// What the element says, over `base`.
pub fn over(mut base: Object, element: &Element) -> Result<Object, Problem> {
    base.properties.push(Rc::new(element.properties()));
    Ok(Object {
        line: element.line,
        name: element.name("name").unwrap_or(base.name),
        class: element.class().unwrap_or(base.class),
        x: element.number("x")?.unwrap_or(0.0),
        y: element.number("y")?.unwrap_or(0.0),
        width: element.number("width")?.unwrap_or(base.width),
        height: element.number("height")?.unwrap_or(base.height),
        rotation_degrees: element.number("rotation")?.unwrap_or(base.rotation_degrees),
        shape: shape(element)?.unwrap_or(base.shape),
        gid: element.whole("gid", 0..=u32::MAX)?.filter(|&gid| gid != 0).or(base.gid),
        hidden: element.flag("visible").map_or(base.hidden, |visible| !visible),
        is_in_story: false,
        is_text: base.is_text || element.child("text").is_some(),
        ..base
    })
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

fn shape(object: &Element) -> Result<Option<Shape>, Problem> {
    Ok(if let Some(polygon) = object.child("polygon") {
        Some(Shape::Polygon(points(polygon)?))
    } else if let Some(polyline) = object.child("polyline") {
        Some(Shape::Polyline(points(polyline)?))
    } else if object.child("capsule").is_some() {
        Some(Shape::Capsule)
    } else {
        object.child("ellipse").map(|_| Shape::Ellipse)
    })
}

fn points(outline: &Element) -> Result<Rc<[(f64, f64)]>, Problem> {
    let number = |text: &str| text.parse::<f64>().ok().filter(|number| number.abs() < 1e15);
    let point = |pair: &str| {
        let point = pair.split_once(',').and_then(|(x, y)| Some((number(x)?, number(y)?)));
        point.ok_or_else(|| outline.problem(format!("{} is not a point", quote(pair))))
    };
    outline.get("points").unwrap_or_default().split_whitespace().map(point).collect()
}
