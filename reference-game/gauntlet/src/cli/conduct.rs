//! What the enemies were seen to do in a set of fights, and who fell.

use std::collections::{BTreeMap, BTreeSet};

use huddle::{AgentId, Frame, Result, Roster, Side, Status, Trace};

use super::table::table;

const SOURCES: [&str; 3] = ["view", "simulated", "real"];

/// Counts by name.
type Tally = BTreeMap<String, u32>;

#[derive(Clone)]
pub struct Conduct {
    roster: Roster,
    step_seconds: f32,
    fights: u32,
    frames: u32,
    /// By class: the frames in which one of its enemies was alive and in sight.
    presence: Tally,
    /// By class and action kind: the orders begun, by the class of their target.
    orders: BTreeMap<(String, String), Tally>,
    /// By class: its agents who were dead at the end of a fight.
    deaths: Tally,
}

impl Conduct {
    pub fn new(roster: &Roster, step_seconds: f32) -> Self {
        Self {
            roster: roster.clone(),
            step_seconds,
            fights: 0,
            frames: 0,
            presence: Tally::new(),
            orders: BTreeMap::new(),
            deaths: Tally::new(),
        }
    }

    pub fn add(&mut self, trace: &Trace) -> Result<()> {
        let roster = &self.roster;
        let class_of = |agent: AgentId| {
            let slot = &roster.slots()[agent.index()];
            let class = &roster.schema().classes()[slot.class.index()].name;
            if slot.side == Side::Party { format!("our {class}") } else { class.clone() }
        };
        let mut frame = Frame::new(roster);
        for step in 0..trace.frame_count() {
            trace.read(step, &mut frame)?;
            for (enemy, _) in roster.agents().filter(|(_, slot)| slot.side == Side::Enemy) {
                if matches!(frame.status(enemy), Status::Ready | Status::Busy) {
                    *self.presence.entry(class_of(enemy)).or_default() += 1;
                }
                if let Some(order) = frame.began(enemy) {
                    let action = roster.schema().actions()[order.action.index()].name.clone();
                    let targets = self.orders.entry((class_of(enemy), action)).or_default();
                    *targets.entry(order.target.map_or("nobody".into(), class_of)).or_default() += 1;
                }
            }
        }
        for (agent, _) in roster.agents().filter(|&(agent, _)| frame.status(agent) == Status::Dead) {
            *self.deaths.entry(class_of(agent)).or_default() += 1;
        }
        self.fights += 1;
        self.frames += trace.frame_count() as u32;
        Ok(())
    }

    fn per_fight(&self, count: u32) -> f32 {
        count as f32 / self.fights as f32
    }

    /// How often one enemy begins an action in a minute in sight.
    fn rate(&self, key: &(String, String)) -> String {
        let Some(&frames) = self.presence.get(&key.0) else { return "-".into() };
        let orders: u32 = self.orders.get(key).map_or(0, |targets| targets.values().sum());
        format!("{:.1}", 60.0 * orders as f32 / (frames as f32 * self.step_seconds))
    }

    /// An action's commonest targets.
    fn targets(&self, key: &(String, String)) -> String {
        let Some(targets) = self.orders.get(key) else { return String::new() };
        let orders: u32 = targets.values().sum();
        let mut targets: Vec<_> = targets.iter().filter(|(name, _)| *name != "nobody").collect();
        targets.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let shares = targets.iter().take(3).map(|&(name, count)| format!("{name} {}%", 100 * count / orders));
        shares.collect::<Vec<_>>().join(", ")
    }
}

/// Tables that set the view, the simulated fights and the real fights side by side.
pub fn comparison(sources: [&Conduct; 3]) -> String {
    let row = |label: String, cell: &dyn Fn(&Conduct) -> String| [label].into_iter().chain(sources.map(cell)).collect();
    let headings = |first| [first].into_iter().chain(SOURCES).collect::<Vec<_>>();

    let seconds = |source: &Conduct| format!("{:.1}", source.per_fight(source.frames) * source.step_seconds);
    let mut fights = vec![row("seconds".into(), &seconds)];
    for class in sources.iter().flat_map(|source| source.deaths.keys()).collect::<BTreeSet<_>>() {
        let deaths = |source: &Conduct| format!("{:.2}", source.per_fight(*source.deaths.get(class).unwrap_or(&0)));
        fights.push(row(format!("dead at the end: {class}"), &deaths));
    }

    let mut rates = Vec::new();
    let mut targets = Vec::new();
    for key in sources.iter().flat_map(|source| source.orders.keys()).collect::<BTreeSet<_>>() {
        let label = format!("{}: {}", key.0, key.1);
        rates.push(row(label.clone(), &|source| source.rate(key)));
        if sources.iter().any(|source| !source.targets(key).is_empty()) {
            targets.push(row(label, &|source| source.targets(key)));
        }
    }
    [
        table(&headings("in a mean fight"), 1, fights),
        table(&headings("orders of one enemy in a minute in sight"), 1, rates),
        table(&headings("their targets"), 4, targets),
    ]
    .join("\n")
}
