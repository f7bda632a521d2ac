// Huddle's C ABI. Generated from src/ffi: UPDATE_HEADER=1 cargo test --test c_abi up_to_date
//
// Every function keeps these rules, unless its comment says otherwise.
//
// Errors     It returns a HuddleStatus. On failure it writes the cause to `error`, which may be NULL,
//            and changes nothing else. Outputs come after inputs, and are written only on success.
// Pointers   NULL is an error, except for an empty array and for freeing. No pointer is kept after the
//            call, and no output may overlap another argument. Text is UTF-8 that ends in a NUL.
// Ownership  The caller owns each handle and buffer that it is given. A handle keeps what it needs of
//            the others, so they can be freed in any order and on any thread.
// Threads    "Thread-safe" calls only read their handles, and any number can run at once. A call that
//            needs a handle "to itself" cannot overlap another use of it. Such an overlap, from a
//            callback or from another thread, is HUDDLE_ERROR_BUSY; the library starts no thread.
// Memory     "Does not allocate" holds for a call that succeeds. A call that takes memory in proportion
//            to its input gives HUDDLE_ERROR_LIMIT if there is too little.
// Lists      A function that "lists" fills an array of `capacity` items and sets `count`. With NULL and
//            0 it only sets `count`. An array that is too short is HUDDLE_ERROR_LIMIT.
// Sizes      Set a struct's `size` field to its sizeof. A later library gives the fields that it has
//            added their defaults. A struct without `size` never changes.

#ifndef HUDDLE_H
#define HUDDLE_H

#include <stdint.h>

// In place of an id or an index: nobody, or nothing. As an `int32_t` it is -1.
#define HUDDLE_NONE 4294967295u

// The number that stands for "not seen": the lowest finite float.
#define HUDDLE_UNSEEN (-3.40282347e38f)

// The ABI that this header describes. It rises only when old programs would break.
#define HUDDLE_ABI_VERSION 1

// The bytes of a message, with its NUL.
#define HUDDLE_MESSAGE_BYTES 512

// The most lanes in a batch.
#define HUDDLE_BATCH_LANES 65536

// Lanes that are served together through flat arrays, as a vectorised simulator wants.
typedef struct HuddleBatch HuddleBatch;

// How well a model foresaw the enemies of one fight. It is immutable.
typedef struct HuddleComparison HuddleComparison;

// One agent's decision, explained. It is immutable.
typedef struct HuddleDecision HuddleDecision;

// What the party can see at one step. Cleared, it has every agent absent and every value unseen.
// A setter given an id that does not fit spoils it: calls that use it fail until it is cleared.
typedef struct HuddleFrame HuddleFrame;

// Conditions that must all hold in one frame. It is immutable, and is checked where it is used.
typedef struct HuddleGoal HuddleGoal;

// What the player has seen, wants and has drawn for one encounter, with every strategy learned so
// far. To change a part, get a copy, change it and set it. Parts are checked when it learns.
typedef struct HuddleHuddle HuddleHuddle;

// The learner's line to one copy of the game. A learner can have any number, served in any order
// and from any threads, and its result is the same. A lane with a request open holds up the
// generation until it is served, abandoned or freed.
typedef struct HuddleLane HuddleLane;

// Adds SAPs to the player's until the goal is reached in simulation. It does nothing by itself:
// run it to the end, or serve its lanes. It has its own lock, so its functions take it as `const`
// and may be called from any thread or callback while lanes run.
typedef struct HuddleLearner HuddleLearner;

// What has been learned of every agent that the roster leaves to the opponent model. It is immutable.
typedef struct HuddleModel HuddleModel;

// Plays a strategy through one fight. Give it every step's frame once: it remembers who did what.
typedef struct HuddlePilot HuddlePilot;

// Stores a fight's frames as they come, in memory reserved up front.
typedef struct HuddleRecorder HuddleRecorder;

// The result of a run. It is immutable.
typedef struct HuddleReport HuddleReport;

// One encounter's agent slots. It is immutable. What belongs to it also works with any other
// roster that has an equal schema and the same names, classes and sides.
typedef struct HuddleRoster HuddleRoster;

// Collects an encounter's slots. Agents' ids count from 0 in the order they are added.
typedef struct HuddleRosterBuilder HuddleRosterBuilder;

// The game's vocabulary: classes, features and action kinds. It is immutable.
typedef struct HuddleSchema HuddleSchema;

// Collects a schema's declarations. Ids count from 0 in the order of declaration.
typedef struct HuddleSchemaBuilder HuddleSchemaBuilder;

// Weighted terms that give the distance between a SAP's situation and the present. It is immutable.
typedef struct HuddleSimilarity HuddleSimilarity;

// The party's SAPs, the player's and the learned. An agent's set is its own and its class's.
typedef struct HuddleStrategy HuddleStrategy;

// One recorded fight. It is immutable.
typedef struct HuddleTrace HuddleTrace;

// The traces that enemies are modelled from, and what the player knows by them.
typedef struct HuddleView HuddleView;

// How a call went: `HUDDLE_OK`, or one of `HUDDLE_ERROR_*`.
typedef uint32_t HuddleStatus;

// Text or bytes that the library made and the caller owns. Leave its fields as they are.
typedef struct HuddleBuffer {
    // `length` bytes, and then a NUL. Text is UTF-8.
    char *data;
    // The bytes before that NUL.
    uint64_t length;
} HuddleBuffer;

// The caller's buffer for the cause of a failure. A call that succeeds leaves it alone.
typedef struct HuddleError {
    // UTF-8 that ends in a NUL. A longer message is cut between characters.
    char message[HUDDLE_MESSAGE_BYTES];
} HuddleError;

// The engine's allocator. Both functions are called from any thread that calls the library.
typedef struct HuddleAllocator {
    // `sizeof(HuddleAllocator)`.
    uint32_t size;
    // Passed to both functions.
    void *user;
    // Returns `bytes` bytes, never 0, aligned to a power of two. With NULL, the call that asked fails
    // with `HUDDLE_ERROR_LIMIT`; it borrows from the system's heap to get that far.
    void *(*allocate)(void *user, uint64_t bytes, uint64_t alignment);
    // Takes back memory, with the size and alignment that it was asked for with.
    void (*release)(void *user, void *memory, uint64_t bytes, uint64_t alignment);
} HuddleAllocator;

// What values a feature takes: one of `HUDDLE_FEATURE_*`.
typedef uint32_t HuddleFeatureKind;

// Something observable about an agent or the world.
typedef struct HuddleFeature {
    // Its values.
    HuddleFeatureKind kind;
    // 1 if it describes the world, and 0 if an agent.
    uint32_t of_world;
    // The lower bound of a scalar, or of each coordinate. A category or a flag needs none.
    float least[3];
    // The upper bound. For a category, the library reports its last index here.
    float greatest[3];
} HuddleFeature;

// What an action kind is aimed at: one of `HUDDLE_TARGETING_*`.
typedef uint32_t HuddleTargetingKind;

// A group of agents, as one of them sees it: one of `HUDDLE_AMONG_*`.
typedef uint32_t HuddleAmong;

// What an action kind is aimed at, and how far.
typedef struct HuddleTargeting {
    // What it is aimed at.
    HuddleTargetingKind kind;
    // For a kind aimed at an agent: who can be its target.
    HuddleAmong among;
    // How far away the target may be, or `INFINITY`. For a move: its stride toward or away from someone.
    float range;
} HuddleTargeting;

// A schema's sizes and special features.
typedef struct HuddleSchemaInfo {
    // Its classes.
    uint32_t class_count;
    // Its features, the world's included.
    uint32_t feature_count;
    // Its action kinds.
    uint32_t action_count;
    // The feature that ranges, distances and moves refer to, or `HUDDLE_NONE`.
    uint32_t position;
    // The feature that tells how near an agent is to death, or `HUDDLE_NONE`.
    uint32_t health;
} HuddleSchemaInfo;

// What a schema says of time, height and sides.
typedef struct HuddleSchemaSettings {
    // The seconds of play that one step stands for.
    float step_seconds;
    // The axis of a position that points up, or `HUDDLE_NONE`.
    uint32_t up_axis;
    // The feature by which an agent changes sides, or `HUDDLE_NONE`.
    uint32_t side_feature;
} HuddleSchemaSettings;

// Which of a schema's lists an id is of: one of `HUDDLE_ITEM_*`.
typedef uint32_t HuddleItem;

// What a measure reads: one of `HUDDLE_MEASURE_*`.
typedef uint32_t HuddleMeasureKind;

// Whom a subject refers to: one of `HUDDLE_SUBJECT_*`. Those from `NEAREST` to `ANY` are selectors,
// which pick one of their group who is in sight, or nobody. The lowest slot wins a tie.
typedef uint32_t HuddleSubjectKind;

// What narrows a selector's candidates: any of `HUDDLE_FILTER_*`, or'ed.
typedef uint32_t HuddleFilters;

// Whom a term or an action refers to. Zeroed, it is the agent that decides.
typedef struct HuddleSubject {
    // Who.
    HuddleSubjectKind kind;
    // The agent, or the feature to rank or filter by, where the kind has one.
    uint32_t id;
    // A selector's candidates.
    HuddleAmong among;
    // What narrows them.
    HuddleFilters filters;
    // Their class.
    uint32_t class_id;
    // Their greatest distance.
    float within;
} HuddleSubject;

// Something that can be read off a frame. Fields that its kind does not name are ignored.
typedef struct HuddleMeasure {
    // What is read.
    HuddleMeasureKind kind;
    // The feature.
    uint32_t feature;
    // Of whom.
    struct HuddleSubject subject;
    // Where a distance starts. Zeroed, that is the agent that decides.
    struct HuddleSubject other;
} HuddleMeasure;

// One summand of a similarity: `weight * min(1, difference / span)`.
typedef struct HuddleTerm {
    // What is compared.
    struct HuddleMeasure measure;
    // What a whole difference costs: 0, or from 0.000001 to 1,000,000.
    float weight;
    // The difference that counts as whole. 0 asks for the range of the measure's bounds.
    float span;
} HuddleTerm;

// Whose side an agent is on: one of `HUDDLE_SIDE_*`.
typedef uint32_t HuddleSide;

// Who decides for an agent in the simulation: one of `HUDDLE_CONTROLLER_*`.
typedef uint32_t HuddleController;

// What an owner's `id` is: one of `HUDDLE_OWNER_*`.
typedef uint32_t HuddleOwnerKind;

// Whom a SAP or a similarity belongs to.
typedef struct HuddleOwner {
    // An agent or a class.
    HuddleOwnerKind kind;
    // Which.
    uint32_t id;
} HuddleOwner;

// The sizes of a roster's frames.
typedef struct HuddleRosterInfo {
    // Its slots, and so the orders of a step.
    uint32_t agent_count;
    // The flat values of one frame.
    uint32_t value_count;
} HuddleRosterInfo;

// One agent of an encounter.
typedef struct HuddleSlot {
    // Its class.
    uint32_t class_id;
    // Its side.
    HuddleSide side;
    // Who decides for it.
    HuddleController controller;
} HuddleSlot;

// An agent's part in a frame: one of `HUDDLE_AGENT_*`.
typedef uint32_t HuddleAgentStatus;

// A concrete thing for one agent to do, or no order.
typedef struct HuddleOrder {
    // The action kind, or `HUDDLE_NONE` for no order: keep going, or stay idle.
    uint32_t action;
    // The agent that it is aimed at, toward or away from, or `HUDDLE_NONE`.
    uint32_t target;
    // The point or destination, for a kind that has one. In a flat game the third number is 0.
    float point[3];
} HuddleOrder;

// Frames in the caller's row-major arrays, which are read only during a call. The last five may
// be NULL, which leaves them as in a cleared frame.
typedef struct HuddleFrames {
    // `sizeof(HuddleFrames)`.
    uint32_t size;
    // The rows of every array.
    uint32_t frame_count;
    // As in `HuddleRosterInfo`.
    uint32_t agent_count;
    // As in `HuddleRosterInfo`.
    uint32_t value_count;
    // `[frame][value]`, placed by `huddle_roster_value_index`. Other places are ignored.
    const float *values;
    // `[frame][agent]`.
    const HuddleAgentStatus *status;
    // `[frame][agent]`: bit `i` is the `i`-th action kind that the agent's class lists.
    const uint64_t *legal;
    // `[frame][agent]`: what it was seen to begin in the step that led to the frame.
    const struct HuddleOrder *began;
    // `[frame][agent][target]`: not 0 where the agent cannot aim at the target.
    const uint8_t *blocked;
    // `[frame]`: the host's fitness of the fight so far.
    const float *fitness;
    // `[frame]`: not 0 if the fight has ended by the game's own rules.
    const uint8_t *over;
} HuddleFrames;

// How a strategy turns distances into a decision: any of `HUDDLE_RULE_*`, or'ed. The paper's is 0.
typedef uint32_t HuddleRule;

// A strategy's size and rule.
typedef struct HuddleStrategyInfo {
    // Its SAPs. Reports and explanations refer to them by index.
    uint32_t sap_count;
    // How it turns distances into a decision.
    HuddleRule rule;
} HuddleStrategyInfo;

// What an action is aimed at: one of `HUDDLE_AIM_*`.
typedef uint32_t HuddleAim;

// What a SAP does. The library resolves it to an order when the SAP fires.
typedef struct HuddleAction {
    // The action kind, or `HUDDLE_NONE` to wait.
    uint32_t kind;
    // What it is aimed at.
    HuddleAim aim;
    // Whom, if the aim names one.
    struct HuddleSubject subject;
    // Where, if the aim names it. In a flat game the third number is 0.
    float point[3];
} HuddleAction;

// Who wrote a SAP: one of `HUDDLE_ORIGIN_*`.
typedef uint32_t HuddleOrigin;

// A situation-action pair, less its situation and note, which are passed beside it.
typedef struct HuddleSap {
    // The agent whose set it is in, or the class that shares it.
    struct HuddleOwner owner;
    // What it does.
    struct HuddleAction action;
    // Who wrote it.
    HuddleOrigin origin;
    // 1 if it fires before all but ordered hints whenever it is legal and within `tolerance`. The player's only.
    uint32_t is_guard;
    // A guard's greatest distance, as a share of the similarity's total weight: 0 to 1.
    float tolerance;
} HuddleSap;

