package importer

import (
	"strings"

	"github.com/waymark/waymark/schema/importer/internal/draft"
	"github.com/waymark/waymark/schema/importer/internal/ids"
	"github.com/waymark/waymark/schema/importer/internal/kinds"
	"github.com/waymark/waymark/schema/load"
	"github.com/waymark/waymark/schema/model"
)

// Doubt is a guess at what an operation does that a person should look at.
type Doubt = kinds.Doubt

// KindChange is a spec that this import gives another kind than the one before, or newly stages.
type KindChange struct {
	ID      string
	Was, Is model.SpecKind
	Staged  bool // it is staged, and was not
}

// earlier is what a folder holds before an import.
type earlier struct {
	ids.Folder
	decided map[string]model.SpecKind // the kinds that edits set, by id
}

func sortEarlier(declarations []load.Declaration) earlier {
	e := earlier{decided: map[string]model.SpecKind{}}
	for _, d := range declarations {
		e.Taken = append(e.Taken, d.OtherIDs...)
		switch {
		case d.Kind == "": // it only adds to a spec that is declared elsewhere
		case d.Edit:
			e.decided[d.ID] = d.Kind
		case strings.HasSuffix(d.File, Suffix) && d.Request != "":
			e.Imported = append(e.Imported, d)
		default:
			e.Taken = append(e.Taken, d.ID)
		}
	}
	return e
}

// kindChanges leaves out the specs whose kind an edit sets, since callers see no change in those.
func (e earlier) kindChanges(api *draft.API) []KindChange {
	before := map[string]load.Declaration{}
	for _, d := range e.Imported {
		before[d.ID] = d
	}
	var changes []KindChange
	for _, op := range api.Operations {
		was, existed := before[op.ID]
		if staged := op.Staged && !was.Staged; existed && e.decided[op.ID] == "" && (was.Kind != op.Kind || staged) {
			changes = append(changes, KindChange{ID: op.ID, Was: was.Kind, Is: op.Kind, Staged: staged})
		}
	}
	return changes
}
