//! The drawing board: the player's SAPs, and the one being drawn.

use dungeon::coach::Encounter;
use dungeon::{Action, Side, UnitId};
use eframe::egui::{Align2, Key, Rect, Response, Sense, Stroke, TextEdit, Ui, Vec2, vec2};
use huddle::{Aim, Among, Origin, Rank, Sap, Selector, Subject};

use super::arena::{Arena, Look};
use super::figures::portrait;
use super::icons::Icon;
use super::markers::{Markers, form};
use super::theme::{FIRE, GOLD, Layout, MUTED, NIGHT, RED, TEAL, TEXT};
use super::widgets::{Button, Cut, card, control, line, panel, paragraph, scroll, section, slider, tag, title};
use super::{Go, Outcome, Tab};
use crate::game::sketch::{self, Mark, Palette};
use crate::game::{self, Cavern, agent, words};

/// The loosest guard on offer, as a share of the similarity's total weight.
const LOOSEST_GUARD: f32 = 0.25;

#[derive(Default)]
pub struct HintsTab {
    selected: usize,
    /// Whether the list has yet to scroll to it.
    is_new: bool,
}

impl HintsTab {
    pub fn select(&mut self, hint: usize) {
        (self.selected, self.is_new) = (hint, true);
    }

    pub fn show(&mut self, ui: &mut Ui, layout: Layout, cavern: &mut Cavern) -> Outcome {
        self.list(ui, layout.left, cavern)?;
        let (palette, room) = (cavern.palette(), panel(ui, layout.right));
        let arena = Arena::new(ui, layout.arena, cavern.encounter.scenario().rules(), Look::Board);
        let chosen = cavern.board.hints().get(self.selected);
        let Some((mut sap, me)) = chosen.and_then(|sap| Some((sap.clone(), game::owner(&cavern.encounter, sap)?)))
        else {
            arena.obstacles();
            Markers { arena: &arena, palette, marks: &mut vec![Mark::default(); arena.rules.units().len()], me: None }
                .paint();
            return Ok(welcome(ui, room, palette));
        };
        let mut marks = sketch::marks(palette.encounter, &sap.situation);
        let mut markers = Markers { arena: &arena, palette, marks: &mut marks, me: Some(me) };
        markers.drag(ui);
        board(ui, &markers, me, &mut sap);
        scroll(ui, room, "Hint", |ui, room| {
            title(ui, room, &format!("The {} should", words::name(palette.encounter, me)), 18.0, GOLD);
            action_form(ui, room, palette, me, &mut sap);
            section(ui, room, "When the fight looks like this");
            palette.units().into_iter().for_each(|unit| form(ui, room, palette, unit, &mut marks[unit.index()]));
            extras(ui, room, palette.encounter, &mut sap);
        });
        sketch::draw(palette.encounter, &marks, &mut sap.situation);
        cavern.board.replace(self.selected, sap)?;
        Ok(None)
    }

