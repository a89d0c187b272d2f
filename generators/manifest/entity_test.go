package manifest

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/waymark/waymark/generators/internal/fixture"
)

func TestEntities(t *testing.T) {
	var compact bytes.Buffer
	if err := json.Compact(&compact, fixture.Run(t, Generate, fixture.Shop(t)).Data); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		`{"name":"line","summary":{"en":"One product in an order."},"within":"order","keys":["id"]}`,
		`"keys":["slug"],"known":["slug"]`,
		`"takes":{"args.order_id":"order"},"yields":{"result.id":"order","result.shop":"shop, slug"}`,
		`"yields":{"result.items[*].key":{"by":"result.items[*].type","cases":{"order":"order","shop":"shop, slug"}}}`,
	} {
		if !strings.Contains(compact.String(), want) {
			t.Errorf("the manifest lacks %s", want)
		}
	}
}
