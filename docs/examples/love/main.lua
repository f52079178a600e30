-- A whole game on LÖVE 11: build with the mouse, press Space to run, and win.
--
--     LD_LIBRARY_PATH=$(pkg-config --variable=libdir dejeweled-runtime-1) love . first-cuts.djgame
--
-- Tab changes the tool, Z undoes, and Return goes on to the next level. Progress is kept.
local ffi = require "ffi"
local dj = require "dejeweled"
local gfx = love.graphics

local list, fault = dj.dj_shape_list_new(), ffi.new("DjFault")
local game, progress_file
local pictures = {}

local function check(result)
  if result == nil or result == false then error(ffi.string(fault.message)) end
  return result
end

-- False for a colour that is not drawn.
local function use(color)
  local function byte(shift) return bit.band(bit.rshift(color, shift), 255) / 255 end
  gfx.setColor(byte(24), byte(16), byte(8), byte(0))
  return color ~= 0
end

local function line(a, b, half_width)
  gfx.line(a.x, a.y, b.x, b.y)
  gfx.circle("fill", a.x, a.y, half_width)
  gfx.circle("fill", b.x, b.y, half_width)
end

-- Calls visit(a, b, first) for each edge, where `first` is the start of its outline.
local function each_edge(path, visit)
  local n, first = -1, nil
  for i = 0, path.n_verbs - 1 do
    local verb = path.verbs[i]
    if verb ~= dj.DJ_CLOSE then n = n + 1 end
    if verb == dj.DJ_MOVE_TO then first = path.points[n]
    else visit(verb == dj.DJ_CLOSE and first or path.points[n - 1], path.points[n], first) end
  end
end

-- Paints inside a path by the non-zero rule: the stencil counts a fan of triangles by their sense.
local function inside(path, paint)
  for sense, action in pairs { [1] = "incrementwrap", [-1] = "decrementwrap" } do
    gfx.stencil(function()
      each_edge(path, function(a, b, o)
        if sense * ((a.x - o.x) * (b.y - o.y) - (a.y - o.y) * (b.x - o.x)) > 0 then
          gfx.polygon("fill", o.x, o.y, a.x, a.y, b.x, b.y)
        end
      end)
    end, action, 1, true)
  end
  gfx.setStencilTest("notequal", 0)
  paint()
  gfx.setStencilTest()
  gfx.clear(false, true, false)
end

local function picture(asset)
  if not pictures[asset] then
    local size = ffi.new("size_t[1]")
    local bytes = dj.dj_level_baked_asset(dj.dj_game_level(game), asset, size)
    pictures[asset] = gfx.newImage(love.filesystem.newFileData(ffi.string(bytes, size[0]), asset))
  end
  return pictures[asset]
end

local function draw_image(shape)
  local image, place = picture(ffi.string(shape.text)), dj.dj_shape_list_place(list, shape)
  local x, y, o = place.x_axis, place.y_axis, place.origin
  gfx.push()
  gfx.applyTransform(love.math.newTransform():setMatrix(
    x.x, y.x, 0, o.x, x.y, y.y, 0, o.y, 0, 0, 1, 0, 0, 0, 0, 1))
  gfx.setColor(1, 1, 1)
  gfx.draw(image, 0, 1, 0, 1 / image:getWidth(), -1 / image:getHeight())
  gfx.pop()
end

local function draw(shape)
  local kind, a, b, box = shape.kind, shape.a, shape.b, shape.box
  gfx.setLineWidth(2 * shape.half_width)
  if kind == dj.DJ_SHAPE_LINE or kind == dj.DJ_SHAPE_ENDLESS then
    if use(shape.stroke) then line(a, b, shape.half_width) end
  elseif kind == dj.DJ_SHAPE_DISC then
    if use(shape.fill) then gfx.circle("fill", a.x, a.y, shape.radius) end
    if use(shape.stroke) then gfx.circle("line", a.x, a.y, shape.radius) end
  elseif kind == dj.DJ_SHAPE_PATH then
    local path = dj.dj_shape_list_path(list, shape)
    if use(shape.fill) then
      inside(path, function()
        gfx.rectangle("fill", box.min.x, box.min.y, box.max.x - box.min.x, box.max.y - box.min.y)
      end)
    end
    if use(shape.stroke) then each_edge(path, function(p, q) line(p, q, shape.half_width) end) end
  elseif kind == dj.DJ_SHAPE_TEXT and use(shape.fill) then
    local text, font = ffi.string(shape.text), gfx.getFont()
    local scale = shape.radius / font:getHeight()
    gfx.print(text, a.x, a.y, 0, scale, scale, b.x * font:getWidth(text), (1 - b.y) * font:getHeight())
  elseif kind == dj.DJ_SHAPE_IMAGE then
    local clip = dj.dj_shape_list_path(list, shape)
    if clip.n_verbs > 0 then inside(clip, function() draw_image(shape) end) else draw_image(shape) end
  end
