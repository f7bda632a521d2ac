//! The app in a page. `browser/page/main.js` starts it.

pub mod host;
mod outline;
mod storage;

use std::any::Any;

use eframe::egui::accesskit::TreeUpdate;
use eframe::egui::{Context, FullOutput, Ui};
use eframe::web_sys::HtmlCanvasElement;
use eframe::{WebOptions, WebRunner};
use wasm_bindgen::prelude::{JsError, JsValue, wasm_bindgen};

use crate::App;
use crate::game::Game;

struct Page {
    app: App,
    context: Context,
    /// The latest frame's names, once a script has asked for them.
    names: Option<TreeUpdate>,
}

impl eframe::App for Page {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.app.show(ui);
        host::set_title(self.app.title());
    }

    fn as_any_mut(&mut self) -> Option<&mut dyn Any> {
        Some(self)
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        self.names = output.platform_output.accesskit_update.take();
    }
}

/// The running app, as the page's script holds it.
#[wasm_bindgen]
pub struct Dungeon(WebRunner);

#[wasm_bindgen]
impl Dungeon {
    pub async fn start(canvas: HtmlCanvasElement, seed: String) -> Result<Dungeon, JsValue> {
        let seed = seed.parse().map_err(|_| JsError::new("The seed in the address must be a whole number."))?;
        let (runner, game) =
            (WebRunner::new(), Game::open_on(Box::new(storage::Storage), seed).map_err(JsError::from)?);
        let page = |context| Page { app: App::new(game), context, names: None };
        // Dithering is slow where the browser draws without a GPU.
        let options = WebOptions { dithering: false, ..WebOptions::default() };
        runner.start(canvas, options, Box::new(|it| Ok(Box::new(page(it.egui_ctx.clone()))))).await?;
        Ok(Self(runner))
    }

    /// Makes a file the plan, or tells the player why not.
    pub fn upload(&self, name: &str, bytes: &[u8]) {
        self.with_page(|page| page.app.receive(|game| game.import_bytes(name, bytes)));
    }

    /// Tells the player why the browser did not read a file.
    pub fn refuse(&self, name: &str, cause: &str) {
        self.with_page(|page| page.app.receive(|_| Err(format!("{name}: {cause}").into())));
    }

    /// Records a fight that is under way, and saves. It is too late to tell the player of a failure.
    pub fn close(&self) {
        self.with_page(|page| page.app.close());
    }

    /// What the latest frame showed, for a script that plays the page. The first call only asks for it.
    pub fn outline(&self) -> Option<String> {
        self.with_page(|page| {
            page.context.enable_accesskit();
            page.names.as_ref().map(|names| outline::outline(names, page.context.zoom_factor()))
        })?
    }

    /// Does nothing after a panic, which ends the app.
    fn with_page<T>(&self, act: impl FnOnce(&mut Page) -> T) -> Option<T> {
        let mut page = self.0.app_mut::<Page>()?;
        page.context.request_repaint();
        Some(act(&mut page))
    }
}
