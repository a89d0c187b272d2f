package audit

import (
	"github.com/waymark/waymark/schema/diag"
	"github.com/waymark/waymark/schema/model"
)

type waiverKey struct{ rule, spec, subject string }

type waiverIndex map[waiverKey]*model.Waiver

func indexWaivers(waivers []model.Waiver) waiverIndex {
	index := make(waiverIndex, len(waivers))
	for i, w := range waivers {
		if key := (waiverKey{w.Rule, w.Spec, w.Subject}); index[key] == nil {
			index[key] = &waivers[i]
		}
	}
	return index
}

// match returns the narrowest waiver that excuses d, or nil.
func (index waiverIndex) match(d diag.Diagnostic) *model.Waiver {
	for _, spec := range []string{d.Spec, ""} {
		for _, subject := range []string{d.Subject, ""} {
			if w := index[waiverKey{d.Rule, spec, subject}]; w != nil {
				return w
			}
		}
	}
	return nil
}
