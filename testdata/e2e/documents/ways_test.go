package documents

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/waymark/waymark/schema/model"
	"github.com/waymark/waymark/testdata/need"
	"github.com/waymark/waymark/testdata/offered"
)

// examined is a document that has ways in testdata/ways.
type examined struct {
	file  string
	floor int // the percentage of its ways that must be offered
}

var examinedDocuments = []examined{
	{file: "github.json", floor: 80},
	{file: "slack.json", floor: 80},
	{file: "prefect.json", floor: 80},
	{file: "box.json", floor: 70},
	{file: "openai.yaml", floor: 80},
}

func (e examined) name() string { return strings.TrimSuffix(e.file, filepath.Ext(e.file)) }

func (e examined) serve(t *testing.T) *api {
	return serveDocument(t, need.Shared(t, "openapi/"+e.file))
}

// way is a task of two calls, the second of which needs what the first's reply holds.
type way struct {
	line                int
	task, first, second string
	needs               []needed
	given               map[string]string // parameters of the first call, beside those of its example
}

// needed is a parameter of a way's second call, and the places that serve for it. The first is in the reply.
type needed struct {
	parameter string
	places    []string
}

func (e examined) ways(t *testing.T) (ways []way) {
	data, err := os.ReadFile("testdata/ways/" + e.name() + ".tsv")
	must(t, err)
	for i, line := range strings.Split(string(data), "\n") {
		cells := strings.Split(strings.TrimSpace(line), "\t")
		if cells[0] == "" || strings.HasPrefix(line, "#") {
			continue
		} else if len(cells) < 4 {
			t.Fatalf("line %d has %d cells, and needs at least 4", i+1, len(cells))
		}
		w := way{line: i + 1, task: cells[0], first: cells[1], second: cells[2], given: map[string]string{}}
		for _, cell := range cells[3:] {
			name, value, _ := strings.Cut(cell, "=")
			if arg, ok := strings.CutPrefix(name, "args."); ok {
				w.given[arg] = value
			} else {
				w.needs = append(w.needs, needed{name, strings.Split(strings.ReplaceAll(value, "$", ""), ",")})
			}
		}
		ways = append(ways, w)
	}
	return ways
}

// reply returns the mock's reply to a way's first call.
func (w way) reply(d document) reply {
	var places []string
	for _, n := range w.needs {
		places = append(places, n.places[0])
	}
	return d.reply(w.first, places...)
}

// TestLabels checks the ways against their documents alone. It names a faulty way only by its line.
func TestLabels(t *testing.T) {
	for _, e := range examinedDocuments {
		t.Run(e.name(), func(t *testing.T) {
			d := readDocument(t, need.Shared(t, "openapi/"+e.file))
			for _, w := range e.ways(t) {
				for _, n := range w.needs {
					if d.parameter(w.second, n.parameter) == nil {
						t.Errorf("line %d: the document has no such second call or parameter", w.line)
					}
					if offered.At(w.reply(d).body, n.places[0]) == nil {
						t.Errorf("line %d: the first call's reply has no such place", w.line)
					}
				}
			}
		})
	}
}

// TestWays logs the share of each document's ways whose second call the first's answer offers.
func TestWays(t *testing.T) {
	for _, e := range examinedDocuments {
		t.Run(e.name(), func(t *testing.T) {
			a, ways := e.serve(t), e.ways(t)
			hits, reasons := 0, map[string]int{}
			for _, w := range ways {
				reason, detail := a.miss(t, w)
				if reason == "" {
					hits++
					continue
				}
				reasons[reason]++
				t.Logf("%q: %s, then %s: %s %s", w.task, w.first, w.second, reason, detail)
			}
			t.Logf("%d of %d ways are offered (%d%%); misses: %v", hits, len(ways), hits*100/len(ways), reasons)
			if hits*100 < len(ways)*e.floor {
				t.Errorf("want at least %d%%", e.floor)
			}
		})
	}
}

// miss makes a way's first call, and returns why its answer does not offer the second, or "" if it does.
func (a *api) miss(t *testing.T, w way) (reason, detail string) {
	firsts, seconds := a.specs(w.first), a.specs(w.second)
	if firsts == nil || seconds == nil {
		return "not imported", ""
	}
	r, count, right, given := w.reply(a.document), 0, map[string][]string{}, object{}
	for _, n := range w.needs {
		for _, place := range n.places {
			right[n.parameter] = append(right[n.parameter], r.mark(place, &count)...)
		}
	}
	for name, value := range w.given {
		given[argument(firsts[0], name)] = value
	}
	answer, sent := a.call(t, firsts[0], given, r)
	if !answer.OK {
		return "the first call is refused", answer.Say
	}
	for _, n := range w.needs {
		for _, place := range n.places {
			if name, ok := strings.CutPrefix(place, "args."); ok {
				right[n.parameter] = append(right[n.parameter], fmt.Sprint(sent[argument(firsts[0], name)]))
			}
		}
	}
	reason, detail = absence(answer, w, right)
	for _, o := range answer.Offers {
		second := slices.IndexFunc(seconds, func(s *model.Spec) bool { return s.ID == o.Spec })
		if second < 0 {
			continue
		}
		wrong := slices.IndexFunc(w.needs, func(n needed) bool {
			return !overlap(o.Values[argument(seconds[second], n.parameter)], right[n.parameter])
		})
		if wrong < 0 {
			return "", ""
		}
		reason, detail = "named, but not bound to the place", fmt.Sprintf("(%s wants %s; it has %v)", w.needs[wrong].parameter, w.needs[wrong].places[0], o.Paths)
	}
	return reason, detail
}

// absence tells how near an answer comes to offering a call that it does not name.
func absence(answer offered.Answer, w way, right map[string][]string) (reason, detail string) {
	n, others := w.needs[0], 0
	for _, o := range answer.Offers {
		for _, values := range o.Values {
			if overlap(values, right[n.parameter]) {
				others++
				break
			}
		}
	}
	if others == 0 {
		return "the place is bound to nothing", "($" + n.places[0] + ")"
	}
	return "only other calls take the place", fmt.Sprintf("($%s: %d offers, and %d calls of the answer are cut)", n.places[0], others, answer.More)
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(s string) bool { return slices.Contains(b, s) })
}