// One fact of a situation. A situation is an array of these; what it leaves out does not matter.
// A SAP's array also holds its tests and its manner: see `HUDDLE_MEASURE_TEST` and `HUDDLE_MEASURE_MANNER`.
typedef struct HuddleReading {
    // What is read.
    struct HuddleMeasure measure;
    // Its value, with 0 for the numbers that it lacks. `HUDDLE_UNSEEN` first means not seen.
    float value[3];
} HuddleReading;

// What is wrong with a hint: one of `HUDDLE_HINT_FAULT_*`.
typedef uint32_t HuddleHintFaultKind;

// Something wrong with a hint.
typedef struct HuddleHintFault {
    // The hint's index in the strategy.
    uint32_t sap;
    // What is wrong.
    HuddleHintFaultKind kind;
    // One sentence for the player, which counts hints from 1. It ends as a `HuddleError`'s does.
    char message[HUDDLE_MESSAGE_BYTES];
} HuddleHintFault;

// Which SAP of a decision: one of `HUDDLE_PLACE_*`.
typedef uint32_t HuddlePlace;

// How near one SAP is to a moment.
typedef struct HuddleMatch {
    // Its index in the strategy, or `HUDDLE_NONE` if no SAP is legal for this place.
    uint32_t sap;
    // The order that it gives.
    struct HuddleOrder order;
    // 1 if it comes first as a guard.
    uint32_t by_guard;
    // From 0, the very situation, to 1, different in every way.
    float distance;
} HuddleMatch;

// What one term adds to a match's distance.
typedef struct HuddleShare {
    // The term's measure.
    struct HuddleMeasure measure;
    // What it adds.
    float distance;
} HuddleShare;

// Why a SAP comes before the others: one of `HUDDLE_REASON_*`.
typedef uint32_t HuddleReason;

// A hint that cannot fire now, however near its situation is.
typedef struct HuddlePassedOver {
    // Its index in the strategy.
    uint32_t sap;
    // Why not: "it fires only if my health is 30 or less, and my health is 80". It ends as a
    // `HuddleError`'s does.
    char why[HUDDLE_MESSAGE_BYTES];
} HuddlePassedOver;

// The size of a recording.
typedef struct HuddleRecordingInfo {
    // The frames stored.
    uint64_t frame_count;
    // The bytes held.
    uint64_t memory;
} HuddleRecordingInfo;

// The size of a view.
typedef struct HuddleViewInfo {
    // Its traces.
    uint64_t trace_count;
    // The bytes that they hold.
    uint64_t memory;
} HuddleViewInfo;

// What a fact says: one of `HUDDLE_FACT_*`.
typedef uint32_t HuddleFactKind;

// One thing that a player can know.
typedef struct HuddleFact {
    // What it says.
    HuddleFactKind kind;
    // The agent, feature, value or action kind.
    uint32_t id;
    // The class or category that has it.
    uint32_t of;
} HuddleFact;

// One agent at one step of one of a view's traces.
typedef struct HuddleSighting {
    // The trace's index in the view.
    uint32_t trace;
    // The step in that trace.
    uint32_t step;
    // The agent, in that trace's roster.
    uint32_t agent;
} HuddleSighting;

// How enemies are modelled: any of `HUDDLE_MODEL_*`, or'ed. With none, or only the first, it is the
// paper's model. Otherwise it is the default model, less the parts that are left out.
typedef uint32_t HuddleModelOptions;

// The size of an opponent model.
typedef struct HuddleModelInfo {
    // The observed decisions that it was learned from. The paper's model counts each situation once.
    uint64_t observed_saps;
    // The bytes held.
    uint64_t memory;
} HuddleModelInfo;

// Two observations of one situation with different actions. The paper's model follows the later, and
// the default model takes both as chance. Either follows the one given to `huddle_view_prefer`.
typedef struct HuddleConflict {
    // The later observation, or the one that the player prefers.
    struct HuddleSighting kept;
    // Its action.
    struct HuddleAction kept_action;
    // The other one.
    struct HuddleSighting dropped;
    // Its action.
    struct HuddleAction dropped_action;
} HuddleConflict;

// A decision of a real enemy that the model would have made otherwise.
typedef struct HuddleSurprise {
    // The step of the trace at which it decided.
    uint32_t step;
    // The enemy.
    uint32_t agent;
    // What the model would have done.
    struct HuddleOrder predicted;
    // What the enemy did.
    struct HuddleOrder actual;
} HuddleSurprise;

// What a condition asks: one of `HUDDLE_CONDITION_*`.
typedef uint32_t HuddleConditionKind;

// Whom a condition is about: one of `HUDDLE_WHO_*`.
typedef uint32_t HuddleWho;

// One part of a goal. It must hold for each that it is about who has appeared, and one must have.
typedef struct HuddleCondition {
    // What it asks. Fields that this does not name are ignored.
    HuddleConditionKind kind;
    // Whom it is about.
    HuddleWho who;
    // Which agent, class or side.
    uint32_t id;
    // The feature.
    uint32_t feature;
    // Its least value.
    float least;
    // Its greatest value.
    float greatest;
    // The value to be near, with 0 for the numbers that it lacks.
    float value[3];
    // How near. 0 asks for the very value.
    float tolerance;
} HuddleCondition;

// Settings to start from: one of `HUDDLE_PRESET_*`.
typedef uint32_t HuddlePreset;

// What the learner maximises over a rollout: one of `HUDDLE_FITNESS_*`.
typedef uint32_t HuddleFitness;

// How the learner searches: any of `HUDDLE_SEARCH_*`, or'ed.
typedef uint32_t HuddleSearchOptions;

// How the learner searches. Set `size`, call `huddle_learner_options_init`, then change the rest.
typedef struct HuddleLearnerOptions {
    // `sizeof(HuddleLearnerOptions)`.
    uint32_t size;
    // The steps after which a rollout ends.
    uint32_t max_steps;
    // All the learner's randomness, and every rollout's seed, comes from this.
    uint64_t seed;
    // The steps that a whole run may take, its report included.
    uint64_t max_total_steps;
    // The rollouts that a whole run may take, its report included.
    uint32_t max_rollouts;
    // The generations after the first population.
    uint32_t max_generations;
    // What a rollout is worth.
    HuddleFitness fitness;
    // The scalar of `HUDDLE_FITNESS_HEALTH_DIFFERENCE`.
    uint32_t fitness_feature;
    // How the party decides.
    HuddleRule rule;
    // How enemies are modelled.
    HuddleModelOptions model;
    // How strategies are bred, ranked and reported.
    HuddleSearchOptions search;
    // Strategies kept from one generation to the next: 2 to 1024.
    uint32_t population;
    // Strategies bred in a generation: 1 to 1024. More lanes than this add little.
    uint32_t children;
    // SAPs in each set of a random strategy, the player's included. `max_saps` caps it.
    uint32_t initial_saps;
    // The most SAPs in a set, the player's included: up to 1024.
    uint32_t max_saps;
    // The chance that modifying a SAP replaces each of its values, and its action: 0 to 1.
    float mutation_rate;
    // A solution has won three quarters of at least this many rollouts.
    uint32_t confirm_seeds;
    // The rollouts spent on a safer win after the first solution.
    uint32_t improve_rollouts;
    // The fresh seeds that the result is played on for its report: 1 to 4096.
    uint32_t estimate_seeds;
    // Leave it 0.
    uint32_t reserved;
} HuddleLearnerOptions;

// How `huddle_check_host` plays. Set `size`, call `huddle_check_options_init`, then change the rest.
typedef struct HuddleCheckOptions {
    // `sizeof(HuddleCheckOptions)`.
    uint32_t size;
    // How many different fights are played.
    uint32_t fights;
    // Where the fights' seeds and orders come from.
    uint64_t seed;
    // The most steps in each.
    uint32_t max_steps;
    // 1 if one seed and the same orders should give the same fight. With 0, only values are checked.
    uint32_t deterministic;
} HuddleCheckOptions;

// A copy of the game that the library can play. Callbacks run on the calling thread, and their
// pointers are valid until they return. They must not throw or `longjmp`. To fail, return anything
// but `HUDDLE_OK`; what is written to `error` becomes part of the call's own message.
typedef struct HuddleSimulation {
    // `sizeof(HuddleSimulation)`.
    uint32_t size;
    // Passed to every callback.
    void *user;
    // Goes back to the save point, with all randomness from `seed`. A modelled agent not `known` stays out.
    HuddleStatus (*reset)(void *user,
                          uint64_t seed,
                          const uint8_t *known,
                          uint32_t agent_count,
                          struct HuddleError *error);
    // Fills in a cleared frame, which the library owns, with what the party sees now.
    HuddleStatus (*observe)(void *user, struct HuddleFrame *frame, struct HuddleError *error);
    // Advances to the next decision tick, given one order a slot. The game may refuse an order. A
    // modelled enemy may get a move while it is unseen.
    HuddleStatus (*step)(void *user,
                         const struct HuddleOrder *orders,
                         uint32_t order_count,
                         struct HuddleError *error);
    // May be NULL. After each `observe`, gives the fitness of the fight so far.
    HuddleStatus (*fitness)(void *user, float *fitness, struct HuddleError *error);
} HuddleSimulation;

// A way in which a simulation misleads the learner: one of `HUDDLE_HOST_FAULT_*`.
typedef uint32_t HuddleHostFaultKind;

// The first fault that `huddle_check_host` found.
typedef struct HuddleHostFault {
    // The seed of the fight.
    uint64_t seed;
    // What is wrong.
    HuddleHostFaultKind kind;
    // The step; 0 is the frame after the reset.
    uint32_t step;
    // The agent, or `HUDDLE_NONE` for the world.
    uint32_t agent;
    // The feature, or `HUDDLE_NONE` if it is the agent's status, orders or targets.
    uint32_t feature;
} HuddleHostFault;

// What the learner is doing: one of `HUDDLE_STAGE_*`.
typedef uint32_t HuddleStage;

// How far a run has come. Its wins and fitness are those of the simulation.
typedef struct HuddleProgress {
    // The steps played.
    uint64_t steps;
    // What the learner is doing.
    HuddleStage stage;
    // For a progress bar, from 0 to 1. It leaps when a solution is found early.
    float fraction;
    // The generations bred after the first population.
    uint32_t generations;
    // The rollouts played.
    uint32_t rollouts;
    // The mean fitness of the best strategy.
    float best_fitness;
    // The mean fitness of the population.
    float mean_fitness;
    // The best strategy's wins while it was searched for, which flatter it.
    uint32_t best_wins;
    // The rollouts that those wins are out of.
    uint32_t best_games;
} HuddleProgress;

// What a lane needs next: one of `HUDDLE_REQUEST_*`.
typedef uint32_t HuddleRequest;

// A run's totals, and how its result did in simulation on fresh seeds. The real game may differ.
typedef struct HuddleReportInfo {
    // The steps played in all.
    uint64_t steps;
    // 1 if the search confirmed the result as a win in simulation.
    uint32_t solved;
    // The generations bred after the first population.
    uint32_t generations;
    // The rollouts played in all.
    uint32_t rollouts;
    // The rollouts played on fresh seeds.
    uint32_t games;
    // Those that reached the goal.
    uint32_t wins;
    // The share of modelled decisions far from anything observed. The higher, the less wins say.
    float unfamiliar;
    // How many of the games were played again without each of the player's SAPs.
    uint32_t review_games;
    // The whole strategy's wins in those.
    uint32_t review_wins;
} HuddleReportInfo;

// Whether a player should rely on a plan: one of `HUDDLE_VERDICT_*`.
typedef uint32_t HuddleVerdict;

// How a result is expected to do in the real game. No real fight was played for it.
typedef struct HuddleForecast {
    // The share of real fights that it should win, from 0 to 1.
    float win_rate;
    // The least that this share is likely to be.
    float low;
    // The most that it is likely to be.
    float high;
    // Whether to rely on it. `huddle_report_advice` says why.
    HuddleVerdict verdict;
    // 1 if the strategy has no learned SAP, since none was found that clearly beat the hints alone.
    uint32_t is_hints_alone;
} HuddleForecast;

// What is wrong with one of the player's SAPs: one of `HUDDLE_CONCERN_*`.
typedef uint32_t HuddleConcern;

// How one SAP did on the fresh seeds.
typedef struct HuddleSapReport {
    // How often it decided.
    uint32_t fires;
    // For the player's: how often it would have decided, but for a learned one.
    uint32_t shadowed;
    // The wins without it, to set against `review_wins`; `HUDDLE_NONE` if not reviewed.
    uint32_t wins_without;
    // For the player's: what is wrong with it.
    HuddleConcern concern;
} HuddleSapReport;

// How the best attempt ended: one of `HUDDLE_ENDING_*`.
typedef uint32_t HuddleEnding;

// A condition of the goal that did not hold for one agent.
typedef struct HuddleUnmet {
    // Its index in the goal.
    uint32_t condition;
    // The agent, or `HUDDLE_NONE` for the world.
    uint32_t agent;
} HuddleUnmet;

// When and how the best attempt fell short. Steps are the preview's. After a win, every field but
// the first is `HUDDLE_NONE`.
typedef struct HuddleShortfall {
    // How it ended.
    HuddleEnding ending;
    // The first unmet condition that had held at the start, or `HUDDLE_NONE` twice.
    struct HuddleUnmet broken;
    // The step at which that broke, or else the one after which the goal came no nearer.
    uint32_t turning_step;
    // The party member who most needs a hint.
    uint32_t agent;
    // A step shortly before the turn at which that member could decide.
    uint32_t hint_step;
} HuddleShortfall;

// A huddle's history and size.
typedef struct HuddleHuddleInfo {
    // The bytes that its traces hold, which is nearly all of it.
    uint64_t memory;
    // The strategies in its history.
    uint32_t attempt_count;
    // The one that later runs begin with, or `HUDDLE_NONE`.
    uint32_t starts_from;
} HuddleHuddleInfo;

// How a strategy in a huddle's history did in simulation.
typedef struct HuddleAttempt {
    // 1 if the search confirmed it as a win in simulation.
    uint32_t solved;
    // Its wins on fresh simulated seeds.
    uint32_t wins;
    // The games that those are out of.
    uint32_t games;
} HuddleAttempt;

// What loading does when a save names something that the game no longer has: one of `HUDDLE_MISSING_*`.
// With either, `dropped` ends with a line for each change to the game that bears on what was kept.
typedef uint32_t HuddleOnMissing;

// `HuddleStatus`: the call succeeded.
#define HUDDLE_OK 0

// `HuddleStatus`: an argument makes no sense, such as an id, length, constant, number or text.
#define HUDDLE_ERROR_INVALID 1

