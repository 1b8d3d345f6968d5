-- What terrains have beside their generated calls.
local ffi = require("ffi")
local here = (...):match("^(.*[./])")
local C = require(here .. "library")
local calls = require(here .. "calls")
local errors = require(here .. "errors")

local Terrain = require(here .. "object").Terrain

for name, default in pairs({lift = 0, tolerance = 0, origin = {0, 0, 0}, heights = {}, seconds = -1}) do
    Terrain._parameters[name] = function(_, value) return value or default end
end

-- A brush's path is in 3D, so a flat list holds three numbers for each point and not LÖVE's two. A pair in a table of
-- its own is x and z, as everywhere on a terrain, and lies on the ground.
function Terrain._parameters.xyz(terrain, path)
    local points = {}
    if type(errors.expect(path, "table", "the path")[1]) ~= "number" then
        for key, point in pairs(path) do
            local is_pair = type(point) == "table" and #point == 2
            points[key] = is_pair and {point[1], terrain:getHeight(point[1], point[2]), point[2]} or point
        end
        return points
    elseif #path % 3 ~= 0 then
        errors.raise("the path: expected an x, a y and a z for each point, got %d numbers", #path)
    end
    for index = 1, #path / 3 do
        points[index] = {unpack(path, 3 * index - 2, 3 * index)}
    end
    return points
end

Terrain.getChunks = Terrain.listChunks

function Terrain:setPlayers(players, ...)
    if type(players) == "number" then
        players = {players, ...}
    end
    if players then
        self:update(players)
    end
    self._scene._players[self._handle] = players
end

local EVENT_NAMES = {
    [C.TSZ_TERRAIN_EVENT_PLAYER_ENTERED] = "player_entered",
    [C.TSZ_TERRAIN_EVENT_CHUNK_APPEARED] = "chunk_appeared",
    [C.TSZ_TERRAIN_EVENT_CHUNK_WENT_AWAY] = "chunk_went_away",
}

local function next_event(terrain)
    local event = terrain:pollEvent()
    local player = event.type == C.TSZ_TERRAIN_EVENT_PLAYER_ENTERED and event.player + 1 or nil
    return EVENT_NAMES[event.type], event.chunk[1], event.chunk[2], player
end

function Terrain:poll()
    return next_event, self
end

local height = ffi.new("double[1]")

-- Games call this for each unit in each frame, so it leaves out the normal and its table.
function Terrain:getHeight(x, z)
    x, z = errors.expect(x, "number", "x"), errors.expect(z, "number", "z")
    self._scene:_check(C.tsz_terrain_get_height(self._scene._pointer, self._handle, x, z, height, nil))
    return height[0]
end

function Terrain:getNormal(x, z)
    return unpack((select(2, calls.terrain_get_height(self, x, z))))
end

function Terrain:getHeights(points)
    return (calls.terrain_get_heights(self, points))
end

function Terrain:castRay(origin, direction, max_distance)
    local hit = calls.terrain_cast_ray(self, errors.expect(origin, "table", "origin"), direction, max_distance)
    local found = hit.found ~= 0
    hit.found = nil
    return found and hit or nil
end
