package entities_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	served "github.com/waymark/waymark/runtime/entities"
	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/catalog"
	"github.com/waymark/waymark/testdata/fixtures/entities"
	"github.com/waymark/waymark/testdata/fixtures/entities/plain"
)

// described is the parts of a search's row, and of a description, that tell of entities.
type described struct {
	ID    string
	From  map[string][]string
	Way   []string
	Items []described
}

func read(t *testing.T, env *waymark.Envelope) (d described) {
	t.Helper()
	if err := json.Unmarshal(env.Result, &d); err != nil {
		t.Fatal(err, env.Say)
	}
	return d
}

func TestFromAndWaySuitTheCaller(t *testing.T) {
	f := entities.Start(t)
	for _, view := range []string{"brief", "full"} {
		line := read(t, f.Call("manifest", `{"id":"get_line","view":"`+view+`"}`))
		f.Equal(fmt.Sprint(line.From, line.Way), "map[line_id:[list_lines get_order market_search_orders] order_id:[market_search_orders]] [market_search_orders get_line]")
	}
	f.Equal(fmt.Sprint(read(t, f.As("ann", "boss").Call("manifest", `{"id":"get_customer"}`)).Way), "[list_customers get_customer]")
	f.Equal(fmt.Sprint(read(t, f.Call("manifest", `{"id":"get_customer"}`)).Way), "[market_list_depots get_customer]")
	f.Equal(fmt.Sprint(read(t, f.Call("ops", `{"q":"get_order"}`)).Items[0].From), "map[order_id:[market_search_orders]]")

	// A person can say a shop's slug, so only the description spends bytes on its sources.
	f.Equal(fmt.Sprint(read(t, f.Call("ops", `{"q":"get_shop"}`)).Items[0].From), "map[]")
	shop := read(t, f.Call("manifest", `{"id":"get_shop"}`))
	f.Equal(fmt.Sprint(shop.From["slug"][0], shop.Way), "market_list_shops[]")
}

func TestTakesListsTheCallsOnAnEntity(t *testing.T) {
	f := entities.Start(t)
	var ids []string
	for env := f.Call("ops", `{"takes":"Order","limit":4}`); ; env = f.Follow(env.Affordances[len(env.Affordances)-1]) {
		for _, row := range read(t, env).Items {
			ids = append(ids, row.ID)
		}
		if strings.Contains(string(env.Result), `"has_more":false`) {
			break
		}
	}
	f.Equal(fmt.Sprint(ids), "[get_invoice get_order list_lines note_order cancel_order get_line]")
	caller.Contains(t, caller.Outcome(f.Call("ops", `{"takes":"ordr"}`)), "invalid_argument", `there is no entity "ordr"; did you mean "order"?`)
	caller.Contains(t, caller.Outcome(f.Call("manifest", `{}`)), `"entities":["customer","depot","file","folder","line","order","shop"]`)
	caller.Contains(t, caller.Outcome(catalog.Start(t).Call("ops", `{"takes":"crate"}`)), "takes: is not a known argument")
}

func TestARefusalOffersTheSourceOfItsKey(t *testing.T) {
	f := entities.Start(t)
	const search = "search_orders{}[q]"
	f.Equal(caller.Offers(f.Answer("get_order", `{}`, `{}`)), search+` market_manifest{"id":"get_order","view":"brief"}`)
	caller.Contains(t, caller.Offers(f.Answer("get_line", `{"order_id":"3","line_id":"x"}`, `{}`)), `list_lines{"id":"list_lines","args":{"order_id":3}} market_manifest`)
	caller.Contains(t, caller.Offers(f.Answer("get_line", `{}`, `{}`)), search+` list_lines{"id":"list_lines","args":{}}[order_id]`)
	f.Equal(caller.Offers(f.Answer("note_order", `{"order_id":3,"note":[]}`, `{}`)), `market_manifest{"id":"note_order","view":"brief"}`)

	f.Failure = waymark.NotFound
	f.Equal(caller.Offers(f.Answer("get_line", `{"order_id":3,"line_id":4}`, `{}`)), `list_lines{"id":"list_lines","args":{"order_id":3}} market_ops{}`)
	f.Equal(f.Answer("get_order", `{"order_id":3,"lang":"zh"}`, `{}`).NextAction.When, "想查找 order_id 的取值时")
	f.Failure = waymark.Code("no_invoice")
	f.Equal(caller.Offers(f.Answer("get_invoice", `{"order":"3"}`, `{}`)), `list_shops{} `+search)
	f.Failure = waymark.Conflict
	f.Equal(caller.Offers(f.Answer("get_order", `{"order_id":3}`, `{}`)), "market_ops{}")

	c := plain.Start(t)
	c.Equal(caller.Offers(c.Call("book", `{"action":"get","shelf_id":5,"book_id":9}`)), `list_books{"shelf_id":5} list_shelves{}`)
	c.Equal(caller.Offers(c.Call("list_books", `{}`)), `list_shelves{}`)
}

func TestAMoveGivesAKeyTheTypeOfItsDestination(t *testing.T) {
	c := plain.Start(t)
	c.Equal(caller.Offers(c.Call("list_books", `{"shelf_id":5}`)), `get_reader{"reader_id":41} print_labels{"books":["1","2"]}`)
	c.Equal(caller.Offers(c.Call("book", `{"action":"get","book_id":1}`)), `get_cover{"book":"1"}`)
	c.Equal(caller.Offers(c.Call("book", `{"action":"get","book_id":2}`)), `get_reader{"reader_id":41} remind{"readers":[8,9]} get_cover{"book":"2"}`)
}

func TestAnIntegerPassesForAMarkedString(t *testing.T) {
	f := entities.Start(t)
	f.Answer("get_invoice", `{"order":12345678901234567890}`, `{}`)
	f.Equal(f.Received, `{"order":"12345678901234567890"}`)
	caller.Contains(t, caller.Outcome(f.Answer("get_invoice", `{"order":1.5}`, `{}`)), "expected a string")
	caller.Contains(t, caller.Outcome(f.Answer("search_orders", `{"q":1}`, `{}`)), "expected a string")
	f.Equal(caller.Outcome(plain.Start(t).Call("print_labels", `{"books":[1,"b",3]}`)), `{"printed":["1","b","3"]}`)
}

func TestALaterFormatIsRefused(t *testing.T) {
	_, err := served.Open(fstest.MapFS{"entities.json": {Data: []byte(`{"format":2,"keys":{}}`)}})
	caller.Contains(t, fmt.Sprint(err), "entities.json has format 2")
}
