// A sample of every kind of type. Each #Case definition becomes a spec that
// takes it as its arguments and answers with them.
package validators

import (
	"list"
	"math"
	"strings"
	"struct"
	"time"
)

#State: "open" | "closed" | "待办" | "+"
#Level: *1 | int & >=1 & <=5
#ID:    int & >0
#Note:  string & strings.MaxRunes(3) | null
#Tags: [...#State] & list.MaxItems(2)
#Counts: [string]: uint8
#Stamp: time.Time
#Ratio: float & >=0 & <1
#Options: {depth: *2 | int, verbose: *false | bool}
#Base: {id: #ID, state: *"open" | #State}
#Comment: {text: string, replies: [...#Comment], quoted?: #Comment}
#Chain: {n: int8, next: *null | #Chain}
#Person: {name: string, employer?: #Company}
#Company: {owner: #Person}
#Circle: {kind: "circle", radius: number & >0}
#Square: {kind: "square", side: *1 | int & >0}
#Shape: #Circle | #Square
#Expr: {op: "lit", value: int} | {op: "not", of: #Expr} | {op: "all", of: [...#Expr]}

#CaseInt: v:        int
#CaseIntBounds: v:  int & >-1.5 & <10 & !=3
#CaseIntLarge: v:   int & <=9007199254740993
#CaseUint32: v:     uint32
#CaseUint64: v:     uint64
#CaseMultiple: v:   int & math.MultipleOf(4) & math.MultipleOf(6)
#CaseIntOrZero: v:  *0 | int & >=2
#CaseIntEnum: v:    1 | 2 | *-3 | null
#CaseFloat: v:      float & >0 & <=1.5
#CaseFloatEnum: v:  0.5 | 2.5 | 3
#CaseFloatStep: v:  number & math.MultipleOf(0.1)
#CaseIntOrFloat: v: int & <0 | float & >1
#CaseBool: {v: bool, on: *true | bool, agreed: true}
#CaseLength: v:      strings.MinRunes(2) & strings.MaxRunes(3)
#CasePattern: v:     =~"^a" & !~"z$" & !="ab"
#CaseAffixes: v:     strings.HasPrefix("a") & strings.HasSuffix("z") & strings.Contains(".")
#CaseEmptyOrLong: v: *"" | strings.MinRunes(3)
#CaseEnum: {v: #State, w?: #State | null, x: #State & !="+"}
#CaseListed: v: or(["a", "ab"])
#CaseTime: {v: time.Time, w?: #Stamp | null}
#CaseTimeOrEmpty: v: *"" | time.Time
#CaseDate: v:        time.Format("2006-01-02")
#CaseNamed: {level: #Level, note: #Note, ratio?: #Ratio, big?: #ID & >5}
#CaseNamedGroups: {tags: #Tags, counts?: #Counts, more: *null | #Tags}
#CaseStates: {a?: int, b?: int | null, c: int | null, d: *null | int, e?: *1 | int, f: *2 | int | null}
#CaseNames: {"user-name": string, user_name?: string, type?: bool, "func"?: int}
#CaseAny: {v: _, w?: _, x: *1 | _}
#CaseList: v: [...int & >0]
#CaseListOfNullable: v: [...string | null] | null
#CaseNonEmpty: v: [#ID, ...#ID]
#CaseListDefault: {v: *[] | [...string], w: *["open"] | [...#State]}
#CaseUnique: v: [...int & >=0 & <=2] & list.UniqueItems()
#CaseUniqueStructs: v: [...{a: bool, b?: bool}] & list.UniqueItems()
#CaseUniqueDefaults: v: [...{a: *true | bool}] & list.UniqueItems()
#CaseMatrix: v: [...[...bool] & list.MaxItems(1)] & list.MinItems(1)
#CaseMap: v: {[=~"^a"]: int | null} & struct.MaxFields(2)
#CaseMapOfStructs: v: *{} | {[#State]: #Options}
#CaseMapNonEmpty: v: {[string]: [...int]} & struct.MinFields(1)
#CaseFreeMap: v: {...}
#CaseOpen: v: {id: #ID, ...}
#CaseOpenArgs: {id?: #ID, ...}
#CaseRest: v: {id: int, [=~"^a"]: bool}
#CaseEmptyStruct: v: {}
#CaseEmbedded: {#Base, title: string}
#CaseNarrowed: v: #Base & {id: <5}
#CaseStructDefault: v: *{depth: 2, verbose: false} | #Options
#CaseRecursive: v: #Comment
#CaseChain: v:     #Chain
#CaseMutual: v:    #Person
#CaseUnion: v:     #Shape
#CaseUnions: {v: *null | #Shape, w?: #Circle | #Square | null, all: [...#Shape]}
#CaseSharedFields: v: {#Shape, id: #ID}
#CaseExpr: v: #Expr
