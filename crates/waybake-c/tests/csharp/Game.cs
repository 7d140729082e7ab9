using System.Runtime.InteropServices;
using Waybake;

/// <summary>The twin of examples/game.rs.</summary>
sealed class Game(byte[] blob)
{
    uint hash = 2166136261;

    public static Point Spot(int number) => new(number * 7919 % 4096 / 4f, number * 6007 % 2560 / 4f);

    public static Point[] Square(float x, float y, float side) => [new(x, y), new(x + side, y), new(x + side, y + side), new(x, y + side)];

    void Mix(uint word) => hash = (hash ^ word) * 16777619;

    void Mix(ReadOnlySpan<Point> points)
    {
        foreach (var word in MemoryMarshal.Cast<Point, uint>(points)) Mix(word);
    }

    void Ask(NavMap map)
    {
        using var route = new Route(map);
        for (var query = 0; query < 100; query++)
        {
            var options = new Options { Profile = query % 3, Snap = true, Partial = query % 2 > 0, Grid = query % 7 == 0 ? 8 : 0 };
            var isFound = map.TryRoute(Spot(2 * query), Spot(2 * query + 1), route, options);
            Mix(isFound ? BitConverter.SingleToUInt32Bits(route.Cost) : 0);
            if (isFound) Mix(route.Points);
        }
    }

    public string Play()
    {
        var map = new NavMap(blob);
        Ask(map);

        string[] presets = ["hero", "minion", "boss", "vehicle"];
        var (crowd, market) = (new Crowd(map), map.Marker("market").Position);
        for (var number = 0; number < 60; number++)
        {
            var settings = new MoverSettings(3 + number % 4, 50 + number, presets[number % 4]) { Team = number % 2 };
            var mover = crowd.Add(map.RandomPoint(market, (ulong)number), settings);
            mover.Order(new Order { Points = new[] { Spot(number), market }, IsPatrol = true, Partial = true, Dwell = 0.5f });
        }
        for (var step = 0; step < 600; step++)
        {
            if (step == 100) map.SetDoorOpen(map.Find(Thing.Door, "keep gate"), false);
            if (step == 150) new MapEdit(map).PlaceObstacle(Square(600, 280, 40)).Dig(Square(680, 160, 48)).Paint(Square(280, 380, 64), 3, 0.5f).Apply();
            if (step == 200) crowd.OrderGroup(crowd.Movers[..20], new Order { Points = new[] { market } }, new Formation(FormationShape.Square, 16));
            if (step == 300)
            {
                var (ofMap, ofCrowd) = (map.Save(), crowd.Save());
                foreach (var part in ofMap.Concat(ofCrowd)) Mix(part);
                map = new NavMap(blob);
                map.Restore(ofMap);
                crowd = Crowd.Restore(map, ofCrowd);
            }
            crowd.Step(1f / 60);
            Mix(crowd.Positions);
            foreach (var happened in crowd.Events)
            {
                Mix((uint)happened.Mover.Index);
                if (happened.Kind == EventKind.LinkReached) crowd[happened.Mover].FinishLink();
            }
        }
        Ask(map);
        foreach (var checksum in new[] { map.Checksum(), crowd.Checksum() })
        {
            Mix((uint)(checksum >> 32));
            Mix((uint)checksum);
        }
        return hash.ToString("x8");
    }
}
