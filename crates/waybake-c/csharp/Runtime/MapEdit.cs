using System;

namespace Waybake
{
    /// <summary>A list of changes to make to a map at once. A polygon has either winding, and fills even-odd.</summary>
    public sealed unsafe class MapEdit : NativeObject
    {
        readonly NavMap map;
        int obstacles;

        WaybakeEdit Handle => new WaybakeEdit { id = Id };

        public MapEdit(NavMap map)
        {
            this.map = map ?? throw new ArgumentNullException(nameof(map));
            WaybakeEdit edit;
            Check(Native.waybake_edit_new(&edit));
            Id = edit.id;
        }

        private protected override void Free() => Native.waybake_edit_free(Handle);

        /// <summary>Makes all the changes on a floor, or none. It gives the ids of the new obstacles.</summary>
        public ulong[] Apply(int floor = 0)
        {
            var ids = new ulong[obstacles];
            fixed (ulong* first = ids) Check(Native.waybake_map_edit(map.Handle, (uint)floor, Handle, first, (nuint)ids.Length, null));
            return ids;
        }

        /// <summary>Takes away the baked walls. Terrain, doors and obstacles stay.</summary>
        public MapEdit Dig(ReadOnlySpan<Point> polygon)
        {
            fixed (Point* corners = polygon) return Listed(Native.waybake_edit_dig(Handle, corners, (nuint)polygon.Length));
        }

        /// <summary>Paints a cost and a factor on speed, or in place of the cost a terrain that the map was baked with.</summary>
        public MapEdit Paint(ReadOnlySpan<Point> polygon, float cost = 1, float speed = 1, string terrain = null)
        {
            fixed (Point* corners = polygon)
            fixed (byte* name = Text(terrain))
            {
                var paint = new WaybakePaint { terrain = name, cost = cost, speed = speed };
                return Listed(Native.waybake_edit_paint(Handle, corners, (nuint)polygon.Length, &paint));
            }
        }

        /// <summary>Takes all paint off, which shows what was baked.</summary>
        public MapEdit ClearPaint(ReadOnlySpan<Point> polygon)
        {
            fixed (Point* corners = polygon) return Listed(Native.waybake_edit_clear_paint(Handle, corners, (nuint)polygon.Length));
        }

        /// <summary>Adds to the zone of a name, which is made if there is none.</summary>
        public MapEdit PaintZone(string name, ReadOnlySpan<Point> polygon)
        {
            fixed (Point* corners = polygon)
            fixed (byte* text = Text(name))
                return Listed(Native.waybake_edit_paint_zone(Handle, text, corners, (nuint)polygon.Length));
        }

        public MapEdit ClearZone(string name, ReadOnlySpan<Point> polygon)
        {
            fixed (Point* corners = polygon)
            fixed (byte* text = Text(name))
                return Listed(Native.waybake_edit_clear_zone(Handle, text, corners, (nuint)polygon.Length));
        }

        /// <summary>Makes a polygon a wall that can be taken away again.</summary>
        public MapEdit PlaceObstacle(ReadOnlySpan<Point> polygon)
        {
            fixed (Point* corners = polygon) Check(Native.waybake_edit_place_obstacle(Handle, corners, (nuint)polygon.Length));
            obstacles++;
            return this;
        }

        public MapEdit RemoveObstacle(ulong obstacle) => Listed(Native.waybake_edit_remove_obstacle(Handle, obstacle));

        /// <summary>It takes away no wall: dig its doorway too.</summary>
        public MapEdit AddDoor(string name, ReadOnlySpan<Point> polygon, bool isOpen = true)
        {
            fixed (Point* corners = polygon)
            fixed (byte* text = Text(name))
                return Listed(Native.waybake_edit_add_door(Handle, text, corners, (nuint)polygon.Length, isOpen));
        }

        public MapEdit RemoveDoor(int door) => Listed(Native.waybake_edit_remove_door(Handle, map.Handle, (uint)door));

        /// <summary>By default it costs its own length, and ends on the floor of the edit.</summary>
        public MapEdit AddLink(string name, Point start, Point end, float? cost = null, bool isOneWay = false, int? endFloor = null)
        {
            fixed (byte* text = Text(name))
            {
                var link = new WaybakeNewLink { name = text, ends = new Line(start, end), is_one_way = isOneWay };
                (link.has_cost, link.cost) = (cost.HasValue, cost ?? 0);
                (link.has_end_floor, link.end_floor) = (endFloor.HasValue, (uint)(endFloor ?? 0));
                return Listed(Native.waybake_edit_add_link(Handle, map.Handle, &link));
            }
        }

        public MapEdit RemoveLink(int link) => Listed(Native.waybake_edit_remove_link(Handle, map.Handle, (uint)link));

        MapEdit Listed(WaybakeResult result)
        {
            Check(result);
            return this;
        }
    }

    public sealed unsafe partial class NavMap
    {
        /// <summary>Whether an obstacle would take away the last route between two points, or cover one of them.</summary>
        public bool WouldSeparate(ReadOnlySpan<Point> polygon, Point start, Point goal, Options options = default)
        {
            bool answer;
            fixed (Point* corners = polygon)
                Check(Native.waybake_map_would_separate(Handle, corners, (nuint)polygon.Length, start, goal, &options.Raw, &answer));
            return answer;
        }
    }
}
