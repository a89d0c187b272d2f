package main

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/waymark/waymark/cmd/maked/internal/corpus"
	"github.com/waymark/waymark/generated/maked"
	"github.com/waymark/waymark/runtime/config"
	"github.com/waymark/waymark/runtime/fold"
	"github.com/waymark/waymark/runtime/machine"
)

//go:embed defaults/research.json
var defaultMapping []byte

// mappingFile is MAKED_RESEARCH.
type mappingFile struct {
	Format *int `json:"format"`
	Rules  []struct {
		Slot     string `json:"slot"`
		Keywords struct {
			En []string `json:"en"`
			Zh []string `json:"zh"`
		} `json:"keywords"`
	} `json:"rules"`
	Fallback string `json:"fallback"`
}

// mapping says which slot a document drives.
type mapping struct {
	rules    []keywordRule
	fallback *machine.Slot // nil skips the document
}

type keywordRule struct {
	slot     machine.Slot
	keywords []keyword
}

type keyword struct{ written, folded string }

// parseMapping reads a mapping, every slot of which must be one of table's.
func parseMapping(data []byte, table *machine.Table) (mapping, error) {
	file, err := config.Decode[mappingFile](data)
	if err := checkFormat(file.Format, err); err != nil {
		return mapping{}, err
	}
	var m mapping
	for i, given := range file.Rules {
		place := fmt.Sprintf("rules[%d]", i)
		var rule keywordRule
		if rule.slot, err = slotNamed(table, place+".slot", given.Slot); err != nil {
			return mapping{}, err
		}
		for _, word := range slices.Concat(given.Keywords.En, given.Keywords.Zh) {
			if fold.Text(word) == "" {
				return mapping{}, fmt.Errorf("%s has a blank keyword, which every document would match", place)
			}
			rule.keywords = append(rule.keywords, keyword{strings.TrimSpace(word), fold.Text(word)})
		}
		if rule.keywords == nil {
			return mapping{}, fmt.Errorf("%s needs a keyword, under keywords.en or keywords.zh", place)
		}
		m.rules = append(m.rules, rule)
	}
	if strings.TrimSpace(file.Fallback) == "" {
		return m, nil
	}
	fallback, err := slotNamed(table, "fallback", file.Fallback)
	m.fallback = &fallback
	return m, err
}

func slotNamed(table *machine.Table, place, name string) (machine.Slot, error) {
	if slot, ok := table.FindSlot(name); ok {
		return slot, nil
	}
	var ids []string
	for _, slot := range table.Slots() {
		ids = append(ids, string(slot.ID))
	}
	return machine.Slot{}, fmt.Errorf("%s: the running machine has no slot %q; its slots are %s", place, name, strings.Join(ids, ", "))
}

// read finds the first rule with a keyword in the document's title or text.
func (m mapping) read(doc corpus.Document, lang string) maked.Reading {
	reading := maked.Reading{Document: doc.ID, Title: doc.Title, Link: unlessEmpty(doc.Link), Fired: maked.ReadingFiredNone}
	fire := func(by maked.ReadingFired, slot machine.Slot) maked.Reading {
		reading.Fired, reading.Slot, reading.SlotName = by, new(string(slot.ID)), new(slot.Name.In(lang))
		return reading
	}
	// Folding leaves no line break, so no keyword spans the two.
	text := fold.Text(doc.Title) + "\n" + fold.Text(doc.Text)
	for i, rule := range m.rules {
		for _, word := range rule.keywords {
			if strings.Contains(text, word.folded) {
				reading.Rule, reading.Keyword = new(int64(i+1)), &word.written
				return fire(maked.ReadingFiredRule, rule.slot)
			}
		}
	}
	if m.fallback != nil {
		return fire(maked.ReadingFiredFallback, *m.fallback)
	}
	return reading
}

func unlessEmpty[S ~string](text S) *string {
	if text == "" {
		return nil
	}
	return new(string(text))
}
