using System;
using static HuddleAI.Native;
using static HuddleAI.Raw;

namespace HuddleAI
{
    /// <summary>What a <see cref="RequestLane"/> needs next.</summary>
    public enum Request
    {
        /// <summary>Nothing for now. Ask again.</summary>
        Wait,
        /// <summary>Put the game back to the save point with <see cref="RequestLane.Seed"/>, and submit a frame.</summary>
        Reset,
        /// <summary>Step the game with <see cref="RequestLane.Orders"/>, and submit a frame.</summary>
        Step,
        /// <summary>Nothing more: the learner has finished.</summary>
        Done,
    }

    /// <summary>
    /// A lane that never calls the game. The game asks what it needs, and may take any number of frames to answer.
    /// Asking and answering make no garbage. Dispose of a lane that you stop serving, or the others wait for it.
    /// </summary>
    public sealed unsafe class RequestLane : Handle
    {
        private readonly bool[] known;
        private readonly Order[] orders;

        internal RequestLane(IntPtr pointer, bool[] known) : base(pointer)
        {
            this.known = known;
            orders = new Order[known.Length];
        }

        /// <summary>For a reset, where all the game's randomness must come from.</summary>
        public ulong Seed { get; private set; }

        /// <summary>For a reset, by slot. A modelled agent that is not known must stay out of the fight.</summary>
        public ReadOnlySpan<bool> Known => known;

        /// <summary>For a step, one order a slot. The next request overwrites them.</summary>
        public ReadOnlySpan<Order> Orders => orders;

        /// <summary>Does at most one unit of work, and says what is needed. A reset or a step stays until it is answered.</summary>
        public Request Request()
        {
            uint request;
            ulong seed;
            fixed (Order* first = orders)
                Check(huddle_lane_request(this, &request, &seed, (HuddleOrder*)first, (uint)orders.Length, ref Error));
            Seed = seed;
            return (Request)request;
        }

        /// <summary>
        /// Answers a reset or a step with what the party sees afterwards, and clears the frame for the next answer.
        /// A wrong frame throws, and its rollout starts again.
        /// </summary>
        public void Submit(Frame frame) => Check(huddle_lane_submit(this, frame, ref Error));

        /// <summary>Gives up the rollout in hand. Some lane will play it again, so the result does not change.</summary>
        public void Abandon() => Check(huddle_lane_abandon(this, ref Error));

        private protected override uint Free(ref HuddleError error) => huddle_lane_free(handle, ref error);
    }
}
