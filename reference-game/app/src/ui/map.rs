//! The title screen with the caverns' save points, and the guide.

use dungeon::{Action, Class, Side};
use eframe::egui::{Align2, Key, Rect, Stroke, Ui, pos2, vec2};

use super::arena::{Arena, Look};
use super::figures::{figure, stature};
use super::icons::{Icon, Pen};
use super::theme::{BLUE, CARD, FIRE, GOLD, GREEN, LINE, Layout, MUTED, NIGHT, RED, TEAL, TEXT};
use super::widgets::{Button, Cut, dialog, line, panel, paragraph, title};
use super::{Go, Tab};
use crate::game::{Cavern, Game, words};

/// Each cavern's name and what the party has heard of it.
pub const CAVERNS: [(&str, &str); 2] = [
    ("The Minions' Hall", "Four minions bar the way. Strike one, and they all come for you."),
    ("The Boss's Lair", "No party has come back from here. The boss is said to be worth watching closely."),
];

pub fn show(ui: &Ui, layout: Layout, game: &mut Game) -> Option<Go> {
    let (middle, top) = (layout.whole.center().x, layout.whole.top());
    let stage = Pen { painter: ui.painter(), origin: pos2(middle, top + 200.0), scale: 1.0 };
    stage.glow([0.0, 0.0], 520.0, FIRE.gamma_multiply(0.1));
    let row = |y: f32| Rect::from_center_size(pos2(middle, top + y), vec2(900.0, 70.0));
    line(ui.painter(), row(84.0), Align2::CENTER_CENTER, "The Huddle", 58.0, GOLD);
    line(ui.painter(), row(136.0), Align2::CENTER_CENTER, "You do not need fast hands. You need a plan.", 17.0, MUTED);
    for (class, x) in [(Class::Priest, -112.0), (Class::Mage, 112.0), (Class::Warrior, 0.0)] {
        figure(Pen { origin: stage.at([x, 32.0]), scale: if x == 0.0 { 48.0 } else { 42.0 }, ..stage }, class, None);
    }
    let mut go = None;
    for (index, x) in [-306.0, 306.0].into_iter().enumerate() {
        let rect = Rect::from_center_size(pos2(middle + x, top + 476.0), vec2(560.0, 300.0));
        if let Some(choice) = save_point(ui, rect, index, &game.caverns[index]) {
            game.enter(index);
            go = Some(choice);
        }
    }
    let way = if game.caverns[1].record.reached { GOLD } else { LINE };
    Icon::Play.paint(ui.painter(), pos2(middle, top + 476.0), 12.0, way);
    go
}

fn save_point(ui: &Ui, rect: Rect, index: usize, cavern: &Cavern) -> Option<Go> {
    let ((name, rumour), record, mut room) = (CAVERNS[index], &cavern.record, panel(ui, rect));
    let (picture, rules) = (room.cut_left(room.height()), cavern.encounter.scenario().rules());
    let arena = Arena::new(ui, picture, rules, Look::Real);
    arena.obstacles();
    for unit in rules.units().iter().filter(|unit| record.reached || unit.class.side() == Side::Enemy) {
        figure(arena.pen(arena.screen(unit.start), 1.6 * stature(unit.class)), unit.class, None);
    }
    room = room.with_min_x(room.left() + 10.0);
    line(ui.painter(), room.cut_top(18.0), Align2::LEFT_CENTER, &format!("SAVE POINT {}", index + 1), 12.0, MUTED);
    title(ui, &mut room, name, 24.0, TEXT);
    paragraph(ui, &mut room, rumour, MUTED);
    if !record.reached {
        ui.painter().rect_filled(picture, 10.0, NIGHT.gamma_multiply(0.7));
        Icon::Lock.paint(ui.painter(), picture.center(), 26.0, MUTED);
        paragraph(ui, &mut room, "Clear the first cavern to get here.", TEXT);
        return Button::new("Skip ahead").show(ui, room.cut_bottom(36.0)).then_some(Go::Fight);
    }
    let attempts = words::count(record.attempts as usize, "attempt");
    match (record.attempts, record.wins) {
        (0, _) => {}
        (_, 0) => paragraph(ui, &mut room, &format!("{attempts}, no win yet"), TEXT),
        (_, wins) => {
            paragraph(ui, &mut room, &format!("Cleared: {} in {attempts}", words::count(wins as usize, "win")), GREEN)
        }
    }
    let huddle =
        Button::new("Huddle").icon(Icon::Pencil).name(&format!("Huddle in {name}")).show(ui, room.cut_bottom(38.0));
    let fight = Button::new("Fight")
        .icon(Icon::Play)
        .fill(GOLD)
        .name(&format!("Fight in {name}"))
        .show(ui, room.cut_bottom(44.0));
    fight.then_some(Go::Fight).or(huddle.then_some(Go::Huddle(Tab::Hints)))
}

