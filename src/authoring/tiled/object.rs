//! An object, as one element describes it.

use std::rc::Rc;

use super::element::{Element, Properties};
use crate::authoring::problem::{Problem, quote};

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
