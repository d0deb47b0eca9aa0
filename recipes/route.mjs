// Walking by a level from `bungalow convert MAP level.json`, as `JSON.parse` reads it.

// The positions from cell x, y to the room of that name, or null if there is no way.
export function route(level, x, y, room) {
  const size = level.cell_size;
  const position = () => level.centres?.[y][x] ?? (size ? [(x + 0.5) * size, (y + 0.5) * size] : [x, y]);
  const path = [position()];
  while (level.step[y][x]) {
    [x, y] = level.step[y][x];
    path.push(position());
  }
  let at = level.waypoint_at[`${x},${y}`];
  const goal = level.rooms.find((it) => it.name === room).waypoint;
  while (at && at !== goal) {
    at = level.next[at][room];
    if (at) path.push(level.waypoints[at]);
  }
  return at ? path : null;
}

// The portal to take from one position of a route to the next, or undefined to walk straight.
export function portal(level, a, b) {
  const leads = (from, to) => String([from, to]) === String([a, b]);
  return level.portals.find((it) => leads(it.from, it.to) || (!it.one_way && leads(it.to, it.from)));
}
