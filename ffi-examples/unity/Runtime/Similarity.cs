using static HuddleAI.Raw;

namespace HuddleAI
{
    /// <summary>How a subject picks its agent.</summary>
    public enum SubjectKind
    {
        /// <summary>The agent that decides.</summary>
        Me,
        /// <summary>Whoever it last aimed an action at.</summary>
        Target,
        /// <summary>A fixed slot.</summary>
        Agent,
        /// <summary>The nearest candidate.</summary>
        Nearest,
        /// <summary>The farthest candidate.</summary>
        Farthest,
        /// <summary>The candidate with the lowest value of a feature.</summary>
        Lowest,
        /// <summary>The candidate with the highest value of a feature.</summary>
        Highest,
        /// <summary>The first candidate in the roster's order.</summary>
        Any,
        /// <summary>Whoever the SAP would aim at.</summary>
        It,
        /// <summary>The target of whoever the SAP would aim at.</summary>
        ItsTarget,
        /// <summary>The target of a fixed slot.</summary>
        TargetOf,
    }

    /// <summary>Whom a term or an action refers to, as seen by the agent that decides.</summary>
    public readonly struct Subject
    {
        /// <summary>How it picks.</summary>
        public readonly SubjectKind Kind;
        /// <summary>The fixed slot, or the feature to rank by.</summary>
        public readonly int Id;
        /// <summary>A selector's candidates.</summary>
        public readonly Among Among;
        private readonly uint filters;
        private readonly ClassId classId;
        private readonly float within;

        private Subject(SubjectKind kind, int id = 0, Among among = default, uint filters = 0, ClassId classId = 0, float within = 0) =>
            (Kind, Id, Among, this.filters, this.classId, this.within) = (kind, id, among, filters, classId, within);

        /// <summary>The agent that decides.</summary>
        public static Subject Me => default;

        /// <summary>Whoever it last aimed an action at, while alive and in sight.</summary>
        public static Subject Target => new Subject(SubjectKind.Target);

        /// <summary>A fixed slot.</summary>
        public static implicit operator Subject(AgentId agent) => new Subject(SubjectKind.Agent, (int)agent);

        /// <summary>The nearest of a group.</summary>
        public static Subject Nearest(Among among) => new Subject(SubjectKind.Nearest, 0, among);

        /// <summary>The farthest of a group.</summary>
        public static Subject Farthest(Among among) => new Subject(SubjectKind.Farthest, 0, among);

        /// <summary>The one of a group with the lowest value of a feature.</summary>
        public static Subject Lowest(FeatureId feature, Among among) => new Subject(SubjectKind.Lowest, (int)feature, among);

        /// <summary>The one of a group with the highest value of a feature.</summary>
        public static Subject Highest(FeatureId feature, Among among) => new Subject(SubjectKind.Highest, (int)feature, among);

        /// <summary>This selector, among agents of one class.</summary>
        public Subject OfClass(ClassId only) => new Subject(Kind, Id, Among, filters | HUDDLE_FILTER_CLASS, only, within);

        /// <summary>This selector, among agents at most this far away.</summary>
        public Subject Within(float distance) => new Subject(Kind, Id, Among, filters | HUDDLE_FILTER_WITHIN, classId, distance);
    }

    /// <summary>What a measure reads.</summary>
    public enum MeasureKind
    {
        /// <summary>A subject's feature.</summary>
        Feature,
        /// <summary>A feature of the world.</summary>
        World,
        /// <summary>A subject's position relative to the agent that decides.</summary>
        Offset,
        /// <summary>The distance between two subjects.</summary>
        Distance,
        /// <summary>Stands in for a measure that only JSON can hold, such as a distance to a point.</summary>
        Other,
        /// <summary>How many agents are in a subject's group.</summary>
        Count,
        /// <summary>Whether two subjects are one agent.</summary>
        Same,
        /// <summary>The seconds since the fight began.</summary>
        Time,
        /// <summary>The seconds since a subject began the action kind whose number is in the place of the feature.</summary>
        Since,
        /// <summary>Makes a reading the SAP's manner: whether it is taken in order, whether it walks into range, and the seconds that it lasts.</summary>
        Manner,
        /// <summary>Or'ed with another kind, makes a reading a test: the least, the greatest, and whether it is negated.</summary>
        Test = 256,
    }

    /// <summary>Something that can be read off a frame.</summary>
    public readonly struct Measure
    {
        /// <summary>What is read.</summary>
        public readonly MeasureKind Kind;
        /// <summary>The feature, where the kind has one.</summary>
        public readonly FeatureId Feature;
        /// <summary>Of whom.</summary>
        public readonly Subject Subject;
        /// <summary>Where a distance starts.</summary>
        public readonly Subject Other;

        private Measure(MeasureKind kind, FeatureId feature, Subject subject, Subject other = default) =>
            (Kind, Feature, Subject, Other) = (kind, feature, subject, other);

        /// <summary>A subject's feature. A position is absolute.</summary>
        public static Measure Of(Subject subject, FeatureId feature) => new Measure(MeasureKind.Feature, feature, subject);

        /// <summary>A feature of the world.</summary>
        public static Measure World(FeatureId feature) => new Measure(MeasureKind.World, feature, default);

        /// <summary>A subject's position relative to the agent that decides.</summary>
        public static Measure Offset(Subject subject) => new Measure(MeasureKind.Offset, 0, subject);

        /// <summary>A subject's distance from another, or by default from the agent that decides.</summary>
        public static Measure DistanceTo(Subject subject, Subject from = default) => new Measure(MeasureKind.Distance, 0, subject, from);
    }

    /// <summary>One summand of a similarity: weight × min(1, difference / span).</summary>
    public readonly struct Term
    {
        /// <summary>What is compared.</summary>
        public readonly Measure Measure;
        /// <summary>What a whole difference costs.</summary>
        public readonly float Weight;
        /// <summary>The difference that counts as whole. 0 asks for the range of the measure's bounds.</summary>
        public readonly float Span;

        /// <summary>A term.</summary>
        public Term(Measure measure, float weight = 1, float span = 0) => (Measure, Weight, Span) = (measure, weight, span);
    }
}
