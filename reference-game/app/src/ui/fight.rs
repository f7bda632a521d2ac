//! The real fight.

use dungeon::coach::Encounter;
use dungeon::{Action, Order, Outcome, Side, TICKS_PER_SECOND, UnitId};
use eframe::egui::{Align2, Key, Modifiers, Rect, Sense, Stroke, Ui, Vec2, vec2};

use super::arena::{Arena, Look};
use super::figures::portrait;
use super::icons::{Icon, tint};
use super::scene::{Scene, side_colour};
use super::theme::{CARD, FIRE, GOLD, GREEN, Layout, MUTED, RED, TEAL, TEXT};
use super::widgets::{Button, Cut, bar, card, control, dialog, line, panel, paragraph, pressed, section, tag, title};
use super::{Go, Outcome as Next, Tab};
use crate::game::{Battle, Cavern, Pose, words};

/// What the player's hand is on.
#[derive(Default)]
pub struct FightScreen {
    selected: Option<UnitId>,
    /// An ability that is waiting for its target.
    armed: Option<Action>,
}

impl FightScreen {
    pub fn armed(&self) -> Option<Action> {
        self.armed
    }

    pub fn show(&mut self, ui: &mut Ui, layout: Layout, cavern: &mut Cavern, has_next: bool) -> Next {
        let (encounter, Some(battle)) = (&cavern.encounter, &mut cavern.battle) else { return Ok(Some(Go::Map)) };
        let living = battle.fight().living(Side::Party);
        self.selected = self.selected.filter(|&unit| living.contains(unit)).or(living.iter().next());
        self.party(ui, layout.left, encounter, battle)?;
        self.arena(ui, layout.arena, encounter, battle)?;
        let mut room = panel(ui, layout.right);
        let call = Button::new("Call a huddle").fill(GOLD).icon(Icon::Pencil).key(Key::H);
        let mut go = call
            .enabled(battle.fight().outcome().is_none())
            .show(ui, room.cut_bottom(44.0))
            .then_some(Go::Huddle(Tab::Hints));
        controls(ui, room.cut_bottom(176.0));
        self.enemies(ui, room, encounter, battle)?;

        let mut strip = panel(ui, layout.strip);
        let (text, icon) = if battle.paused { ("Play", Icon::Play) } else { ("Pause", Icon::Pause) };
        let toggle = Button::new(text).icon(icon).key(Key::Space).fill(battle.paused.then_some(GREEN));
        battle.paused ^= toggle.show(ui, strip.cut_left(110.0));
        for speed in [1.0, 2.0, 4.0] {
            if Button::new(&format!("{speed}×")).selected(battle.speed == speed).show(ui, strip.cut_left(44.0)) {
                battle.speed = speed;
            }
        }
        if Button::new("Restart")
            .icon(Icon::Undo)
            .tip("Back to the save point. This attempt stays recorded.")
            .show(ui, strip.cut_right(110.0))
        {
            go = Some(Go::Restart);
        }
        let left = battle.fight().rules().time_limit() - battle.fight().tick();
        let colour = if left < 15 * TICKS_PER_SECOND { RED } else { TEXT };
        line(
            ui.painter(),
            strip,
            Align2::CENTER_CENTER,
            &format!("{} left", words::clock(left as usize)),
            20.0,
            colour,
        );
        Ok(debrief(ui, cavern, has_next).or(go))
    }

