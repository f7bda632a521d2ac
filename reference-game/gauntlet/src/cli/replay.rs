//! A page that plays a simulated fight beside the real one. It knows a game only by its frames and scenery.

use gauntlet::{AnyGame, Played, Scenery};
use huddle::{AgentId, FeatureId, FeatureKind, Frame, Point, Report, Side, Status, Trace};
use serde_json::{Value, json};

use super::Result;

/// `fights` are the simulated one and the real one.
pub fn page(title: &str, game: &dyn AnyGame, report: &Report, fights: [(Played, Trace); 2]) -> Result<String> {
    let roster = report.strategy.roster();
    let agents = roster.slots().iter().map(|slot| {
        let side = match slot.side {
            Side::Party => "party",
            Side::Enemy => "enemy",
            _ => "neutral",
        };
        json!({ "name": slot.name, "side": side })
    });
    let saps = report.strategy.saps().iter();
    let saps =
        saps.map(|sap| format!("{:?}, {}: {}", sap.origin, roster.describe_owner(sap.owner), roster.describe_sap(sap)));
    let fights = fights.iter().map(|(played, trace)| Ok(json!({ "won": played.won, "frames": frames(trace)? })));
    let replay = json!({
        "title": title,
        "stepSeconds": game.step_seconds(),
        "agents": agents.collect::<Value>(),
        "scenery": game.scenery().into_iter().map(scenery).collect::<Value>(),
        "strategy": saps.collect::<Value>(),
        "fights": fights.collect::<Result<Value>>()?,
    });
    // No name may close the page's script element.
    Ok(include_str!("replay.html").replace("REPLAY_JSON", &replay.to_string().replace('<', "\\u003c")))
}

fn scenery(scenery: Scenery) -> Value {
    match scenery {
        Scenery::Block { low, high } => json!({ "kind": "block", "from": low.to_array(), "to": high.to_array() }),
        Scenery::Line { from, to } => json!({ "kind": "line", "from": from.to_array(), "to": to.to_array() }),
        Scenery::Zone { name, centre, radius } => {
            json!({ "kind": "zone", "name": name, "centre": centre.to_array(), "radius": radius })
        }
    }
}

/// For each frame, each agent or null.
fn frames(trace: &Trace) -> Result<Value> {
    let roster = trace.roster();
    let features = roster.schema().features();
    let position = features.iter().position(|feature| feature.kind.width() > 1).ok_or("the game has no position")?;
    let painter = Painter {
        position: FeatureId::new(position),
        second_axis: if matches!(features[position].kind, FeatureKind::Position3(..)) { 2 } else { 1 },
    };
    let mut frame = Frame::new(roster);
    let read = |step| {
        trace.read(step, &mut frame)?;
        Ok(roster.agents().map(|(agent, _)| painter.agent(&frame, agent)).collect::<Value>())
    };
    (0..trace.frame_count()).map(read).collect()
}

struct Painter {
    position: FeatureId,
    /// The axis that is drawn upward on the page.
    second_axis: usize,
}

impl Painter {
    fn agent(&self, frame: &Frame, agent: AgentId) -> Option<Value> {
        let schema = frame.roster().schema();
        let mut drawn = json!({ "at": self.on_ground(frame.value(Some(agent), self.position)?.point()) });
        if frame.status(agent) == Status::Dead {
            drawn["dead"] = true.into();
        }
        if let Some(health) = schema.health()
            && let Some(value) = frame.value(Some(agent), health)
        {
            let ([least, ..], [most, ..]) = schema.features()[health.index()].kind.bounds();
            drawn["health"] = rounded((value.number() - least) / (most - least)).into();
        }
        if let Some(order) = frame.began(agent) {
            drawn["began"] = schema.actions()[order.action.index()].name.as_str().into();
            if let Some(target) = order.target {
                drawn["target"] = target.index().into();
            } else if order.point != [0.0; 3] {
                drawn["point"] = self.on_ground(order.point).into();
            }
        }
        Some(drawn)
    }

    fn on_ground(&self, point: Point) -> [f64; 2] {
        [point[0], point[self.second_axis]].map(rounded)
    }
}

/// Two decimals keep the page small.
fn rounded(number: f32) -> f64 {
    (f64::from(number) * 100.0).round() / 100.0
}
