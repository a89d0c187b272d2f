package mapview

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/waymark/waymark/generators/internal/fixture"
	"github.com/waymark/waymark/schema/model"
)

func BenchmarkGenerate(b *testing.B) { fixture.Benchmark(b, Generate) }

func TestAnEditChangesOneLine(t *testing.T) {
	s := fixture.Large(300)
	before := strings.Split(string(fixture.Run(t, Generate, s).Data), "\n")
	edited := s.Specs[150]
	edited.Summary, edited.Moves = model.Text{"Read another row."}, edited.Moves[1:]
	added := slices.DeleteFunc(strings.Split(string(fixture.Run(t, Generate, s).Data), "\n"), func(line string) bool { return slices.Contains(before, line) })
	if len(added) != 1 || !strings.HasPrefix(added[0], `{"id":"`+edited.ID) || len(added[0]) > 1000 {
		t.Errorf("the new lines are %.300q", added)
	}
}

func TestTextCannotEndTheData(t *testing.T) {
	s := fixture.Sink(t)
	s.Specs[0].Summary[0] = "</script><!-- {{script}} <body>"
	_, rest, _ := strings.Cut(string(fixture.Run(t, Generate, s).Data), `id="surface">`)
	text, _, _ := strings.Cut(rest, "<")
	var got struct{ Specs []struct{ Summary []string } }
	if err := json.Unmarshal([]byte(text), &got); err != nil || len(got.Specs) != len(s.Specs) || got.Specs[0].Summary[0] != s.Specs[0].Summary[0] {
		t.Errorf("read %v (%v)", got, err)
	}
}
