// Stubs of what the sample uses of Unity, so that it compiles without the editor. None of it runs.
namespace UnityEngine
{
    public class MonoBehaviour { }

    public sealed class WaitForSeconds
    {
        public WaitForSeconds(float seconds) { }
    }

    public struct Rect
    {
        public Rect(float x, float y, float width, float height) { }
    }

    public static class GUI
    {
        public static void Box(Rect position, string text) { }

        public static void Label(Rect position, string text) { }
    }
}
