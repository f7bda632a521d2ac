//! How a modelled enemy decides: first whom to go for, then what to do.

use std::sync::Arc;

use super::habits::{Context, Habits};
use super::ranking::Ranking;
use super::{ModelOptions, OpponentModel, THEORIES};
use crate::error::{bytes_of, error};
use crate::frame::State;
use crate::history::History;
use crate::nearest::{Cursor, Index, Metric, Part};
use crate::roster::Cast;
use crate::scene::Scene;
use crate::similarity::Lens;
use crate::{Action, ActionId, AgentId, Among, ClassId, Order, Result, Targeting};

/// Hesitation of this many steps or more counts as the same.
pub(super) const PATIENCE: u32 = 16;

/// A situation is unfamiliar when the nearest observed one is farther than this share of the
/// similarity's total weight.
const FAMILIAR: f32 = 0.1;

/// How the enemies of one class and similarity see a scene.
#[derive(Debug)]
pub(super) struct Outlook {
    pub class: ClassId,
    pub lens: Arc<Lens>,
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
    pub fn new(cast: &Cast, class: ClassId, lens: Arc<Lens>, seen: &[ActionId], options: ModelOptions) -> Result<Self> {
        let kind = |&action| Some((cast.schema.bit(class, action)?, cast.schema.actions()[action.index()].targeting));
        let kinds: Vec<_> = seen.iter().filter_map(kind).collect();
        let context_weight = lens.total_weight.max(1.0);
        let mut parts = lens.metric.parts().to_vec();
        if options.context {
            parts.resize(parts.len() + kinds.len() + 2, Part { width: 1, cap: context_weight });
        }
        let metric = Metric::new(parts).ok_or_else(|| error!(Invalid, "the model's terms do not form a metric"))?;
        Ok(Self { class, lens, metric, rankings: vec![Ranking::NEAREST; THEORIES], kinds, options, context_weight })
    }

    /// The scene in which the agent's target is whoever it would go for now.
    #[inline]
    pub fn scene<'a>(
        &self,
        cast: &'a Cast,
        state: &'a State,
        history: &History,
        me: AgentId,
        theory: usize,
    ) -> Scene<'a> {
        let scene = Scene { forget_dead: self.options.self_centred, ..Scene::new(cast, state, me, history.target(me)) };
        if self.options.learned_targets {
            Scene { target: self.rankings[theory].choose(&scene, history), ..scene }
        } else {
            scene
        }
    }

    /// The scene's context, if the model has any.
    #[inline]
    pub fn context(&self, scene: &Scene<'_>, history: &History) -> Option<Context> {
        let mask = scene.state.agents[scene.me.index()].legal;
        let with = |flags, &(bit, targeting): &(u8, Targeting)| {
            flags << 1 | u64::from(mask >> bit & 1 == 1 && self.has_target(scene, targeting))
        };
        self.options.context.then(|| self.kinds.iter().rev().fold(0, with) << 1 | u64::from(history.hostile))
    }

    /// Writes the scene's coordinates.
    #[inline]
    pub fn project(&self, scene: &Scene<'_>, context: Option<Context>, waited: u32, point: &mut [f32]) {
        let (seen, rest) = point.split_at_mut(self.lens.axes());
        self.lens.read(scene, seen);
        self.lens.scale(seen);
        let (Some(context), [hesitation, flags @ ..]) = (context, rest) else { return };
        *hesitation = self.context_weight * waited.min(PATIENCE) as f32 / PATIENCE as f32;
        for (bit, flag) in flags.iter_mut().enumerate() {
            *flag = if context >> bit & 1 == 1 { self.context_weight } else { 0.0 };
        }
    }

    #[inline]
    fn has_target(&self, scene: &Scene<'_>, targeting: Targeting) -> bool {
        match targeting {
            Targeting::Agent { among: Among::Enemies, range } | Targeting::Point { range }
                if self.options.learned_targets =>
            {
                scene.target.is_some_and(|target| scene.can_aim_at(target, range))
            }
            Targeting::Agent { among, range } => scene.active(among).any(|target| scene.can_aim_at(target, range)),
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
    pub theory: usize,
    /// Whether `unfamiliar` is wanted, which takes a search even where a habit decides.
    pub counts_unfamiliar: bool,
    /// Decisions made since these were last zeroed, and how many of them were far from anything seen.
    pub decisions: u32,
    pub unfamiliar: u32,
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

    /// The order of a ready agent that has hesitated for `waited` steps.
    pub fn decide(&mut self, state: &State, history: &History, agent: AgentId, waited: u32) -> Option<Order> {
        let model = &*self.model.0;
        self.decisions += 1;
        let (Some(mind), Some(cursor)) = (model.mind_of[agent.index()], &mut self.cursors[agent.index()]) else {
            self.unfamiliar += 1;
            return None;
        };
        let mind = &model.minds[mind];
        let outlook = &model.outlooks[mind.outlook];
        let scene = outlook.scene(&model.roster.0, state, history, agent, self.theory);
        let context = outlook.context(&scene, history);
        let habit = context.and_then(|context| scene.order(mind.habits.of(context)?));
        if let Some(order) = habit.filter(|_| !self.counts_unfamiliar) {
            return order;
        }
        let query = &mut self.query[..outlook.metric.axes()];
        outlook.project(&scene, context, waited, query);
        let mut allowed = u64::MAX;
        loop {
            let found = mind.index.nearest(query, allowed, cursor)?;
            if allowed == u64::MAX {
                self.unfamiliar += u32::from(found.distance > FAMILIAR * outlook.lens.total_weight);
            }
            match habit.or_else(|| scene.order(&mind.actions[found.row as usize])) {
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
