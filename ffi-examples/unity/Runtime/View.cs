using System;
using System.Collections.Generic;
using static HuddleAI.Native;
using static HuddleAI.Raw;

namespace HuddleAI
{
    /// <summary>Stores a fight's frames as they come, in memory reserved up front.</summary>
    public sealed unsafe class Recorder : Handle
    {
        /// <summary>A recorder with room for so many frames.</summary>
        public Recorder(Roster roster, int frames) : base(Make(made => huddle_recorder_new(roster, (uint)frames, made, ref Error))) { }

        /// <summary>Stores the next frame, and makes no garbage. A full recorder throws, and keeps what it has.</summary>
        public void Record(Frame frame) => Check(huddle_recorder_record(this, frame, ref Error));

        /// <summary>Makes a trace of what is stored, and empties the recorder for the next fight.</summary>
        public Trace Finish() => new Trace(Make(made => huddle_recorder_finish(this, made, ref Error)));

        private protected override uint Free(ref HuddleError error) => huddle_recorder_free(handle, ref error);
    }

    /// <summary>One recorded fight. It is immutable.</summary>
    public sealed unsafe class Trace : Handle
    {
        internal Trace(IntPtr pointer) : base(pointer) { }

        /// <summary>How many frames it has.</summary>
        public int FrameCount
        {
            get
            {
                HuddleRecordingInfo info;
                Check(huddle_trace_info(this, &info, ref Error));
                return (int)info.frame_count;
            }
        }

        /// <summary>Copies one step into a frame.</summary>
        public void Read(int step, Frame frame) => Check(huddle_trace_read(this, (uint)step, frame, ref Error));

        /// <summary>The binary save.</summary>
        public byte[] ToBytes() => Bytes(bytes => huddle_trace_to_bytes(this, bytes, ref Error));

        /// <summary>Loads a binary save, as <see cref="Strategy.FromBytes"/> does.</summary>
        public static Trace FromBytes(Roster roster, ReadOnlySpan<byte> bytes, ICollection<string>? dropped = null) =>
            new Trace(Saves.Load(huddle_trace_from_bytes, roster, bytes, dropped));

        private protected override uint Free(ref HuddleError error) => huddle_trace_free(handle, ref error);
    }

    /// <summary>One thing that a player can know.</summary>
    public readonly struct Fact
    {
        private readonly uint kind;
        private readonly int id, of;

        private Fact(uint kind, int id, int of) => (this.kind, this.id, this.of) = (kind, id, of);

        /// <summary>An agent takes part in the encounter.</summary>
        public static Fact Agent(AgentId agent) => new Fact(HUDDLE_FACT_AGENT, (int)agent, 0);

        /// <summary>A class, or with <see cref="ClassId.None"/> the world, has a feature.</summary>
        public static Fact Feature(ClassId holder, FeatureId feature) => new Fact(HUDDLE_FACT_FEATURE, (int)feature, (int)holder);

        /// <summary>A category can take the value of this index.</summary>
        public static Fact Value(FeatureId category, int index) => new Fact(HUDDLE_FACT_VALUE, index, (int)category);

        /// <summary>A class can take an action kind.</summary>
        public static Fact Action(ClassId doer, ActionId action) => new Fact(HUDDLE_FACT_ACTION, (int)action, (int)doer);
    }

    /// <summary>The traces that enemies are modelled from, and what the player knows by them.</summary>
    public sealed unsafe class View : Handle
    {
        /// <summary>An empty view that keeps the latest so many traces.</summary>
        public View(Roster roster, int traces) : base(Make(made => huddle_view_new(roster, (uint)traces, made, ref Error))) { }

        internal View(IntPtr pointer) : base(pointer) { }

        /// <summary>How many traces it holds.</summary>
        public int TraceCount
        {
            get
            {
                HuddleViewInfo info;
                Check(huddle_view_info(this, &info, ref Error));
                return (int)info.trace_count;
            }
        }

        /// <summary>Adds a trace. A full view gives up its oldest, though what that showed stays known.</summary>
        public void Add(Trace trace) => Check(huddle_view_add(this, trace, ref Error));

        /// <summary>One of its traces, the oldest first.</summary>
        public Trace Trace(int index) => new Trace(Make(made => huddle_view_trace(this, (uint)index, made, ref Error)));

        /// <summary>Tells the player something that they have not seen.</summary>
        public void Reveal(Fact fact) => Check(huddle_view_reveal(this, (HuddleFact*)&fact, ref Error));

        /// <summary>Whether the player knows a fact. An editor should offer nothing else.</summary>
        public bool Knows(Fact fact)
        {
            uint known;
            Check(huddle_view_knows(this, (HuddleFact*)&fact, &known, ref Error));
            return known != 0;
        }

        /// <summary>The view for another encounter of the same schema.</summary>
        public View CarryOver(Roster roster) => new View(Make(made => huddle_view_carry_over(this, roster, made, ref Error)));

        /// <summary>The binary save.</summary>
        public byte[] ToBytes() => Bytes(bytes => huddle_view_to_bytes(this, bytes, ref Error));

        /// <summary>Loads a binary save, as <see cref="Strategy.FromBytes"/> does.</summary>
        public static View FromBytes(Roster roster, ReadOnlySpan<byte> bytes, ICollection<string>? dropped = null) =>
            new View(Saves.Load(huddle_view_from_bytes, roster, bytes, dropped));

        private protected override uint Free(ref HuddleError error) => huddle_view_free(handle, ref error);
    }
}
