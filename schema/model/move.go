package model

import "github.com/waymark/waymark/schema/diag"

// Move is a call that an answer offers next.
type Move struct {
	Pos   diag.Pos
	To    *Spec
	When  Text
	Args  []*Binding    // bind and args merged, in the order of the destination's fields
	Needs []string      // required arguments left to the agent, dotted if nested
	Each  *Each         // nil when the move is offered once
	Only  [][]Condition // alternatives, each a set that must all hold; nil means always
}

// Binding gives one argument its value. Exactly one of Path, Literal and Fields is set.
type Binding struct {
	Name      string
	Path      *Path
	IfPresent bool // an absent Path leaves out the argument rather than the move
	Literal   JSON
	Fields    []*Binding // a nested struct, filled field by field
}

// Each repeats a move over the rows of a list, until it has been offered Max times.
type Each struct {
	Of  *Path // ends at a list, and has no All step
	Max int
}

// Condition is one leaf of a move's only pattern. The path must be present.
type Condition struct {
	Path  *Path   // has no All step
	Null  bool    // null matches
	Value bool    // a value other than null matches, if it meets Rules
	Rules []Rules // alternatives for the path's kind, as in [Type.Rules]; never Unique
}

// Root is where a path starts.
type Root string

// The roots of paths. RootPage stands for page.count, and has no steps.
const (
	RootArgs       Root = "args"
	RootResult     Root = "result"
	RootWorkingSet Root = "working_set"
	RootItem       Root = "item"
	RootPage       Root = "page"
)

// Path leads from a root to a value. It never enters free JSON or a struct's
// undeclared fields, and holds at most one All step.
type Path struct {
	Source string // as written
	Root   Root
	Steps  []Step
	Type   *Type // of the last step; with an All step, the value is a list of these
}

// StepKind is the way a path goes on.
type StepKind string

// The steps of a path.
const (
	StepField StepKind = "field" // of a struct, or of the variants of a union that have it, all with one shape
	StepKey   StepKind = "key"   // of a map
	StepIndex StepKind = "index" // [n]
	StepAll   StepKind = "all"   // [*]
)

// Step is one part of a path.
type Step struct {
	Kind  StepKind
	Name  string // StepField and StepKey
	Index int    // StepIndex
}
