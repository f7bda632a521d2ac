//! What the agents of a large fight would each have to scan a frame for, worked out once a step: who is in sight on
//! each side, how they lie along the front, and who has the least and the most of each feature.
//!
//! It only saves time. Every answer is the one that a scan of the roster gives.

use std::ops::Range;

use crate::error::bytes_of;
use crate::world::{AgentId, Among, ClassId, FrameData, Perception, Point, RosterData, Side, UNSEEN, Value};

/// Up to this many slots, scanning them is as quick.
pub(crate) const LARGEST_SCANNED: usize = 32;

const SIDES: [Side; 3] = [Side::Party, Side::Enemy, Side::Neutral];

/// The company of one who is dead or out of sight. It sorts last.
const NO_COMPANY: u16 = u16::MAX;

/// A lower bound on a squared distance is summed in another order than the distance, so it gives way a little.
const ROUNDING: f32 = 0.9999;

#[derive(Clone, Copy, Debug)]
struct Post {
    agent: AgentId,
    company: u16,
    position: Point,
    /// Its coordinate on its company's axis. One without a position sorts first.
    along: f32,
}

/// The living agents in sight that have one side and one class.
#[derive(Clone, Debug)]
struct Company {
    side: Side,
    class: ClassId,
    posts: Range<usize>,
    /// How many of the first posts have no position.
    unplaced: usize,
    first: Option<AgentId>,
    low: Point,
    high: Point,
    /// The axis that it is sorted along.
    axis: usize,
}

/// The first agent to have the extreme of one number. The highest is kept as the lowest of its negation.
#[derive(Clone, Copy, Debug)]
struct Extreme {
    key: f32,
    agent: Option<AgentId>,
}

impl Extreme {
    const NONE: Self = Self { key: f32::INFINITY, agent: None };

    #[inline]
    fn offer(&mut self, key: f32, agent: AgentId) {
        if key < self.key {
            *self = Self { key, agent: Some(agent) };
        }
    }
}

/// Whom a question is about.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    /// The side of the one who asks.
    pub side: Side,
    /// A group of the living. The one who asks is not left out of it.
    pub among: Among,
    pub class: Option<ClassId>,
}

#[derive(Clone, Debug)]
pub(crate) struct Muster {
    /// By company and then along its axis. The order is kept from step to step, so there is little to sort.
    posts: Vec<Post>,
    /// By slot: its place among the classes, and its company and position now.
    class_places: Vec<u16>,
    by_slot: Vec<(u16, Point)>,
    /// By side and then by class.
    companies: Vec<Company>,
    /// By company and then by an agent's numbers: the lowest and the highest.
    extremes: Vec<[Extreme; 2]>,
    stride: usize,
    /// By side: the sum of the positions, in the roster's order, and how many there are.
    sums: [(Point, f32); 3],
}

impl Muster {
    /// `None` for a roster that is as quick to scan.
    pub fn of(roster: &RosterData) -> Option<Self> {
        if roster.slots.len() <= LARGEST_SCANNED {
            return None;
        }
        let mut classes = Vec::new();
        let mut place_of = |class| {
            let known = classes.iter().position(|&known| known == class);
            classes.extend(known.is_none().then_some(class));
            known.unwrap_or(classes.len() - 1) as u16
        };
        let class_places = roster.slots.iter().map(|slot| place_of(slot.class)).collect();
        let company = |side, class| Company {
            side,
            class,
            posts: 0..0,
            unplaced: 0,
            first: None,
            low: [0.0; 3],
            high: [0.0; 3],
            axis: 0,
        };
        let post = |&agent| Post { agent, company: NO_COMPANY, position: [UNSEEN; 3], along: UNSEEN };
        Some(Self {
            posts: roster.everyone.iter().map(post).collect(),
            class_places,
            by_slot: vec![(NO_COMPANY, [UNSEEN; 3]); roster.slots.len()],
            companies: SIDES.iter().flat_map(|&side| classes.iter().map(move |&class| company(side, class))).collect(),
            extremes: vec![[Extreme::NONE; 2]; SIDES.len() * classes.len() * roster.layout.stride],
            stride: roster.layout.stride,
            sums: Default::default(),
        })
    }

    /// The most bytes in the part of a muster that does not grow with the slots alone.
    pub fn extremes_bytes(roster: &RosterData) -> usize {
        let slots = roster.slots.len();
        let classes = if slots > LARGEST_SCANNED { roster.schema.classes().len().min(slots) } else { 0 };
        SIDES.len() * classes * roster.layout.stride * size_of::<[Extreme; 2]>()
    }

