package convert

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/waymark/waymark/schema/importer/internal/source"
	"github.com/waymark/waymark/schema/model"
)

func isJSON(mediaType string) bool { return strings.Contains(mediaType, "json") || mediaType == "*/*" }

// sequenceType matches the media types that hold one JSON value on each line.
var sequenceType = regexp.MustCompile(`[/+-](ndjson|jsonl|json-?lines|json-seq|json-stream|ldjson|stream\+json)\b`)

func encodingOf(mediaType string) string {
	switch {
	case sequenceType.MatchString(mediaType):
		return "ndjson"
	case isJSON(mediaType):
		return "json"
	case strings.HasPrefix(mediaType, "application/x-www-form-urlencoded"):
		return "form"
	case strings.HasPrefix(mediaType, "multipart/form-data"):
		return "multipart"
	}
	return "raw"
}

// offer is one of the media types in which an API takes or gives a value.
type offer struct {
	mediaType string      // in lower case
	media     source.Node // holds the schema
}

func offersOf(content source.Node) []offer {
	var offers []offer
	for mediaType, written := range content.Members() {
		media, _ := written.Follow() // one that is broken has no schema
		offers = append(offers, offer{strings.ToLower(strings.TrimSpace(mediaType)), media})
	}
	return offers
}

// schema returns the offer's schema, past any reference.
func (o offer) schema() source.Node {
	schema, _ := o.media.Get("schema").Follow() // converting it reports one that is broken
	return schema
}

// byEase orders offers, the easiest to use first.
func byEase(a, b offer) int {
	rank := func(o offer) int {
		switch {
		case o.mediaType == "application/json":
			return -1
		case strings.Contains(o.mediaType, "json-patch") && kindOf(o.schema()) == model.Struct: // a JSON Patch is a list, so the schema is another offer's
			return 1
		}
		return slices.Index([]string{"json", "ndjson", "form", "multipart", "raw"}, encodingOf(o.mediaType))
	}
	return cmp.Compare(rank(a), rank(b))
}

// pickMedia returns the media type that is the easiest to use.
func pickMedia(content source.Node) (string, source.Node) {
	offers := offersOf(content)
	if offers == nil {
		return "", content.Get("")
	}
	best := slices.MinFunc(offers, byEase)
	return best.mediaType, best.media
}

// pickBody returns the offer in which a request's body is sent, and its encoding. It is the easiest, unless
// only a multipart one can carry its files. If JSON is offered for the same schema, a call without a file uses that.
func (c *converter) pickBody(offers []offer) (offer, string) {
	best := slices.MinFunc(offers, byEase)
	used, encoding := []string{best.mediaType}, encodingOf(best.mediaType)
	if i := slices.IndexFunc(offers, offer.carriesFiles); i >= 0 && best.mediaType == "application/json" && best.schema().Identity() == offers[i].schema().Identity() {
		best, encoding, used = offers[i], "json-or-multipart", append(used, offers[i].mediaType)
	} else if i >= 0 {
		best, encoding, used = offers[i], "multipart", []string{offers[i].mediaType}
	}
	var others []string
	for _, o := range offers {
		if !slices.Contains(used, o.mediaType) {
			others = append(others, o.mediaType)
		}
	}
	if others != nil {
		c.note(best.media, ruleMedia, "the body is sent as %.100s, and never as %.200s", strings.Join(used, " or "), strings.Join(others, " or "))
	}
	return best, encoding
}
