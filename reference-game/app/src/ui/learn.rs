//! The learner at work, its result and advice, and the earlier strategies.

use dungeon::{Side, UnitId};
use eframe::egui::{Align2, Color32, Mesh, Pos2, Rect, Stroke, Ui, vec2};
use huddle::{Attempt, Forecast, Origin, Progress, Report, Verdict};

use super::icons::Icon;
use super::theme::{CARD, GOLD, GREEN, Layout, MUTED, RAISED, RED, TEAL, TEXT};
use super::widgets::{Button, Cut, bar, card, line, panel, paragraph, scroll, section, title};
use super::{Go, Outcome, Tab};
use crate::game::{Cavern, words};

pub fn show(ui: &mut Ui, layout: Layout, cavern: &mut Cavern) -> Outcome {
    history(ui, layout.left, cavern)?;
    plot(ui, layout.arena, cavern);
    let mut strip = panel(ui, layout.strip);
    if let Some(study) = &mut cavern.study {
        if Button::new("Stop").icon(Icon::Stop).enabled(!study.is_stopping()).show(ui, strip.cut_right(100.0)) {
            study.stop();
        }
        let progress = study.progress();
        bar(ui.painter(), strip.cut_bottom(10.0), progress.fraction, TEAL);
        line(ui.painter(), strip, Align2::LEFT_CENTER, words::stage(progress.stage), 14.0, TEXT);
        line(
            ui.painter(),
            strip,
            Align2::RIGHT_CENTER,
            &format!("{} simulated fights", progress.rollouts),
            13.0,
            MUTED,
        );
    } else {
        let has_seen = !cavern.palette().side(Side::Enemy).is_empty();
        let has_learned = cavern.board.plan().saps().len() > cavern.board.hints().len();
        let onward = Button::new("Learn on from this plan").tip("Begins with the plan's learned rules.");
        if onward.enabled(has_seen && has_learned).show(ui, strip.cut_right(strip.width() / 2.0)) {
            cavern.learn_from_plan()?;
        }
        let is_next = cavern.plan_in_history().is_none_or(|(_, attempt)| !attempt.solved) || cavern.report().is_none();
        let fresh = Button::new("Learn afresh").icon(Icon::Spark).tip("Begins with your hints alone.");
        if fresh.fill(is_next.then_some(TEAL)).enabled(has_seen).show(ui, strip) {
            cavern.learn(None)?;
        }
    }
    let mut go = None;
    scroll(ui, panel(ui, layout.right), "Result", |ui, room| {
        go = match cavern.report().filter(|_| cavern.study.is_none()) {
            Some(report) => result(ui, room, cavern, report),
            None => briefing(ui, room, cavern),
        }
    });
    Ok(go)
}

fn score(attempt: &Attempt) -> String {
    match attempt.games {
        0 => "Imported or edited; not tested".to_owned(),
        games => format!("Won {} of {games} in simulation", attempt.wins),
    }
}

