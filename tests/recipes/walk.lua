-- Prints the recipe's route from every cell to every room. See run.py.
local recipe = dofile("recipes/route.lua")
local level = require(arg[2]).decode(assert(io.open(arg[1])):read("*a"))
for _, room in ipairs(level.rooms) do
  for y = 0, level.height - 1 do
    for x = 0, level.width - 1 do
      local path, words = recipe.route(level, x, y, room.name) or {}, { "route" }
      for i, at in ipairs(path) do
        local mark = i > 1 and recipe.portal(level, path[i - 1], at) and ">" or ""
        words[i + 1] = string.format("%s%g,%g", mark, at[1], at[2])
      end
      print(table.concat(words, " "))
    end
  end
end
