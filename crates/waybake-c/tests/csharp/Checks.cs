using System.Numerics;
using System.Runtime.CompilerServices;
using Waybake;

/// <summary>Uses each part of the layer on the town. It needs no test framework, and so no package feed.</summary>
static class Checks
{
    static readonly Point Farm = new(144, 504), Keep = new(904, 128), Island = new(852, 576), Outside = new(-50, 0);
    static readonly MoverSettings Walker = new(6, 120);

    public static void Run(byte[] blob)
    {
        Action<NavMap>[] checks = [Things, Routes, Queries, Cells, Rules, Edits, Movers, Groups, Failures, AFrameAllocatesNothing];
        foreach (var check in checks)
        {
            using var map = new NavMap(blob);
            check(map);
        }
        Console.WriteLine($"{checks.Length} checks of the C# layer pass");
    }

    static void Holds(bool condition, [CallerArgumentExpression(nameof(condition))] string text = "")
    {
        if (!condition) throw new Exception($"this does not hold: {text}");
    }

    static void Fails(ErrorCode code, string words, Action action)
    {
        try { action(); }
        catch (WaybakeException failure) when (failure.Code == code && failure.Message.Contains(words)) { return; }
        throw new Exception($"it did not fail with {code}");
    }

    static float Between(Point a, Point b) => Vector2.Distance(a, b);

    static MoverEvent Until(Crowd crowd, EventKind kind)
    {
        for (var step = 0; step < 3600; step++)
        {
            crowd.Step(1f / 60);
            foreach (var happened in crowd.Events) if (happened.Kind == kind) return happened;
        }
        throw new Exception($"no {kind} came");
    }

    static void Things(NavMap map)
    {
        Holds(map.Bounds().To.X == 1024 && map.Count(Thing.Profile) == 3 && map.NameOf(Thing.Floor, 0) == "ground");
        Holds(map.RadiusOf(map.Find(Thing.Profile, "cart")) == 12);
        Holds(Between(map.Marker("keep").Position, Keep) == 0 && map.Marker("watch").Points.Length > 2);
        Holds(!map.Door(map.Find(Thing.Door, "postern")).IsOpen && map.Door(map.Find(Thing.Door, "keep gate")).IsOpen);
        Holds(map.Link(map.Find(Thing.Link, "ferry")) is { IsOpen: true, IsLedge: false, Cost: > 0 });
        Holds(map.PropertyOf(Thing.Marker, 0, "nothing") == null);
        Holds(map.PropertyOf(Thing.Door, map.Find(Thing.Door, "postern"), "open") is 0.0);
        Holds(map.DebugLines(DebugLayer.Triangles).Length > map.DebugTriangles().Length && map.DebugTriangles().Length > 100);
    }

    static void Routes(NavMap map)
    {
        using var route = map.Route(Farm, Keep);
        var gate = map.Find(Thing.Door, "keep gate");
        Holds(Between(route.Points[^1], Keep) == 0 && route.Floors.Length == route.Points.Length && route.Doors.Contains(gate));
        Holds(route.Cost == map.Cost(Farm, Keep) && !route.IsPartial && Between(route.PointAt(0), Farm) == 0);
        var corners = route.Points.Length;
        route.KeepMargin(8);
        route.Round(12);
        route.Spline(8);
        var smooth = route.Points.Length;
        route.Thin();
        Holds(smooth > corners && route.Points.Length < smooth && !route.IsBlocked());
        map.SetDoorOpen(gate, false);
        Holds(route.IsBlocked() && !map.TryRoute(Farm, Keep, route) && float.IsInfinity(map.Cost(Farm, Keep)));
        Holds(map.TryRoute(Farm, Keep, route, new Options { Partial = true }) && route.IsPartial);
        Holds(map.TryRouteToNearest(Farm, [Keep, Island], route, out var index) && index == 1);
        Holds(route.Links[0].Link == map.Find(Thing.Link, "ferry") && route.Links[0].Point > 0);
        var oneWay = route.Length;
        Holds(map.TryRouteThrough([Farm, Island, Farm], route) && route.Length > 1.9f * oneWay);
    }

    static void Queries(NavMap map)
    {
        Holds(map.IsWalkable(Farm) && !map.IsWalkable(Outside) && map.IsWalkable(map.NearestWalkable(Outside)));
        Holds(map.Raycast(Farm, new Point(-500, 504), out var hit) && hit.Normal.X > 0 && hit.Door == null && hit.Obstacle == 0);
        Holds(!map.Raycast(Farm, Farm, out _) && map.Slide(Farm, new Point(-500, 504)).X is > 0 and < 144);
        Holds(Between(map.RandomPoint(Farm, 7, 30), Farm) <= 30 && map.GroundAt(Farm) is { Cost: > 0, Speed: > 0 });
        Triangle[] triangles = null;
        Holds(map.AreaWithin(Farm, 20, ref triangles).ToArray() is { Length: > 0 } area && area.All(part => Between(part.C, Farm) < 45));
        using var field = new GoalField(map, [Keep]);
        Holds(Math.Abs(field.Cost(Farm) / map.Cost(Farm, Keep) - 1) < 0.03 && Math.Abs(Between(field.Direction(Farm), default) - 1) < 0.01);
    }

