using System.Collections.Generic;
using UnityEngine;

namespace HuddleAI.BearHunt
{
    /// <summary>Shows the hunt. Add it to an empty GameObject, and press Play.</summary>
    public sealed class BearHuntView : MonoBehaviour
    {
        private const float PixelsAMetre = 14;

        private Hunt? hunt;
        private IEnumerator<bool>? play;
        private string story = "";
        private float secondsToWait;

        private void OnEnable()
        {
            story = "";
            hunt = new Hunt();
            play = hunt.Play(line => story += line + "\n").GetEnumerator();
        }

        // Unity calls this before a domain reload, and does not call OnDestroy.
        private void OnDisable()
        {
            // This runs the iterator's `using` statements, which stopping a coroutine would not.
            play?.Dispose();
            hunt?.Dispose();
        }

        private void Update()
        {
            secondsToWait -= Time.deltaTime;
            if (play == null || secondsToWait > 0) return;
            var stepped = play.MoveNext() && play.Current;
            secondsToWait = stepped ? Glade.StepSeconds : 0;
        }

        private void OnGUI()
        {
            if (hunt == null) return;
            const float side = Glade.Size * PixelsAMetre;
            GUI.Box(new Rect(0, 0, side + 70, side + 24), "");
            GUI.Label(new Rect(side + 80, 0, 600, side), story);
            for (var who = 0; who < Glade.Agents; who++)
            {
                var place = hunt.Glade.Places[who];
                var label = $"{(who == (int)Glade.Bear ? "Bear" : "Bow")} {hunt.Glade.Healths[who]}";
                GUI.Box(new Rect(place.X * PixelsAMetre, place.Y * PixelsAMetre, 70, 24), label);
            }
        }
    }
}
