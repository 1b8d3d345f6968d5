-- What beams have beside their generated calls.
local ffi = require("ffi")
local here = (...):match("^(.*[./])")
local C = require(here .. "library")
local Scene = require(here .. "scene_core")
local calls = require(here .. "calls")
local errors = require(here .. "errors")
local marshal = require(here .. "marshal")
local structs = require(here .. "structs")

local Beam = require(here .. "object").Beam

local DEFAULT_TURN = 10

function Beam._parameters.max_turn(_, degrees)
    return degrees or DEFAULT_TURN
end

-- A beam has its material's keys. The library sets this one, on a material of the beam's own.
table.insert(Beam._lists, {key = "colors", get = function(beam)
    local current = beam:get("material")
    local material = current or calls.beam_material_create(beam._scene)
    local colors = material:getColors()
    if not current then
        material:destroy()
    end
    return colors
end})

local HANDLES = {name = "beams", type = "handle", width = 1}
local COUNTS = {name = "paths", type = "uint32_t", width = 1}
local POINTS = {name = "paths", type = "float", width = 3}

function Scene:setBeamPaths(beams, paths)
    local handles, beam_count = marshal.array(self, HANDLES, beams)
    if #errors.expect(paths, "table", "paths") ~= beam_count then
        errors.raise("expected a path for each of %d beams, got %d", beam_count, #paths)
    end
    local counts, total = marshal.reused_array(COUNTS, beam_count), 0
    for index = 1, beam_count do
        counts[index - 1] = marshal.count_points(paths[index])
        total = total + counts[index - 1]
    end
    local xyz, at = marshal.reused_array(POINTS, total), 0
    for index = 1, beam_count do
        marshal.write_points(paths[index], counts[index - 1], 3, xyz, at)
        at = at + 3 * counts[index - 1]
    end
    self:_check(C.tsz_beam_set_paths(self._pointer, handles, counts, xyz, beam_count))
end

local MESH_FORMAT = {
    {"VertexPosition", "float", 3}, {"VertexNormal", "float", 3},
    {"VertexBinormal", "float", 3}, {"VertexTexCoord", "float", 2},
}

-- The library writes a list straight into LÖVE's Data, or nil if it is empty.
local function fetch_data(beam, c_function, desc, type_name)
    local scene, count = beam._scene, ffi.new("uint32_t[1]")
    scene:_check(c_function(scene._pointer, beam._handle, desc, nil, 0, count))
    if count[0] > 0 then
        local data = love.data.newByteData(count[0] * ffi.sizeof(type_name))
        scene:_check(c_function(scene._pointer, beam._handle, desc, data:getPointer(), count[0], count))
        return data
    end
end

function Beam:newMesh(description)
    local desc = structs.from_table(self._scene, "tsz_beam_mesh_desc", description)
    local vertices = fetch_data(self, C.tsz_beam_get_mesh_vertices, desc, "tsz_beam_vertex")
    local mesh = vertices and love.graphics.newMesh(MESH_FORMAT, vertices, "triangles")
    if mesh then
        mesh:setVertexMap(fetch_data(self, C.tsz_beam_get_mesh_indices, desc, "uint32_t"), "uint32")
    end
    return mesh
end
