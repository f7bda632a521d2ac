using System;
using static HuddleAI.Native;
using static HuddleAI.Raw;

namespace HuddleAI
{
    /// <summary>How much coaching the party needs.</summary>
    public enum Difficulty
    {
        /// <summary>The player finds the key idea, and the learner does the rest.</summary>
        Normal,
        /// <summary>The learner may use coach-only actions.</summary>
        Easy,
        /// <summary>The learner has fewer rollouts and SAPs, so the hints must carry more.</summary>
        Hard,
    }

    /// <summary>What the learner maximises over a rollout.</summary>
    public enum Fitness
    {
        /// <summary>Nearness to the goal, averaged over the step limit.</summary>
        Nearness,
        /// <summary>The party's change in <see cref="LearnerOptions.FitnessFeature"/>, less the enemies'.</summary>
        HealthDifference,
        /// <summary>The last frame's <see cref="Frame.SetFitness"/>.</summary>
        Host,
    }

    /// <summary>How the learner searches. It is checked when learning begins.</summary>
    public sealed unsafe class LearnerOptions
    {
        internal HuddleLearnerOptions Values;

        /// <summary>The default preset, at a difficulty.</summary>
        public LearnerOptions(Difficulty difficulty = Difficulty.Normal) : this(Preset((uint)difficulty, FeatureId.None)) { }

        internal LearnerOptions(HuddleLearnerOptions values) => Values = values;

        /// <summary>All the learner's randomness, and every rollout's seed, comes from this.</summary>
        public ulong Seed { get => Values.seed; set => Values.seed = value; }

        /// <summary>The steps after which a rollout ends.</summary>
        public uint MaxSteps { get => Values.max_steps; set => Values.max_steps = value; }

        /// <summary>The rollouts that a whole run may take.</summary>
        public uint MaxRollouts { get => Values.max_rollouts; set => Values.max_rollouts = value; }

        /// <summary>The steps that a whole run may take.</summary>
        public ulong MaxTotalSteps { get => Values.max_total_steps; set => Values.max_total_steps = value; }

        /// <summary>The most SAPs in a set, the player's included.</summary>
        public uint MaxSaps { get => Values.max_saps; set => Values.max_saps = value; }

        /// <summary>The rollouts spent on a safer win after the first solution.</summary>
        public uint ImproveRollouts { get => Values.improve_rollouts; set => Values.improve_rollouts = value; }

        /// <summary>The fresh seeds that the result is played on for its report.</summary>
        public uint EstimateSeeds { get => Values.estimate_seeds; set => Values.estimate_seeds = value; }

        /// <summary>What a rollout is worth.</summary>
        public Fitness Fitness { get => (Fitness)Values.fitness; set => Values.fitness = (uint)value; }

        /// <summary>The scalar of <see cref="Fitness.HealthDifference"/>.</summary>
        public FeatureId FitnessFeature { get => (FeatureId)Values.fitness_feature; set => Values.fitness_feature = (uint)value; }

        /// <summary>Whether a rollout ends once someone whom the goal needs alive has died. Turn it off if the dead come back.</summary>
        public bool GiveUp
        {
            get => (Values.search & HUDDLE_SEARCH_GIVE_UP) != 0;
            set => Values.search = value ? Values.search | HUDDLE_SEARCH_GIVE_UP : Values.search & ~HUDDLE_SEARCH_GIVE_UP;
        }

        /// <summary>The paper's method, with its fitness taken over a scalar.</summary>
        public static LearnerOptions Paper(FeatureId health) => new LearnerOptions(Preset(HUDDLE_PRESET_PAPER, health));

        private static HuddleLearnerOptions Preset(uint preset, FeatureId health)
        {
            var values = new HuddleLearnerOptions { size = (uint)sizeof(HuddleLearnerOptions) };
            Check(huddle_learner_options_init(preset, (uint)health, &values, ref Error));
            return values;
        }
    }
}
