package waymark

import "encoding/json"

// Optional is a field that may be absent although its type takes null, which
// keeps absent, null and a value apart. Tag it omitzero for encoding/json.
type Optional[T any] struct {
	Value   T
	Present bool
}

// Some returns a field that is present.
func Some[T any](value T) Optional[T] { return Optional[T]{Value: value, Present: true} }

// IsZero reports whether the field is absent.
func (o Optional[T]) IsZero() bool { return !o.Present }

// MarshalJSON implements [json.Marshaler].
func (o Optional[T]) MarshalJSON() ([]byte, error) { return json.Marshal(o.Value) }

// UnmarshalJSON implements [json.Unmarshaler].
func (o *Optional[T]) UnmarshalJSON(data []byte) error {
	o.Present = true
	return json.Unmarshal(data, &o.Value)
}
