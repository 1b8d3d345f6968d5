-- A tactics stage from one workbook. docs/tutorial.md explains it.
local stage = require("stage")
local routes = require("routes")
local actions = require("actions")
local fog = require("fog")
local battle = require("battle")
local hud = require("hud")

local function cell_under(x, y)
    return stage.cell(stage.map:findCell(x / hud.ZOOM, y / hud.ZOOM))
end

local function choose(cell)
    hud.notice = nil
    battle.chosen = battle.choices and battle.choices[cell] or battle.chosen
end

-- A file that is missing, damaged or cannot be written is reported, and the battle goes on.
local function try(success, work, ...)
    local done, problem = pcall(work, ...)
    hud.notice = done and success or problem:gsub("^.-:%d+: ", "") -- without the place in our source
end

function love.load()
    battle.open("stage.json")
    hud.notice = love.filesystem.getInfo(battle.SAVE) and "Press L to resume your saved battle."
end

function love.mousepressed(x, y, button)
    if button == 1 then
        choose(cell_under(x, y))
    end
end

function love.keypressed(key)
    if key == "space" then
        choose(battle.hero.cell)
    elseif key == "s" and battle.choices then
        try("Saved.", battle.save)
    elseif key == "l" then
        try("Loaded.", battle.open, battle.SAVE)
    elseif key == "n" then
        try("A new battle.", battle.open, "stage.json")
    elseif key == "escape" then
        love.event.quit()
    end
end

function love.update(dt)
    stage.scene:update(dt)
    battle.update(dt)
    fog.update(dt)
    if battle.choices then
        local choice = battle.choices[cell_under(love.mouse.getPosition())]
        local route = choice and choice.action ~= "dash" and choice.route
        actions.track:set({points = routes.points(route), visible = true})
    end
    if love.window.getTitle() ~= battle.status then
        love.window.setTitle(battle.status)
    end
end

function love.draw()
    love.graphics.clear(stage.scene:get("background"))
    love.graphics.push()
    love.graphics.scale(hud.ZOOM)
    stage.scene:draw()
    love.graphics.pop()
    hud.draw(cell_under(love.mouse.getPosition()))
end