    /// The muster, if there is one, once it has taken in a frame.
    #[inline]
    pub fn called<'a>(muster: &'a mut Option<Self>, roster: &RosterData, state: &FrameData) -> Option<&'a Self> {
        let muster = muster.as_mut()?;
        muster.call(roster, state);
        Some(muster)
    }

    fn call(&mut self, roster: &RosterData, state: &FrameData) {
        self.count_off(roster, state);
        let mut start = 0;
        for company in &mut self.companies {
            company.posts = start..start + company.posts.len();
            start = company.posts.end;
            let extent = Value::offset(company.low, company.high);
            // Changing the axis costs a whole sort, so the other has to be clearly longer.
            company.axis = (0..3).fold(company.axis, |best, axis| match extent[axis] > 1.5 * extent[best] {
                true => axis,
                false => best,
            });
        }
        for sorted in 0..self.posts.len() {
            let agent = self.posts[sorted].agent;
            let (company, position) = self.by_slot[agent.index()];
            let along = self.companies.get(usize::from(company)).map_or(UNSEEN, |company| position[company.axis]);
            let mut place = sorted;
            while place > 0 && (self.posts[place - 1].company, self.posts[place - 1].along) > (company, along) {
                self.posts[place] = self.posts[place - 1];
                place -= 1;
            }
            self.posts[place] = Post { agent, company, position, along };
        }
    }

    fn count_off(&mut self, roster: &RosterData, state: &FrameData) {
        for company in &mut self.companies {
            *company =
                Company { posts: 0..0, unplaced: 0, first: None, low: [f32::MAX; 3], high: [f32::MIN; 3], ..*company };
        }
        self.extremes.fill([Extreme::NONE; 2]);
        self.sums = Default::default();
        let classes = self.companies.len() / SIDES.len();
        for (&agent, entry) in roster.everyone.iter().zip(&mut self.by_slot) {
            if !state.status(agent).is_active() {
                entry.0 = NO_COMPANY;
                continue;
            }
            let side = roster.side(state, agent) as usize;
            let index = side * classes + usize::from(self.class_places[agent.index()]);
            let position = Perception::new(roster, state, agent, None).position(agent);
            *entry = (index as u16, position.unwrap_or([UNSEEN; 3]));
            let company = &mut self.companies[index];
            company.posts.end += 1;
            company.first.get_or_insert(agent);
            company.unplaced += usize::from(position.is_none());
            if let Some(position) = position {
                let (sum, count) = &mut self.sums[side];
                *count += 1.0;
                for (axis, coordinate) in position.into_iter().enumerate() {
                    sum[axis] += coordinate;
                    company.low[axis] = if coordinate < company.low[axis] { coordinate } else { company.low[axis] };
                    company.high[axis] = if coordinate > company.high[axis] { coordinate } else { company.high[axis] };
                }
            }
            let numbers = &state.values[roster.layout.row(agent)..][..self.stride];
            for ([lowest, highest], &number) in self.extremes[index * self.stride..].iter_mut().zip(numbers) {
                if number != UNSEEN {
                    lowest.offer(number, agent);
                    highest.offer(-number, agent);
                }
            }
        }
    }

    #[inline]
    fn companies(&self, part: Part) -> impl Iterator<Item = (usize, &Company)> {
        let classes = self.companies.len() / SIDES.len();
        let indices = match Self::only_side(part) {
            Some(side) => side as usize * classes..(side as usize + 1) * classes,
            None if part.among == Among::Others => 0..self.companies.len(),
            None => 0..0,
        };
        indices.clone().zip(&self.companies[indices]).filter(move |(_, company)| {
            !company.posts.is_empty() && part.class.is_none_or(|class| class == company.class)
        })
    }

    #[inline]
    fn only_side(part: Part) -> Option<Side> {
        match (part.among, part.side) {
            (Among::Enemies, Side::Party) => Some(Side::Enemy),
            (Among::Enemies, Side::Enemy) => Some(Side::Party),
            (Among::Allies | Among::Team, side) => Some(side),
            (Among::Neutrals, _) => Some(Side::Neutral),
            _ => None,
        }
    }

    pub fn count(&self, part: Part) -> usize {
        self.companies(part).map(|(_, company)| company.posts.len()).sum()
    }

    pub fn includes(&self, part: Part, agent: AgentId) -> bool {
        self.companies.get(usize::from(self.by_slot[agent.index()].0)).is_some_and(|company| {
            part.side.counts_among(company.side, part.among) && part.class.is_none_or(|class| class == company.class)
        })
    }

    pub fn has_unplaced(&self, part: Part) -> bool {
        self.companies(part).any(|(_, company)| company.unplaced > 0)
    }

    /// In no order that can be relied on.
    pub fn members(&self, part: Part) -> impl Iterator<Item = AgentId> {
        self.companies(part).flat_map(|(_, company)| &self.posts[company.posts.clone()]).map(|post| post.agent)
    }

    /// The one in the lowest slot.
    pub fn first(&self, part: Part) -> Option<AgentId> {
        self.companies(part).filter_map(|(_, company)| company.first).min()
    }

    /// The first to have the lowest, or the highest, of the number at an offset in an agent's row.
    pub fn extreme(&self, part: Part, offset: usize, is_highest: bool) -> Option<AgentId> {
        let extremes = self.companies(part).map(|(index, _)| self.extremes[index * self.stride + offset]);
        let keyed =
            extremes.filter_map(|pair| Some(pair[usize::from(is_highest)]).and_then(|it| Some((it.key, it.agent?))));
        keyed.reduce(|best, next| if next < best { next } else { best }).map(|(_, agent)| agent)
    }

    /// The mean position of a part, if it is one whole side and anyone on it has a position.
    pub fn centre(&self, part: Part) -> Option<Point> {
        let (sum, count) = self.sums[Self::only_side(part)? as usize];
        (count > 0.0).then(|| sum.map(|total| total / count))
    }

    /// Shows `visit` each member within a squared `reach` of a point, with its squared distance. They come in no order
    /// that can be relied on. It may shorten the reach as it goes.
    #[inline]
    pub fn around(&self, part: Part, point: Point, mut reach: f32, mut visit: impl FnMut(AgentId, f32, &mut f32)) {
        for (_, company) in self.companies(part) {
            let posts = &self.posts[company.posts.start + company.unplaced..company.posts.end];
            let mut gap: Point = std::array::from_fn(|axis| {
                (company.low[axis] - point[axis]).max(point[axis] - company.high[axis]).max(0.0)
            });
            if ROUNDING * Value::dot(gap, gap) > reach {
                continue;
            }
            gap[company.axis] = 0.0;
            let across = Value::dot(gap, gap);
            let start = point[company.axis];
            let split = posts.partition_point(|post| post.along < start);
            for (mut place, stride) in [(split, 1), (split.wrapping_sub(1), -1)] {
                while let Some(post) = posts.get(place) {
                    if ROUNDING * (across + (post.along - start) * (post.along - start)) > reach {
                        break;
                    }
                    let squared = Value::squared_distance(point, post.position);
                    if squared <= reach {
                        visit(post.agent, squared, &mut reach);
                    }
                    place = place.wrapping_add_signed(stride);
                }
            }
        }
    }

    /// The nearest member within a squared `reach` that is `accepted`. The lowest slot wins a tie.
    #[inline]
    pub fn nearest(&self, part: Part, point: Point, reach: f32, accepted: impl Fn(AgentId) -> bool) -> Option<AgentId> {
        if matches!(part.among, Among::Allies | Among::Team) {
            return self.nearest_accepted(part, point, reach, &accepted);
        }
        // Of another side the very nearest is nearly always accepted, and it is found without a branch on each.
        let mut least = u64::MAX;
        self.around(part, point, reach, |agent, squared, reach| {
            least = least.min(Self::sort_key(squared, agent));
            *reach = Self::from_sort_key(least).0;
        });
        let nearest = (least != u64::MAX).then(|| Self::from_sort_key(least).1);
        if nearest.is_none_or(&accepted) { nearest } else { self.nearest_accepted(part, point, reach, &accepted) }
    }

    fn nearest_accepted(
        &self,
        part: Part,
        point: Point,
        reach: f32,
        accepted: &dyn Fn(AgentId) -> bool,
    ) -> Option<AgentId> {
        let mut best = None;
        self.around(part, point, reach, |agent, squared, reach| {
            if (squared < *reach || best.is_none_or(|best| agent < best)) && accepted(agent) {
                best = Some(agent);
                *reach = squared;
            }
        });
        best
    }

    /// Sorts by distance and then by slot. A distance is never negative, so its bits sort as it does.
    #[inline]
    pub fn sort_key(squared: f32, agent: AgentId) -> u64 {
        u64::from(squared.to_bits()) << 32 | agent.index() as u64
    }

    #[inline]
    pub fn from_sort_key(key: u64) -> (f32, AgentId) {
        (f32::from_bits((key >> 32) as u32), AgentId::new(usize::from(key as u16)))
    }

    pub fn memory(&self) -> usize {
        let by_slot = bytes_of(&self.posts) + bytes_of(&self.class_places) + bytes_of(&self.by_slot);
        by_slot + bytes_of(&self.companies) + bytes_of(&self.extremes)
    }
}

