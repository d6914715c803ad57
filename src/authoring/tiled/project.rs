//! Tiled's project file, which holds the default properties of each class.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Deserialize;
use serde_json::Value;

use super::element::{Element, Properties, property};
use crate::authoring::build::Build;
use crate::authoring::files::{extension, fold, join, split};
use crate::authoring::limits::{MAX_PROJECT_BYTES, MAX_PROJECT_DEPTH};
use crate::authoring::problem::Problem;
use crate::authoring::text::Text;

/// Each class's default properties, by its folded name.
#[derive(Default)]
pub struct Classes(BTreeMap<String, Rc<Properties>>);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Project {
    #[serde(default)]
    property_types: Vec<PropertyType>,
}

/// A class, or an enum, which has no members.
#[derive(Deserialize)]
struct PropertyType {
    name: String,
    #[serde(default)]
    members: Vec<Member>,
}

#[derive(Deserialize)]
struct Member {
    name: String,
    #[serde(default)]
    value: Value,
}

impl Classes {
    /// Reads the projects in the nearest folder, at or above the map's, that has any.
    pub fn around(build: &mut Build, map_path: &str) -> Self {
        let mut classes = Self::default();
        let folders = std::iter::successors(Some(split(map_path).0.to_owned()), |folder| {
            Some(join(folder, ".."))
        });
        let mut found = folders.take(MAX_PROJECT_DEPTH + 1).map(|folder| projects(build, &folder));
        for path in found.find(|paths| !paths.is_empty()).unwrap_or_default() {
            if let Err(mut problem) = classes.read(build, &path) {
                problem.message = format!("class defaults are not read: {}", problem.message);
                build.warnings.push(problem);
            }
        }
        classes
    }

    pub fn defaults(&self, class: &str) -> Option<&Rc<Properties>> {
        self.0.get(&fold(class))
    }

    /// The properties of a map or a layer, over those of its class.
    pub fn properties_of(&self, element: &Element) -> Properties {
        let defaults = element.name("class").and_then(|class| self.defaults(&class));
        let mut properties = defaults.map(|shared| Properties::clone(shared)).unwrap_or_default();
        properties.extend(element.properties());
        properties
    }

    fn read(&mut self, build: &mut Build, path: &str) -> Result<(), Problem> {
        let Some(file) = build.files.open(path)? else { return Ok(()) };
        if file.bytes.len() > MAX_PROJECT_BYTES {
            let message = format!("a project file may be at most {} MiB", MAX_PROJECT_BYTES >> 20);
            return Err(Problem::in_file(path, message));
        }
        let project: Project = serde_json::from_str(&Text::decode(file)?.content)
            .map_err(|why| Problem::at(path, why.line() as u32, why.to_string()))?;
        for class in project.property_types {
            let members = class
                .members
                .iter()
                .map(|member| property(path, fold(&member.name), &text_of(&member.value)));
            // An empty default is Tiled's way to offer a property without setting it.
            let members = members.filter(|(_, value)| !value.is_empty());
            self.0.insert(fold(&class.name), Rc::new(members.collect()));
        }
        Ok(())
    }
}

fn projects(build: &Build, folder: &str) -> Vec<String> {
    let mut names = build.files.list(folder);
    names.retain(|name| extension(name) == "tiled-project" && !name.starts_with('.'));
    names.sort();
    names.iter().map(|name| join(folder, name)).collect()
}

/// A value as a map's own property would hold it.
fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Bool(_) | Value::Number(_) => value.to_string(),
        Value::Array(items) => {
            items.iter().map(|item| text_of(&item["value"])).collect::<Vec<_>>().join("\n")
        }
        Value::Null | Value::Object(_) => String::new(),
    }
}
