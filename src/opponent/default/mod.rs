//! The default model: an enemy first picks whom to go for, and then acts on the nearest observed SAP.

mod builder;
mod chain;
mod fit;
mod habits;
mod pooling;
mod ranking;
mod sampler;

use std::sync::Arc;

pub(super) use builder::Builder;

use self::habits::{Context, Habits};
use self::ranking::Ranking;
use super::interface::{Familiarity, Fight, Model, Play};
use super::observed::ObservedSaps;
use super::{Conflict, FAMILIAR, ModelOptions, PATIENCE, THEORIES};
use crate::error::{Result, bytes_of, error};
use crate::nearest::{Cursor, Metric, Part};
use crate::world::{
    ActionId, AgentId, Among, ClassId, Encoder, FrameData, History, Order, Perception, Roster, RosterData, Targeting,
};

/// How the enemies of one class and similarity see a perception.
#[derive(Debug)]
struct ClassModel {
    pub class: ClassId,
    pub encoder: Arc<Encoder>,
    pub metric: Metric,
    /// By theory.
    pub rankings: Vec<Ranking>,
    /// The kinds that the class was seen to use; their legality is part of the context.
    kinds: Vec<(u8, Targeting)>,
    options: ModelOptions,
    /// What each piece of context weighs: as much as the whole similarity, so that it comes first.
    context_weight: f32,
}

impl ClassModel {
    pub fn new(
        roster: &RosterData,
        class: ClassId,
        encoder: Arc<Encoder>,
        seen: &[ActionId],
        options: ModelOptions,
    ) -> Result<Self> {
        let kind =
            |&action| Some((roster.schema.bit(class, action)?, roster.schema.actions()[action.index()].targeting));
        let kinds: Vec<_> = seen.iter().filter_map(kind).collect();
        let context_weight = encoder.total_weight.max(1.0);
        let mut parts = encoder.metric.parts().to_vec();
        if options.context {
            parts.resize(parts.len() + kinds.len() + 2, Part { width: 1, cap: context_weight });
        }
        let metric = Metric::new(parts).ok_or_else(|| error!(Invalid, "the model's terms do not form a metric"))?;
        Ok(Self { class, encoder, metric, rankings: vec![Ranking::NEAREST; THEORIES], kinds, options, context_weight })
    }

    /// The perception in which the agent's target is whoever it would go for now.
    #[inline]
    pub fn perception<'a>(
        &self,
        roster: &'a RosterData,
        state: &'a FrameData,
        history: &History,
        me: AgentId,
        theory: usize,
    ) -> Perception<'a> {
        let perception = Perception {
            forget_dead: self.options.self_centred,
            ..Perception::new(roster, state, me, history.target(me))
        };
        if self.options.learned_targets {
            Perception { target: self.rankings[theory].choose(&perception, history), ..perception }
        } else {
            perception
        }
    }

    /// The perception's context, if the model has any.
    #[inline]
    pub fn context(&self, perception: &Perception<'_>, history: &History) -> Option<Context> {
        let mask = perception.state.agents[perception.me.index()].legal;
        let with = |flags, &(bit, targeting): &(u8, Targeting)| {
            flags << 1 | u64::from(mask >> bit & 1 == 1 && self.has_target(perception, targeting))
        };
        self.options.context.then(|| self.kinds.iter().rev().fold(0, with) << 1 | u64::from(history.hostile))
    }

    /// Writes the perception's coordinates.
    #[inline]
    pub fn project(&self, perception: &Perception<'_>, context: Option<Context>, waited: u32, point: &mut [f32]) {
        let (seen, rest) = point.split_at_mut(self.encoder.axes());
        self.encoder.read(perception, seen);
        self.encoder.scale(seen);
        let (Some(context), [hesitation, flags @ ..]) = (context, rest) else { return };
        *hesitation = self.context_weight * waited.min(PATIENCE) as f32 / PATIENCE as f32;
        for (bit, flag) in flags.iter_mut().enumerate() {
            *flag = if context >> bit & 1 == 1 { self.context_weight } else { 0.0 };
        }
    }

    #[inline]
    fn has_target(&self, perception: &Perception<'_>, targeting: Targeting) -> bool {
        match targeting {
            Targeting::Agent { among: Among::Enemies, range } | Targeting::Point { range }
                if self.options.learned_targets =>
            {
                perception.target.is_some_and(|target| perception.can_aim_at(target, range))
            }
            Targeting::Agent { among, range } => {
                perception.active(among).any(|target| perception.can_aim_at(target, range))
            }
            _ => true,
        }
    }
}

