//! What a player with a stopwatch would know of one fight: who did what when, and how everyone moves.

use super::crowd::Crowd;
use crate::error::bytes_of;
use crate::world::{
    ActionId, AgentId, Among, History, LARGEST_SCANNED, Order, Perception, Point, RosterData, Scene, Selector, Side,
    Status, Targeting, Value,
};

/// A step of the fight, if the thing has happened at all.
pub(super) type When = Option<u32>;

/// The uses of one action kind, by one agent or by one side.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Uses {
    pub last: When,
    pub count: u32,
    /// The user's health at the last.
    pub health: Option<f32>,
    pub victim: Option<AgentId>,
}

/// What an order was taken to mean. Frames do not say: learning infers it, and a modelled enemy knows its own.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Intent {
    /// The enemy that it fights.
    pub focus: Option<AgentId>,
    /// The last order's kind, and its way of aiming.
    pub behaviour: Option<u16>,
    /// The point that its formula then gave, before any scatter.
    pub aimed_at: Option<Point>,
    /// The known place that it last set out for, and the one before.
    pub place: Option<u8>,
    pub place_before: Option<u8>,
}

impl Intent {
    pub fn set_out_for(&mut self, place: u8) {
        if self.place != Some(place) {
            self.place_before = self.place.replace(place);
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Track {
    is_present: bool,
    pub appeared: u32,
    /// Where it was first seen, and where it is if it is seen now.
    pub home: Option<Point>,
    pub position: Option<Point>,
    /// By the step.
    pub velocity: Point,
    pub moved: u32,
    pub first_health: Option<f32>,
    pub health: Option<f32>,
    pub hurt: When,
    pub attacker: Option<AgentId>,
    pub order: Option<Order>,
    pub ordered: When,
    /// Its last action that was neither a move nor its usual attack.
    pub ability: Option<ActionId>,
    pub used_ability: When,
    /// When it last had an enemy in its line of sight and where that stood, and when it last had none.
    pub sighted: When,
    pub last_sighting: Option<Point>,
    pub saw_nobody: u32,
    pub intent: Intent,
}

#[derive(Clone, Debug)]
pub(super) struct Tracker {
    pub now: u32,
    pub hostile_since: When,
    /// When any enemy last had the party in its line of sight.
    pub sighted: When,
    /// When a flag or a category of the world last changed.
    pub world_changed: When,
    tracks: Vec<Track>,
    /// In a fight that has a muster.
    pub crowd: Option<Crowd>,
    /// By agent and then by its class's kinds, `stride` apart.
    own_uses: Vec<Uses>,
    stride: usize,
    /// By action kind: the party's, and everyone else's.
    side_uses: Vec<[Uses; 2]>,
    /// The place of each of the world's flags and categories in a frame, with its last value.
    world: Vec<(usize, f32)>,
    /// By class.
    usual_attacks: Vec<Option<ActionId>>,
    has_started: bool,
}

impl Tracker {
    pub fn new(roster: &RosterData, usual_attacks: &[Option<ActionId>]) -> Self {
        let schema = &roster.schema;
        let stride = schema.classes().iter().map(|class| class.actions.len()).max().unwrap_or(0);
        let features = schema.features().iter().zip(&roster.layout.columns);
        let states = features.filter(|(feature, _)| feature.of_world && feature.kind.is_discrete());
        Self {
            now: 0,
            hostile_since: None,
            sighted: None,
            world_changed: None,
            tracks: vec![Track::default(); roster.slots.len()],
            crowd: (roster.slots.len() > LARGEST_SCANNED).then(|| Crowd::new(roster)),
            own_uses: vec![Uses::default(); roster.slots.len() * stride],
            stride,
            side_uses: vec![Default::default(); schema.actions().len()],
            world: states.map(|(_, column)| (usize::from(column.offset), 0.0)).collect(),
            usual_attacks: usual_attacks.to_vec(),
            has_started: false,
        }
    }

    pub fn clear(&mut self) {
        self.hostile_since = None;
        self.sighted = None;
        self.world_changed = None;
        self.tracks.fill(Track::default());
        self.side_uses.fill(Default::default());
        self.crowd.iter_mut().for_each(Crowd::clear);
        self.has_started = false;
    }

    #[inline]
    pub fn track(&self, agent: AgentId) -> &Track {
        &self.tracks[agent.index()]
    }

    #[inline]
    pub fn set_intent(&mut self, agent: AgentId, intent: Intent) {
        let before = std::mem::replace(&mut self.tracks[agent.index()].intent, intent);
        if let Some(crowd) = &mut self.crowd {
            crowd.refocus(agent, before.focus, intent.focus);
        }
    }

    /// `bit` is the kind's place in the agent's class.
    #[inline]
    pub fn own_uses(&self, agent: AgentId, bit: u8) -> &Uses {
        &self.own_uses[agent.index() * self.stride + usize::from(bit)]
    }

    #[inline]
    pub fn side_uses(&self, action: ActionId, by_party: bool) -> &Uses {
        &self.side_uses[action.index()][usize::from(!by_party)]
    }

    /// Takes in the next step.
    pub fn watch(&mut self, scene: Scene<'_>) {
        let Scene { roster, state, history, muster } = scene;
        self.now = history.step;
        if history.hostile {
            self.hostile_since.get_or_insert(self.now);
        }
        for (place, last) in &mut self.world {
            let value = state.values[*place];
            if std::mem::replace(last, value) != value && self.has_started {
                self.world_changed = Some(self.now);
            }
        }
        for index in 0..state.agents.len() {
            self.follow(&Perception::new(roster, state, AgentId::new(index), None));
        }
        if !self.has_started && self.now > 1 {
            self.recall(roster, history);
        }
        for (index, agent) in state.agents.iter().enumerate() {
            let perception = Perception { muster, ..Perception::new(roster, state, AgentId::new(index), None) };
            if let Some(order) = agent.began.filter(|_| agent.status.is_visible()) {
                self.note_order(&perception, order);
            }
            if agent.status == Status::Ready && perception.side(perception.me) != Side::Party {
                self.look_around(&perception);
            }
        }
        if let Some(crowd) = &mut self.crowd {
            crowd.watch(scene, &self.tracks);
        }
        self.has_started = true;
    }

    /// A huddle entered in mid-fight knows who fights whom, and when each action was last used.
    #[cold]
    fn recall(&mut self, roster: &RosterData, history: &History) {
        for (index, (track, slot)) in self.tracks.iter_mut().zip(&roster.slots).enumerate() {
            track.appeared = 1;
            track.intent.focus = history.target(AgentId::new(index));
            let actions = &roster.schema.classes()[slot.class.index()].actions;
            for (bit, (&action, &step)) in actions.iter().zip(&history.began_at[index]).enumerate() {
                // One that begins in this very frame is about to be noted.
                if step == 0 || step == self.now {
                    continue;
                }
                self.own_uses[index * self.stride + bit] =
                    Uses { last: Some(step), count: 1, health: track.health, victim: None };
                let side = &mut self.side_uses[action.index()][usize::from(slot.side != Side::Party)];
                side.last = side.last.max(Some(step));
                let is_usual = self.usual_attacks.get(slot.class.index()) == Some(&Some(action));
                if !is_usual && !roster.schema.is_move(action) && track.used_ability < Some(step) {
                    track.ability = Some(action);
                    track.used_ability = Some(step);
                }
            }
        }
    }

    #[inline]
    fn follow(&mut self, perception: &Perception<'_>) {
        let me = perception.me;
        let status = perception.state.status(me);
        let track = &mut self.tracks[me.index()];
        if matches!(status, Status::Absent | Status::Dead) {
            track.is_present = false;
            track.position = None;
            return;
        }
        if !track.is_present {
            let now = self.now;
            *track = Track { is_present: true, appeared: now, moved: now, saw_nobody: now, ..Track::default() };
            self.own_uses[me.index() * self.stride..][..self.stride].fill(Uses::default());
        }
        let position = perception.position(me);
        track.velocity = track.position.zip(position).map_or([0.0; 3], |(from, to)| Value::offset(from, to));
        if position != track.position {
            track.moved = self.now;
        }
        track.position = position;
        track.home = track.home.or(position);
        if let Some(health) = perception.roster.layout.health.and_then(|health| perception.number(me, health)) {
            if track.health.is_some_and(|before| health < before) {
                track.hurt = Some(self.now);
            }
            track.health = Some(health);
            track.first_health.get_or_insert(health);
        }
    }

    fn note_order(&mut self, perception: &Perception<'_>, order: Order) {
        let Perception { roster, me, .. } = *perception;
        let slot = &roster.slots[me.index()];
        let Some(bit) = roster.schema.bit(slot.class, order.action) else { return };
        let is_move = matches!(roster.schema.actions()[order.action.index()].targeting, Targeting::Move { .. });
        let track = &mut self.tracks[me.index()];
        track.order = Some(order);
        track.ordered = Some(self.now);
        if !is_move && self.usual_attacks.get(slot.class.index()) != Some(&Some(order.action)) {
            track.ability = Some(order.action);
            track.used_ability = Some(self.now);
        }
        let own = &mut self.own_uses[me.index() * self.stride + usize::from(bit)];
        let side = &mut self.side_uses[order.action.index()][usize::from(perception.side(me) != Side::Party)];
        for uses in [own, side] {
            let victim = order.target.or(uses.victim);
            *uses = Uses { last: Some(self.now), count: uses.count.saturating_add(1), health: track.health, victim };
        }
        if let Some(target) = order.target.filter(|&target| !is_move && perception.is_among(target, Among::Enemies)) {
            self.tracks[target.index()].attacker = Some(me);
        }
    }

    #[inline]
    fn look_around(&mut self, perception: &Perception<'_>) {
        let me = perception.me;
        let is_in_sight = |enemy| !perception.state.is_blocked(me, enemy);
        let seen = match perception.muster {
            Some(_) => perception.select(&Selector::any(Among::Enemies), is_in_sight),
            None => perception.active(Among::Enemies).find(|&enemy| is_in_sight(enemy)),
        };
        let position = seen.map(|enemy| self.tracks[enemy.index()].position);
        let track = &mut self.tracks[me.index()];
        match position {
            Some(position) => {
                self.sighted = Some(self.now);
                track.sighted = Some(self.now);
                track.last_sighting = position;
            }
            None => track.saw_nobody = self.now,
        }
    }

    pub fn memory(&self) -> usize {
        bytes_of(&self.tracks)
            + bytes_of(&self.own_uses)
            + bytes_of(&self.side_uses)
            + self.crowd.as_ref().map_or(0, Crowd::memory)
    }
}
