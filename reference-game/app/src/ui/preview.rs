//! The plan played against the modelled enemies, and why each character does what it does.

use dungeon::coach::Encounter;
use dungeon::{Side, UnitId};
use eframe::egui::{Align2, Rect, Ui, Vec2, vec2};
use huddle::{Decision, Match, Origin, Strategy};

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
        scroll(ui, room, "Why", |ui, room| why(ui, room, encounter, plan, replay, unit));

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
        kept.map_or(Ok(()), |index| cavern.board.keep(index).map(drop))?;
        dropped.map_or(Ok(()), |index| cavern.board.remove(index))?;
        Ok(go)
    }
}

fn why(ui: &Ui, room: &mut Rect, encounter: &Encounter, plan: &Strategy, replay: &Replay, unit: UnitId) {
    let decision = replay.decision(unit).filter(|_| replay.poses()[unit.index()].is_alive());
    let Some((step, decision)) = decision else { return };
    section(ui, room, &format!("Why, at {}", words::clock(replay.film.first_tick + step)));
    match &decision.fired {
        Some(fired) => fired_rule(ui, room, encounter, plan, fired),
        None => paragraph(ui, room, "It stands idle: it has no rule that it can act on here.", TEXT),
    }
    other_rules(ui, room, encounter, plan, decision);
}

fn fired_rule(ui: &Ui, room: &mut Rect, encounter: &Encounter, plan: &Strategy, fired: &Match) {
    let sap = &plan.saps()[fired.sap];
    let (kind, accent) = if sap.origin == Origin::Player { ("Your hint", GOLD) } else { ("A learned rule", TEAL) };
    paragraph(ui, room, &format!("{kind} fired: {}.", encounter.roster().describe_sap(sap)), accent);
    paragraph(ui, room, &words::reason(fired), TEXT);
    if fired.distance == 0.0 || fired.shares.is_empty() {
        return;
    }
    section(ui, room, "What differed most");
    for share in fired.shares.iter().filter(|share| share.distance > 0.0).take(3) {
        let mut row = room.cut_top(16.0);
        let name = words::measure(encounter, share.measure);
        let percent = format!("{:.1}%", share.distance * 100.0);
        line(ui.painter(), row.cut_left(130.0), Align2::LEFT_CENTER, &name, 13.0, TEXT);
        line(ui.painter(), row.cut_right(42.0), Align2::RIGHT_CENTER, &percent, 12.5, MUTED);
        bar(ui.painter(), row.shrink2(vec2(0.0, 5.0)), share.distance / fired.distance, accent);
    }
}

fn other_rules(ui: &Ui, room: &mut Rect, encounter: &Encounter, plan: &Strategy, decision: &Decision) {
    if let Some(second) = &decision.runner_up {
        section(ui, room, "Runner-up");
        let action = words::action(encounter, &plan.saps()[second.sap].action);
        let is_compared = !plan.saps()[second.sap].situation.readings().is_empty();
        let likeness = if is_compared { format!(", {}", words::likeness(second)) } else { String::new() };
        paragraph(ui, room, &format!("{action}{likeness}."), MUTED);
    }
    if !decision.passed_over.is_empty() {
        section(ui, room, "Hints that could not fire");
    }
    for hint in &decision.passed_over {
        paragraph(ui, room, &format!("Hint {}: {}.", hint.sap + 1, hint.why), MUTED);
    }
}
