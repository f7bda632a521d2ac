namespace HuddleAI.Checks
{
    internal static partial class Tests
    {
        private const string Duel = @"{ ""classes"": [{ ""name"": ""boxer"" }], ""agents"": [
            { ""name"": ""Zoë"", ""class"": ""boxer"", ""side"": ""party"" },
            { ""name"": ""Max"", ""class"": ""boxer"", ""side"": ""enemy"" }],
            ""goal"": [{ ""agent"": ""Max"", ""is"": ""dead"" }] }";

        public static void AGameLoadsFromItsDescription()
        {
            using var game = GameDescription.FromJson(Duel);
            Equal(ConditionKind.Dead, game.Goal.Conditions()[0].Kind);
            using var hints = new Strategy(game.Roster);
            hints.AddJson(@"{ ""agent"": ""Zoë"", ""do"": null }");
            Equal(1, hints.Count);

            var error = Throws<HuddleException>(() => GameDescription.FromJson(Duel.Replace("party", "ours")));
            True(error.Kind == ErrorKind.Missing && error.Message.StartsWith("agent 'Zoë': 'side'", System.StringComparison.Ordinal), error.Message);
        }
    }
}
