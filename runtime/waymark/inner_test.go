package waymark_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/waymark/waymark/runtime/waymark"
	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/scripts"
	"github.com/waymark/waymark/testdata/fixtures/scripts/api"
)

func readSale(ctx context.Context, id int64) error {
	_, _, err := api.ClientFrom(ctx).GetSale(ctx, api.GetSaleArgs{ID: id})
	return err
}

func noteSale(ctx context.Context) error {
	_, _, err := api.ClientFrom(ctx).NoteSale(ctx, api.NoteSaleArgs{ID: 1})
	return err
}

func refundSale(ctx context.Context) error {
	_, _, err := api.ClientFrom(ctx).RefundSale(ctx, api.RefundSaleArgs{ID: 1})
	return err
}

func TestInnerCallsHaveNoBudgetOrMoves(t *testing.T) {
	var seen []string
	f := scripts.Start(t, waymark.WithObserver(func(_ context.Context, o waymark.Observation) { seen = append(seen, o.Caller.ID+" "+o.Spec) }))
	f.Handle = func(ctx context.Context) error {
		page, env, err := api.ClientFrom(ctx).ListSales(ctx, api.ListSalesArgs{Limit: 100, View: "full"})
		f.Equal(fmt.Sprint(len(page.Items), len(env.Affordances), " ", env.Lang), "100 0 zh")
		return err
	}
	f.Equal(caller.Outcome(f.As("ann").Call("review", `{"lang": "zh"}`)), "{}")
	f.Equal(strings.Join(seen, ","), "ann list_sales,ann review")
}

func TestInnerRefusalIsTheHandlersOwn(t *testing.T) {
	f := scripts.Start(t)
	f.Handle = func(ctx context.Context) error { return fmt.Errorf("reviewing: %w", readSale(ctx, scripts.Voided)) }
	f.Equal(caller.StatusOutcome(f.Call("review", `{}`)), "410 voided: Sale 1000 was voided.")
}

func TestInnerCallKeepsItsCaller(t *testing.T) {
	f := scripts.Start(t, waymark.WithLocalScopes("boss"))
	f.Handle = func(ctx context.Context) error {
		_, _, err := api.ClientFrom(ctx).ReadTakings(t.Context(), api.ReadTakingsArgs{}) // a context that names no caller
		return err
	}
	caller.Contains(t, caller.StatusOutcome(f.As("ann", "clerk").Call("review", `{}`)), "403 forbidden")
	f.Equal(caller.Outcome(f.As("bo", "boss").Call("review", `{}`)), "{}")
	caller.Contains(t, readSale(t.Context(), 1).Error(), "needs the context of a handler of till")
}

func TestInnerCallsKeepTheOuterPromises(t *testing.T) {
	for _, c := range []struct {
		tool, logged string
		handle       func(context.Context) error
	}{
		{"review", "review is a query, so its handler may not call the op note_sale", noteSale},
		{"close", "the preview of close must change nothing", noteSale},
		{"tidy", "refund_sale is staged, so tidy must be staged too", refundSale},
		{"review", "nest over 8 deep", func(ctx context.Context) error {
			_, _, err := api.ClientFrom(ctx).Review(ctx, api.ReviewArgs{})
			return err
		}},
	} {
		f := scripts.Start(t)
		f.Handle, f.Preview = c.handle, c.handle
		f.Equal(fmt.Sprint(f.Call(c.tool, `{}`).Status, f.Writes.Load()), "500 0")
		caller.Contains(t, f.Log.String(), c.logged)
	}
}

func TestConfirmedHandlerAppliesAStagedOpOnce(t *testing.T) {
	f := scripts.Start(t)
	f.Handle = func(ctx context.Context) error { return errors.Join(refundSale(ctx), readSale(ctx, scripts.Voided)) }
	confirm := f.Call("close", `{}`).Affordances[0]
	f.Equal(fmt.Sprint(f.Writes.Load()), "0")
	for range 2 { // the refusal came after a write, so the token is spent
		f.Equal(fmt.Sprint(f.Follow(confirm).Status, f.Writes.Load()), "410 1")
	}
}

func TestInnerCallsShareTheWorkingSet(t *testing.T) {
	f := scripts.Start(t)
	f.Handle = func(ctx context.Context) error {
		var calls errgroup.Group
		for range 4 {
			calls.Go(func() error { return readSale(ctx, 7) })
		}
		return calls.Wait()
	}
	f.Equal(string(f.Call("review", `{}`).WorkingSet), `{"sale":7}`)
	f.Handle = func(ctx context.Context) error { return errors.Join(readSale(ctx, 8), waymark.Conflict) }
	f.Call("review", `{}`)
	f.Run(`call("get_sale", {id: 9})`)
	f.Equal(string(f.Call("list_sales", `{}`).WorkingSet), `{"sale":7}`)
}
