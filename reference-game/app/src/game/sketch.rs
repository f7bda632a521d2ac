//! Markers on a board, and the SAPs and goals that they stand for.

use dungeon::coach::Encounter;
use dungeon::{Action, Colour, Point, Side, UnitId};
use huddle::{Aim, Condition, Fact, FeatureId, Goal, Knowledge, Measure, Sap, Situation, Subject, Value, Who};

use super::{Pose, agent, point};

/// What is drawn of one unit. Whatever is `None` does not matter.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mark {
    pub place: Option<Point>,
    /// Percent.
    pub health: Option<f32>,
    pub body: Option<Colour>,
    pub sword: Option<Colour>,
}

impl Mark {
    /// All that can be seen of a unit at one moment.
    pub fn of(pose: &Pose) -> Self {
        let (body, sword) = pose.colours.map(|colours| (colours.body, colours.sword)).unzip();
        let mark = Self { place: Some(pose.at), health: Some(pose.health.clamp(0.0, 100.0)), body, sword };
        if pose.is_visible() { mark } else { Self::default() }
    }

    fn read(encounter: &Encounter, value: impl Fn(FeatureId) -> Option<Value>) -> Self {
        let (features, value) = (encounter.features(), |feature| value(feature).filter(|value| value.is_seen()));
        let colour = |feature| Colour::ALL.get(value(feature)?.number() as usize).copied();
        Self {
            place: value(features.position).map(|at| point(at.point())),
            health: value(features.health).map(Value::number),
            body: colour(features.body),
            sword: colour(features.sword),
        }
    }

    fn values(&self, encounter: &Encounter) -> [(FeatureId, Option<Value>); 4] {
        let features = encounter.features();
        [
            (features.position, self.place.map(|at| [at.x, at.y].into())),
            (features.health, self.health.map(Value::from)),
            (features.body, self.body.map(|colour| (colour as u8).into())),
            (features.sword, self.sword.map(|colour| (colour as u8).into())),
        ]
    }
}

/// A situation's marks, by unit.
pub fn marks(encounter: &Encounter, situation: &Situation) -> Vec<Mark> {
    let mark = |unit| Mark::read(encounter, |feature| situation.get(Measure::of(agent(unit), feature)));
    encounter.scenario().rules().ids().map(mark).collect()
}

/// Writes marks into a situation. Facts that no mark can show stay as they are.
pub fn draw(encounter: &Encounter, drawn: &[Mark], situation: &mut Situation) {
    let before = marks(encounter, situation);
    for ((unit, now), before) in encounter.scenario().rules().ids().zip(drawn).zip(before) {
        let values = now.values(encounter).into_iter().zip(before.values(encounter));
        for ((feature, value), _) in values.filter(|(now, before)| now != before) {
            match value {
                Some(value) => situation.set(Measure::of(agent(unit), feature), value),
                None => situation.unset(Measure::of(agent(unit), feature)),
            }
        }
    }
}

/// The facts that no mark can show, such as those of an imported SAP about "the nearest enemy".
pub fn other_facts(encounter: &Encounter, situation: &Situation) -> Vec<(Measure, Value)> {
    let mut shown = Situation::new();
    draw(encounter, &marks(encounter, situation), &mut shown);
    situation.readings().iter().copied().filter(|fact| shown.get(fact.0).is_none()).collect()
}

/// What the editor may offer: only what the party has seen.
#[derive(Clone, Copy, Debug)]
pub struct Palette<'a> {
    pub encounter: &'a Encounter,
    pub known: &'a Knowledge,
}

