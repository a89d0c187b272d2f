// Package talk holds the two conversations of the context benchmark, and counts their bytes.
// No model runs: an agent follows a fixed play for each task of package forge.
package talk

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"example.com/bench/forge"
)

// Purpose is what some bytes of a conversation are for.
type Purpose string

// The purposes. A search or a description counts with the request for it.
const (
	ToolList     Purpose = "tool list"
	instructions Purpose = "instructions"
	searches     Purpose = "searches"
	descriptions Purpose = "descriptions"
	requests     Purpose = "requests"
	results      Purpose = "results"
	envelopes    Purpose = "the rest of answers"
)

// Purposes lists every Purpose.
var Purposes = []Purpose{ToolList, instructions, searches, descriptions, requests, results, envelopes}

// Opening is the Task of what is read before the first task.
const Opening = -1

// Entry is some bytes that an agent sent or read.
type Entry struct {
	Task    int // an index of forge.Tasks, or Opening
	Purpose Purpose
	Bytes   int
	text    string // for the transcript
}

// Bill is all of one conversation.
type Bill []Entry

// Sum adds up the bytes of the entries that pass a test.
func (b Bill) Sum(test func(Entry) bool) (sum int) {
	for _, e := range b {
		if test(e) {
			sum += e.Bytes
		}
	}
	return sum
}

// Transcript shows the conversation, less the tasks that are set aside.
func (b Bill) Transcript() string {
	return slices.DeleteFunc(slices.Clone(b), func(e Entry) bool { return e.Task != Opening && forge.SetAside(e.Task) }).show()
}

func (b Bill) show() string {
	var text strings.Builder
	for _, e := range b {
		fmt.Fprintf(&text, "%d, %s, %d bytes: %.4000s\n", e.Task, e.Purpose, e.Bytes, e.text)
	}
	return text.String()
}

// conversation is what both agents keep. After the first error, an agent sends nothing more.
type conversation struct {
	task int
	bill Bill
	err  error
}

func (c *conversation) count(purpose Purpose, text string) {
	c.bill = append(c.bill, Entry{c.task, purpose, len(text), text})
}

func (c *conversation) fail(format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf(format, args...)
	}
}

// hold does every task in turn, and checks it.
func (c *conversation) hold(server *forge.Server, do func(play) []string) (Bill, error) {
	for i, t := range forge.Tasks {
		c.task = i
		if facts := do(plays[t.Name]); c.err == nil {
			c.err = t.Check(server, facts)
		}
		if c.err != nil {
			return nil, fmt.Errorf("task %d, %s: %w\nThe conversation ended with:\n%s", i, t.Name, c.err, c.bill[max(0, len(c.bill)-6):].show())
		}
	}
	return c.bill, nil
}

// object is a JSON object, such as the arguments of a call.
type object = map[string]any

// compact writes JSON as a model would, with no spaces and no escapes for HTML.
func compact(value any) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // every value here is made of JSON's own types
	return strings.TrimSpace(text.String())
}
