// Package report prints findings for people, for programs and for GitHub Actions.
package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/audit"
	"github.com/waymark/waymark/schema/diag"
)

// Format is a way to print findings. Its pointer is a command-line flag.
type Format string

// The formats.
const (
	Text   Format = "text"
	JSON   Format = "json"
	GitHub Format = "github"
)

// Formats lists the names of the formats.
func Formats() []string { return []string{string(Text), string(JSON), string(GitHub)} }

func (f *Format) String() string { return string(*f) }

// Type names the flag's value in help.
func (*Format) Type() string { return "FORMAT" }

// Set picks a format by name.
func (f *Format) Set(name string) error {
	name = strings.ToLower(name)
	if !slices.Contains(Formats(), name) {
		return fmt.Errorf("want one of %s", strings.Join(Formats(), ", "))
	}
	*f = Format(name)
	return nil
}

// Plain returns diagnostics as findings that have no way and no mend.
func Plain(diags diag.List) []audit.Finding {
	findings := make([]audit.Finding, len(diags))
	for i, d := range diags {
		findings[i].Diagnostic = d
	}
	return findings
}

// Write prints diagnostics as findings.
func (f Format) Write(w io.Writer, diags diag.List) error { return f.WriteFindings(w, Plain(diags)) }

// WriteFindings prints the findings. Only JSON prints anything when there are none.
func (f Format) WriteFindings(w io.Writer, findings []audit.Finding) error {
	if f == JSON {
		return writeJSON(w, findings)
	}
	line := diag.Diagnostic.String
	if f == GitHub {
		line = annotation
	}
	var out bytes.Buffer
	for _, d := range findings {
		fmt.Fprintln(&out, line(d.Full()))
	}
	_, err := out.WriteTo(w)
	return err
}

type finding struct {
	Rule     string        `json:"rule"`
	Severity diag.Severity `json:"severity"`
	Spec     string        `json:"spec"`
	Subject  string        `json:"subject"`
	Message  string        `json:"message"`
	File     string        `json:"file"`
	Line     int           `json:"line"`
	Col      int           `json:"col"`
	Way      []string      `json:"way,omitempty"`
	Mend     string        `json:"mend,omitempty"`
}

func writeJSON(w io.Writer, findings []audit.Finding) error {
	rows := make([]finding, len(findings))
	for i, d := range findings {
		rows[i] = finding{d.Rule, d.Severity, d.Spec, d.Subject, d.Full().Message, filepath.ToSlash(d.Pos.File), d.Pos.Line, d.Pos.Col, d.Way, d.Mend}
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(map[string][]finding{"findings": rows})
}

var (
	messageEscaper  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	propertyEscaper = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// annotation writes a finding as a workflow command.
func annotation(d diag.Diagnostic) string {
	place := "file=" + propertyEscaper.Replace(workspacePath(d.Pos.File))
	if d.Pos.Line > 0 {
		place += fmt.Sprintf(",line=%d", d.Pos.Line)
	}
	if d.Pos.Col > 0 {
		place += fmt.Sprintf(",col=%d", d.Pos.Col)
	}
	return fmt.Sprintf("::%s %s,title=%s::%s", d.Severity, place, propertyEscaper.Replace(d.Rule), messageEscaper.Replace(d.Message))
}

// workspacePath gives a file's path from the repository's root, which is where
// GitHub looks for it whatever the step's working directory.
func workspacePath(file string) string {
	if abs, err := filepath.Abs(file); err == nil {
		if rel, err := filepath.Rel(os.Getenv("GITHUB_WORKSPACE"), abs); err == nil && filepath.IsLocal(rel) {
			file = rel
		}
	}
	return filepath.ToSlash(file)
}