#[cfg(test)]
mod tests {
    use crate::portable::Dice;
    use crate::world::*;

    const PLACE: FeatureId = FeatureId::new(0);
    const HEALTH: FeatureId = FeatureId::new(1);
    const SIDE: FeatureId = FeatureId::new(2);

    fn roster(dice: &mut Dice, has_depth: bool, changes_sides: bool) -> Roster {
        let mut schema = Schema::builder();
        let flat = FeatureKind::Position2([0.0; 2], [40.0; 2]);
        schema.feature("place", if has_depth { FeatureKind::Position3([0.0; 3], [40.0; 3]) } else { flat });
        schema.feature("health", FeatureKind::Scalar(0.0, 9.0));
        if changes_sides {
            schema.side_feature("side");
        }
        let features = &[PLACE, HEALTH, SIDE][..2 + usize::from(changes_sides)];
        let classes = [schema.class("a", features, &[]), schema.class("b", features, &[]), schema.class("c", &[], &[])];
        let mut roster = Roster::builder(&schema.build().unwrap());
        for slot in 0..LARGEST_SCANNED + 1 + dice.below(40) {
            let side = [Side::Party, Side::Enemy, Side::Enemy, Side::Neutral][dice.below(4)];
            roster.agent(slot.to_string(), classes[dice.below(7) / 3], side, Controller::Host);
        }
        roster.build().unwrap()
    }