fn history(ui: &mut Ui, rect: Rect, cavern: &mut Cavern) -> huddle::Result<()> {
    let (mut room, mut chosen) = (panel(ui, rect), None);
    let (history, current) = (cavern.huddle().history(), cavern.plan_in_history().map(|found| found.0));
    title(ui, &mut room, "Strategies", 22.0, TEAL);
    let about = if history.is_empty() {
        "Every strategy that you learn is kept here."
    } else {
        "Click one to make it the plan again, with the hints it had then. Undo takes that back."
    };
    paragraph(ui, &mut room, about, MUTED);
    scroll(ui, room, "History", |ui, room| {
        for (index, attempt) in history.iter().enumerate().rev() {
            let (name, place) = (format!("Strategy {}", index + 1), room.cut_top(70.0));
            if card(ui, place, &name, current == Some(index), TEAL).clicked() && cavern.study.is_none() {
                chosen = Some(attempt.strategy.clone());
            }
            let (room, saps) = (place.shrink2(vec2(12.0, 7.0)), attempt.strategy.saps());
            let hints = saps.iter().filter(|sap| sap.origin == Origin::Player).count();
            let from = cavern
                .record
                .learned_from
                .get(&index)
                .map(|&tick| format!(", from {} on", words::clock(tick as usize)));
            let size =
                format!("{}, {} learned{}", words::count(hints, "hint"), saps.len() - hints, from.unwrap_or_default());
            line(ui.painter(), room, Align2::LEFT_TOP, &name, 14.5, TEXT);
            line(
                ui.painter(),
                room,
                Align2::RIGHT_TOP,
                if current == Some(index) { "The plan" } else { "" },
                12.5,
                TEAL,
            );
            line(
                ui.painter(),
                room,
                Align2::LEFT_CENTER,
                &score(attempt),
                13.0,
                if attempt.solved { GREEN } else { MUTED },
            );
            line(ui.painter(), room, Align2::LEFT_BOTTOM, &size, 12.5, MUTED);
        }
    });
    chosen.map_or(Ok(()), |strategy| cavern.board.set_plan(&strategy))
}

fn plot(ui: &Ui, rect: Rect, cavern: &Cavern) {
    let (mut room, painter, curve) = (panel(ui, rect).shrink(6.0), ui.painter(), &cavern.curve);
    let latest = cavern.study.as_ref().map(|study| study.progress()).or(curve.last().copied());
    let figures = [
        ("Generation", latest.map(|now| now.generations.to_string())),
        ("The leader's fitness", latest.map(|now| format!("{:.3}", now.best_fitness))),
        ("Its wins while searching", latest.map(|now| format!("{} of {}", now.best_wins, now.best_games))),
    ];
    for ((name, figure), slot) in figures.into_iter().zip(room.cut_top(70.0).columns(3)) {
        painter.rect_filled(slot, 8.0, CARD);
        let slot = slot.shrink2(vec2(12.0, 9.0));
        line(painter, slot, Align2::LEFT_TOP, name, 13.0, MUTED);
        line(painter, slot, Align2::LEFT_BOTTOM, figure.as_deref().unwrap_or("–"), 26.0, TEXT);
    }
    let mut legend = room.cut_top(40.0);
    for (name, colour) in [("Average", MUTED), ("Leader", TEAL)] {
        let mut slot = legend.cut_right(80.0);
        painter.hline(slot.cut_left(18.0).x_range(), slot.center().y, Stroke::new(2.5, colour));
        line(painter, slot, Align2::LEFT_CENTER, name, 13.0, colour);
    }
    line(painter, legend, Align2::LEFT_CENTER, "Fitness: how near the goal, and how soon", 14.0, TEXT);
    if curve.is_empty() {
        line(painter, room, Align2::CENTER_CENTER, "The party's progress is plotted here as it learns.", 15.0, MUTED);
        return;
    }
    let (axis, scale) = (room.cut_bottom(18.0), room.cut_left(34.0));
    let values = || curve.iter().flat_map(|point| [point.best_fitness, point.mean_fitness]);
    let least = (values().reduce(f32::min).unwrap_or(0.0) * 10.0).floor() / 10.0;
    let most = ((values().reduce(f32::max).unwrap_or(1.0) * 10.0).ceil() / 10.0).max(least + 0.1);
    for tenth in (least * 10.0).round() as i32..=(most * 10.0).round() as i32 {
        let y = room.bottom() - room.height() * (tenth as f32 / 10.0 - least) / (most - least);
        painter.hline(room.x_range(), y, Stroke::new(1.0, RAISED));
        let label = Rect::from_x_y_ranges(scale.x_range(), y - 8.0..=y + 8.0);
        line(painter, label, Align2::LEFT_CENTER, &format!("{:.1}", tenth as f32 / 10.0), 12.0, MUTED);
    }
    let span = curve.last().map_or(0, |last| last.rollouts).max(500);
    line(painter, axis.with_min_x(room.left()), Align2::LEFT_CENTER, "0", 12.0, MUTED);
    line(painter, axis, Align2::RIGHT_CENTER, &format!("{span} simulated fights"), 12.0, MUTED);
    let trace = |value: fn(&Progress) -> f32| -> Vec<Pos2> {
        let at = |point: &Progress| vec2(point.rollouts as f32 / span as f32, (most - value(point)) / (most - least));
        curve.iter().map(|point| room.lerp_inside(at(point))).collect()
    };
    let (best, mut wash) = (trace(|point| point.best_fitness), Mesh::default());
    for (index, &point) in (0..).zip(&best) {
        wash.colored_vertex(point, TEAL.gamma_multiply(0.2));
        wash.colored_vertex(Pos2::new(point.x, room.bottom()), Color32::TRANSPARENT);
        (2 * index..2 * index + 2)
            .filter(|_| index > 0)
            .for_each(|corner| wash.add_triangle(corner - 2, corner - 1, corner));
    }
    painter.add(wash);
    painter.line(trace(|point| point.mean_fitness), Stroke::new(1.2, MUTED));
    best.last().into_iter().for_each(|&tip| _ = painter.circle_filled(tip, 4.5, TEAL));
    painter.line(best, Stroke::new(2.5, TEAL));
}

