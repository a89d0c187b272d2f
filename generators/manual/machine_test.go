package manual

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/waymark/waymark/generators/internal/fixture"
	"github.com/waymark/waymark/schema/model"
)

// withMachine returns the manual of a machine whose every text is the given one.
func withMachine(t *testing.T, text string) []byte {
	term := func(id string) model.Term { return model.Term{ID: id, Name: model.Text{text}} }
	no := model.Rule{Blocked: model.Text{text}}
	end := &model.Position{Term: term("end"), Final: true, Rules: make([]model.Rule, 3)}
	start := &model.Position{Term: term("no-past")}
	start.Rules = []model.Rule{no, {To: []model.Target{{Position: end, Via: []string{text}}, {Position: start}}}, no}
	s := fixture.Large(2)
	s.Machines = []*model.Machine{{
		Name: "m", Domains: []*model.Domain{{Term: term("d"), Start: start}},
		Positions: []*model.Position{start, end}, Slots: []*model.Term{new(term("a")), new(term("b")), new(term("c"))},
	}}
	return fixture.Run(t, Generate, s).Data
}

func TestAMachinesDiagramAndPairs(t *testing.T) {
	manual := string(withMachine(t, "T"))
	for _, want := range []string{
		"stateDiagram-v2\n  state \"T\" as p_noX2dXpast\n  [*] --> p_noX2dXpast : T\n",
		"  p_noX2dXpast --> p_end : T\n  p_noX2dXpast --> p_noX2dXpast : T\n  p_end --> [*]\n```",
		"| `no-past` (T) | `b` | open | `end` by T; or `no-past` |\n| `no-past` (T) | `a`, `c` | blocked | T |\n",
		"- Final, with every step blocked: `end` (T)\n",
	} {
		if !strings.Contains(manual, want) {
			t.Errorf("the manual lacks\n%s", want)
		}
	}
}

func TestAMachinesTextStaysText(t *testing.T) {
	const text = "direction LR\"\n```\n# <b>x</b> | *y* ; : %% {z} -->"
	tags := func(text string) string {
		var html bytes.Buffer
		if err := goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert(withMachine(t, text), &html); err != nil {
			t.Fatal(err)
		}
		return strings.Join(regexp.MustCompile(`<[^>]*>`).FindAllString(html.String(), -1), "")
	}
	if tags("plain") != tags(text) {
		t.Error("a user's text changed the structure of the manual")
	}
	const words, state = `(\w|#\d+;)+`, `(\w+|\[\*\])`
	statement := regexp.MustCompile(`^  (state "` + words + `" as \w+|` + state + ` --> ` + state + `( : ` + words + `)?)$`)
	diagram := regexp.MustCompile("(?s)stateDiagram-v2\n(.*?)\n```\n").FindSubmatch(withMachine(t, text))[1]
	for line := range strings.SplitSeq(string(diagram), "\n") {
		if !statement.MatchString(line) {
			t.Errorf("unexpected statement %q", line)
		}
	}
}