    /// Whole numbers make many ties, and each frame is long in another direction.
    fn frame(dice: &mut Dice, roster: &Roster, has_depth: bool) -> Frame {
        let mut frame = Frame::new(roster);
        let extents = [0; 3].map(|_| 1 + dice.below(40));
        let grain = [1.0, 0.37][dice.below(2)];
        for (agent, slot) in roster.agents() {
            let status =
                [Status::Absent, Status::Dead, Status::Unseen, Status::Busy, Status::Ready][dice.below(9).min(4)];
            let mut writer = frame.agent(agent, status);
            let mut place = extents.map(|extent| grain * dice.below(extent) as f32);
            place[2] *= f32::from(has_depth);
            let values: [(FeatureId, Value); 3] =
                [(PLACE, place.into()), (HEALTH, (dice.below(9) as u8).into()), (SIDE, (dice.below(3) as u8).into())];
            for (feature, value) in values {
                if roster.schema().classes()[slot.class.index()].features.contains(&feature) && dice.chance(0.9) {
                    writer.set(feature, value);
                }
            }
        }
        frame.check(roster).unwrap();
        frame
    }

    fn selector(dice: &mut Dice) -> Selector {
        use Among::*;
        let ranks = [Rank::Nearest, Rank::Farthest, Rank::Lowest(HEALTH), Rank::Highest(HEALTH), Rank::Any];
        Selector {
            rank: ranks[dice.below(5)],
            among: [Enemies, Allies, Team, Others, Neutrals, FallenAllies][dice.below(6)],
            class: dice.chance(0.3).then(|| ClassId::new(dice.below(3))),
            within: dice.chance(0.5).then(|| dice.below(20) as f32),
            having: dice.chance(0.2).then(|| (HEALTH, Range::exactly(dice.below(9) as f32))),
            from: if dice.chance(0.7) { Anchor::Me } else { Anchor::Agent(AgentId::new(dice.below(LARGEST_SCANNED))) },
        }
    }

    #[test]
    fn every_answer_is_that_of_a_scan() {
        let mut picks = 0;
        for seed in 0..24 {
            let dice = &mut Dice::new(seed);
            let roster = roster(dice, seed % 2 == 0, seed % 3 == 0);
            let mut muster = Muster::of(&roster.0);
            for _ in 0..6 {
                let frame = frame(dice, &roster, seed % 2 == 0);
                let muster = Muster::called(&mut muster, &roster.0, &frame.state);
                assert!(muster.is_some());
                for (me, _) in roster.agents().flat_map(|agent| [agent; 8]) {
                    let scanning = Perception::new(&roster.0, &frame.state, me, None);
                    let mustered = Perception { muster, ..scanning };
                    let selector = selector(dice);
                    let refused = 2 + dice.below(30);
                    let point = [dice.below(40) as f32, dice.below(40) as f32, 0.0];
                    let answers = |perception: Perception<'_>| {
                        let pick = perception.select(&selector, |agent| agent.index() % refused != 0);
                        let around = perception.first_around(&selector, point, 7.0);
                        (pick, perception.count_members(&selector), perception.middle(&selector), around)
                    };
                    for perception in [mustered, mustered.with_nearest_enemy()] {
                        assert_eq!(answers(perception), answers(scanning), "{seed}: {selector:?}");
                    }
                    picks += usize::from(answers(scanning).0.is_some());
                }
            }
        }
        assert!(picks > 15_000, "{picks}");
    }
}
