//! The hints that the lesson has the player draw, a stroke at a time.

use dungeon::{Action, Point};
use huddle::{Aim, Sap};

use super::Cue;
use crate::game::{self, Cavern, words};

/// Metres by which a dragged arrow may miss its spot.
const SLACK: f32 = 0.4;

/// One part of a hint.
#[derive(Clone, Copy)]
enum Stroke {
    Action(Action),
    Spot(f32, f32),
    /// An option of the menu of conditions, as it comes.
    Condition(&'static str),
    InOrder,
}

struct Hint {
    owner: &'static str,
    idea: &'static str,
    strokes: &'static [(Stroke, &'static str)],
}

const HIDE: &[(Stroke, &str)] = &[
    (Stroke::Action(Action::Move), "Hiding is a move."),
    (Stroke::Spot(20.0, 9.8), "Drag the arrow's tip to the gold spot, behind the south pillar."),
    (Stroke::Condition("Sword colour"), "Say when: add the condition that the boss's sword is white."),
];

const HINTS: [Hint; 4] = [
    Hint {
        owner: "warrior",
        idea: "The pillars are cover, if the boss stands between them. Draw a hint that has the warrior get its attention.",
        strokes: &[
            (Stroke::Action(Action::Taunt), "A taunt makes the boss follow him."),
            (Stroke::Condition("Time in the fight"), "Say when he taunts: add a condition on the time in the fight."),
        ],
    },
    Hint {
        owner: "warrior",
        idea: "He will taunt for the first 10 seconds. A second hint has him lead the boss between the pillars.",
        strokes: &[
            (Stroke::Action(Action::Move), "Pick Move. Its arrow starts between the pillars."),
            (Stroke::Spot(20.0, 15.0), "Drag the arrow's tip to the gold spot, between the pillars."),
            (Stroke::InOrder, "Take this hint in order, so that it means: otherwise, go there."),
        ],
    },
    Hint { owner: "priest", idea: "Now a hint that has the priest hide from the blow.", strokes: HIDE },
    Hint { owner: "mage", idea: "The mage must hide too.", strokes: HIDE },
];

/// `None` once every hint is on the board.
pub fn cue(cavern: &Cavern, selected: usize) -> Option<Cue> {
    let drawn = cavern.board.hints();
    let hint = HINTS.iter().find(|hint| !drawn.iter().any(|sap| hint.matches(cavern, sap)))?;
    // Only the newest hint is taken for a draft, so that the lesson leaves the player's own alone.
    let is_draft = |sap: &&Sap| {
        selected + 1 == drawn.len() && hint.owns(cavern, sap) && !HINTS.iter().any(|hint| hint.matches(cavern, sap))
    };
    let Some(draft) = drawn.last().filter(is_draft) else {
        return Some(Cue::new(hint.idea, &[&format!("New hint for {}", words::capitalised(hint.owner))]));
    };
    let &(stroke, text) = hint.strokes.iter().find(|(stroke, _)| !stroke.is_in(cavern, draft))?;
    Some(match stroke {
        Stroke::Action(action) => Cue::new(text, &[action.title()]),
        Stroke::Spot(east, north) => {
            Cue { destination: Some(Point::new(east, north)), ..Cue::new(text, &["Arrow tip"]) }
        }
        Stroke::Condition(name) => Cue::new(text, &[&format!("Add a condition: {name}"), "Add a condition", "Only if"]),
        Stroke::InOrder => Cue::new(text, &["Take it in order", "Only if"]),
    })
}

impl Hint {
    fn owns(&self, cavern: &Cavern, sap: &Sap) -> bool {
        game::owner(&cavern.encounter, sap) == cavern.encounter.scenario().rules().find(self.owner)
    }

    fn matches(&self, cavern: &Cavern, sap: &Sap) -> bool {
        self.owns(cavern, sap) && self.strokes.iter().all(|(stroke, _)| stroke.is_in(cavern, sap))
    }
}

impl Stroke {
    fn is_in(self, cavern: &Cavern, sap: &Sap) -> bool {
        match self {
            Self::Action(action) => sap.action.kind.and_then(|kind| cavern.encounter.action(kind)) == Some(action),
            Self::Spot(east, north) => {
                matches!(sap.action.aim, Aim::Point(at) if game::point(at).is_within(SLACK, Point::new(east, north)))
            }
            Self::InOrder => sap.manner.in_order,
            Self::Condition(name) => {
                let offer = cavern.palette().conditions().into_iter().find(|offer| offer.0 == name);
                offer.is_some_and(|(_, offered)| sap.tests.iter().any(|test| test.measure == offered.measure))
            }
        }
    }
}
