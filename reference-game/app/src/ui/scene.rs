//! One moment of a film: the units, their bars, and the effects of the steps just past.

use std::f32::consts::TAU;

use dungeon::{Action, Cast, Side, UnitId};
use eframe::egui::{Align2, Color32, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2, vec2};

use super::arena::{Arena, noise};
use super::figures::{figure, grave, stature};
use super::icons::{Icon, Pen, tint};
use super::theme::{BLUE, FIRE, GOLD, GREEN, NIGHT, RED, TEXT};
use super::widgets::{bar, control, line, tag};
use crate::game::{Film, Pose};

/// Steps for which an effect stays on screen.
const AFTERGLOW: usize = 9;
/// Steps before it lands at which a fireball leaves the hand.
const FLIGHT: f32 = 4.0;

pub struct Scene<'a> {
    pub arena: &'a Arena<'a>,
    pub film: &'a Film,
    /// In steps.
    pub time: f32,
}

pub fn side_colour(side: Side) -> Color32 {
    if side == Side::Party { GREEN } else { RED }
}

/// The number at the end of a unit's name, which tells it from the others of its class.
pub fn badge(arena: &Arena<'_>, pen: Pen<'_>, unit: UnitId) {
    let number = arena.rules.unit(unit).name.trim_start_matches(|letter: char| !letter.is_ascii_digit());
    if !number.is_empty() {
        let place = Rect::from_center_size(pen.at([0.85, 0.8]), Vec2::splat(15.0));
        pen.painter.circle_filled(place.center(), 7.5, NIGHT);
        line(pen.painter, place, Align2::CENTER_CENTER, number, 11.5, TEXT);
    }
}

