//! The dialog that exports and imports strategy files.

use std::path::Path;

use eframe::egui::{TextEdit, Ui, vec2};

use super::theme::{GOLD, GREEN, MUTED, RED};
use super::widgets::{Button, Cut, dialog, paragraph, section, title};
use crate::game::{Failure, Game};

pub struct FilesDialog {
    path: String,
    /// Whether the player has been told that exporting will replace a file.
    warned: bool,
    message: Option<Result<String, Failure>>,
}

impl FilesDialog {
    pub fn new(game: &Game) -> Self {
        Self { path: game.export_path().display().to_string(), warned: false, message: None }
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &Ui, game: &mut Game) -> bool {
        let mut is_closed = false;
        let is_dismissed = dialog(ui, "Files", vec2(600.0, 310.0), |ui, mut room| {
            title(ui, &mut room, "Strategy files", 24.0, GOLD);
            let about = "The same files that the dungeon command line reads and writes. A name that ends in .json is readable text. You can also drop a file on the window to import it.";
            paragraph(ui, &mut room, about, MUTED);
            section(ui, &mut room, "File");
            let field = TextEdit::singleline(&mut self.path).hint_text("Path of the file").margin(vec2(8.0, 8.0));
            self.warned &= !ui.place(room.cut_top(34.0), field).changed();
            let (mut row, path) = (room.cut_top(38.0), Path::new(self.path.trim()));
            if Button::new(if self.warned { "Replace the file" } else { "Export the plan" })
                .show(ui, row.cut_left(170.0))
            {
                self.warned = !self.warned && path.exists();
                self.message =
                    Some(if self.warned { Err("That file exists already.".into()) } else { game.export(path) });
            }
            if Button::new("Import as the plan").show(ui, row.cut_left(170.0)) {
                (self.message, self.warned) = (Some(game.import(path)), false);
            }
            let mut footer = room.cut_bottom(38.0);
            is_closed = Button::new("Close").fill(GOLD).show(ui, footer.cut_right(120.0));
            if Button::new("Load the paper's hints (spoils the puzzle)").show(ui, footer.cut_left(346.0)) {
                self.message = Some(game.import_built_in_hints());
            }
            match &self.message {
                Some(Ok(news)) => paragraph(ui, &mut room, news, GREEN),
                Some(Err(failure)) => paragraph(ui, &mut room, &failure.to_string(), RED),
                None => {}
            }
        });
        !(is_closed || is_dismissed)
    }
}
