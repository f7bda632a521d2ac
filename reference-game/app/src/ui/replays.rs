//! Real attempts to scrub, with the moments at which the enemies surprised the model.

use dungeon::{Side, UnitId};
use eframe::egui::{Align2, Color32, Key, Modifiers, Rect, Stroke, Ui, Vec2, vec2};
use huddle::Surprise;

use super::arena::{Arena, Look};
use super::fight::colours;
use super::icons::Icon;
use super::scene::Scene;
use super::theme::{BLUE, GOLD, GREEN, Layout, MUTED, RED, TEAL, TEXT};
use super::widgets::{Button, Cut, card, line, panel, paragraph, pressed, scroll, section, slider, tag, title};
use super::{Go, Outcome};
use crate::game::{Cavern, Replay, words};

/// Steps for which a surprise stays marked on the arena.
const SURPRISE_SHOWN: usize = 10;

#[derive(Default)]
pub struct ReplaysTab {
    /// A trace of the view, and its replay.
    open: Option<(usize, Replay)>,
    selected: Option<UnitId>,
}

impl ReplaysTab {
    pub fn show(&mut self, ui: &mut Ui, layout: Layout, cavern: &mut Cavern, seconds: f32) -> Outcome {
        let (encounter, traces) = (&cavern.encounter, cavern.huddle().view.traces());
        let shown = self.open.as_ref().map(|open| open.0);
        let (mut wanted, mut list) = (shown.unwrap_or(traces.len().saturating_sub(1)), panel(ui, layout.left));
        title(ui, &mut list, "Your attempts", 22.0, GOLD);
        paragraph(ui, &mut list, "All that the huddle knows of the enemies comes from these.", MUTED);
        scroll(ui, list, "Attempts", |ui, room| {
            for (index, trace) in traces.iter().enumerate().rev() {
                let number = (cavern.record.attempts as usize).saturating_sub(traces.len()) + index + 1;
                let (name, ending, place) =
                    (format!("Attempt {number}"), words::ending(encounter, trace), room.cut_top(50.0));
                wanted = if card(ui, place, &name, index == wanted, GOLD).clicked() { index } else { wanted };
                let room = place.shrink2(vec2(12.0, 6.0));
                line(ui.painter(), room, Align2::LEFT_TOP, &name, 14.5, TEXT);
                line(
                    ui.painter(),
                    room,
                    Align2::LEFT_BOTTOM,
                    &ending,
                    12.5,
                    if ending == "Won" { GREEN } else { MUTED },
                );
                line(
                    ui.painter(),
                    room,
                    Align2::RIGHT_CENTER,
                    &words::clock(trace.frame_count().saturating_sub(1)),
                    14.0,
                    MUTED,
                );
            }
        });
        if shown != Some(wanted) {
            self.open = cavern.replay(wanted)?.map(|replay| (wanted, replay));
        }
        let (arena, mut room) =
            (Arena::new(ui, layout.arena, encounter.scenario().rules(), Look::Real), panel(ui, layout.right));
        let Some((_, replay)) = &mut self.open else {
            arena.obstacles();
            panel(ui, layout.strip);
            paragraph(ui, &mut room, "Nothing is recorded yet. Every fight is, won or lost.", TEXT);
            return Ok(Button::new("Go and meet them").fill(GOLD).show(ui, room.cut_top(40.0)).then_some(Go::Fight));
        };
        let surprises = replay.comparison.as_ref().map(|it| it.surprises.clone()).unwrap_or_default();
        timeline(ui, layout.strip, replay, seconds, surprises.iter().map(|surprise| (surprise.step, TEAL)));
        let scene = Scene { arena: &arena, film: &replay.film, time: replay.time() };
        scene.paint(self.selected);
        self.selected = scene.pick(ui).or(self.selected);
        tag(
            &arena.painter,
            arena.floor.left_top() + Vec2::splat(6.0),
            Align2::LEFT_TOP,
            "Replay of a real fight",
            14.0,
            TEXT,
        );
        surprises
            .iter()
            .filter(|it| (it.step..it.step + SURPRISE_SHOWN).contains(&replay.step()))
            .for_each(|it| mark(&scene, it));

        let go = capture(ui, &mut room, cavern, replay, &cavern.palette().side(Side::Party));
        section(ui, &mut room, "Where the enemies surprised the model");
        let summary = match &replay.comparison {
            None => "This is the oldest attempt on record, so all of it was new.".to_owned(),
            Some(it) => format!(
                "Modelled on the earlier attempts, it foresaw {} of {} decisions.",
                it.decisions - surprises.len(),
                it.decisions
            ),
        };
        paragraph(ui, &mut room, &summary, MUTED);
        scroll(ui, room, "Surprises", |ui, room| {
            for (index, surprise) in surprises.iter().enumerate() {
                let place = room.cut_top(50.0);
                if !ui.is_rect_visible(place) {
                    continue;
                }
                if card(ui, place, &format!("Surprise {}", index + 1), surprise.step + 1 == replay.step(), TEAL)
                    .clicked()
                {
                    replay.seek(surprise.step + 1);
                }
                let mut room = place.shrink2(vec2(10.0, 6.0));
                line(ui.painter(), room.cut_left(32.0), Align2::LEFT_CENTER, &words::clock(surprise.step), 13.0, MUTED);
                let did = format!(
                    "{}: {}",
                    words::agent_name(encounter, surprise.agent),
                    words::order(encounter, surprise.actual)
                );
                line(ui.painter(), room, Align2::LEFT_TOP, &did, 14.0, TEXT);
                line(
                    ui.painter(),
                    room,
                    Align2::LEFT_BOTTOM,
                    &format!("Expected {}", words::order(encounter, surprise.predicted)),
                    12.5,
                    TEAL,
                );
            }
        });
        Ok(go)
    }
}