    fn list(&mut self, ui: &mut Ui, rect: Rect, cavern: &mut Cavern) -> huddle::Result<()> {
        let (mut room, mut added) = (panel(ui, rect), None);
        let mut tools = room.cut_bottom(32.0);
        let (palette, hints) = (cavern.palette(), cavern.board.hints());
        let concerns = cavern.report().map(words::concerns).unwrap_or_default();
        self.selected = self.selected.min(hints.len().saturating_sub(1));
        scroll(ui, room, "Hints", |ui, room| {
            for unit in palette.side(Side::Party) {
                let (name, mut row) = (words::name(palette.encounter, unit), room.cut_top(32.0));
                let button = Button::new("New hint").icon(Icon::Plus).fill(hints.is_empty().then_some(GOLD));
                if button.name(&format!("New hint for {name}")).show(ui, row.cut_right(104.0).shrink2(vec2(0.0, 2.0))) {
                    added = Some(palette.blank(unit));
                }
                owner_heading(ui, row, palette.encounter, unit);
                for (index, sap) in
                    hints.iter().enumerate().filter(|(_, sap)| game::owner(palette.encounter, sap) == Some(unit))
                {
                    let (place, is_selected) = (room.cut_top(50.0), index == self.selected);
                    let response = sap_card(ui, place, palette.encounter, (index, sap), is_selected, 22.0);
                    if is_selected && std::mem::take(&mut self.is_new) {
                        ui.scroll_to_rect(place, None);
                    }
                    self.selected = if response.clicked() { index } else { self.selected };
                    let corner = place.right_center() - vec2(17.0, 0.0);
                    if let Some((_, concern)) = concerns.iter().find(|concern| concern.0 == index) {
                        Icon::Warning.paint(ui.painter(), corner, 8.0, RED);
                        response.on_hover_text(concern);
                    } else if sap.guard.is_some() {
                        Icon::Lock.paint(ui.painter(), corner, 7.0, GOLD);
                    }
                }
                room.cut_top(2.0);
            }
        });
        let chosen = hints.get(self.selected).cloned();
        let ways = [(Icon::Up, "Move up"), (Icon::Down, "Move down")];
        for ((icon, name), neighbour) in ways.into_iter().zip(cavern.board.neighbours(self.selected)) {
            let is_clicked = Button::symbol(icon, name).enabled(neighbour.is_some()).show(ui, tools.cut_left(42.0));
            if let Some(neighbour) = neighbour.filter(|_| is_clicked) {
                cavern.board.reorder(self.selected, neighbour)?;
                self.select(neighbour);
            }
        }
        if Button::new("Delete")
            .icon(Icon::Cross)
            .key(Key::Delete)
            .enabled(chosen.is_some())
            .show(ui, tools.cut_right(100.0))
        {
            cavern.board.remove(self.selected)?;
        }
        if Button::new("Duplicate").enabled(chosen.is_some()).show(ui, tools) {
            added = chosen;
        }
        added.map_or(Ok(()), |sap| cavern.board.add(sap).map(|index| self.select(index)))
    }
}

pub fn owner_heading(ui: &Ui, mut row: Rect, encounter: &Encounter, unit: UnitId) {
    portrait(ui.painter(), row.cut_left(row.height()), encounter.scenario().rules().unit(unit).class, None);
    line(ui.painter(), row, Align2::LEFT_CENTER, &words::name(encounter, unit), 16.0, TEXT);
}

/// A SAP in a list: gold with a pencil if the player's, teal with a spark if learned. `spare`
/// points are left free on the right.
pub fn sap_card(
    ui: &Ui,
    rect: Rect,
    encounter: &Encounter,
    (index, sap): (usize, &Sap),
    selected: bool,
    spare: f32,
) -> Response {
    let (kind, accent, icon) =
        if sap.origin == Origin::Player { ("Hint", GOLD, Icon::Pencil) } else { ("Learned rule", TEAL, Icon::Spark) };
    let action = words::action(encounter, &sap.action);
    let response = card(ui, rect, &format!("{kind} {}: {action}", index + 1), selected, accent);
    let mut room = rect.shrink(6.0);
    let stripe = room.cut_left(22.0);
    ui.painter().rect_filled(stripe, 5.0, accent.gamma_multiply(0.18));
    icon.paint(ui.painter(), stripe.center(), 7.0, accent);
    (room.min.x, room.max.x) = (room.left() + 2.0, room.right() - spare);
    line(ui.painter(), room, Align2::LEFT_TOP, &action, 14.5, TEXT);
    line(ui.painter(), room, Align2::LEFT_BOTTOM, &words::situation(encounter, sap), 12.5, MUTED);
    response
}