// `HuddleStatus`: two handles that must belong to one schema or roster do not.
#define HUDDLE_ERROR_MISMATCH 2

// `HuddleStatus`: a capacity is used up, a limit is passed, or memory ran out.
#define HUDDLE_ERROR_LIMIT 3

// `HuddleStatus`: a callback failed, or a frame is wrongly filled in.
#define HUDDLE_ERROR_HOST 4

// `HuddleStatus`: bytes or text are not a save that this version can read.
#define HUDDLE_ERROR_FORMAT 5

// `HuddleStatus`: a save names something that the game does not have.
#define HUDDLE_ERROR_MISSING 6

// `HuddleStatus`: a pointer that is needed is NULL.
#define HUDDLE_ERROR_NULL 7

// `HuddleStatus`: another call is using a handle, further up the stack or on another thread.
#define HUDDLE_ERROR_BUSY 8

// `HuddleStatus`: this build of the library lacks the feature.
#define HUDDLE_ERROR_UNSUPPORTED 9

// `HuddleStatus`: a bug in the library. Free the handles that the call was given.
#define HUDDLE_ERROR_PANIC 10

// `HuddleFeatureKind`: a number.
#define HUDDLE_FEATURE_SCALAR 0

// `HuddleFeatureKind`: a place on a plane.
#define HUDDLE_FEATURE_POSITION2 1

// `HuddleFeatureKind`: a place in space.
#define HUDDLE_FEATURE_POSITION3 2

// `HuddleFeatureKind`: one of several named values, reported as its index.
#define HUDDLE_FEATURE_CATEGORY 3

// `HuddleFeatureKind`: yes (1) or no (0).
#define HUDDLE_FEATURE_FLAG 4

// `HuddleAmong`: those on the opposing side.
#define HUDDLE_AMONG_ENEMIES 0

// `HuddleAmong`: the others on its own side.
#define HUDDLE_AMONG_ALLIES 1

// `HuddleAmong`: its allies and itself.
#define HUDDLE_AMONG_TEAM 2

// `HuddleAmong`: everyone else, neutral agents too.
#define HUDDLE_AMONG_OTHERS 3

// `HuddleAmong`: the neutral agents: bystanders, things, and spots that the host offers.
#define HUDDLE_AMONG_NEUTRALS 4

// `HuddleAmong`: the dead of its own side. Every group above holds only the living.
#define HUDDLE_AMONG_FALLEN_ALLIES 5

// `HuddleAmong`: the dead of the opposing side.
#define HUDDLE_AMONG_FALLEN_ENEMIES 6

// `HuddleTargetingKind`: nothing.
#define HUDDLE_TARGETING_NONE 0

// `HuddleTargetingKind`: an agent.
#define HUDDLE_TARGETING_AGENT 1

// `HuddleTargetingKind`: a point, such as the middle of an area attack.
#define HUDDLE_TARGETING_POINT 2

// `HuddleTargetingKind`: a destination to move to.
#define HUDDLE_TARGETING_MOVE 3

// `HuddleItem`: a class.
#define HUDDLE_ITEM_CLASS 0

// `HuddleItem`: a feature.
#define HUDDLE_ITEM_FEATURE 1

// `HuddleItem`: an action kind.
#define HUDDLE_ITEM_ACTION 2

// `HuddleSubjectKind`: the agent that decides.
#define HUDDLE_SUBJECT_ME 0

// `HuddleSubjectKind`: whoever it last aimed an action at, while alive and in sight.
#define HUDDLE_SUBJECT_TARGET 1

// `HuddleSubjectKind`: the fixed slot `id`.
#define HUDDLE_SUBJECT_AGENT 2

// `HuddleSubjectKind`: the nearest candidate.
#define HUDDLE_SUBJECT_NEAREST 3

// `HuddleSubjectKind`: the farthest candidate.
#define HUDDLE_SUBJECT_FARTHEST 4

// `HuddleSubjectKind`: the candidate with the lowest value of the feature `id`.
#define HUDDLE_SUBJECT_LOWEST 5

// `HuddleSubjectKind`: the candidate with the highest value of the feature `id`.
#define HUDDLE_SUBJECT_HIGHEST 6

// `HuddleSubjectKind`: the first candidate in the roster's order.
#define HUDDLE_SUBJECT_ANY 7

// `HuddleSubjectKind`: whoever the SAP would aim at. It is `it` in JSON.
#define HUDDLE_SUBJECT_IT 8

// `HuddleSubjectKind`: the target of whoever the SAP would aim at.
#define HUDDLE_SUBJECT_ITS_TARGET 9

// `HuddleSubjectKind`: the target of the fixed slot `id`.
#define HUDDLE_SUBJECT_TARGET_OF 10

// `HuddleFilters`: only agents of the class `class_id`.
#define HUDDLE_FILTER_CLASS 1

// `HuddleFilters`: only agents at most `within` away.
#define HUDDLE_FILTER_WITHIN 2

// `HuddleFilters`: only agents whose flag `id` is set. Not for a kind that ranks by `id`.
#define HUDDLE_FILTER_FLAG_SET 4

// `HuddleFilters`: only agents whose flag `id` is clear. Not with `HUDDLE_FILTER_FLAG_SET`.
#define HUDDLE_FILTER_FLAG_CLEAR 8

// `HuddleFilters`: distances are measured from the fixed slot in the upper 16 bits of `filters`.
#define HUDDLE_FILTER_FROM_AGENT 16

// `HuddleMeasureKind`: the `feature` of `subject`. A position is absolute.
#define HUDDLE_MEASURE_FEATURE 0

// `HuddleMeasureKind`: the `feature` of the world.
#define HUDDLE_MEASURE_WORLD 1

// `HuddleMeasureKind`: the position of `subject`, relative to the agent that decides.
#define HUDDLE_MEASURE_OFFSET 2

// `HuddleMeasureKind`: the distance from `other` to `subject`.
#define HUDDLE_MEASURE_DISTANCE 3

// `HuddleMeasureKind`: stands in for a measure that only JSON can hold, such as a distance to a point.
// In a situation, `feature` is the fact's index. Only `huddle_strategy_replace` takes it back.
#define HUDDLE_MEASURE_OTHER 4

// `HuddleMeasureKind`: how many agents are in the group of `subject`.
#define HUDDLE_MEASURE_COUNT 5

// `HuddleMeasureKind`: whether `subject` and `other` are one agent.
#define HUDDLE_MEASURE_SAME 6

// `HuddleMeasureKind`: the seconds since the fight began.
#define HUDDLE_MEASURE_TIME 7

// `HuddleMeasureKind`: the seconds since `subject` began the action kind that is in `feature`.
#define HUDDLE_MEASURE_SINCE 8

// `HuddleSide`: the player's.
#define HUDDLE_SIDE_PARTY 0

// `HuddleSide`: the party's enemies.
#define HUDDLE_SIDE_ENEMY 1

// `HuddleSide`: nobody's enemy, such as a door.
#define HUDDLE_SIDE_NEUTRAL 2

// `HuddleController`: the strategy.
#define HUDDLE_CONTROLLER_STRATEGY 0

// `HuddleController`: the opponent model.
#define HUDDLE_CONTROLLER_MODEL 1

// `HuddleController`: the host's own logic. The library gives it no orders.
#define HUDDLE_CONTROLLER_HOST 2

// `HuddleOwnerKind`: one agent.
#define HUDDLE_OWNER_AGENT 0

// `HuddleOwnerKind`: every agent of a class.
#define HUDDLE_OWNER_CLASS 1

// `HuddleAgentStatus`: the slot is empty.
#define HUDDLE_AGENT_ABSENT 0

// `HuddleAgentStatus`: out of the fight. Its features can still be read.
#define HUDDLE_AGENT_DEAD 1

// `HuddleAgentStatus`: in the fight, but hidden. Whatever else is said of it is ignored. A
// modelled enemy may still be told where to walk.
#define HUDDLE_AGENT_UNSEEN 2

// `HuddleAgentStatus`: doing something that it cannot break off.
#define HUDDLE_AGENT_BUSY 3

// `HuddleAgentStatus`: able to take an order, even if that interrupts another.
#define HUDDLE_AGENT_READY 4

// `HuddleAim`: nothing.
#define HUDDLE_AIM_NONE 0

// `HuddleAim`: `subject`, or for a kind aimed at a point, where it stands.
#define HUDDLE_AIM_ON 1

// `HuddleAim`: `point`.
#define HUDDLE_AIM_POINT 2

// `HuddleAim`: a move of one stride toward `subject`.
#define HUDDLE_AIM_TOWARD 3

// `HuddleAim`: a move of one stride away from `subject`.
#define HUDDLE_AIM_AWAY 4

// `HuddleAim`: marks a SAP that says more than these structs can hold, such as a preference.
// `huddle_strategy_sap_json` gives all of it. Only `huddle_strategy_replace` takes it back.
#define HUDDLE_AIM_OTHER 5

// `HuddleAim`: the place `point[0]` from `subject`, on the line toward the agent that decides.
#define HUDDLE_AIM_LINE_TO_ME 6

// `HuddleAim`: the place `point[0]` from `subject`, on the line toward the nearest enemy.
#define HUDDLE_AIM_LINE_TO_ENEMY 7

// `HuddleAim`: the middle of the group of the selector `subject`.
#define HUDDLE_AIM_MIDDLE 8

// `HuddleAim`: the nearest place over `point[0]` from all the group of the selector `subject`.
#define HUDDLE_AIM_OUT_OF 9

// `HuddleMeasureKind`: makes a reading the SAP's manner. Its value is 1 if the SAP is taken in order,
// 1 if the agent walks into range, and the seconds that it keeps at it; each is 0 otherwise.
#define HUDDLE_MEASURE_MANNER 9

// `HuddleMeasureKind`: or'ed with another kind, makes a reading a test that must hold for the SAP to
// fire. Its value is the least and the greatest, which may be infinite, and 1 to negate the test or else 0.
#define HUDDLE_MEASURE_TEST 256

// `HuddleOrigin`: the player. The learner never alters it.
#define HUDDLE_ORIGIN_PLAYER 0

// `HuddleOrigin`: the learner.
#define HUDDLE_ORIGIN_LEARNED 1

// `HuddleHintFaultKind`: nobody follows it, one of its tests can never hold, or it has nobody to aim at.
#define HUDDLE_HINT_FAULT_NEVER_FIRES 0

// `HuddleHintFaultKind`: its action is not for those whom it aims at.
#define HUDDLE_HINT_FAULT_WRONG_SIDE 1

// `HuddleHintFaultKind`: it waits, and does not say when.
#define HUDDLE_HINT_FAULT_NO_ACTION 2

// `HuddleHintFaultKind`: another hint fires whenever it could.
#define HUDDLE_HINT_FAULT_SHADOWED 3

// `HuddleHintFaultKind`: it names something that the player has not seen.
#define HUDDLE_HINT_FAULT_NEVER_SEEN 4

// `HuddlePlace`: the SAP that fires.
#define HUDDLE_PLACE_FIRED 0

// `HuddlePlace`: the SAP that would fire without that one.
#define HUDDLE_PLACE_RUNNER_UP 1

// `HuddleReason`: its situation is the nearest.
#define HUDDLE_REASON_NEAREST 0

// `HuddleReason`: it is a guard, within its tolerance.
#define HUDDLE_REASON_GUARD 1

// `HuddleReason`: it is the first that applies of those taken in order.
#define HUDDLE_REASON_ORDER 2

// `HuddleReason`: the agent is committed to it.
#define HUDDLE_REASON_COMMITMENT 3

// `HuddleFactKind`: the agent `id` takes part in the encounter.
#define HUDDLE_FACT_AGENT 0

// `HuddleFactKind`: the class `of`, or with `HUDDLE_NONE` the world, has the feature `id`.
#define HUDDLE_FACT_FEATURE 1

// `HuddleFactKind`: the category feature `of` can take the value of index `id`.
#define HUDDLE_FACT_VALUE 2

// `HuddleFactKind`: the class `of` can take the action kind `id`.
#define HUDDLE_FACT_ACTION 3

// `HuddleWho`: the world, for a condition on one of its features.
#define HUDDLE_WHO_WORLD 0

// `HuddleWho`: the agent `id`.
#define HUDDLE_WHO_AGENT 1

// `HuddleWho`: every agent of the class `id`.
#define HUDDLE_WHO_CLASS 2

// `HuddleWho`: every agent on the `HuddleSide` `id`.
#define HUDDLE_WHO_SIDE 3

// `HuddleConditionKind`: they are dead, or have left the fight.
#define HUDDLE_CONDITION_DEAD 0

// `HuddleConditionKind`: they are in the fight, and alive.
#define HUDDLE_CONDITION_ALIVE 1

// `HuddleConditionKind`: the one-number `feature` lies from `least` to `greatest`.
#define HUDDLE_CONDITION_BETWEEN 2

// `HuddleConditionKind`: `feature` lies within `tolerance` of `value`.
#define HUDDLE_CONDITION_NEAR 3

// `HuddleRule`: when the nearest SAP is illegal, the nearest legal one fires.
#define HUDDLE_RULE_NEAREST_LEGAL 1

// `HuddleRule`: guards fire first.
#define HUDDLE_RULE_GUARDS 2

// `HuddleModelOptions`: in the paper's model, when the nearest observed SAP is illegal, the nearest
// legal one fires. The default model always goes on to something legal.
#define HUDDLE_MODEL_NEAREST_LEGAL 1

// `HuddleModelOptions`: only the steps at which an enemy was ready count as its decisions.
#define HUDDLE_MODEL_DECISION_POINTS 2

// `HuddleModelOptions`: an enemy has clocks and cooldowns, and remembers what it did last.
#define HUDDLE_MODEL_CONTEXT 4

// `HuddleModelOptions`: a class is modelled together, by all that its agents can see, unless it has
// a model similarity.
#define HUDDLE_MODEL_SELF_CENTRED 8

// `HuddleModelOptions`: whom an enemy picks is learned from how the candidates look and what they have done.
#define HUDDLE_MODEL_LEARNED_TARGETS 16

// `HuddleSearchOptions`: coach-only action kinds are kept from the learner.
#define HUDDLE_SEARCH_COACH_ONLY 1

// `HuddleSearchOptions`: children are bred. Without it, each is a fresh random strategy.
#define HUDDLE_SEARCH_EVOLVE 2

