// Package charset turns the text of an HTTP reply into UTF-8.
package charset

import (
	"bytes"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

var (
	textual = regexp.MustCompile(`^$|^text/|json|[/+]xml|script|yaml|csv|urlencoded|sql`)
	// declaration finds the charset that an XML or an HTML document names at its start.
	declaration = regexp.MustCompile(`(?i)(?:^<\?xml[^>]*encoding|<meta[^>]*charset)\s*=\s*["']?([\w-]+)`)
)

// Decode returns a body as UTF-8 without a byte order mark. label is the charset
// that its Content-Type names, or "". A body that is not text, or whose charset
// is unknown, is returned as it is.
func Decode(body []byte, mediaType, label string) []byte {
	if rest, marked := bytes.CutPrefix(body, []byte("\ufeff")); marked && utf8.Valid(rest) {
		return rest
	}
	if mediaType != "application/json" && !textual.MatchString(mediaType) {
		return body
	}
	from := wide(body, strings.Contains(mediaType, "json") || strings.EqualFold(label, "utf-16"))
	if from == nil {
		from = named(body, mediaType, label)
	}
	if from == nil {
		return body
	}
	decoded, err := from.NewDecoder().Bytes(body)
	if err != nil {
		return body
	}
	return decoded
}

// wide recognises UTF-16 and UTF-32 by a byte order mark. With startsInASCII it
// also does by the zero bytes of the first character.
func wide(body []byte, startsInASCII bool) encoding.Encoding {
	start := string(body[:min(len(body), 4)])
	switch {
	case start == "\xff\xfe\x00\x00", start == "\x00\x00\xfe\xff":
		return utf32.UTF32(utf32.BigEndian, utf32.UseBOM)
	case strings.HasPrefix(start, "\xff\xfe"), strings.HasPrefix(start, "\xfe\xff"):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case !startsInASCII || len(start) < 2:
		return nil
	case start[0] == 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case start[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	}
	return nil
}

// named returns the encoding that the label or the document names, or nil if there is nothing to decode.
func named(body []byte, mediaType, label string) encoding.Encoding {
	const head = 1024
	if label == "" && strings.HasSuffix(mediaType, "ml") {
		if match := declaration.FindSubmatch(body[:min(len(body), head)]); match != nil {
			label = string(match[1])
		}
	}
	from, err := htmlindex.Get(label)
	// Servers often say Latin-1 by default and send UTF-8. Real Latin-1 is almost never valid UTF-8.
	if err != nil || from == unicode.UTF8 || from == encoding.Replacement || from == charmap.Windows1252 && utf8.Valid(body) {
		return nil
	}
	return from
}
