package corpus

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

func newFeed(place, baseDir string) (Source, error) {
	if place == "" {
		return nil, errors.New("feed is empty; give an http or https address, or a file")
	}
	if !strings.Contains(place, "://") {
		return readable(feedFile(resolve(place, baseDir)))
	}
	address, err := webAddress(place)
	if err != nil {
		return nil, fmt.Errorf("feed: %w", err)
	}
	return newCache(func(ctx context.Context) ([]Document, error) {
		f, err := fetchFeed(ctx, address)
		if err != nil {
			return nil, fmt.Errorf("cannot read the feed %s: %w", shown(address), err)
		}
		return distinct(f.documents), nil
	}), nil
}

// feedFile is the path of a saved feed.
type feedFile string

func (path feedFile) Documents(context.Context) ([]Document, error) {
	var f feed
	data, err := readFile(os.DirFS(filepath.Dir(string(path))), filepath.Base(string(path)), maxFeedBytes)
	if err == nil {
		f, err = parseFeed(data, "", &url.URL{})
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the feed %s: %w", path, cause(err))
	}
	return distinct(f.documents), nil
}

// distinct drops repeated entries, and numbers different ones that share an id.
func distinct(all []Document) []Document {
	documents := make([]Document, 0, len(all))
	seen, uses := map[Document]bool{}, map[string]int{}
	for _, document := range all {
		if seen[document] {
			continue
		}
		seen[document] = true
		for id := document.ID; uses[document.ID] > 0; {
			uses[id]++
			document.ID = fmt.Sprintf("%s#%d", id, uses[id])
		}
		uses[document.ID] = 1
		documents = append(documents, document)
	}
	return documents
}