end

function love.resize(width, height)
  dj.dj_game_set_viewport(game, width, height, { { 0, 0 }, { width, height } })
end

function love.load(arguments)
  local file = assert(io.open(assert(arguments[1], "Usage: love . FILE.djgame"), "rb"))
  local bytes = file:read("*a")
  file:close()
  game = check(dj.dj_game_open(dj.dj_registry_new_bundled(), bytes, #bytes, fault))
  -- The id comes from the pack, so it is not safe as a file's name as it stands.
  progress_file = love.data.encode("string", "hex", ffi.string(dj.dj_game_id(game)):sub(1, 120))
  local stored = love.filesystem.read(progress_file)
  if stored then check(dj.dj_game_load_progress(game, stored, #stored, fault)) end
  check(dj.dj_game_enter(game, dj.dj_game_suggested_level(game), fault))
  love.resize(gfx.getDimensions())
  gfx.setBackgroundColor(1, 1, 1)
end

function love.update(seconds)
  dj.dj_game_advance(game, seconds)
  if dj.dj_game_has_unsaved_progress(game) then
    local text = ffi.gc(dj.dj_game_save_progress(game), ffi.C.free)
    assert(love.filesystem.write(progress_file, ffi.string(text)))
  end
end

function love.draw()
  dj.dj_game_draw(game, list, dj.DJ_RENDER_STRAIGHT)
  local count = ffi.new("int[1]")
  for depth = dj.DJ_DEPTH_BACKDROP, dj.DJ_DEPTH_FRONT do
    local shapes = dj.dj_shape_list_layer(list, depth, count)
    for i = 0, count[0] - 1 do draw(shapes[i]) end
  end

  local status = dj.dj_game_status(game)
  local text = ("%s | %s | %s | Cost %.0f | %s"):format(
    ffi.string(dj.dj_game_level_status(game, status.level).title),
    ({ "Building", "Running", "Won", "Lost" })[status.phase],
    status.tool >= 0 and ffi.string(dj.dj_game_tool(game, status.tool).label) or "No tool",
    status.cost,
    status.objection ~= nil and ffi.string(status.objection) or "Space runs and stops")
  gfx.setColor(0, 0, 0)
  gfx.print(text, 10, 10)
  love.window.setTitle(text)
end

function love.mousemoved(x, y) dj.dj_game_pointer(game, dj.DJ_POINTER_MOVE, { x, y }, 0) end

function love.mousepressed(x, y, button)
  dj.dj_game_pointer(game, button == 1 and dj.DJ_POINTER_PRESS or dj.DJ_POINTER_SECONDARY, { x, y }, 0)
end

function love.mousereleased(x, y, button)
  if button == 1 then dj.dj_game_pointer(game, dj.DJ_POINTER_RELEASE, { x, y }, 0) end
end

function love.keypressed(key)
  local status, n_tools = dj.dj_game_status(game), dj.dj_game_n_tools(game)
  if key == "space" and status.phase == dj.DJ_PHASE_BUILDING then dj.dj_game_run(game, nil)
  elseif key == "space" then dj.dj_game_stop(game)
  elseif key == "tab" and n_tools > 0 then dj.dj_game_choose_tool(game, (status.tool + 1) % n_tools)
  elseif key == "z" then dj.dj_game_undo(game)
  elseif key == "return" and status.phase == dj.DJ_PHASE_WON and status.next_level >= 0 then
    check(dj.dj_game_enter(game, status.next_level, fault))
  end
end
