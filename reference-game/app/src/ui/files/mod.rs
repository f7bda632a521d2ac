//! The dialog for strategy files. A window exports and imports them by path, and a page downloads and uploads them.

#[cfg_attr(target_arch = "wasm32", path = "downloads.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "paths.rs")]
mod transfer;

use eframe::egui::{Ui, vec2};

use self::transfer::Transfer;
use super::theme::{GOLD, GREEN, MUTED, RED};
use super::widgets::{Button, Cut, dialog, paragraph, title};
use crate::game::{Failure, Game};

/// What came of the player's last click.
type Message = Option<Result<String, Failure>>;

pub struct FilesDialog {
    transfer: Transfer,
    message: Message,
}

impl FilesDialog {
    pub fn new(game: &Game) -> Self {
        Self { transfer: Transfer::new(game), message: None }
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &Ui, game: &mut Game) -> bool {
        let mut is_closed = false;
        let is_dismissed = dialog(ui, "Files", vec2(600.0, transfer::DIALOG_HEIGHT), |ui, mut room| {
            title(ui, &mut room, "Strategy files", 24.0, GOLD);
            let about = format!("The same files that the dungeon command line reads and writes. {}", transfer::ABOUT);
            paragraph(ui, &mut room, &about, MUTED);
            self.transfer.show(ui, &mut room, game, &mut self.message);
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
