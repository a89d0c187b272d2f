package main

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/waymark/waymark/generated/maked"
	"github.com/waymark/waymark/runtime/config"
	"github.com/waymark/waymark/runtime/machine"
)

// defaultVocabulary replaces no word, so the spec's stand.
//
//go:embed defaults/society.json
var defaultVocabulary []byte

// vocabulary is MAKED_SOCIETY: English words, by id.
type vocabulary struct {
	Format    *int              `json:"format"`
	Positions map[string]string `json:"positions"`
	Triggers  map[string]string `json:"triggers"`
}

// societyFile is the society's table as JSON, with its names open to change.
type societyFile struct {
	Format    int                `json:"format"`
	SteppedBy string             `json:"stepped_by"`
	Domains   []machine.Domain   `json:"domains"`
	Positions []machine.Position `json:"positions"`
	Slots     []machine.Slot     `json:"slots"`
	Rules     json.RawMessage    `json:"rules"`
}

// rewordSociety returns the declared society with a vocabulary's words.
func rewordSociety(data []byte) (*machine.Table, error) {
	words, err := config.Decode[vocabulary](data)
	if err := checkFormat(words.Format, err); err != nil {
		return nil, err
	}
	declared, err := maked.SocietyTable().MarshalJSON()
	if err != nil {
		return nil, err
	}
	var file societyFile
	if err := json.Unmarshal(declared, &file); err != nil {
		return nil, err
	}
	positions, triggers := map[string]machine.Text{}, map[string]machine.Text{}
	for _, p := range file.Positions {
		positions[string(p.ID)] = p.Name
	}
	for _, t := range file.Slots {
		triggers[string(t.ID)] = t.Name
	}
	if err := errors.Join(reword("positions", positions, words.Positions), reword("triggers", triggers, words.Triggers)); err != nil {
		return nil, err
	}
	reworded, err := json.Marshal(file)
	if err != nil {
		return nil, err
	}
	table, err := machine.ParseTable(reworded, []string{"en", "zh"})
	if err != nil {
		return nil, err
	}
	// Callers may fire a trigger by its word, so each word must lead back to its own.
	for _, t := range table.Slots() {
		if found, _ := table.FindSlot(t.Name["en"]); found.ID != t.ID {
			return nil, fmt.Errorf("triggers: %q would name both %s and another trigger", t.Name["en"], t.ID)
		}
	}
	return table, nil
}

// reword sets the English of the names whose ids, in any letter case, have a word.
func reword(key string, names map[string]machine.Text, words map[string]string) error {
	ids, done := slices.Sorted(maps.Keys(names)), map[string]bool{}
	for _, given := range slices.Sorted(maps.Keys(words)) {
		word := strings.TrimSpace(words[given])
		i := slices.IndexFunc(ids, func(id string) bool { return strings.EqualFold(id, strings.TrimSpace(given)) })
		switch {
		case i < 0:
			return fmt.Errorf("%s: the society has no %q; the ids are %s", key, given, strings.Join(ids, ", "))
		case done[ids[i]]:
			return fmt.Errorf("%s.%s is given twice", key, ids[i])
		case word == "" || strings.ContainsFunc(word, unicode.IsControl):
			return fmt.Errorf("%s.%s must be one line of visible text", key, given)
		}
		names[ids[i]]["en"], done[ids[i]] = word, true
	}
	return nil
}
