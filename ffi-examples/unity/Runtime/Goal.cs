using System;
using static HuddleAI.Native;
using static HuddleAI.Raw;

namespace HuddleAI
{
    /// <summary>Whom a condition is about. It must hold for each of them that has appeared, and one must have.</summary>
    public readonly struct Who
    {
        private readonly uint kind;
        private readonly int id;

        private Who(uint kind, int id) => (this.kind, this.id) = (kind, id);

        /// <summary>The world, for a condition on one of its features.</summary>
        public static Who World => default;

        /// <summary>One agent.</summary>
        public static implicit operator Who(AgentId agent) => new Who(HUDDLE_WHO_AGENT, (int)agent);

        /// <summary>Every agent of a class.</summary>
        public static implicit operator Who(ClassId kin) => new Who(HUDDLE_WHO_CLASS, (int)kin);

        /// <summary>Every agent on a side.</summary>
        public static implicit operator Who(Side side) => new Who(HUDDLE_WHO_SIDE, (int)side);
    }

    /// <summary>One part of a goal.</summary>
    public readonly struct Condition
    {
        private readonly uint kind;
        private readonly Who who;
        private readonly FeatureId feature;
        private readonly float least, greatest;
        private readonly Value value;
        private readonly float tolerance;

        private Condition(uint kind, Who who, FeatureId feature = 0, float least = 0, float greatest = 0, Value value = default, float tolerance = 0) =>
            (this.kind, this.who, this.feature, this.least, this.greatest, this.value, this.tolerance) = (kind, who, feature, least, greatest, value, tolerance);

        /// <summary>They are dead, or have left the fight.</summary>
        public static Condition Dead(Who who) => new Condition(HUDDLE_CONDITION_DEAD, who);

        /// <summary>They are in the fight, and alive.</summary>
        public static Condition Alive(Who who) => new Condition(HUDDLE_CONDITION_ALIVE, who);

        /// <summary>A one-number feature lies from a least to a greatest value.</summary>
        public static Condition Between(Who who, FeatureId feature, float least, float greatest) =>
            new Condition(HUDDLE_CONDITION_BETWEEN, who, feature, least, greatest);

        /// <summary>A feature lies within a distance of a value. A distance of 0 asks for the very value.</summary>
        public static Condition Near(Who who, FeatureId feature, Value value, float tolerance = 0) =>
            new Condition(HUDDLE_CONDITION_NEAR, who, feature, value: value, tolerance: tolerance);
    }

    /// <summary>Conditions that must all hold in one frame. It is immutable.</summary>
    public sealed unsafe class Goal : Handle
    {
        /// <summary>A goal of these conditions. They are checked where it is used.</summary>
        public Goal(params Condition[] conditions) : base(Make(made =>
        {
            fixed (Condition* first = conditions) return huddle_goal_new((HuddleCondition*)first, (uint)conditions.Length, made, ref Error);
        }))
        { }

        /// <summary>Every enemy dead, the whole party alive.</summary>
        public static Goal Victory() => new Goal(Condition.Dead(Side.Enemy), Condition.Alive(Side.Party));

        /// <summary>Whether a frame meets it.</summary>
        public bool IsMet(Frame frame)
        {
            uint met;
            Check(huddle_goal_is_met(this, frame, &met, ref Error));
            return met != 0;
        }

        private protected override uint Free(ref HuddleError error) => huddle_goal_free(handle, ref error);
    }
}
