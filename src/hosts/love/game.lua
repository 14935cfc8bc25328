-- Two guards search a yard for a thief. Everything that uses libinterest is in this file.
local interest = require("interest")
local yard = require("yard")

local Game = { TICK_MS = 50 }
Game.__index = Game

local THIEF, STONE = 1, 2 -- ids of candidates
local PERSON = 0 -- a tag's bit
local ROUTE = { { 14, 10, 0 }, { 19, 5, 0 }, { 24, 10, 0 }, { 14, 10, 0 }, { 7, 14, 0 } }

local WATCHFUL = interest.profile({
    name = "watchful",
    full_range = 6,
    max_range = 24,
    lost_grace_ms = 800,
    contexts = { { name = "patrol", affinity = { [PERSON] = 1 } } },
})

--- @param recorder interest.Recorder?
function Game.new(recorder)
    local names = { "North guard", "South guard" }
    local self = setmetatable({
        now_ms = 0,
        thief = { position = { 14, 10, 0 }, waypoint = 1 },
        guards = {},
        scene = interest.scene(2),
        map = interest.map({
            points = yard.places, agents = names, visited_ms = 10000, recorder = recorder,
        }),
    }, Game)
    for id, name in ipairs(names) do
        self.guards[id] = {
            id = id,
            name = name,
            position = { 4, 8 * id - 2, 0 },
            forward = { 1, 0, 0 },
            eyes = interest.observer({ name = name, profile = WATCHFUL, recorder = recorder }),
        }
    end
    return self
end

function Game:say(guard, what)
    self.news = ("%5.1f s  %s %s"):format(self.now_ms / 1000, guard.name, what)
    print(self.news)
end

--- A noise draws both the guards' eyes and their search.
function Game:throw_stone(position)
    self.stone = { position = position, time_ms = self.now_ms }
    self.map:change("heard", self.now_ms, { position = position, amount = 1 })
end

--- The game perceives.
function Game:perceive(guard)
    local hidden = yard.hides(guard.position, self.thief.position)
    self.scene:clear()
    self.scene:add({
        id = THIEF, name = "Thief", position = self.thief.position, tags = 2 ^ PERSON,
        attraction = 0.9, perception = hidden and 0 or 1,
        hidden = hidden and "behind the hedge" or nil,
    })
    if self.stone then
        self.scene:add({
            id = STONE, name = "Stone", position = self.stone.position,
            attraction = 0, salience = 0.2,
            event_time_ms = self.stone.time_ms, event_strength = 1, event_directionality = 0,
        })
    end
end

--- The library chooses, and the game acts.
function Game:look(guard)
    local decision = guard.eyes:step(self.scene, self.now_ms, guard.position, guard.forward)
    local target = ({ self.thief, self.stone })[tonumber(decision.selected)]
    if not decision.lost or decision.selected ~= decision.previous then
        guard.gaze = target and target.position
    end
    if decision.selected == decision.previous then
        return
    elseif decision.lost then
        self:say(guard, "loses the thief")
        self.map:change("bump_near", self.now_ms, {
            position = decision.last_position, radius = 12, amount = 3,
        })
    elseif target then
        self:say(guard, target == self.thief and "looks at the thief" or "looks at the stone")
    end
end

function Game:search(guard, seconds)
    if not guard.roamer or guard.roamer:done() then
        guard.roamer = self.map:roam({
            agent = guard.id, position = guard.position, now_ms = self.now_ms, claim = true,
            query = { range = 40 },
        })
    end
    local roamer = guard.roamer
    local goal = roamer.state.destination
    local arrived = roamer:walking() and yard.walk(guard, { goal.x, goal.y }, 1.4 * seconds)
    local result = roamer:step(self.now_ms, guard.position, arrived and "arrived" or nil)
    if result.event == interest.C.IE_ROAM_PICKED then
        self:say(guard, "searches the " .. yard.places[tonumber(result.point)].name:lower())
    end
end

--- @param goal number[]? where the player sends the thief; with none, it follows its route
function Game:tick(goal)
    local thief, seconds = self.thief, Game.TICK_MS / 1000
    self.now_ms = self.now_ms + Game.TICK_MS
    if yard.walk(thief, goal or ROUTE[thief.waypoint], 2.2 * seconds) and not goal then
        thief.waypoint = thief.waypoint % #ROUTE + 1
    end
    for _, guard in ipairs(self.guards) do
        self:perceive(guard)
        self:look(guard)
        self:search(guard, seconds)
    end
end

return Game
