//! Public types within a learner's search, for `#[serde(with)]`. Serde numbers variants in the
//! order of these copies, so the public enums can be reordered without changing a save.

use serde::{Deserialize, Serialize};

use crate::sap::{Action, Aim};
use crate::world::{ActionId, AgentId, Among, ClassId, FeatureId, Point, Rank, Selector, Status, Subject};

#[derive(Serialize, Deserialize)]
#[serde(remote = "Status")]
pub(crate) enum PinnedStatus {
    Absent,
    Dead,
    Unseen,
    Busy,
    Ready,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Action")]
pub(crate) struct PinnedAction {
    kind: Option<ActionId>,
    #[serde(with = "PinnedAim")]
    aim: Aim,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Aim")]
enum PinnedAim {
    None,
    On(#[serde(with = "PinnedSubject")] Subject),
    Point(Point),
    Toward(#[serde(with = "PinnedSubject")] Subject),
    Away(#[serde(with = "PinnedSubject")] Subject),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Subject")]
enum PinnedSubject {
    Me,
    Target,
    Agent(AgentId),
    Select(#[serde(with = "PinnedSelector")] Selector),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Selector")]
struct PinnedSelector {
    #[serde(with = "PinnedAmong")]
    among: Among,
    #[serde(with = "PinnedRank")]
    rank: Rank,
    class: Option<ClassId>,
    within: Option<f32>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Among")]
enum PinnedAmong {
    Enemies,
    Allies,
    Team,
    Others,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Rank")]
enum PinnedRank {
    Nearest,
    Farthest,
    Lowest(FeatureId),
    Highest(FeatureId),
}