fn welcome(ui: &Ui, mut room: Rect, palette: Palette<'_>) -> Option<Go> {
    title(ui, &mut room, "The drawing board", 22.0, GOLD);
    for text in [
        "A hint says: when the fight looks like this, do that. Whenever a character is free, it acts on whichever of its rules looks most like the moment.",
        "Press New hint, pick an action, and drag the markers to where they should stand. Set only what matters.",
        "A few hints are enough. Draw the idea that wins the fight, and let the learner fill in the rest.",
    ] {
        paragraph(ui, &mut room, text, MUTED);
        room.cut_top(0.0);
    }
    if palette.side(Side::Enemy).is_empty() {
        paragraph(
            ui,
            &mut room,
            "The board shows only what your party has seen, and it has not met these enemies yet.",
            TEXT,
        );
        return Button::new("Go and meet them").fill(GOLD).show(ui, room.cut_top(40.0)).then_some(Go::Fight);
    }
    Button::new("Start from a moment of a replay").show(ui, room.cut_top(36.0)).then_some(Go::Huddle(Tab::Replays))
}

/// Paints the markers and the action's arrow, whose tip can be dragged to a place or a target.
fn board(ui: &Ui, markers: &Markers<'_>, me: UnitId, sap: &mut Sap) {
    let (arena, encounter, from) = (markers.arena, markers.palette.encounter, markers.at(me));
    let action = sap.action.kind.and_then(|kind| encounter.action(kind));
    let (mut to, mut clear) = match sap.action.aim {
        Aim::Point(point) => (arena.screen(game::point(point)), 0.0),
        Aim::On(Subject::Agent(id)) | Aim::Toward(Subject::Agent(id)) if id != agent(me) => {
            UnitId::new(id.index()).map_or((from, 0.0), |unit| (markers.at(unit), markers.radius(unit) + 15.0))
        }
        _ => (from + vec2(markers.radius(me) + 16.0, 0.0), 0.0),
    };
    // Shadows show where to hide from the first enemy that has a place.
    let eye = markers.palette.side(Side::Enemy).into_iter().find(|unit| markers.marks[unit.index()].place.is_some());
    eye.into_iter().for_each(|unit| arena.shadows(markers.at(unit), 0.35));
    arena.obstacles();
    let Some(action) = action else { return markers.paint() };
    let handle = Rect::from_center_size(to - (to - from).normalized() * clear, Vec2::splat(26.0));
    let response = control(ui, handle, "Arrow tip", Sense::drag(), false);
    if let Some(pointer) = response.interact_pointer_pos() {
        let (targets, gap) = (markers.palette.targets(action), |unit: &UnitId| markers.at(*unit).distance(pointer));
        match targets.iter().min_by(|a, b| gap(a).total_cmp(&gap(b))) {
            Some(&target) => sap.action.aim = Aim::On(agent(target).into()),
            None if matches!(action, Action::Move | Action::Rain) => {
                let place = arena.place(pointer);
                sap.action.aim = Aim::Point([place.x, place.y, 0.0]);
            }
            None => {}
        }
        (to, clear) = (pointer, 0.0);
    }
    if action == Action::Rain && matches!(sap.action.aim, Aim::Point(_)) {
        let radius = arena.rules.unit(me).ability(action).radius * arena.scale;
        arena.painter.circle(to, radius, FIRE.gamma_multiply(0.14), Stroke::new(1.5, FIRE));
    }
    let tip = to - (to - from).normalized() * clear;
    arena.arrow(from, tip, [markers.radius(me) + 5.0, 14.0], Stroke::new(4.0, GOLD), false);
    markers.paint();
    arena.painter.circle(tip, if response.hovered() { 15.0 } else { 13.0 }, NIGHT, Stroke::new(2.0, GOLD));
    Icon::Action(action).paint(&arena.painter, tip, 8.0, TEXT);
    let caption = format!("{}: {}", words::name(encounter, me), words::action(encounter, &sap.action));
    tag(&arena.painter, arena.floor.left_top() + Vec2::splat(6.0), Align2::LEFT_TOP, &caption, 15.0, GOLD);
}