    static void Cells(NavMap map)
    {
        var start = map.CellAt(map.Marker("market").Position);
        Holds(Between(map.CellPosition(start.Column, start.Row), start.Position) == 0);
        Cell[] buffer = null;
        var onGrid = new Options { Grid = 4 };
        var near = map.CellsWithin(start.Position, 17, ref buffer, onGrid).ToArray();
        Holds(near.Length > 2 && near[0].Cost == 0 && near[1].Cost > 0);
        var foe = new Occupied { Blocked = new[] { near[1].Position } };
        Holds(!map.CellsWithin(start.Position, 17, ref buffer, onGrid, foe).ToArray().Any(cell => Between(cell.Position, near[1].Position) == 0));
        Holds(!map.TryRoute(start.Position, near[1].Position, new Route(map), onGrid, foe));
    }

    static void Rules(NavMap map)
    {
        var (gate, ferry, plain) = (map.Find(Thing.Door, "keep gate"), map.Find(Thing.Link, "ferry"), map.Cost(Farm, Keep));
        map.SetExtraCosts(1, [ExtraCost.Disc(20, 4), ExtraCost.Polygon(4, 9)], [Keep, .. Game.Square(0, 0, 9)]);
        Holds(Math.Abs(map.Cost(Farm, Keep, new Options { ExtraCosts = 2 }) - plain - 80) < 5);
        map.LockLink(ferry, 4);
        Holds(!map.IsReachable(Farm, Island) && map.IsReachable(Farm, Island, new Options { Keys = 4 }) && map.Link(ferry).Keys == 4);
        map.SetLinkOpen(ferry, false);
        Holds(!map.IsReachable(Farm, Island, new Options { Keys = 4 }));

        map.SetDoorOpen(gate, false);
        map.SetOpeningCost(gate, 30);
        map.LockDoor(gate, 1);
        Holds(map.Door(gate) is { Keys: 1, OpeningCost: 30 } && map.IsReachable(Farm, Keep, new Options { Keys = 1, OpensDoors = true }));
        using var crowd = new Crowd(map);
        var guard = crowd.Add(Farm, new MoverSettings(6, 120) { Keys = 1, OpensDoors = true });
        guard.GoTo(Keep);
        Holds(Until(crowd, EventKind.DoorReached).Door == gate && guard.Status == Status.AtDoor);
    }

    static void Edits(NavMap map)
    {
        using var before = map.Clone();
        var hut = Game.Square(134, 494, 20);
        Holds(map.WouldSeparate(hut, Farm, Keep));
        var ids = new MapEdit(map).PlaceObstacle(hut).Apply();
        Holds(!map.IsWalkable(Farm) && before.IsWalkable(Farm) && map.Revision != before.Revision);
        var name = new string('é', 32);
        new MapEdit(map).RemoveObstacle(ids[0]).PaintZone("yard", hut).Paint(hut, 3, 0.5f).AddDoor(name, hut)
            .AddLink("tunnel", Farm, Keep, cost: 5, isOneWay: true).Apply();
        int[] zones = null;
        Holds(map.GroundAt(Farm) == (3, 0.5f) && map.ZonesAt(Farm, ref zones).Contains(map.Find(Thing.Zone, "yard")));
        Holds(map.NameOf(Thing.Door, map.Find(Thing.Door, name)) == name && map.Cost(Farm, Keep) < 6 && map.Cost(Keep, Farm) > 600);
        before.RestoreAnew(map.Save());
        Holds(before.Cost(Farm, Keep) < 6);
        var door = map.Find(Thing.Door, name);
        new MapEdit(map).ClearPaint(hut).ClearZone("yard", hut).RemoveDoor(door).RemoveLink(map.Find(Thing.Link, "tunnel")).Apply();
        Holds(map.Door(door).IsRemoved && map.GroundAt(Farm).Cost < 3 && map.Cost(Farm, Keep) > 600);
    }

