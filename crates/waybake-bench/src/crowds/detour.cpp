// A C interface to DetourCrowd.

#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourCrowd.h>

extern "C" {

dtCrowd* crowd_new(dtNavMesh* mesh, int agents, float radius, bool is_careful) {
    dtCrowd* crowd = dtAllocCrowd();
    if (!crowd->init(agents, radius, mesh)) {
        dtFreeCrowd(crowd);
        return nullptr;
    }
    dtObstacleAvoidanceParams avoidance = *crowd->getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5f;
    avoidance.adaptiveDivs = is_careful ? 7 : 5;
    avoidance.adaptiveRings = is_careful ? 3 : 2;
    avoidance.adaptiveDepth = is_careful ? 3 : 2;
    crowd->setObstacleAvoidanceParams(0, &avoidance);
    return crowd;
}

void crowd_free(dtCrowd* crowd) { dtFreeCrowd(crowd); }

bool crowd_add(dtCrowd* crowd, const float* start, float radius, float speed, bool is_careful) {
    dtCrowdAgentParams parameters{};
    parameters.radius = radius;
    parameters.height = 2;
    parameters.maxSpeed = speed;
    parameters.maxAcceleration = 4 * speed;
    parameters.collisionQueryRange = 8 * radius;
    parameters.pathOptimizationRange = 30 * radius;
    parameters.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS |
                             DT_CROWD_OPTIMIZE_TOPO | (is_careful ? DT_CROWD_SEPARATION : 0);
    parameters.separationWeight = 2;
    return crowd->addAgent(start, &parameters) >= 0;
}

// Plans the route at once. DetourCrowd's own queue would keep most of an army waiting.
bool crowd_send(dtCrowd* crowd, int index, const float* goal) {
    constexpr int LONGEST_CORRIDOR = 255;
    dtCrowdAgent* agent = crowd->getEditableAgent(index);
    const dtNavMeshQuery* query = crowd->getNavMeshQuery();
    dtPolyRef corridor[LONGEST_CORRIDOR];
    int polygons = 0;
    query->findNearestPoly(goal, crowd->getQueryExtents(), crowd->getFilter(0), &agent->targetRef, agent->targetPos);
    query->findPath(agent->corridor.getFirstPoly(), agent->targetRef, agent->npos, agent->targetPos, crowd->getFilter(0),
                    corridor, &polygons, LONGEST_CORRIDOR);
    if (polygons == 0) return false;
    if (corridor[polygons - 1] != agent->targetRef) return crowd->requestMoveTarget(index, agent->targetRef, agent->targetPos);
    agent->corridor.setCorridor(agent->targetPos, corridor, polygons);
    agent->boundary.reset();
    agent->targetState = DT_CROWDAGENT_TARGET_VALID;
    return true;
}

void crowd_step(dtCrowd* crowd, float seconds) { crowd->update(seconds, nullptr); }

void crowd_position(dtCrowd* crowd, int agent, float* position) { dtVcopy(position, crowd->getAgent(agent)->npos); }
}