fn action_form(ui: &Ui, room: &mut Rect, palette: Palette<'_>, me: UnitId, sap: &mut Sap) {
    let (encounter, current) = (palette.encounter, sap.action.kind.and_then(|kind| palette.encounter.action(kind)));
    let actions = encounter.scenario().rules().unit(me).class.actions();
    let choices = actions.iter().skip(1).chain([Action::Move]).map(Some).chain([None]);
    for (choice, slot) in choices.zip(room.cut_top(30.0).columns(2).chain(room.cut_top(30.0).columns(2))) {
        let button = Button::new(choice.map_or("Wait", Action::title)).icon(choice.map_or(Icon::Pause, Icon::Action));
        if button.selected(choice == current).show(ui, slot) && choice != current {
            sap.action = choice.map_or(huddle::Action::WAIT, |action| palette.action(me, action, sap.action.aim));
        }
    }
    let Some(action) = current else { return };
    if matches!(action, Action::Move | Action::Rain) {
        return paragraph(ui, room, "Drag the arrow's tip to the spot.", MUTED);
    }
    let among = if action.targets_ally() { Among::Team } else { Among::Enemies };
    let weakest = Selector::new(Rank::Lowest(encounter.features().health), among);
    let mut aims: Vec<(String, Subject)> =
        palette.targets(action).into_iter().map(|unit| (words::name(encounter, unit), agent(unit).into())).collect();
    aims.extend(action.targets_foe().then(|| ("Nearest".to_owned(), Subject::NEAREST_ENEMY)));
    aims.push(("Weakest".to_owned(), weakest.into()));
    for (row, aims) in aims.chunks(4).enumerate() {
        let mut slots = room.cut_top(26.0);
        line(ui.painter(), slots.cut_left(18.0), Align2::LEFT_CENTER, if row == 0 { "on" } else { "" }, 13.5, MUTED);
        for ((name, subject), slot) in aims.iter().zip(slots.columns(4)) {
            if Button::new(name)
                .name(&format!("On {name}"))
                .selected(sap.action.aim == Aim::On(*subject))
                .show(ui, slot)
            {
                sap.action.aim = Aim::On(*subject);
            }
        }
    }
}

fn extras(ui: &mut Ui, room: &mut Rect, encounter: &Encounter, sap: &mut Sap) {
    for (measure, _) in sketch::other_facts(encounter, &sap.situation) {
        let text = format!("Unset: {}", words::measure(encounter, measure));
        if Button::new(&text).icon(Icon::Cross).show(ui, room.cut_top(26.0)) {
            sap.situation.unset(measure);
        }
    }
    section(ui, room, "Priority");
    let mut row = room.cut_top(28.0);
    let guard = Button::new("Comes first").icon(Icon::Lock).selected(sap.guard.is_some());
    if guard.tip("When the fight matches this hint, no other rule can take its place.").show(ui, row.cut_left(118.0)) {
        sap.guard = sap.guard.is_none().then_some(0.0);
    }
    match &mut sap.guard {
        Some(tolerance) => {
            let text =
                if *tolerance == 0.0 { "exact match".to_owned() } else { format!("within {:.0}%", *tolerance * 100.0) };
            line(ui.painter(), row.cut_right(74.0), Align2::RIGHT_CENTER, &text, 12.5, MUTED);
            if let Some(share) = slider(ui, row, "How near a match", Some(*tolerance / LOOSEST_GUARD), GOLD) {
                *tolerance = (share * LOOSEST_GUARD * 100.0).round() / 100.0;
            }
        }
        None => _ = line(ui.painter(), row, Align2::RIGHT_CENTER, "Off: the nearest rule fires", 12.5, MUTED),
    }
    room.cut_top(0.0);
    let note =
        TextEdit::singleline(&mut sap.note).hint_text("A note to yourself").char_limit(500).margin(vec2(8.0, 6.0));
    ui.place(room.cut_top(30.0), note);
}
