package audit

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/waymark/waymark/schema/diag"
)

const (
	baselineMagic     = "waymark baseline "
	baselineHeader    = baselineMagic + "1"
	ruleStaleBaseline = "stale-baseline"
)

// Baseline lists the gaps that a surface is known to have. Its file is a header
// line and then one JSON object a line, sorted.
type Baseline struct{ gaps map[key]known }

type known struct {
	Rule    string `json:"rule"`
	Spec    string `json:"spec,omitempty"`
	Subject string `json:"subject,omitempty"`
	Size    int    `json:"size,omitempty"`
	pos     diag.Pos
}

// NewBaseline records the unwaived gaps among findings, and leaves out all else.
func NewBaseline(findings []Finding) Baseline {
	b, ids := Baseline{gaps: map[key]known{}}, Rules()
	for _, f := range findings {
		if f.Waiver == nil && slices.Contains(ids, f.Rule) {
			b.gaps[keyOf(f)] = known{Rule: f.Rule, Spec: f.Spec, Subject: f.Subject, Size: f.Size}
		}
	}
	return b
}

// Len returns the number of gaps.
func (b Baseline) Len() int { return len(b.gaps) }

func (b Baseline) keys() []key { return slices.SortedFunc(maps.Keys(b.gaps), key.compare) }

// Encode returns the content of the baseline's file.
func (b Baseline) Encode() ([]byte, error) {
	out := bytes.NewBufferString(baselineHeader + "\n")
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for _, k := range b.keys() {
		if err := encoder.Encode(b.gaps[k]); err != nil {
			return nil, err
		}
	}
	return out.Bytes(), nil
}

// ParseBaseline reads the content of the named file.
func ParseBaseline(file string, data []byte) (Baseline, error) {
	b := Baseline{gaps: map[key]known{}}
	pos, begun := diag.Pos{File: file}, false
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(data))
	if err != nil {
		return Baseline{}, fmt.Errorf("%s is not a baseline: %w", file, err)
	}
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)) {
		pos.Line++
		switch line = strings.TrimSpace(line); {
		case line == "":
		case begun:
			entry := known{pos: pos}
			if err := json.Unmarshal([]byte(line), &entry); err != nil || entry.Rule == "" {
				return Baseline{}, fmt.Errorf(`%s: want one gap, such as {"rule":"isolated","spec":"ping"}`, pos)
			}
			b.gaps[key{entry.Rule, entry.Spec, entry.Subject}] = entry
		case strings.EqualFold(line, baselineHeader):
			begun = true
		case strings.HasPrefix(line, baselineMagic):
			return Baseline{}, fmt.Errorf("%s: this waymark reads %q, not %.40q; upgrade it", pos, baselineHeader, line)
		default:
			return Baseline{}, fmt.Errorf("%s is not a baseline: it does not start with %q", file, baselineHeader)
		}
	}
	if !begun {
		return Baseline{}, fmt.Errorf("%s is not a baseline: it is empty", file)
	}
	return b, nil
}

// Apply returns the findings that b does not excuse, a warning for each of its
// entries that matches nothing, and b less those entries and with its sizes lowered.
func (b Baseline) Apply(findings []Finding) (fresh, stale []Finding, tightened Baseline) {
	tightened = Baseline{gaps: map[key]known{}}
	ids := Rules()
	for _, f := range findings {
		entry, listed := b.gaps[keyOf(f)]
		if !listed || !slices.Contains(ids, f.Rule) {
			fresh = append(fresh, f)
			continue
		}
		if f.Size > entry.Size {
			f.Message += fmt.Sprintf(" (the baseline allows %d)", entry.Size)
			fresh = append(fresh, f)
		}
		entry.Size = min(entry.Size, f.Size)
		tightened.gaps[keyOf(f)] = entry
	}
	for _, k := range b.keys() {
		if _, kept := tightened.gaps[k]; !kept {
			f := gap(b.gaps[k].pos, k.spec, k.subject, fmt.Sprintf("%s is no longer a gap", k), "delete this line, or add --write-baseline")
			f.Rule, f.Severity = ruleStaleBaseline, diag.Warning
			stale = append(stale, f)
		}
	}
	return fresh, stale, tightened
}
