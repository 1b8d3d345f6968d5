-- The order of turns, and the saved game.
local stage = require("stage")
local units = require("units")
local routes = require("routes")
local rules = require("rules")
local actions = require("actions")
local fog = require("fog")

local battle = {SAVE = "battle.json"}

local COLORS = {walk = "#78c4ff", attack = "#ff2020", loot = "#ffd040", dash = "#e040ff"}

local function offer(choices)
    battle.choices = choices
    stage.paint("range", function(cell)
        local choice = choices and choices[cell]
        local alpha = (cell.column + cell.row) % 2 == 0 and "70" or "50" -- a chessboard, to count cells by
        return choice and COLORS[choice.action] .. (choice.action == "walk" and alpha or "a0")
    end)
end

local function ask_player(hero)
    battle.status, battle.hero, battle.chosen = ("Turn %d: %s"):format(battle.turn, hero.Name), hero, nil
    offer(rules.choices(hero))
    actions.link:setPath(routes.points(rules.link(hero)))
    repeat
        coroutine.yield()
    until battle.chosen
    offer(nil)
    actions.link:setPath({})
    return battle.chosen
end

local function play()
    local hero_count = #units.living("hero")
    while #units.living("hero") == hero_count and #units.living("foe") > 0 do
        local unit = units.all[battle.next]
        if unit.HP > 0 then
            local choice = unit.Side == "hero" and ask_player(unit) or rules.choose_for(unit)
            actions[choice.action](unit, choice.route, choice.cell)
        end
        battle.next = battle.next % #units.all + 1
        battle.turn = battle.turn + (battle.next == 1 and 1 or 0)
    end
    battle.outcome = #units.living("foe") == 0 and "Victory" or "Defeat"
    battle.status = battle.outcome
    while true do
        coroutine.yield()
    end
end

-- Opens stage.json for a new battle, or a saved one.
function battle.open(file)
    stage.open(file)
    local saved, rows = stage.map:getProperties(), {}
    for index, object in ipairs(stage.map:getObjects("units")) do
        rows[index] = object.properties
    end
    units.open(saved.turn and rows)
    battle.turn, battle.next, battle.outcome = saved.turn or 1, saved.next or 1, nil
    stage.map:addLayer({name = "range", type = "colors", transient = true})
    actions.open()
    fog.open()
    battle.update = coroutine.wrap(play)
    battle.update(0)
end

-- The open chest and the explored cells are in the map already. The units and the turn join them there.
function battle.save()
    local objects = {}
    for index, unit in ipairs(units.all) do
        unit.Cell = unit.cell.name
        objects[index] = {properties = {}}
        for key, value in pairs(unit) do
            objects[index].properties[key] = key:match("^%u") and value or nil
        end
    end
    stage.map:setLayer("units", {objects = objects})
    stage.map:set({properties = {turn = battle.turn, next = battle.next}})
    stage.scene:save(battle.SAVE)
end

return battle