/// Once the player has finished with it, returns whether they want the lesson.
pub fn guide(ui: &Ui) -> Option<bool> {
    const STEPS: [(&str, &str); 4] = [
        (
            "Fight",
            "Try it by hand, and pause when you like. Losing is fine: every attempt is recorded, so watch what goes wrong.",
        ),
        (
            "Draw",
            "Call a huddle and draw a few hints: when the fight looks like this, do that. The big idea has to be yours.",
        ),
        (
            "Learn",
            "The learner fills in the rest. It practises against enemies modelled only on what your party has seen.",
        ),
        (
            "Try it",
            "Preview the plan, then send it in for real. If the enemies surprise it, huddle again: it now knows more.",
        ),
    ];
    let mut answer = None;
    let is_dismissed = dialog(ui, "Guide", vec2(900.0, 400.0), |ui, mut room| {
        title(ui, &mut room, "You are the coach", 30.0, GOLD);
        paragraph(ui, &mut room, "Get a warrior, a priest and a mage through two caverns, with nobody lost.", TEXT);
        let mut footer = room.cut_bottom(42.0);
        let lesson = Button::new("Lead me through a huddle").icon(Icon::Play).fill(GOLD);
        if lesson.show(ui, footer.cut_right(250.0)) || ui.input(|input| input.key_pressed(Key::Enter)) {
            answer = Some(true);
        }
        if Button::new("I will find my own way").show(ui, footer.cut_right(200.0)) {
            answer = Some(false);
        }
        line(ui.painter(), footer, Align2::LEFT_CENTER, "The lesson gives away how to beat the boss.", 14.0, MUTED);
        for (step, ((name, text), slot)) in STEPS.into_iter().zip(room.shrink2(vec2(0.0, 8.0)).columns(4)).enumerate() {
            ui.painter().rect_filled(slot, 10.0, CARD);
            let mut room = slot.shrink(12.0);
            let picture = room.cut_top(100.0);
            ui.painter().rect_filled(picture, 8.0, NIGHT);
            vignette(Pen { painter: ui.painter(), origin: picture.center(), scale: 26.0 }, step);
            title(ui, &mut room, &format!("{}  {name}", step + 1), 18.0, if step == 2 { TEAL } else { GOLD });
            paragraph(ui, &mut room, text, TEXT);
        }
    });
    answer.or(is_dismissed.then_some(false))
}

fn vignette(pen: Pen<'_>, step: usize) {
    let stand = |class, x: f32, size: f32| {
        figure(Pen { origin: pen.at([x, 0.0]), scale: pen.scale * size, ..pen }, class, None)
    };
    match step {
        0 => {
            stand(Class::Warrior, -1.9, 1.0);
            Icon::Action(Action::Fireball).paint(pen.painter, pen.origin, 12.0, TEXT);
            stand(Class::Minion, 1.9, 1.0);
        }
        1 => {
            for (class, x, ring) in [(Class::Warrior, -2.2, BLUE), (Class::Minion, 2.2, RED)] {
                pen.ring([x, 0.0], 0.95, 0.11, ring);
                stand(class, x, 0.68);
            }
            pen.line(&[[-0.95, 0.0], [0.5, 0.0]], 0.16, GOLD);
            Icon::Play.paint(pen.painter, pen.at([0.65, 0.0]), 10.0, GOLD);
        }
        2 => {
            pen.painter.hline(
                pen.at([-3.0, 0.0]).x..=pen.at([3.0, 0.0]).x,
                pen.at([0.0, 1.4]).y,
                Stroke::new(1.0, LINE),
            );
            pen.line(&[[-3.0, 1.2], [-2.0, 0.9], [-1.4, 0.1], [-0.2, 0.0], [0.5, -0.8], [2.2, -1.0]], 0.11, TEAL);
            Icon::Spark.paint(pen.painter, pen.at([2.5, -1.0]), 12.0, TEAL);
        }
        _ => {
            pen.glow([0.0, 0.0], 1.9, GOLD.gamma_multiply(0.4));
            [(Class::Priest, -2.2), (Class::Warrior, 0.0), (Class::Mage, 2.1)]
                .into_iter()
                .for_each(|(class, x)| stand(class, x, 0.95));
        }
    }
}
