-- Writes a trace for the `interest` command. Its faults never stop a game: finish() reports them.
local ffi = require("ffi")
local library = require("interest.library")
local C, fill = library.C, library.fill

-- These calls reach the sink, and LuaJIT cannot call back into Lua from compiled code.
require("jit").off(true, true)

--- @class interest.Recorder
--- @field problem string? the first fault
--- @field tags string[]
--- @field handle any the ie_recorder, until it is finished
--- @field options any
--- @field record any
--- @field trace any
--- @field values any
--- @field slots table<any, integer>
--- @field slot_count integer
--- @field taken_ms table<integer, integer> when each slot was taken
--- @field free_slots integer[]
--- @field profiles table<string, interest.Profile>
--- @field kept table
local Recorder = {}
Recorder.__index = Recorder

local NOT_IN_OPTIONS = { write = true, tags = true, detail = true }

local function sink_for(self, write)
    return ffi.cast("ie_sink *", function(_, bytes, size)
        local returned, result, why = pcall(write, ffi.string(bytes, size))
        if returned and result ~= false and (result or not why) then
            return true
        end
        self.problem = self.problem or tostring(returned and (why or "SinkFailed") or result)
        return false
    end)
end

--- @param fields table those of ie_recorder_options, with `detail` as a word, `tags` as a list of
--- names, and `write`, which takes a string, and fails as file:write() does or by raising an error
--- @return interest.Recorder
local function recorder(fields)
    local options = fill(C.ie_recorder_options_default(), fields, NOT_IN_OPTIONS)
    options.detail = C["IE_DETAIL_" .. (fields.detail or "inputs"):upper()]
    local self = setmetatable({
        tags = fields.tags or {},
        options = options,
        record = ffi.new("ie_step_record"),
        trace = ffi.new("ie_trace"),
        slots = setmetatable({}, { __mode = "k" }),
        slot_count = 0,
        taken_ms = {},
        free_slots = {},
        profiles = {},
    }, Recorder)
    local tag_names = library.strings(self.tags)
    options.tag_names, options.tag_count = tag_names, #self.tags
    options.sink = sink_for(self, assert(fields.write, "interest: a recorder needs `write`"))
    local handle, bytes = library.lay(C.ie_recorder_size(options), C.ie_recorder_init, options)
    self.handle, self.kept = handle, { bytes, tag_names, fields.name }
    return self
end

--- Makes one of the ie_record_*() calls, and notes a fault.
--- @param record function
function Recorder:call(record, ...)
    local status = self.handle and record(self.handle, ...) or C.IE_OK
    if status ~= C.IE_OK then
        self.problem = self.problem or library.text(C.ie_status_name(status))
    end
end

--- @param scene interest.Scene
--- @return any trace the ie_trace that this detail needs, if any
function Recorder:trace_for(scene)
    local detail, trace = self.options.detail, self.trace
    if detail == C.IE_DETAIL_FULL and trace.capacity < scene.capacity then
        self.values = ffi.new("ie_values[?]", scene.capacity)
        trace.values, trace.capacity = self.values, scene.capacity
    end
    return (detail == C.IE_DETAIL_STEPS or detail == C.IE_DETAIL_FULL) and trace or nil
end

--- A name has one slot, which a respawned observer takes over.
local function slot_of(self, observer, now_ms)
    local who = observer.name or observer
    if not self.slots[who] then
        local slot = table.remove(self.free_slots)
        if not slot then
            slot, self.slot_count = self.slot_count, self.slot_count + 1
        end
        self.slots[who], self.taken_ms[slot] = slot, now_ms
    end
    return self.slots[who]
end

local function free_slot(self, who)
    table.insert(self.free_slots, self.slots[who])
    self.slots[who] = nil
end

--- Observers call this themselves.
--- @param observer interest.Observer
--- @param scene interest.Scene
--- @param status any
--- @param trace any
function Recorder:step(observer, scene, status, trace)
    local profile = observer.profile
    local profile_name = library.text(profile.named.name) or "default"
    if self.profiles[profile_name] ~= profile then
        self.profiles[profile_name] = profile
        self:call(C.ie_record_profile, profile.named)
    end
    local record = self.record
    record.observer = slot_of(self, observer, observer.inputs.now_ms)
    record.observer_name = observer.name
    record.profile, record.inputs, record.before = profile.named, observer.inputs, observer.before
    record.names, record.hidden = scene.names, scene.hidden
    record.decision, record.trace, record.status = observer.decision, trace, status
    self:call(C.ie_record_step, record)
end

--- The observer has died or despawned. It forgets its target, and its slot is free.
--- @param now_ms integer
--- @param observer interest.Observer
function Recorder:leave(now_ms, observer)
    self:call(C.ie_record_leave, slot_of(self, observer, now_ms), observer.name, now_ms)
    free_slot(self, observer.name or observer)
    observer:reset()
end

--- Begins a level, a reload or a match. Reset the observers if the clock starts again.
--- @param now_ms integer
--- @param name string?
function Recorder:part(now_ms, name)
    self:call(C.ie_record_part, now_ms, name)
    self.slots, self.slot_count, self.free_slots = setmetatable({}, { __mode = "k" }), 0, {}
end

--- The game is about to simulate again from this time on.
--- @param from_ms integer
function Recorder:rollback(from_ms)
    self:call(C.ie_record_rollback, from_ms)
    for who, slot in pairs(self.slots) do
        if self.taken_ms[slot] >= from_ms then
            free_slot(self, who)
        end
    end
end

--- A moment to find again with `--at mark:TEXT`.
--- @param now_ms integer
--- @param text string
function Recorder:mark(now_ms, text)
    self:call(C.ie_record_mark, now_ms, text)
end

--- Ends the trace. Later steps go on unrecorded.
--- @return boolean whole
--- @return string? problem
function Recorder:finish()
    if self.handle then
        self:call(C.ie_recorder_finish)
        self.handle = nil
        self.options.sink:free()
    end
    return self.problem == nil, self.problem
end

return recorder
