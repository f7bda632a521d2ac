using System.Collections;
using System.Linq;
using HuddleAI.BearHunt;

namespace HuddleAI.Checks
{
    internal static partial class Tests
    {
        public static void RequestsAnsweredFramesLaterGiveTheSameStrategy()
        {
            var learner = Coached().Learner();
            var first = Serve(learner, new Glade());
            var second = Serve(learner, new Glade());
            while (first.MoveNext() | second.MoveNext()) { }
            Equal(LearnedHash(), learner.Report().Strategy().Hash);
        }

        public static void AWrongFrameOrAnAbandonedRolloutChangesNothing()
        {
            var learner = Coached().Learner();
            var game = new Glade();
            var frame = new Frame(Roster);
            using (var lane = learner.RequestLane())
            {
                while (lane.Request() != Request.Reset) { }
                var seed = lane.Seed;
                Equal(Request.Reset, lane.Request());
                Equal(seed, lane.Seed);
                frame.Agent(0, Status.Ready).Set(Glade.Position, new Value(float.PositiveInfinity, 0));
                Equal(ErrorKind.Host, Throws<HuddleException>(() => lane.Submit(frame)).Kind);

                Equal(Request.Reset, Answer(lane, game, frame));
                Equal(Request.Step, lane.Request());
                lane.Abandon();
                Equal(Request.Reset, lane.Request());
            }
            for (var rest = Serve(learner, game); rest.MoveNext();) { }
            Equal(LearnedHash(), learner.Report().Strategy().Hash);
        }

        public static void RequestsSayWhoIsKnown()
        {
            True(Coached().Learner().RequestLane().Known.ToArray().All(known => known));
            var known = new Huddle(Roster, Goal.Victory()).Learner().RequestLane().Known;
            Equal(Glade.Agents, known.Length);
            True(!known[(int)Glade.Bear]);
        }

        public static void RequestsMakeNoGarbage()
        {
            var huddle = Coached();
            huddle.SetOptions(new LearnerOptions { MaxRollouts = uint.MaxValue, ImproveRollouts = uint.MaxValue, EstimateSeeds = 4096 });
            var lane = huddle.Learner().RequestLane();
            var game = new Meddled();
            var frame = new Frame(Roster);
            while (game.Steps == 0) Answer(lane, game, frame);
            Equal(0, Garbage(() => Answer(lane, game, frame)));
            True(game.Steps > 500);
        }

        // The coroutine of docs/unity.md.
        private static IEnumerator Serve(Learner learner, ISimulation game)
        {
            using var lane = learner.RequestLane();
            using var frame = new Frame(Roster);
            for (var request = lane.Request(); request != Request.Done; request = lane.Request())
            {
                if (request == Request.Reset) game.Reset(lane.Seed, lane.Known);
                if (request == Request.Step) game.Step(lane.Orders);
                yield return null;
                if (request == Request.Wait) continue;
                game.Observe(frame);
                lane.Submit(frame);
            }
        }

        private static Request Answer(RequestLane lane, ISimulation game, Frame frame)
        {
            var request = lane.Request();
            if (request == Request.Reset) game.Reset(lane.Seed, lane.Known);
            else if (request == Request.Step) game.Step(lane.Orders);
            else return request;
            game.Observe(frame);
            lane.Submit(frame);
            return request;
        }
    }
}
