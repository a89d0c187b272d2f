package httpserver

import (
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark/runtime/waymark"
)

// escapedPath returns the path as it was sent. [url.URL.EscapedPath] would turn
// %2F into a slash whenever the path also holds a byte that wants escaping.
func escapedPath(r *http.Request) string {
	path := r.URL.RawPath
	if plain, err := url.PathUnescape(path); path == "" || err != nil || plain != r.URL.Path {
		path = r.URL.EscapedPath()
	}
	if !strings.HasPrefix(path, "/") { // a prefix was stripped along with its slash
		return "/" + path
	}
	return path
}

// base returns what stood before the route in the path that the caller sent.
func (h *handler) base(r *http.Request) string {
	sent, _, _ := strings.Cut(r.RequestURI, "?")
	if sent == r.URL.Path {
		return h.basePath
	}
	stripped, ok := strings.CutSuffix(sent, escapedPath(r))
	if !ok || !strings.HasPrefix(stripped, "/") || strings.HasPrefix(stripped, "//") || strings.Contains(stripped, `\`) {
		return h.basePath // a link never leads to another host
	}
	return h.basePath + stripped
}

func (h *handler) language(r *http.Request) string { return language(h.srv.Definition(), r) }

// language returns the declared language that ?lang= names, else the one that
// Accept-Language prefers, else the first.
func language(def *waymark.Definition, r *http.Request) string {
	best, bestWeight := def.Languages[0], 0.0
	if len(def.Languages) == 1 {
		return best
	}
	for pair := range strings.SplitSeq(r.URL.RawQuery, "&") {
		if tag, ok := strings.CutPrefix(pair, "lang="); ok {
			if lang := declared(def, tag); lang != "" {
				return lang
			}
		}
	}
	for _, header := range r.Header["Accept-Language"] {
		for choice := range strings.SplitSeq(header, ",") {
			tag, parameter, _ := strings.Cut(choice, ";")
			weight := 1.0
			if _, q, ok := strings.Cut(parameter, "="); ok {
				weight, _ = strconv.ParseFloat(strings.TrimSpace(q), 64) // a malformed weight counts as 0
			}
			if lang := declared(def, strings.TrimSpace(tag)); lang != "" && weight > bestWeight {
				best, bestWeight = lang, weight
			}
		}
	}
	return best
}

// declared returns the surface's language that tag names, whatever its region, or "".
func declared(def *waymark.Definition, tag string) string {
	i := slices.IndexFunc(def.Languages, func(l string) bool { return strings.EqualFold(l, tag) })
	if i < 0 {
		i = slices.IndexFunc(def.Languages, func(l string) bool { return strings.EqualFold(primary(l), primary(tag)) })
	}
	if i < 0 {
		return ""
	}
	return def.Languages[i]
}

func primary(tag string) string {
	if i := strings.IndexAny(tag, "-_"); i >= 0 {
		return tag[:i]
	}
	return tag
}
