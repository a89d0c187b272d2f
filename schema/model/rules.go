package model

// Rules is a set of constraints on a value, which must meet all of them.
type Rules struct {
	Enum []JSON // the only values allowed, in source order; if it is set, no other field is
	Not  []JSON // values refused

	Min, Max   *Bound // for numbers
	MultipleOf JSON   // for numbers

	MinLen, MaxLen *int // they count a string's runes, a list's items or a map's entries

	Patterns    []string // RE2 expressions that a string must match
	NotPatterns []string // RE2 expressions that a string must not match
	Layout      string   // a Go time layout that a string must parse with

	Unique bool // no two items of a list are equal
}

// Bound is one end of a range. An Int's bounds are inclusive and fit an int64.
type Bound struct {
	Value     JSON
	Exclusive bool
}
