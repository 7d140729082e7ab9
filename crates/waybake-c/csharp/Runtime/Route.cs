using System;

namespace Waybake
{
    /// <summary>Room for a route, which each query that is given it fills again. Its spans last until it is next read.</summary>
    public sealed unsafe class Route : NativeObject
    {
        readonly NavMap map;
        Point[] points;
        int[] floors;
        int[] doors;
        RouteLink[] links;

        internal WaybakeRoute Handle => new WaybakeRoute { id = Id };

        /// <summary>An empty route, for the queries of a map.</summary>
        public Route(NavMap map)
        {
            this.map = map ?? throw new ArgumentNullException(nameof(map));
            WaybakeRoute route;
            Check(Native.waybake_route_new(&route));
            Id = route.id;
        }

        private protected override void Free() => Native.waybake_route_free(Handle);

        /// <summary>The start, each corner and the goal.</summary>
        public ReadOnlySpan<Point> Points => Read(ref points, Handle, static (route, items, capacity, count) =>
            Native.waybake_route_points(route, items, capacity, count));

        /// <summary>The floor of each point.</summary>
        public ReadOnlySpan<int> Floors => Read(ref floors, Handle, static (route, items, capacity, count) =>
            Native.waybake_route_floors(route, (uint*)items, capacity, count));

        /// <summary>The doors that it passes through, in order.</summary>
        public ReadOnlySpan<int> Doors => Read(ref doors, Handle, static (route, items, capacity, count) =>
            Native.waybake_route_doors(route, (uint*)items, capacity, count));

        /// <summary>The links that it takes, in order.</summary>
        public ReadOnlySpan<RouteLink> Links => Read(ref links, Handle, static (route, items, capacity, count) =>
            Native.waybake_route_links(route, (WaybakeRouteLink*)items, capacity, count));

        public float Length => Info().length;
        public float Cost => Info().cost;

        /// <summary>Whether it stops short of the goal.</summary>
        public bool IsPartial => Info().is_partial;

        /// <summary>Whether a door, link or obstacle that has changed since it was found now blocks it.</summary>
        public bool IsBlocked()
        {
            bool answer;
            Check(Native.waybake_route_is_blocked(Handle, map.Handle, &answer));
            return answer;
        }

        /// <summary>The point at this distance along it.</summary>
        public Point PointAt(float distance)
        {
            Point point;
            Check(Native.waybake_route_point_at(Handle, distance, &point));
            return point;
        }

        /// <summary>Moves it this far from walls, where there is room.</summary>
        public void KeepMargin(float clearance) => Shape(Native.WAYBAKE_SHAPE_MARGIN, clearance);

        /// <summary>Rounds its corners to arcs of this radius, or smaller where walls are near.</summary>
        public void Round(float radius) => Shape(Native.WAYBAKE_SHAPE_ROUND, radius);

        /// <summary>Makes it a smooth curve, with points about this far apart.</summary>
        public void Spline(float spacing) => Shape(Native.WAYBAKE_SHAPE_SPLINE, spacing);

        /// <summary>Drops the points that can be passed by in a straight line.</summary>
        public void Thin() => Shape(Native.WAYBAKE_SHAPE_THIN, 0);

        void Shape(uint shape, float amount) => Check(Native.waybake_route_shape(Handle, map.Handle, shape, amount));

        WaybakeRouteInfo Info()
        {
            WaybakeRouteInfo info;
            Check(Native.waybake_route_info(Handle, &info));
            return info;
        }
    }

    /// <summary>Where a route takes a link.</summary>
    public readonly struct RouteLink
    {
        readonly WaybakeRouteLink raw;

        internal RouteLink(WaybakeRouteLink raw) => this.raw = raw;

        public int Link => (int)raw.link;

        /// <summary>The index of the point at which the link is entered. The next is where it is left.</summary>
        public int Point => (int)raw.point;
    }

    /// <summary>Goals that are prepared once, for any number of movers. It serves as a flow field.</summary>
    public sealed unsafe class GoalField : NativeObject
    {
        WaybakeGoalField Handle => new WaybakeGoalField { id = Id };

        public NavMap Map { get; }

        public GoalField(NavMap map, ReadOnlySpan<Point> goals, Options options = default)
        {
            Map = map ?? throw new ArgumentNullException(nameof(map));
            WaybakeGoalField field;
            fixed (Point* first = goals) Check(Native.waybake_goal_field_new(map.Handle, first, (nuint)goals.Length, &options.Raw, &field));
            Id = field.id;
        }

        private protected override void Free() => Native.waybake_goal_field_free(Handle);

        /// <summary>The cost to the nearest goal.</summary>
        public float Cost(Point start, int floor = 0)
        {
            float cost;
            Check(Native.waybake_goal_field_cost(Handle, (uint)floor, start, &cost));
            return cost;
        }

        /// <summary>The direction in which the route to the nearest goal sets out. It is zero at a goal.</summary>
        public Point Direction(Point start, int floor = 0)
        {
            Point direction;
            Check(Native.waybake_goal_field_direction(Handle, (uint)floor, start, &direction));
            return direction;
        }
    }
}
