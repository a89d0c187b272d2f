package entity

import "github.com/waymark/waymark/schema/model"

// Leading returns the first n of [Use.Calls], and whether there are more. It does not look at the rest.
func (u *Use) Leading(n int) (calls []*model.Spec, more bool) {
	for _, g := range u.Groups {
		for _, call := range g.Calls {
			if !u.lists(call) {
				continue
			}
			if len(calls) == n {
				return calls, true
			}
			calls = append(calls, call)
		}
	}
	return calls, false
}
