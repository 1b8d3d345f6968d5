-- Beams and their materials.
local ffi = require("ffi")
local here = (...):match("^(.*[./])")
local C = require(here .. "library")
local buffers = require(here .. "buffers")
local color = require(here .. "color")
local errors = require(here .. "errors")
local structs = require(here .. "structs")

local BeamMaterial = require(here .. "object").Object:_extend("BeamMaterial", C.TSZ_KIND_BEAM_MATERIAL)
BeamMaterial:_expose_calls("tsz_beam_material_desc", C.tsz_beam_material_get_desc, C.tsz_beam_material_set_desc)

BeamMaterial._properties.colors = {
    get = function(material)
        return buffers.fetch_list("float", 4, function(...) material:_call(C.tsz_beam_material_get_colors, ...) end)
    end,
    set = function(material, colors)
        local stops = ffi.new("float[?][4]", #errors.expect(colors, "table", "colors"))
        for index, stop in ipairs(colors) do
            stops[index - 1] = color.parse(stop, "colors")
        end
        material:_call(C.tsz_beam_material_set_colors, ffi.cast("float *", stops), #colors)
    end,
}

function BeamMaterial._new(scene, description)
    return scene:_create(C.tsz_beam_material_create):_describe(description)
end

local Beam = require(here .. "item"):_extend("Beam", C.TSZ_KIND_BEAM)
Beam:_expose_calls("tsz_beam_desc", C.tsz_beam_get_desc, C.tsz_beam_set_desc)

-- A material's keys work on a beam too, as in scene files. They must not change other beams, so the first change
-- gives the beam a copy of its material, which goes when the beam does.
local function own_material(beam)
    local scene, current = beam._scene, beam:get("material")
    if current and current._handle == scene._owned[beam._handle] then
        return current
    end
    local description = current and current:get() or {}
    description.name = nil
    local copy = BeamMaterial._new(scene, description)
    beam:set({material = copy})
    scene:_own(beam._handle, copy._handle)
    return copy
end

Beam:_expose("tsz_beam_material_desc", function(beam, struct)
    local material = beam:get("material")
    if material then
        material:_call(C.tsz_beam_material_get_desc, struct)
    end
end, function(beam, struct)
    own_material(beam):_call(C.tsz_beam_material_set_desc, struct)
end)

Beam._properties.colors = {
    get = function(beam) return (beam:get("material") or own_material(beam)):get("colors") end,
    set = function(beam, colors) own_material(beam):set({colors = colors}) end,
}

function Beam._new(scene, description)
    return scene:_create(C.tsz_beam_create):_describe(description)
end

local coordinates = buffers.reused("float")
local handles, counts = buffers.reused("tsz_beam"), buffers.reused("uint32_t")

function Beam:setPath(points, ...)
    if type(points) == "number" then
        points = {points, ...}
    end
    local count = buffers.count_points(points)
    local xyz = coordinates(3 * count)
    buffers.write_points(points, count, 3, xyz, 0)
    self:_call(C.tsz_beam_set_path, xyz, count)
end

function Beam._set_paths(scene, beams, paths)
    local beam_count = #errors.expect(beams, "table", "beams")
    if #errors.expect(paths, "table", "paths") ~= beam_count then
        errors.raise("expected a path for each of %d beams, got %d", beam_count, #paths)
    end
    local handle_array, count_array, total = handles(beam_count), counts(beam_count), 0
    for index = 1, beam_count do
        handle_array[index - 1] = scene:_handle_of(beams[index], "beams")
        count_array[index - 1] = buffers.count_points(paths[index])
        total = total + count_array[index - 1]
    end
    local xyz, at = coordinates(3 * total), 0
    for index = 1, beam_count do
        buffers.write_points(paths[index], count_array[index - 1], 3, xyz, at)
        at = at + 3 * count_array[index - 1]
    end
    scene:_check(C.tsz_beam_set_paths(scene._pointer, handle_array, count_array, xyz, beam_count))
end

function Beam:getPath()
    return buffers.fetch_list("float", 3, function(...) self:_call(C.tsz_beam_get_path, ...) end)
end

Beam._properties.points = {get = Beam.getPath, set = Beam.setPath}

local number = ffi.new("double[1]")

function Beam:getLength()
    self:_call(C.tsz_beam_get_length, number)
    return number[0]
end

function Beam:getUVRepeats()
    self:_call(C.tsz_beam_get_uv_repeats, number)
    return number[0]
end

function Beam:getFrame(distance)
    return self:_get_table("tsz_beam_frame", C.tsz_beam_get_frame, errors.expect(distance, "number", "distance"))
end

local DEFAULT_TURN = 10

function Beam:getCenterline(max_turn)
    max_turn = errors.expect(max_turn or DEFAULT_TURN, "number", "max_turn")
    return structs.to_tables(self._scene, "tsz_beam_frame", buffers.fetch("tsz_beam_frame", 1, function(...)
        self:_call(C.tsz_beam_get_centerline, max_turn, ...)
    end))
end

local MESH_FORMAT = {
    {"VertexPosition", "float", 3}, {"VertexNormal", "float", 3},
    {"VertexBinormal", "float", 3}, {"VertexTexCoord", "float", 2},
}

function Beam:newMesh(description)
    local desc = structs.from_table(self._scene, "tsz_beam_mesh_desc", description)
    local vertices, vertex_count = buffers.fetch("tsz_beam_vertex", 1, function(...)
        self:_call(C.tsz_beam_get_mesh_vertices, desc, ...)
    end)
    if vertex_count == 0 then
        return nil
    end
    local indices, index_count = buffers.fetch("uint32_t", 1, function(...)
        self:_call(C.tsz_beam_get_mesh_indices, desc, ...)
    end)
    local function to_data(array, count, type_name)
        return love.data.newByteData(ffi.string(array, count * ffi.sizeof(type_name)))
    end
    local mesh = love.graphics.newMesh(MESH_FORMAT, to_data(vertices, vertex_count, "tsz_beam_vertex"), "triangles")
    mesh:setVertexMap(to_data(indices, index_count, "uint32_t"), "uint32")
    return mesh
end

return {Beam = Beam, BeamMaterial = BeamMaterial}
