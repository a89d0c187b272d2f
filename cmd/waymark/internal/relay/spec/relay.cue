package relay

surface: {
	name: "relay"
	languages: ["en", "zh"]
	summary: {en: "Two runners and a door.", zh: "两名跑者和一扇门。"}
	toolPrefix: ""
	files: RELAY_TRACK: {en: "The track's table.", zh: "赛道的状态表。"}
}

machines: track: {
	file: "RELAY_TRACK"
	domains: [
		{id: "red", name: {en: "Red", zh: "红队"}, start: "line", meta: lane: 1},
		{id: "blue", name: {en: "Blue", zh: "蓝队"}, start: "bend"},
	]
	slots: [
		{id: "rest", name: {en: "Take a Rest", zh: "休息"}},
		{id: "run", name: {en: "Run", zh: "跑"}},
		{id: "jog", name: {en: "Jog", zh: "慢跑"}},
	]
	positions: {
		line: name: {en: "Line", zh: "起跑线"}
		bend: name: {en: "Bend", zh: "弯道"}
		fork: name: {en: "Fork", zh: "岔路"}
		home: {name: {en: "Home Straight", zh: "终点"}, final: true}
	}
	rules: {
		line: rest: to: "line"
		line: run: to: ["bend"]
		bend: run: to: ["fork"]
		bend: jog: {to: ["line"], via: line: ["tired", "bored"]}
		fork: rest: blocked: {en: "Not | here.", zh: "这里不能停。"}
		fork: run: to: ["home", "line", "fork"]
	}
	otherwise: blocked: {en: "No way.", zh: "行不通。"}
}

machines: door: {
	name: {en: "The door", zh: "门"}
	start: "shut"
	positions: ["shut", "ajar"]
	triggers: ["push", "pull"]
	edges: {shut: push: "ajar", ajar: {pull: "shut", push: "ajar"}}
}

_reads: ["status", "options", "model", "sessions", "timeline", "export"]
_writes: ["step", "create", "switch", "rewind", "reset", "branch", "import"]

specs: [ID=string]: {summary: {en: "The verb \(ID).", zh: "动词 \(ID)。"}, entry: true}
for v in _reads {specs: (v): {kind: "query", machine: {name: "track", verb: v}}}
for v in _writes {specs: (v): {kind: "op", machine: {name: "track", verb: v}}}

specs: status: {
	result: lap: int
	nextMoves: [{query: "options"}]
}
specs: options: unlisted: ["session_id"]
specs: branch: nextMoves: [{query: "options"}]

specs: door: {kind: "query", machine: {name: "door", verb: "status"}}
specs: swing: {kind: "op", machine: {name: "door", verb: "fire"}, tool: {name: "door", given: "trigger"}}