// `HuddleSearchOptions`: a new situation sets only a few terms, and a random strategy has up to `initial_saps`.
#define HUDDLE_SEARCH_PARTIAL_SITUATIONS 4

// `HuddleSearchOptions`: actions may aim at selectors, and not only at fixed agents.
#define HUDDLE_SEARCH_SELECTORS 8

// `HuddleSearchOptions`: a child that decides as its parent did is bred again.
#define HUDDLE_SEARCH_SKIP_LOOKALIKES 16

// `HuddleSearchOptions`: strategies are ranked by wins first, and not by fitness alone.
#define HUDDLE_SEARCH_RANK_BY_WINS 32

// `HuddleSearchOptions`: learned SAPs that never fire or do not help are removed at the end.
#define HUDDLE_SEARCH_PRUNE 64

// `HuddleSearchOptions`: the result is also played without each of the player's SAPs.
#define HUDDLE_SEARCH_REVIEW_HINTS 128

// `HuddleSearchOptions`: a rollout ends once someone whom the goal needs alive has died.
#define HUDDLE_SEARCH_GIVE_UP 256

// `HuddleFitness`: nearness to the goal, averaged over the step limit.
#define HUDDLE_FITNESS_NEARNESS 0

// `HuddleFitness`: the party's change in `fitness_feature`, less the enemies'.
#define HUDDLE_FITNESS_HEALTH_DIFFERENCE 1

// `HuddleFitness`: the fitness that the host reports in the last frame.
#define HUDDLE_FITNESS_HOST 2

// `HuddlePreset`: the player finds the key idea, and the learner does the rest.
#define HUDDLE_PRESET_DEFAULT 0

// `HuddlePreset`: the learner may use coach-only actions.
#define HUDDLE_PRESET_EASY 1

// `HuddlePreset`: the learner has fewer rollouts and SAPs, so the hints must carry more.
#define HUDDLE_PRESET_HARD 2

// `HuddlePreset`: the paper's method.
#define HUDDLE_PRESET_PAPER 3

// `HuddleHostFaultKind`: no fault was found.
#define HUDDLE_HOST_FAULT_NONE 0

// `HuddleHostFaultKind`: one seed and the same orders gave different fights.
#define HUDDLE_HOST_FAULT_NOT_DETERMINISTIC 1

// `HuddleHostFaultKind`: something of the fight before survived a reset.
#define HUDDLE_HOST_FAULT_INCOMPLETE_RESET 2

// `HuddleHostFaultKind`: a value lies outside what the schema declares.
#define HUDDLE_HOST_FAULT_OUT_OF_SCHEMA 3

// `HuddleStage`: building the opponent model.
#define HUDDLE_STAGE_MODELLING 0

// `HuddleStage`: looking for a strategy that wins in simulation.
#define HUDDLE_STAGE_SEARCHING 1

// `HuddleStage`: making that win safer.
#define HUDDLE_STAGE_IMPROVING 2

// `HuddleStage`: removing learned SAPs that do nothing.
#define HUDDLE_STAGE_PRUNING 3

// `HuddleStage`: playing the result on fresh seeds.
#define HUDDLE_STAGE_REPORTING 4

// `HuddleStage`: nothing; the report is ready.
#define HUDDLE_STAGE_DONE 5

// `HuddleRequest`: nothing for now. Ask again.
#define HUDDLE_REQUEST_WAIT 0

// `HuddleRequest`: put the game back to the save point with the seed, and submit a frame.
#define HUDDLE_REQUEST_RESET 1

// `HuddleRequest`: step the game with the orders, and submit a frame.
#define HUDDLE_REQUEST_STEP 2

// `HuddleRequest`: the learner has finished.
#define HUDDLE_REQUEST_DONE 3

// `HuddleVerdict`: it should win most real fights.
#define HUDDLE_VERDICT_TRUST 0

// `HuddleVerdict`: it may win. It rests on luck, or on something that the player has not seen.
#define HUDDLE_VERDICT_DOUBT 1

// `HuddleVerdict`: it should lose most real fights.
#define HUDDLE_VERDICT_UNLIKELY 2

// `HuddleConcern`: nothing.
#define HUDDLE_CONCERN_NONE 0

// `HuddleConcern`: it was never the nearest legal one, even of the player's SAPs.
#define HUDDLE_CONCERN_NEVER_FIRES 1

// `HuddleConcern`: learned SAPs took over nine in ten of its decisions.
#define HUDDLE_CONCERN_SHADOWED 2

// `HuddleConcern`: without it, the strategy won a fifth or more of the games besides.
#define HUDDLE_CONCERN_COSTS_WINS 3

// `HuddleEnding`: it reached the goal, so there is no shortfall.
#define HUDDLE_ENDING_WON 0

// `HuddleEnding`: no party member could act.
#define HUDDLE_ENDING_PARTY_LOST 1

// `HuddleEnding`: the steps ran out.
#define HUDDLE_ENDING_OUT_OF_STEPS 2

// `HuddleEnding`: the host said that the fight was over.
#define HUDDLE_ENDING_OVER 3

// `HuddleEnding`: someone whom the goal needs alive died, and the learner gave up.
#define HUDDLE_ENDING_FALLEN 4

// `HuddleOnMissing`: fail with `HUDDLE_ERROR_MISSING`.
#define HUDDLE_MISSING_REFUSE 0

// `HuddleOnMissing`: leave out what depends on it, and say so in `dropped`.
#define HUDDLE_MISSING_DROP 1

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The `HUDDLE_ABI_VERSION` that the library was built with. Compare it with the header's.
//
// Thread-safe. Does not allocate.
uint32_t huddle_abi_version(void);

// The library's release, such as "0.2.0". The text is static.
//
// Thread-safe. Does not allocate.
const char *huddle_version(void);

// Frees a buffer's bytes, and zeroes it. NULL and a zeroed buffer are left alone.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_buffer_free(struct HuddleBuffer *buffer, struct HuddleError *error);

// Routes all of the library's memory through the engine's allocator, for the rest of the process.
// Call it once, before anything that allocates; later it is `HUDDLE_ERROR_BUSY`. A library built
// without the cargo feature `host-allocator` gives `HUDDLE_ERROR_UNSUPPORTED`.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_allocator_set(const struct HuddleAllocator *allocator, struct HuddleError *error);

// Starts an empty schema. Mistakes in its declarations are reported when it is built.
//
// Free `builder` with `huddle_schema_builder_free`. Thread-safe. Allocates.
HuddleStatus huddle_schema_builder_new(struct HuddleSchemaBuilder **builder, struct HuddleError *error);

// Frees a schema builder.
//
// Needs `builder` to itself. Does not allocate.
HuddleStatus huddle_schema_builder_free(struct HuddleSchemaBuilder *builder, struct HuddleError *error);

// Declares a feature. `values` names a category's values, and is empty for other kinds. The first
// position of agents is where they stand, and its bounds hold every point that the learner picks.
//
// Needs `builder` to itself. Allocates.
HuddleStatus huddle_schema_builder_add_feature(struct HuddleSchemaBuilder *builder,
                                               const char *name,
                                               const struct HuddleFeature *feature,
                                               const char *const *values,
                                               uint32_t value_count,
                                               uint32_t *feature_id,
                                               struct HuddleError *error);

// Says which scalar tells how near an agent is to death. Goals then reward harm short of a kill,
// and the learner can aim at the weakest.
//
// Needs `builder` to itself. Does not allocate.
HuddleStatus huddle_schema_builder_set_health(struct HuddleSchemaBuilder *builder,
                                              uint32_t feature,
                                              struct HuddleError *error);

// Declares the feature by which an agent changes sides: a category that is set to a `HuddleSide`.
// Wherever it is unseen, the agent is on its slot's side. The strategy gives no orders to an agent
// who has left its slot's side.
//
// Needs `builder` to itself. Allocates.
HuddleStatus huddle_schema_builder_add_side_feature(struct HuddleSchemaBuilder *builder,
                                                    const char *name,
                                                    uint32_t *feature_id,
                                                    struct HuddleError *error);

// Says how many seconds of play one step stands for, from 0.000001 to 1,000,000. It is 0.1 unless
// declared. The times in hints and the opponent model go by it.
//
// Needs `builder` to itself. Does not allocate.
HuddleStatus huddle_schema_builder_set_step_seconds(struct HuddleSchemaBuilder *builder,
                                                    float seconds,
                                                    struct HuddleError *error);

// Says which axis of a position points up: 0, 1 or 2. Fleeing and places then keep to the agent's
// height. Without it every axis is alike, as in flight.
//
// Needs `builder` to itself. Does not allocate.
HuddleStatus huddle_schema_builder_set_up_axis(struct HuddleSchemaBuilder *builder,
                                               uint32_t axis,
                                               struct HuddleError *error);

// Declares an action kind that any class may have.
//
// Needs `builder` to itself. Allocates.
HuddleStatus huddle_schema_builder_add_action(struct HuddleSchemaBuilder *builder,
                                              const char *name,
                                              const struct HuddleTargeting *kind,
                                              uint32_t *action_id,
                                              struct HuddleError *error);

// Declares a class. Bit `i` of an agent's mask of legal kinds is `actions[i]`.
//
// Needs `builder` to itself. Allocates.
HuddleStatus huddle_schema_builder_add_class(struct HuddleSchemaBuilder *builder,
                                             const char *name,
                                             const uint32_t *features,
                                             uint32_t feature_count,
                                             const uint32_t *actions,
                                             uint32_t action_count,
                                             uint32_t *class_id,
                                             struct HuddleError *error);

// Says that the feature, category value, action kind or class that is now called `new_name` was
// once called `old_name`, so that older saves find it. Declare each of its earlier names.
//
// Needs `builder` to itself. Allocates.
HuddleStatus huddle_schema_builder_add_rename(struct HuddleSchemaBuilder *builder,
                                              const char *old_name,
                                              const char *new_name,
                                              struct HuddleError *error);

// Checks the declarations and makes the schema.
//
// Free `schema` with `huddle_schema_free`. Thread-safe. Allocates.
HuddleStatus huddle_schema_new(const struct HuddleSchemaBuilder *builder,
                               struct HuddleSchema **schema,
                               struct HuddleError *error);

// Frees a schema.
//
// Needs `schema` to itself. Does not allocate.
HuddleStatus huddle_schema_free(struct HuddleSchema *schema, struct HuddleError *error);

// A schema's sizes and special features.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_schema_info(const struct HuddleSchema *schema,
                                struct HuddleSchemaInfo *info,
                                struct HuddleError *error);

// What a schema says of time, height and sides.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_schema_settings(const struct HuddleSchema *schema,
                                    struct HuddleSchemaSettings *settings,
                                    struct HuddleError *error);

// The id of the class, feature or action kind of this name, or `HUDDLE_NONE`.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_schema_find(const struct HuddleSchema *schema,
                                HuddleItem kind,
                                const char *name,
                                uint32_t *item_id,
                                struct HuddleError *error);

// The name of a class, feature or action kind.
//
// Free `name` with `huddle_buffer_free`. Thread-safe. Allocates.
HuddleStatus huddle_schema_name(const struct HuddleSchema *schema,
                                HuddleItem kind,
                                uint32_t item_id,
                                struct HuddleBuffer *name,
                                struct HuddleError *error);

// The name of one of a category's values.
//
// Free `name` with `huddle_buffer_free`. Thread-safe. Allocates.
HuddleStatus huddle_schema_value_name(const struct HuddleSchema *schema,
                                      uint32_t feature,
                                      uint32_t value,
                                      struct HuddleBuffer *name,
                                      struct HuddleError *error);

// A feature's declaration.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_schema_feature(const struct HuddleSchema *schema,
                                   uint32_t feature_id,
                                   struct HuddleFeature *feature,
                                   struct HuddleError *error);

// An action kind's declaration.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_schema_action(const struct HuddleSchema *schema,
                                  uint32_t action_id,
                                  struct HuddleTargeting *kind,
                                  struct HuddleError *error);

// Lists the features of a class.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_schema_class_features(const struct HuddleSchema *schema,
                                          uint32_t class_id,
                                          uint32_t *features,
                                          uint32_t capacity,
                                          uint32_t *count,
                                          struct HuddleError *error);

// Lists the action kinds of a class.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_schema_class_actions(const struct HuddleSchema *schema,
                                         uint32_t class_id,
                                         uint32_t *actions,
                                         uint32_t capacity,
                                         uint32_t *count,
                                         struct HuddleError *error);

// A similarity of these terms, which are checked when a roster is built. With `euclidean` 1,
// positions are compared by straight-line distance, and with 0 coordinate by coordinate.
//
// Free `similarity` with `huddle_similarity_free`. Thread-safe. Allocates.
HuddleStatus huddle_similarity_new(const struct HuddleTerm *terms,
                                   uint32_t term_count,
                                   uint32_t euclidean,
                                   struct HuddleSimilarity **similarity,
                                   struct HuddleError *error);

// Frees a similarity.
//
// Needs `similarity` to itself. Does not allocate.
HuddleStatus huddle_similarity_free(struct HuddleSimilarity *similarity, struct HuddleError *error);

// Lists a similarity's terms.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_similarity_terms(const struct HuddleSimilarity *similarity,
                                     struct HuddleTerm *terms,
                                     uint32_t capacity,
                                     uint32_t *count,
                                     struct HuddleError *error);

// Starts an empty roster. Mistakes in its declarations are reported when it is built.
//
// Free `builder` with `huddle_roster_builder_free`. Thread-safe. Allocates.
HuddleStatus huddle_roster_builder_new(const struct HuddleSchema *schema,
                                       struct HuddleRosterBuilder **builder,
                                       struct HuddleError *error);

// Frees a roster builder.
//
// Needs `builder` to itself. Does not allocate.
HuddleStatus huddle_roster_builder_free(struct HuddleRosterBuilder *builder, struct HuddleError *error);

// Adds a slot.
//
// Needs `builder` to itself. Allocates.
HuddleStatus huddle_roster_builder_add_agent(struct HuddleRosterBuilder *builder,
                                             const char *name,
                                             uint32_t class_id,
                                             HuddleSide side,
                                             HuddleController controller,
                                             uint32_t *agent,
                                             struct HuddleError *error);

// Sets the similarity of an agent, a class, or with a NULL `owner` everyone. The most specific one
// counts. An agent with none compares its own features but its position, the world's, and the
// distance and health of the nearest enemy.
//
// Needs `builder` to itself. Allocates.
HuddleStatus huddle_roster_builder_set_similarity(struct HuddleRosterBuilder *builder,
                                                  const struct HuddleOwner *owner,
                                                  const struct HuddleSimilarity *similarity,
                                                  struct HuddleError *error);

