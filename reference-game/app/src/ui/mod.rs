//! The screens. They draw a [`Game`] and call its methods, and keep only what is selected or open.

mod arena;
mod fight;
mod figures;
mod files;
mod form;
mod goal;
mod hints;
mod icons;
mod learn;
mod lesson;
mod map;
mod markers;
mod preview;
mod replays;
mod scene;
mod theme;
mod widgets;

use dungeon::{Side, UnitId};
use eframe::egui::{Align2, Context, Key, Modifiers, Rect, Ui, ViewportCommand, vec2};
use huddle::Sap;

pub use theme::DESIGN_SIZE;

use self::fight::FightScreen;
use self::files::FilesDialog;
use self::hints::HintsTab;
use self::icons::Icon;
use self::preview::PreviewTab;
use self::replays::ReplaysTab;
use self::theme::{GOLD, Layout, MUTED, NIGHT, TEXT};
use self::widgets::{Button, Cut, dialog, line, paragraph, pressed, scroll, title};
use crate::game::{Cavern, Failure, Game, words};

/// The most seconds that one frame may count for, so that a stall does not skip the fight ahead.
const LONGEST_FRAME: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tab {
    Replays,
    Hints,
    Goal,
    Learn,
    Preview,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Screen {
    Map,
    Fight,
    Huddle(Tab),
}

/// Where the player asks to go.
enum Go {
    Map,
    /// The paused fight, or else a new one.
    Fight,
    Restart,
    /// The next cavern.
    Next,
    Huddle(Tab),
    /// The drawing board, with a new hint.
    Draw(Box<Sap>),
    /// The drawing board, at a hint.
    Edit(usize),
    /// The preview, at a character and a step.
    Moment(Option<UnitId>, usize),
}

type Outcome = huddle::Result<Option<Go>>;

/// The game in a window.
pub struct App {
    game: Game,
    screen: Screen,
    fight: FightScreen,
    hints: HintsTab,
    replays: ReplaysTab,
    preview: PreviewTab,
    files: Option<FilesDialog>,
    window_title: String,
}

impl App {
    pub fn new(game: Game) -> Self {
        let (fight, hints, replays, preview) = Default::default();
        Self { game, screen: Screen::Map, fight, hints, replays, preview, files: None, window_title: String::new() }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn title(&self) -> &str {
        &self.window_title
    }

    /// Imports a file that the player has handed over, if this is a time for it, and says how that went.
    pub fn receive(&mut self, import: impl FnOnce(&mut Game) -> Result<String, Failure>) {
        let news = match self.screen {
            Screen::Huddle(_) if self.game.cavern().study.is_none() => import(&mut self.game),
            _ => Err("To import a strategy, drop it on a huddle that is not learning.".into()),
        };
        self.game.notices.push(news.unwrap_or_else(|failure| format!("Nothing was imported. {failure}")));
    }

    /// Records a fight that is under way, saves, and returns what could not be saved.
    pub fn close(&mut self) -> Vec<Failure> {
        self.game.close()
    }

    /// Runs and draws one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        if self.window_title.is_empty() {
            theme::install(ui.ctx());
        }
        theme::fit(ui.ctx());
        ui.painter().rect_filled(ui.ctx().content_rect(), 0.0, NIGHT);
        if let Err(error) = self.frame(ui) {
            self.game.notices.push(words::capitalised(&error.to_string()));
            // These two would fail again in every frame.
            if let Screen::Huddle(Tab::Preview | Tab::Replays) = self.screen {
                self.screen = Screen::Huddle(Tab::Hints);
            }
        }
        self.dialogs(ui);
        if !ui.input(|input| input.pointer.any_down()) && !ui.ctx().egui_wants_keyboard_input() {
            self.game.cavern_mut().board.settle();
            self.game.save();
        }
        self.name_window(ui.ctx());
    }

    fn frame(&mut self, ui: &mut Ui) -> huddle::Result<()> {
        let (layout, seconds) =
            (Layout::new(ui.ctx().content_rect()), ui.input(|input| input.stable_dt).min(LONGEST_FRAME));
        if self.game.guide_seen && self.game.notices.is_empty() {
            self.game.advance(seconds)?;
        }
        let (asked, has_next) = (self.top_bar(ui, layout.top), self.game.has_next());
        let cavern = self.game.cavern_mut();
        let go = match self.screen {
            Screen::Map => map::show(ui, layout, &mut self.game),
            Screen::Fight => self.fight.show(ui, layout, cavern, has_next)?,
            Screen::Huddle(Tab::Replays) => self.replays.show(ui, layout, cavern, seconds)?,
            Screen::Huddle(Tab::Hints) => self.hints.show(ui, layout, cavern)?,
            Screen::Huddle(Tab::Goal) => {
                goal::show(ui, layout, cavern);
                markers::help(ui, layout.strip);
                None
            }
            Screen::Huddle(Tab::Learn) => learn::show(ui, layout, cavern)?,
            Screen::Huddle(Tab::Preview) => self.preview.show(ui, layout, cavern, seconds)?,
        };
        let cavern = self.game.cavern();
        let is_fighting = cavern.debrief.is_none() && cavern.battle.as_ref().is_some_and(|battle| !battle.paused);
        if is_fighting || cavern.study.is_some() || go.is_some() || asked.is_some() {
            ui.ctx().request_repaint();
        }
        asked.or(go).map_or(Ok(()), |go| self.go(go))
    }

    fn go(&mut self, go: Go) -> huddle::Result<()> {
        self.game.in_lesson &= !lesson::is_learned(&self.game);
        if matches!(go, Go::Next) {
            self.game.cavern_mut().retreat()?;
            self.game.enter(self.game.current() + 1);
        }
        let cavern = self.game.cavern_mut();
        if self.screen == Screen::Fight && matches!(go, Go::Huddle(_)) {
            cavern.call_huddle()?;
        }
        (self.fight, self.replays, self.preview) = Default::default();
        self.screen = match go {
            Go::Map => cavern.retreat().map(|()| Screen::Map)?,
            Go::Fight => cavern.resume().map(|()| Screen::Fight)?,
            Go::Restart | Go::Next => cavern.fight().map(|()| Screen::Fight)?,
            Go::Huddle(tab) => Screen::Huddle(tab),
            Go::Draw(sap) => {
                self.hints.select(cavern.board.add(*sap)?);
                Screen::Huddle(Tab::Hints)
            }
            Go::Edit(hint) => {
                self.hints.select(hint);
                Screen::Huddle(Tab::Hints)
            }
            Go::Moment(unit, step) => {
                self.preview = PreviewTab::cued(unit, step);
                Screen::Huddle(Tab::Preview)
            }
        };
        Ok(())
    }

    fn top_bar(&mut self, ui: &Ui, mut bar: Rect) -> Option<Go> {
        let (whole, is_free) = (bar, self.game.cavern().study.is_none());
        let Screen::Huddle(shown) = self.screen else {
            if Button::new("How to play").show(ui, bar.cut_right(120.0)) {
                self.game.guide_seen = false;
            }
            if self.screen == Screen::Map {
                return None;
            }
            line(ui.painter(), whole, Align2::CENTER_CENTER, map::CAVERNS[self.game.current()].0, 22.0, TEXT);
            return Button::new("Map").icon(Icon::Back).show(ui, bar.cut_left(80.0)).then_some(Go::Map);
        };
        let mut go =
            Button::new("Map").icon(Icon::Back).enabled(is_free).show(ui, bar.cut_left(80.0)).then_some(Go::Map);
        let moment = self.game.cavern().moment().map(|battle| words::clock(battle.fight().tick() as usize));
        let heading = bar.cut_left(158.0).shrink2(vec2(4.0, 0.0));
        let from = moment
            .as_ref()
            .map_or("Huddle at the save point".to_owned(), |time| format!("Huddle mid-fight, at {time}"));
        line(ui.painter(), heading, Align2::LEFT_TOP, map::CAVERNS[self.game.current()].0, 16.0, TEXT);
        line(ui.painter(), heading, Align2::LEFT_BOTTOM, &from, 12.5, if moment.is_some() { GOLD } else { MUTED });
        undo_and_redo(ui, &mut bar, self.game.cavern_mut());
        let tabs = Rect::from_center_size(whole.center(), vec2(584.0, whole.height()));
        let has_seen = !self.game.cavern().palette().side(Side::Enemy).is_empty();
        for (tab, slot) in
            [Tab::Replays, Tab::Hints, Tab::Goal, Tab::Learn, Tab::Preview].into_iter().zip(tabs.columns(5))
        {
            let is_open = tab == shown || (is_free && (has_seen || tab != Tab::Preview));
            if Button::new(&format!("{tab:?}")).selected(tab == shown).enabled(is_open).show(ui, slot) && tab != shown {
                go = Some(Go::Huddle(tab));
            }
        }
        bar.min.x = tabs.right() + theme::GAP;
        if Button::new("Files").enabled(is_free).show(ui, bar.cut_left(70.0)) {
            self.files = Some(FilesDialog::new(&self.game));
        }
        if moment.is_some() {
            let restart = Button::new("Restart").tip("Give up the paused fight, and fight from the save point.");
            go = restart.enabled(is_free).show(ui, bar.cut_left(84.0)).then_some(Go::Restart).or(go);
        }
        let onward = Button::new(if moment.is_some() { "Back to the fight" } else { "Try it for real" });
        onward.icon(Icon::Play).fill(GOLD).enabled(is_free).show(ui, bar).then_some(Go::Fight).or(go)
    }

    fn dialogs(&mut self, ui: &Ui) {
        if !self.game.notices.is_empty() {
            let mut is_read = false;
            is_read |= dialog(ui, "Notice", vec2(560.0, 210.0), |ui, mut room| {
                title(ui, &mut room, "Please note", 22.0, GOLD);
                is_read = Button::new("OK").fill(GOLD).show(ui, room.cut_bottom(38.0).cut_right(120.0));
                scroll(ui, room, "Notices", |ui, room| {
                    self.game.notices.iter().for_each(|text| paragraph(ui, room, text, TEXT))
                });
            });
            if is_read {
                self.game.notices.clear();
            }
        } else if !self.game.guide_seen {
            if let Some(wants_lesson) = map::guide(ui) {
                (self.game.guide_seen, self.game.in_lesson) = (true, wants_lesson);
            }
        } else if self.files.is_some() {
            self.files.take_if(|files| !files.show(ui, &mut self.game));
        } else if self.game.in_lesson {
            self.game.in_lesson = lesson::show(ui, self);
        }
    }

    fn name_window(&mut self, context: &Context) {
        let cavern = self.game.cavern();
        let place = match (self.screen, &cavern.debrief) {
            (Screen::Map, _) => "Map".to_owned(),
            (Screen::Fight, None) => "Fight".to_owned(),
            (Screen::Fight, Some(debrief)) => {
                if debrief.outcome == dungeon::Outcome::Won { "Victory" } else { "Defeat" }.to_owned()
            }
            (Screen::Huddle(_), _) if cavern.study.is_some() => "Learning".to_owned(),
            (Screen::Huddle(tab), _) => format!("{tab:?}"),
        };
        let title = format!("The Huddle: {place}");
        if title != self.window_title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.window_title = title;
        }
    }
}

fn undo_and_redo(ui: &Ui, bar: &mut Rect, cavern: &mut Cavern) {
    let (board, is_free) = (&mut cavern.board, cavern.study.is_none());
    // Redo's key is looked for first, since egui's test for Ctrl+Z also passes with Shift held.
    let redo_key =
        pressed(ui, Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || pressed(ui, Modifiers::COMMAND, Key::Y);
    let undo = Button::symbol(Icon::Undo, "Undo").enabled(is_free && board.can_undo()).show(ui, bar.cut_left(34.0));
    let redo = Button::symbol(Icon::Redo, "Redo").enabled(is_free && board.can_redo()).show(ui, bar.cut_left(34.0));
    if is_free && (undo || pressed(ui, Modifiers::COMMAND, Key::Z)) {
        board.undo();
    } else if is_free && (redo || redo_key) {
        board.redo();
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        if let Some(path) = ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
            self.receive(|game| game.import(&path));
        }
        self.show(ui);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.close().iter().for_each(|failure| eprintln!("dungeon-app: not saved: {failure}"));
    }
}