    fn party(&mut self, ui: &Ui, rect: Rect, encounter: &Encounter, battle: &mut Battle) -> huddle::Result<()> {
        let (rules, mut list) = (encounter.scenario().rules(), panel(ui, rect));
        section(ui, &mut list, "Your party");
        for (unit, key) in rules.side(Side::Party).iter().zip([Key::Num1, Key::Num2, Key::Num3]) {
            let (name, pose, place) =
                (words::name(encounter, unit), battle.film().now()[unit.index()], list.cut_top(195.0));
            let is_selected = self.selected == Some(unit);
            let is_clicked = card(ui, place, &format!("Select {name}"), is_selected, GOLD).clicked();
            if is_clicked && pose.is_alive() && self.armed.is_some_and(Action::targets_ally) {
                self.aim(battle, Some(unit), pose.at)?;
            } else if is_clicked || pressed(ui, Modifiers::NONE, key) {
                (self.selected, self.armed) = (Some(unit), None);
            }
            let mut room = place.shrink(10.0);
            status(ui, room.cut_top(66.0), encounter, unit, &pose);
            let abilities = rules.unit(unit).class.actions().iter().filter(|&action| action != Action::Move);
            for ((action, key), mut slot) in abilities.zip([Key::Q, Key::W]).zip(room.cut_top(60.0).columns(2)) {
                let (ability, wait) = (rules.unit(unit).ability(action), pose.cooldowns[action as usize]);
                let seconds = |ticks: u32| ticks as f32 / TICKS_PER_SECOND as f32;
                let tip = format!(
                    "{} s to cast, {} s cooldown, {} m range",
                    seconds(ability.cast),
                    seconds(ability.cooldown),
                    ability.range
                );
                let is_standing =
                    self.armed.filter(|_| is_selected).or(battle.standing_order(unit).map(|order| order.action))
                        == Some(action);
                let button = Button::new(action.title()).icon(Icon::Action(action)).tip(&tip).selected(is_standing);
                let button = if is_selected { button.key(key) } else { button };
                if button.enabled(pose.is_alive()).show(ui, slot.cut_top(35.0)) {
                    (self.selected, self.armed) = (Some(unit), Some(action));
                }
                line(
                    ui.painter(),
                    slot.cut_left(14.0),
                    Align2::CENTER_CENTER,
                    key.name(),
                    12.0,
                    if is_selected { GOLD } else { MUTED },
                );
                let readiness = if wait == 0 { "ready".to_owned() } else { format!("{:.1} s", seconds(wait)) };
                line(ui.painter(), slot.cut_right(38.0), Align2::RIGHT_CENTER, &readiness, 12.0, MUTED);
                let share = 1.0 - wait as f32 / ability.cooldown.max(1) as f32;
                bar(ui.painter(), slot.shrink2(vec2(0.0, 7.5)), share, tint(action).gamma_multiply(0.7));
            }
            for (follows, slot) in [false, true].into_iter().zip(room.cut_bottom(32.0).columns(2)) {
                let text = if follows { "Follow plan" } else { "By hand" };
                let (label, is_so) = (format!("{name}: {text}"), battle.follows(unit) == follows);
                let button = Button::new(text)
                    .name(&label)
                    .selected(is_so)
                    .enabled(pose.is_alive() && (!follows || battle.has_plan(unit)));
                let button = if is_selected && !is_so { button.key(Key::F) } else { button };
                if button.show(ui, slot) {
                    battle.set_follows(unit, follows)?;
                }
            }
        }
        Ok(())
    }

    fn enemies(&mut self, ui: &Ui, mut list: Rect, encounter: &Encounter, battle: &mut Battle) -> huddle::Result<()> {
        section(ui, &mut list, "Enemies");
        for unit in encounter.scenario().rules().side(Side::Enemy).iter() {
            let pose = battle.film().now()[unit.index()];
            if !pose.is_visible() {
                continue;
            }
            let place = list.cut_top(if pose.colours.is_some() { 126.0 } else { 82.0 });
            if card(ui, place, &format!("Target {}", words::name(encounter, unit)), false, RED).clicked() {
                self.aim(battle, Some(unit), pose.at)?;
            }
            let mut room = place.shrink2(vec2(10.0, 8.0));
            status(ui, room.cut_top(66.0), encounter, unit, &pose);
            colours(ui, room, &pose);
        }
        Ok(())
    }

