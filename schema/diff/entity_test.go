package diff

import (
	"fmt"
	"strings"
	"testing"
)

const shop = `
entities: {order: {}, shop: {}}
#Order: {id: int @entity(order), seller: int}
specs: {
	list: {kind: "query", entry: true, page: of: #Order}
	find: {kind: "query", entry: true, result: hit: #Order}
	pay: args: {id: int @entity(order), via?: int}
}
`

func TestChangesOfEntities(t *testing.T) {
	for edit, want := range map[string]string{
		`edits: "#Order": marks: id: null`: `stranded pay: pay requires id, the id of order, which no other spec yields
mark-removed : #Order.id is no longer marked as the id of order, in find, list`,
		`edits: list: marks: "result.items[*].id": null`: "mark-removed list: result.items[*].id is no longer marked as the id of order; its uses no longer list pay",
		`edits: find: marks: "result.hit.id": "shop"`: `key-added : shop has the new key id
mark-changed find: result.hit.id now holds the id of shop, not the id of order; its uses no longer list pay`,
		`edits: pay: marks: "args.via": "order"`:                         "mark-added pay: args.via is now marked as the id of order",
		`entities: seller: {}, edits: "#Order": marks: seller: "seller"`: "entity-added : the entity seller is new (yielded by find, list; taken by no spec)",
		`entities: order: within: "shop"`:                                "within-changed : order now lies within shop; it lay within no other entity",
		`entities: order: known: ["id"]`:                                 "known-added : the id of order is now known, so no call has to yield it",
		`edits: pay: after: ["find"]`:                                    "listing-changed pay: only find may now list it in uses",
		`edits: pay: {rename: "settle", aliases: ["pay"]}`:               "",
		`specs: ship: args: id: int @entity(order)`:                      "mark-added ship: args.id is now marked as the id of order; its uses now list pay",
	} {
		var got []string
		for _, c := range Compare(surfaceOf(t, shop), surfaceOf(t, shop+edit)) {
			if c.Class != Compatible {
				got = append(got, fmt.Sprintf("%s %s: %s", c.Rule, c.Spec, c.Message))
			}
		}
		if all := strings.Join(got, "\n"); all != want {
			t.Errorf("%s: got\n%s\nwant\n%s", edit, all, want)
		}
	}
}

func TestARemovedEntityIsOneChange(t *testing.T) {
	const seller = `entities: seller: {}, edits: "#Order": marks: seller: "seller"`
	changes := Compare(surfaceOf(t, shop+seller), surfaceOf(t, shop))
	if len(changes) != 1 || changes[0].Rule != "entity-removed" || Breaks(changes) {
		t.Errorf("got %v", changes)
	}
}
