package audit

import (
	"strings"
	"testing"

	"github.com/waymark/waymark/schema/diag"
	"github.com/waymark/waymark/schema/model"
)

func TestIsolated(t *testing.T) {
	type edit func(s *model.Surface, start, lost *model.Spec)
	to := func(spec *model.Spec) []*model.Move { return []*model.Move{{To: spec}} }
	waive := func(w model.Waiver) edit {
		return func(s *model.Surface, _, _ *model.Spec) { s.Waivers = []model.Waiver{w} }
	}
	for name, c := range map[string]struct {
		edit  edit
		fires bool
	}{
		"no way in":      {func(_ *model.Surface, _, _ *model.Spec) {}, true},
		"move to itself": {func(_ *model.Surface, _, lost *model.Spec) { lost.Moves = to(lost) }, true},
		"planned source": {func(_ *model.Surface, start, lost *model.Spec) { start.Moves, start.Planned = to(lost), true }, true},
		"move":           {func(_ *model.Surface, start, lost *model.Spec) { start.Moves = to(lost) }, false},
		"error move":     {func(_ *model.Surface, start, lost *model.Spec) { start.Errors = []*model.Error{{Moves: to(lost)}} }, false},
		"entry":          {func(_ *model.Surface, _, lost *model.Spec) { lost.Entry = true }, false},
		"planned":        {func(_ *model.Surface, _, lost *model.Spec) { lost.Planned = true }, false},
		"routes only":    {func(_ *model.Surface, _, lost *model.Spec) { lost.Expose = model.ExposeHTTP }, false},

		"waived by id":           {waive(model.Waiver{Rule: "isolated", Spec: "lost"}), false},
		"waived for all":         {waive(model.Waiver{Rule: "isolated"}), false},
		"another spec waived":    {waive(model.Waiver{Rule: "isolated", Spec: "start"}), true},
		"another rule waived":    {waive(model.Waiver{Rule: "unreachable", Spec: "lost"}), true},
		"another subject waived": {waive(model.Waiver{Rule: "isolated", Subject: "x"}), true},
	} {
		t.Run(name, func(t *testing.T) {
			lost := &model.Spec{ID: "lost", Kind: model.Op, Pos: diag.Pos{File: "a.cue", Line: 7, Col: 8}}
			start := &model.Spec{ID: "start", Entry: true}
			s := &model.Surface{Specs: []*model.Spec{lost, start}}
			c.edit(s, start, lost)
			got := Check(s)
			if !c.fires {
				if len(got) > 0 {
					t.Fatalf("unexpected findings: %v", got)
				}
				return
			}
			if len(got) != 1 || !got.HasErrors() || got[0].Spec != "lost" || got[0].Pos != lost.Pos ||
				got[0].Rule != "isolated" || !strings.Contains(got[0].Message, `{op: "lost"`) {
				t.Fatalf("got %+v", got)
			}
		})
	}
}
