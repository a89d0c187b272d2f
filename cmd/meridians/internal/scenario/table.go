package scenario

import (
	"encoding/json"
	"fmt"

	"github.com/waymark/waymark/generated/meridians"
	"github.com/waymark/waymark/runtime/machine"
)

// table reads the declared machine in the game's terms.
type table struct {
	*machine.Table
	generative map[meridians.Phase]bool // whether a step out of the phase needs the studio
}

func newTable(declared *machine.Table) (table, error) {
	t := table{declared, map[meridians.Phase]bool{}}
	for _, p := range declared.Positions() {
		var meta struct {
			NeedsStudio bool `json:"needsStudio"`
		}
		if len(p.Meta) > 0 {
			if err := json.Unmarshal(p.Meta, &meta); err != nil {
				return t, fmt.Errorf("the meta of the phase %s: %w", p.ID, err)
			}
		}
		t.generative[meridians.Phase(p.ID)] = meta.NeedsStudio
	}
	return t, nil
}

func (t table) start() meridians.Phase { return meridians.Phase(t.Domains()[0].Start) }

// next returns where a step leads, or refuses it for the table's reason. Where
// the table leaves a choice, the last round goes to a final phase and the others do not.
func (t table) next(g *game, step machine.SlotID) (meridians.Phase, error) {
	rule, _ := t.Rule(machine.PositionID(g.Phase), step)
	for _, to := range rule.To {
		if target, _ := t.Position(to); len(rule.To) == 1 || target.Final == (g.Round == g.Rounds) {
			return meridians.Phase(to), nil
		}
	}
	return "", meridians.ErrOutOfTurn.Errorf("Game %d is at %s, so it cannot %s. %s", g.ID, g.Phase, step, rule.Blocked.In("en"))
}
