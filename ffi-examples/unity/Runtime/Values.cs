namespace HuddleAI
{
    /// <summary>A slot of a roster. Ids count from 0 in the order of declaration.</summary>
    public enum AgentId
    {
        /// <summary>Nobody; or, for a feature's holder, the world.</summary>
        None = -1,
    }

    /// <summary>A class of a schema.</summary>
    public enum ClassId
    {
        /// <summary>No class.</summary>
        None = -1,
    }

    /// <summary>A feature of a schema.</summary>
    public enum FeatureId
    {
        /// <summary>No feature.</summary>
        None = -1,
    }

    /// <summary>An action kind of a schema.</summary>
    public enum ActionId
    {
        /// <summary>No action: keep going, or wait.</summary>
        None = -1,
    }

    /// <summary>A feature's value, or a point: up to three numbers. A category's is its index.</summary>
    public readonly struct Value
    {
        /// <summary>A number, or a coordinate.</summary>
        public readonly float X, Y, Z;

        /// <summary>A number or a position.</summary>
        public Value(float x, float y = 0, float z = 0) => (X, Y, Z) = (x, y, z);

        /// <summary>What the party cannot see.</summary>
        public static Value Unseen => new Value(float.MinValue, float.MinValue, float.MinValue);

        /// <summary>Whether it is a real value.</summary>
        public bool IsSeen => X != float.MinValue;

        /// <summary>A scalar's or a category's value.</summary>
        public static implicit operator Value(float number) => new Value(number);

        /// <summary>A flag's value.</summary>
        public static implicit operator Value(bool flag) => new Value(flag ? 1 : 0);
    }

    /// <summary>A concrete thing for one agent to do. Use <see cref="None"/>, not <c>default</c>, for no order.</summary>
    public readonly struct Order
    {
        /// <summary>The action kind.</summary>
        public readonly ActionId Action;
        /// <summary>The agent that it is aimed at, toward or away from.</summary>
        public readonly AgentId Target;
        /// <summary>The point or destination, for a kind that has one.</summary>
        public readonly Value Point;

        /// <summary>An order.</summary>
        public Order(ActionId action, AgentId target = AgentId.None, Value point = default) =>
            (Action, Target, Point) = (action, target, point);

        /// <summary>No order: keep going, or stay idle.</summary>
        public static Order None => new Order(ActionId.None);
    }
}
