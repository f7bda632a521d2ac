//! The plan played against the modelled enemies, and why each character does what it does.

use dungeon::coach::Encounter;
use dungeon::{Side, UnitId};
use eframe::egui::{Align2, Rect, Ui, Vec2, vec2};
use huddle::{Match, Origin, Strategy};

use super::Outcome;
use super::arena::{Arena, Look};
use super::fight::status;
use super::hints::{owner_heading, sap_card};
use super::icons::Icon;
use super::replays::{capture, timeline};
use super::scene::Scene;
use super::theme::{GOLD, Layout, MUTED, RED, TEAL, TEXT};
use super::widgets::{Button, Cut, bar, line, panel, paragraph, scroll, section, tag};
use crate::game::{self, Cavern, Replay, words};

#[derive(Default)]
pub struct PreviewTab {
    /// A plan, and its preview.
    open: Option<(Strategy, Replay)>,
    selected: Option<UnitId>,
    /// Where to open, if not playing from the start.
    cue: Option<usize>,
}

impl PreviewTab {
    /// Opens on one character at one step.
    pub fn cued(unit: Option<UnitId>, step: usize) -> Self {
        Self { open: None, selected: unit, cue: Some(step) }
    }

    pub fn show(&mut self, ui: &mut Ui, layout: Layout, cavern: &mut Cavern, seconds: f32) -> Outcome {
        if self.open.as_ref().is_none_or(|open| open.0 != *cavern.board.plan()) {
            let mut replay = cavern.preview()?;
            match self.cue.take().or(self.open.as_ref().map(|open| open.1.step())) {
                Some(step) => replay.seek(step),
                None => replay.toggle(),
            }
            self.open = Some((cavern.board.plan().clone(), replay));
        }
        let (encounter, party) = (&cavern.encounter, cavern.palette().side(Side::Party));
        let (Some((plan, replay)), Some(unit)) = (&mut self.open, self.selected.or(party.first().copied())) else {
            return Ok(None);
        };
        let turn = cavern.report().and_then(|report| report.shortfall.as_ref()).map(|it| (it.turning_step, RED));
        timeline(ui, layout.strip, replay, seconds, turn.into_iter());
        let arena = Arena::new(ui, layout.arena, encounter.scenario().rules(), Look::Simulated);
        let scene = Scene { arena: &arena, film: &replay.film, time: replay.time() };
        scene.paint(Some(unit));
        self.selected = scene.pick(ui).or(self.selected);
        tag(
            &arena.painter,
            arena.floor.left_top() + Vec2::splat(6.0),
            Align2::LEFT_TOP,
            "Simulation: modelled enemies",
            14.0,
            TEAL,
        );

        let mut room = panel(ui, layout.right);
        let has_colours = replay.poses().iter().any(|pose| pose.colours.is_some());
        let go = capture(ui, &mut room.cut_bottom(if has_colours { 90.0 } else { 58.0 }), cavern, replay, &[unit]);
        for (&member, slot) in party.iter().zip(room.cut_top(30.0).columns(party.len())) {
            if Button::new(&words::name(encounter, member)).selected(member == unit).show(ui, slot) {
                self.selected = Some(member);
            }
        }
        room.cut_top(0.0);
        status(ui, room.cut_top(66.0), encounter, unit, &replay.poses()[unit.index()]);
        why(ui, room, encounter, plan, replay, unit);

        let (mut room, mut kept, mut dropped) = (panel(ui, layout.left), None, None);
        for ((icon, text, colour), mut slot) in
            [(Icon::Pencil, "Your hints", GOLD), (Icon::Spark, "Learned rules", TEAL)]
                .into_iter()
                .zip(room.cut_top(22.0).columns(2))
        {
            icon.paint(ui.painter(), slot.cut_left(18.0).center(), 7.0, colour);
            line(ui.painter(), slot, Align2::LEFT_CENTER, text, 14.0, colour);
        }
        let firing = replay.decision(unit).and_then(|(_, decision)| Some(decision.fired.as_ref()?.sap));
        scroll(ui, room, "Plan", |ui, room| {
            for &member in &party {
                owner_heading(ui, room.cut_top(30.0), encounter, member);
                for (index, sap) in
                    plan.saps().iter().enumerate().filter(|(_, sap)| game::owner(encounter, sap) == Some(member))
                {
                    let (place, is_learned) = (room.cut_top(50.0), sap.origin != Origin::Player);
                    let response = sap_card(
                        ui,
                        place,
                        encounter,
                        (index, sap),
                        firing == Some(index),
                        if is_learned { 58.0 } else { 36.0 },
                    );
                    if let Some((step, unit)) = replay.next_firing(index).filter(|_| response.clicked()) {
                        replay.seek(step);
                        self.selected = Some(unit);
                    }
                    let mut corner = place.shrink(5.0).cut_right(54.0);
                    let fires = format!("{}×", replay.fires[index]);
                    line(
                        ui.painter(),
                        corner.cut_top(13.0).translate(vec2(-3.0, 1.0)),
                        Align2::RIGHT_CENTER,
                        &fires,
                        12.0,
                        MUTED,
                    );
                    if is_learned {
                        let [keep, drop] = ["Keep", "Drop"].map(|verb| format!("{verb} rule {}", index + 1));
                        let keep = Button::symbol(Icon::Tick, &keep).tip("Keep: make it one of your hints");
                        kept = keep.show(ui, corner.cut_left(24.0)).then_some(index).or(kept);
                        dropped = Button::symbol(Icon::Cross, &drop)
                            .tip("Drop it from the plan")
                            .show(ui, corner)
                            .then_some(index)
                            .or(dropped);
                    }
                }
            }
        });
        kept.map_or(Ok(()), |index| cavern.board.keep(index))?;
        dropped.map_or(Ok(()), |index| cavern.board.remove(index))?;
        Ok(go)
    }
}

