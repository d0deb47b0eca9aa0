-- A path round a wall. Run it beside bungalow.h, with the library where the system looks for those.
local ffi = require("ffi")

-- In LÖVE: love.filesystem.read("bungalow.h")
local header = assert(io.open("bungalow.h")):read("*a")
ffi.cdef((header
  :gsub("#ifdef __cplusplus.-#endif", "")
  :gsub("#define (%S+) (%d+)", "enum { %1 = %2 };")
  :gsub("#[^\n]*", "")))
local C = ffi.load("bungalow")

local function check(status)
  if status ~= C.BUNGALOW_STATUS_OK then error(ffi.string(C.bungalow_last_error()), 2) end
end

local width, height = 4, 3
local costs = ffi.new("float[?]", width * height, {
  1, 0, 1, 1,
  1, 0, 1, 1,
  1, 1, 1, 1,
})
local handle = ffi.new("BungalowFinder[1]")
check(C.bungalow_new(costs, width, height, ffi.new("BungalowOptions", { diagonals = "none" }), handle))
local finder = handle[0]

local cells, path = ffi.new("BungalowCell[?]", width * height), ffi.new("BungalowPath")
local goal = ffi.new("BungalowCell", 2, 0)
check(C.bungalow_find(finder, { 0, 0 }, goal, 1, C.BUNGALOW_PARTIAL, cells, width * height, path))
for step = 0, tonumber(path.length) - 1 do
  io.write(cells[step].x, ",", cells[step].y, " ")
end
print("costs " .. path.cost)
check(C.bungalow_free(finder))
