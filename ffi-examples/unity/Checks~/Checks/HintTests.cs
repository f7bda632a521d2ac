using System;
using System.Linq;
using HuddleAI.BearHunt;

namespace HuddleAI.Checks
{
    internal static partial class Tests
    {
        private const string Flee = @"{ ""class"": ""archer"", ""do"": ""walk"", ""away"": ""bear"", ""for"": 1,
            ""if"": { ""me"": { ""health"": { ""at_most"": 50 } } } }";
        private const string WaitForCompany = @"{ ""agent"": ""Ash"", ""do"": null, ""when"": { ""any ally"": { ""count"": 1 } } }";

        public static void AnEditorCanWorkInJson()
        {
            var (hints, copy) = (Hints(), new Strategy(Roster));
            hints.InsertJson(0, Flee);
            hints.AddJson(WaitForCompany);
            True(hints.DescribeSap(0).Contains("if my health is 50 or less"), hints.DescribeSap(0));
            for (var index = 0; index < hints.Count; index++) copy.AddJson(hints.SapJson(index));
            Equal(hints.ToJson(), copy.ToJson());

            var error = Throws<HuddleException>(() => copy.ReplaceJson(0, Flee.Replace("bear", "Zoë")));
            True(error.Kind == ErrorKind.Missing && error.Message.Contains("'Zoë'"), error.Message);
            Throws<ArgumentOutOfRangeException>(() => copy.InsertJson(-1, Flee));
            Equal(hints.ToJson(), copy.ToJson());
            copy.ReplaceJson(0, Flee.Replace("50", "25"));
            True(copy.DescribeSap(0).Contains("25 or less"), copy.DescribeSap(0));
        }

        public static void ASapKeepsWhatItsPropertiesCannotShow()
        {
            var (hints, copy) = (Hints(), new Strategy(Roster));
            hints.InsertJson(0, Flee);
            hints.AddJson(WaitForCompany);
            hints.AddJson(Flee.Replace(@"""for"": 1", @"""only"": 1"));
            foreach (var sap in hints) copy.Add(sap);
            Equal(hints.ToJson(), copy.ToJson());
            Equal(MeasureKind.Count, hints[2].Situation.Single().Measure.Kind);
            Equal((Aim.Away, MeasureKind.Test | MeasureKind.Feature), (hints[0].Action.Aim, hints[0].Situation[0].Measure.Kind));
            Equal(hints.DescribeSap(0), Roster.Describe(hints[0]));

            var flee = hints[3];
            Equal((Glade.Walk, Aim.Other), (flee.Action.Kind, flee.Action.Aim));
            Equal(hints.DescribeSap(3), Roster.Describe(flee));
            flee.Note = "run";
            copy[1] = flee;
            Equal(("run", hints.DescribeSap(3)), (copy[1].Note, copy.DescribeSap(1)));
        }

        public static void TheCheckOfHintsNamesEachFault()
        {
            var hints = new Strategy(Roster);
            hints.AddJson(Flee);
            Equal(0, hints.CheckHints().Length + hints.CheckHints(Coached().View()).Length);
            Equal(HintFaultKind.NeverSeen, hints.CheckHints(new View(Roster, 1)).Single().Kind);
            hints.AddJson(Flee);
            var fault = hints.CheckHints().Single();
            Equal((1, HintFaultKind.Shadowed), (fault.Sap, fault.Kind));
            Equal("Hint 2 never gets its turn: hint 1 always wins.", fault.Message);
        }

        public static void ADecisionGivesItsReasonAndTheHintsThatItPassedOver()
        {
            var hints = new Strategy(Roster);
            hints.AddJson(Flee);
            hints.AddJson(WaitForCompany);
            var (pilot, frame, game) = (new Pilot(hints), new Frame(Roster), new Glade());
            Decision DecideWith(float health)
            {
                game.Reset(1, default);
                game.Healths[0] = health;
                frame.Clear();
                game.Observe(frame);
                pilot.Decide(frame, new Order[Glade.Agents]);
                return pilot.Explain(frame, 0);
            }
            var healthy = DecideWith(80);
            Equal((Reason.Nearest, 0), (healthy.Fired!.Reason, healthy.PassedOver.Single().Sap));
            True(healthy.PassedOver[0].Why.EndsWith("my health is 80", StringComparison.Ordinal), healthy.PassedOver[0].Why);
            Equal(Reason.Order, DecideWith(50).Fired!.Reason);
            Equal(Reason.Commitment, DecideWith(80).Fired!.Reason);
        }

        public static void ASchemaKnowsItsTimeHeightAndSides()
        {
            var glade = Roster.Schema();
            Equal((Glade.StepSeconds, (int?)null, FeatureId.None), (glade.StepSeconds, glade.UpAxis, glade.SideFeature));
            var words = new SchemaBuilder();
            var place = words.Feature("place", FeatureKind.Position3(default, new Value(9, 9, 9)));
            var side = words.SideFeature("side");
            words.UpAxis(1);
            words.Class("cleric", new[] { place, side }, new[] { words.Action("revive", Targeting.Agent(Among.FallenAllies)) });
            var schema = words.Build();
            Equal(((int?)1, side), (schema.UpAxis, schema.SideFeature));
        }
    }
}
