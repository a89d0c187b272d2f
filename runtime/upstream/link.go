package upstream

import (
	"net/http"
	"slices"
	"strings"
)

// link returns the target of the first link with a relation, as RFC 8288 writes them, or "".
func link(header http.Header, relation string) string {
	for _, rest := range header.Values("Link") {
		for rest != "" {
			var target, rel string
			_, rest, _ = strings.Cut(rest, "<")
			target, rest, _ = strings.Cut(rest, ">")
			rel, rest = linkRelations(rest)
			if slices.Contains(strings.Fields(strings.ToLower(rel)), relation) {
				return strings.TrimSpace(target)
			}
		}
	}
	return ""
}

// linkRelations reads one link's parameters, and returns its first rel and what follows them.
func linkRelations(text string) (rel, rest string) {
	start, quoted := 0, false
	for i := 0; i <= len(text); i++ {
		switch {
		case i == len(text), !quoted && (text[i] == ';' || text[i] == ',' || text[i] == '<'):
			if name, value, _ := strings.Cut(text[start:i], "="); rel == "" && strings.EqualFold(strings.TrimSpace(name), "rel") {
				rel = strings.Trim(value, "\"' \t")
			}
			if start = i + 1; i == len(text) || text[i] != ';' {
				return rel, text[i:]
			}
		case text[i] == '"':
			quoted = !quoted
		case text[i] == '\\' && quoted && i+1 < len(text):
			i++
		}
	}
	return rel, ""
}

// within returns a link as a path and a query of our own origin, without the
// token. Of a link to another origin, as an API behind a proxy gives, only the query is kept, if it has one.
func (k *call) within(r *reply, address string) string {
	target, err := r.from.Parse(address)
	if address == "" || err != nil {
		return ""
	}
	query := k.withoutCredentials(split(target.RawQuery))
	if !sameOrigin(target, k.base) && len(query) > 0 {
		return "?" + join(query, "&")
	}
	return target.EscapedPath() + "?" + join(query, "&")
}