fn briefing(ui: &Ui, room: &mut Rect, cavern: &Cavern) -> Option<Go> {
    if cavern.palette().side(Side::Enemy).is_empty() {
        title(ui, room, "Nothing to go on", 22.0, TEXT);
        paragraph(
            ui,
            room,
            "The learner plays against enemies modelled from what your party has seen. Fight them once first.",
            MUTED,
        );
        return Button::new("Go and meet them").fill(GOLD).show(ui, room.cut_top(40.0)).then_some(Go::Fight);
    }
    title(ui, room, if cavern.study.is_some() { "Learning…" } else { "Ready to learn" }, 22.0, TEXT);
    let about = "The learner plays the fight thousands of times, and adds rules round your hints. It never alters a hint, and never sees how the real enemies think.";
    paragraph(ui, room, about, MUTED);
    let go = if cavern.study.is_none() { faults(ui, room, cavern) } else { None };
    section(ui, room, "It works from");
    let start =
        cavern.moment().map(|battle| format!("The paused moment, at {}", words::clock(battle.fight().tick() as usize)));
    for fact in [
        format!("{} of yours", words::count(cavern.board.hints().len(), "hint")),
        words::count(cavern.huddle().view.traces().len(), "recorded attempt"),
        start.unwrap_or_else(|| "The save point".to_owned()),
    ] {
        let mut row = room.cut_top(20.0);
        Icon::Tick.paint(ui.painter(), row.cut_left(18.0).center(), 7.0, TEAL);
        line(ui.painter(), row, Align2::LEFT_CENTER, &fact, 14.0, TEXT);
    }
    room.cut_top(0.0);
    paragraph(ui, room, "Some ideas are the coach's alone: the learner uses those only once a hint does.", MUTED);
    go
}

/// The check of the hints, which needs no learning.
fn faults(ui: &Ui, room: &mut Rect, cavern: &Cavern) -> Option<Go> {
    if cavern.board.hints().is_empty() {
        return None;
    }
    section(ui, room, "A check of your hints");
    let faults = cavern.faults();
    if faults.is_empty() {
        paragraph(ui, room, "The check finds nothing wrong with them.", MUTED);
    }
    let mut go = None;
    for of_one_hint in faults.chunk_by(|one, other| one.sap == other.sap) {
        of_one_hint.iter().for_each(|fault| paragraph(ui, room, &fault.message, RED));
        let hint = of_one_hint[0].sap;
        if Button::new(&format!("Mend hint {}", hint + 1)).icon(Icon::Pencil).show(ui, room.cut_top(28.0)) {
            go = Some(Go::Edit(hint));
        }
    }
    go
}

