using System;

namespace Waybake
{
    public sealed unsafe partial class NavMap
    {
        /// <summary>The cheapest route. It throws if there is none. <see cref="TryRoute"/> does not, and allocates nothing.</summary>
        public Route Route(Point start, Point goal, Options options = default)
        {
            var route = new Route(this);
            Check(Native.waybake_map_route(Handle, start, goal, &options.Raw, route.Handle));
            return route;
        }

        /// <summary>Fills a route again. Where there is none it gives false, and leaves the route as it was.</summary>
        public bool TryRoute(Point start, Point goal, Route route, Options options = default, Occupied units = default)
        {
            fixed (Point* blocked = units.Blocked, passOnly = units.PassOnly)
            {
                var raw = options.Among(units, blocked, passOnly);
                return Found(Native.waybake_map_route(Handle, start, goal, &raw, route.Handle), route);
            }
        }

        /// <summary>The same for a route that visits at least two points in order.</summary>
        public bool TryRouteThrough(ReadOnlySpan<Point> points, Route route, Options options = default)
        {
            fixed (Point* first = points)
                return Found(Native.waybake_map_route_through(Handle, first, (nuint)points.Length, &options.Raw, route.Handle), route);
        }

        /// <summary>The same for the goal that is cheapest to reach, whose index it gives.</summary>
        public bool TryRouteToNearest(
            Point start, ReadOnlySpan<Point> goals, Route route, out int index, Options options = default, Occupied units = default)
        {
            fixed (Point* first = goals, blocked = units.Blocked, passOnly = units.PassOnly)
            {
                var raw = options.Among(units, blocked, passOnly);
                nuint nearest = 0;
                var result = Native.waybake_map_route_to_nearest(Handle, start, first, (nuint)goals.Length, &raw, route.Handle, &nearest);
                index = (int)nearest;
                return Found(result, route);
            }
        }

        /// <summary>The cost of the route, which is infinite if there is none.</summary>
        public float Cost(Point start, Point goal, Options options = default)
        {
            float cost;
            return Found(Native.waybake_map_cost(Handle, start, goal, &options.Raw, &cost), this) ? cost : float.PositiveInfinity;
        }

        /// <summary>Whether a whole route exists. It needs no search.</summary>
        public bool IsReachable(Point start, Point goal, Options options = default)
        {
            bool answer;
            Check(Native.waybake_map_is_reachable(Handle, start, goal, &options.Raw, &answer));
            return answer;
        }

        /// <summary>Triangles that cover what can be reached for a cost, in a buffer that grows if it must.</summary>
        public ReadOnlySpan<Triangle> AreaWithin(Point start, float cost, ref Triangle[] buffer, Options options = default) =>
            Read(ref buffer, (Handle, start, cost, (IntPtr)(&options.Raw)), static (given, items, capacity, count) =>
                Native.waybake_map_area_within(given.Handle, given.start, given.cost, (WaybakeOptions*)given.Item4, items, capacity, count));

        /// <summary>The same on the grid, as the cells that can be stopped on.</summary>
        public ReadOnlySpan<Cell> CellsWithin(Point start, float cost, ref Cell[] buffer, Options options, Occupied units = default)
        {
            fixed (Point* blocked = units.Blocked, passOnly = units.PassOnly)
            {
                var raw = options.Among(units, blocked, passOnly);
                return Read(ref buffer, (Handle, start, cost, (IntPtr)(&raw)), static (given, items, capacity, count) =>
                    Native.waybake_map_cells_within(
                        given.Handle, given.start, given.cost, (WaybakeOptions*)given.Item4, (WaybakeCell*)items, capacity, count));
            }
        }

        /// <summary>A point that can be reached from the start. A seed always gives the same.</summary>
        public Point RandomPoint(Point start, ulong seed, float distance = float.PositiveInfinity, Options options = default)
        {
            Point point;
            Check(Native.waybake_map_random_point(Handle, start, distance, seed, &options.Raw, &point));
            return point;
        }

