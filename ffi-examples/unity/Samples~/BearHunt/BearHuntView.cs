using System.Collections;
using UnityEngine;

namespace HuddleAI.BearHunt
{
    /// <summary>Shows the hunt. Add it to an empty GameObject, and press Play.</summary>
    public sealed class BearHuntView : MonoBehaviour
    {
        private const float PixelsAMetre = 14;

        private Hunt? hunt;
        private string story = "";

        private IEnumerator Start()
        {
            hunt = new Hunt();
            var pause = new WaitForSeconds(Glade.StepSeconds);
            foreach (var stepped in hunt.Play(line => story += line + "\n")) yield return stepped ? pause : null;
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

        private void OnDestroy() => hunt?.Dispose();
    }
}
