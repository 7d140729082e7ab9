using System;
using System.Runtime.InteropServices;

namespace Waybake
{
    /// <summary>A position or a vector, in the game's coordinates.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Point
    {
        public readonly float X;
        public readonly float Y;

        public Point(float x, float y) => (X, Y) = (x, y);

        public static implicit operator Point(System.Numerics.Vector2 vector) => new Point(vector.X, vector.Y);
        public static implicit operator System.Numerics.Vector2(Point point) => new System.Numerics.Vector2(point.X, point.Y);
#if UNITY_5_3_OR_NEWER
        public static implicit operator Point(UnityEngine.Vector2 vector) => new Point(vector.x, vector.y);
        public static implicit operator Point(UnityEngine.Vector3 vector) => new Point(vector.x, vector.y);
        public static implicit operator UnityEngine.Vector2(Point point) => new UnityEngine.Vector2(point.X, point.Y);
        public static implicit operator UnityEngine.Vector3(Point point) => new UnityEngine.Vector3(point.X, point.Y);
#endif

        public override string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Line
    {
        public readonly Point From;
        public readonly Point To;

        public Line(Point from, Point to) => (From, To) = (from, to);
    }

    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Triangle
    {
        public readonly Point A;
        public readonly Point B;
        public readonly Point C;
    }

    /// <summary>Names a mover in its crowd, and in that crowd's clones and saves. The default is none.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct MoverId : IEquatable<MoverId>
    {
        /// <summary>Its place in the crowd's arrays. A later mover may be given the same.</summary>
        public readonly int Index;

        /// <summary>Tells it from those.</summary>
        public readonly int Generation;

        /// <summary>For an id that the game has stored with a save.</summary>
        public MoverId(int index, int generation) => (Index, Generation) = (index, generation);

        public bool Equals(MoverId other) => Index == other.Index && Generation == other.Generation;
        public override bool Equals(object obj) => obj is MoverId other && Equals(other);
        public override int GetHashCode() => HashCode.Combine(Index, Generation);
        public static bool operator ==(MoverId left, MoverId right) => left.Equals(right);
        public static bool operator !=(MoverId left, MoverId right) => !left.Equals(right);
    }
}
