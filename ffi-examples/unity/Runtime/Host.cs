using static HuddleAI.Native;
using static HuddleAI.Raw;

namespace HuddleAI
{
    /// <summary>Tests an integration.</summary>
    public static unsafe class Host
    {
        /// <summary>Plays a simulation with random legal orders. Returns its first fault, or null.</summary>
        public static HostFault? Check(Roster roster, ISimulation simulation, CheckOptions? options = null)
        {
            var values = (options ?? new CheckOptions()).Values;
            HuddleHostFault fault;
            HuddleBuffer words;
            using (var call = new Callbacks(Frame.Widths(roster)).Begin(simulation))
                call.Finish(huddle_check_host(roster, &call.Table, &values, &fault, &words, ref Error));
            var sentence = System.Text.Encoding.UTF8.GetString(Take(words));
            return fault.kind == HUDDLE_HOST_FAULT_NONE ? null : new HostFault(fault, sentence);
        }
    }

    /// <summary>How <see cref="Host.Check"/> plays.</summary>
    public sealed unsafe class CheckOptions
    {
        internal HuddleCheckOptions Values = new HuddleCheckOptions { size = (uint)sizeof(HuddleCheckOptions) };

        /// <summary>The defaults.</summary>
        public CheckOptions()
        {
            fixed (HuddleCheckOptions* values = &Values) Check(huddle_check_options_init(values, ref Error));
        }

        /// <summary>Where the fights' seeds and orders come from.</summary>
        public ulong Seed { get => Values.seed; set => Values.seed = value; }

        /// <summary>How many different fights are played.</summary>
        public uint Fights { get => Values.fights; set => Values.fights = value; }

        /// <summary>The most steps in each.</summary>
        public uint MaxSteps { get => Values.max_steps; set => Values.max_steps = value; }

        /// <summary>Whether one seed and the same orders should give the same fight.</summary>
        public bool Deterministic { get => Values.deterministic != 0; set => Values.deterministic = Flag(value); }
    }

    /// <summary>A way in which a simulation misleads the learner.</summary>
    public enum HostFaultKind
    {
        /// <summary>One seed and the same orders gave different fights.</summary>
        NotDeterministic = 1,
        /// <summary>Something of the fight before survived a reset.</summary>
        IncompleteReset,
        /// <summary>A value lies outside what the schema declares.</summary>
        OutOfSchema,
    }

    /// <summary>Where a simulation misleads the learner.</summary>
    public sealed class HostFault
    {
        private readonly HuddleHostFault fault;
        private readonly string sentence;

        internal HostFault(HuddleHostFault fault, string sentence) => (this.fault, this.sentence) = (fault, sentence);

        /// <summary>What is wrong.</summary>
        public HostFaultKind Kind => (HostFaultKind)fault.kind;

        /// <summary>The seed of the fight.</summary>
        public ulong Seed => fault.seed;

        /// <summary>The step; 0 is the frame after the reset.</summary>
        public int Step => (int)fault.step;

        /// <summary>The agent, or none for the world.</summary>
        public AgentId Agent => (AgentId)fault.agent;

        /// <summary>The feature, or none if it is the agent's status, orders or targets.</summary>
        public FeatureId Feature => (FeatureId)fault.feature;

        /// <summary>All of that in a sentence.</summary>
        public override string ToString() => sentence;
    }
}
