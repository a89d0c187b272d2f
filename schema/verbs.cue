// The verbs of a machine: what a spec with a machine key takes, answers, says
// and offers. Ids travel with their names, which are in the call's language.

import (
	"strings"
	"time"
)

// One recorded step. Slot is null when no slot was asked for and all were blocked.
#MachineStep: {
	// Its place on the run's path, from 1.
	number: int
	// Its id within the run, which rewind and branch take.
	step_id:      int
	outcome:      "moved" | "held" | "same" | "open" | "blocked"
	outcome_name: string
	domain:       string
	domain_name:  string
	// The slot, or the trigger in a machine of triggers.
	slot:      string | null
	slot_name: string | null
	from:      string
	from_name: string
	// Where the domain stands now; null when the step is open or blocked.
	to:      string | null
	to_name: string | null
	// The target that the caller chose.
	target?: string
	// The targets that an open step leaves to choose from.
	candidates: [...string]
	candidate_names: [...string]
	// The rule's triggers that lead to where the step went.
	triggers: [...string]
	// Why it is blocked.
	why?: string
	// Whether it landed where no domain had stood on this path.
	new_ground: bool
	// What asked for the step: "table" (no slot given), "caller", or a handler's own word.
	source: string
	at:     time.Time
}

// What the last five steps add up to.
#MachineMeasures: {
	// How many steps these figures cover.
	window: int
	// How many of them found new ground.
	new_ground: int
	// How many different slots they used.
	slots: int
	// How many different domains they were taken for.
	domains: int
	// How many positions some domain has stood on along the whole path.
	visited:    int
	trend:      "fresh" | "finding" | "settling" | "stuck"
	trend_name: string
}

// A slot, or a trigger.
#MachineSlot: {slot: string, slot_name: string}

// Where a run stands.
#MachineStatus: {
	session_id:   int
	session_name: string
	// The domain whose turn it is.
	domain:        string
	domain_name:   string
	position:      string
	position_name: string
	// Whether every domain has reached a final position.
	finished: bool
	// How many steps lie on the path to the head.
	steps: int
	// Each domain's position.
	positions: [string]: string
	// The name of each domain's position, by the domain's id.
	position_names: [string]: string
	// The slots or triggers that are not blocked for the domain whose turn it is.
	available: [...#MachineSlot]
	last:     #MachineStep | null
	measures: #MachineMeasures
}

// What the domain whose turn it is can do.
#MachineOptions: {
	session_id:    int
	domain:        string
	domain_name:   string
	position:      string
	position_name: string
	depth:         int
	can_move: [...{slot: string, slot_name: string, outcome: "moved" | "held" | "same", to: string, to_name: string}]
	cannot_move: [...{slot: string, slot_name: string, why: string}]
	undecided: [...{slot: string, slot_name: string, candidates: [...string], candidate_names: [...string]}]
	// The other positions within depth steps of this one, nearest first.
	ahead: [...{position: string, position_name: string, steps_away: int}]
}

// A named run.
#MachineRun: {
	session_id: int
	name:       string
	active:     bool
	steps:      int
	// False when the run was recorded on a machine that the running one contradicts; it is kept as it is.
	fits:       bool
	problem?:   string
	created_at: time.Time
}

// A text by language.
#MachineNames: [string]: string

