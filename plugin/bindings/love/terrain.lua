-- Endless terrain.
local ffi = require("ffi")
local here = (...):match("^(.*[./])")
local C = require(here .. "library")
local buffers = require(here .. "buffers")
local errors = require(here .. "errors")
local structs = require(here .. "structs")

local Terrain = require(here .. "item"):_extend("Terrain", C.TSZ_KIND_TERRAIN)
Terrain:_expose_calls("tsz_terrain_desc", C.tsz_terrain_get_desc, C.tsz_terrain_set_desc)

Terrain._properties.layers = {
    get = function(terrain)
        local layers = ffi.new("tsz_terrain_layer[?]", C.TSZ_TERRAIN_LAYER_LIMIT)
        local count = ffi.new("uint32_t[1]")
        layers[0].struct_size = ffi.sizeof("tsz_terrain_layer")
        terrain:_call(C.tsz_terrain_get_layers, layers, C.TSZ_TERRAIN_LAYER_LIMIT, count)
        return structs.to_tables(terrain._scene, "tsz_terrain_layer", layers, count[0])
    end,
    set = function(terrain, layers)
        terrain:_call(C.tsz_terrain_set_layers, structs.from_tables(terrain._scene, "tsz_terrain_layer", layers))
    end,
}

function Terrain._new(scene, description)
    return scene:_create(C.tsz_terrain_create):_describe(description)
end

local positions = buffers.reused("double")

local function to_positions(points)
    local count = buffers.count_points(points)
    local xz = positions(2 * count)
    buffers.write_points(points, count, 2, xz, 0)
    return xz, count
end

-- Lua's numbers hold every chunk within the terrain's range.
local function to_chunk(x, z)
    return errors.expect_integer(x, -2 ^ 53, 2 ^ 53, "the chunk's x"),
        errors.expect_integer(z, -2 ^ 53, 2 ^ 53, "the chunk's z")
end

function Terrain:_stream(players)
    self:_call(C.tsz_terrain_update, to_positions(players))
end

function Terrain:setPlayers(players, ...)
    if type(players) == "number" then
        players = {players, ...}
    end
    if players then
        self:_stream(players)
    end
    self._scene._players[self._handle] = players
end

function Terrain:_wait(seconds)
    local missing = ffi.new("uint32_t[1]")
    self:_call(C.tsz_terrain_wait, seconds, missing)
    return missing[0]
end

local EVENT_NAMES = {
    [C.TSZ_TERRAIN_EVENT_PLAYER_ENTERED] = "player_entered",
    [C.TSZ_TERRAIN_EVENT_CHUNK_APPEARED] = "chunk_appeared",
    [C.TSZ_TERRAIN_EVENT_CHUNK_WENT_AWAY] = "chunk_went_away",
}
local event = structs.new("tsz_terrain_event")

local function next_event(terrain)
    terrain:_call(C.tsz_terrain_poll_event, event)
    local player = event.type == C.TSZ_TERRAIN_EVENT_PLAYER_ENTERED and event.player + 1 or nil
    return EVENT_NAMES[event.type], tonumber(event.chunk[0]), tonumber(event.chunk[1]), player
end

function Terrain:poll()
    return next_event, self
end

function Terrain:getChunks()
    return buffers.fetch_list("int64_t", 2, function(...) self:_call(C.tsz_terrain_list_chunks, ...) end)
end

function Terrain:findChunk(x, z)
    local chunk = ffi.new("int64_t[2]")
    self:_call(C.tsz_terrain_find_chunk, errors.expect(x, "number", "x"), errors.expect(z, "number", "z"), chunk)
    return tonumber(chunk[0]), tonumber(chunk[1])
end

local height, normal = ffi.new("double[1]"), ffi.new("double[3]")

function Terrain:getHeight(x, z)
    self:_call(C.tsz_terrain_get_height, errors.expect(x, "number", "x"), errors.expect(z, "number", "z"), height, nil)
    return height[0]
end

function Terrain:getNormal(x, z)
    self:_call(C.tsz_terrain_get_height, errors.expect(x, "number", "x"), errors.expect(z, "number", "z"), nil, normal)
    return normal[0], normal[1], normal[2]
end

function Terrain:getHeights(points)
    local xz, count = to_positions(points)
    local heights = ffi.new("double[?]", count)
    self:_call(C.tsz_terrain_get_heights, xz, count, heights, nil)
    return buffers.to_list(heights, count)
end

function Terrain:getChunkHeights(x, z)
    x, z = to_chunk(x, z)
    return buffers.fetch_list("float", nil, function(...) self:_call(C.tsz_terrain_get_chunk_heights, x, z, ...) end)
end

function Terrain:setChunkHeights(x, z, heights)
    x, z = to_chunk(x, z)
    local count = #errors.expect(heights or {}, "table", "heights")
    local array = ffi.new("float[?]", count)
    for index = 1, count do
        array[index - 1] = errors.expect(heights[index], "number", "a height")
    end
    self:_call(C.tsz_terrain_set_chunk_heights, x, z, array, count)
end

function Terrain:castRay(origin, direction, max_distance)
    local ray = ffi.new("double[6]")
    buffers.write_points({errors.expect(origin, "table", "origin"), direction}, 2, 3, ray, 0)
    local hit = self:_get_table("tsz_terrain_hit", C.tsz_terrain_cast_ray, ray, ray + 3,
        errors.expect(max_distance, "number", "max_distance"))
    local found = hit.found ~= 0
    hit.found = nil
    return found and hit or nil
end

function Terrain:drape(points, lift, tolerance, origin)
    local xz, count = to_positions(points)
    local from = ffi.new("double[3]")
    buffers.write_points({errors.expect(origin or {0, 0, 0}, "table", "origin")}, 1, 3, from, 0)
    lift, tolerance = errors.expect(lift or 0, "number", "lift"), errors.expect(tolerance or 0, "number", "tolerance")
    return buffers.fetch_list("float", 3, function(...)
        self:_call(C.tsz_terrain_drape, xz, count, lift, tolerance, from, ...)
    end)
end

function Terrain:scatter(x, z, description)
    x, z = to_chunk(x, z)
    local desc = structs.from_table(self._scene, "tsz_terrain_scatter_desc", description)
    local array, count = buffers.fetch("tsz_terrain_point", 1, function(...)
        self:_call(C.tsz_terrain_scatter, x, z, desc, ...)
    end)
    local points = structs.to_tables(self._scene, "tsz_terrain_point", array, count)
    -- A number cannot hold 64 bits, and C data cannot be a table's key.
    for index, point in ipairs(points) do
        point.id = tostring(array[index - 1].id):match("%d+")
    end
    return points
end

return Terrain
