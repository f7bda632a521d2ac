//! Exporting and importing by path, in a window.

use std::path::Path;

use eframe::egui::{Rect, TextEdit, Ui, vec2};

use super::Message;
use crate::game::Game;
use crate::ui::widgets::{Button, Cut, section};

pub const DIALOG_HEIGHT: f32 = 310.0;
pub const ABOUT: &str =
    "A name that ends in .json is readable text. You can also drop a file on the window to import it.";

pub struct Transfer {
    path: String,
    /// Whether the player has been told that exporting will replace a file.
    warned: bool,
}

impl Transfer {
    pub fn new(game: &Game) -> Self {
        Self { path: game.export_path().display().to_string(), warned: false }
    }

    pub fn show(&mut self, ui: &mut Ui, room: &mut Rect, game: &mut Game, message: &mut Message) {
        section(ui, room, "File");
        let field = TextEdit::singleline(&mut self.path).hint_text("Path of the file").margin(vec2(8.0, 8.0));
        self.warned &= !ui.place(room.cut_top(34.0), field).changed();
        let (mut row, path) = (room.cut_top(38.0), Path::new(self.path.trim()));
        if Button::new(if self.warned { "Replace the file" } else { "Export the plan" }).show(ui, row.cut_left(170.0)) {
            self.warned = !self.warned && path.exists();
            *message = Some(if self.warned { Err("That file exists already.".into()) } else { game.export(path) });
        }
        if Button::new("Import as the plan").show(ui, row.cut_left(170.0)) {
            *message = Some(game.import(path));
            self.warned = false;
        }
    }
}
