-- The map of where to search, and those who roam it.
local ffi = require("ffi")
local library = require("interest.library")
local C, check, fill = library.C, library.check, library.fill

local search = {}

--- @class interest.Map
--- @field handle any the ie_map
--- @field bytes ffi.cdata*
--- @field recorder interest.Recorder?
--- @field named any
--- @field names table<string, table>
local Map = {}
Map.__index = Map

local NOT_IN_OPTIONS = { points = true, agents = true, recorder = true, now_ms = true }
local NOT_IN_ROAM = { agent = true, seed = true, query = true, now_ms = true, position = true }

local function record(map, call, ...)
    if map.recorder then
        map.recorder:call(call, map.named, ...)
    end
end

local function name(map, part, list)
    map.names[part] = library.strings(list)
    map.named[part].list, map.named[part].count = map.names[part], #list
end

--- Points and agents have their places in the two lists as ids, from 1.
--- @param fields table those of ie_map_options; `points`, each with a `name`, a `position`, and
--- perhaps a `strength` (1) and `tags`; the `agents`' names; perhaps a `recorder` and `now_ms`
--- @return interest.Map
function search.map(fields)
    local points, agents, now_ms = fields.points, fields.agents, fields.now_ms or 0
    local options = fill(C.ie_map_options_default(), fields, NOT_IN_OPTIONS)
    library.refuse(C.ie_map_options_problem(options))
    local capacity = ffi.new("ie_map_counts", #points, #points * #agents, #agents)
    local handle, bytes = library.lay(C.ie_map_size(capacity), C.ie_map_init, capacity, options)
    local self = setmetatable({
        handle = handle,
        bytes = bytes,
        recorder = fields.recorder,
        named = ffi.new("ie_named_map", { map = handle }),
        names = {},
    }, Map)
    local point_names = { "" }
    for id, point in ipairs(points) do
        local strength, tags = point.strength or 1, point.tags or 0
        check(C.ie_map_add(handle, id, point.position, strength, tags, now_ms))
        point_names[id + 1] = point.name or tostring(id)
    end
    name(self, "points", point_names)
    name(self, "agents", { "", unpack(agents) })
    name(self, "tags", self.recorder and self.recorder.tags or {})
    record(self, C.ie_record_map, now_ms)
    return self
end

--- @param operation string such as "heard" or "bump_near": see ie_map_operation
--- @param now_ms integer
--- @param fields table those of ie_map_change that the operation reads; a noise is plain by default
--- @return integer bumped how many points a noise or a bump_near reached
function Map:change(operation, now_ms, fields)
    local change = fill(ffi.new("ie_map_change", { kind = C.IE_PLAIN_NOISE }), fields)
    change.operation, change.now_ms = C["IE_MAP_" .. operation:upper()], now_ms
    local status = C.ie_map_apply(self.handle, change)
    record(self, C.ie_record_map_change, change)
    check(status)
    return tonumber(change.bumped) --[[@as integer]]
end

--- @class interest.Roamer
--- @field state any the ie_roamer: walk to its `destination` while walking() is true
--- @field map interest.Map
--- @field query any
--- @field result any
local Roamer = {}
Roamer.__index = Roamer

--- @param fields table those of ie_roam_options; the `agent`, its `position` and `now_ms`; and
--- perhaps a `seed`, and a `query` with the numbers and flags of ie_query
--- @return interest.Roamer
function Map:roam(fields)
    local options = fill(C.ie_roam_options_default(), fields, NOT_IN_ROAM)
    local query, state = fill(C.ie_query_default(), fields.query), ffi.new("ie_roamer")
    library.refuse(C.ie_roam_options_problem(options))
    library.refuse(C.ie_query_problem(query))
    check(C.ie_roam_begin(state, options, fields.agent, fields.seed or fields.agent, fields.now_ms))
    record(self, C.ie_record_roam_begin, state, fields.position, 0)
    local result = ffi.new("ie_roam_result")
    return setmetatable({ state = state, map = self, query = query, result = result }, Roamer)
end

--- @param now_ms integer
--- @param position interest.Vector
--- @param report? "arrived"|"unreachable"|"stop"
--- @return any result an ie_roam_result, which this roamer's next step overwrites
function Roamer:step(now_ms, position, report)
    local code = report and C["IE_REPORT_" .. report:upper()] or C.IE_REPORT_NOTHING
    self.query.position = position
    check(C.ie_roam_step(self.map.handle, self.state, self.query, code, now_ms, self.result, nil))
    if self.result.event ~= C.IE_ROAM_NO_CHANGE then
        record(self.map, C.ie_record_roam_step, self.state, self.query.position, self.result, nil)
    end
    return self.result
end

--- @return boolean
function Roamer:walking()
    return self.state.phase == C.IE_ROAM_WALKING
end

--- @return boolean
function Roamer:done()
    return self.state.phase == C.IE_ROAM_DONE
end

return search