    static void Movers(NavMap map)
    {
        using var crowd = new Crowd(map);
        var hero = crowd.Add(Farm, new MoverSettings(6, 120, "hero") { TurnRate = 3, Immovable = true, Detail = Detail.Reduced });
        Holds((hero.Get(Setting.TurnRate), hero.Get(Setting.Immovable), hero.Get(Setting.Detail)) == (3, 1, 1) && hero.Goal == null);
        hero.SetSettings(Walker);
        hero.Set(Setting.Team, 5);
        hero.SetSpeed(150);
        Holds((hero.Get(Setting.Immovable), hero.Get(Setting.Team), hero.Get(Setting.Speed)) == (0, 5, 150));

        hero.Order(new Order { Route = map.Route(Farm, Island) });
        var ferry = Until(crowd, EventKind.LinkReached);
        Holds(ferry.Mover == hero && ferry.Link == map.Find(Thing.Link, "ferry") && ferry.Zone == null && crowd.BlockersOf(0).IsEmpty);
        hero.FinishLink();
        Holds(Between(hero.Position, ferry.Point) < 1);

        hero.SetPosition(Farm);
        hero.MoveGoal(Keep);
        crowd.SetBudget(0);
        crowd.PlanAll();
        Point[] ahead = null;
        Holds(hero.Status == Status.Moving && hero.PointsAhead(ref ahead).Length == crowd.DebugLines().Length && Between(hero.Goal.Value, Keep) < 1);
        hero.Stop();
        hero.SetFacing(new Point(0, -5));
        hero.SetVelocity(new Point(30, 0));
        Holds(crowd.Facings[0].Y == -1 && crowd.Velocities[0].X == 30);
        hero.Steer(new Point(0, 10));
        Holds(hero.Status == Status.Steered);
    }

    static void Groups(NavMap map)
    {
        using var crowd = new Crowd(map);
        var movers = Enumerable.Range(0, 4).Select(seed => crowd.Add(map.RandomPoint(Farm, (ulong)seed, 40), Walker)).ToArray();
        crowd.Form(movers[0], [movers[1]], new Formation([new Point(-20, 0)]));
        movers[2].Order(new Order { Quarry = movers[0] });
        movers[3].Remove();
        movers[0].Order(new Order { Points = new[] { Outside }, OrElse = new[] { Keep } });
        using var twin = crowd.Clone();
        for (var step = 0; step < 1800; step++) foreach (var each in new[] { crowd, twin }) each.Step(1f / 60);
        Holds(crowd.MoversWithin(Keep, 40).Length == 3 && twin.Checksum() == crowd.Checksum());
        Holds(float.IsNaN(crowd.Positions[3].X) && float.IsNaN(crowd.Velocities[3].X));
    }

    static void Failures(NavMap map)
    {
        Fails(ErrorCode.NotBlob, "blob", () => _ = new NavMap([1, 2, 3]));
        Fails(ErrorCode.UnknownName, "\"porté\"", () => map.Find(Thing.Door, "porté"));
        Fails(ErrorCode.GoalOutside, "goal", () => map.Route(Farm, Outside));
        Fails(ErrorCode.NotFinite, "goal", () => map.TryRoute(Farm, new Point(float.NaN, 0), new Route(map)));
        var crowd = new Crowd(map);
        Fails(ErrorCode.Invalid, "above 0", () => crowd.AdaptDetail(1, 0));
        crowd.Dispose();
        crowd.Dispose();
        Fails(ErrorCode.BadHandle, "freed", () => crowd.Step(1));
    }

    static void AFrameAllocatesNothing(NavMap map)
    {
        using var route = new Route(map);
        using var start = new Crowd(map);
        for (var seed = 0; seed < 40; seed++) start.Add(map.RandomPoint(Farm, (ulong)seed), Walker).GoTo(Game.Spot(seed), partial: true);
        Cell[] cells = null;
        long Allocated(Crowd crowd)
        {
            var (before, seen) = (GC.GetAllocatedBytesForCurrentThread(), 0);
            for (var frame = 0; frame < 200; frame++)
            {
                var hero = crowd[crowd.Movers[0]];
                hero.GoTo(Game.Spot(frame / 20), partial: true);
                crowd.Step(1f / 60);
                seen += crowd.Events.Length + crowd.Positions.Length + crowd.Velocities.Length + crowd.DebugLines().Length;
                seen += crowd.MoversWithin(hero.Position, 50).Length + map.CellsWithin(Farm, 30, ref cells, new Options { Grid = 8 }).Length;
                seen += map.TryRoute(Farm, Game.Spot(frame % 9), route) ? route.Points.Length : 0;
            }
            Holds(seen > 200 * 80);
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
        // The first round grows the buffers. A few lists may be longer in the second, which is not a cost of each frame.
        Holds(Allocated(start) > 0);
        for (var round = 0; round < 3; round++) if (Allocated(start) == 0) return;
        throw new Exception("frames allocate");
    }
}
