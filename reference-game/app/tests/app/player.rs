//! A player's hands and eyes.

use std::fs;
use std::path::Path;

use dungeon_app::game::{Battle, Cavern, Game};
use dungeon_app::{App, DESIGN_SIZE};
use eframe::egui::{Key, PointerButton, Pos2, Rect, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};

/// Metres along each wall of both caverns.
const WALL: f32 = 40.0;

pub struct Player {
    pub window: Harness<'static, App>,
    /// The floor is in one place on every screen. It is found in the first fight.
    floor: Rect,
}

impl Player {
    pub fn start(folder: &Path, seed: u64) -> Self {
        let app = App::new(Game::open(folder.to_owned(), seed).unwrap());
        let builder = Harness::builder().with_size(DESIGN_SIZE).with_step_dt(0.25);
        Self { window: builder.build_ui_state(|ui, app: &mut App| app.show(ui), app), floor: Rect::NOTHING }
    }

    /// Starts a new game, and goes into a fight.
    pub fn entering(folder: &Path, seed: u64, button: &str) -> Self {
        let mut player = Self::start(folder, seed);
        player.click("I will find my own way").click(button);
        player.floor = player.rect("Arena");
        player
    }

    /// Starts a new game, loses to the boss with everyone doing the obvious, and stays on the verdict.
    pub fn beaten_by_the_boss(folder: &Path, seed: u64) -> Self {
        let mut player = Self::entering(folder, seed, "Skip ahead");
        player.click("Taunt").click("Target Boss");
        player.click("Heal").click_floor(20.0, 24.0);
        player.click("Fireball").click("Target Boss");
        assert!(!player.fight_to_the_end());
        player
    }

    /// Loses to the boss, and comes back to a huddle whose plan is the `saps` of a strategy file.
    pub fn with_plan(folder: &Path, saps: &str) -> Self {
        let floor = Self::beaten_by_the_boss(folder, 1).floor;
        let path = folder.join("imported.json");
        fs::write(&path, format!(r#"{{ "version": 2, "saps": [{saps}] }}"#)).unwrap();
        let mut game = Game::open(folder.to_owned(), 1).unwrap();
        game.enter(1);
        game.import(&path).unwrap();
        assert!(game.close().is_empty());
        let mut player = Self { floor, ..Self::start(folder, 1) };
        player.click("Huddle in The Boss's Lair").click("Hints");
        player
    }

    pub fn cavern(&self) -> &Cavern {
        self.window.state().game().cavern()
    }

    pub fn battle(&self) -> &Battle {
        self.cavern().battle.as_ref().unwrap()
    }

    pub fn sees(&self, text: &str) -> bool {
        self.window.query_all_by_label_contains(text).next().is_some()
    }

    pub fn can_press(&self, name: &str) -> bool {
        !self.window.get_by_label(name).accesskit_node().is_disabled()
    }

    pub fn rect(&self, name: &str) -> Rect {
        self.window.get_by_label(name).rect()
    }

    /// Where a place in the cavern is on screen.
    pub fn spot(&self, east: f32, north: f32) -> Pos2 {
        self.floor.lerp_inside(vec2(east / WALL, 1.0 - north / WALL))
    }

    fn look(&mut self) -> &mut Self {
        self.window.run_steps(3);
        self
    }

    pub fn click(&mut self, name: &str) -> &mut Self {
        assert!(self.can_press(name), "{name} is greyed out");
        self.window.get_by_label(name).click();
        self.look()
    }

    /// Opens a menu, and clicks one of its options.
    pub fn choose(&mut self, menu: &str, option: &str) -> &mut Self {
        self.click(menu).click(&format!("{menu}: {option}"))
    }

    /// Types into a number's field.
    pub fn enter(&mut self, field: &str, number: &str) -> &mut Self {
        self.click(field).window.get_by_label(field).type_text(number);
        self.look().press(Key::Enter)
    }

    /// Clicks the first thing whose name starts so.
    pub fn click_first(&mut self, start: &str) -> &mut Self {
        let mut names = self.window.query_all_by_label_contains(start).filter_map(|node| node.accesskit_node().label());
        let name = names.find(|name| name.starts_with(start)).unwrap_or_else(|| panic!("no {start} on screen"));
        drop(names);
        self.click(&name)
    }

    pub fn right_click(&mut self, name: &str) -> &mut Self {
        self.window.get_by_label(name).click_button(PointerButton::Secondary);
        self.look()
    }

    pub fn click_floor(&mut self, east: f32, north: f32) -> &mut Self {
        self.stroke(&[self.spot(east, north)])
    }

    pub fn drag(&mut self, name: &str, east: f32, north: f32) -> &mut Self {
        let (from, to) = (self.rect(name).center(), self.spot(east, north));
        self.stroke(&[from, from + vec2(30.0, 30.0), to])
    }

    /// Clicks a slider at a share of its track, which stops half a knob short of each end.
    pub fn slide(&mut self, name: &str, share: f32) -> &mut Self {
        self.stroke(&[self.rect(name).shrink2(vec2(7.0, 0.0)).lerp_inside(vec2(share, 0.5))])
    }

    pub fn stroke(&mut self, path: &[Pos2]) -> &mut Self {
        self.window.hover_at(path[0]);
        self.window.drag_at(path[0]);
        path[1..].iter().for_each(|&at| self.window.hover_at(at));
        self.window.drop_at(path[path.len() - 1]);
        self.look()
    }

    pub fn press(&mut self, key: Key) -> &mut Self {
        self.window.key_press(key);
        self.look()
    }

    pub fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        for _ in 0..5000 {
            if is_done(self) {
                return self.look();
            }
            assert_eq!(self.window.state().game().notices, [""; 0]);
            self.window.step();
        }
        panic!("it never happened");
    }

    /// Returns whether the screen then says that the fight was won.
    pub fn fight_to_the_end(&mut self) -> bool {
        self.click("4×").click("Play").wait_until(|player| player.cavern().debrief.is_some());
        assert_ne!(self.sees("Victory!"), self.sees("Defeat"));
        self.sees("Victory!")
    }

    /// Ends the search after its first generation, unless it has ended by itself.
    pub fn stop_learning(&mut self) -> &mut Self {
        self.wait_until(|player| !player.cavern().curve.is_empty() || player.cavern().study.is_none());
        if self.cavern().study.is_some() {
            self.click("Stop");
        }
        self.finish_learning()
    }

    pub fn finish_learning(&mut self) -> &mut Self {
        self.wait_until(|player| player.cavern().study.is_none())
    }
}
