package markdown

import (
	"bytes"
	"html"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
)

func TestTextRendersAsItself(t *testing.T) {
	pieces := strings.Split("a,1,待, ,\n,_,__,*,`,```,\\,|,<b>,&amp;,[x](y),![,#,-,---,+,=,.,),~~,>,$,:", ",")
	parser := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough))
	check := func(source, before, want, after string) {
		var out bytes.Buffer
		if err := parser.Convert([]byte(source), &out); err != nil {
			t.Fatal(err)
		}
		inner, opened := strings.CutPrefix(out.String(), before)
		inner, closed := strings.CutSuffix(inner, after)
		if !opened || !closed || strings.Contains(inner, "<") || html.UnescapeString(inner) != want {
			t.Fatalf("%q renders as %q, want the text %q", source, out.String(), want)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var s string
		for range 1 + random.IntN(5) {
			s += pieces[random.IntN(len(pieces))]
		}
		if words := strings.Join(strings.Fields(s), " "); words != "" {
			check(Text(s), "<p>", words, "</p>\n")
			check("x "+Code(s), "<p>x <code>", strings.ReplaceAll(s, "\n", " "), "</code></p>\n")
			check("| "+Text(s)+" |\n|---|", "<table>\n<thead>\n<tr>\n<th>", words, "</th>\n</tr>\n</thead>\n</table>\n")
		}
	}
}

func TestCellEscapesPipes(t *testing.T) {
	if got, want := Cell("a|b"), "`a\\|b`"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
