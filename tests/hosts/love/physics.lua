local check = require("check")
local tsuzura = require("libraries.tsuzura")
local tests = {}

local function first_hit(world, x1, y1, x2, y2)
    local hit
    world:rayCast(x1, y1, x2, y2, function(fixture, x, y, _, _, fraction)
        hit = {x, y, fixture = fixture}
        return fraction
    end)
    return hit
end

local function circle(x, y, radius)
    local nodes = {}
    for index = 1, 4 do
        local angle = index * math.pi / 2 + x
        nodes[index] = {at = {x + radius * math.cos(angle), y + radius * math.sin(angle)}, type = "automatic"}
    end
    return nodes
end

function tests.box2d_accepts_overlapping_circles_at_any_meter()
    local random, scene = love.math.newRandomGenerator(1), tsuzura.newScene()
    for pair = 1, 200 do
        love.physics.setMeter(({1, 30, 64, 500})[pair % 4 + 1])
        local world = love.physics.newWorld()
        local radius, apart = 20 + 60 * random:random(), 5 + 30 * random:random()
        local shape = scene:newShape({outlines = {circle(300, 300, radius), circle(300 + apart, 300, radius)}})
        local body = love.physics.newBody(world, 100, 50, pair % 3 == 0 and "dynamic" or "static")
        shape:newFixtures(body)
        local slack = 0.015 * love.physics.getMeter() + 0.05
        check.equal(first_hit(world, 0, 300, 600, 300), {300 - radius, 300}, slack)
        if body:getType() == "dynamic" then
            local area = body:getMass() * love.physics.getMeter() ^ 2
            check.equal(area, shape:getArea(), slack * 8 * radius)
        end
        shape:destroy()
        world:destroy()
    end
    love.physics.setMeter(30)
end

