//! Between the library's values and Godot's.

use godot::classes::ClassDb;
use godot::prelude::*;
use huddle::{Error, FeatureKind, Point, Status, Value};

/// A `Dictionary` whose keys are the names given.
macro_rules! dictionary {
    ($($key:ident: $value:expr),* $(,)?) => {{
        let mut dictionary = godot::builtin::VarDictionary::new();
        $($crate::convert::put(&mut dictionary, stringify!($key), $value);)*
        dictionary
    }};
}
pub(crate) use dictionary;

pub fn put(dictionary: &mut VarDictionary, key: &str, value: impl ToGodot) {
    dictionary.set(&key.to_variant(), &value.to_variant());
}

pub fn list(items: impl IntoIterator<Item = impl ToGodot>) -> VarArray {
    items.into_iter().map(|item| item.to_variant()).collect()
}

pub fn by_name<'a>(entries: impl IntoIterator<Item = (&'a str, impl ToGodot)>) -> VarDictionary {
    let mut dictionary = VarDictionary::new();
    entries.into_iter().for_each(|(name, value)| put(&mut dictionary, name, value));
    dictionary
}

/// Reports a failure in Godot's way: an error in the debugger, and nothing for the caller.
pub fn or_push_error<T>(result: huddle::Result<T>) -> Option<T> {
    result.inspect_err(|error| godot_error!("Huddle: {error}")).ok()
}

/// The message of a failure, or an empty string.
pub fn message_of<T>(result: huddle::Result<T>) -> GString {
    result.err().map(|error| GString::from(&error.to_string())).unwrap_or_default()
}

/// An index from a script, in which every integer has a sign.
pub fn index_from(index: i64) -> huddle::Result<usize> {
    usize::try_from(index).map_err(|_| Error::host(format_args!("the index is {index}, and must be 0 or more")))
}

pub fn point_of(variant: &Variant) -> Option<Point> {
    match variant.get_type() {
        VariantType::VECTOR2 | VariantType::VECTOR2I => {
            variant.try_to_relaxed::<Vector2>().ok().map(|point| [point.x, point.y, 0.0])
        }
        VariantType::VECTOR3 | VariantType::VECTOR3I => {
            variant.try_to_relaxed::<Vector3>().ok().map(|point| point.to_array())
        }
        _ => None,
    }
}

pub fn value_to_variant(kind: &FeatureKind, value: Value) -> Variant {
    let [x, y, z] = value.point();
    match kind {
        FeatureKind::Position2(..) => Vector2::new(x, y).to_variant(),
        FeatureKind::Position3(..) => Vector3::new(x, y, z).to_variant(),
        FeatureKind::Category(names) => names.get(x as usize).map(ToGodot::to_variant).unwrap_or_default(),
        FeatureKind::Flag => (x != 0.0).to_variant(),
        _ => x.to_variant(),
    }
}

pub fn status_name(status: Status) -> &'static str {
    match status {
        Status::Ready => "ready",
        Status::Busy => "busy",
        Status::Unseen => "unseen",
        Status::Dead => "dead",
        _ => "absent",
    }
}

/// JSON with keys in their own order, and a vector as a list of numbers.
pub fn to_json(value: &Variant) -> String {
    let indent = "".to_variant();
    let sort_keys = false.to_variant();
    let arguments = [with_vectors_as_lists(value, 0), indent, sort_keys];
    ClassDb::singleton().class_call_static("JSON", "stringify", &arguments).to_string()
}

pub fn parse_json(text: &str) -> Variant {
    ClassDb::singleton().class_call_static("JSON", "parse_string", &[text.to_variant()])
}

fn with_vectors_as_lists(value: &Variant, depth: u32) -> Variant {
    // No SAP is this deep, and a dictionary may hold itself.
    if depth > 8 {
        return Variant::nil();
    }
    if let Some(point) = point_of(value) {
        let is_flat = matches!(value.get_type(), VariantType::VECTOR2 | VariantType::VECTOR2I);
        return list(point.into_iter().take(if is_flat { 2 } else { 3 })).to_variant();
    }
    if let Ok(items) = value.try_to::<AnyArray>() {
        return list(items.iter_shared().map(|item| with_vectors_as_lists(&item, depth + 1))).to_variant();
    }
    let Ok(entries) = value.try_to::<AnyDictionary>() else { return value.clone() };
    let mut converted = VarDictionary::new();
    for (key, item) in entries.iter_shared() {
        converted.set(&key, &with_vectors_as_lists(&item, depth + 1));
    }
    converted.to_variant()
}
