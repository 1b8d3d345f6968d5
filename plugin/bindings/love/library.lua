-- Finds and loads the shared library.
local ffi = require("ffi")
local here = (...):match("^(.*[./])")
require(here .. "declarations")

local FILE_NAMES = {Windows = {"tsuzura.dll"}, OSX = {"libtsuzura.1.dylib", "libtsuzura.dylib"}}
local file_names = FILE_NAMES[ffi.os] or {"libtsuzura.so.1", "libtsuzura.so"}

-- The system cannot load a library from inside an archive, so a .love has its own beside it.
local function list_folders()
    local module_folder = here:gsub("%.", "/")
    local folders = {}
    local mounted = love.filesystem.getRealDirectory(module_folder .. "init.lua")
    if mounted then
        folders[1] = mounted .. "/" .. module_folder
    end
    folders[#folders + 1] = love.filesystem.getSourceBaseDirectory() .. "/"
    folders[#folders + 1] = ""
    return folders
end

local function open()
    local problems = {}
    for _, folder in ipairs(list_folders()) do
        for _, name in ipairs(file_names) do
            local opened, result = pcall(ffi.load, folder .. name)
            if opened then
                return result
            end
            problems[#problems + 1] = result
        end
    end
    error(("cannot load %s; put it in the module's folder, or beside the .love:\n%s"):format(
        file_names[1], table.concat(problems, "\n")), 0)
end

local C = open()
local needed = C.TSZ_VERSION_MAJOR * 10000 + C.TSZ_VERSION_MINOR * 100
if C.tsz_version() < needed then
    error(("this module needs tsuzura %d or later, but the library is %d"):format(needed, C.tsz_version()), 0)
end
return C
