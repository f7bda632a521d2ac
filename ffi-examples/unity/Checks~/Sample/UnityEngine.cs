// Stubs of what the sample uses of Unity, so that it compiles and updates without the editor.
namespace UnityEngine
{
    public class MonoBehaviour { }

    public static class Time
    {
        public static float deltaTime => 1;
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