fn result(ui: &Ui, room: &mut Rect, cavern: &Cavern, report: &Report) -> Option<Go> {
    let (encounter, estimate, mut go) = (&cavern.encounter, report.estimate, None);
    let (verdict, colour) = if report.solved { ("It wins in simulation", TEAL) } else { ("No sure win yet", RED) };
    title(ui, room, if report.is_hints_alone { "Your hints stand alone" } else { "The result" }, 22.0, TEXT);
    section(ui, room, "In simulation");
    title(ui, room, verdict, 18.0, colour);
    bar(ui.painter(), room.cut_top(10.0), estimate.wins as f32 / estimate.games.max(1) as f32, colour);
    let wins = format!(
        "It reached the goal in {} of {} fresh fights against the modelled enemies.",
        estimate.wins, estimate.games
    );
    paragraph(ui, room, &wins, TEXT);
    forecast(ui, room, &report.forecast);
    let watch = Button::new("Watch the best attempt").icon(Icon::Play).fill(report.solved.then_some(TEAL));
    if watch.show(ui, room.cut_top(38.0)) {
        go = Some(Go::Huddle(Tab::Preview));
    }
    if let Some(shortfall) = &report.shortfall {
        section(ui, room, "Advice");
        let first_tick = cavern.moment().map_or(0, |battle| battle.fight().tick() as usize);
        paragraph(ui, room, &words::shortfall(encounter, shortfall, first_tick), TEXT);
        if Button::new("Show me that moment").fill(GOLD).show(ui, room.cut_top(36.0)) {
            go = Some(Go::Moment(UnitId::new(shortfall.agent.index()), shortfall.hint_step));
        }
    }
    let concerns = words::concerns(report);
    if !concerns.is_empty() {
        section(ui, room, "Hints to look at");
    }
    for (index, concern) in concerns {
        let (sap, place) = (&report.strategy.saps()[index], room.cut_top(50.0));
        if card(ui, place, &format!("Look at hint {}", index + 1), false, GOLD).clicked() {
            go = Some(Go::Edit(index));
        }
        let (mut room, owner) = (place.shrink2(vec2(10.0, 6.0)), encounter.roster().describe_owner(sap.owner));
        Icon::Warning.paint(ui.painter(), room.cut_left(20.0).center(), 8.0, GOLD);
        let what = format!("{}: {}", words::capitalised(&owner), words::action(encounter, &sap.action));
        line(ui.painter(), room, Align2::LEFT_TOP, &what, 14.0, TEXT);
        line(ui.painter(), room, Align2::LEFT_BOTTOM, &concern, 12.5, MUTED);
    }
    go
}

/// The wins to expect for real, which no simulated figure may be taken for.
fn forecast(ui: &Ui, room: &mut Rect, forecast: &Forecast) {
    section(ui, room, "Forecast for the real fight");
    let (verdict, colour) = match forecast.verdict {
        Verdict::Trust => ("It should win for real", GREEN),
        Verdict::Unlikely => ("It should lose for real", RED),
        _ => ("It may win for real", GOLD),
    };
    title(ui, room, verdict, 18.0, colour);
    let track = room.cut_top(10.0);
    let x = |share: f32| track.left() + track.width() * share;
    bar(ui.painter(), track, 0.0, colour);
    let interval = Rect::from_x_y_ranges(x(forecast.low)..=x(forecast.high), track.y_range());
    ui.painter().rect_filled(interval, 4.0, colour.gamma_multiply(0.45));
    ui.painter().vline(x(forecast.win_rate), track.expand(3.0).y_range(), Stroke::new(3.0, colour));
    paragraph(ui, room, &words::forecast(forecast), TEXT);
    paragraph(ui, room, &forecast.advice, MUTED);
}