// Sets the similarity that the opponent model uses for an agent, a class, or with a NULL `owner`
// everyone, in place of the one it would choose.
//
// Needs `builder` to itself. Allocates.
HuddleStatus huddle_roster_builder_set_model_similarity(struct HuddleRosterBuilder *builder,
                                                        const struct HuddleOwner *owner,
                                                        const struct HuddleSimilarity *similarity,
                                                        struct HuddleError *error);

// Makes the learner find one set of SAPs for all party members of a class.
//
// Needs `builder` to itself. Allocates.
HuddleStatus huddle_roster_builder_share(struct HuddleRosterBuilder *builder,
                                         uint32_t class_id,
                                         struct HuddleError *error);

// Keeps the learner from giving an agent this action kind until a hint for that agent uses it.
//
// Needs `builder` to itself. Allocates.
HuddleStatus huddle_roster_builder_set_coach_only(struct HuddleRosterBuilder *builder,
                                                  uint32_t action,
                                                  struct HuddleError *error);

// Says that the agent that is now called `new_name` was once called `old_name`, so that older
// saves find it. Declare each of its earlier names.
//
// Needs `builder` to itself. Allocates.
HuddleStatus huddle_roster_builder_add_rename(struct HuddleRosterBuilder *builder,
                                              const char *old_name,
                                              const char *new_name,
                                              struct HuddleError *error);

// Checks the declarations and makes the roster.
//
// Free `roster` with `huddle_roster_free`. Thread-safe. Allocates.
HuddleStatus huddle_roster_new(const struct HuddleRosterBuilder *builder,
                               struct HuddleRoster **roster,
                               struct HuddleError *error);

// Frees a roster.
//
// Needs `roster` to itself. Does not allocate.
HuddleStatus huddle_roster_free(struct HuddleRoster *roster, struct HuddleError *error);

// The sizes of a roster's frames.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_roster_info(const struct HuddleRoster *roster,
                                struct HuddleRosterInfo *info,
                                struct HuddleError *error);

// A roster's schema.
//
// Free `schema` with `huddle_schema_free`. Thread-safe. Allocates.
HuddleStatus huddle_roster_schema(const struct HuddleRoster *roster,
                                  struct HuddleSchema **schema,
                                  struct HuddleError *error);

// The agent of this name, or `HUDDLE_NONE`.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_roster_find(const struct HuddleRoster *roster,
                                const char *name,
                                uint32_t *agent,
                                struct HuddleError *error);

// An agent's name.
//
// Free `name` with `huddle_buffer_free`. Thread-safe. Allocates.
HuddleStatus huddle_roster_name(const struct HuddleRoster *roster,
                                uint32_t agent,
                                struct HuddleBuffer *name,
                                struct HuddleError *error);

// An agent's class, side and controller.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_roster_slot(const struct HuddleRoster *roster,
                                uint32_t agent,
                                struct HuddleSlot *slot,
                                struct HuddleError *error);

// The similarity that an agent's SAPs are compared by.
//
// Free `similarity` with `huddle_similarity_free`. Thread-safe. Allocates.
HuddleStatus huddle_roster_similarity(const struct HuddleRoster *roster,
                                      uint32_t agent,
                                      struct HuddleSimilarity **similarity,
                                      struct HuddleError *error);

// Whether an action kind is coach-only: 1 or 0.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_roster_is_coach_only(const struct HuddleRoster *roster,
                                         uint32_t action,
                                         uint32_t *coach_only,
                                         struct HuddleError *error);

// Where a feature starts among a frame's flat values: an agent's, or with `HUDDLE_NONE` the
// world's. The index is `HUDDLE_NONE` if it has no such feature. The world's values come first,
// and then a row of one length for each agent, with its features in the order of their ids.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_roster_value_index(const struct HuddleRoster *roster,
                                       uint32_t agent,
                                       uint32_t feature,
                                       uint32_t *index,
                                       struct HuddleError *error);

// A cleared frame.
//
// Free `frame` with `huddle_frame_free`. Thread-safe. Allocates.
HuddleStatus huddle_frame_new(const struct HuddleRoster *roster,
                              struct HuddleFrame **frame,
                              struct HuddleError *error);

// A copy of a frame.
//
// Free `copy` with `huddle_frame_free`. Thread-safe. Allocates.
HuddleStatus huddle_frame_clone(const struct HuddleFrame *frame,
                                struct HuddleFrame **copy,
                                struct HuddleError *error);

// Frees a frame.
//
// Needs `frame` to itself. Does not allocate.
HuddleStatus huddle_frame_free(struct HuddleFrame *frame, struct HuddleError *error);

// Makes every agent absent and every value unseen.
//
// Needs `frame` to itself. Does not allocate.
HuddleStatus huddle_frame_clear(struct HuddleFrame *frame, struct HuddleError *error);

// Sets an agent's status.
//
// Needs `frame` to itself. Does not allocate.
HuddleStatus huddle_frame_set_status(struct HuddleFrame *frame,
                                     uint32_t agent,
                                     HuddleAgentStatus status,
                                     struct HuddleError *error);

// Sets a feature of an agent, or with `HUDDLE_NONE` of the world. `numbers` has as many as the
// feature: 2 or 3 for a position, and else 1. A feature that is not set stays unseen.
//
// Needs `frame` to itself. Does not allocate.
HuddleStatus huddle_frame_set_value(struct HuddleFrame *frame,
                                    uint32_t agent,
                                    uint32_t feature,
                                    const float *numbers,
                                    uint32_t number_count,
                                    struct HuddleError *error);

// Says whether an action kind is legal now, its target aside: 1 or 0. All are, until this says no.
//
// Needs `frame` to itself. Does not allocate.
HuddleStatus huddle_frame_set_legal(struct HuddleFrame *frame,
                                    uint32_t agent,
                                    uint32_t action,
                                    uint32_t legal,
                                    struct HuddleError *error);

// Sets all legal kinds at once: bit `i` is the `i`-th action kind that the agent's class lists.
//
// Needs `frame` to itself. Does not allocate.
HuddleStatus huddle_frame_set_legal_mask(struct HuddleFrame *frame,
                                         uint32_t agent,
                                         uint64_t mask,
                                         struct HuddleError *error);

// Says that an agent cannot aim at `target` now, as when a wall is between them.
//
// Needs `frame` to itself. Does not allocate.
HuddleStatus huddle_frame_block(struct HuddleFrame *frame,
                                uint32_t agent,
                                uint32_t target,
                                struct HuddleError *error);

// Reports the order that an agent was seen to begin in the step that led to this frame. Leave out
// one that the game refused. Enemies are modelled from these.
//
// Needs `frame` to itself. Does not allocate.
HuddleStatus huddle_frame_set_began(struct HuddleFrame *frame,
                                    uint32_t agent,
                                    const struct HuddleOrder *order,
                                    struct HuddleError *error);

// Reports the host's own fitness of the fight so far, for `HUDDLE_FITNESS_HOST`.
//
// Needs `frame` to itself. Does not allocate.
HuddleStatus huddle_frame_set_fitness(struct HuddleFrame *frame, float fitness, struct HuddleError *error);

// Says that the fight has ended by the game's own rules, which ends a rollout.
//
// Needs `frame` to itself. Does not allocate.
HuddleStatus huddle_frame_set_over(struct HuddleFrame *frame, struct HuddleError *error);

// An agent's status.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_frame_status(const struct HuddleFrame *frame,
                                 uint32_t agent,
                                 HuddleAgentStatus *status,
                                 struct HuddleError *error);

// A feature of an agent, or with `HUDDLE_NONE` of the world. `numbers` has as many as the feature,
// and each is `HUDDLE_UNSEEN` if it is not seen.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_frame_value(const struct HuddleFrame *frame,
                                uint32_t agent,
                                uint32_t feature,
                                float *numbers,
                                uint32_t number_count,
                                struct HuddleError *error);

// The order that an agent was seen to begin in the step that led to this frame.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_frame_began(const struct HuddleFrame *frame,
                                uint32_t agent,
                                struct HuddleOrder *order,
                                struct HuddleError *error);

// Replaces a frame's contents with one row of flat arrays. A row that is wrong leaves it cleared.
//
// Needs `frame` to itself. Does not allocate.
HuddleStatus huddle_frame_fill(struct HuddleFrame *frame,
                               const struct HuddleFrames *frames,
                               uint32_t row,
                               struct HuddleError *error);

// A strategy with no SAPs.
//
// Free `strategy` with `huddle_strategy_free`. Thread-safe. Allocates.
HuddleStatus huddle_strategy_new(const struct HuddleRoster *roster,
                                 struct HuddleStrategy **strategy,
                                 struct HuddleError *error);

// A copy of a strategy.
//
// Free `copy` with `huddle_strategy_free`. Thread-safe. Allocates.
HuddleStatus huddle_strategy_clone(const struct HuddleStrategy *strategy,
                                   struct HuddleStrategy **copy,
                                   struct HuddleError *error);

// Frees a strategy.
//
// Needs `strategy` to itself. Does not allocate.
HuddleStatus huddle_strategy_free(struct HuddleStrategy *strategy, struct HuddleError *error);

// A strategy's size and rule.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_strategy_info(const struct HuddleStrategy *strategy,
                                  struct HuddleStrategyInfo *info,
                                  struct HuddleError *error);

// A strategy's roster.
//
// Free `roster` with `huddle_roster_free`. Thread-safe. Allocates.
HuddleStatus huddle_strategy_roster(const struct HuddleStrategy *strategy,
                                    struct HuddleRoster **roster,
                                    struct HuddleError *error);

// Changes how a strategy turns distances into a decision. A learner goes by the rule of its options.
//
// Needs `strategy` to itself. Does not allocate.
HuddleStatus huddle_strategy_set_rule(struct HuddleStrategy *strategy,
                                      HuddleRule rule,
                                      struct HuddleError *error);

// Adds a SAP at the end, if it fits the roster. `readings` is its situation; with none it is a
// fallback. `note` is the player's own words, or NULL.
//
// Needs `strategy` to itself. Allocates.
HuddleStatus huddle_strategy_push(struct HuddleStrategy *strategy,
                                  const struct HuddleSap *sap,
                                  const struct HuddleReading *readings,
                                  uint32_t reading_count,
                                  const char *note,
                                  struct HuddleError *error);

// As `huddle_strategy_push`, but before the SAP at `index`.
//
// Needs `strategy` to itself. Allocates.
HuddleStatus huddle_strategy_insert(struct HuddleStrategy *strategy,
                                    uint32_t index,
                                    const struct HuddleSap *sap,
                                    const struct HuddleReading *readings,
                                    uint32_t reading_count,
                                    const char *note,
                                    struct HuddleError *error);

// As `huddle_strategy_push`, but in place of the SAP at `index`. With `HUDDLE_AIM_OTHER` it keeps
// that SAP's aim, tests and manner, and with any other aim it has only those that are given.
//
// Needs `strategy` to itself. Allocates.
HuddleStatus huddle_strategy_replace(struct HuddleStrategy *strategy,
                                     uint32_t index,
                                     const struct HuddleSap *sap,
                                     const struct HuddleReading *readings,
                                     uint32_t reading_count,
                                     const char *note,
                                     struct HuddleError *error);

// Takes out the SAP at `index`.
//
// Needs `strategy` to itself. Does not allocate.
HuddleStatus huddle_strategy_remove(struct HuddleStrategy *strategy,
                                    uint32_t index,
                                    struct HuddleError *error);

// The SAP at `index`. If it says more than the struct can hold, its aim is `HUDDLE_AIM_OTHER`.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_strategy_sap(const struct HuddleStrategy *strategy,
                                 uint32_t index,
                                 struct HuddleSap *sap,
                                 struct HuddleError *error);

// Lists the readings of the SAP at `index`: its facts, then its tests, then its manner if it has one.
// With `HUDDLE_AIM_OTHER` they are its facts alone.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_strategy_situation(const struct HuddleStrategy *strategy,
                                       uint32_t index,
                                       struct HuddleReading *readings,
                                       uint32_t capacity,
                                       uint32_t *count,
                                       struct HuddleError *error);

// The note of the SAP at `index`.
//
// Free `note` with `huddle_buffer_free`. Thread-safe. Allocates.
HuddleStatus huddle_strategy_note(const struct HuddleStrategy *strategy,
                                  uint32_t index,
                                  struct HuddleBuffer *note,
                                  struct HuddleError *error);

// The player's SAPs alone.
//
// Free `hints` with `huddle_strategy_free`. Thread-safe. Allocates.
HuddleStatus huddle_strategy_hints(const struct HuddleStrategy *strategy,
                                   struct HuddleStrategy **hints,
                                   struct HuddleError *error);

// The strategy for another encounter of the same schema, with agents matched by name. `left` lists
// the indexes of the SAPs left behind because they name an agent that `roster` does not have.
//
// Free `carried` with `huddle_strategy_free`. Thread-safe. Allocates.
HuddleStatus huddle_strategy_carry_over(const struct HuddleStrategy *strategy,
                                        const struct HuddleRoster *roster,
                                        struct HuddleStrategy **carried,
                                        uint32_t *left,
                                        uint32_t capacity,
                                        uint32_t *count,
                                        struct HuddleError *error);

// A hash of everything that decides, by name: the same on every platform.
//
// Thread-safe. Allocates.
HuddleStatus huddle_strategy_hash(const struct HuddleStrategy *strategy,
                                  uint64_t *hash,
                                  struct HuddleError *error);

// Whether two strategies have the same agents, rule and SAPs, notes included: 1 or 0.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_strategy_equals(const struct HuddleStrategy *strategy,
                                    const struct HuddleStrategy *other,
                                    uint32_t *equal,
                                    struct HuddleError *error);

// Adds a SAP before the one at `index`, or with `HUDDLE_NONE` at the end. `json` is one item of a
// strategy's "saps", and can say all that docs/hints.md teaches:
// `{ "agent": "mage", "do": "heal", "on": "me", "if": { "me": { "health": { "at_most": 30 } } } }`.
// `huddle_strategy_check_hints` finds what fits the roster but cannot work.
//
// Needs `strategy` to itself. Allocates.
HuddleStatus huddle_strategy_insert_json(struct HuddleStrategy *strategy,
                                         uint32_t index,
                                         const char *json,
                                         struct HuddleError *error);

