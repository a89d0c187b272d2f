package corpus

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

const (
	atomSpace    = "http://www.w3.org/2005/Atom"
	contentSpace = "http://purl.org/rss/1.0/modules/content/"
	coreSpace    = "http://purl.org/dc/elements/1.1/"
)

// feed is an RSS or Atom document, read.
type feed struct {
	documents []Document
	total     string // opensearch:totalResults
}

type xmlFeed struct {
	Total   string     `xml:"totalResults"`
	Entries []xmlEntry `xml:"entry"`
	Items   []xmlEntry `xml:"item"` // RSS 1.0
	Channel *struct {
		Items []xmlEntry `xml:"item"`
	} `xml:"channel"`
}

type xmlEntry struct {
	XMLName xml.Name
	Fields  []xmlField `xml:",any"`
}

type xmlField struct {
	XMLName xml.Name
	Type    string `xml:"type,attr"`
	Rel     string `xml:"rel,attr"`
	Href    string `xml:"href,attr"`
	Text    string `xml:",chardata"`
	Inner   string `xml:",innerxml"`
}

var declaredEncoding = regexp.MustCompile(`\A\s*<\?xml[^>]*\sencoding\s*=\s*["']([^"']+)`)

// feedText converts a feed to UTF-8. A byte order mark decides first, then the
// XML declaration, then the label that the server sent.
func feedText(data []byte, label string) ([]byte, error) {
	text, err := withoutBOM(data)
	if err != nil || !bytes.Equal(text, data) {
		return text, err
	}
	if m := declaredEncoding.FindSubmatch(data); m != nil {
		label = string(m[1])
	} else if utf8.Valid(data) {
		return data, nil
	}
	encoding, name := charset.Lookup(cmp.Or(label, "utf-8"))
	switch {
	case encoding == nil:
		return nil, fmt.Errorf("its encoding %q is unknown", label)
	case strings.HasPrefix(name, "utf-"): // a declaration that reads as ASCII is not in UTF-16
		return data, nil
	}
	return encoding.NewDecoder().Bytes(data)
}

// parseFeed reads RSS 1.0, RSS 2.0 or Atom. Relative links start at base.
func parseFeed(data []byte, label string, base *url.URL) (feed, error) {
	data, err := feedText(data, label)
	if err != nil {
		return feed{}, err
	}
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.Entity = xml.HTMLEntity
	decoder.Strict = false // real feeds have bare ampersands; a feed that is cut off still fails
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	root, err := feedRoot(decoder)
	if err != nil {
		return feed{}, err
	}
	var tree xmlFeed
	if err := decoder.DecodeElement(&tree, &root); err != nil {
		return feed{}, fmt.Errorf("it is cut off or malformed: %w", err)
	}
	entries := slices.Concat(tree.Entries, tree.Items)
	if tree.Channel != nil {
		entries = append(entries, tree.Channel.Items...)
	} else if root.Name.Local != "feed" {
		return feed{}, fmt.Errorf("its <%s> has no <channel>", root.Name.Local)
	}
	if len(entries) > maxDocuments {
		return feed{}, fmt.Errorf("it has over %d entries", maxDocuments)
	}
	f := feed{total: strings.TrimSpace(tree.Total)}
	for _, entry := range entries {
		f.documents = append(f.documents, entry.document(base))
	}
	return f, nil
}

func feedRoot(decoder *xml.Decoder) (xml.StartElement, error) {
	for {
		token, err := decoder.Token()
		if err != nil {
			return xml.StartElement{}, errors.New("it is empty or not XML; expected RSS or Atom")
		}
		if root, ok := token.(xml.StartElement); ok {
			switch strings.ToLower(root.Name.Local) {
			case "rss", "rdf", "feed":
				return root, nil
			case "html":
				return root, errors.New("it is an HTML page, not RSS or Atom")
			}
			return root, fmt.Errorf("it starts with <%.40s>, so it is not RSS or Atom", root.Name.Local)
		}
	}
}

func (e xmlEntry) document(base *url.URL) Document {
	var id, title, link, summary, content string
	for _, field := range e.Fields {
		// Extensions reuse names, as media:title does.
		if space := field.XMLName.Space; space != e.XMLName.Space && space != atomSpace && space != contentSpace && space != coreSpace {
			continue
		}
		switch field.XMLName.Local {
		case "id", "guid":
			id = strings.TrimSpace(field.Text)
		case "title":
			title = cmp.Or(title, oneLine(field.plain()))
		case "link":
			if field.Rel == "" || field.Rel == "alternate" {
				link = cmp.Or(link, strings.TrimSpace(cmp.Or(field.Href, field.Text)))
			}
		case "summary", "description":
			summary = cmp.Or(summary, field.plain())
		case "content", "encoded":
			content = cmp.Or(content, field.plain())
		}
	}
	d := Document{Text: content}
	if !strings.Contains(content, summary) {
		d.Text = strings.TrimSpace(summary + "\n" + content)
	}
	if address, err := base.Parse(link); link != "" && err == nil && isWeb(address) {
		address.User = nil
		d.Link = address.String()
	}
	if d.ID = cmp.Or(id, d.Link); d.ID == "" {
		d.ID = fmt.Sprintf("%.8x", sha256.Sum256([]byte(title+"\n"+d.Text)))
	}
	d.Title = cmp.Or(title, oneLine(fmt.Sprintf("%.80s", d.Text)), d.ID)
	return d
}

var closingTagOrEntity = regexp.MustCompile(`</\w+>|&#?\w+;`)

// plain returns a field as text. Atom says whether a field is HTML; in RSS the
// body always is, and a title is when it looks so.
func (f xmlField) plain() string {
	switch {
	case strings.Contains(f.Type, "xhtml"):
		return htmlText(f.Inner)
	case strings.Contains(f.Type, "html"):
		return htmlText(f.Text)
	case f.XMLName.Space == atomSpace:
		return oneLine(f.Text)
	case strings.Contains(f.Inner, "<") && !strings.Contains(f.Inner, "<![CDATA["):
		return htmlText(f.Inner)
	case f.XMLName.Local == "title" && !closingTagOrEntity.MatchString(f.Text):
		return f.Text
	}
	return htmlText(f.Text)
}
