-- A shape as fixtures of love.physics, which follow it as it is carved.
local ffi = require("ffi")
local here = (...):match("^(.*[./])")
local C = require(here .. "library")
local calls = require(here .. "calls")
local errors = require(here .. "errors")
local marshal = require(here .. "marshal")
local structs = require(here .. "structs")
local values = require(here .. "values")

local Shape = require(here .. "object").Shape

-- Box2D's linear slop, in metres. It refuses points that are no farther apart.
local SLOP = 0.005

local OPTIONS = {
    density = "number", friction = "number", restitution = "number", each = "function", layer = "number",
    paths = "table", scale = "number", solid = "boolean", spacing = "number", tolerance = "number",
}
local POINTS = {name = "xyz", type = "double", width = 3}
local RUNS = {name = "fixtures", type = "tsz_shape_fixture", width = 1}

local Fixtures = {}
Fixtures.__index = Fixtures

local count = ffi.new("uint32_t[1]")

local function fetch(self, call, spec, chunk)
    local scene = self._shape._scene
    local array = marshal.reused_array(spec, 0)
    repeat
        local capacity = spec.capacity
        scene:_check(call(scene._pointer, self._shape._handle, self._layer, chunk, self._desc, array, capacity, count))
        array = marshal.reused_array(spec, count[0])
    until count[0] <= capacity
    return array, count[0]
end

-- Gives a function from the scene's world to the body's own coordinates, and whether that mirrors.
local function find_mapping(self)
    local scale, y_sign = self._options.scale or 1, self._shape._scene:get("y_axis") == "down" and 1 or -1
    local body_x, body_y = self._body:getPosition()
    local cosine, sine = math.cos(self._body:getAngle()), math.sin(self._body:getAngle())
    return function(x, y)
        x, y = x * scale - body_x, y * scale * y_sign - body_y
        return x * cosine + y * sine, y * cosine - x * sine
    end, y_sign < 0
end

local function new_physics_shape(kind, points)
    if kind == C.TSZ_SHAPE_FIXTURE_POLYGON then
        return love.physics.newPolygonShape(points)
    end
    local chain, last = love.physics.newChainShape(kind == C.TSZ_SHAPE_FIXTURE_LOOP, points), #points
    if kind == C.TSZ_SHAPE_FIXTURE_CHAIN then -- the rim runs on, so nothing may catch on these ends
        chain:setPreviousVertex(2 * points[1] - points[3], 2 * points[2] - points[4])
        chain:setNextVertex(2 * points[last - 1] - points[last - 3], 2 * points[last] - points[last - 2])
    end
    return chain
end

local function new_fixture(self, run, points)
    local options, made = self._options, new_physics_shape(run.type, points)
    local fixture = love.physics.newFixture(self._body, made, options.density)
    made:release()
    fixture:setFriction(options.friction or fixture:getFriction())
    fixture:setRestitution(options.restitution or fixture:getRestitution())
    return fixture
end

local function destroy_all(fixtures)
    for _, fixture in ipairs(fixtures or {}) do
        if not fixture:isDestroyed() then
            fixture:destroy()
        end
    end
end

local function replace_chunk(self, chunk, to_body, mirrors)
    local runs, run_count = fetch(self, C.tsz_shape_get_collider_fixtures, RUNS, chunk)
    local xyz = fetch(self, C.tsz_shape_get_collider_points, POINTS, chunk)
    destroy_all(self._chunks[chunk + 1])
    local made, variants, first = {}, {}, 0
    self._chunks[chunk + 1] = made
    for index = 0, run_count - 1 do
        local run = runs[index]
        local is_path = run.type == C.TSZ_SHAPE_FIXTURE_PATH
        if not is_path or self._walls[run.variant] then
            local points = {}
            for point = 0, run.count - 1 do
                local at = 3 * (first + (mirrors and not is_path and run.count - 1 - point or point))
                points[2 * point + 1], points[2 * point + 2] = to_body(xyz[at], xyz[at + 1])
            end
            made[#made + 1] = new_fixture(self, run, points)
            variants[#made] = is_path and run.variant or nil
        end
        first = first + run.count
    end
    for index, fixture in ipairs(self._options.each and made or {}) do
        self._options.each(fixture, variants[index])
    end
end

-- Replaces the fixtures of the chunks that have changed. Gives whether there were any.
function Fixtures:update()
    if self._body:getWorld():isLocked() then
        errors.raise("fixtures cannot change inside a callback of the World; update them after World:update")
    end
    local changes = calls.shape_get_collider_changes(self._shape, self._revision)
    if #changes == 0 then
        return false
    end
    local newest, to_body, mirrors = self._revision, find_mapping(self)
    for _, change in ipairs(changes) do
        replace_chunk(self, change.chunk, to_body, mirrors)
        newest = math.max(newest, change.revision)
    end
    self._revision = newest
    return true
end

function Fixtures:getFixtures()
    local all = {}
    for _, chunk in ipairs(self._chunks) do
        for _, fixture in ipairs(chunk) do
            all[#all + 1] = fixture
        end
    end
    return all
end

function Fixtures:destroy()
    destroy_all(self:getFixtures())
    self._chunks, self._revision = {}, 0
end

function Shape:newFixtures(body, options)
    if type(body) ~= "userdata" or not body:typeOf("Body") then
        errors.raise("the body: expected a Body of love.physics, got %s", type(body))
    end
    options = values.merged(errors.expect(options or {}, "table", "the options"))
    for key, value in pairs(options) do
        errors.expect(value, OPTIONS[key] or errors.unknown("option", key, OPTIONS), key)
    end
    if (options.scale or 1) <= 0 then
        errors.raise("scale: must be above 0, but is %g", options.scale)
    end
    local slop, walls = SLOP * love.physics.getMeter() / (options.scale or 1), {}
    for _, variant in ipairs(options.paths or {}) do
        walls[errors.expect_integer(variant, 0, C.TSZ_SHAPE_VARIANT_LIMIT, "a path's variant")] = true
    end
    local desc = structs.from_table(self._scene, "tsz_shape_collider_desc", {
        tolerance = options.tolerance or slop,
        spacing = math.max(options.spacing or 0, 2 * slop),
        solid = options.solid or (options.solid == nil and body:getType() ~= "static"),
    })
    local fixtures = setmetatable({
        _shape = self, _body = body, _options = options, _walls = walls, _desc = desc, _chunks = {}, _revision = 0,
        _layer = Shape._parameters.layer(self, options.layer),
    }, Fixtures)
    fixtures:update()
    return fixtures
end
