package plane

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/json"
	"fmt"
	"strings"

	api "github.com/waymark/waymark/generated/meridians-central"
	"github.com/waymark/waymark/runtime/waymark"
)

var (
	sampleDesks   = []string{"atlas-desk", "harbour-desk", "ledger-desk", "tundra-desk"}
	sampleRegions = []string{"Baltic", "Andean", "Pacific", "Sahel", "Arctic"}
	sampleTopics  = []string{"grain", "freight", "copper", "water", "power", "timber", "fisheries", "rail", "lithium", "coffee"}
)

// Seed publishes a model for each sample region and topic, and then two
// collections: one with half its members listed, and one with none. It returns
// how many listings it added, which is none if a sample desk has any already.
func (p *Plane) Seed(ctx context.Context) (added int, err error) {
	err = p.db.Tx(ctx, func(tx *sql.Tx) error {
		added = 0
		if account, err := readAccount(ctx, tx, sampleDesks[0]); err != nil || account.Listings > 0 {
			return err
		}
		shelve := func(desk int, title, topic string, members ...string) error {
			added++
			return p.shelveSample(ctx, tx, desk, title, topic, members)
		}
		for desk, region := range sampleRegions {
			for _, topic := range sampleTopics {
				title := region + " " + topic
				if err := shelve(desk, title, topic, title); err != nil {
					return err
				}
			}
		}
		if err := shelve(0, "Baltic trade", "trade", "Baltic grain", "Baltic freight", "Baltic ferries", "Baltic customs"); err != nil {
			return err
		}
		return shelve(1, "Polar routes", "shipping", "Polar ice", "Polar ports", "Polar insurance", "Polar fuel")
	})
	return added, err
}

// shelveSample publishes a listing as one desk, and has the next desk rate it.
func (p *Plane) shelveSample(ctx context.Context, tx *sql.Tx, desk int, title, topic string, members []string) error {
	as := func(desk int) context.Context {
		return waymark.WithCaller(ctx, waymark.Caller{ID: sampleDesks[desk%len(sampleDesks)]})
	}
	args := api.ExchangePublishArgs{Title: api.ListingTitle(title), Summary: sampleSummary(title), Topic: topic, Note: "First version."}
	for _, name := range members {
		content, err := sampleSnapshot(name)
		if err != nil {
			return err
		}
		args.Parts = append(args.Parts, api.Part{Name: api.ListingTitle(name), Content: content})
	}
	id, err := p.publish(as(desk), tx, args)
	if err != nil {
		return err
	}
	if err := setVisibility(ctx, tx, id, api.VisibilityPublic); err != nil {
		return err
	}
	return p.rate(as(desk+1), tx, api.ExchangeRateArgs{ListingID: id, Stars: 3 + int64(id)%3})
}

func sampleSummary(title string) string { return "An invented sample about " + title + "." }

// sampleRecord is a record as format 1 of Meridians' snapshots encodes it, to the byte, since its digest covers that text.
const sampleRecord = `{"title":%s,"summary":%s,"streams":[{"name":"output-grows","belief":50,"outcome":null}],"documents":[%s],"positions":null}`

func sampleSnapshot(title string) (string, error) {
	var documents []string
	for i, headline := range []string{"Orders rise", "Maintenance delayed", "Expansion approved"} {
		documents = append(documents, fmt.Sprintf(`{"stream":"output-grows","date":"2026-%02d-10","title":"%s","body":"","shift":null}`, i+1, headline))
	}
	name, err := json.Marshal(title)
	if err != nil {
		return "", err
	}
	summary, err := json.Marshal(sampleSummary(title))
	record := fmt.Sprintf(sampleRecord, name, summary, strings.Join(documents, ","))
	return fmt.Sprintf(`{"format":1,"sha256":"%x","record":%s}`, sha256.Sum256([]byte(record)), record), err
}
