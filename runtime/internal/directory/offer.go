package directory

import (
	"github.com/waymark/waymark/runtime/internal/generic"
	"github.com/waymark/waymark/runtime/internal/manifest"
	"github.com/waymark/waymark/runtime/internal/phrase"
	"github.com/waymark/waymark/runtime/wire"
)

// Offer is a call to suggest next. The pipeline drops it if the asker may not make it.
type Offer struct {
	To    string              // a spec's id, or a generic tool's name
	When  string              // why one would make the call, in the asker's language
	Needs []string            // the arguments that the asker must add
	Args  func(*wire.Encoder) // writes the members of the arguments; may be nil
}

var (
	toSearch     = phrase.Phrase{En: "to find a call by what it does", Zh: "想按用途查找调用时"}
	toFindIt     = phrase.Phrase{En: "to search for the call that you meant", Zh: "想查找你要的那项调用时"}
	toReadSpec   = phrase.Phrase{En: "to read its arguments", Zh: "想了解它的参数时"}
	toBrowse     = phrase.Phrase{En: "to see the groups and the entry points", Zh: "想查看有哪些分组和入口时"}
	toCall       = phrase.Phrase{En: "to call %s", Zh: "想调用 %s 时"}
	toCallIt     = phrase.Phrase{En: "to call it", Zh: "想调用它时"}
	toReadBefore = phrase.Phrase{En: "to read first", Zh: "想先了解现状时"}
	toReadFirst  = phrase.Phrase{En: "to read what comes before %s", Zh: "想在调用 %s 之前先了解现状时"}
)

// maxReadsFirst is how many of the reads that may come before a spec are named on a lean surface. Any one of them will do.
const maxReadsFirst = 2

// OfferSearch offers the search, with no words filled in.
func (d *Directory) OfferSearch(lang string) Offer {
	return Offer{To: generic.Ops.Name(d.surface.Name), When: toSearch.In(lang)}
}

// OfferSearchFor offers to search for the words of an id that no spec has.
func (d *Directory) OfferSearchFor(lang, id string) Offer {
	args := generic.OpsArgs{Q: new(phrase.Clip(id))}
	return Offer{To: generic.Ops.Name(d.surface.Name), When: toFindIt.In(lang), Args: args.EncodeMembers}
}

// OfferArguments offers the brief description of a spec, which tells how to call it.
func (d *Directory) OfferArguments(lang, id string) Offer {
	args := generic.ManifestArgs{ID: &id, View: new(generic.ViewBrief)}
	return Offer{To: generic.Manifest.Name(d.surface.Name), When: toReadSpec.In(lang), Args: args.EncodeMembers}
}

func (d *Directory) offerOverview(lang string) Offer {
	return Offer{To: generic.Manifest.Name(d.surface.Name), When: toBrowse.In(lang)}
}

// offerSpec offers a spec, or in its place the reads that must come before it.
func (c *contents) offerSpec(asker Asker, spec *manifest.Spec) []Offer {
	lang := asker.Lang
	if spec.Planned {
		return nil
	}
	if len(spec.After) == 0 && asker.Lean {
		return []Offer{{To: spec.ID, When: toCallIt.In(lang), Needs: needs(spec)}}
	}
	if len(spec.After) == 0 {
		return []Offer{{To: spec.ID, When: toCall.In(lang, spec.ID), Needs: needs(spec)}}
	}
	var offers []Offer
	for _, id := range spec.After {
		switch read := c.Spec(id); {
		case read == nil || read.Planned:
		case asker.Lean:
			if len(offers) < maxReadsFirst && asker.MayCall(id) {
				offers = append(offers, Offer{To: id, When: toReadBefore.In(lang), Needs: needs(read)})
			}
		default:
			offers = append(offers, Offer{To: id, When: toReadFirst.In(lang, spec.ID), Needs: needs(read)})
		}
	}
	return offers
}