// As `huddle_strategy_insert_json`, but in place of the SAP at `index`.
//
// Needs `strategy` to itself. Allocates.
HuddleStatus huddle_strategy_replace_json(struct HuddleStrategy *strategy,
                                          uint32_t index,
                                          const char *json,
                                          struct HuddleError *error);

// The whole SAP at `index`, as JSON that `huddle_strategy_insert_json` takes back exactly.
//
// Free `json` with `huddle_buffer_free`. Thread-safe. Allocates.
HuddleStatus huddle_strategy_sap_json(const struct HuddleStrategy *strategy,
                                      uint32_t index,
                                      struct HuddleBuffer *json,
                                      struct HuddleError *error);

// The whole SAP at `index` in one line, without its owner: "brace if my health is 30 or less".
//
// Free `words` with `huddle_buffer_free`. Thread-safe. Allocates.
HuddleStatus huddle_strategy_describe_sap(const struct HuddleStrategy *strategy,
                                          uint32_t index,
                                          struct HuddleBuffer *words,
                                          struct HuddleError *error);

// Lists what is wrong with the player's hints, as far as can be told without playing. `view` may
// be NULL; with it, a hint must also name only what has been seen.
//
// Thread-safe. Allocates.
HuddleStatus huddle_strategy_check_hints(const struct HuddleStrategy *strategy,
                                         const struct HuddleView *view,
                                         struct HuddleHintFault *faults,
                                         uint32_t capacity,
                                         uint32_t *count,
                                         struct HuddleError *error);

// A SAP in one line, without its owner: "heal warrior when warrior's health is 40". Here and in
// the other descriptions, an id that the roster does not have reads as "?". So does what only JSON
// can hold; `huddle_strategy_describe_sap` says that too.
//
// Free `words` with `huddle_buffer_free`. Thread-safe. Allocates.
HuddleStatus huddle_roster_describe_sap(const struct HuddleRoster *roster,
                                        const struct HuddleSap *sap,
                                        const struct HuddleReading *readings,
                                        uint32_t reading_count,
                                        struct HuddleBuffer *words,
                                        struct HuddleError *error);

// A situation in one line, with any tests among the readings. A manner is left out.
//
// Free `words` with `huddle_buffer_free`. Thread-safe. Allocates.
HuddleStatus huddle_roster_describe_situation(const struct HuddleRoster *roster,
                                              const struct HuddleReading *readings,
                                              uint32_t reading_count,
                                              struct HuddleBuffer *words,
                                              struct HuddleError *error);

// An action in words: "fireball the nearest enemy".
//
// Free `words` with `huddle_buffer_free`. Thread-safe. Allocates.
HuddleStatus huddle_roster_describe_action(const struct HuddleRoster *roster,
                                           const struct HuddleAction *action,
                                           struct HuddleBuffer *words,
                                           struct HuddleError *error);

// An order, or the lack of one, in words.
//
// Free `words` with `huddle_buffer_free`. Thread-safe. Allocates.
HuddleStatus huddle_roster_describe_order(const struct HuddleRoster *roster,
                                          const struct HuddleOrder *order,
                                          struct HuddleBuffer *words,
                                          struct HuddleError *error);

// A measure in words: "my health".
//
// Free `words` with `huddle_buffer_free`. Thread-safe. Allocates.
HuddleStatus huddle_roster_describe_measure(const struct HuddleRoster *roster,
                                            const struct HuddleMeasure *measure,
                                            struct HuddleBuffer *words,
                                            struct HuddleError *error);

// An agent's name, or "every" and a class's.
//
// Free `words` with `huddle_buffer_free`. Thread-safe. Allocates.
HuddleStatus huddle_roster_describe_owner(const struct HuddleRoster *roster,
                                          const struct HuddleOwner *owner,
                                          struct HuddleBuffer *words,
                                          struct HuddleError *error);

// A pilot at the start of a fight, with its own copy of the strategy.
//
// Free `pilot` with `huddle_pilot_free`. Thread-safe. Allocates.
HuddleStatus huddle_pilot_new(const struct HuddleStrategy *strategy,
                              struct HuddlePilot **pilot,
                              struct HuddleError *error);

// A copy of a pilot, with what it remembers.
//
// Free `copy` with `huddle_pilot_free`. Thread-safe. Allocates.
HuddleStatus huddle_pilot_clone(const struct HuddlePilot *pilot,
                                struct HuddlePilot **copy,
                                struct HuddleError *error);

// Frees a pilot.
//
// Needs `pilot` to itself. Does not allocate.
HuddleStatus huddle_pilot_free(struct HuddlePilot *pilot, struct HuddleError *error);

// Takes in the next frame, and gives one order a slot. An agent gets none if it is not ready,
// waits, has no legal SAP, is overridden, or is not this pilot's. The exception is a modelled
// enemy that is unseen, which may be told where to walk.
//
// Needs `pilot` to itself. Does not allocate.
HuddleStatus huddle_pilot_decide(struct HuddlePilot *pilot,
                                 const struct HuddleFrame *frame,
                                 struct HuddleOrder *orders,
                                 uint32_t order_count,
                                 struct HuddleError *error);

// Decides many fights at once: `pilots[i]` takes row `i` of `frames`. `orders` is
// `[pilot][agent]`, and `order_count` its whole length. If any row is wrong, no pilot decides.
//
// Needs `pilots` to itself. Does not allocate.
HuddleStatus huddle_pilot_decide_many(struct HuddlePilot *const *pilots,
                                      uint32_t pilot_count,
                                      const struct HuddleFrames *frames,
                                      struct HuddleOrder *orders,
                                      uint32_t order_count,
                                      struct HuddleError *error);

// Forgets the fight so far, and zeroes the fire counts.
//
// Needs `pilot` to itself. Does not allocate.
HuddleStatus huddle_pilot_reset(struct HuddlePilot *pilot, struct HuddleError *error);

// Resets, and decides on a trace's frames up to and including that of `step`, which is left in
// `frame`. The pilot is then as it was at that moment.
//
// Needs `pilot` and `frame` to itself. Does not allocate.
HuddleStatus huddle_pilot_replay(struct HuddlePilot *pilot,
                                 const struct HuddleTrace *trace,
                                 uint32_t step,
                                 struct HuddleFrame *frame,
                                 struct HuddleError *error);

// Goes on with a copy of another strategy. What it remembers stays; commitments end, and fire
// counts restart.
//
// Needs `pilot` to itself. Allocates.
HuddleStatus huddle_pilot_set_strategy(struct HuddlePilot *pilot,
                                       const struct HuddleStrategy *strategy,
                                       struct HuddleError *error);

// Makes the pilot give orders to the modelled enemies too, or with NULL stop doing so. A report's
// model plays the enemies of its preview, and any other model its likeliest ones.
//
// Needs `pilot` to itself. Allocates.
HuddleStatus huddle_pilot_set_model(struct HuddlePilot *pilot,
                                    const struct HuddleModel *model,
                                    struct HuddleError *error);

// Hands an agent to the player (1), or takes it back (0). The pilot gives an overridden agent no
// orders, and still watches what it does.
//
// Needs `pilot` to itself. Does not allocate.
HuddleStatus huddle_pilot_set_override(struct HuddlePilot *pilot,
                                       uint32_t agent,
                                       uint32_t overridden,
                                       struct HuddleError *error);

// A copy of a pilot's strategy.
//
// Free `strategy` with `huddle_strategy_free`. Thread-safe. Allocates.
HuddleStatus huddle_pilot_strategy(const struct HuddlePilot *pilot,
                                   struct HuddleStrategy **strategy,
                                   struct HuddleError *error);

// Lists how often each of the strategy's SAPs has fired since the last reset.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_pilot_fires(const struct HuddlePilot *pilot,
                                uint32_t *fires,
                                uint32_t capacity,
                                uint32_t *count,
                                struct HuddleError *error);

// Whom an agent last aimed an action at, or `HUDDLE_NONE`.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_pilot_target(const struct HuddlePilot *pilot,
                                 uint32_t agent,
                                 uint32_t *target,
                                 struct HuddleError *error);

// The bytes that a pilot decides with.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_pilot_memory(const struct HuddlePilot *pilot, uint64_t *bytes, struct HuddleError *error);

// Explains what an agent decides in the frame that the pilot saw last, or for an agent that is not
// ready, what it would decide.
//
// Free `decision` with `huddle_decision_free`. Thread-safe. Allocates.
HuddleStatus huddle_pilot_explain(const struct HuddlePilot *pilot,
                                  const struct HuddleFrame *frame,
                                  uint32_t agent,
                                  struct HuddleDecision **decision,
                                  struct HuddleError *error);

// Frees a decision.
//
// Needs `decision` to itself. Does not allocate.
HuddleStatus huddle_decision_free(struct HuddleDecision *decision, struct HuddleError *error);

// The SAP that fires, or the runner-up.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_decision_match(const struct HuddleDecision *decision,
                                   HuddlePlace place,
                                   struct HuddleMatch *found,
                                   struct HuddleError *error);

// Lists what each term that a match's SAP sets adds to its distance, the largest first.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_decision_shares(const struct HuddleDecision *decision,
                                    HuddlePlace place,
                                    struct HuddleShare *shares,
                                    uint32_t capacity,
                                    uint32_t *count,
                                    struct HuddleError *error);

// Lists the moment, in the terms of the agent's similarity. With an action it makes a SAP.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_decision_situation(const struct HuddleDecision *decision,
                                       struct HuddleReading *readings,
                                       uint32_t capacity,
                                       uint32_t *count,
                                       struct HuddleError *error);

// Why a match's SAP comes before the others, or `HUDDLE_NONE` if no SAP is legal for this place.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_decision_reason(const struct HuddleDecision *decision,
                                    HuddlePlace place,
                                    HuddleReason *reason,
                                    struct HuddleError *error);

// Lists the agent's hints that cannot fire now.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_decision_passed_over(const struct HuddleDecision *decision,
                                         struct HuddlePassedOver *hints,
                                         uint32_t capacity,
                                         uint32_t *count,
                                         struct HuddleError *error);

// A recorder with room for `frame_count` frames.
//
// Free `recorder` with `huddle_recorder_free`. Thread-safe. Allocates.
HuddleStatus huddle_recorder_new(const struct HuddleRoster *roster,
                                 uint32_t frame_count,
                                 struct HuddleRecorder **recorder,
                                 struct HuddleError *error);

// Frees a recorder.
//
// Needs `recorder` to itself. Does not allocate.
HuddleStatus huddle_recorder_free(struct HuddleRecorder *recorder, struct HuddleError *error);

// Stores the frame of the next step. A full recorder gives `HUDDLE_ERROR_LIMIT`, and keeps what it has.
//
// Needs `recorder` to itself. Does not allocate.
HuddleStatus huddle_recorder_record(struct HuddleRecorder *recorder,
                                    const struct HuddleFrame *frame,
                                    struct HuddleError *error);

// How much a recorder holds.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_recorder_info(const struct HuddleRecorder *recorder,
                                  struct HuddleRecordingInfo *info,
                                  struct HuddleError *error);

// Makes a trace of what is stored, and empties the recorder for the next fight.
//
// Free `trace` with `huddle_trace_free`. Needs `recorder` to itself. Allocates.
HuddleStatus huddle_recorder_finish(struct HuddleRecorder *recorder,
                                    struct HuddleTrace **trace,
                                    struct HuddleError *error);

// Frees a trace.
//
// Needs `trace` to itself. Does not allocate.
HuddleStatus huddle_trace_free(struct HuddleTrace *trace, struct HuddleError *error);

// How much a trace holds.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_trace_info(const struct HuddleTrace *trace,
                               struct HuddleRecordingInfo *info,
                               struct HuddleError *error);

// The roster that a trace was recorded with.
//
// Free `roster` with `huddle_roster_free`. Thread-safe. Allocates.
HuddleStatus huddle_trace_roster(const struct HuddleTrace *trace,
                                 struct HuddleRoster **roster,
                                 struct HuddleError *error);

// Copies the frame of one step into `frame`.
//
// Needs `frame` to itself. Does not allocate.
HuddleStatus huddle_trace_read(const struct HuddleTrace *trace,
                               uint32_t step,
                               struct HuddleFrame *frame,
                               struct HuddleError *error);

// Whether two traces have the same agents and frames: 1 or 0.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_trace_equals(const struct HuddleTrace *trace,
                                 const struct HuddleTrace *other,
                                 uint32_t *equal,
                                 struct HuddleError *error);

// An empty view that keeps the latest `trace_count` traces.
//
// Free `view` with `huddle_view_free`. Thread-safe. Allocates.
HuddleStatus huddle_view_new(const struct HuddleRoster *roster,
                             uint32_t trace_count,
                             struct HuddleView **view,
                             struct HuddleError *error);

// A copy of a view, which shares its traces.
//
// Free `copy` with `huddle_view_free`. Thread-safe. Allocates.
HuddleStatus huddle_view_clone(const struct HuddleView *view,
                               struct HuddleView **copy,
                               struct HuddleError *error);

// Frees a view.
//
// Needs `view` to itself. Does not allocate.
HuddleStatus huddle_view_free(struct HuddleView *view, struct HuddleError *error);

// The size of a view.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_view_info(const struct HuddleView *view,
                              struct HuddleViewInfo *info,
                              struct HuddleError *error);

// Adds a trace, which may be of another encounter of the same schema. A full view lets go of its
// oldest; what that showed stays known, but no longer shapes the opponent model. To keep that trace,
// take trace 0 first.
//
// Needs `view` to itself. Allocates.
HuddleStatus huddle_view_add(struct HuddleView *view,
                             const struct HuddleTrace *trace,
                             struct HuddleError *error);

// One of a view's traces. The oldest has index 0.
//
// Free `trace` with `huddle_trace_free`. Thread-safe. Allocates.
HuddleStatus huddle_view_trace(const struct HuddleView *view,
                               uint32_t index,
                               struct HuddleTrace **trace,
                               struct HuddleError *error);

// Tells the player something that no trace has shown.
//
// Needs `view` to itself. Allocates.
HuddleStatus huddle_view_reveal(struct HuddleView *view,
                                const struct HuddleFact *fact,
                                struct HuddleError *error);

// Whether the player knows a fact: 1 or 0. An editor should offer nothing else.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_view_knows(const struct HuddleView *view,
                               const struct HuddleFact *fact,
                               uint32_t *known,
                               struct HuddleError *error);

