//! The names and places of what is on screen, which a canvas does not tell a script.

use eframe::egui::accesskit::TreeUpdate;
use serde_json::{Value, json};

/// A JSON list of `{ name, x, y, enabled }`, where the place is a middle in the page's pixels.
pub fn outline(tree: &TreeUpdate, zoom: f32) -> String {
    let items = tree.nodes.iter().filter_map(|(_, node)| {
        let (name, bounds) = (node.label().or(node.value())?, node.bounds()?);
        let [x, y] = [bounds.x0 + bounds.x1, bounds.y0 + bounds.y1].map(|sum| sum / 2.0 * f64::from(zoom));
        Some(json!({ "name": name, "x": x, "y": y, "enabled": !node.is_disabled() }))
    });
    Value::from_iter(items).to_string()
}
