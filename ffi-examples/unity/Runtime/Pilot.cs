using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static HuddleAI.Native;
using static HuddleAI.Raw;

namespace HuddleAI
{
    /// <summary>Plays a strategy through one fight. Give it every step's frame once.</summary>
    public sealed unsafe class Pilot : Handle
    {
        /// <summary>A pilot at the start of a fight.</summary>
        public Pilot(Strategy strategy) : base(Make(made => huddle_pilot_new(strategy, made, ref Error))) { }

        private Pilot(IntPtr pointer) : base(pointer) { }

        /// <summary>Takes in the next frame and writes one order a slot. It makes no garbage.</summary>
        public void Decide(Frame frame, Span<Order> orders)
        {
            fixed (Order* first = orders) Check(huddle_pilot_decide(this, frame, (HuddleOrder*)first, (uint)orders.Length, ref Error));
        }

        /// <summary>Forgets the fight so far.</summary>
        public void Reset() => Check(huddle_pilot_reset(this, ref Error));

        /// <summary>Goes to a moment of a trace, whose frame is left in <paramref name="frame"/>.</summary>
        public void Replay(Trace trace, int step, Frame frame) => Check(huddle_pilot_replay(this, trace, (uint)step, frame, ref Error));

        /// <summary>Goes on with another strategy.</summary>
        public void SetStrategy(Strategy strategy) => Check(huddle_pilot_set_strategy(this, strategy, ref Error));

        /// <summary>Hands an agent to the player, or takes it back.</summary>
        public void SetOverride(AgentId agent, bool overridden) =>
            Check(huddle_pilot_set_override(this, (uint)agent, Flag(overridden), ref Error));

        /// <summary>How often each SAP has fired since the last reset.</summary>
        public int[] Fires() => List<int>((items, room, count) => huddle_pilot_fires(this, (uint*)items, room, count, ref Error));

        /// <summary>Why an agent decides as it does in the frame that the pilot saw last.</summary>
        public Decision Explain(Frame frame, AgentId agent)
        {
            using var decision = new Explanation(Make(made => huddle_pilot_explain(this, frame, (uint)agent, made, ref Error)));
            return new Decision(decision);
        }

        /// <summary>The binary save, for a game saved in mid-fight.</summary>
        public byte[] ToBytes() => Bytes(bytes => huddle_pilot_to_bytes(this, bytes, ref Error));

        /// <summary>Loads a binary save, as <see cref="Strategy.FromBytes"/> does.</summary>
        public static Pilot FromBytes(Roster roster, ReadOnlySpan<byte> bytes, ICollection<string>? dropped = null) =>
            new Pilot(Saves.Load(huddle_pilot_from_bytes, roster, bytes, dropped));

        private protected override uint Free(ref HuddleError error) => huddle_pilot_free(handle, ref error);

        private sealed class Explanation : Handle
        {
            public Explanation(IntPtr pointer) : base(pointer) { }

            private protected override uint Free(ref HuddleError error) => huddle_decision_free(handle, ref error);
        }
    }

    /// <summary>One agent's decision, explained.</summary>
    public sealed unsafe class Decision
    {
        internal Decision(SafeHandle decision)
        {
            Situation = List<Reading>((items, room, count) => huddle_decision_situation(decision, (HuddleReading*)items, room, count, ref Error));
            (Fired, RunnerUp) = (Match.Of(decision, HUDDLE_PLACE_FIRED), Match.Of(decision, HUDDLE_PLACE_RUNNER_UP));
            var hints = List<HuddlePassedOver>((items, room, count) => huddle_decision_passed_over(decision, (HuddlePassedOver*)items, room, count, ref Error));
            PassedOver = Array.ConvertAll(hints, hint => new PassedOver(hint));
        }

        /// <summary>The moment, in the terms of the agent's similarity. With an action it makes a SAP.</summary>
        public Reading[] Situation { get; }

        /// <summary>The SAP that fires, unless none is legal.</summary>
        public Match? Fired { get; }

        /// <summary>The SAP that would fire without that one.</summary>
        public Match? RunnerUp { get; }

        /// <summary>The agent's hints that cannot fire now, however near their situations are.</summary>
        public PassedOver[] PassedOver { get; }
    }

    /// <summary>A hint that cannot fire.</summary>
    public sealed unsafe class PassedOver
    {
        internal PassedOver(HuddlePassedOver hint)
        {
            Sap = (int)hint.sap;
            Why = Message(hint.why);
        }

        /// <summary>Its index in the strategy.</summary>
        public int Sap { get; }

        /// <summary>Why not: "it fires only if my health is 30 or less, and my health is 80".</summary>
        public string Why { get; }
    }

    /// <summary>Why a SAP comes before the others.</summary>
    public enum Reason
    {
        /// <summary>Its situation is the nearest.</summary>
        Nearest,
        /// <summary>It is a guard, within its tolerance.</summary>
        Guard,
        /// <summary>It is the first that applies of those taken in order.</summary>
        Order,
        /// <summary>The agent is committed to it.</summary>
        Commitment,
    }

    /// <summary>How near one SAP is to a moment.</summary>
    public sealed unsafe class Match
    {
        private Match(HuddleMatch found, Reason reason, Share[] shares)
        {
            Sap = (int)found.sap;
            Order = *(Order*)&found.order;
            ByGuard = found.by_guard != 0;
            Reason = reason;
            Distance = found.distance;
            Shares = shares;
        }

        /// <summary>Its index in the strategy.</summary>
        public int Sap { get; }

        /// <summary>The order that it gives.</summary>
        public Order Order { get; }

        /// <summary>Whether it comes first as a guard.</summary>
        public bool ByGuard { get; }

        /// <summary>Why it comes before the others.</summary>
        public Reason Reason { get; }

        /// <summary>From 0, the very situation, to 1, different in every way.</summary>
        public float Distance { get; }

        /// <summary>What each term adds to that distance, the largest first.</summary>
        public Share[] Shares { get; }

        internal static Match? Of(SafeHandle decision, uint place)
        {
            HuddleMatch found;
            Check(huddle_decision_match(decision, place, &found, ref Error));
            if (found.sap == HUDDLE_NONE) return null;
            uint reason;
            Check(huddle_decision_reason(decision, place, &reason, ref Error));
            return new Match(found, (Reason)reason, List<Share>((items, room, count) => huddle_decision_shares(decision, place, (HuddleShare*)items, room, count, ref Error)));
        }
    }

    /// <summary>What one term adds to a match's distance.</summary>
    public readonly struct Share
    {
        /// <summary>The term's measure.</summary>
        public readonly Measure Measure;
        /// <summary>What it adds.</summary>
        public readonly float Distance;
    }
}