        /// <summary>Whether a mover fits with its centre at a point.</summary>
        public bool IsWalkable(Point point, Options options = default)
        {
            bool answer;
            Check(Native.waybake_map_is_walkable(Handle, point, &options.Raw, &answer));
            return answer;
        }

        /// <summary>The nearest point at which a mover fits, reachable or not.</summary>
        public Point NearestWalkable(Point point, Options options = default)
        {
            Point nearest;
            Check(Native.waybake_map_nearest_walkable(Handle, point, &options.Raw, &nearest));
            return nearest;
        }

        /// <summary>What a unit of length costs at a point, and the factor on a mover's speed there.</summary>
        public (float Cost, float Speed) GroundAt(Point point, Options options = default)
        {
            WaybakeGround ground;
            Check(Native.waybake_map_ground_at(Handle, point, &options.Raw, &ground, null, 0, null));
            return (ground.cost, ground.speed);
        }

        /// <summary>The zones at a point, in a buffer that grows if it must.</summary>
        public ReadOnlySpan<int> ZonesAt(Point point, ref int[] buffer, int floor = 0) =>
            Read(ref buffer, (Handle, point, floor), static (given, items, capacity, count) =>
            {
                var options = new WaybakeOptions { floor = (uint)given.floor };
                WaybakeGround ground;
                return Native.waybake_map_ground_at(given.Handle, given.point, &options, &ground, (uint*)items, capacity, count);
            });

        /// <summary>Whether a mover meets a wall on the straight way from the start to the goal.</summary>
        public bool Raycast(Point start, Point goal, out Hit hit, Options options = default)
        {
            WaybakeHit raw;
            Check(Native.waybake_map_raycast(Handle, start, goal, &options.Raw, &raw));
            hit = new Hit(raw);
            return raw.is_hit;
        }

        /// <summary>Where a mover ends up if it heads straight for the goal, and slides along the walls that it meets.</summary>
        public Point Slide(Point start, Point goal, Options options = default)
        {
            Point end;
            Check(Native.waybake_map_slide(Handle, start, goal, &options.Raw, &end));
            return end;
        }

        /// <summary>The cell of the grid that holds a point.</summary>
        public Cell CellAt(Point point, Options options = default)
        {
            Cell cell;
            Check(Native.waybake_map_cell_at(Handle, point, &options.Raw, (WaybakeCell*)&cell));
            return cell;
        }

        /// <summary>The centre of a cell.</summary>
        public Point CellPosition(int column, int row, Options options = default)
        {
            Point position;
            Check(Native.waybake_map_cell_position(Handle, column, row, &options.Raw, &position));
            return position;
        }

        bool Found(WaybakeResult result, NativeObject used)
        {
            GC.KeepAlive(used);
            var isNone = result is WaybakeResult.StartOutside or WaybakeResult.GoalOutside or WaybakeResult.Unreachable;
            Check(isNone ? WaybakeResult.Ok : result);
            return !isNone;
        }
    }

    /// <summary>Where a ray met a wall.</summary>
    public readonly struct Hit
    {
        readonly WaybakeHit raw;

        internal Hit(WaybakeHit raw) => this.raw = raw;

        /// <summary>Where the mover's centre stops.</summary>
        public Point Position => raw.position;

        /// <summary>The point of the wall that it touches there.</summary>
        public Point Point => raw.point;
        public Point Normal => raw.normal;
        public float Distance => raw.distance;

        /// <summary>The closed door that was hit, if it was one.</summary>
        public int? Door => NativeObject.Index(raw.door);

        /// <summary>The obstacle that was hit, or 0.</summary>
        public ulong Obstacle => raw.obstacle;
    }

    /// <summary>A cell of the grid.</summary>
    public readonly struct Cell
    {
        readonly WaybakeCell raw;

        internal Cell(WaybakeCell raw) => this.raw = raw;

        public int Column => raw.column;
        public int Row => raw.row;

        /// <summary>Its centre.</summary>
        public Point Position => raw.position;

        /// <summary>In an area, what the way to it costs.</summary>
        public float Cost => raw.cost;
    }
}
