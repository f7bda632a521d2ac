//! The lesson that leads a new player through one huddle: a ring round the next control, and a note beside it.
//!
//! It keeps no place of its own. Each cue follows from the game as it stands, so the player may stray or reload.

mod drawing;
mod script;

use dungeon::{Outcome, Point};
use eframe::egui::{Align2, Area, Frame, Id, LayerId, Order, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::App;
use super::arena::{Arena, Look};
use super::theme::{CARD, GOLD, Layout, TEXT};
use super::widgets::{Button, Cut, announce, paragraph};
use crate::game::Game;

/// The boss's place among the caverns.
const LAIR: usize = 1;
const NOTE_WIDTH: f32 = 270.0;

/// What to do next.
struct Cue {
    text: &'static str,
    /// Controls by name. The first that is on screen is ringed, so those that reveal it come after it.
    controls: Vec<String>,
    /// Where on the floor the control is to be dragged.
    destination: Option<Point>,
}

impl Cue {
    fn new(text: &'static str, controls: &[&str]) -> Self {
        Self { text, controls: controls.iter().map(|&name| name.to_owned()).collect(), destination: None }
    }
}

/// Whether the boss has just been beaten for real, which is the lesson's end.
pub fn is_learned(game: &Game) -> bool {
    game.current() == LAIR && game.cavern().debrief.as_ref().is_some_and(|debrief| debrief.outcome == Outcome::Won)
}

/// Returns whether the player goes on with it.
pub fn show(ui: &Ui, app: &App) -> bool {
    let (cue, layout) = (script::cue(app), Layout::new(ui.ctx().content_rect()));
    let painter = ui.ctx().layer_painter(LayerId::new(Order::Tooltip, Id::unique("Lesson's rings")));
    let control = cue.controls.iter().find_map(|name| ui.ctx().read_response(Id::unique(name.as_str())));
    let ring = control.map(|control| control.rect.expand(4.0));
    if let Some(ring) = ring {
        painter.rect_stroke(ring, 10.0, Stroke::new(8.0, GOLD.gamma_multiply(0.3)), StrokeKind::Outside);
        painter.rect_stroke(ring, 10.0, Stroke::new(3.0, TEXT), StrokeKind::Outside);
        announce(ui, ring, "The lesson's ring");
    }
    if let Some(destination) = cue.destination {
        let rules = app.game.cavern().encounter.scenario().rules();
        let spot = Arena::unpainted(ui, layout.arena, rules, Look::Board).screen(destination);
        painter.circle(spot, 9.0, GOLD.gamma_multiply(0.5), Stroke::new(2.5, TEXT));
        announce(ui, Rect::from_center_size(spot, Vec2::splat(18.0)), "The lesson's spot");
    }
    let (pivot, place) = beside(ring, layout);
    let note = Area::new(Id::unique("Lesson")).order(Order::Tooltip).pivot(pivot).fixed_pos(place);
    let frame = Frame::new().fill(CARD).stroke(Stroke::new(1.5, GOLD)).corner_radius(10).inner_margin(12);
    let contents = |ui: &mut Ui| {
        let start = Rect::from_min_size(ui.cursor().min, vec2(NOTE_WIDTH, 0.0));
        let mut room = start;
        paragraph(ui, &mut room, cue.text, TEXT);
        let button = room.cut_top(24.0).cut_right(110.0);
        ui.expand_to_include_rect(start.union(button));
        !Button::new("End the lesson").show(ui, button)
    };
    note.show(ui.ctx(), |ui| frame.show(ui, contents).inner).inner
}

/// Where the note goes so that it hides neither the ring nor the floor's middle.
fn beside(ring: Option<Rect>, layout: Layout) -> (Align2, Pos2) {
    const CLEARANCE: f32 = 16.0;
    match ring {
        None => (Align2::RIGHT_BOTTOM, layout.right.right_bottom() - vec2(CLEARANCE, 72.0)),
        Some(ring) if ring.bottom() < layout.arena.top() => {
            (Align2::CENTER_TOP, ring.center_bottom() + vec2(0.0, CLEARANCE))
        }
        Some(ring) if ring.top() > layout.arena.bottom() => {
            (Align2::RIGHT_BOTTOM, ring.left_top() - Vec2::splat(CLEARANCE))
        }
        Some(ring) if ring.left() > layout.arena.right() => (Align2::RIGHT_TOP, ring.left_top() - vec2(CLEARANCE, 0.0)),
        Some(ring) => (Align2::LEFT_TOP, ring.right_top() + vec2(CLEARANCE, 0.0)),
    }
}