/// Buttons that turn the moment on screen into a hint for one of `units`.
pub fn capture(ui: &Ui, room: &mut Rect, cavern: &Cavern, replay: &Replay, units: &[UnitId]) -> Option<Go> {
    section(ui, room, "This moment");
    for pose in replay.poses().iter().filter(|pose| pose.colours.is_some()) {
        colours(ui, room.cut_top(26.0), pose);
    }
    units.iter().fold(None, |go, &unit| {
        let text = format!("Make it a hint for the {}", words::name(&cavern.encounter, unit));
        let is_clicked = Button::new(&text)
            .icon(Icon::Pencil)
            .enabled(replay.poses()[unit.index()].is_alive())
            .show(ui, room.cut_top(32.0));
        is_clicked.then(|| Go::Draw(Box::new(cavern.palette().capture(unit, replay.poses())))).or(go)
    })
}

/// Rings the enemy, and points to whom the model thought it would go for.
fn mark(scene: &Scene<'_>, surprise: &Surprise) {
    let Some(unit) = UnitId::new(surprise.agent.index()) else { return };
    scene.arena.dashed_ring(scene.at(unit), 34.0, Stroke::new(2.0, TEAL));
    if let Some(target) = surprise.predicted.and_then(|order| UnitId::new(order.target?.index())) {
        scene.arena.arrow(scene.at(unit), scene.at(target), [36.0, 22.0], Stroke::new(2.5, TEAL), true);
    }
    tag(&scene.arena.painter, scene.at(unit) + vec2(0.0, 38.0), Align2::CENTER_TOP, "Surprise", 12.0, TEAL);
}

/// Plays and scrubs a replay. Deaths are marked on it, and so are `marks`.
pub fn timeline(ui: &Ui, rect: Rect, replay: &mut Replay, seconds: f32, marks: impl Iterator<Item = (usize, Color32)>) {
    replay.advance(seconds);
    if replay.playing {
        ui.ctx().request_repaint();
    }
    let (mut strip, last) = (panel(ui, rect), replay.film.last_step());
    let (icon, name) = if replay.playing { (Icon::Pause, "Pause") } else { (Icon::Play, "Play") };
    if Button::symbol(icon, name).key(Key::Space).show(ui, strip.cut_left(44.0)) {
        replay.toggle();
    }
    for (key, step) in [(Key::ArrowLeft, replay.step().saturating_sub(1)), (Key::ArrowRight, replay.step() + 1)] {
        if pressed(ui, Modifiers::NONE, key) {
            replay.seek(step);
        }
    }
    let [now, end] = [replay.step(), last].map(|step| words::clock(replay.film.first_tick + step));
    line(ui.painter(), strip.cut_right(84.0), Align2::CENTER_CENTER, &format!("{now} / {end}"), 14.0, TEXT);
    let x = |step: usize| strip.left() + 7.0 + (strip.width() - 14.0) * step as f32 / last.max(1) as f32;
    for (step, colour) in marks {
        ui.painter().vline(x(step), strip.bottom() - 9.0..=strip.bottom(), Stroke::new(2.0, colour));
    }
    for unit in 0..replay.poses().len() {
        let death = (1..=last)
            .find(|&step| replay.film.at(step - 1)[unit].is_alive() && !replay.film.at(step)[unit].is_alive());
        death
            .into_iter()
            .for_each(|step| Icon::Cross.paint(ui.painter(), [x(step), strip.top() + 4.0].into(), 7.0, RED));
    }
    if let Some(share) = slider(ui, strip, "Timeline", Some(replay.time() / last.max(1) as f32), BLUE) {
        replay.seek((share * last as f32).round() as usize);
    }
}
