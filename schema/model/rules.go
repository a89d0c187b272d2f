package model

// Rules are constraints that all hold together.
type Rules struct {
	Enum []JSON // the only values allowed, in source order; then nothing else is set
	Not  []JSON // values refused

	Min, Max   *Bound // numbers
	MultipleOf JSON   // numbers

	MinLen, MaxLen *int // a string's runes, a list's items or a map's entries

	Patterns    []string // RE2 expressions that a string must match
	NotPatterns []string // and those that it must not
	Layout      string   // a Go time layout that a string must parse with

	Unique bool // no two items of a list are equal
}

// Bound is one end of a range. An Int's bounds are inclusive and fit an int64.
type Bound struct {
	Value     JSON
	Exclusive bool
}
