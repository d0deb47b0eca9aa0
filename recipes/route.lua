-- Walking by a level from `bungalow convert MAP level.json`. Cells count from 0, as in the file.
-- It goes by types, since JSON libraries differ in what they make of null.
local M = {}

-- The positions from cell x, y to the room of that name, or nil if there is no way.
function M.route(level, x, y, room)
  local size, path, cell, goal = tonumber(level.cell_size), {}, { x, y }, nil
  while type(cell) == "table" do
    x, y = cell[1], cell[2]
    local hexagon = type(level.centres) == "table" and level.centres[y + 1][x + 1]
    path[#path + 1] = hexagon or size and { (x + 0.5) * size, (y + 0.5) * size } or { x, y }
    cell = level.step[y + 1][x + 1]
  end
  for _, it in ipairs(level.rooms) do
    if it.name == room then goal = it.waypoint end
  end
  local at = level.waypoint_at[string.format("%d,%d", x, y)]
  while type(at) == "string" and at ~= goal do
    at = level.next[at][room]
    path[#path + 1] = level.waypoints[at]
  end
  return type(at) == "string" and path or nil
end

-- The portal to take from one position of a route to the next, or nil to walk straight.
function M.portal(level, a, b)
  local function leads(p, q) return p[1] == a[1] and p[2] == a[2] and q[1] == b[1] and q[2] == b[2] end
  for _, it in ipairs(level.portals) do
    if leads(it.from, it.to) or not it.one_way and leads(it.to, it.from) then return it end
  end
end

return M