/// The observed SAPs of one enemy, or of several that act alike.
#[derive(Debug)]
struct ObservedSet {
    /// An index into the class models.
    class: usize,
    saps: ObservedSaps,
    habits: Habits,
}

#[derive(Debug)]
struct DefaultModel {
    roster: Roster,
    options: ModelOptions,
    /// One for each class and similarity.
    classes: Vec<ClassModel>,
    sets: Vec<ObservedSet>,
    /// By agent. An agent with no set idles.
    set_of: Vec<Option<usize>>,
    conflicts: Vec<Conflict>,
}

impl Model for DefaultModel {
    fn player(self: Arc<Self>) -> Box<dyn Play> {
        let axes = self.classes.iter().map(|class| class.metric.axes()).max().unwrap_or(0);
        Box::new(Player {
            cursors: self.set_of.iter().map(|set| set.map(|set| self.sets[set].saps.cursor())).collect(),
            query: vec![0.0; axes],
            fight: Fight::default(),
            familiarity: Familiarity::default(),
            model: self,
        })
    }

    fn observed_saps(&self) -> usize {
        self.sets.iter().map(|set| set.saps.len()).sum()
    }

    fn conflicts(&self) -> &[Conflict] {
        &self.conflicts
    }

    fn memory(&self) -> usize {
        self.sets.iter().map(|set| set.saps.memory()).sum()
    }
}

#[derive(Clone, Debug)]
struct Player {
    model: Arc<DefaultModel>,
    /// By agent.
    cursors: Vec<Option<Cursor>>,
    query: Vec<f32>,
    fight: Fight,
    familiarity: Familiarity,
}

impl Player {
    /// The order of a ready agent that has hesitated for `waited` steps.
    fn decide_after(&mut self, state: &FrameData, history: &History, agent: AgentId, waited: u32) -> Option<Order> {
        let model = &*self.model;
        self.familiarity.decisions += 1;
        let Some((set, cursor)) = model.set_of[agent.index()].zip(self.cursors[agent.index()].as_mut()) else {
            self.familiarity.unfamiliar += 1;
            return None;
        };
        let set = &model.sets[set];
        let class = &model.classes[set.class];
        let perception = class.perception(&model.roster.0, state, history, agent, self.fight.theory);
        let context = class.context(&perception, history);
        let habit = context.and_then(|context| perception.order(set.habits.of(context)?));
        if let Some(order) = habit.filter(|_| !self.fight.counts_unfamiliar) {
            return order;
        }
        let query = &mut self.query[..class.metric.axes()];
        class.project(&perception, context, waited, query);
        let nearest = set.saps.decide(&perception, query, cursor, model.options.nearest_legal);
        self.familiarity.unfamiliar += u32::from(nearest.distance > FAMILIAR * class.encoder.total_weight);
        habit.unwrap_or(nearest.order)
    }
}

impl Play for Player {
    fn start(&mut self, fight: Fight) {
        self.fight = fight;
        self.familiarity = Familiarity::default();
    }

    fn decide(&mut self, state: &FrameData, history: &History, agent: AgentId) -> Option<Order> {
        self.decide_after(state, history, agent, history.agents[agent.index()].waited)
    }

    fn decide_after_waiting(&mut self, state: &FrameData, history: &History, agent: AgentId) -> Option<Order> {
        self.decide_after(state, history, agent, PATIENCE)
    }

    fn familiarity(&self) -> Familiarity {
        self.familiarity
    }

    fn memory(&self) -> usize {
        self.cursors.iter().flatten().map(Cursor::memory).sum::<usize>() + bytes_of(&self.query)
    }

    fn boxed_clone(&self) -> Box<dyn Play> {
        Box::new(self.clone())
    }
}
