-- Meshes, from a glTF file or from lists of vertices and indices.
local here = (...):match("^(.*[./])")
local calls = require(here .. "calls")
local errors = require(here .. "errors")

local Mesh = require(here .. "object").Mesh

-- `source` is a file's name, or the vertices, which the indices then follow.
function Mesh._new(_, scene, source, more)
    if type(source) == "string" then
        return calls.mesh_load(scene, source, more)
    end
    return calls.mesh_create(scene, errors.expect(source, "table", "the vertices"), more)
end
