using System;
using static HuddleAI.Native;
using static HuddleAI.Raw;

namespace HuddleAI
{
    /// <summary>An agent's part in a frame.</summary>
    public enum Status
    {
        /// <summary>The slot is empty.</summary>
        Absent,
        /// <summary>Out of the fight. Its features can still be read.</summary>
        Dead,
        /// <summary>In the fight, but hidden from the party. A modelled enemy may still be told where to walk.</summary>
        Unseen,
        /// <summary>Doing something that it cannot break off.</summary>
        Busy,
        /// <summary>Able to take an order, even if that interrupts another.</summary>
        Ready,
    }

    /// <summary>What the party can see at one step. Filling and reading it makes no garbage.</summary>
    public sealed unsafe class Frame : Handle
    {
        // The library wants exactly as many numbers as a feature has.
        private readonly uint[] widths;

        /// <summary>A cleared frame.</summary>
        public Frame(Roster roster) : base(Make(made => huddle_frame_new(roster, made, ref Error))) => widths = Widths(roster);

        /// <summary>A frame that stands for whichever one the library lends to a callback.</summary>
        internal Frame(uint[] widths) : base(IntPtr.Zero, owned: false) => this.widths = widths;

        /// <summary>Makes every agent absent and every value unseen.</summary>
        public void Clear() => Check(huddle_frame_clear(this, ref Error));

        /// <summary>Sets an agent's status, and returns a writer for the rest of what is seen of it.</summary>
        public AgentWriter Agent(AgentId agent, Status status)
        {
            Check(huddle_frame_set_status(this, (uint)agent, (uint)status, ref Error));
            return new AgentWriter(this, agent);
        }

        /// <summary>Sets a feature of the world.</summary>
        public void SetWorld(FeatureId feature, Value value) => Set(AgentId.None, feature, value);

        /// <summary>Gives the fitness of the fight so far, for <see cref="Fitness.Host"/>.</summary>
        public void SetFitness(float fitness) => Check(huddle_frame_set_fitness(this, fitness, ref Error));

        /// <summary>Says that the fight has ended by the game's own rules.</summary>
        public void SetOver() => Check(huddle_frame_set_over(this, ref Error));

        /// <summary>An agent's status.</summary>
        public Status Status(AgentId agent)
        {
            uint status;
            Check(huddle_frame_status(this, (uint)agent, &status, ref Error));
            return (Status)status;
        }

        /// <summary>A feature of an agent, or with <see cref="AgentId.None"/> of the world.</summary>
        public Value Value(AgentId agent, FeatureId feature)
        {
            var value = default(Value);
            Check(huddle_frame_value(this, (uint)agent, (uint)feature, (float*)&value, Width(feature), ref Error));
            return value;
        }

        /// <summary>What an agent was seen to begin in the step that led to this frame.</summary>
        public Order Began(AgentId agent)
        {
            Order order;
            Check(huddle_frame_began(this, (uint)agent, (HuddleOrder*)&order, ref Error));
            return order;
        }

        internal void Borrow(IntPtr lent) => SetHandle(lent);

        internal void Set(AgentId agent, FeatureId feature, Value value)
        {
            // A value with too many numbers goes through whole, so that the library refuses it.
            var given = !value.IsSeen ? 1u : value.Z != 0 ? 3u : value.Y != 0 ? 2u : 1u;
            Check(huddle_frame_set_value(this, (uint)agent, (uint)feature, (float*)&value, Math.Max(given, Width(feature)), ref Error));
        }

        internal static uint[] Widths(Roster roster)
        {
            using var schema = roster.Schema();
            HuddleSchemaInfo info;
            Check(huddle_schema_info(schema, &info, ref Error));
            var widths = new uint[info.feature_count];
            for (uint id = 0; id < widths.Length; id++)
            {
                HuddleFeature feature;
                Check(huddle_schema_feature(schema, id, &feature, ref Error));
                widths[id] = feature.kind switch { HUDDLE_FEATURE_POSITION2 => 2u, HUDDLE_FEATURE_POSITION3 => 3u, _ => 1u };
            }
            return widths;
        }

        // An unknown id goes through, so that the library names it.
        private uint Width(FeatureId feature) => (uint)feature < widths.Length ? widths[(int)feature] : 1;

        private protected override uint Free(ref HuddleError error) => huddle_frame_free(handle, ref error);
    }

    /// <summary>Fills in one agent of a frame.</summary>
    public readonly unsafe struct AgentWriter
    {
        private readonly Frame frame;
        private readonly AgentId agent;

        internal AgentWriter(Frame frame, AgentId agent) => (this.frame, this.agent) = (frame, agent);

        /// <summary>Sets a feature.</summary>
        public AgentWriter Set(FeatureId feature, Value value)
        {
            frame.Set(agent, feature, value);
            return this;
        }

        /// <summary>Says whether an action kind is legal now. By default all are.</summary>
        public AgentWriter Legal(ActionId action, bool legal)
        {
            Check(huddle_frame_set_legal(frame, (uint)agent, (uint)action, Flag(legal), ref Error));
            return this;
        }

        /// <summary>Says that it cannot aim at a target, whatever their sides and distance.</summary>
        public AgentWriter Block(AgentId target)
        {
            Check(huddle_frame_block(frame, (uint)agent, (uint)target, ref Error));
            return this;
        }

        /// <summary>Says what it was seen to begin in the last step. Enemies are modelled from this.</summary>
        public AgentWriter Began(Order order)
        {
            Check(huddle_frame_set_began(frame, (uint)agent, (HuddleOrder*)&order, ref Error));
            return this;
        }
    }
}