    fn arena(&mut self, ui: &Ui, rect: Rect, encounter: &Encounter, battle: &mut Battle) -> huddle::Result<()> {
        let arena = Arena::new(ui, rect, encounter.scenario().rules(), Look::Real);
        let scene = Scene { arena: &arena, film: battle.film(), time: battle.time() };
        scene.paint(self.selected);
        let response = control(ui, arena.floor, "Arena", Sense::click(), false);
        let Some(unit) = self.selected else { return Ok(()) };
        if let Some(order) = battle.standing_order(unit) {
            let to = order.target.map_or(arena.screen(order.point), |target| scene.at(target));
            arena.arrow(
                scene.at(unit),
                to,
                [22.0, if order.target.is_some() { 24.0 } else { 0.0 }],
                Stroke::new(2.0, GOLD),
                true,
            );
        }
        let prompt = match self.armed {
            Some(action) => {
                let ability = arena.rules.unit(unit).ability(action);
                arena.dashed_ring(scene.at(unit), ability.range * arena.scale, Stroke::new(1.5, tint(action)));
                if let Some(at) = response.hover_pos().filter(|_| action == Action::Rain) {
                    arena.painter.circle(
                        at,
                        ability.radius * arena.scale,
                        FIRE.gamma_multiply(0.15),
                        Stroke::new(1.5, FIRE),
                    );
                }
                let whom = if action.targets_foe() {
                    "an enemy"
                } else if action.targets_ally() {
                    "a friend"
                } else {
                    "the floor"
                };
                Some(format!("{}: click {whom}", action.title()))
            }
            None => battle.paused.then(|| "Paused. Give orders, then press Play".to_owned()),
        };
        if let Some(prompt) = prompt {
            tag(&arena.painter, rect.center_bottom() - vec2(0.0, 16.0), Align2::CENTER_BOTTOM, &prompt, 15.0, GOLD);
        }
        if response.secondary_clicked() || pressed(ui, Modifiers::NONE, Key::Escape) {
            self.armed = None;
        }
        match response.interact_pointer_pos().filter(|_| response.clicked()) {
            Some(at) => self.aim(battle, scene.unit_at(at), arena.place(at)),
            None => Ok(()),
        }
    }

    /// Acts on a click at a unit, or at the bare floor.
    fn aim(&mut self, battle: &mut Battle, target: Option<UnitId>, place: dungeon::Point) -> huddle::Result<()> {
        let (Some(unit), rules) = (self.selected, battle.fight().rules()) else { return Ok(()) };
        let is_friend = target.is_some_and(|target| rules.side(Side::Party).contains(target));
        let order = match (self.armed, target) {
            (Some(Action::Rain), _) => Order::at(Action::Rain, place),
            (Some(action), Some(target)) if action.targets_ally() == is_friend => Order::on(action, target),
            (Some(_), _) => return Ok(()),
            (None, Some(_)) if is_friend => {
                self.selected = target;
                return Ok(());
            }
            (None, Some(target)) => match rules.unit(unit).class.attack() {
                Some(attack) => Order::on(attack, target),
                None => return Ok(()),
            },
            (None, None) => Order::at(Action::Move, place),
        };
        self.armed = None;
        battle.command(unit, order)
    }
}

/// A unit's portrait, name, health and cast, 66 points tall.
pub fn status(ui: &Ui, mut room: Rect, encounter: &Encounter, unit: UnitId, pose: &Pose) {
    let (rules, mut painter) = (encounter.scenario().rules().unit(unit), ui.painter().clone());
    painter.multiply_opacity(if pose.is_alive() { 1.0 } else { 0.5 });
    portrait(&painter, room.cut_left(58.0), rules.class, pose.colours);
    room.min.x += 4.0;
    let heading = room.cut_top(19.0);
    line(&painter, heading, Align2::LEFT_CENTER, &words::name(encounter, unit), 16.0, TEXT);
    line(
        &painter,
        heading,
        Align2::RIGHT_CENTER,
        &format!("{} / {}", pose.hit_points.ceil(), rules.health),
        13.0,
        MUTED,
    );
    bar(&painter, room.cut_top(9.0), pose.health / 100.0, side_colour(rules.class.side()));
    let doing = match pose.cast.map(|cast| (cast.order.action, cast.order.target)) {
        _ if !pose.is_alive() => "Fallen".to_owned(),
        Some((Action::Move, Some(target))) => format!("Going for {}", words::name(encounter, target)),
        Some((Action::Move, None)) => "Moving".to_owned(),
        Some((action, Some(target))) => format!("{} on {}", action.title(), words::name(encounter, target)),
        Some((action, None)) => action.title().to_owned(),
        None => "Ready".to_owned(),
    };
    let share =
        pose.cast.filter(|cast| cast.order.action != Action::Move).map(|cast| cast.elapsed as f32 / cast.length as f32);
    let track = room.cut_top(22.0);
    bar(&painter, track, share.unwrap_or(0.0), CARD.lerp_to_gamma(GOLD, 0.4));
    line(
        &painter,
        track.shrink2(vec2(7.0, 0.0)),
        Align2::LEFT_CENTER,
        &doing,
        13.0,
        if share.is_some() { TEXT } else { MUTED },
    );
}