// Settles a conflict in favour of this observation, in place of the latest. Take it from
// `huddle_model_conflicts_in`, which follows traces that have moved up.
//
// Needs `view` to itself. Allocates.
HuddleStatus huddle_view_prefer(struct HuddleView *view,
                                const struct HuddleSighting *sighting,
                                struct HuddleError *error);

// The view for another encounter of the same schema. The traces and what is known of classes carry
// over; its enemies are unknown until seen or revealed.
//
// Free `carried` with `huddle_view_free`. Thread-safe. Allocates.
HuddleStatus huddle_view_carry_over(const struct HuddleView *view,
                                    const struct HuddleRoster *roster,
                                    struct HuddleView **carried,
                                    struct HuddleError *error);

// Builds an opponent model in one call. A learner builds its own, in slices. The default `parts`
// are the `model` of `huddle_learner_options_init`.
//
// Free `model` with `huddle_model_free`. Thread-safe. Allocates.
HuddleStatus huddle_model_new(const struct HuddleView *view,
                              HuddleModelOptions parts,
                              struct HuddleModel **model,
                              struct HuddleError *error);

// Frees a model.
//
// Needs `model` to itself. Does not allocate.
HuddleStatus huddle_model_free(struct HuddleModel *model, struct HuddleError *error);

// The size of an opponent model.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_model_info(const struct HuddleModel *model,
                               struct HuddleModelInfo *info,
                               struct HuddleError *error);

// Lists the first 256 conflicts between observations. They count traces as the view did when it was
// modelled.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_model_conflicts(const struct HuddleModel *model,
                                    struct HuddleConflict *conflicts,
                                    uint32_t capacity,
                                    uint32_t *count,
                                    struct HuddleError *error);

// Lists those conflicts for a view that may have given back traces since, ready for
// `huddle_view_prefer`. One is left out if the view lacks either of its traces.
//
// Thread-safe. Allocates.
HuddleStatus huddle_model_conflicts_in(const struct HuddleModel *model,
                                       const struct HuddleView *view,
                                       struct HuddleConflict *conflicts,
                                       uint32_t capacity,
                                       uint32_t *count,
                                       struct HuddleError *error);

// Replays a trace, and asks the model at each of its enemies' decisions.
//
// Free `comparison` with `huddle_comparison_free`. Thread-safe. Allocates.
HuddleStatus huddle_model_compare(const struct HuddleModel *model,
                                  const struct HuddleTrace *trace,
                                  struct HuddleComparison **comparison,
                                  struct HuddleError *error);

// Frees a comparison.
//
// Needs `comparison` to itself. Does not allocate.
HuddleStatus huddle_comparison_free(struct HuddleComparison *comparison, struct HuddleError *error);

// The decisions at which the enemy or the model did anything.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_comparison_decisions(const struct HuddleComparison *comparison,
                                         uint64_t *decisions,
                                         struct HuddleError *error);

// Lists those that differ in action kind or target, or move the other way, in order. The same
// action a few steps sooner or later is no surprise.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_comparison_surprises(const struct HuddleComparison *comparison,
                                         struct HuddleSurprise *surprises,
                                         uint32_t capacity,
                                         uint32_t *count,
                                         struct HuddleError *error);

// A goal of these conditions.
//
// Free `goal` with `huddle_goal_free`. Thread-safe. Allocates.
HuddleStatus huddle_goal_new(const struct HuddleCondition *conditions,
                             uint32_t condition_count,
                             struct HuddleGoal **goal,
                             struct HuddleError *error);

// The goal of every enemy dead and the whole party alive.
//
// Free `goal` with `huddle_goal_free`. Thread-safe. Allocates.
HuddleStatus huddle_goal_victory(struct HuddleGoal **goal, struct HuddleError *error);

// Frees a goal.
//
// Needs `goal` to itself. Does not allocate.
HuddleStatus huddle_goal_free(struct HuddleGoal *goal, struct HuddleError *error);

// Lists a goal's conditions.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_goal_conditions(const struct HuddleGoal *goal,
                                    struct HuddleCondition *conditions,
                                    uint32_t capacity,
                                    uint32_t *count,
                                    struct HuddleError *error);

// Whether a frame meets a goal, taking its absent agents as never having appeared: 1 or 0.
//
// Thread-safe. Allocates.
HuddleStatus huddle_goal_is_met(const struct HuddleGoal *goal,
                                const struct HuddleFrame *frame,
                                uint32_t *met,
                                struct HuddleError *error);

// Fills in options whose `size` is set. `health` is the scalar that the paper's fitness is taken
// over; the other presets ignore it.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_learner_options_init(HuddlePreset preset,
                                         uint32_t health,
                                         struct HuddleLearnerOptions *options,
                                         struct HuddleError *error);

// Fills in options whose `size` is set with the defaults.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_check_options_init(struct HuddleCheckOptions *options, struct HuddleError *error);

// Plays a simulation with random legal orders, and gives its first fault, also as a sentence, which
// is empty if it has none. Every agent counts as known. Run it in the game's own tests.
//
// Free `words` with `huddle_buffer_free`. Thread-safe. Allocates.
HuddleStatus huddle_check_host(const struct HuddleRoster *roster,
                               const struct HuddleSimulation *simulation,
                               const struct HuddleCheckOptions *options,
                               struct HuddleHostFault *fault,
                               struct HuddleBuffer *words,
                               struct HuddleError *error);

// Sets up a run, and reserves its memory. Only the player's SAPs of `hints` are used. `earlier` is
// NULL, or a strategy whose learned SAPs the search begins with. `mid_fight` is NULL, or the real
// game's pilot once it has been given the frame that the simulation resets to.
//
// Free `learner` with `huddle_learner_free`. Thread-safe. Allocates.
HuddleStatus huddle_learner_new(const struct HuddleStrategy *hints,
                                const struct HuddleView *view,
                                const struct HuddleGoal *goal,
                                const struct HuddleLearnerOptions *options,
                                const struct HuddleStrategy *earlier,
                                const struct HuddlePilot *mid_fight,
                                struct HuddleLearner **learner,
                                struct HuddleError *error);

// Frees a learner. Its lanes and batches go on working.
//
// Needs `learner` to itself. Does not allocate.
HuddleStatus huddle_learner_free(struct HuddleLearner *learner, struct HuddleError *error);

// Runs to the end on this thread. After a failure it can be called again, and goes on. A learner
// that has lanes or is being run is `HUDDLE_ERROR_BUSY`, since they could hold it up for ever.
//
// Free `report` with `huddle_report_free`. Thread-safe. Allocates.
HuddleStatus huddle_learner_run(const struct HuddleLearner *learner,
                                const struct HuddleSimulation *simulation,
                                struct HuddleReport **report,
                                struct HuddleError *error);

// How far the run has come.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_learner_progress(const struct HuddleLearner *learner,
                                     struct HuddleProgress *progress,
                                     struct HuddleError *error);

// Whether the player knew a fact when the learner was made: 1 or 0. On a reset, a modelled agent
// that is not known must stay out of the fight.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_learner_knows(const struct HuddleLearner *learner,
                                  const struct HuddleFact *fact,
                                  uint32_t *known,
                                  struct HuddleError *error);

// The best strategy so far.
//
// Free `strategy` with `huddle_strategy_free`. Thread-safe. Allocates.
HuddleStatus huddle_learner_best(const struct HuddleLearner *learner,
                                 struct HuddleStrategy **strategy,
                                 struct HuddleError *error);

// Ends the search after this generation, and goes on to the report of the best so far.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_learner_wrap_up(const struct HuddleLearner *learner, struct HuddleError *error);

// The result. It is `HUDDLE_ERROR_INVALID` until the run has finished.
//
// Free `report` with `huddle_report_free`. Thread-safe. Allocates.
HuddleStatus huddle_learner_report(const struct HuddleLearner *learner,
                                   struct HuddleReport **report,
                                   struct HuddleError *error);

// Turns down a finished run's result, and makes the search go on for another. `resumed` is 0, and
// nothing changes, if the run has not finished or has nothing left to try.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_learner_keep_searching(const struct HuddleLearner *learner,
                                           uint32_t *resumed,
                                           struct HuddleError *error);

// The bytes that a learner holds, those of its lanes aside.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_learner_memory(const struct HuddleLearner *learner,
                                   uint64_t *bytes,
                                   struct HuddleError *error);

// A new lane, for one copy of the game.
//
// Free `lane` with `huddle_lane_free`. Thread-safe. Allocates.
HuddleStatus huddle_lane_new(const struct HuddleLearner *learner,
                             struct HuddleLane **lane,
                             struct HuddleError *error);

// Frees a lane. Its rollout is abandoned.
//
// Needs `lane` to itself. Does not allocate.
HuddleStatus huddle_lane_free(struct HuddleLane *lane, struct HuddleError *error);

// Serves up to `budget` requests with a simulation, which must be left alone between calls. `done`
// is 1 once the learner has finished. Waiting for other lanes uses up the budget and never blocks.
// After a failure the rollout is abandoned, and a later call goes on. From inside another lane's
// callback, a budget of `UINT64_MAX` is `HUDDLE_ERROR_INVALID` as soon as it would have to wait.
//
// Needs `lane` to itself. Allocates only in a lane's first rollout and to model the enemies.
HuddleStatus huddle_lane_run(struct HuddleLane *lane,
                             const struct HuddleSimulation *simulation,
                             uint64_t budget,
                             uint32_t *done,
                             struct HuddleError *error);

// What the lane needs next, which stays the same until it is answered. `seed` is 0 unless that is a
// reset, and `orders`, one a slot, are none unless it is a step. Each call is at most one unit of
// the learner's work. `huddle_learner_knows` says which enemies a reset must leave out.
//
// Needs `lane` to itself. Allocates only in a lane's first rollout and to model the enemies.
HuddleStatus huddle_lane_request(struct HuddleLane *lane,
                                 HuddleRequest *request,
                                 uint64_t *seed,
                                 struct HuddleOrder *orders,
                                 uint32_t order_count,
                                 struct HuddleError *error);

// Answers the open request with a frame, and clears the frame for the next. A frame that is wrong,
// or shows an enemy that is not known, is cleared too, and the rollout is abandoned.
//
// Needs `lane` and `frame` to itself. Allocates only in a lane's first rollout and to model the
// enemies.
HuddleStatus huddle_lane_submit(struct HuddleLane *lane,
                                struct HuddleFrame *frame,
                                struct HuddleError *error);

// Gives up the rollout in hand. Some lane will play it again, so the result does not change.
//
// Needs `lane` to itself. Does not allocate.
HuddleStatus huddle_lane_abandon(struct HuddleLane *lane, struct HuddleError *error);

// The bytes that a lane holds.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_lane_memory(const struct HuddleLane *lane, uint64_t *bytes, struct HuddleError *error);

// A batch of from 1 to `HUDDLE_BATCH_LANES` new lanes.
//
// Free `batch` with `huddle_batch_free`. Thread-safe. Allocates.
HuddleStatus huddle_batch_new(const struct HuddleLearner *learner,
                              uint32_t lane_count,
                              struct HuddleBatch **batch,
                              struct HuddleError *error);

// Frees a batch. Its rollouts are abandoned.
//
// Needs `batch` to itself. Does not allocate.
HuddleStatus huddle_batch_free(struct HuddleBatch *batch, struct HuddleError *error);

// As `huddle_lane_request`, for every lane. `requests` and `seeds` have `lane_count` items.
// `orders` is `[lane][agent]`, and `order_count` its whole length. While no lane has anything to
// play, it first does up to `budget` units of the learner's own work; if the batch has all of the
// learner's lanes, `UINT64_MAX` makes sure that some lane has a request, or that all are done.
//
// Needs `batch` to itself. Allocates only in a lane's first rollout and to model the enemies.
HuddleStatus huddle_batch_request(struct HuddleBatch *batch,
                                  uint64_t budget,
                                  HuddleRequest *requests,
                                  uint64_t *seeds,
                                  uint32_t lane_count,
                                  struct HuddleOrder *orders,
                                  uint32_t order_count,
                                  struct HuddleError *error);

// Answers each lane that was given a reset or a step with its row of `frames`; other rows are not
// read. A lane whose row is wrong abandons its rollout, the rest go on, and the first is reported.
//
// Needs `batch` to itself. Allocates only in a lane's first rollout and to model the enemies.
HuddleStatus huddle_batch_submit(struct HuddleBatch *batch,
                                 const struct HuddleFrames *frames,
                                 struct HuddleError *error);

// Gives up every rollout in hand. They will be played again, so the result does not change.
//
// Needs `batch` to itself. Does not allocate.
HuddleStatus huddle_batch_abandon(struct HuddleBatch *batch, struct HuddleError *error);

// The bytes that a batch's lanes hold.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_batch_memory(const struct HuddleBatch *batch, uint64_t *bytes, struct HuddleError *error);

// Frees a report.
//
// Needs `report` to itself. Does not allocate.
HuddleStatus huddle_report_free(struct HuddleReport *report, struct HuddleError *error);

// A run's totals, and how its result did in simulation.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_report_info(const struct HuddleReport *report,
                                struct HuddleReportInfo *info,
                                struct HuddleError *error);

// How the result should do for real, and whether to rely on it.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_report_forecast(const struct HuddleReport *report,
                                    struct HuddleForecast *forecast,
                                    struct HuddleError *error);

// The reason for the forecast's verdict, and what the player can do next, in a few English sentences.
//
// Free `advice` with `huddle_buffer_free`. Thread-safe. Allocates.
HuddleStatus huddle_report_advice(const struct HuddleReport *report,
                                  struct HuddleBuffer *advice,
                                  struct HuddleError *error);

// The result: the player's SAPs, untouched and first, and then the learned.
//
// Free `strategy` with `huddle_strategy_free`. Thread-safe. Allocates.
HuddleStatus huddle_report_strategy(const struct HuddleReport *report,
                                    struct HuddleStrategy **strategy,
                                    struct HuddleError *error);

// Lists how each SAP of the result did.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_report_saps(const struct HuddleReport *report,
                                struct HuddleSapReport *saps,
                                uint32_t capacity,
                                uint32_t *count,
                                struct HuddleError *error);

// The frames of the result's best attempt against the modelled enemies.
//
// Free `preview` with `huddle_trace_free`. Thread-safe. Allocates.
HuddleStatus huddle_report_preview(const struct HuddleReport *report,
                                   struct HuddleTrace **preview,
                                   struct HuddleError *error);