// The machine as data, in every language. It is also the format of the machine's file.
#MachineModel: {
	// The version of this format, 1.
	format: int
	// "slots" or "triggers". A machine of triggers has one domain, its triggers as slots, and its edges as rules.
	stepped_by: "slots" | "triggers"
	domains: [...{id: string, name: #MachineNames, start: string, meta?: _}]
	positions: [...{id: string, name: #MachineNames, final?: bool, meta?: _}]
	slots: [...{id: string, name: #MachineNames}]
	// One for every pair. A file may leave out outcome, which is derived, and pairs that otherwise or final covers.
	rules: [...{
		position: string
		slot:     string
		outcome:  "moved" | "held" | "same" | "open" | "blocked"
		to?: [...string]
		via?: [string]: [...string]
		blocked?: #MachineNames
	}]
	otherwise?: blocked: #MachineNames
}

_run: {
	// The run; the active one when absent.
	session_id?: int & >=1
}
_document: 32Mi // the budget of the verbs that answer with a whole file
_name: string & strings.MinRunes(1) & strings.MaxRunes(200)
_stepped: {
	#MachineStep
	session_id: int
	// The domain whose turn it is now, and where it stands.
	next_domain:        string
	next_domain_name:   string
	next_position:      string
	next_position_name: string
	finished:           bool
	// The slots or triggers that are not blocked for it.
	available: [...#MachineSlot]
}

verbs: {
	status: {kind: "query", args: _run, result: #MachineStatus}
	options: {
		kind: "query"
		args: {
			_run

			// How many steps to look ahead.
			depth: *3 | int & >=1 & <=8
		}
		result: #MachineOptions
	}
	step: {
		kind: "op"
		args: {
			_run

			// A slot's id or name. When absent the table chooses, or target answers the open step.
			slot?: _name
			// A position's id or name, where the slot has several targets.
			target?: _name
		}
		result: _stepped
	}
	fire: {kind: "op", args: {_run, trigger: _name}, result: {_stepped, trigger: string}}
	model: {kind: "query", maxAnswerBytes: _document, args: {}, result: #MachineModel}
	sessions: {kind: "query", args: {}, page: {of: #MachineRun, default: 50, max: 100}, result: active_session_id: int}
	// Oldest first, along the path to the head.
	timeline: {kind: "query", args: _run, page: {of: #MachineStep, default: 20, max: 100}, result: {session_id: int, steps: int}}
	// content is the document's text in either format; import takes it back.
	export: {kind: "query", maxAnswerBytes: _document, args: {_run, format: *"md" | "json"}, result: {session_id: int, name: string, format: "md" | "json", content: string}}
	// These make the run that they answer with the active one, except rewind and reset, which leave that alone.
	create: {kind: "op", args: name?: _name, result: #MachineStatus}
	switch: {kind: "action", args: session_id: int & >=1, result: #MachineStatus}
	rewind: {
		kind: "op"
		args: {
			_run

			// How many steps to go back; 1 unless step_id is given.
			steps?: int & >=1
			// Any step that the run has had, to undo a rewind too; 0 is the start.
			step_id?: int & >=0
		}
		result: #MachineStatus
	}
	reset: {kind: "op", args: _run, result: #MachineStatus}
	// A new run that starts with the path to step_id (the head when absent).
	branch: {kind: "op", args: {_run, name?: _name, step_id?: int & >=0}, result: #MachineStatus}
	// content is an export's JSON, as text or as an object.
	"import": {kind: "op", args: {content: _, name?: _name}, result: #MachineStatus}
}

// What each verb says unless its spec has a say. Other languages get the English.
_stands: {
	en: "{result.finished, select, true {It has finished} other {{result.domain_name} stands at {result.position_name}}}"
	zh: "{result.finished, select, true {已经走完} other {{result.domain_name}正处在「{result.position_name}」}}"
}
_after: {
	en: "{result.steps, plural, =0 {no step has been taken} one {one step has been taken} other {# steps have been taken}}"
	zh: "{result.steps, plural, =0 {还没有走过} other {已走 # 步}}"
}
_step: {
	en: "{result.outcome, select, " +
		"moved {{result.domain_name} moved from {result.from_name} to {result.to_name} by {result.slot_name}.} " +
		"held {{result.domain_name} stays at {result.from_name} after {result.slot_name}.} " +
		"same {{result.slot_name} takes {result.domain_name} to {result.to_name} by any of its triggers.} " +
		"open {From {result.from_name}, {result.slot_name} could lead to any of: {result.candidate_names}. Choose one as the target.} " +
		"other {{result.domain_name} cannot move from {result.from_name}. {result.why}}}" +
		"{result.finished, select, true { The run has finished.} other {}}"
	zh: "{result.outcome, select, " +
		"moved {{result.domain_name}经「{result.slot_name}」，从「{result.from_name}」迁到「{result.to_name}」。} " +
		"held {{result.domain_name}经「{result.slot_name}」，仍守在「{result.from_name}」。} " +
		"same {{result.domain_name}经「{result.slot_name}」，几条路同归「{result.to_name}」。} " +
		"open {从「{result.from_name}」经「{result.slot_name}」，去向未定：{result.candidate_names}。请用 target 选一个。} " +
		"other {{result.domain_name}在「{result.from_name}」此路不通。{result.why}}}" +
		"{result.finished, select, true {这一局到此走完。} other {}}"
}

say: {
	status: {
		en: "\(_stands.en); \(_after.en).{result.measures.trend, select, fresh {} other {" +
			" The last step was for {result.last.domain_name}: {result.last.outcome_name}.}}" +
			"{result.finished, select, true {} other {{result.measures.trend, select, " +
			"finding { The run is still finding new ground.} " +
			"settling { The run is settling: it moves, but over old ground.} " +
			"stuck { The run is stuck: nothing has moved lately.} other {}}}}"
		zh: "\(_stands.zh)，\(_after.zh)。{result.measures.trend, select, fresh {} other {" +
			"上一步是{result.last.domain_name}，结果为「{result.last.outcome_name}」。}}" +
			"{result.finished, select, true {} other {{result.measures.trend, select, " +
			"finding {眼下仍在开出新地。} settling {眼下虽有移动，走的却都是旧地。} stuck {最近几步都没有挪动。} other {}}}}"
	}
	options: {
		en: "{result.domain_name} stands at {result.position_name}. " +
			"{result.can_move, plural, =0 {No step has a settled outcome} other {It can take: {result.can_move[*].slot_name}}}" +
			"{result.undecided, plural, =0 {} other {; a target must be chosen for: {result.undecided[*].slot_name}}}" +
			"{result.cannot_move, plural, =0 {} one {; one is blocked} other {; # are blocked}}."
		zh: "{result.domain_name}正处在「{result.position_name}」。" +
			"{result.can_move, plural, =0 {没有去向确定的路} other {可以走：{result.can_move[*].slot_name}}}" +
			"{result.undecided, plural, =0 {} other {；去向待选的有：{result.undecided[*].slot_name}}}" +
			"{result.cannot_move, plural, =0 {} other {；另有 # 条路不通}}。"
	}
	step: _step
	fire: _step
	model: {
		en: "The table has {result.positions, plural, one {one position} other {# positions}} and {result.rules, plural, one {one rule} other {# rules}}."
		zh: "这张表共有 {result.positions, plural, other {#}} 个位置、{result.rules, plural, other {#}} 条规则。"
	}
	sessions: {
		en: "{page.count, plural, one {One run} other {# runs}}; run {result.active_session_id} is active."
		zh: "这里列出 {page.count} 局，当前是第 {result.active_session_id} 局。"
	}
	timeline: {
		en: "{result.steps, plural, =0 {Run {result.session_id} has no steps} other {Showing {page.count} of # in run {result.session_id}}}."
		zh: "{result.steps, plural, =0 {第 {result.session_id} 局还没有走过} other {第 {result.session_id} 局共 # 步，本页 {page.count} 步}}。"
	}
	export: {
		en: "Here is run {result.session_id}, {result.name}, as {result.format, select, md {Markdown} other {JSON}}."
		zh: "第 {result.session_id} 局「{result.name}」已导出为 {result.format, select, md {Markdown} other {JSON}}。"
	}
	for verb, done in {
		create: {en: "Started run {result.session_id}, {result.session_name}", zh: "新开了第 {result.session_id} 局「{result.session_name}」"}
		switch: {en: "Run {result.session_id}, {result.session_name}, is now active", zh: "已切到第 {result.session_id} 局「{result.session_name}」"}
		rewind: {en: "Rewound run {result.session_id}", zh: "第 {result.session_id} 局已回退"}
		reset: {en: "Run {result.session_id} is back at its start", zh: "第 {result.session_id} 局已回到起点"}
		branch: {en: "Branched into run {result.session_id}, {result.session_name}", zh: "已分出第 {result.session_id} 局「{result.session_name}」"}
		"import": {en: "Imported run {result.session_id}, {result.session_name}", zh: "已导入为第 {result.session_id} 局「{result.session_name}」"}
	} {
		(verb): {en: "\(done.en). \(_stands.en); \(_after.en).", zh: "\(done.zh)。\(_stands.zh)，\(_after.zh)。"}
	}
}

// The ready moves of the verbs, which come before a spec's own. Each is offered
// for every row of its list, and leads to the machine's step or fire spec.
_take: {en: "to take this step", zh: "想走这一步时"}
_fire: [{each: "result.available", bind: trigger: "item.slot", when: _take}]

offers: {
	slots: {
		options: [
			{each: "result.can_move", bind: slot: "item.slot", when: _take},
			{each: "result.undecided", bind: slot: "item.slot", when: {en: "to take this step and then choose where it leads", zh: "想走这一步、再选去向时"}},
		]
		step: [{each: "result.candidates", bind: {slot: "result.slot", target: "item"}, when: {en: "to choose this target", zh: "想选这个去向时"}}]
	}
	triggers: {
		options: [{each: "result.can_move", bind: trigger: "item.slot", when: _take}]
		status: _fire
		fire:   _fire
	}
}
