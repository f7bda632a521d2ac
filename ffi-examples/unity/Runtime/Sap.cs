using System.Collections.Generic;

namespace HuddleAI
{
    /// <summary>What an action is aimed at.</summary>
    public enum Aim
    {
        /// <summary>Nothing.</summary>
        None,
        /// <summary>The subject, or where it stands.</summary>
        On,
        /// <summary>The point.</summary>
        Point,
        /// <summary>One stride toward the subject.</summary>
        Toward,
        /// <summary>One stride away from the subject.</summary>
        Away,
        /// <summary>
        /// The SAP says more than these fields, such as a preference; <see cref="Strategy.SapJson"/> gives all of it.
        /// A <see cref="Sap"/> keeps that part for as long as its aim is this.
        /// </summary>
        Other,
        /// <summary>The place at the point's first number from the subject, toward the agent that decides.</summary>
        LineToMe,
        /// <summary>The place at the point's first number from the subject, toward the nearest enemy.</summary>
        LineToEnemy,
        /// <summary>The middle of the subject's group.</summary>
        Middle,
        /// <summary>The nearest place farther than the point's first number from all of the subject's group.</summary>
        OutOf,
    }

    /// <summary>What a SAP does. The library resolves it to an <see cref="Order"/> when the SAP fires.</summary>
    public readonly struct SapAction
    {
        /// <summary>The action kind, or none to wait.</summary>
        public readonly ActionId Kind;
        /// <summary>What it is aimed at.</summary>
        public readonly Aim Aim;
        /// <summary>Whom, if the aim names one.</summary>
        public readonly Subject Subject;
        /// <summary>Where, if the aim names it.</summary>
        public readonly Value Point;

        /// <summary>An action.</summary>
        public SapAction(ActionId kind, Aim aim = Aim.None, Subject subject = default, Value point = default) =>
            (Kind, Aim, Subject, Point) = (kind, aim, subject, point);

        /// <summary>Doing nothing.</summary>
        public static SapAction Wait => new SapAction(ActionId.None);

        /// <summary>An action on a subject.</summary>
        public static SapAction On(ActionId kind, Subject subject) => new SapAction(kind, Aim.On, subject);

        /// <summary>An action at a point, or a move to it.</summary>
        public static SapAction At(ActionId kind, Value point) => new SapAction(kind, Aim.Point, point: point);
    }

    /// <summary>One fact of a situation, or a SAP's test or manner: see <see cref="MeasureKind"/>.</summary>
    public readonly struct Reading
    {
        /// <summary>What is read.</summary>
        public readonly Measure Measure;
        /// <summary>Its value.</summary>
        public readonly Value Value;

        /// <summary>A fact.</summary>
        public Reading(Measure measure, Value value) => (Measure, Value) = (measure, value);
    }

    /// <summary>Who wrote a SAP.</summary>
    public enum Origin
    {
        /// <summary>The player. The learner never alters it.</summary>
        Player,
        /// <summary>The learner.</summary>
        Learned,
    }

    /// <summary>A situation-action pair. A strategy keeps its own copy.</summary>
    public sealed unsafe class Sap
    {
        /// <summary>A SAP of the player's, with an empty situation.</summary>
        public Sap(Owner owner, SapAction action) => (Owner, Action) = (owner, action);

        internal Sap(HuddleSap head, Reading[] situation, string note) : this(*(Owner*)&head.owner, *(SapAction*)&head.action)
        {
            (Origin, Guard, Note) = ((Origin)head.origin, head.is_guard != 0 ? head.tolerance : (float?)null, note);
            Situation.AddRange(situation);
        }

        /// <summary>The agent whose set it is in, or the class that shares it.</summary>
        public Owner Owner { get; set; }

        /// <summary>When it applies. What this leaves out does not matter.</summary>
        public List<Reading> Situation { get; } = new List<Reading>();

        /// <summary>What it does.</summary>
        public SapAction Action { get; set; }

        /// <summary>Who wrote it.</summary>
        public Origin Origin { get; set; }

        /// <summary>For a guard: the distance, from 0 to 1, within which only ordered hints come first.</summary>
        public float? Guard { get; set; }

        /// <summary>The player's comment.</summary>
        public string Note { get; set; } = "";

        /// <summary>The SAP as it was read, if it said more than the properties, which are laid over it.</summary>
        internal string? Json { get; set; }

        internal HuddleSap Head
        {
            get
            {
                var head = new HuddleSap { origin = (uint)Origin, is_guard = Native.Flag(Guard.HasValue), tolerance = Guard ?? 0 };
                *(Owner*)&head.owner = Owner;
                *(SapAction*)&head.action = Action;
                return head;
            }
        }

        /// <summary>Adds a fact to the situation, and returns this SAP.</summary>
        public Sap When(Measure measure, Value value)
        {
            Situation.Add(new Reading(measure, value));
            return this;
        }
    }
}
