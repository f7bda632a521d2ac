//! From an order that was seen to the action that it stands for.

use crate::sap::{Action, Aim};
use crate::world::{Among, Order, Perception, Rank, Selector, Subject, Targeting, Value};

/// The action that an observed order stands for. With `relative`, it names subjects and not slots
/// wherever one explains it; `perception.target` is then whom the agent was going for.
pub(super) fn explain(perception: &Perception<'_>, order: Option<Order>, relative: bool) -> Action {
    let Some(order) = order else { return Action::WAIT };
    let schema = &perception.roster.schema;
    let weakest = |among| schema.health().map(|health| Selector::new(Rank::Lowest(health), among).into());
    let subjects = [Some(Subject::Me), Some(Subject::Target), weakest(Among::Team), weakest(Among::Allies)]
        .into_iter()
        .flatten()
        .chain([Subject::NEAREST_ENEMY, Subject::NEAREST_ALLY, Selector::new(Rank::Nearest, Among::Others).into()])
        .filter(|_| relative);
    let name =
        |agent| subjects.clone().find(|&subject| perception.resolve(subject) == Some(agent)).unwrap_or(agent.into());
    // The cosine between the move and the way to an agent.
    let heading = |agent| {
        let here = perception.position(perception.me)?;
        let (way, there) = (Value::offset(here, order.point), Value::offset(here, perception.position(agent)?));
        let lengths = Value::dot(way, way).sqrt() * Value::dot(there, there).sqrt();
        (lengths > 0.0).then(|| Value::dot(way, there) / lengths)
    };
    let along = |subject, cosine: f32| if cosine < 0.0 { Aim::Away(subject) } else { Aim::Toward(subject) };
    let aim = match (schema.actions()[order.action.index()].targeting, order.target) {
        (Targeting::None, _) => Aim::None,
        // It was seen to act, but not on whom.
        (Targeting::Agent { .. }, None) => Aim::On(Subject::Target),
        (Targeting::Agent { .. } | Targeting::Point { .. }, Some(target)) => Aim::On(name(target)),
        (Targeting::Move { .. }, Some(target)) => along(name(target), heading(target).unwrap_or(1.0)),
        (Targeting::Move { .. }, None) => [Subject::Target, Subject::NEAREST_ENEMY, Subject::NEAREST_ALLY]
            .into_iter()
            .filter(|_| relative)
            // Within 45 degrees, so that a game of four directions is explained too.
            .find_map(|subject| {
                Some(along(subject, heading(perception.resolve(subject)?).filter(|cosine| cosine.abs() > 0.7)?))
            })
            .unwrap_or(Aim::Point(order.point)),
        (Targeting::Point { .. }, None) => {
            let reach = schema.space().map_or(0.0, |space| space.extent() / 20.0);
            let is_hit = |&subject: &Subject| {
                let place = perception.resolve(subject).and_then(|agent| perception.position(agent));
                place.is_some_and(|place| Value::squared_distance(place, order.point) <= reach * reach)
            };
            subjects.clone().find(is_hit).map_or(Aim::Point(order.point), Aim::On)
        }
    };
    Action::new(order.action, aim)
}
