package mcpserver

import (
	"bytes"
	"encoding/json"
	"slices"
)

// liftArguments takes the arguments out of a tools/call that is valid JSON, and
// returns the message with {} in their place. To check a header, the SDK would decode
// them into Go values, and refuse a number such as 1e400 that is the spec's to judge.
func liftArguments(data []byte) (rest []byte, args json.RawMessage) {
	start, end := findMember(data, "params")
	from, to := findMember(data[start:end], "arguments")
	if from == to {
		return data, nil
	}
	from, to = start+from, start+to
	return slices.Concat(data[:from], []byte("{}"), data[to:]), data[from:to:to]
}

// findMember returns where the value of an object's member lies, or 0, 0 if it has
// none. Of two with one name it takes the last, as the SDK does.
func findMember(object []byte, name string) (from, to int) {
	decoder := json.NewDecoder(bytes.NewReader(object))
	if opening, _ := decoder.Token(); opening != json.Delim('{') {
		return 0, 0
	}
	for decoder.More() {
		var size valueSize
		key, err := decoder.Token()
		if err != nil || decoder.Decode(&size) != nil {
			return 0, 0
		}
		if key == name {
			to = int(decoder.InputOffset())
			from = to - int(size)
		}
	}
	return from, to
}

// valueSize decodes any JSON value as the length of its text.
type valueSize int

func (s *valueSize) UnmarshalJSON(text []byte) error {
	*s = valueSize(len(text))
	return nil
}
