//! What a party member's last decisions bind it, and its team-mates, to.

use crate::world::{ActionId, AgentId};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Intent {
    pub commitment: Option<Commitment>,
    pub claim: Option<Claim>,
}

/// A SAP that the agent keeps following.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Commitment {
    /// The SAP's index in the strategy.
    pub sap: u32,
    pub target: Option<AgentId>,
    /// The history's step when it was made.
    pub since: u32,
}

/// What the agent is doing by a SAP that asks for teamwork.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Claim {
    /// The index of the strategy's first SAP with the same action.
    pub task: u32,
    pub kind: Option<ActionId>,
    pub target: Option<AgentId>,
}
