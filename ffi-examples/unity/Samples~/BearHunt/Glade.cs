using System;

namespace HuddleAI.BearHunt
{
    /// <summary>The game: two archers and a bear. The mechanics carry out anyone's orders, and decide nothing.</summary>
    public sealed class Glade : ISimulation
    {
        public const int Agents = 3, MaxSteps = 80;
        public const float Size = 30;
        public const float StepSeconds = 0.15f;

        // Ids count from 0 in the order of declaration.
        public const FeatureId Position = 0, Health = (FeatureId)1;
        public const ActionId Walk = 0, Shoot = (ActionId)1, Maul = (ActionId)2;
        public const ClassId Archer = 0;
        public const AgentId Bear = (AgentId)2;

        private const float BowRange = 9, PawRange = 1.5f;

        private readonly Order[] began = new Order[Agents];

        public Value[] Places { get; } = new Value[Agents];

        public float[] Healths { get; } = new float[Agents];

        public bool IsLost => Healths[0] <= 0 || Healths[1] <= 0;

        public bool IsWon => Healths[(int)Bear] <= 0 && !IsLost;

        public static Roster Describe()
        {
            using var words = new SchemaBuilder();
            words.StepSeconds(StepSeconds);
            words.Feature("position", FeatureKind.Position2(new Value(0, 0), new Value(Size, Size)));
            words.Health(words.Feature("health", FeatureKind.Scalar(0, 100)));
            words.Action("walk", Targeting.Move(stride: 2));
            words.Action("shoot", Targeting.Agent(Among.Enemies, BowRange));
            words.Action("maul", Targeting.Agent(Among.Enemies, PawRange));
            words.Class("archer", new[] { Position, Health }, new[] { Walk, Shoot });
            var beast = words.Class("beast", new[] { Position, Health }, new[] { Walk, Maul });

            using var schema = words.Build();
            using var cast = new RosterBuilder(schema);
            cast.Member("Ash", Archer);
            cast.Member("Rowan", Archer);
            cast.Enemy("bear", beast);
            cast.Share(Archer);
            cast.Similarity(Archer, new[] { new Term(Measure.DistanceTo(Bear), span: 10), new Term(Measure.Of(Subject.Me, Health)) });
            return cast.Build();
        }

        public void Reset(ulong seed, ReadOnlySpan<bool> known)
        {
            Places[0] = new Value(12, 13);
            Places[1] = new Value(12, 17);
            Places[(int)Bear] = new Value(22, 10 + seed % 41 * 0.25f);
            Healths.AsSpan().Fill(100);
            began.AsSpan().Fill(Order.None);
        }

        public void Observe(Frame frame)
        {
            for (var who = 0; who < Agents; who++)
            {
                frame.Agent((AgentId)who, Healths[who] > 0 ? Status.Ready : Status.Dead)
                    .Set(Position, Places[who]).Set(Health, Healths[who]).Began(began[who]);
            }
        }

        public void Step(ReadOnlySpan<Order> orders)
        {
            orders.CopyTo(began);
            for (var who = 0; who < Agents; who++)
            {
                var order = orders[who];
                if (order.Action == Walk) Move(who, order.Point, speed: who == (int)Bear ? 0.8f : 1.5f);
                if (order.Action == Shoot) Hurt(order.Target, 3);
                if (order.Action == Maul) Hurt(order.Target, 50);
            }
        }

        /// <summary>The real bear. The huddle never calls this: it knows only what the archers saw.</summary>
        public Order BearDecides()
        {
            var den = Places[(int)Bear];
            var prey = Distance(den, Places[0]) <= Distance(den, Places[1]) ? 0 : 1;
            return Distance(den, Places[prey]) <= PawRange ? new Order(Maul, (AgentId)prey) : new Order(Walk, point: Places[prey]);
        }

        private static float Distance(Value a, Value b) => (float)Math.Sqrt((a.X - b.X) * (a.X - b.X) + (a.Y - b.Y) * (a.Y - b.Y));

        private void Hurt(AgentId victim, float damage) => Healths[(int)victim] = Math.Max(0, Healths[(int)victim] - damage);

        private void Move(int who, Value to, float speed)
        {
            var from = Places[who];
            var share = Math.Min(1, speed / Distance(from, to));
            Places[who] = new Value(from.X + (to.X - from.X) * share, from.Y + (to.Y - from.Y) * share);
        }
    }
}
