package model

import "github.com/waymark/waymark/schema/diag"

// Machine is a table that says where each slot leads from each position. A
// machine of triggers has one domain, named after it, its triggers as slots and
// its edges as rules.
type Machine struct {
	Pos        diag.Pos
	Name       string
	File       string // the variable that may name a file to replace it
	ByTriggers bool
	Domains    []*Domain   // in the order of the ring
	Positions  []*Position // in source order
	Slots      []*Term     // in order of preference
}

// Term is a thing with an id and a name.
type Term struct {
	Pos  diag.Pos
	ID   string
	Name Text // the id, where the spec gives none
	Meta JSON
}

// Domain is a token on the table.
type Domain struct {
	Term
	Start *Position
}

// Position is a place where a domain can stand.
type Position struct {
	Term
	Final bool
	Rules []Rule // one for each slot, in their order
}

// Rule is what one slot does at one position. It is blocked when To is empty.
type Rule struct {
	Pos     diag.Pos // of the position, where the spec gives no rule
	To      []Target
	Blocked Text // the reason; nil where the runtime words it
}

// Target is a position that a rule leads to, and the triggers that lead there.
type Target struct {
	Position *Position
	Via      []string
}

// Outcome is what a step by a rule comes to when no target is chosen.
type Outcome string

// The outcomes of a step.
const (
	Moved   Outcome = "moved"
	Held    Outcome = "held"
	Same    Outcome = "same"
	Open    Outcome = "open"
	Blocked Outcome = "blocked"
)

// Outcome returns what the rule for the slot with that index does here.
func (p *Position) Outcome(slot int) Outcome {
	switch to := p.Rules[slot].To; {
	case len(to) == 0:
		return Blocked
	case len(to) > 1:
		return Open
	case len(to[0].Via) > 1:
		return Same
	case to[0].Position == p:
		return Held
	}
	return Moved
}
