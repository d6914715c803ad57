//! The function `format`, with the .NET patterns that writers use.

use crate::content::story::Value;
use crate::content::story::number::Layout;

/// Bounds the digits that a pattern may ask for on either side of the point.
const MAX_DIGITS: usize = 15;

/// `pattern` with the value in place of each `{0}` or `{0:STYLE}`. Doubled braces stand for one.
///
/// # Errors
/// Names the part of the pattern that is not understood.
pub fn apply(pattern: &str, value: &Value) -> Result<String, String> {
    let mut text = String::new();
    let mut rest = pattern;
    while let Some(letter) = rest.chars().next() {
        let after = rest.strip_prefix(letter).unwrap_or_default();
        let is_brace = matches!(letter, '{' | '}');
        if let Some(after) = if is_brace { after.strip_prefix(letter) } else { Some(after) } {
            text.push(letter);
            rest = after;
            continue;
        }
        let item = rest.split_inclusive('}').next().unwrap_or(rest);
        text += &fill(item, value).ok_or_else(|| {
            format!("format knows {{0}}, {{0:F2}}, {{0:N2}}, {{0:D2}} and {{0:0.00}}, not {item}")
        })?;
        rest = rest.strip_prefix(item).unwrap_or_default();
    }
    Ok(text)
}

fn fill(item: &str, value: &Value) -> Option<String> {
    if item == "{0}" {
        return Some(value.to_string());
    }
    let style = read_style(item.strip_prefix("{0:")?.strip_suffix('}')?)?;
    Some(match value {
        Value::Number(number) => style.write(*number),
        other => other.to_string(),
    })
}

fn read_style(style: &str) -> Option<Layout> {
    let (letter, count) = style.split_at_checked(1)?;
    let count = |default| if count.is_empty() { Some(default) } else { count.parse().ok() };
    let (least_digits, decimals) = match letter {
        "F" | "f" | "N" | "n" => (1, count(2)?),
        "D" | "d" => (count(1)?, 0),
        _ => {
            let (whole, fraction) = style.split_once('.').unwrap_or((style, ""));
            let is_zeros = whole.bytes().chain(fraction.bytes()).all(|digit| digit == b'0');
            is_zeros.then_some((whole.len(), fraction.len()))?
        }
    };
    let groups = matches!(letter, "N" | "n");
    (least_digits.max(decimals) <= MAX_DIGITS).then_some(Layout { least_digits, decimals, groups })
}
