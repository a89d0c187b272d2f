package importer

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/importer/internal/draft"
	"github.com/waymark/waymark/schema/importer/internal/ids"
	"github.com/waymark/waymark/schema/importer/internal/kinds"
	"github.com/waymark/waymark/schema/importer/internal/write"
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
	settings []string                      // those that the imported specs send
	decided  map[string]model.SpecKind     // the kinds that edits set, by id
	own      map[string][]load.Declaration // what the team's own files say of each id
}

func sortEarlier(declarations []load.Declaration) earlier {
	e := earlier{decided: map[string]model.SpecKind{}, own: map[string][]load.Declaration{}}
	for _, d := range declarations {
		if !strings.HasSuffix(d.File, Suffix) {
			e.own[d.ID] = append(e.own[d.ID], d)
		}
		e.Taken = append(e.Taken, d.OtherIDs...)
		switch {
		case d.Kind == "": // it only adds to a spec that is declared elsewhere
		case d.Edit:
			e.decided[d.ID] = d.Kind
		case strings.HasSuffix(d.File, Suffix) && d.Request != "":
			e.Imported, e.settings = append(e.Imported, d), append(e.settings, d.Settings...)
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
		if staged := op.Staged && !was.Staged; existed && !op.LeftOut && e.decided[op.ID] == "" && (was.Kind != op.Kind || staged) {
			changes = append(changes, KindChange{ID: op.ID, Was: was.Kind, Is: op.Kind, Staged: staged})
		}
	}
	return changes
}

// keepTools leaves each operation that had a tool in the folder its tool as it was, since clients call tools by name.
func (e earlier) keepTools(api *draft.API, generic bool) {
	before := map[string]load.Declaration{}
	for _, d := range e.Imported {
		before[d.ID] = d
	}
	wasGeneric := len(e.Imported) > maxTools
	for _, op := range api.Operations {
		was, existed := before[op.ID]
		entry, decided := e.ownSay(op.ID)
		switch wasEntry := *cmp.Or(entry, was.Entry, new(false)); {
		case !existed:
		case decided:
			expose(op, "")
		case was.Expose == model.ExposeTool, was.Expose == "" && wasEntry:
			if expose(op, ""); !*cmp.Or(entry, &op.Entry) {
				expose(op, model.ExposeTool)
			}
			if wasGeneric && generic {
				op.Unlisted = slices.DeleteFunc(slices.Clone(was.Unlisted), func(name string) bool {
					return op.Args.Field(name) == nil || op.Args.Field(name).Required()
				})
				op.Inferred["unlisted"] = true
			}
		}
	}
}

// ownSay returns the entry that the team's own files give a spec, or nil, and whether they settle its tool.
func (e earlier) ownSay(id string) (entry *bool, decided bool) {
	for _, d := range e.own[id] {
		entry, decided = cmp.Or(d.Entry, entry), decided || d.NamesTool || d.Expose != ""
	}
	return entry, decided
}

func expose(op *draft.Operation, how model.Expose) {
	op.Expose, op.Inferred["expose"] = how, false
}

var declaresEntities = regexp.MustCompile(`(?m)^entities:`)

// LacksEntities reports whether a folder holds an import that declares no entities.
func LacksEntities(dir string) bool {
	text, err := os.ReadFile(filepath.Join(dir, write.ServiceFile))
	return err == nil && !declaresEntities.Match(text)
}
