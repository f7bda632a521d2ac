//! The drawing board: the plan's SAPs, and the one being drawn.

mod aim;
mod conditions;
mod likeness;
mod list;
mod manner;
mod picture;
mod range;
mod subject;

use dungeon::{Side, UnitId};
use eframe::egui::{Rect, TextEdit, Ui, vec2};
use huddle::{Measure, Origin, Sap, Subject};

pub use list::{owner_heading, sap_card};

use self::subject::Cast;
use super::arena::{Arena, Look};
use super::markers::{self, Markers};
use super::theme::{GOLD, Layout, MUTED, RED, TEAL, TEXT};
use super::widgets::{Button, Cut, panel, paragraph, scroll, title};
use super::{Go, Outcome, Tab};
use crate::game::sketch::{self, Mark, Palette};
use crate::game::{self, Cavern, fit, words};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    Likeness,
    Conditions,
    Manner,
}

#[derive(Default)]
pub struct HintsTab {
    /// An index in the plan.
    selected: usize,
    /// Whether the list has yet to scroll to it.
    is_new: bool,
    /// `None` until the hint is first shown, on the page that says most about it.
    page: Option<Page>,
    /// What the last edit dropped, or why it was refused, for as long as the hint stays as that left it.
    remark: Option<(Sap, String)>,
}

impl HintsTab {
    pub fn selected(&self) -> usize {
        self.selected
    }

    pub fn select(&mut self, sap: usize) {
        *self = Self { selected: sap, is_new: true, ..Self::default() };
    }

    pub fn show(&mut self, ui: &mut Ui, layout: Layout, cavern: &mut Cavern) -> Outcome {
        let warnings = cavern.warnings();
        self.list(ui, layout.left, cavern, &warnings)?;
        let palette = cavern.palette();
        let mut room = panel(ui, layout.right);
        let arena = Arena::new(ui, layout.arena, cavern.encounter.scenario().rules(), Look::Board);
        let chosen = cavern.board.plan().saps().get(self.selected);
        self.strip(ui, layout.strip, chosen, &warnings);
        let owner = chosen.and_then(|sap| game::owner(palette.encounter, sap));
        let (Some(before), Some(me)) = (chosen, owner) else {
            arena.obstacles();
            let marks = &mut vec![Mark::default(); arena.rules.units().len()];
            Markers { arena: &arena, palette, marks, me: None }.paint();
            return Ok(welcome(ui, room, palette));
        };

        let mut sap = before.clone();
        let mut marks = sketch::marks(palette.encounter, &sap.situation);
        let mut markers = Markers { arena: &arena, palette, marks: &mut marks, me: Some(me) };
        if sap.origin != Origin::Player {
            picture::show(ui, &markers, me, &mut sap);
            if learned(ui, &mut room) {
                self.select(cavern.board.keep(self.selected)?);
            }
            return Ok(None);
        }
        markers.drag(ui);
        picture::show(ui, &markers, me, &mut sap);
        let note = TextEdit::singleline(&mut sap.note).hint_text("A note to yourself").char_limit(500);
        ui.place(room.cut_bottom(30.0), note.margin(vec2(8.0, 6.0)));
        // Each hint has fields of its own, so that a half-typed number cannot land in the next one chosen.
        scroll(ui, room, &format!("Hint {}", self.selected), |ui, room| {
            self.editor(ui, room, palette, me, &mut marks, &mut sap)
        });
        sketch::draw(palette.encounter, &marks, &mut sap.situation);
        if sap != *before {
            // A remark outlasts the drag that caused it.
            let is_dragging = ui.ctx().dragged_id().or(ui.ctx().drag_stopped_id()).is_some();
            let earlier = self.remark.take().filter(|(of, _)| is_dragging && of == before).map(|(_, text)| text);
            let remark = match cavern.board.revise(self.selected, sap) {
                Ok(dropped) => words::dropped(&dropped),
                Err(error) => Some(format!("That change was not made: {error}.")),
            };
            self.remark = remark.or(earlier).map(|text| (cavern.board.hints()[self.selected].clone(), text));
            ui.ctx().request_repaint();
        }
        Ok(None)
    }

    fn editor(
        &mut self,
        ui: &mut Ui,
        room: &mut Rect,
        palette: Palette<'_>,
        me: UnitId,
        marks: &mut [Mark],
        sap: &mut Sap,
    ) {
        title(ui, room, &format!("The {} should", words::name(palette.encounter, me)), 18.0, GOLD);
        aim::show(ui, room, palette, me, sap);
        room.cut_top(0.0);
        let shown = self.page.get_or_insert(if sap.is_ordered() { Page::Conditions } else { Page::Likeness });
        let pages = [
            (Page::Likeness, "Looks like", !sap.situation.readings().is_empty()),
            (Page::Conditions, "Only if", !sap.tests.is_empty()),
            (Page::Manner, "How", words::has_manner(sap)),
        ];
        for ((page, name, is_used), slot) in pages.into_iter().zip(room.cut_top(28.0).columns(3)) {
            if Button::new(name).selected(page == *shown).show(ui, slot) {
                *shown = page;
            }
            if is_used {
                ui.painter().circle_filled(slot.right_center() - vec2(9.0, 0.0), 3.0, GOLD);
            }
        }
        let about_candidate = Measure::distance_to(Subject::Candidate).at_most(1.0);
        let has_candidate = fit::suits(palette.encounter.roster(), sap, |bare| bare.tests.push(about_candidate));
        let cast = Cast::everyone(palette, has_candidate);
        match shown {
            Page::Likeness => likeness::page(ui, room, palette, marks, sap),
            Page::Conditions => conditions::page(ui, room, &cast, sap),
            Page::Manner => manner::page(ui, room, &cast, sap),
        }
    }

    /// Below the board: what is wrong with the chosen hint, or else how to draw.
    fn strip(&self, ui: &mut Ui, rect: Rect, chosen: Option<&Sap>, warnings: &[(usize, String)]) {
        let remark = self.remark.iter().filter(|(sap, _)| Some(sap) == chosen).map(|(_, text)| (text, GOLD));
        let warnings = warnings.iter().filter(|(index, _)| *index == self.selected).map(|(_, text)| (text, RED));
        let texts: Vec<_> = remark.chain(warnings).collect();
        if texts.is_empty() {
            return markers::help(ui, rect);
        }
        let room = panel(ui, rect).expand2(vec2(-4.0, 2.0));
        scroll(ui, room, "Warnings", |ui, room| {
            texts.into_iter().for_each(|(text, colour)| paragraph(ui, room, text, colour));
        });
    }
}

/// Returns whether the player adopts it.
fn learned(ui: &Ui, room: &mut Rect) -> bool {
    title(ui, room, "A learned rule", 22.0, TEAL);
    let about = "The next run may change it or drop it. Make it your own to edit it, and no run will alter it.";
    paragraph(ui, room, about, MUTED);
    Button::new("Make it my hint").fill(GOLD).show(ui, room.cut_top(38.0))
}

fn welcome(ui: &Ui, mut room: Rect, palette: Palette<'_>) -> Option<Go> {
    title(ui, &mut room, "The drawing board", 22.0, GOLD);
    for text in [
        "A hint says: when the fight looks like this, do that. Whenever a character is free, it acts on whichever of its rules looks most like the moment.",
        "Press New hint, pick an action, and drag the markers to where they should stand. Set only what matters.",
        "Or give it exact conditions, such as health at most 30%. Those hints come first, in the order of the list.",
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
