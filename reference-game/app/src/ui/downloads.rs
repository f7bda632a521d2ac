//! The dialog that downloads and uploads strategy files, which a page has in place of `files.rs`.

use eframe::egui::{Ui, vec2};

use super::theme::{GOLD, GREEN, MUTED, RED};
use super::widgets::{Button, Cut, dialog, paragraph, title};
use crate::browser::host;
use crate::game::{Failure, Game, words};

pub struct FilesDialog {
    cavern: String,
    message: Option<Result<String, Failure>>,
}

impl FilesDialog {
    pub fn new(game: &Game) -> Self {
        Self { cavern: game.cavern().encounter.scenario().name().to_owned(), message: None }
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &Ui, game: &mut Game) -> bool {
        let mut is_closed = false;
        let is_dismissed = dialog(ui, "Files", vec2(600.0, 230.0), |ui, mut room| {
            title(ui, &mut room, "Strategy files", 24.0, GOLD);
            let about = "The same files that the dungeon command line reads and writes. The plan is your hints and the learned rules. You can also drop a file on the page to upload it.";
            paragraph(ui, &mut room, about, MUTED);
            let (mut row, plan) = (room.cut_top(38.0), game.cavern().board.plan());
            if Button::new("Download the hints").show(ui, row.cut_left(196.0)) {
                self.message = Some(self.download(game, "hints", plan.hints()));
            }
            if Button::new("Download the plan").show(ui, row.cut_left(196.0)) {
                self.message = Some(self.download(game, "strategy", plan.clone()));
            }
            if Button::new("Upload as the plan").show(ui, row) {
                self.message = None;
                host::choose_file();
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

    fn download(&self, game: &Game, kind: &str, strategy: huddle::Strategy) -> Result<String, Failure> {
        let (name, rules) = (format!("{}-{kind}.json", self.cavern), words::count(strategy.saps().len(), "rule"));
        host::download(&name, &game.file_text(strategy)?);
        Ok(format!("{name} has {rules}. Try it with: dungeon verify {name}"))
    }
}
