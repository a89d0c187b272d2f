package main

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/waymark/waymark/cmd/maked/internal/corpus"
	"github.com/waymark/waymark/generated/maked"
	"github.com/waymark/waymark/runtime/machine"
	"github.com/waymark/waymark/runtime/waymark"
)

func mustParseMapping(t *testing.T) mapping {
	m, err := parseMapping(defaultMapping, maked.LoopTable())
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestTheFirstMatchingRuleFires(t *testing.T) {
	m := mustParseMapping(t)
	for _, c := range []struct{ title, text, slot string }{
		{"A SURVEY", "", "hold"},
		{"A survey", "It OUTPERFORMS the rest.", "feedback"},
		{"", "a new\r\n  method", "act"},
		{"new", "method", "antecedent"},
		{"ＳＯＴＡ", "", "feedback"},
		{"一个数据集", "", "occasion"},
	} {
		if got := m.read(corpus.Document{Title: c.title, Text: c.text}, "en"); *got.Slot != c.slot {
			t.Errorf("%q, %q drives %s, want %s", c.title, c.text, *got.Slot, c.slot)
		}
	}
}

type shelf []corpus.Document

func (s shelf) Documents(context.Context) ([]corpus.Document, error) { return s, nil }

// fullDisk is a loop that has room for only so many steps.
type fullDisk struct {
	loop
	room    int
	sources []string
}

func (*fullDisk) Status(context.Context, int64) (machine.Status, error) {
	return machine.Status{SessionID: 7}, nil
}

func (l *fullDisk) Step(_ context.Context, req machine.StepRequest) (machine.Step, error) {
	if len(l.sources) == l.room {
		return machine.Step{}, errors.New("the disk is full")
	}
	l.sources = append(l.sources, req.Source)
	return machine.Step{Outcome: machine.Blocked}, nil
}

func TestAnInterruptedDriveSaysHowToGoOn(t *testing.T) {
	disk := &fullDisk{room: 2}
	s := service{disk, mustParseMapping(t), shelf{{ID: "a"}, {ID: "b"}, {ID: "c"}, {ID: "d"}}}
	_, err := s.ResearchDrive(t.Context(), maked.ResearchDriveArgs{Limit: 10})
	const want = `stopped at "c". Steps recorded before it, which run 7 keeps: 2. To go on, drive again with after set to "b".`
	if !errors.Is(err, waymark.Internal) || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "disk") {
		t.Fatalf("got %v", err)
	}
	disk.room = 10
	_, err = s.ResearchDrive(t.Context(), maked.ResearchDriveArgs{Limit: 10, After: new("b")})
	if want := []string{"research:a", "research:b", "research:c", "research:d"}; err != nil || !slices.Equal(disk.sources, want) {
		t.Errorf("going on gave %v and the steps %v, want %v", err, disk.sources, want)
	}
}
