package main

import (
	"context"
	"fmt"
	"net/http"

	"github.com/waymark/waymark/runtime/httpserver"
	"github.com/waymark/waymark/runtime/mcpserver"
	"github.com/waymark/waymark/runtime/waymark"

	"example.com/bench/shop"
)

// stock is what every server answers from.
var stock = func() (items []shop.Item) {
	for id := range int64(200) {
		items = append(items, shop.Item{ID: id + 1, Title: fmt.Sprint("A plain item, number ", id+1), State: shop.ItemStateOpen, Price: float64(id) + 0.5})
	}
	return items
}()

func item(id int64) shop.Item { return stock[(id-1)%int64(len(stock))] }

type service struct{}

func (service) GetItem(_ context.Context, args shop.GetItemArgs) (shop.Item, error) {
	return item(args.ID), nil
}

func (service) ListItems(context.Context, shop.ListItemsArgs) (shop.ListItemsResult, error) {
	return shop.ListItemsResult{Items: stock}, nil
}

func waymarkHandler() (http.Handler, error) {
	srv, err := waymark.NewServer[shop.Service](shop.Surface, service{})
	if err != nil {
		return nil, err
	}
	return bothTransports(srv), nil
}

func bothTransports(srv *waymark.Server) http.Handler {
	mcp, routes := mcpserver.Handler(srv), httpserver.Guard(srv, httpserver.Handler(srv))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/mcp" {
			mcp.ServeHTTP(w, r)
		} else {
			routes.ServeHTTP(w, r)
		}
	})
}
