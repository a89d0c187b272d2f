package load

import (
	"slices"
	"strings"

	"cuelang.org/go/cue"

	"github.com/waymark/waymark/schema/diag"
	"github.com/waymark/waymark/schema/model"
)

// readRules reads a machine's rules or edges, and gives every pair one.
func (t *table) readRules(n node) {
	for _, p := range t.Positions {
		p.Rules = make([]model.Rule, len(t.Slots))
	}
	rows, readable := t.members(n)
	doubtful := map[*model.Position]bool{} // a misspelt slot may be the one that is missing
	for _, row := range rows {
		from := t.positionAt(row.name, row.pos)
		cells, ok := t.members(row)
		readable, doubtful[from] = readable && from != nil, !ok
		for _, cell := range cells {
			rule := t.rule(cell)
			slot, known := t.slotAt[cell.name]
			if t.slots.lacks(cell.name) {
				t.diags.Errorf(cell.pos, ruleUnknownSlot, "%s has no %s %q%s", t.Name, t.slotWord(), cell.name, t.slots.suggest(cell.name))
				doubtful[from] = true
			}
			if from == nil || !known {
				continue
			}
			if from.Final && len(rule.To) > 0 {
				t.diags.Errorf(cell.pos, ruleBadRule, "%s is final, so nothing leads out of it", from.ID)
			}
			from.Rules[slot] = rule
		}
	}
	otherwise := t.text(t.object(t.source.get("otherwise"), t.grammar.shape("#Otherwise")).get("blocked"))
	total := t.ByTriggers || t.source.has("otherwise") || t.source.misspelt("otherwise") || !readable
	for _, p := range t.Positions {
		if missing := t.fillRules(p, otherwise); len(missing) > 0 && !total && !p.Final && !doubtful[p] {
			t.diags.Errorf(p.Pos, ruleMissingRule, "%s has no rule for %s; give each a to or a blocked, or give %s an otherwise",
				p.ID, strings.Join(missing, ", "), t.Name)
		}
	}
}

// fillRules blocks the slots that have no rule at p, and returns them.
func (t *table) fillRules(p *model.Position, otherwise model.Text) (missing []string) {
	for i := range p.Rules {
		if rule := &p.Rules[i]; rule.Pos == (diag.Pos{}) {
			rule.Pos, missing = p.Pos, append(missing, t.Slots[i].ID)
			if !p.Final {
				rule.Blocked = otherwise
			}
		}
	}
	return missing
}

func (t *table) slotWord() string {
	if t.ByTriggers {
		return "trigger"
	}
	return "slot"
}

func (t *table) rule(cell node) model.Rule {
	rule := model.Rule{Pos: cell.pos}
	if t.ByTriggers {
		if to := t.positionNamed(cell); to != nil {
			rule.To = []model.Target{{Position: to}}
		}
		return rule
	}
	o := t.object(cell, t.grammar.shape("#Rule"))
	if o.valid && o.has("to") == o.has("blocked") && !o.misspelt("to") && !o.misspelt("blocked") {
		t.diags.Errorf(cell.pos, ruleBadRule, "a rule has either to or blocked")
	}
	rule.Blocked = t.text(o.get("blocked"))
	first := len(t.diags)
	var ids []string
	add := func(id string, pos diag.Pos) {
		if to := t.positionAt(id, pos); to != nil {
			rule.To, ids = append(rule.To, model.Target{Position: to}), append(ids, id)
		}
	}
	switch to := o.get("to"); {
	case !to.exists():
	case to.kind() == cue.StringKind:
		id, _ := t.str(to, nil)
		add(id, to.pos)
	default:
		if t.distinct(to, nil, add); ids == nil && len(t.diags) == first && !t.positions.unknown {
			t.diags.Errorf(to.pos, ruleBadRule, "to needs a position; a rule that leads nowhere is blocked, with a reason")
		}
	}
	sound := len(t.diags) == first && !t.positions.unknown
	targets, _ := t.members(o.get("via"))
	for _, target := range targets {
		i := slices.Index(ids, target.name)
		if i < 0 && sound {
			t.diags.Errorf(target.pos, ruleBadRule, "via names %q, which is not in the rule's to%s", target.name, diag.DidYouMean(target.name, ids))
		}
		t.distinct(target, t.grammar.term("#Words"), func(trigger string, _ diag.Pos) {
			if i >= 0 {
				rule.To[i].Via = append(rule.To[i].Via, trigger)
			}
		})
	}
	return rule
}
