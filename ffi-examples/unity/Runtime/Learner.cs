using System;
using static HuddleAI.Native;
using static HuddleAI.Raw;

namespace HuddleAI
{
    /// <summary>What the learner is doing.</summary>
    public enum Stage
    {
        /// <summary>Building the opponent model.</summary>
        Modelling,
        /// <summary>Looking for a strategy that wins in simulation.</summary>
        Searching,
        /// <summary>Making that win safer.</summary>
        Improving,
        /// <summary>Removing learned SAPs that do nothing.</summary>
        Pruning,
        /// <summary>Playing the result on fresh seeds.</summary>
        Reporting,
        /// <summary>Nothing: the report is ready.</summary>
        Done,
    }

    /// <summary>How far a run has come. Its wins and fitness are those of the simulation.</summary>
    public readonly struct Progress
    {
        /// <summary>The steps played.</summary>
        public readonly long Steps;
        /// <summary>What the learner is doing.</summary>
        public readonly Stage Stage;
        /// <summary>For a progress bar, from 0 to 1.</summary>
        public readonly float Fraction;
        /// <summary>The generations bred, and the rollouts played.</summary>
        public readonly int Generations, Rollouts;
        /// <summary>The mean fitness of the best strategy, and of the population.</summary>
        public readonly float BestFitness, MeanFitness;
        /// <summary>The best strategy's wins while it was searched for, which flatter it, and its games.</summary>
        public readonly int BestWins, BestGames;
    }

    /// <summary>
    /// Adds SAPs to the player's until the goal is reached in simulation. It does nothing by itself: run its lanes.
    /// It may be used from any thread while they run, and stopping is always safe.
    /// </summary>
    public sealed unsafe class Learner : Handle
    {
        internal Learner(IntPtr pointer) : base(pointer) { }

        /// <summary>How far the run has come. It makes no garbage.</summary>
        public Progress Progress
        {
            get
            {
                Progress progress;
                Check(huddle_learner_progress(this, (HuddleProgress*)&progress, ref Error));
                return progress;
            }
        }

        /// <summary>A new lane, for one copy of the game. Any number of lanes give the same result.</summary>
        public Lane Lane(ISimulation simulation)
        {
            using var roster = Roster();
            return new Lane(Make(made => huddle_lane_new(this, made, ref Error)), Frame.Widths(roster), simulation);
        }

        /// <summary>A new lane for a game that cannot step inside a call, such as one that waits for Unity's physics.</summary>
        public RequestLane RequestLane()
        {
            using var roster = Roster();
            var known = new bool[roster.AgentCount];
            for (var slot = 0; slot < known.Length; slot++)
            {
                var fact = Fact.Agent((AgentId)slot);
                uint knows;
                Check(huddle_learner_knows(this, (HuddleFact*)&fact, &knows, ref Error));
                known[slot] = knows != 0;
            }
            return new RequestLane(Make(made => huddle_lane_new(this, made, ref Error)), known);
        }

        /// <summary>The best strategy so far.</summary>
        public Strategy Best() => new Strategy(Make(made => huddle_learner_best(this, made, ref Error)));

        /// <summary>Ends the search after this generation, and goes on to the report of the best so far.</summary>
        public void WrapUp() => Check(huddle_learner_wrap_up(this, ref Error));

        /// <summary>The result of a run that has finished.</summary>
        public Report Report() => new Report(Make(made => huddle_learner_report(this, made, ref Error)));

        /// <summary>The binary save of the run so far.</summary>
        public byte[] ToBytes() => Bytes(bytes => huddle_learner_to_bytes(this, bytes, ref Error));

        /// <summary>Takes up a saved run, which ends exactly as it would have. The game must not have changed.</summary>
        public static Learner FromBytes(Roster roster, ReadOnlySpan<byte> bytes)
        {
            IntPtr made;
            fixed (byte* first = bytes) Check(huddle_learner_from_bytes(roster, first, (ulong)bytes.Length, &made, ref Error));
            return new Learner(made);
        }

        private protected override uint Free(ref HuddleError error) => huddle_learner_free(handle, ref error);

        private Roster Roster()
        {
            using var best = Best();
            return new Roster(Make(made => huddle_strategy_roster(best, made, ref Error)));
        }
    }

    /// <summary>The learner's line to one copy of the game. Dispose of a lane that you stop running, or the others wait for it.</summary>
    public sealed unsafe class Lane : Handle
    {
        internal const int UnitsBetweenGlances = 4;

        private readonly Callbacks callbacks;
        private readonly ISimulation simulation;

        internal Lane(IntPtr pointer, uint[] widths, ISimulation simulation) : base(pointer) =>
            (callbacks, this.simulation) = (new Callbacks(widths), simulation);

        /// <summary>Does up to so many units of work, each about one step. It makes no garbage.</summary>
        /// <returns>Whether the learner has finished.</returns>
        public bool Run(long budget)
        {
            if (budget < 0) throw new ArgumentOutOfRangeException(nameof(budget));
            uint done;
            using (var call = callbacks.Begin(simulation)) call.Finish(huddle_lane_run(this, &call.Table, (ulong)budget, &done, ref Error));
            return done != 0;
        }

        /// <summary>Works for about so long, as in each <c>Update</c> or each turn of a coroutine. It makes no garbage.</summary>
        /// <returns>Whether the learner has finished.</returns>
        public bool Run(TimeSpan time)
        {
            var deadline = System.Diagnostics.Stopwatch.GetTimestamp() + time.TotalSeconds * System.Diagnostics.Stopwatch.Frequency;
            while (!Run(UnitsBetweenGlances))
            {
                if (System.Diagnostics.Stopwatch.GetTimestamp() >= deadline) return false;
            }
            return true;
        }

        private protected override uint Free(ref HuddleError error) => huddle_lane_free(handle, ref error);
    }
}
