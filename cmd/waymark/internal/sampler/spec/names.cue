package sampler

import (
	"list"
	"time"
)

#Client: {name: string}
#Service: {client: #Client}
#Error: {code: int}

// A comment with */ and "quotes" and `ticks`.
// +build ignore
#Comment: {
	text: string
	replies: [...#Comment]
}

#Tags: [...string] & list.UniqueItems()
#Counts: [string]: int
#When:  time.Time
#Score: number & >=0

#Shape: {kind: "circle", size: number, color?: "red" | "blue"} |
	{kind: "square", size: number} |
	{kind: "dot"}

#Awkward: {
	sign?:        "+" | "#" | "#tag" | "-tag" | "tag" | "待办" | ""
	"user-name"?: string
	user_name?:   string
	type?:        string
	"func"?:      string
	"2fa"?:       bool
	service?:     #Service
	error?:       #Error
	comment?:     #Comment
	big?:         int
	due?:         string | null
	level?:       "low" | "high" | null
	tags?:        #Tags
	counts?:      #Counts
	grid?: [...[...int | null]]
	rows?: [...string] | null
	shapes?: [string]: #Shape | null
	when?:  #When
	score?: #Score
	free?:  _
	open?: {"名字": string, ...}
}

// echo answers with its arguments.
specs: echo: {
	kind:   "op"
	entry:  true
	args:   #Awkward
	result: #Awkward
	nextMoves: [{op: "echo", bind: big: "result.big"}]
}

specs: defaults: {
	kind:  "query"
	entry: true
	args: {
		loud:  *true | bool
		level: *"low" | "high"
		tries: *3 | int & >=1
		pace?: "slow" | "fast" | null
		rank?: "1" | "null" | null
		tags: *["a"] | [...string]
	}
	result: {loud: bool, level: string, tries: int, tags: [...string]} | null
	nextMoves: []
}

specs: numbers: {
	kind:  "query"
	entry: true
	result: [...number]
	nextMoves: []
}
