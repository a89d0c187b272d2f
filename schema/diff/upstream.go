package diff

import (
	"reflect"

	"github.com/waymark/waymark/schema/model"
)

// upstream compares the requests that answer a spec, which its clients never see.
func (c *comparison) upstream(was, is *model.Spec) {
	switch before, after := answeredBy(was.Upstream), answeredBy(is.Upstream); {
	case before != after:
		c.notef(Compatible, "upstream-changed", is.ID, "it was answered by %s, and is now by %s", before, after)
	case was.Upstream != nil && !sentAlike(*was.Upstream, *is.Upstream):
		c.notef(Compatible, "upstream-changed", is.ID, "%s is now sent or read in another way", after)
	}
}

func answeredBy(u *model.Upstream) string {
	if u == nil {
		return "the server itself"
	}
	return "the upstream request " + u.Method + " " + u.Path
}

// sentAlike leaves out the arguments that only one side has, which have rules of their own.
func sentAlike(was, is model.Upstream) bool {
	before := map[string]model.Param{}
	for _, p := range was.Params {
		before[p.Arg] = p
	}
	for _, p := range is.Params {
		if old, ok := before[p.Arg]; ok && old != p {
			return false
		}
	}
	if was.Encoding == "" || is.Encoding == "" {
		was.Encoding = is.Encoding
	}
	was.Route, was.Params = is.Route, is.Params
	return reflect.DeepEqual(was, is)
}