impl Palette<'_> {
    pub fn units(&self) -> Vec<UnitId> {
        self.encounter.scenario().rules().ids().filter(|&unit| self.known.knows_agent(agent(unit))).collect()
    }

    pub fn side(&self, side: Side) -> Vec<UnitId> {
        let members = self.encounter.scenario().rules().side(side);
        self.units().into_iter().filter(|&unit| members.contains(unit)).collect()
    }

    /// The colours that one part of a unit has been seen in.
    pub fn colours(&self, unit: UnitId, part: FeatureId) -> Vec<Colour> {
        let has_part = self.known.knows(Fact::Feature(Some(self.encounter.roster().slots()[unit.index()].class), part));
        Colour::ALL.into_iter().filter(|&hue| has_part && self.known.knows(Fact::Value(part, hue as u8))).collect()
    }

    /// Whom an action can be aimed at.
    pub fn targets(&self, action: Action) -> Vec<UnitId> {
        match action {
            _ if action.targets_ally() => self.side(Side::Party),
            _ if action.targets_foe() => self.side(Side::Enemy),
            _ => Vec::new(),
        }
    }

    /// A character's action, with the aim that it had if that still suits, or else a first guess.
    pub fn action(&self, unit: UnitId, action: Action, aim: Aim) -> huddle::Action {
        let rules = self.encounter.scenario().rules();
        let targets = self.targets(action);
        let aim = match aim {
            Aim::On(Subject::Agent(target)) if targets.iter().any(|&unit| agent(unit) == target) => aim,
            Aim::On(Subject::Me) if action.targets_ally() => aim,
            Aim::On(Subject::Select(_) | Subject::Target | Subject::TargetOf(_)) if action != Action::Move => aim,
            Aim::Point(_) | Aim::Place(_) if matches!(action, Action::Move | Action::Rain) => aim,
            _ if matches!(action, Action::Move | Action::Rain) => self.first_spot(),
            _ => Aim::On(targets.first().map_or(Subject::NEAREST_ENEMY, |&target| agent(target).into())),
        };
        let kind = self.encounter.kind(rules.unit(unit).class, action);
        kind.map_or(huddle::Action::WAIT, |kind| huddle::Action::new(kind, aim))
    }

    /// Where the arrow of a move or an area attack points until it is dragged.
    pub fn first_spot(&self) -> Aim {
        let size = self.encounter.scenario().rules().arena().size();
        Aim::Point([size.x / 2.0, size.y / 2.0 - 5.0, 0.0])
    }

    /// A new hint, with the character's first ability and nothing set.
    pub fn blank(&self, unit: UnitId) -> Sap {
        let ability = self.encounter.scenario().rules().unit(unit).class.actions().iter().nth(1);
        Sap::new(agent(unit), self.action(unit, ability.unwrap_or(Action::Move), Aim::None))
    }

    /// A hint of a moment: all that was seen, and what the character was doing.
    pub fn capture(&self, unit: UnitId, poses: &[Pose]) -> Sap {
        let (mut sap, pose) = (self.blank(unit), &poses[unit.index()]);
        draw(self.encounter, &poses.iter().map(Mark::of).collect::<Vec<_>>(), &mut sap.situation);
        if let Some(order) = pose.cast.or(pose.landed).map(|cast| cast.order) {
            let target = order.target.filter(|_| !self.targets(order.action).is_empty());
            let aim =
                target.map_or(Aim::Point([order.point.x, order.point.y, 0.0]), |unit| Aim::On(agent(unit).into()));
            sap.action = self.action(unit, order.action, aim);
        }
        sap
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Alive,
    Dead,
}

/// A goal as markers. Health is a least for the party, and a most for enemies.
#[derive(Clone, Debug, PartialEq)]
pub struct GoalSketch {
    pub marks: Vec<Mark>,
    pub fates: Vec<Option<Fate>>,
    /// Metres from its marker within which a unit counts as there.
    pub reach: f32,
}

impl GoalSketch {
    pub fn new(encounter: &Encounter, goal: &Goal) -> Self {
        let rules = encounter.scenario().rules();
        let mut sketch = Self { marks: Vec::new(), fates: Vec::new(), reach: 3.0 };
        for (unit, (id, slot)) in rules.ids().zip(encounter.roster().agents()) {
            let is_me = |who| [Who::Agent(id), Who::Side(slot.side), Who::Class(slot.class)].contains(&who);
            let is_party = rules.side(Side::Party).contains(unit);
            let (mut fate, mut values) = (None, Vec::new());
            for &condition in &goal.conditions {
                match condition {
                    Condition::Alive(who) if is_me(who) => fate = Some(Fate::Alive),
                    Condition::Dead(who) if is_me(who) => fate = Some(Fate::Dead),
                    Condition::Between(who, feature, least, most) if is_me(who) => {
                        values.push((feature, Value::from(if is_party { least } else { most })));
                    }
                    Condition::Near(who, feature, value, tolerance) if is_me(who) => {
                        values.push((feature, value));
                        sketch.reach = if feature == encounter.features().position { tolerance } else { sketch.reach };
                    }
                    _ => {}
                }
            }
            sketch.fates.push(fate);
            sketch.marks.push(Mark::read(encounter, |feature| Some(values.iter().find(|set| set.0 == feature)?.1)));
        }
        sketch
    }

    pub fn goal(&self, encounter: &Encounter) -> Goal {
        let (rules, features, mut goal) = (encounter.scenario().rules(), encounter.features(), Goal::default());
        let condition = |fate, who| if fate == Fate::Alive { Condition::Alive(who) } else { Condition::Dead(who) };
        for (side, whole) in [(Side::Enemy, huddle::Side::Enemy), (Side::Party, huddle::Side::Party)] {
            let fates = rules.side(side).iter().map(|unit| (Who::Agent(agent(unit)), self.fates[unit.index()]));
            // Each condition counts alike, so a side of one fate is one condition, as in `Goal::victory`.
            let is_shared = |&fate: &Fate| fates.clone().all(|other| other.1 == Some(fate));
            match [Fate::Alive, Fate::Dead].into_iter().find(is_shared) {
                Some(fate) => goal.conditions.push(condition(fate, Who::Side(whole))),
                None => goal.conditions.extend(fates.filter_map(|(who, fate)| Some(condition(fate?, who)))),
            }
            for unit in rules.side(side).iter() {
                let (who, values) = (Who::Agent(agent(unit)), self.marks[unit.index()].values(encounter));
                goal.conditions.extend(values.into_iter().filter_map(|(feature, value)| {
                    Some(match (feature == features.health, side) {
                        (true, Side::Party) => Condition::Between(who, feature, value?.number(), 100.0),
                        (true, Side::Enemy) => Condition::Between(who, feature, 0.0, value?.number()),
                        _ if feature == features.position => Condition::Near(who, feature, value?, self.reach),
                        _ => Condition::Near(who, feature, value?, 0.0),
                    })
                }));
            }
        }
        goal
    }
}
