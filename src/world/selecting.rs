//! Finding a selector's group in a frame, and the first of it: by a scan, or in a large fight from the muster.

use crate::world::{
    AgentId, Among, Anchor, FeatureId, Muster, Part, Perception, Point, Range, Rank, Selector, UNSEEN, Value,
};

impl Perception<'_> {
    /// In a large fight nearly every decision asks for the nearest enemy, and most ask more than once.
    #[inline]
    pub fn with_nearest_enemy(self) -> Self {
        let Some((muster, here)) = self.muster.and_then(|muster| Some((muster, self.position(self.me)?))) else {
            return self;
        };
        Self { nearest_enemy: muster.nearest(self.part(Among::Enemies, None), here, f32::MAX, |_| true), ..self }
    }

    /// The agents of a selector's group.
    pub fn members(&self, selector: &Selector) -> impl Iterator<Item = AgentId> + Clone {
        self.active(selector.among).filter(move |&agent| self.passes_filters(selector, agent))
    }

    pub fn is_member(&self, selector: &Selector, agent: AgentId) -> bool {
        self.has_status_of(agent, selector.among)
            && self.is_among(agent, selector.among)
            && self.passes_filters(selector, agent)
    }

    #[inline]
    fn passes_filters(&self, selector: &Selector, agent: AgentId) -> bool {
        let is_within = |reach: f32| {
            self.squared_distance_from(selector.from, agent).is_some_and(|squared| squared <= reach * reach)
        };
        selector.class.is_none_or(|class| class == self.roster.slots[agent.index()].class)
            && self.has(agent, selector.having)
            && selector.within.is_none_or(is_within)
    }

    #[inline]
    fn has(&self, agent: AgentId, having: Option<(FeatureId, Range)>) -> bool {
        having.is_none_or(|(feature, range)| self.number(agent, feature).is_some_and(|number| range.contains(number)))
    }

    /// The muster, if there is one and the group is of the living, with the selector's part of it.
    #[inline]
    fn mustered(&self, selector: &Selector) -> Option<(&Muster, Part)> {
        let muster = self.muster.filter(|_| !selector.among.is_fallen())?;
        Some((muster, self.part(selector.among, selector.class)))
    }

    /// Whether one of the selector's part of the muster is in its group, but for how far away it is.
    #[inline]
    fn fits(&self, selector: &Selector, agent: AgentId) -> bool {
        (agent != self.me || selector.among == Among::Team) && self.has(agent, selector.having)
    }

    #[inline]
    pub fn count_members(&self, selector: &Selector) -> usize {
        match (self.mustered(selector), selector.within, selector.having) {
            (Some((muster, part)), Some(reach), _) => {
                let mut count = 0;
                if let Some(from) = self.anchor_position(selector.from) {
                    let add = |agent, _, _: &mut f32| count += usize::from(self.fits(selector, agent));
                    muster.around(part, from, reach * reach, add);
                }
                count
            }
            (Some((muster, part)), None, None) => {
                muster.count(part) - usize::from(selector.among != Among::Team && muster.includes(part, self.me))
            }
            _ => self.members(selector).count(),
        }
    }

    /// The mean position of a selector's group.
    pub fn middle(&self, selector: &Selector) -> Option<Point> {
        let is_whole_side = matches!(selector.among, Among::Enemies | Among::Team)
            && (selector.class, selector.within, selector.having) == (None, None, None);
        if let Some((muster, part)) = self.mustered(selector).filter(|_| is_whole_side) {
            return muster.centre(part);
        }
        let positions = self.members(selector).filter_map(|agent| self.position(agent));
        let add =
            |(sum, count): (Point, f32), at: Point| (std::array::from_fn(|axis| sum[axis] + at[axis]), count + 1.0);
        let (sum, count) = positions.fold(([0.0; 3], 0.0), add);
        (count > 0.0).then(|| sum.map(|total| total / count))
    }

    /// Where the first of a selector's other members stands that is within `radius` of a point.
    pub fn first_around(&self, selector: &Selector, point: Point, radius: f32) -> Option<Point> {
        let Some((muster, part)) = self.mustered(selector) else {
            let others = self.members(selector).filter(|&agent| agent != self.me);
            let mut positions = others.filter_map(|agent| self.position(agent));
            return positions.find(|&position| Value::squared_distance(point, position) <= radius * radius);
        };
        let mut first = None;
        muster.around(part, point, radius * radius, |agent, _, _| {
            if agent != self.me && first.is_none_or(|first| agent < first) && self.passes_filters(selector, agent) {
                first = Some(agent);
            }
        });
        self.position(first?)
    }

    /// What a rank orders agents by: the lowest comes first.
    #[inline]
    pub fn key(&self, rank: Rank, agent: AgentId) -> Option<f32> {
        match rank {
            Rank::Nearest => self.squared_distance(agent),
            Rank::Farthest => self.squared_distance(agent).map(|key| -key),
            Rank::Lowest(feature) => self.number(agent, feature),
            Rank::Highest(feature) => self.number(agent, feature).map(|key| -key),
            Rank::Any => Some(0.0),
        }
    }

    /// As [`key`](Self::key), with distances from the selector's anchor.
    pub fn selector_key(&self, selector: &Selector, agent: AgentId) -> Option<f32> {
        match selector.rank {
            _ if selector.from == Anchor::Me => self.key(selector.rank, agent),
            Rank::Nearest if self.resolve_anchor(selector.from) == Some(agent) => None,
            Rank::Nearest => self.squared_distance_from(selector.from, agent),
            Rank::Farthest => self.squared_distance_from(selector.from, agent).map(|key| -key),
            rank => self.key(rank, agent),
        }
    }

    fn anchor_position(&self, anchor: Anchor) -> Option<Point> {
        self.position(self.resolve_anchor(anchor)?)
    }

    fn squared_distance_from(&self, anchor: Anchor, agent: AgentId) -> Option<f32> {
        Some(Value::squared_distance(self.anchor_position(anchor)?, self.position(agent)?))
    }

    /// The first by rank of the members that are `accepted`.
    #[inline(never)]
    pub fn select(&self, selector: &Selector, accepted: impl Fn(AgentId) -> bool) -> Option<AgentId> {
        if let Some((muster, part)) = self.mustered(selector)
            && let Some(answer) = self.select_from_muster(muster, part, selector, &accepted)
        {
            return answer;
        }
        let is_plain = selector.having.is_none()
            && selector.from == Anchor::Me
            && matches!(selector.among, Among::Enemies | Among::Allies | Among::Team | Among::Others)
            && self.roster.layout.side.is_none();
        match selector.rank {
            Rank::Nearest if is_plain => self.least::<true>(selector, |_, squared| squared, accepted),
            Rank::Farthest if is_plain => self.least::<true>(selector, |_, squared| -squared, accepted),
            Rank::Lowest(feature) | Rank::Highest(feature) if is_plain => {
                let sign = if matches!(selector.rank, Rank::Lowest(_)) { 1.0 } else { -1.0 };
                let offset = usize::from(self.roster.layout.columns[feature.index()].offset);
                let key = |row: usize, _| match self.state.values[row + offset] {
                    UNSEEN => f32::INFINITY,
                    number => sign * number,
                };
                if selector.within.is_some() {
                    self.least::<true>(selector, key, accepted)
                } else {
                    self.least::<false>(selector, key, accepted)
                }
            }
            _ => self.select_among_members(selector, &accepted),
        }
    }

    /// `None` if it takes a scan.
    #[inline(never)]
    fn select_from_muster(
        &self,
        muster: &Muster,
        part: Part,
        selector: &Selector,
        accepted: &dyn Fn(AgentId) -> bool,
    ) -> Option<Option<AgentId>> {
        let fits = |agent| self.fits(selector, agent) && accepted(agent);
        if selector.rank != Rank::Nearest && selector.within.is_none() {
            let offset = |feature: FeatureId| usize::from(self.roster.layout.columns[feature.index()].offset);
            let first = match selector.rank {
                Rank::Lowest(feature) => muster.extreme(part, offset(feature), false),
                Rank::Highest(feature) => muster.extreme(part, offset(feature), true),
                Rank::Any => muster.first(part),
                _ => return None,
            };
            return first.is_none_or(fits).then_some(first);
        }
        let Some(from) = self.anchor_position(selector.from) else { return Some(None) };
        let reach = selector.within.map_or(f32::MAX, |reach| reach * reach);
        if let Some(enemy) =
            self.nearest_enemy.filter(|_| (selector.among, selector.from) == (Among::Enemies, Anchor::Me))
        {
            if self.squared_distance(enemy).is_some_and(|squared| squared > reach) {
                return Some(None);
            }
            let is_of_class = selector.class.is_none_or(|class| class == self.roster.slots[enemy.index()].class);
            if selector.rank == Rank::Nearest && is_of_class && fits(enemy) {
                return Some(Some(enemy));
            }
        }
        if selector.rank == Rank::Nearest {
            let anchor = self.resolve_anchor(selector.from).filter(|_| selector.from != Anchor::Me);
            return Some(muster.nearest(part, from, reach, |agent| Some(agent) != anchor && fits(agent)));
        }
        let mut best = None;
        muster.around(part, from, reach, |agent, _, _| {
            let Some(key) = self.selector_key(selector, agent) else { return };
            if best.is_none_or(|best| (key, agent) < best) && fits(agent) {
                best = Some((key, agent));
            }
        });
        Some(best.map(|(_, agent)| agent))
    }

    #[inline(never)]
    fn select_among_members(&self, selector: &Selector, accepted: &dyn Fn(AgentId) -> bool) -> Option<AgentId> {
        let members = self.members(selector).filter(|&agent| accepted(agent));
        let keyed = members.filter_map(|agent| Some((self.selector_key(selector, agent)?, agent)));
        keyed.reduce(|best, next| if next.0 < best.0 { next } else { best }).map(|(_, agent)| agent)
    }

    /// The candidate with the least key, which is given its row and, if `SPATIAL`, its squared
    /// distance. Every agent runs this over every other, so it reads the frame directly.
    #[inline(always)]
    fn least<const SPATIAL: bool>(
        &self,
        selector: &Selector,
        key: impl Fn(usize, f32) -> f32,
        accepted: impl Fn(AgentId) -> bool,
    ) -> Option<AgentId> {
        let layout = &self.roster.layout;
        let values = &self.state.values;
        let here = if SPATIAL { self.position(self.me)? } else { [0.0; 3] };
        let place = usize::from(layout.place.offset);
        let is_flat = layout.place.width == 2;
        // The distance to an unseen place overflows, and so is out of any reach.
        let reach = selector.within.map_or(f32::MAX, |reach| (reach * reach).min(f32::MAX));
        let left_out = (selector.among != Among::Team).then_some(self.me);
        let mut least_key = f32::INFINITY;
        let mut best = None;
        for &agent in self.roster.candidates(self.me, selector.among) {
            let row = layout.row(agent);
            let mut squared = 0.0;
            if SPATIAL {
                let x = values[row + place] - here[0];
                let y = values[row + place + 1] - here[1];
                let z = if is_flat { 0.0 } else { values[row + place + 2] - here[2] };
                squared = x * x + y * y + z * z;
            }
            let key = key(row, squared);
            if (key < least_key) & (squared <= reach)
                && self.state.status(agent).is_active()
                && Some(agent) != left_out
                && selector.class.is_none_or(|class| class == self.roster.slots[agent.index()].class)
                && accepted(agent)
            {
                least_key = key;
                best = Some(agent);
            }
        }
        best
    }
}