impl Scene<'_> {
    fn step(&self) -> usize {
        self.time.ceil() as usize
    }

    pub fn pose(&self, unit: UnitId) -> &Pose {
        &self.film.at(self.step())[unit.index()]
    }

    /// Where a unit is on screen, between two steps.
    pub fn at(&self, unit: UnitId) -> Pos2 {
        let before = self.film.at(self.time as usize)[unit.index()].at;
        self.arena.screen(before).lerp(self.arena.screen(self.pose(unit).at), self.time.fract())
    }

    fn pen(&self, unit: UnitId) -> Pen<'_> {
        self.arena.pen(self.at(unit), stature(self.arena.rules.unit(unit).class))
    }

    /// Steps since a cast began.
    fn elapsed(&self, cast: Cast) -> f32 {
        cast.elapsed as f32 - (self.step() as f32 - self.time)
    }

    /// The living unit under a point.
    pub fn unit_at(&self, point: Pos2) -> Option<UnitId> {
        let gap = |&unit: &UnitId| self.at(unit).distance(point) / self.pen(unit).scale;
        let near = self.arena.rules.ids().filter(|unit| self.pose(*unit).is_alive() && gap(unit) < 1.4);
        near.min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    /// Makes the party clickable, and returns who was clicked.
    pub fn pick(&self, ui: &Ui) -> Option<UnitId> {
        let party = self.arena.rules.side(Side::Party).iter().filter(|&unit| self.pose(unit).is_visible());
        party.fold(None, |picked, unit| {
            let (name, size) =
                (format!("{} in the arena", self.arena.rules.unit(unit).name), 2.4 * self.pen(unit).scale);
            let response =
                control(ui, Rect::from_center_size(self.at(unit), Vec2::splat(size)), &name, Sense::click(), false);
            response.clicked().then_some(unit).or(picked)
        })
    }

    /// What the selected unit cannot see lies in shadow.
    pub fn paint(&self, selected: Option<UnitId>) {
        let mut units: Vec<UnitId> = self.arena.rules.ids().filter(|&unit| self.pose(unit).is_visible()).collect();
        units.sort_by(|&a, &b| {
            self.pose(a).is_alive().cmp(&self.pose(b).is_alive()).then(self.at(a).y.total_cmp(&self.at(b).y))
        });
        if let Some(unit) = selected.filter(|&unit| self.pose(unit).is_alive()) {
            self.arena.shadows(self.at(unit), 0.42);
        }
        self.recent(|unit, pose, _, age| self.blow(unit, pose, age));
        units.iter().for_each(|&unit| self.ground(unit));
        self.arena.obstacles();
        units.iter().for_each(|&unit| self.body(unit, selected == Some(unit)));
        units.iter().for_each(|&unit| self.spell(unit));
        units.iter().filter(|&&unit| self.pose(unit).is_alive()).for_each(|&unit| self.bars(unit));
        self.recent(|unit, pose, before, age| self.impact(unit, pose, before, age));
    }

    /// Visits each unit in each recent step, with its pose of the step before and an age from 0 to 1.
    fn recent(&self, mut visit: impl FnMut(UnitId, &Pose, &Pose, f32)) {
        for step in self.step().saturating_sub(AFTERGLOW).max(1)..=self.step() {
            let age = ((self.time + 1.0 - step as f32) / (AFTERGLOW + 1) as f32).clamp(0.0, 1.0);
            for unit in self.arena.rules.ids() {
                visit(unit, &self.film.at(step)[unit.index()], &self.film.at(step - 1)[unit.index()], age);
            }
        }
    }

    /// The blow lights up all that the boss can see.
    fn blow(&self, unit: UnitId, pose: &Pose, age: f32) {
        if pose.landed.is_some_and(|cast| cast.is_blow) {
            let (floor, fade) = (self.arena.painter.with_clip_rect(self.arena.floor), 1.0 - age);
            floor.rect_filled(self.arena.floor, 0.0, TEXT.gamma_multiply(0.5 * fade));
            floor.circle_stroke(
                self.at(unit),
                age * self.arena.floor.width(),
                Stroke::new(16.0, TEXT.gamma_multiply(fade)),
            );
            self.arena.shadows(self.at(unit), 0.85 * fade);
        }
    }

    /// Rain, and who is after whom.
    fn ground(&self, unit: UnitId) {
        let (pose, rules, painter) = (self.pose(unit), self.arena.rules.unit(unit), &self.arena.painter);
        if let Some(cast) = pose.cast.filter(|cast| cast.order.action == Action::Rain) {
            let (centre, radius) =
                (self.arena.screen(cast.order.point), rules.ability(Action::Rain).radius * self.arena.scale);
            painter.circle(centre, radius, FIRE.gamma_multiply(0.13), Stroke::new(2.0, FIRE.gamma_multiply(0.8)));
            Pen { painter, origin: centre, scale: radius }.glow([0.0, 0.0], 1.0, FIRE.gamma_multiply(0.3));
        }
        if let Some(target) = pose.target.filter(|&target| target != unit) {
            let (is_enemy, clear) =
                (rules.class.side() == Side::Enemy, [unit, target].map(|end| self.pen(end).scale * 1.25));
            let stroke = Stroke::new(1.6, if is_enemy { RED } else { BLUE }.gamma_multiply(0.7));
            self.arena.arrow(self.at(unit), self.at(target), clear, stroke, is_enemy);
        }
    }

    fn body(&self, unit: UnitId, selected: bool) {
        let (pose, mut pen) = (self.pose(unit), self.pen(unit));
        if !pose.is_alive() {
            return grave(pen);
        }
        let (feet, footprint) = (pen.at([0.0, 0.9]), vec2(1.0, 0.42) * pen.scale);
        pen.painter.add(Shape::ellipse_filled(feet, footprint * 0.85, NIGHT.gamma_multiply(0.55)));
        if selected {
            pen.painter.add(Shape::ellipse_stroke(feet, footprint * 1.2, Stroke::new(2.5, GOLD)));
        }
        match pose.cast.map(|cast| cast.order.action) {
            Some(Action::Move) => pen.origin.y -= (self.time * 1.1).sin().abs() * 3.0,
            Some(action) => pen.glow([0.0, 0.0], 1.7, tint(action).gamma_multiply(0.25)),
            None => {}
        }
        figure(pen, self.arena.rules.unit(unit).class, pose.colours);
        badge(self.arena, pen, unit);
    }

    /// Fire in the air.
    fn spell(&self, unit: UnitId) {
        let Some(cast) = self.pose(unit).cast else { return };
        let flown = 1.0 - (cast.length as f32 - 1.0 - self.elapsed(cast)) / FLIGHT;
        match (cast.order.action, cast.order.target) {
            (Action::Fireball, Some(target)) if flown > 0.0 => {
                for (lag, size) in [(0.12, 0.14), (0.06, 0.22), (0.0, 0.34)] {
                    let pen = self.arena.pen(self.at(unit).lerp(self.at(target), (flown - lag).clamp(0.0, 1.0)), size);
                    pen.glow([0.0, 0.0], 3.5, FIRE.gamma_multiply(0.6));
                    pen.disc([0.0, 0.0], 1.0, FIRE);
                    pen.disc([0.0, 0.0], 0.55, GOLD);
                }
            }
            (Action::Rain, _) => {
                let radius = self.arena.rules.unit(unit).ability(Action::Rain).radius * self.arena.scale;
                for drop in 0..22 {
                    let cycle = self.time / 7.0 + noise(drop);
                    let seed = drop * 977 + cycle as u32 * 2;
                    let spot = Vec2::angled(TAU * noise(seed)) * noise(seed + 1).sqrt() * radius * 0.92;
                    let fall = vec2(0.12, -1.0) * (1.0 - cycle.fract()) * 38.0;
                    self.arena
                        .pen(self.arena.screen(cast.order.point) + spot + fall, 1.0)
                        .flame([0.0, 0.0], 0.1 + 0.14 * cycle.fract());
                }
            }
            _ => {}
        }
    }

    fn bars(&self, unit: UnitId) {
        let (pose, pen) = (self.pose(unit), self.pen(unit));
        let health =
            Rect::from_center_size(pen.at([0.0, -1.3]) - vec2(0.0, 9.0), vec2(2.2, 0.0) * pen.scale + vec2(0.0, 5.0));
        pen.painter.rect_filled(health.expand(1.0), 3.0, NIGHT);
        bar(pen.painter, health, pose.health / 100.0, side_colour(self.arena.rules.unit(unit).class.side()));
        if let Some(cast) = pose.cast.filter(|cast| cast.order.action != Action::Move) {
            let track = health.translate(vec2(0.0, 6.0)).shrink2(vec2(0.0, 0.75));
            bar(pen.painter, track, self.elapsed(cast) / cast.length as f32, GOLD);
            Icon::Action(cast.order.action).paint(pen.painter, health.right_bottom() + vec2(8.0, -1.0), 6.0, TEXT);
        }
    }

    /// What landed, and the numbers that float up from it.
    fn impact(&self, unit: UnitId, pose: &Pose, before: &Pose, age: f32) {
        let fade = 1.0 - age * age;
        if let Some((action, target)) = pose.landed.and_then(|cast| Some((cast.order.action, cast.order.target?))) {
            let (pen, ink) = (self.pen(target), tint(action).gamma_multiply((1.0 - 2.0 * age).max(0.0)));
            match action {
                Action::Sword => pen.line(&[[0.9, -0.9], [0.1, 0.2], [-0.9, 0.8]], 0.2, ink),
                Action::Taunt => self.pen(unit).ring([0.0, 0.0], 1.0 + 5.0 * age, 0.14, ink),
                Action::Fireball => pen.glow([0.0, 0.0], 1.5 + 3.0 * age, ink),
                Action::Heal | Action::HealOverTime => pen.ring([0.0, 0.0], 1.1 + 1.5 * age, 0.16, ink),
                _ => {}
            }
        }
        let change = (pose.hit_points - before.hit_points).round();
        if change != 0.0 && before.is_alive() {
            let (colour, way) = if change > 0.0 { (GREEN, -1.0) } else { (TEXT, 1.0) };
            let mut painter = self.arena.painter.clone();
            painter.multiply_opacity(fade);
            let at = self.pen(unit).at([way * 1.5, 0.4]) + vec2(way * 10.0, -30.0 * age);
            tag(
                &painter,
                at,
                Align2::CENTER_CENTER,
                &format!("{change:+}"),
                if change <= -60.0 { 18.0 } else { 12.0 },
                colour,
            );
        }
    }
}
