//! What the lesson asks for on each screen.

use dungeon::{Action, Colour, Side};

use super::{Cue, LAIR, drawing, is_learned};
use crate::game::{Battle, Cavern};
use crate::ui::{App, Screen};

/// The obvious orders, which lose: who, what, the card to aim it at, and the words for it.
const ORDERS: [(&str, Action, &str, &str); 3] = [
    (
        "warrior",
        Action::Taunt,
        "Target Boss",
        "Try the obvious first. Have the warrior taunt the boss: click Taunt, and then the boss.",
    ),
    ("priest", Action::Heal, "Select Warrior", "Have the priest heal the warrior: click Heal, and then the warrior."),
    ("mage", Action::Fireball, "Target Boss", "Have the mage attack: click Fireball, and then the boss."),
];

pub fn cue(app: &App) -> Cue {
    let cavern = &app.game.caverns[LAIR];
    match (app.screen, &cavern.battle) {
        (Screen::Map, _) if has_seen_the_tell(cavern) => {
            Cue::new("The lesson goes on in the boss's lair.", &["Huddle in The Boss's Lair"])
        }
        (Screen::Map, _) => Cue::new(
            "Go straight to the boss. You will lose, and the huddle will learn from that.",
            &["Skip ahead", "Fight in The Boss's Lair"],
        ),
        _ if app.game.current() != LAIR => {
            Cue::new("The lesson is in the boss's lair.", &["Next cavern", "To the huddle", "Map"])
        }
        (Screen::Fight, Some(battle)) => fight(app, cavern, battle),
        _ => huddle(cavern, app.hints.selected()),
    }
}

/// The board offers only what the party has seen.
fn has_seen_the_tell(cavern: &Cavern) -> bool {
    cavern.palette().seen_colours(cavern.encounter.features().sword).contains(&Colour::White)
}

fn fight(app: &App, cavern: &Cavern, battle: &Battle) -> Cue {
    if is_learned(&app.game) {
        return Cue::new(
            "That was a real win. You gave the idea, and the learner found the rest. Now try the minions alone.",
            &["To the map"],
        );
    }
    if cavern.debrief.is_some() {
        let text = match (has_seen_the_tell(cavern), cavern.board.hints().is_empty()) {
            (false, _) => {
                return Cue::new("The fight ended before the boss showed its trick. Try again.", &["Try again"]);
            }
            (true, true) => {
                "When the boss's sword turns white, its next blow kills any priest or mage in sight. The party needs a plan for that."
            }
            (true, false) => {
                "A win in simulation is not always a win for real. This loss is recorded, so the next huddle knows more."
            }
        };
        return Cue::new(text, &["To the huddle"]);
    }
    let rules = battle.fight().rules();
    let is_idle = |unit| !battle.follows(unit) && battle.standing_order(unit).is_none();
    let order = ORDERS.into_iter().find(|order| rules.find(order.0).is_some_and(is_idle));
    let is_planned = rules.side(Side::Party).iter().any(|unit| battle.follows(unit));
    match (order.filter(|_| battle.fight().tick() == 0), battle.paused, is_planned) {
        (Some((_, action, target, text)), true, _) => {
            Cue::new(text, &[if app.fight.armed() == Some(action) { target } else { action.title() }])
        }
        (_, true, true) => Cue::new("The party follows the plan now, against the real boss. Press Play.", &["Play"]),
        (_, true, false) => Cue::new("Everyone has an order. Press Play, and watch the boss's sword.", &["Play"]),
        (_, false, true) => Cue::new("Watch them hide when the sword turns white. 4× speeds the fight up.", &[]),
        (_, false, false) => Cue::new("Watch the colour of the boss's sword. 4× speeds the fight up.", &[]),
    }
}

fn huddle(cavern: &Cavern, selected: usize) -> Cue {
    const TO_THE_FIGHT: &[&str] = &["Back to the fight", "Try it for real"];
    if cavern.study.is_some() {
        return Cue::new(
            "The learner is playing the fight thousands of times, against a boss modelled on what your party saw.",
            &[],
        );
    }
    if !has_seen_the_tell(cavern) {
        return Cue::new("The party has not seen the boss's trick yet. Fight on to the end first.", TO_THE_FIGHT);
    }
    if let Some(mut cue) = drawing::cue(cavern, selected) {
        cue.controls.push("Hints".to_owned());
        return cue;
    }
    match cavern.report() {
        None => Cue::new(
            "That is the idea. No hint says how to hurt the boss or whom to heal. The learner will fill that in.",
            &["Learn afresh", "Learn"],
        ),
        Some(_) => Cue::new(
            "The learner has added its own rules to your hints. Those wins were simulated, so try the plan for real.",
            TO_THE_FIGHT,
        ),
    }
}
