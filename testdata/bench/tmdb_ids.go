package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark/testdata/offered"
)

// things are the kinds of thing in TMDB that a path takes by id, each named as the step before that id.
// The tables in this file are model-labelled, from the document alone.
var things = []string{"movie", "tv", "person", "company", "network", "collection", "credit", "review"}

// holders tells whose id an object holds, by the member that holds the object.
var holders = map[string]string{
	"cast": "person", "crew": "person", "guest_stars": "person", "created_by": "person", "person": "person",
	"networks": "network", "production_companies": "company", "belongs_to_collection": "collection",
	"parts": "movie", "media": "tv",
}

// idsPerThing is the width of the range from which one kind of thing has its ids.
// Ids of any other kind, such as genres and seasons, lie below the first range.
const idsPerThing = 10_000_000

func idOf(thing string, n int) int { return (slices.Index(things, thing)+1)*idsPerThing + n }

// thingOf returns the kind of thing that has an id, or "" if no path takes it.
func thingOf(id string) string {
	n, _ := strconv.Atoi(id)
	if i := n/idsPerThing - 1; i >= 0 && i < len(things) {
		return things[i]
	}
	return ""
}

// numbering gives the ids of one reply.
type numbering struct {
	steps []string // of the request's path
	count int
}

// renumber gives each id in an example one from the range of its kind.
func renumber(r *http.Request, example []byte) json.RawMessage {
	n := numbering{steps: strings.Split(r.URL.Path, "/")}
	page, _ := strconv.Atoi(r.URL.Query().Get("page"))
	n.count = page * 1000
	reply := offered.Parse(example)
	n.walk(reply, "")
	data, _ := json.Marshal(reply) // it came from JSON
	return data
}

func (n *numbering) walk(value any, holder string) {
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			n.walk(item, holder)
		}
	case map[string]any:
		if holder == "results" && n.steps[1] == "trending" && v["media_type"] != nil {
			v["media_type"] = n.steps[2]
		}
		for key, member := range v {
			thing, isID := map[string]string{"id": n.owner(v, holder), "credit_id": "credit", "show_id": "tv"}[key]
			if !isID || member == nil {
				n.walk(member, key)
				continue
			}
			n.count++
			if _, isText := member.(string); isText {
				v[key] = fmt.Sprint(idOf(thing, n.count))
			} else {
				v[key] = idOf(thing, n.count)
			}
		}
	}
}

// owner returns the kind of thing that an object is.
func (n *numbering) owner(object map[string]any, holder string) string {
	last := n.steps[len(n.steps)-1]
	switch {
	case holder == "known_for":
		return fmt.Sprint(object["media_type"])
	case (holder == "cast" || holder == "crew") && n.steps[1] == "person":
		return strings.TrimSuffix(last, "_credits")
	case holder == "results" && last == "reviews":
		return "review"
	case holder == "results" && last == "keywords", holder == "" && slices.Contains(n.steps, "season"):
		return ""
	case holder == "results" || holder == "":
		if slices.Contains(things, n.steps[1]) {
			return n.steps[1]
		}
		return n.steps[2] // after search, discover or trending
	}
	return holders[holder]
}
