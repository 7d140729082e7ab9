// A C interface to Detour. Positions are pixels, with the map's y as Detour's z.

#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>

#include <vector>

// The most that a query's 16-bit node indices allow.
constexpr int MOST_NODES = 65535;

struct Detour {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    std::vector<dtPolyRef> corridor = std::vector<dtPolyRef>(MOST_NODES);
    std::vector<float> points = std::vector<float>(3 * MOST_NODES);
};

extern "C" {

Detour* detour_new(float tile_side, int tiles, int polygons_per_tile) {
    auto* detour = new Detour;
    dtNavMeshParams parameters{};
    parameters.tileWidth = parameters.tileHeight = tile_side;
    parameters.maxTiles = tiles;
    parameters.maxPolys = polygons_per_tile;
    if (dtStatusFailed(detour->mesh.init(&parameters)) ||
        dtStatusFailed(detour->query.init(&detour->mesh, MOST_NODES))) {
        delete detour;
        return nullptr;
    }
    return detour;
}

void detour_free(Detour* detour) { delete detour; }

// Returns the tile's size in bytes, or 0 if Detour refuses it.
int detour_add_tile(Detour* detour, int column, int row, const unsigned short* vertices, int vertex_count,
                    const unsigned short* polygons, int polygon_count) {
    const std::vector<unsigned short> flags(polygon_count, 1);
    const std::vector<unsigned char> areas(polygon_count, 0);
    const float side = detour->mesh.getParams()->tileWidth;

    dtNavMeshCreateParams tile{};
    tile.tileX = column;
    tile.tileY = row;
    tile.bmin[0] = column * side;
    tile.bmin[2] = row * side;
    tile.bmax[0] = (column + 1) * side;
    tile.bmax[1] = 1;
    tile.bmax[2] = (row + 1) * side;
    tile.verts = vertices;
    tile.vertCount = vertex_count;
    tile.polys = polygons;
    tile.polyCount = polygon_count;
    tile.polyFlags = flags.data();
    tile.polyAreas = areas.data();
    tile.nvp = DT_VERTS_PER_POLYGON;
    tile.cs = tile.ch = 1;
    tile.walkableHeight = 2;
    tile.walkableClimb = 0.5f;
    tile.buildBvTree = true;

    unsigned char* data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&tile, &data, &size)) return 0;
    if (dtStatusSucceed(detour->mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr))) return size;
    dtFree(data);
    return 0;
}

// Returns the number of points, or 0 if there is no whole route.
int detour_route(Detour* detour, const float* start, const float* goal) {
    const float reach[] = {0.5f, 1, 0.5f};
    const dtNavMeshQuery& query = detour->query;
    dtPolyRef first = 0, last = 0, *corridor = detour->corridor.data();
    float nearest[3];
    query.findNearestPoly(start, reach, &detour->filter, &first, nearest);
    query.findNearestPoly(goal, reach, &detour->filter, &last, nearest);

    int polygons = 0, points = 0;
    const dtStatus status = query.findPath(first, last, start, goal, &detour->filter, corridor, &polygons, MOST_NODES);
    if (dtStatusFailed(status) || dtStatusDetail(status, DT_PARTIAL_RESULT)) return 0;
    query.findStraightPath(start, goal, corridor, polygons, detour->points.data(), nullptr, nullptr, &points,
                           MOST_NODES);
    return points;
}

const float* detour_points(const Detour* detour) { return detour->points.data(); }
}
