using System;

namespace Waybake
{
    /// <summary>It has exactly one of <see cref="Points"/>, <see cref="Quarry"/> and <see cref="Route"/>.</summary>
    public ref struct Order
    {
        WaybakeOrder raw;

        /// <summary>The goal, or waypoints that end with it.</summary>
        public ReadOnlySpan<Point> Points { get; set; }

        /// <summary>A mover to catch up with, and again whenever it moves away.</summary>
        public MoverId Quarry { get => raw.quarry; set => raw.quarry = value; }

        /// <summary>A route to follow. It is copied.</summary>
        public Route Route { get; set; }

        /// <summary>Goals to go to instead, in order, if those before them are unreachable or the way stays blocked.</summary>
        public ReadOnlySpan<Point> OrElse { get; set; }

        /// <summary>The floor of each point, and then of each goal in <see cref="OrElse"/>.</summary>
        public ReadOnlySpan<int> Floors { get; set; }

        /// <summary>The floor of those that <see cref="Floors"/> does not reach.</summary>
        public int Floor { get => (int)raw.floor; set => raw.floor = (uint)value; }

        /// <summary>Goes round the points for ever.</summary>
        public bool IsPatrol { get => raw.is_patrol; set => raw.is_patrol = value; }

        /// <summary>Gets as near as it can to a goal that is in a wall or out of reach.</summary>
        public bool Partial { get => raw.partial; set => raw.partial = value; }

        /// <summary>The seconds to wait at each waypoint.</summary>
        public float Dwell { get => raw.dwell; set => raw.dwell = value; }

        /// <summary>Stops once the goal is this near and in sight.</summary>
        public float Range { get => raw.range; set => raw.range = value; }

        /// <summary>Its top speed for as long as the order lasts, unless it is 0.</summary>
        public float Speed { get => raw.speed; set => raw.speed = value; }

        /// <summary>The seconds for which the way has to stay blocked for <see cref="OrElse"/> to apply, unless it is 0.</summary>
        public float Patience { get => raw.patience; set => raw.patience = value; }

        internal unsafe WaybakeOrder Pinned(Point* points, Point* orElse, int* floors)
        {
            var pinned = raw;
            pinned.route = Route?.Handle ?? default;
            pinned.points = points;
            pinned.point_count = (nuint)Points.Length;
            pinned.or_else = orElse;
            pinned.or_else_count = (nuint)OrElse.Length;
            pinned.floors = (uint*)floors;
            pinned.floor_count = (nuint)Floors.Length;
            return pinned;
        }
    }

    /// <summary>Where the movers of a group stand. The default is none: they keep the arrangement that they have.</summary>
    public readonly ref struct Formation
    {
        readonly FormationShape shape;
        readonly float spacing;
        internal readonly ReadOnlySpan<Point> Offsets;
        internal readonly bool IsGiven;

        /// <summary>A shape, with its spacing from centre to centre.</summary>
        public Formation(FormationShape shape, float spacing) : this(ReadOnlySpan<Point>.Empty) => (this.shape, this.spacing) = (shape, spacing);

        /// <summary>Each mover's place beside a leader that faces along the x axis.</summary>
        public Formation(ReadOnlySpan<Point> offsets)
        {
            (shape, spacing, IsGiven) = (default, 0, true);
            Offsets = offsets;
        }

        internal unsafe WaybakeFormation Pinned(Point* offsets) =>
            new WaybakeFormation { shape = (uint)shape, spacing = spacing, offsets = offsets, offset_count = (nuint)Offsets.Length };
    }
}
