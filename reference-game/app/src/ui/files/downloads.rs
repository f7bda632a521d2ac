//! Downloading and uploading, in a page.

use eframe::egui::{Rect, Ui};
use huddle::Strategy;

use super::Message;
use crate::browser::host;
use crate::game::{Failure, Game, words};
use crate::ui::widgets::{Button, Cut};

pub const DIALOG_HEIGHT: f32 = 230.0;
pub const ABOUT: &str =
    "The plan is your hints and the learned rules. You can also drop a file on the page to upload it.";

pub struct Transfer {
    cavern: String,
}

impl Transfer {
    pub fn new(game: &Game) -> Self {
        Self { cavern: game.cavern().encounter.scenario().name().to_owned() }
    }

    pub fn show(&self, ui: &Ui, room: &mut Rect, game: &Game, message: &mut Message) {
        let (mut row, plan) = (room.cut_top(38.0), game.cavern().board.plan());
        if Button::new("Download the hints").show(ui, row.cut_left(196.0)) {
            *message = Some(self.download(game, "hints", plan.hints()));
        }
        if Button::new("Download the plan").show(ui, row.cut_left(196.0)) {
            *message = Some(self.download(game, "strategy", plan.clone()));
        }
        if Button::new("Upload as the plan").show(ui, row) {
            *message = None;
            host::choose_file();
        }
    }

    fn download(&self, game: &Game, kind: &str, strategy: Strategy) -> Result<String, Failure> {
        let (name, rules) = (format!("{}-{kind}.json", self.cavern), words::count(strategy.saps().len(), "rule"));
        host::download(&name, &game.file_text(strategy)?);
        Ok(format!("{name} has {rules}. Try it with: dungeon verify {name}"))
    }
}
