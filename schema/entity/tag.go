package entity

import (
	"github.com/waymark/waymark/schema/internal/typepath"
	"github.com/waymark/waymark/schema/model"
)

// TagInResult returns the steps from the result to the field that tells which entity a place's key is of, or nil if there is none.
func TagInResult(p *model.Place) []model.Step {
	if p.When == nil {
		return nil
	}
	steps, err := typepath.Parse(p.When.Path)
	if err != nil || steps[0].Name != string(model.RootResult) {
		return nil
	}
	return steps[1:]
}
