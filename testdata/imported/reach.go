package imported

import (
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/model"
)

// Reach counts the specs to which moves that pass a test lead from the entries.
func Reach(s *model.Surface, counts func(from *model.Spec, m *model.Move) bool) int {
	queue := Entries(s)
	seen := map[*model.Spec]bool{}
	for _, entry := range queue {
		seen[entry] = true
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, m := range queue[0].Moves {
			if !seen[m.To] && counts(queue[0], m) {
				seen[m.To], queue = true, append(queue, m.To)
			}
		}
	}
	return len(seen)
}

// Entries returns the specs at which an agent may begin.
func Entries(s *model.Surface) []*model.Spec {
	return slices.DeleteFunc(slices.Clone(s.Specs), func(spec *model.Spec) bool { return !spec.Entry })
}

// Meaningful is the rule of docs/inference.md: a move fills a required argument from the call or its
// answer, or the two paths are the same up to the end of their first segment.
func Meaningful(from *model.Spec, m *model.Move) bool {
	resource := func(s *model.Spec) string {
		return strings.TrimSuffix(strings.Split(s.Handler.(*model.Upstream).Path, "/")[1], ".json")
	}
	return resource(from) == resource(m.To) || slices.ContainsFunc(m.Args, func(b *model.Binding) bool {
		return b.Path != nil && m.To.Args.Field(b.Name).Required()
	})
}

// Complete also wants every parameter of the destination's path filled.
func Complete(from *model.Spec, m *model.Move) bool {
	return Meaningful(from, m) && !slices.ContainsFunc(m.To.Handler.(*model.Upstream).Params, func(p model.Param) bool {
		return p.In == "path" && slices.Contains(m.Needs, p.Arg)
	})
}
