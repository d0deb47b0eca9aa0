/* Every call from C, on a map small enough to work out on paper. */

#include <assert.h>
#include <math.h>
#include <pthread.h>
#include <string.h>

#include "bungalow.h"

enum { WIDTH = 5, HEIGHT = 3, AREA = WIDTH * HEIGHT };

static const float COSTS[AREA] = {
    1, 1, 0, 1, 1,
    1, 3, 0, 1, 1,
    1, 1, 1, 1, 1,
};
static const BungalowCell START = {0, 0}, GOAL = {4, 0}, WALL = {2, 0};

#define OK(call) assert((call) == BUNGALOW_STATUS_OK)
#define FAILS(call, status, words) \
    assert((call) == BUNGALOW_STATUS_##status && strstr(bungalow_last_error(), words))

static BungalowFinder make(BungalowOptions options) {
    BungalowFinder finder;
    OK(bungalow_new(COSTS, WIDTH, HEIGHT, &options, &finder));
    return finder;
}

static BungalowPath find(BungalowFinder finder, BungalowCell start, BungalowCell goal, uint32_t flags) {
    BungalowCell cells[AREA];
    BungalowPath path;
    OK(bungalow_find(finder, start, &goal, 1, flags, cells, AREA, &path));
    assert(path.length == 0 || (cells[0].x == start.x && cells[0].y == start.y));
    return path;
}

static double cost_with(BungalowOptions options, BungalowCell start, BungalowCell goal) {
    BungalowFinder finder = make(options);
    double cost = find(finder, start, goal, 0).cost;
    OK(bungalow_free(finder));
    return cost;
}

static void options(void) {
    BungalowPortal chute = {START, GOAL, 2.5, 1};
    BungalowOptions with_chute = {.diagonals = "none", .portals = &chute, .portal_count = 1};
    assert(cost_with(with_chute, START, GOAL) == 2.5 && cost_with(with_chute, GOAL, START) == 8);
    assert(cost_with((BungalowOptions){.diagonals = "any", .diagonal_cost = 1}, START, GOAL) == 5);
    assert(cost_with((BungalowOptions){.diagonals = "none", .turn_cost = 10}, START, GOAL) == 28);
    assert(cost_with((BungalowOptions){.diagonals = "none", .pay = "entering"}, START, (BungalowCell){1, 1}) == 4);
    assert(cost_with((BungalowOptions){.cells = "hex-odd-rows"}, START, GOAL) == 6);
    assert(isinf(cost_with((BungalowOptions){.size = 2}, START, (BungalowCell){3, 0})));
}

static void paths(BungalowFinder finder) {
    BungalowPath path = find(finder, START, GOAL, 0);
    assert(path.outcome == BUNGALOW_OUTCOME_FOUND && path.length == 9 && path.cost == 8);
    assert(find(finder, START, GOAL, BUNGALOW_SMOOTH).length < 9);
    assert(find(finder, START, WALL, 0).outcome == BUNGALOW_OUTCOME_GOAL_BLOCKED);
    assert(find(finder, START, WALL, BUNGALOW_PARTIAL).outcome == BUNGALOW_OUTCOME_PARTIAL);
    assert(find(finder, WALL, GOAL, 0).outcome == BUNGALOW_OUTCOME_START_BLOCKED);
    assert(find(finder, WALL, GOAL, BUNGALOW_LEAVING_BLOCKED).cost == 2);

    BungalowCell goals[] = {GOAL, {0, 2}}, cells[3];
    OK(bungalow_find(finder, START, goals, 2, 0, cells, 3, &path));
    assert(path.length == 3 && cells[2].x == 0 && cells[2].y == 2);
    FAILS(bungalow_find(finder, START, goals, 1, 0, NULL, 0, &path), TOO_SMALL, "needs 9");
    assert(path.length == 9);

    OK(bungalow_prepare(finder));
    OK(bungalow_set_cost(finder, (BungalowCell){2, 2}, INFINITY));
    assert(find(finder, START, GOAL, 0).outcome == BUNGALOW_OUTCOME_UNREACHABLE);
    OK(bungalow_update(finder, COSTS, AREA));
    assert(find(finder, START, GOAL, 0).cost == 8);
}

static void fields(BungalowFinder finder) {
    BungalowValue values[AREA], source = {START, 0};
    size_t count;
    OK(bungalow_reach(finder, START, 2, values, AREA, &count));
    assert(count == 4 && values[3].cell.y == 2 && values[3].value == 2);

    OK(bungalow_field(finder, &source, 1, 7, 0, values, AREA));
    assert(values[3].value == 7 && values[3].cell.x == 3 && values[3].cell.y == 1);
    assert(isinf(values[4].value) && values[4].cell.x == 4 && values[4].cell.y == 0);
    OK(bungalow_field(finder, &source, 1, INFINITY, 1.2, values, AREA));
    assert(values[2 * WIDTH + 2].cell.x == 3);

    uint8_t seen[AREA];
    OK(bungalow_field_of_view(finder, START, INFINITY, seen, AREA));
    assert(!memcmp(seen, "\1\1\1\0\0", WIDTH));
}

static void errors(BungalowFinder finder) {
    BungalowFinder made = 7;
    BungalowPath path;
    uint8_t seen[AREA];
    FAILS(bungalow_new((float[]){1, NAN}, 2, 1, NULL, &made), INVALID, "at 1,0, a cost of NaN");
    assert(made == 0);
    FAILS(bungalow_new(COSTS, 0, 3, NULL, &made), INVALID, "0x3");
    FAILS(bungalow_new(NULL, 5, 3, NULL, &made), BAD_POINTER, "costs");
    FAILS(bungalow_new(COSTS, 5, 3, NULL, NULL), BAD_POINTER, "finder");
    FAILS(bungalow_new(COSTS, 5, 3, &(BungalowOptions){.pay = "cash"}, &made), INVALID, "entering");
    FAILS(bungalow_set_cost(finder, START, -1), INVALID, "-1");
    FAILS(bungalow_set_cost(finder, (BungalowCell){5, 0}, 1), OUTSIDE, "5,0");
    FAILS(bungalow_update(finder, COSTS, 14), INVALID, "15");
    FAILS(bungalow_find(finder, START, &GOAL, 1, 8, NULL, 0, &path), INVALID, "flags");
    FAILS(bungalow_field_of_view(finder, START, NAN, seen, AREA), INVALID, "radius");
    FAILS(bungalow_field_of_view(finder, START, 5, seen, AREA - 1), TOO_SMALL, "15");
    FAILS(bungalow_prepare(0), BAD_HANDLE, "never made");
}

static void *ask_often(void *finder) {
    for (int round = 0; round < 200; round++) {
        OK(bungalow_set_cost(*(BungalowFinder *)finder, (BungalowCell){1, 1}, 3 + round % 2));
        assert(find(*(BungalowFinder *)finder, START, GOAL, 0).cost == 8);
    }
    return NULL;
}

int main(void) {
    BungalowFinder finder = make((BungalowOptions){.diagonals = "none"});
    options();
    paths(finder);
    fields(finder);
    errors(finder);

    pthread_t other;
    assert(!pthread_create(&other, NULL, ask_often, &finder));
    ask_often(&finder);
    assert(!pthread_join(other, NULL));

    OK(bungalow_free(finder));
    FAILS(bungalow_prepare(finder), BAD_HANDLE, "freed");
    FAILS(bungalow_free(finder), BAD_HANDLE, "freed");
    return 0;
}
