using System;
using System.Numerics;

namespace Surefoot
{
    /// <summary>Names a surface. Exact ties between surfaces go to the lower id.</summary>
    public enum SurfaceId : ulong
    {
        None = 0,
    }

    public partial struct Vec2
    {
        public Vec2(double x, double y) => (X, Y) = (x, y);

        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    /// <summary>Axes are right-handed, with +Y up and -Z forward. Lengths are in metres.</summary>
    public partial struct Vec3 : IEquatable<Vec3>
    {
        public Vec3(double x, double y, double z) => (X, Y, Z) = (x, y, z);

        public readonly double Length => Math.Sqrt(Dot(this, this));

        public static Vec3 operator +(Vec3 a, Vec3 b) => new(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
        public static Vec3 operator -(Vec3 a, Vec3 b) => new(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
        public static Vec3 operator -(Vec3 a) => new(-a.X, -a.Y, -a.Z);
        public static Vec3 operator *(Vec3 a, double factor) => new(a.X * factor, a.Y * factor, a.Z * factor);
        public static Vec3 operator *(double factor, Vec3 a) => a * factor;
        public static Vec3 operator /(Vec3 a, double divisor) => new(a.X / divisor, a.Y / divisor, a.Z / divisor);
        public static bool operator ==(Vec3 a, Vec3 b) => a.X == b.X && a.Y == b.Y && a.Z == b.Z;
        public static bool operator !=(Vec3 a, Vec3 b) => !(a == b);
        public static implicit operator Vec3(Vector3 vector) => new(vector.X, vector.Y, vector.Z);
        public static explicit operator Vector3(Vec3 vector) => new((float)vector.X, (float)vector.Y, (float)vector.Z);

        public static double Dot(Vec3 a, Vec3 b) => a.X * b.X + a.Y * b.Y + a.Z * b.Z;

        /// <summary>Converts a point or a direction to or from left-handed axes with +Z forward, such as Unity's.</summary>
        public readonly Vec3 MirrorZ() => new(X, Y, -Z);

        public readonly bool Equals(Vec3 other) => X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z);
        public override readonly bool Equals(object? obj) => obj is Vec3 other && Equals(other);
        public override readonly int GetHashCode() => (X, Y, Z).GetHashCode();
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    public partial struct Quat
    {
        public Quat(double x, double y, double z, double w) => (X, Y, Z, W) = (x, y, z, w);

        public static Quat Identity => new(0, 0, 0, 1);

        public static implicit operator Quat(Quaternion turn) => new(turn.X, turn.Y, turn.Z, turn.W);
        public static explicit operator Quaternion(Quat turn) => new((float)turn.X, (float)turn.Y, (float)turn.Z, (float)turn.W);

        /// <summary>Converts it to or from left-handed axes with +Z forward, such as Unity's.</summary>
        public readonly Quat MirrorZ() => new(-X, -Y, Z, W);

        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z}, {W})");
    }

    /// <summary>Where something stands. A <see cref="Vec3"/> converts to one that is not turned.</summary>
    public partial struct Pose
    {
        public Pose(Vec3 position, Quat rotation) => (Position, Rotation) = (position, rotation);

        public static implicit operator Pose(Vec3 position) => new(position, Quat.Identity);

        public override readonly string ToString() => $"{Position} turned by {Rotation}";
    }

    public partial struct Bounds
    {
        public Bounds(Vec3 low, Vec3 high) => (Low, High) = (low, high);
    }

    public partial struct Ray
    {
        public Ray(Vec3 origin, Vec3 direction, double maxDistance = double.PositiveInfinity) =>
            (Origin, Direction, MaxDistance) = (origin, direction, maxDistance);
    }

    public partial struct Sweep
    {
        public Sweep(Pose start, Vec3 direction, double maxDistance) => (Start, Direction, MaxDistance) = (start, direction, maxDistance);
    }

    public partial struct Probe
    {
        public Probe(Vec3 from, Vec3 to, double radius) => (From, To, Radius) = (from, to, radius);
    }

    public partial struct PastTime
    {
        public PastTime(ulong tick, double fraction = 0) => (Tick, Fraction) = (tick, fraction);
    }
}
