package corpus

import (
	"bytes"
	"cmp"
	"errors"
	"path"
	"regexp"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"golang.org/x/net/html"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var (
	lineEnds    = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	frontMatter = regexp.MustCompile(`\A(?:---[ \t]*\n((?s:.*?\n)??)(?:---|\.\.\.)|\+\+\+[ \t]*\n((?s:.*?\n)??)\+\+\+)[ \t]*(?:\n|\z)`)
	titleKey    = regexp.MustCompile(`(?mi)^title[ \t]*[:=][ \t]*(.*)$`)
	heading     = regexp.MustCompile(`\A(?:#{1,6}[ \t]+(.+?)(?:[ \t]+#+)?|(.+)\n(?:=+|-+))[ \t]*(?:\n|\z)`)
)

// withoutBOM turns text with any byte order mark into UTF-8, and leaves other text as it is.
func withoutBOM(data []byte) ([]byte, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), data)
	return data, err
}

// parseDocument takes the title from the front matter, an opening heading or the file's name.
func parseDocument(name string, data []byte, markdown bool) (Document, error) {
	data, err := withoutBOM(data)
	if err != nil || !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		return Document{}, errors.New("it is not text in UTF-8, or in UTF-16 with a byte order mark; save it as UTF-8")
	}
	text, title := strings.TrimSpace(lineEnds.Replace(string(data))), ""
	if markdown {
		title, text = cutFrontMatter(text)
		if m := heading.FindStringSubmatch(text); m != nil && title == "" {
			title, text = m[1]+m[2], strings.TrimSpace(text[len(m[0]):])
		}
	}
	stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
	return Document{ID: name, Title: cmp.Or(oneLine(title), stem), Text: text}, nil
}

// cutFrontMatter leaves prose between two rules where it is: front matter has keys.
func cutFrontMatter(text string) (title, rest string) {
	m := frontMatter.FindStringSubmatch(text)
	if m == nil {
		return "", text
	}
	rest = strings.TrimSpace(text[len(m[0]):])
	var keys map[string]yaml.Node
	isYAML := text[0] == '-'
	if isYAML && yaml.Unmarshal([]byte(m[1]), &keys) == nil {
		return cmp.Or(keys["title"].Value, keys["Title"].Value), rest
	}
	// TOML, or YAML as people type it, with a bare colon in the title.
	if line := titleKey.FindStringSubmatch(m[1] + m[2]); line != nil {
		return strings.Trim(line[1], `"' `), rest
	}
	if isYAML {
		return "", text
	}
	return "", rest
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

var blockTag = regexp.MustCompile(`^(?:p|div|br|hr|li|dt|dd|tr|td|th|h[1-6]|pre|blockquote|section|article|figcaption|ul|ol|table)$`)

// htmlText returns what a reader of the markup would see, one block a line.
func htmlText(markup string) string {
	var lines []string
	var line strings.Builder
	hidden := false
	tokens := html.NewTokenizer(strings.NewReader(markup))
	for {
		kind := tokens.Next()
		if kind == html.TextToken {
			if !hidden {
				line.Write(tokens.Text())
			}
			continue
		}
		name, _ := tokens.TagName()
		hidden = kind == html.StartTagToken && (string(name) == "script" || string(name) == "style")
		if kind == html.ErrorToken {
			line.Write(tokens.Raw()) // a "<" that opened no tag after all, as in "a<b"
		}
		if kind == html.ErrorToken || blockTag.Match(name) {
			if text := oneLine(line.String()); text != "" {
				lines = append(lines, text)
			}
			line.Reset()
		}
		if kind == html.ErrorToken {
			return strings.Join(lines, "\n")
		}
	}
}
