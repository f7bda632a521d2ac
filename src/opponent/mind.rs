//! How a modelled enemy decides: first whom to go for, then what to do.

use std::sync::Arc;

use super::habits::{Context, Habits};
use super::ranking::Ranking;
use super::{Familiarity, Fight, ModelOptions, OpponentModel, THEORIES};
use crate::error::{Result, bytes_of, error};
use crate::nearest::{Cursor, Index, Metric, Part};
use crate::sap::Action;
use crate::world::{
    ActionId, AgentId, Among, ClassId, Encoder, FrameData, History, Order, Perception, RosterData, Targeting,
};

/// Hesitation of this many steps or more counts as the same.
pub(super) const PATIENCE: u32 = 16;

/// A situation is unfamiliar when the nearest observed one is farther than this share of the
/// similarity's total weight.
const FAMILIAR: f32 = 0.1;

/// How the enemies of one class and similarity see a perception.
#[derive(Debug)]
pub(super) struct Outlook {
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

impl Outlook {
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

/// One set of observed SAPs.
#[derive(Debug)]
pub(super) struct Mind {
    pub outlook: usize,
    pub index: Index,
    pub actions: Vec<Action>,
    /// By row. Rows of one tag are legal or illegal together, as a rule.
    pub tags: Vec<u8>,
    pub habits: Habits,
}

impl Mind {
    pub fn memory(&self) -> usize {
        self.index.memory() + bytes_of(&self.actions) + bytes_of(&self.tags)
    }
}

/// A model with one fight's search caches.
#[derive(Clone, Debug)]
pub(crate) struct Opponents {
    model: OpponentModel,
    cursors: Vec<Option<Cursor>>,
    query: Vec<f32>,
    theory: usize,
    /// Whether `unfamiliar` is wanted, which takes a search even where a habit decides.
    counts_unfamiliar: bool,
    /// Decisions made since these were last zeroed, and how many of them were far from anything seen.
    decisions: u32,
    unfamiliar: u32,
}

impl Opponents {
    pub fn new(model: &OpponentModel) -> Self {
        let cursors = model.0.mind_of.iter().map(|mind| mind.map(|mind| model.0.minds[mind].index.cursor())).collect();
        let axes = model.0.outlooks.iter().map(|outlook| outlook.metric.axes()).max().unwrap_or(0);
        Self {
            model: model.clone(),
            cursors,
            query: vec![0.0; axes],
            theory: 0,
            counts_unfamiliar: false,
            decisions: 0,
            unfamiliar: 0,
        }
    }

    /// Begins a fight.
    pub fn start(&mut self, fight: Fight) {
        self.theory = fight.theory;
        self.counts_unfamiliar = fight.counts_unfamiliar;
        self.decisions = 0;
        self.unfamiliar = 0;
    }

    pub fn familiarity(&self) -> Familiarity {
        Familiarity { decisions: self.decisions, unfamiliar: self.unfamiliar }
    }

    /// The order of a ready agent.
    pub fn decide(&mut self, state: &FrameData, history: &History, agent: AgentId) -> Option<Order> {
        self.decide_after(state, history, agent, history.agents[agent.index()].waited)
    }

    /// The order of a ready agent that has hesitated for `waited` steps.
    pub(super) fn decide_after(
        &mut self,
        state: &FrameData,
        history: &History,
        agent: AgentId,
        waited: u32,
    ) -> Option<Order> {
        let model = &*self.model.0;
        self.decisions += 1;
        let (Some(mind), Some(cursor)) = (model.mind_of[agent.index()], &mut self.cursors[agent.index()]) else {
            self.unfamiliar += 1;
            return None;
        };
        let mind = &model.minds[mind];
        let outlook = &model.outlooks[mind.outlook];
        let perception = outlook.perception(&model.roster.0, state, history, agent, self.theory);
        let context = outlook.context(&perception, history);
        let habit = context.and_then(|context| perception.order(mind.habits.of(context)?));
        if let Some(order) = habit.filter(|_| !self.counts_unfamiliar) {
            return order;
        }
        let query = &mut self.query[..outlook.metric.axes()];
        outlook.project(&perception, context, waited, query);
        let mut allowed = u64::MAX;
        loop {
            let found = mind.index.nearest(query, allowed, cursor)?;
            if allowed == u64::MAX {
                self.unfamiliar += u32::from(found.distance > FAMILIAR * outlook.encoder.total_weight);
            }
            match habit.or_else(|| perception.order(&mind.actions[found.row as usize])) {
                Some(order) => return order,
                None if model.options.nearest_legal => allowed &= !(1 << mind.tags[found.row as usize]),
                None => return None,
            }
        }
    }

    pub fn memory(&self) -> usize {
        self.cursors.iter().flatten().map(Cursor::memory).sum::<usize>() + bytes_of(&self.query)
    }
}