// The opponent model that the result was learned against. Compare it with the real fight.
//
// Free `model` with `huddle_model_free`. Thread-safe. Allocates.
HuddleStatus huddle_report_model(const struct HuddleReport *report,
                                 struct HuddleModel **model,
                                 struct HuddleError *error);

// How the best attempt fell short, if it did.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_report_shortfall(const struct HuddleReport *report,
                                     struct HuddleShortfall *shortfall,
                                     struct HuddleError *error);

// Lists what was not met at the end of the best attempt.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_report_unmet(const struct HuddleReport *report,
                                 struct HuddleUnmet *unmet,
                                 uint32_t capacity,
                                 uint32_t *count,
                                 struct HuddleError *error);

// Lists the situation of the shortfall's agent at its `hint_step`. With a better action it makes a hint.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_report_hint_situation(const struct HuddleReport *report,
                                          struct HuddleReading *readings,
                                          uint32_t capacity,
                                          uint32_t *count,
                                          struct HuddleError *error);

// A huddle with nothing seen or drawn, and the default preset. Its view keeps the latest 16 traces.
//
// Free `huddle` with `huddle_huddle_free`. Thread-safe. Allocates.
HuddleStatus huddle_huddle_new(const struct HuddleRoster *roster,
                               const struct HuddleGoal *goal,
                               struct HuddleHuddle **huddle,
                               struct HuddleError *error);

// A copy of a huddle.
//
// Free `copy` with `huddle_huddle_free`. Thread-safe. Allocates.
HuddleStatus huddle_huddle_clone(const struct HuddleHuddle *huddle,
                                 struct HuddleHuddle **copy,
                                 struct HuddleError *error);

// Frees a huddle.
//
// Needs `huddle` to itself. Does not allocate.
HuddleStatus huddle_huddle_free(struct HuddleHuddle *huddle, struct HuddleError *error);

// A huddle's history and size.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_huddle_info(const struct HuddleHuddle *huddle,
                                struct HuddleHuddleInfo *info,
                                struct HuddleError *error);

// As `huddle_view_add`, on the huddle's own view.
//
// Needs `huddle` to itself. Allocates.
HuddleStatus huddle_huddle_add_trace(struct HuddleHuddle *huddle,
                                     const struct HuddleTrace *trace,
                                     struct HuddleError *error);

// A copy of what the player has seen.
//
// Free `view` with `huddle_view_free`. Thread-safe. Allocates.
HuddleStatus huddle_huddle_view(const struct HuddleHuddle *huddle,
                                struct HuddleView **view,
                                struct HuddleError *error);

// Replaces what the player has seen with a copy of `view`.
//
// Needs `huddle` to itself. Allocates.
HuddleStatus huddle_huddle_set_view(struct HuddleHuddle *huddle,
                                    const struct HuddleView *view,
                                    struct HuddleError *error);

// A copy of the player's SAPs.
//
// Free `hints` with `huddle_strategy_free`. Thread-safe. Allocates.
HuddleStatus huddle_huddle_hints(const struct HuddleHuddle *huddle,
                                 struct HuddleStrategy **hints,
                                 struct HuddleError *error);

// Replaces the player's SAPs with a copy of `hints`.
//
// Needs `huddle` to itself. Allocates.
HuddleStatus huddle_huddle_set_hints(struct HuddleHuddle *huddle,
                                     const struct HuddleStrategy *hints,
                                     struct HuddleError *error);

// A copy of the goal.
//
// Free `goal` with `huddle_goal_free`. Thread-safe. Allocates.
HuddleStatus huddle_huddle_goal(const struct HuddleHuddle *huddle,
                                struct HuddleGoal **goal,
                                struct HuddleError *error);

// Replaces the goal with a copy of `goal`.
//
// Needs `huddle` to itself. Allocates.
HuddleStatus huddle_huddle_set_goal(struct HuddleHuddle *huddle,
                                    const struct HuddleGoal *goal,
                                    struct HuddleError *error);

// Fills in options whose `size` is set with the huddle's.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_huddle_options(const struct HuddleHuddle *huddle,
                                   struct HuddleLearnerOptions *options,
                                   struct HuddleError *error);

// Sets how to learn. Each run mixes the length of the history into the seed, so that learning
// again finds something new.
//
// Needs `huddle` to itself. Does not allocate.
HuddleStatus huddle_huddle_set_options(struct HuddleHuddle *huddle,
                                       const struct HuddleLearnerOptions *options,
                                       struct HuddleError *error);

// Learns to the end in this call, and keeps the result in the history.
//
// Free `report` with `huddle_report_free`. Needs `huddle` to itself. Allocates.
HuddleStatus huddle_huddle_learn(struct HuddleHuddle *huddle,
                                 const struct HuddleSimulation *simulation,
                                 struct HuddleReport **report,
                                 struct HuddleError *error);

// A learner to drive at the host's own pace; give its report to `huddle_huddle_keep`. `mid_fight`
// is NULL, or as for `huddle_learner_new`.
//
// Free `learner` with `huddle_learner_free`. Thread-safe. Allocates.
HuddleStatus huddle_huddle_learner(const struct HuddleHuddle *huddle,
                                   const struct HuddlePilot *mid_fight,
                                   struct HuddleLearner **learner,
                                   struct HuddleError *error);

// Adds a report's strategy to the history.
//
// Needs `huddle` to itself. Allocates.
HuddleStatus huddle_huddle_keep(struct HuddleHuddle *huddle,
                                const struct HuddleReport *report,
                                struct HuddleError *error);

// Adds a strategy that was edited or imported to the history, with 0 wins of 0 games.
//
// Needs `huddle` to itself. Allocates.
HuddleStatus huddle_huddle_adopt(struct HuddleHuddle *huddle,
                                 const struct HuddleStrategy *strategy,
                                 struct HuddleError *error);

// Lists how each strategy in the history did, oldest first.
//
// Thread-safe. Does not allocate.
HuddleStatus huddle_huddle_history(const struct HuddleHuddle *huddle,
                                   struct HuddleAttempt *attempts,
                                   uint32_t capacity,
                                   uint32_t *count,
                                   struct HuddleError *error);

// A copy of a strategy in the history.
//
// Free `strategy` with `huddle_strategy_free`. Thread-safe. Allocates.
HuddleStatus huddle_huddle_strategy(const struct HuddleHuddle *huddle,
                                    uint32_t attempt,
                                    struct HuddleStrategy **strategy,
                                    struct HuddleError *error);

// Makes later runs begin with the learned SAPs of a strategy in the history, or with `HUDDLE_NONE`
// begin fresh.
//
// Needs `huddle` to itself. Does not allocate.
HuddleStatus huddle_huddle_start_from(struct HuddleHuddle *huddle,
                                      uint32_t attempt,
                                      struct HuddleError *error);

// Goes back to a strategy in the history: its hints replace the present ones, which are given back
// as `replaced`, and later runs begin with it. The history stays whole.
//
// Free `replaced` with `huddle_strategy_free`. Needs `huddle` to itself. Allocates.
HuddleStatus huddle_huddle_backtrack(struct HuddleHuddle *huddle,
                                     uint32_t attempt,
                                     struct HuddleStrategy **replaced,
                                     struct HuddleError *error);

// A strategy as JSON, by names. It loads back exactly.
//
// Free `json` with `huddle_buffer_free`. Thread-safe. Allocates.
HuddleStatus huddle_strategy_to_json(const struct HuddleStrategy *strategy,
                                     struct HuddleBuffer *json,
                                     struct HuddleError *error);

// Loads `length` bytes of JSON, which need no NUL, matching everything to the roster by name.
// `dropped` may be NULL; it gets a line for each thing that was left out.
//
// Free `strategy` with `huddle_strategy_free`. Free `dropped` with `huddle_buffer_free`. Thread-safe.
// Allocates.
HuddleStatus huddle_strategy_from_json(const struct HuddleRoster *roster,
                                       const char *json,
                                       uint64_t length,
                                       HuddleOnMissing missing,
                                       struct HuddleStrategy **strategy,
                                       struct HuddleBuffer *dropped,
                                       struct HuddleError *error);

// The label in a strategy's binary or JSON save, read without a roster.
//
// Free `label` with `huddle_buffer_free`. Thread-safe. Allocates.
HuddleStatus huddle_strategy_read_label(const uint8_t *bytes,
                                        uint64_t length,
                                        struct HuddleBuffer *label,
                                        struct HuddleError *error);

// The host's own text, which is saved with a strategy and changes no decision.
//
// Free `label` with `huddle_buffer_free`. Thread-safe. Allocates.
HuddleStatus huddle_strategy_label(const struct HuddleStrategy *strategy,
                                   struct HuddleBuffer *label,
                                   struct HuddleError *error);

// Changes a strategy's label.
//
// Needs `strategy` to itself. Allocates.
HuddleStatus huddle_strategy_set_label(struct HuddleStrategy *strategy,
                                       const char *label,
                                       struct HuddleError *error);

// A strategy's binary save.
//
// Free `bytes` with `huddle_buffer_free`. Thread-safe. Allocates.
HuddleStatus huddle_strategy_to_bytes(const struct HuddleStrategy *strategy,
                                      struct HuddleBuffer *bytes,
                                      struct HuddleError *error);

// Loads a strategy's binary save, matching everything to the roster by name. `dropped` may be NULL;
// it gets a line for each thing that was left out.
//
// Free `strategy` with `huddle_strategy_free`. Free `dropped` with `huddle_buffer_free`. Thread-safe.
// Allocates.
HuddleStatus huddle_strategy_from_bytes(const struct HuddleRoster *roster,
                                        const uint8_t *bytes,
                                        uint64_t length,
                                        HuddleOnMissing missing,
                                        struct HuddleStrategy **strategy,
                                        struct HuddleBuffer *dropped,
                                        struct HuddleError *error);

// A trace's binary save.
//
// Free `bytes` with `huddle_buffer_free`. Thread-safe. Allocates.
HuddleStatus huddle_trace_to_bytes(const struct HuddleTrace *trace,
                                   struct HuddleBuffer *bytes,
                                   struct HuddleError *error);

// Loads a trace's binary save, matching everything to the roster by name. `dropped` may be NULL;
// it gets a line for each thing that was left out.
//
// Free `trace` with `huddle_trace_free`. Free `dropped` with `huddle_buffer_free`. Thread-safe.
// Allocates.
HuddleStatus huddle_trace_from_bytes(const struct HuddleRoster *roster,
                                     const uint8_t *bytes,
                                     uint64_t length,
                                     HuddleOnMissing missing,
                                     struct HuddleTrace **trace,
                                     struct HuddleBuffer *dropped,
                                     struct HuddleError *error);

// A view's binary save.
//
// Free `bytes` with `huddle_buffer_free`. Thread-safe. Allocates.
HuddleStatus huddle_view_to_bytes(const struct HuddleView *view,
                                  struct HuddleBuffer *bytes,
                                  struct HuddleError *error);

// Loads a view's binary save, matching everything to the roster by name. `dropped` may be NULL;
// it gets a line for each thing that was left out.
//
// Free `view` with `huddle_view_free`. Free `dropped` with `huddle_buffer_free`. Thread-safe.
// Allocates.
HuddleStatus huddle_view_from_bytes(const struct HuddleRoster *roster,
                                    const uint8_t *bytes,
                                    uint64_t length,
                                    HuddleOnMissing missing,
                                    struct HuddleView **view,
                                    struct HuddleBuffer *dropped,
                                    struct HuddleError *error);

// A huddle's binary save.
//
// Free `bytes` with `huddle_buffer_free`. Thread-safe. Allocates.
HuddleStatus huddle_huddle_to_bytes(const struct HuddleHuddle *huddle,
                                    struct HuddleBuffer *bytes,
                                    struct HuddleError *error);

// Loads a huddle's binary save, matching everything to the roster by name. `dropped` may be NULL;
// it gets a line for each thing that was left out.
//
// Free `huddle` with `huddle_huddle_free`. Free `dropped` with `huddle_buffer_free`. Thread-safe.
// Allocates.
HuddleStatus huddle_huddle_from_bytes(const struct HuddleRoster *roster,
                                      const uint8_t *bytes,
                                      uint64_t length,
                                      HuddleOnMissing missing,
                                      struct HuddleHuddle **huddle,
                                      struct HuddleBuffer *dropped,
                                      struct HuddleError *error);

// A pilot's binary save.
//
// Free `bytes` with `huddle_buffer_free`. Thread-safe. Allocates.
HuddleStatus huddle_pilot_to_bytes(const struct HuddlePilot *pilot,
                                   struct HuddleBuffer *bytes,
                                   struct HuddleError *error);

// Loads a pilot's binary save, matching everything to the roster by name. `dropped` may be NULL;
// it gets a line for each thing that was left out.
//
// Free `pilot` with `huddle_pilot_free`. Free `dropped` with `huddle_buffer_free`. Thread-safe.
// Allocates.
HuddleStatus huddle_pilot_from_bytes(const struct HuddleRoster *roster,
                                     const uint8_t *bytes,
                                     uint64_t length,
                                     HuddleOnMissing missing,
                                     struct HuddlePilot **pilot,
                                     struct HuddleBuffer *dropped,
                                     struct HuddleError *error);

// The binary save of a run so far, with everything that it was given. Lanes may be running; their
// rollouts in hand are played again after loading.
//
// Free `bytes` with `huddle_buffer_free`. Thread-safe. Allocates.
HuddleStatus huddle_learner_to_bytes(const struct HuddleLearner *learner,
                                     struct HuddleBuffer *bytes,
                                     struct HuddleError *error);

// Takes up a saved run, which ends exactly as it would have. It is `HUDDLE_ERROR_MISMATCH` if the
// roster or the schema has changed in any way.
//
// Free `learner` with `huddle_learner_free`. Thread-safe. Allocates.
HuddleStatus huddle_learner_from_bytes(const struct HuddleRoster *roster,
                                       const uint8_t *bytes,
                                       uint64_t length,
                                       struct HuddleLearner **learner,
                                       struct HuddleError *error);

// Reads a game's description, which is `length` bytes of JSON, into a roster and a goal. Ids count
// up in the order of the file's lists, and `huddle_roster_schema` gives the schema. An error names
// the line and column, or the item and the key.
//
// Free `roster` with `huddle_roster_free`, and `goal` with `huddle_goal_free`. Thread-safe. Allocates.
HuddleStatus huddle_game_description_from_json(const char *json,
                                               uint64_t length,
                                               struct HuddleRoster **roster,
                                               struct HuddleGoal **goal,
                                               struct HuddleError *error);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* HUDDLE_H */
