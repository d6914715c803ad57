//! The Yarn language: what compiles, what is refused, and how the machine plays it.

mod conformance;
mod errors;
mod flow;
mod limits;
mod manual;
mod steps;
mod support;
mod text;
mod values;
