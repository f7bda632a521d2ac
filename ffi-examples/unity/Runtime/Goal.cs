using System;
using static HuddleAI.Native;
using static HuddleAI.Raw;

namespace HuddleAI
{
    /// <summary>What kind of thing a condition is about.</summary>
    public enum WhoKind
    {
        /// <summary>The world.</summary>
        World,
        /// <summary>One agent.</summary>
        Agent,
        /// <summary>Every agent of a class.</summary>
        Class,
        /// <summary>Every agent on a side.</summary>
        Side,
    }

    /// <summary>Whom a condition is about. It must hold for each of them that has appeared, and one must have.</summary>
    public readonly struct Who
    {
        /// <summary>What kind of thing it is.</summary>
        public readonly WhoKind Kind;
        /// <summary>The agent, the class or the side.</summary>
        public readonly int Id;

        private Who(WhoKind kind, int id) => (Kind, Id) = (kind, id);

        /// <summary>The world, for a condition on one of its features.</summary>
        public static Who World => default;

        /// <summary>One agent.</summary>
        public static implicit operator Who(AgentId agent) => new Who(WhoKind.Agent, (int)agent);

        /// <summary>Every agent of a class.</summary>
        public static implicit operator Who(ClassId kin) => new Who(WhoKind.Class, (int)kin);

        /// <summary>Every agent on a side.</summary>
        public static implicit operator Who(Side side) => new Who(WhoKind.Side, (int)side);
    }

    /// <summary>What a condition asks for.</summary>
    public enum ConditionKind
    {
        /// <summary>That they are dead, or have left the fight.</summary>
        Dead,
        /// <summary>That they are in the fight, and alive.</summary>
        Alive,
        /// <summary>That a feature lies from a least to a greatest value.</summary>
        Between,
        /// <summary>That a feature lies within a distance of a value.</summary>
        Near,
    }

    /// <summary>One part of a goal.</summary>
    public readonly struct Condition
    {
        /// <summary>What it asks for.</summary>
        public readonly ConditionKind Kind;
        /// <summary>Whom it is about.</summary>
        public readonly Who Who;
        /// <summary>The feature, where the kind has one.</summary>
        public readonly FeatureId Feature;
        /// <summary>The bounds of <see cref="Between"/>.</summary>
        public readonly float Least, Greatest;
        /// <summary>The value of <see cref="Near"/>.</summary>
        public readonly Value Value;
        /// <summary>The distance of <see cref="Near"/>.</summary>
        public readonly float Tolerance;

        private Condition(
            ConditionKind kind, Who who, FeatureId feature = 0, float least = 0, float greatest = 0,
            Value value = default, float tolerance = 0) =>
            (Kind, Who, Feature, Least, Greatest, Value, Tolerance) = (kind, who, feature, least, greatest, value, tolerance);

        /// <summary>They are dead, or have left the fight.</summary>
        public static Condition Dead(Who who) => new Condition(ConditionKind.Dead, who);

        /// <summary>They are in the fight, and alive.</summary>
        public static Condition Alive(Who who) => new Condition(ConditionKind.Alive, who);

        /// <summary>A one-number feature lies from a least to a greatest value.</summary>
        public static Condition Between(Who who, FeatureId feature, float least, float greatest) =>
            new Condition(ConditionKind.Between, who, feature, least, greatest);

        /// <summary>A feature lies within a distance of a value. A distance of 0 asks for the very value.</summary>
        public static Condition Near(Who who, FeatureId feature, Value value, float tolerance = 0) =>
            new Condition(ConditionKind.Near, who, feature, value: value, tolerance: tolerance);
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

        internal Goal(IntPtr pointer) : base(pointer) { }

        /// <summary>Its conditions.</summary>
        public Condition[] Conditions() =>
            List<Condition>((items, room, count) => huddle_goal_conditions(this, (HuddleCondition*)items, room, count, ref Error));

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
