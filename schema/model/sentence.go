package model

// Sentence holds one message per language, in the order of [Surface.Languages].
// It is nil where the spec gives none.
type Sentence []Message

// Message is a parsed and type-checked ICU message.
type Message struct {
	Source string // as written
	Parts  []Part
}

// PartKind is what a part of a message prints.
type PartKind string

// The parts of a message. An absent or null value prints nothing, counts as 0
// and selects "other".
const (
	PartText    PartKind = "text"
	PartValue   PartKind = "value"         // {path}: a scalar, or a list of scalars
	PartNumber  PartKind = "number"        // {path, number}: an Int or Float, grouped as the language does
	PartDate    PartKind = "date"          // {path, date}: a Time's day
	PartPlural  PartKind = "plural"        // over an Int, a Float or the length of a list
	PartOrdinal PartKind = "selectordinal" // over an Int
	PartSelect  PartKind = "select"        // over a String or a Bool
	PartCount   PartKind = "#"             // the number of the nearest plural, less its offset
)

// Part is a piece of a message.
type Part struct {
	Kind   PartKind
	Text   string // PartText
	Path   *Path  // all but PartText and PartCount
	Offset int    // PartPlural
	Cases  []Case // plural, ordinal and select: "=n" cases first, "other" last
}

// Case is one branch of a plural or a select.
type Case struct {
	Key   string // "=n", a CLDR category or a select's value
	Parts []Part
}
