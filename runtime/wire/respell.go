package wire

import (
	"iter"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/waymark/waymark/runtime/internal/jsontree"
)

// Respell returns what encode writes, with each time and each float spelt as it
// is in sent, the arguments that encode's value was read from. A Go value keeps
// neither the zeros of 03.000Z or 1.50, nor the digits past those of a float64.
// An integer keeps its plain form. It returns nil if no spelling differs, or if encode fails.
func Respell(sent *jsontree.Node, encode func(*Encoder)) []byte {
	if !isSpeltOtherwise(*sent) {
		return nil
	}
	data, err := Marshal(func(e *Encoder) {
		e.markFloats = true
		encode(e)
	})
	if err != nil {
		return nil
	}
	plain, err := jsontree.Scan(jsontree.View(data), maxNesting)
	if err != nil {
		return nil
	}
	e := Encoder{buf: make([]byte, 0, len(data))}
	e.respell(plain, *sent)
	return e.buf
}

// floatMark ends a whole float that Respell has encoded, to tell it from an integer. It does not change the value.
const floatMark = "E-0"

// markFloat marks the float that buf ends with, unless it is written with a point or an exponent.
func markFloat(buf []byte, f float64) []byte {
	if f == math.Trunc(f) && math.Abs(f) < 1e21 {
		return append(buf, floatMark...)
	}
	return buf
}

// strictTime is RFC 3339. Go reads a little more, such as an hour of one digit, which an API may not.
var strictTime = regexp.MustCompile(`^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$`)

// plainTime returns a time as [Encoder.Time] writes it, and any other text as it is.
func plainTime(text string) string {
	if len(text) > 10 && text[10] == 'T' && strictTime.MatchString(text) {
		if t, err := time.Parse(time.RFC3339Nano, text); err == nil {
			return t.Format(time.RFC3339Nano)
		}
	}
	return text
}

// unwrapped returns the number, list or object that a string holds, and any other value as it is.
func unwrapped(n jsontree.Node) jsontree.Node {
	if text := strings.TrimSpace(n.Text); n.Kind == jsontree.String && text != "" && strings.IndexByte("[{-0123456789", text[0]) >= 0 {
		if inner, err := jsontree.Scan(text, jsontree.MaxDepth); err == nil {
			return inner
		}
	}
	return n
}

// isSpeltOtherwise reports whether a value holds a time or a number that an encoder would write in another way.
func isSpeltOtherwise(n jsontree.Node) bool {
	switch n = unwrapped(n); n.Kind {
	case jsontree.String:
		return plainTime(n.Text) != n.Text
	case jsontree.Number:
		f, _ := strconv.ParseFloat(n.Text, 64) // a JSON number fails only by overflow
		var room [32]byte
		return string(appendFloat(room[:0], f)) != n.Text
	}
	for _, item := range n.All() {
		if isSpeltOtherwise(item) {
			return true
		}
	}
	return false
}

// respell writes plain, with the spellings of sent, which is null where the caller gave nothing.
func (e *Encoder) respell(plain, sent jsontree.Node) {
	if plain.Kind != jsontree.String {
		sent = unwrapped(sent)
	}
	switch {
	case plain.Kind == jsontree.Object:
		e.respellMembers(plain, sent)
	case plain.Kind == jsontree.List:
		next, stop := iter.Pull2(sent.All())
		defer stop()
		e.BeginList()
		for _, item := range plain.All() {
			_, given, _ := next()
			e.respell(item, given)
		}
		e.EndList()
	case plain.Kind == jsontree.Number && sent.Kind == jsontree.Number && strings.ContainsAny(plain.Text, ".eE"):
		e.Literal(sent.Text)
	case plain.Kind == jsontree.Number:
		e.Literal(strings.TrimSuffix(plain.Text, floatMark))
	case plain.Kind == jsontree.String && plainTime(sent.Str()) == plain.Text && sent.Kind == jsontree.String:
		e.String(sent.Text)
	default:
		e.buf = plain.Append(e.next())
	}
}

func (e *Encoder) respellMembers(plain, sent jsontree.Node) {
	keys := sent.Keys()
	e.BeginObject()
	for _, member := range plain.All() {
		given, _ := keys.Find(member.Key)
		e.Key(member.Key).respell(member, given)
	}
	e.EndObject()
}
