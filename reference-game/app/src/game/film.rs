//! Frames turned into what is drawn. A live fight, a replay and a preview all come this way, so
//! the screen never shows more than the library is told.

use dungeon::coach::Encounter;
use dungeon::{Action, Cast, Colour, Colours, Order, Point, UnitId, UnitRules};
use huddle::{Frame, Status};

use super::agent;

/// How one unit looks at one step.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub status: Status,
    pub at: Point,
    pub hit_points: f32,
    /// Percent.
    pub health: f32,
    pub colours: Option<Colours>,
    pub cast: Option<Cast>,
    /// The cast that ended in this step.
    pub landed: Option<Cast>,
    pub target: Option<UnitId>,
    /// Ticks left, by action.
    pub cooldowns: [u32; Action::ALL.len()],
    /// Sword Attacks to go, the blow included; 0 without a Buff.
    swings_to_blow: u8,
}

impl Pose {
    const ABSENT: Self = Self {
        status: Status::Absent,
        at: Point::new(0.0, 0.0),
        hit_points: 0.0,
        health: 0.0,
        colours: None,
        cast: None,
        landed: None,
        target: None,
        cooldowns: [0; Action::ALL.len()],
        swings_to_blow: 0,
    };

    pub fn is_alive(&self) -> bool {
        matches!(self.status, Status::Ready | Status::Busy)
    }

    pub fn is_visible(&self) -> bool {
        self.is_alive() || self.status == Status::Dead
    }

    /// Moves its timers on by one step, in which it may have begun an order.
    fn tick(&mut self, rules: &UnitRules, began: Option<Order>) {
        if let Some(order) = began {
            let (ability, is_blow) =
                (rules.ability(order.action), order.action == Action::Sword && self.swings_to_blow == 1);
            let length = if is_blow { rules.ability(Action::Buff).duration } else { ability.cast };
            self.cast = Some(Cast { order, elapsed: 0, length, is_blow });
            self.cooldowns[order.action as usize] = ability.cooldown;
            self.target = if order.action == Action::Buff { self.target } else { order.target };
        }
        self.cooldowns = self.cooldowns.map(|ticks| ticks.saturating_sub(1));
        self.cast = self.cast.map(|cast| Cast { elapsed: cast.elapsed + 1, ..cast });
        self.landed = self.cast.take_if(|_| self.status != Status::Busy).filter(|cast| cast.elapsed >= cast.length);
        self.swings_to_blow = match self.landed.map(|cast| cast.order.action) {
            Some(Action::Buff) => 2,
            Some(Action::Sword) => self.swings_to_blow.saturating_sub(1),
            _ => self.swings_to_blow,
        };
    }
}

/// Every unit's pose at every step. It has at least one step.
#[derive(Clone, Debug)]
pub struct Film {
    /// The fight's tick at step 0.
    pub first_tick: usize,
    steps: Vec<Vec<Pose>>,
}

impl Film {
    pub fn new(encounter: &Encounter, first: &Frame) -> Self {
        let nobody = vec![Pose::ABSENT; encounter.roster().slots().len()];
        Self { first_tick: 0, steps: vec![poses_after(encounter, &nobody, first)] }
    }

    /// A film that opens on this one's last step.
    pub fn sequel(&self) -> Self {
        Self { first_tick: self.first_tick + self.last_step(), steps: vec![self.now().to_vec()] }
    }

    pub fn push(&mut self, encounter: &Encounter, frame: &Frame) {
        self.steps.push(poses_after(encounter, self.now(), frame));
    }

    pub fn last_step(&self) -> usize {
        self.steps.len() - 1
    }

    /// The poses of a step, or of the last one if that is past the end.
    pub fn at(&self, step: usize) -> &[Pose] {
        &self.steps[step.min(self.last_step())]
    }

    pub fn now(&self) -> &[Pose] {
        self.at(self.last_step())
    }
}

fn poses_after(encounter: &Encounter, before: &[Pose], frame: &Frame) -> Vec<Pose> {
    let (rules, features) = (encounter.scenario().rules(), encounter.features());
    let is_alive = |unit: UnitId| matches!(frame.status(agent(unit)), Status::Ready | Status::Busy);
    let pose = |unit: UnitId| {
        let value = |feature| frame.value(Some(agent(unit)), feature);
        let number = |feature| value(feature).map_or(0.0, huddle::Value::number);
        let colour = |feature| Colour::ALL.get(value(feature)?.number() as usize).copied();
        let mut pose = Pose {
            status: frame.status(agent(unit)),
            at: value(features.position).map_or(rules.unit(unit).start, |at| super::point(at.point())),
            hit_points: number(features.hit_points),
            health: number(features.health),
            colours: colour(features.body).zip(colour(features.sword)).map(|(body, sword)| Colours { body, sword }),
            ..before[unit.index()]
        };
        pose.tick(rules.unit(unit), frame.began(agent(unit)).and_then(|order| super::order(encounter, order)));
        pose.target = pose.target.filter(|&target| is_alive(unit) && is_alive(target));
        pose
    };
    rules.ids().map(pose).collect()
}
