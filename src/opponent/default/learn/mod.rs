//! From a view to the default model: survey what each group does, gather examples of when, and draw theories.

mod doctrines;
mod evidence;
mod examples;
mod label;
mod survey;
mod theories;
mod ways;

pub(super) use label::Label;

use self::examples::{Duplicates, Examples};
use self::survey::Survey;
use self::ways::likely_focus;
use super::DefaultModel;
use super::context::Context;
use super::group::Group;
use super::slices::Meter;
use super::tracker::{Intent, Tracker};
use crate::opponent::ModelOptions;
use crate::opponent::coverage::UseCounts;
use crate::opponent::reader::{Moment, ViewReader};
use crate::view::View;
use crate::world::{ActionId, Controller, Roster};

/// A share of the orders is taken of at least this many, so that one or two odd ones count for little.
const LEAST_ORDERS: f32 = 20.0;

/// What is learned from, and how.
struct Study {
    roster: Roster,
    view: View,
    options: ModelOptions,
    /// By class.
    usual_attacks: Vec<Option<ActionId>>,
}

pub(super) async fn learn(roster: Roster, view: View, options: ModelOptions) -> DefaultModel {
    let mut meter = Meter::default();
    let mut groups = form_groups(&roster, options);
    let mut study = Study { usual_attacks: vec![None; roster.schema().classes().len()], roster, view, options };

    let mut uses = UseCounts::new(&study.roster);
    let mut reader = ViewReader::new(&study.view);
    while reader.read(|moment| uses.add(moment)) {
        meter.pause().await;
    }
    let mut coverage = uses.coverage(&study.roster, |agent| study.view.knowledge().knows_agent(agent));

    let mut surveys: Vec<_> = groups.iter().map(|group| Survey::new(&study.roster, group)).collect();
    study
        .read(&groups, &mut meter, |moment, group, context| {
            surveys[group].observe(moment, context);
            let focus = likely_focus(context, moment.response(context.me)??)?;
            Some(Intent { focus: Some(focus), ..Intent::default() })
        })
        .await;
    for (group, survey) in groups.iter_mut().zip(surveys) {
        survey.describe(&study, group, &mut meter).await;
        study.usual_attacks[group.class.index()] = group.attack().map(|kind| kind.action);
    }

    let total = |count: fn(&Group) -> usize| groups.iter().map(count).sum::<usize>() as f32;
    coverage.unexplained_moves = total(|group| group.unexplained_moves)
        / total(|group| group.kinds.iter().map(|kind| kind.uses).sum()).max(LEAST_ORDERS);
    coverage.least_explained = groups.iter().max_by_key(|group| group.unexplained_moves).map(|group| group.members[0]);

    let mut examples: Vec<_> = groups.iter().map(Examples::new).collect();
    let mut duplicates = Duplicates::new(&study.view);
    study
        .read(&groups, &mut meter, |moment, group, context| {
            examples[group].observe(&groups[group], moment, context, options, &mut duplicates)
        })
        .await;
    // The clues to a place count every trip, so its examples wait until all are known.
    for (group, examples) in groups.iter_mut().zip(&mut examples) {
        examples.hand_over(group);
    }
    if groups.iter().any(|group| !group.places.trips.is_empty()) {
        study
            .read(&groups, &mut meter, |moment, group, context| {
                examples[group].observe_trip(&groups[group], moment, context)
            })
            .await;
    }

    for (group, examples) in groups.iter_mut().zip(examples) {
        theories::draw(&study.roster, group, examples, &duplicates, &mut meter).await;
    }
    DefaultModel {
        group_of: group_of(&study.roster, &groups),
        roster: study.roster,
        groups,
        usual_attacks: study.usual_attacks,
        conflicts: duplicates.into_conflicts(),
        coverage,
    }
}

/// By agent.
fn group_of(roster: &Roster, groups: &[Group]) -> Vec<Option<usize>> {
    let mut group_of = vec![None; roster.slots().len()];
    for (index, group) in groups.iter().enumerate() {
        group.members.iter().for_each(|member| group_of[member.index()] = Some(index));
    }
    group_of
}

/// A class is modelled together, and its rules may still tell its agents apart.
fn form_groups(roster: &Roster, options: ModelOptions) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    // A party member that changes sides is the model's to command.
    let turncoats = roster.controlled_by(Controller::Strategy).filter(|_| roster.0.layout.side.is_some());
    for agent in roster.controlled_by(Controller::Model).chain(turncoats) {
        let class = roster.slots()[agent.index()].class;
        let own_encoder = (!options.self_centred).then(|| roster.0.encoders[agent.index()].clone());
        let encoder = roster.0.model_encoders[agent.index()].clone().or(own_encoder);
        let is_alike = |group: &&mut Group| {
            let similarities =
                [&group.encoder, &encoder].map(|encoder| encoder.as_ref().map(|encoder| &encoder.similarity));
            options.self_centred && group.class == class && similarities[0] == similarities[1]
        };
        match groups.iter_mut().find(is_alike) {
            Some(group) => group.members.push(agent),
            None => groups.push(Group::new(class, agent, encoder)),
        }
    }
    groups
}

impl Study {
    /// Shows each agent that a group learns from, in every frame, with the group's index. `visit` may say what the
    /// agent meant by its order.
    async fn read(
        &self,
        groups: &[Group],
        meter: &mut Meter,
        mut visit: impl FnMut(&Moment, usize, &Context<'_>) -> Option<Intent>,
    ) {
        let mut reader = ViewReader::new(&self.view);
        let mut tracker = Tracker::new(&self.roster.0, &self.usual_attacks);
        let own_groups = group_of(&self.roster, groups);
        let mut visit_frame = |moment: &Moment| {
            let roster = moment.trace.roster();
            let is_own_encounter = roster.has_same_slots(&self.roster);
            if moment.step == 0 {
                tracker = Tracker::new(&roster.0, &self.usual_attacks);
            }
            tracker.watch(moment.scene());
            for (agent, slot) in roster.agents() {
                let has_turned = roster.0.side(&moment.state, agent) != slot.side;
                let learns_from = |&(index, group): &(usize, &Group)| match is_own_encounter {
                    true => {
                        own_groups[agent.index()] == Some(index) && (slot.controller == Controller::Model || has_turned)
                    }
                    false => {
                        slot.class == group.class && slot.controller != Controller::Strategy && !group.names_slots()
                    }
                };
                for (group, _) in groups.iter().enumerate().filter(learns_from) {
                    let context = Context { is_own_encounter, ..Context::new(moment.scene(), &tracker, agent) };
                    if let Some(intent) = visit(moment, group, &context) {
                        tracker.set_intent(agent, intent);
                    }
                }
            }
        };
        while reader.read(&mut visit_frame) {
            meter.pause().await;
        }
    }
}