/// A boss's colours as shapes and words.
pub fn colours(ui: &Ui, room: Rect, pose: &Pose) {
    let Some(colours) = pose.colours else { return };
    for ((part, colour), mut slot) in
        [("Body", colours.body), ("Sword", colours.sword)].into_iter().zip(room.columns(2))
    {
        Icon::Colour(colour).paint(ui.painter(), slot.cut_left(24.0).center(), 10.0, TEXT);
        line(ui.painter(), slot, Align2::LEFT_CENTER, &format!("{part}: {}", colour.name()), 14.0, TEXT);
    }
}

fn controls(ui: &Ui, mut room: Rect) {
    section(ui, &mut room, "Controls");
    for (keys, effect) in [
        ("1  2  3", "Select a character"),
        ("Click", "Walk there, or attack an enemy"),
        ("Q  W", "Pick an ability, then its target"),
        ("F", "Follow the plan, or your hand"),
        ("Space", "Pause, and give orders in peace"),
        ("H", "Huddle from this very moment"),
    ] {
        let mut row = room.cut_top(18.0);
        line(ui.painter(), row.cut_left(58.0), Align2::LEFT_CENTER, keys, 13.0, GOLD);
        line(ui.painter(), row, Align2::LEFT_CENTER, effect, 13.0, MUTED);
    }
}

fn debrief(ui: &Ui, cavern: &Cavern, has_next: bool) -> Option<Go> {
    let (debrief, trace, mut go) = (cavern.debrief.as_ref()?, cavern.huddle().view.traces().last()?, None);
    let (won, ending) = (debrief.outcome == Outcome::Won, words::ending(&cavern.encounter, trace));
    dialog(ui, "Debrief", Vec2::new(470.0, if won { 150.0 } else { 200.0 }), |ui, mut room| {
        title(ui, &mut room, if won { "Victory!" } else { "Defeat" }, 34.0, if won { GOLD } else { RED });
        let buttons = room.cut_bottom(42.0);
        let choices = if won {
            let (time, attempt) = (words::clock(trace.frame_count() - 1), cavern.record.attempts);
            let onward = if has_next { "The way to the next cavern is open." } else { "The dungeon is yours." };
            paragraph(ui, &mut room, &format!("Won for real in {time}, on attempt {attempt}. {onward}"), TEXT);
            let onward = if has_next { ("Next cavern", Go::Next) } else { ("To the map", Go::Map) };
            [("Watch the replay", Go::Huddle(Tab::Replays)), ("Fight again", Go::Restart), onward]
        } else {
            paragraph(ui, &mut room, &format!("{ending}. Everyone has to come through alive, and in time."), TEXT);
            let lesson = match &debrief.comparison {
                None => "This attempt is recorded. The huddle models the enemies from what your party saw.".to_owned(),
                Some(it) if it.surprises.is_empty() => {
                    "The model foresaw all that the enemies did, so look to the plan.".to_owned()
                }
                Some(it) => format!(
                    "The enemies surprised the model in {} of their {} decisions. It will learn from this attempt too.",
                    it.surprises.len(),
                    it.decisions
                ),
            };
            paragraph(ui, &mut room, &lesson, TEAL);
            let has_surprises = debrief.comparison.as_ref().is_some_and(|it| !it.surprises.is_empty());
            let replay = if has_surprises { "See the surprises" } else { "Watch the replay" };
            [(replay, Go::Huddle(Tab::Replays)), ("Try again", Go::Restart), ("To the huddle", Go::Huddle(Tab::Hints))]
        };
        for (index, ((text, choice), slot)) in choices.into_iter().zip(buttons.columns(3)).enumerate() {
            go = Button::new(text).fill((index == 2).then_some(GOLD)).show(ui, slot).then_some(choice).or(go.take());
        }
    });
    go
}