function tests.fixtures_lie_where_the_picture_is_and_only_chosen_paths_are_walls()
    for _, y_axis in ipairs({"up", "down"}) do
        local sign, world = y_axis == "up" and -1 or 1, love.physics.newWorld()
        local scene = tsuzura.newScene({y_axis = y_axis})
        local function path(x, variant)
            return {open = true, {at = {x, 0}, variant = variant}, {at = {x, 9 * sign}}}
        end
        local shape = scene:newShape({position = {1, sign}, outlines = {
            {0, 0, 2, 0, 2, 3 * sign, 0, 3 * sign}, path(3, 1), path(4, 2)}})
        local body = love.physics.newBody(world, 7, 9)
        body:setAngle(0.7)
        local function label(fixture, variant)
            fixture:setUserData(variant or "land")
        end
        local fixtures = shape:newFixtures(body, {scale = 8, paths = {2}, friction = 0.75, each = label})
        local picture = check.on_canvas(function()
            love.graphics.scale(8)
            scene:draw()
        end)
        check.pixel(picture, 16, 31, {255, 255, 255})
        check.pixel(picture, 16, 32, {0, 0, 0})
        local land, fence = first_hit(world, 16, 64, 16, 0), first_hit(world, 28, 20, 64, 20)
        check.equal({land, fence}, {{16, 32}, {40, 20}}, 1e-3)
        check.equal({land.fixture:getUserData(), fence.fixture:getUserData()}, {"land", 2})
        check.equal(land.fixture:getFriction(), 0.75)

        shape:subtractCircle(2, 4 * sign, 0.5)
        check.equal({fixtures:update(), fixtures:update()}, {true, false})
        check.equal(first_hit(world, 16, 64, 16, 0), {16, 28}, 0.2)
        check.equal(shape:findRimPoint(2, 3.25 * sign), {position = {2, 3.5 * sign, 0}, distance = -0.25}, 0.01)
        shape:addRing({0.5, 2 * sign, 1.5, 2 * sign, 1.5, 5 * sign, 0.5, 5 * sign})
        fixtures:update()
        check.equal(first_hit(world, 16, 64, 16, 0), {16, 48}, 1e-3)
        check.equal(shape:getPathPoint(2, 4).position, {4, 5 * sign, 0})
        fixtures:destroy()
        check.equal(#body:getFixtures(), 0)
        check.raises("frictoin", function() shape:newFixtures(body, {frictoin = 1}) end)
        check.raises("Body", function() shape:newFixtures(world) end)
    end
end

function tests.a_maps_colliders_lie_where_the_picture_is()
    love.filesystem.write("wall.csv", "g,g\nw,g\n")
    local tops = {}
    for index, y_axis in ipairs({"up", "down"}) do
        local ring = tsuzura.newScene({y_axis = y_axis}):load("wall.csv"):getColliders("w")[1]
        tops[index] = math.min(ring[2], ring[4], ring[6], ring[8])
    end
    assert(tops[1] > 0 and tops[1] == tops[2])
end

-- The level's y points up, and that of love.physics down.
function tests.a_thousand_balls_never_pass_through_the_pinball_level_as_it_is_carved()
    local BALLS, RADIUS, STEP = 1000, 0.2, 1 / 60
    love.physics.setMeter(1)
    local random, world = love.math.newRandomGenerator(18), love.physics.newWorld(0, 20)
    local scene = tsuzura.newScene("demo/scenes/shapes.json")
    local lands, ground, hits = {}, love.physics.newBody(world), {}
    for _, name in ipairs({"island", "bumpers", "slingshots", "left flipper", "right flipper"}) do
        lands[#lands + 1] = scene:find(name)
    end
    local island = lands[1]:newFixtures(ground, {each = function(fixture) fixture:setUserData("island") end})
    for index = 2, #lands do
        lands[index]:newFixtures(ground, {restitution = 0.8})
    end
    world:setCallbacks(function(first, _, contact)
        if first:getUserData() == "island" then
            hits[#hits + 1] = {contact:getPositions()}
        end
    end)

    local function count_on_land(points)
        local count = 0
        for _, land in ipairs(lands) do
            for _, inside in ipairs(land:testPoints(points)) do
                count = count + (inside and 1 or 0)
            end
        end
        return count
    end

    local balls, dropped, craters, contacts, steps = {}, 0, 0, 0, 0
    local round = love.physics.newCircleShape(RADIUS)
    while dropped < BALLS or #balls > 0 do
        if dropped < BALLS then
            local ball = love.physics.newBody(world, 8 * random:random() - 4, -5.4, "dynamic")
            local fixture = love.physics.newFixture(ball, round)
            fixture:setRestitution(0.5)
            fixture:setGroupIndex(-1)
            ball:setLinearVelocity(60 * random:random() - 30, 50 * random:random() - 30)
            balls[#balls + 1], dropped = {body = ball, until_step = steps + 150}, dropped + 1
        end
        world:update(STEP)
        steps, contacts = steps + 1, contacts + #hits
        -- A step is shorter than any land is thick, but for slivers between craters, so its middle is tested too.
        local places = {}
        for index = #balls, 1, -1 do
            local ball = balls[index]
            local x, y = ball.body:getPosition()
            places[#places + 1] = {x, -y}
            places[#places + 1] = {(x + (ball.x or x)) / 2, -(y + (ball.y or y)) / 2}
            ball.x, ball.y = x, y
            if y > 12 or steps > ball.until_step then
                table.remove(balls, index).body:destroy()
            end
        end
        assert(count_on_land(places) == 0, "a ball is in the land at step " .. steps)
        if hits[1] and hits[1][1] and steps % 5 == 0 then
            lands[1]:subtractCircle(hits[1][1], -hits[1][2], 0.25 + 0.4 * random:random())
            craters = craters + (island:update() and 1 or 0)
        end
        hits = {}
    end
    love.physics.setMeter(30)
    print(("%d balls, %d contacts with the island, %d craters"):format(dropped, contacts, craters))
    assert(contacts > 2 * BALLS and craters > 150)
end

return tests
