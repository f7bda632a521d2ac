//! The list of the plan's SAPs, with the tools that add, order and delete them.

use dungeon::coach::Encounter;
use dungeon::{Side, UnitId};
use eframe::egui::{Align2, Key, Rect, Response, Ui, vec2};
use huddle::{Origin, Sap};

use super::HintsTab;
use crate::game::{self, Cavern, words};
use crate::ui::figures::portrait;
use crate::ui::icons::Icon;
use crate::ui::theme::{GOLD, MUTED, RED, TEAL, TEXT};
use crate::ui::widgets::{Button, Cut, card, line, panel, scroll, section};

impl HintsTab {
    /// `warnings` are by index in the plan.
    pub(super) fn list(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        cavern: &mut Cavern,
        warnings: &[(usize, String)],
    ) -> huddle::Result<()> {
        let mut room = panel(ui, rect);
        let tools = room.cut_bottom(32.0);
        let palette = cavern.palette();
        let saps = cavern.board.plan().saps();
        let party = &palette.side(Side::Party);
        let mut added = None;
        self.selected = self.selected.min(saps.len().saturating_sub(1));
        let listed = |origin: Origin, owner: Option<UnitId>| {
            let follower = move |sap| game::owner(palette.encounter, sap).filter(|unit| party.contains(unit));
            saps.iter().enumerate().filter(move |&(_, sap)| sap.origin == origin && follower(sap) == owner)
        };
        scroll(ui, room, "Hints", |ui, room| {
            for &unit in party {
                let mut row = room.cut_top(32.0);
                let is_first = cavern.board.hints().is_empty();
                let button = Button::new("New hint").icon(Icon::Plus).fill(is_first.then_some(GOLD));
                let name = format!("New hint for {}", words::name(palette.encounter, unit));
                if button.name(&name).show(ui, row.cut_right(104.0).shrink2(vec2(0.0, 2.0))) {
                    added = Some(palette.blank(unit));
                }
                owner_heading(ui, row, palette.encounter, unit);
                listed(Origin::Player, Some(unit)).for_each(|sap| self.row(ui, room, palette.encounter, sap, warnings));
                room.cut_top(2.0);
            }
            let mut part = |heading: &str, saps: Vec<(usize, &Sap)>| {
                if !saps.is_empty() {
                    section(ui, room, heading);
                }
                saps.into_iter().for_each(|sap| self.row(ui, room, palette.encounter, sap, warnings));
            };
            for &unit in party {
                let heading = format!("Learned for the {}", words::name(palette.encounter, unit));
                part(&heading, listed(Origin::Learned, Some(unit)).collect());
            }
            part("Followed by nobody", listed(Origin::Player, None).chain(listed(Origin::Learned, None)).collect());
        });
        if let Some(sap) = added {
            self.select(cavern.board.add(sap)?);
        }
        self.tools(ui, tools, cavern)
    }

    fn row(
        &mut self,
        ui: &Ui,
        room: &mut Rect,
        encounter: &Encounter,
        (index, sap): (usize, &Sap),
        warnings: &[(usize, String)],
    ) {
        let place = room.cut_top(50.0);
        let is_selected = index == self.selected;
        if is_selected && std::mem::take(&mut self.is_new) {
            ui.scroll_to_rect(place, None);
        }
        if sap_card(ui, place, encounter, (index, sap), is_selected, 22.0).clicked() && !is_selected {
            self.select(index);
        }
        let corner = place.right_center() - vec2(17.0, 0.0);
        if warnings.iter().any(|warning| warning.0 == index) {
            Icon::Warning.paint(ui.painter(), corner, 8.0, RED);
        } else if sap.guard.is_some() {
            Icon::Lock.paint(ui.painter(), corner, 7.0, GOLD);
        }
    }

    fn tools(&mut self, ui: &Ui, mut row: Rect, cavern: &mut Cavern) -> huddle::Result<()> {
        let chosen = cavern.board.plan().saps().get(self.selected).cloned();
        let ways = [(Icon::Up, "Move up"), (Icon::Down, "Move down")];
        for ((icon, name), neighbour) in ways.into_iter().zip(cavern.board.neighbours(self.selected)) {
            let is_clicked = Button::symbol(icon, name).enabled(neighbour.is_some()).show(ui, row.cut_left(42.0));
            if let Some(neighbour) = neighbour.filter(|_| is_clicked) {
                cavern.board.reorder(self.selected, neighbour)?;
                self.select(neighbour);
            }
        }
        let delete = Button::new("Delete").icon(Icon::Cross).key(Key::Delete);
        if delete.enabled(chosen.is_some()).show(ui, row.cut_right(100.0)) {
            cavern.board.remove(self.selected)?;
            self.select(self.selected.min(cavern.board.plan().saps().len().saturating_sub(1)));
        }
        let is_clicked = Button::new("Duplicate").enabled(chosen.is_some()).show(ui, row);
        if let Some(sap) = chosen.filter(|_| is_clicked) {
            self.select(cavern.board.add(sap)?);
        }
        Ok(())
    }
}

pub fn owner_heading(ui: &Ui, mut row: Rect, encounter: &Encounter, unit: UnitId) {
    portrait(ui.painter(), row.cut_left(row.height()), encounter.scenario().rules().unit(unit).class, None);
    line(ui.painter(), row, Align2::LEFT_CENTER, &words::name(encounter, unit), 16.0, TEXT);
}

/// A SAP in a list, with its number: gold with a pencil if the player's, teal with a spark if
/// learned. `spare` points are left free on the right.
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
    line(ui.painter(), stripe.shrink2(vec2(0.0, 2.0)), Align2::CENTER_TOP, &(index + 1).to_string(), 12.5, accent);
    icon.paint(ui.painter(), stripe.center_bottom() - vec2(0.0, 10.0), 6.0, accent);
    room.min.x += 2.0;
    room.max.x -= spare;
    line(ui.painter(), room, Align2::LEFT_TOP, &action, 14.5, TEXT);
    line(ui.painter(), room, Align2::LEFT_BOTTOM, &words::situation(encounter, sap), 12.5, MUTED);
    response.on_hover_text(words::sentence(encounter, sap))
}
