/* bungalow: cheapest paths, fields and sight on a grid of tiles.
 *
 * A pointer must lead to as many items as its count or capacity says, and may be null if that is 0.
 * Nothing is kept of it after the call. Any thread may make any call at any time.
 *
 * This file is generated: `UPDATE_HEADER=1 cargo test -p bungalow-c` writes it again. */

#ifndef BUNGALOW_H
#define BUNGALOW_H

#include <stddef.h>
#include <stdint.h>

// Go as near as can be to a goal that can't be reached.
#define BUNGALOW_PARTIAL 1

// Give only the corners of a path that cuts across wherever that is clear and no dearer.
#define BUNGALOW_SMOOTH 2

// Let the path start on a blocked cell, such as the one that the asker stands on.
#define BUNGALOW_LEAVING_BLOCKED 4

// How a call ended. For any but `BUNGALOW_STATUS_OK`, `bungalow_last_error` has the cause.
typedef enum {
  // It is done.
  BUNGALOW_STATUS_OK = 0,
  // A size, a cost, a name or another value is out of range.
  BUNGALOW_STATUS_INVALID = 1,
  // A cell is outside the grid.
  BUNGALOW_STATUS_OUTSIDE = 2,
  // The finder was freed, or never made.
  BUNGALOW_STATUS_BAD_HANDLE = 3,
  // A pointer is null or not aligned.
  BUNGALOW_STATUS_BAD_POINTER = 4,
  // The answer does not fit in the buffer, which is untouched. Its length or count is written.
  BUNGALOW_STATUS_TOO_SMALL = 5,
  // There is a fault in bungalow. Free the finder.
  BUNGALOW_STATUS_PANIC = 6,
} BungalowStatus;

// How a search ended.
typedef enum {
  // The path ends at a goal.
  BUNGALOW_OUTCOME_FOUND = 0,
  // The path stops short of the goal.
  BUNGALOW_OUTCOME_PARTIAL = 1,
  // Nothing joins the ends.
  BUNGALOW_OUTCOME_UNREACHABLE = 2,
  // The start can't be stood on.
  BUNGALOW_OUTCOME_START_BLOCKED = 3,
  // The goal can't be stood on.
  BUNGALOW_OUTCOME_GOAL_BLOCKED = 4,
} BungalowOutcome;

// A cell.
typedef struct {
  // The column, from 0 at the left.
  int32_t x;
  // The row, from 0 at the top.
  int32_t y;
} BungalowCell;

// One more step, between any two cells.
typedef struct {
  // Where it starts.
  BungalowCell from;
  // Where it leads.
  BungalowCell to;
  // From 0.01 to 1000.
  double cost;
  // Not 0 if there is no way back through it.
  int32_t one_way;
} BungalowPortal;

// The rules of the board, and how the agent moves. A field that is null or 0 has its default.
typedef struct {
  // "square" (the default), "hex-odd-rows", "hex-even-rows", "hex-odd-columns" or "hex-even-columns".
  const char *cells;
  // "none", "strict" (the default, which cuts no corner), "loose" or "any".
  const char *diagonals;
  // "crossing" (the default) pays the mean of a step's two cells, and "entering" the second.
  const char *pay;
  // What a diagonal step counts for, from 1 to 2. The default is the square root of 2.
  double diagonal_cost;
  // What each change of direction costs, up to 1000.
  double turn_cost;
  // The agent's width and height in cells. Its position is its top left cell.
  uint32_t size;
  // Stairs, teleporters and the like.
  const BungalowPortal *portals;
  // How many portals there are.
  size_t portal_count;
} BungalowOptions;

// A finder's handle. It is never 0, and is never given out again once it is freed.
typedef uint64_t BungalowFinder;

// What is known of a path beside its cells.
typedef struct {
  // How many cells it has.
  size_t length;
  // What its steps and turns cost, before any smoothing. Infinite if there is no path.
  double cost;
  // How the search ended.
  BungalowOutcome outcome;
} BungalowPath;

// A cell with a number.
typedef struct {
  // The cell.
  BungalowCell cell;
  // A cost, or what a field starts from.
  double value;
} BungalowValue;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Why the last call that failed on this thread did so. The text lasts until the next one fails.
const char *bungalow_last_error(void);

// Makes a finder from `width * height` costs, row by row. A cost is from 0.01 to 1000, or 0 or
// infinity for a wall. `options` may be null.
BungalowStatus bungalow_new(const float *costs,
                            uint32_t width,
                            uint32_t height,
                            const BungalowOptions *options,
                            BungalowFinder *finder);

// Frees a finder.
BungalowStatus bungalow_free(BungalowFinder finder);

// Changes a cell's cost. The next query is right.
BungalowStatus bungalow_set_cost(BungalowFinder finder, BungalowCell cell, float cost);

// Takes a cost for every cell anew, and edits only those that differ.
BungalowStatus bungalow_update(BungalowFinder finder, const float *costs, size_t count);

// Prepares the faster engines now, as a loading screen would, and not bit by bit with each query.
BungalowStatus bungalow_prepare(BungalowFinder finder);

// Finds a cheapest path to the nearest of the goals, and writes its cells, both ends included.
// `flags` is 0, or a sum of `BUNGALOW_PARTIAL`, `BUNGALOW_SMOOTH` and `BUNGALOW_LEAVING_BLOCKED`.
// That there is no path is no error: its `length` is 0 then.
BungalowStatus bungalow_find(BungalowFinder finder,
                             BungalowCell start,
                             const BungalowCell *goals,
                             size_t goal_count,
                             uint32_t flags,
                             BungalowCell *cells,
                             size_t capacity,
                             BungalowPath *path);

// Writes each cell that can be reached for at most `limit`, cheapest first, and their number.
BungalowStatus bungalow_reach(BungalowFinder finder,
                              BungalowCell start,
                              double limit,
                              BungalowValue *cells,
                              size_t capacity,
                              size_t *count);

// Writes, for every cell, the next cell on the way to the nearest source and the cost of that way,
// with the source's own value added. Where there is no step, the next cell is the cell itself, and
// where no source is reached for `limit`, which may be infinite, the cost is infinite.
// With `flee` above 0 the steps lead away from the sources instead; 1.2 is usual.
BungalowStatus bungalow_field(BungalowFinder finder,
                              const BungalowValue *sources,
                              size_t source_count,
                              double limit,
                              double flee,
                              BungalowValue *field,
                              size_t capacity);

// Writes, for every cell, 1 if it is seen from `origin` within `radius`, which may be infinite, and else 0.
BungalowStatus bungalow_field_of_view(BungalowFinder finder,
                                      BungalowCell origin,
                                      double radius,
                                      uint8_t *seen,
                                      size_t capacity);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* BUNGALOW_H */