fn likeness(found: &Match) -> String {
    format!("{:.1}% alike", 100.0 * (1.0 - found.distance))
}

fn why(ui: &Ui, mut room: Rect, encounter: &Encounter, plan: &Strategy, replay: &Replay, unit: UnitId) {
    let decision = replay.decision(unit).filter(|_| replay.poses()[unit.index()].is_alive());
    let Some((step, decision)) = decision else { return };
    section(ui, &mut room, &format!("Why, at {}", words::clock(replay.film.first_tick + step)));
    let Some(fired) = &decision.fired else {
        return paragraph(
            ui,
            &mut room,
            "It stands idle: it has no rule that it can act on here. Each is out of range, out of sight or cooling down.",
            TEXT,
        );
    };
    let sap = &plan.saps()[fired.sap];
    let (kind, accent) = if sap.origin == Origin::Player { ("Your hint", GOLD) } else { ("A learned rule", TEAL) };
    paragraph(ui, &mut room, &format!("{kind} fired: {}", words::action(encounter, &sap.action)), accent);
    line(ui.painter(), room.cut_top(16.0), Align2::LEFT_CENTER, &words::situation(encounter, sap), 13.0, MUTED);
    let reason = if fired.by_guard {
        "It comes first whenever it matches"
    } else {
        "Of the rules it could act on, this was most like the moment"
    };
    paragraph(ui, &mut room, &format!("{reason}: {}.", likeness(fired)), TEXT);
    if fired.distance > 0.0 && !fired.shares.is_empty() {
        section(ui, &mut room, "What differed most");
        for &huddle::Share { measure, distance: share, .. } in
            fired.shares.iter().filter(|share| share.distance > 0.0).take(3)
        {
            let mut row = room.cut_top(16.0);
            line(
                ui.painter(),
                row.cut_left(130.0),
                Align2::LEFT_CENTER,
                &words::measure(encounter, measure),
                13.0,
                TEXT,
            );
            line(
                ui.painter(),
                row.cut_right(42.0),
                Align2::RIGHT_CENTER,
                &format!("{:.1}%", share * 100.0),
                12.5,
                MUTED,
            );
            bar(ui.painter(), row.shrink2(vec2(0.0, 5.0)), share / fired.distance, accent);
        }
    }
    if let Some(second) = &decision.runner_up {
        section(ui, &mut room, "Runner-up");
        paragraph(
            ui,
            &mut room,
            &format!("{}, {}.", words::action(encounter, &plan.saps()[second.sap].action), likeness(second)),
            MUTED,
        );
    }
}
