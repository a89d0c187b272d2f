package route

import (
	"bytes"
	"errors"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/waymark/waymark/runtime/internal/jsontree"
	"github.com/waymark/waymark/runtime/internal/phrase"
	"github.com/waymark/waymark/runtime/waymark"
)

const (
	// valueDepth is how deep one argument may nest, inside the object of them all.
	valueDepth = jsontree.MaxDepth - 1
	// maxQueryNames bounds the work of merging a query with a body.
	maxQueryNames = 256
)

var (
	badQuery  = phrase.Phrase{En: "The query is malformed at %q: percent-encode its UTF-8.", Zh: "查询串中的 %q 格式有误：请按 UTF-8 做百分号编码。"}
	wideQuery = phrase.Phrase{En: "The query names over %d arguments.", Zh: "查询串中的参数超过了 %d 个的上限。"}
	notUTF8   = phrase.Phrase{En: "is not UTF-8", Zh: "不是合法的 UTF-8"}
	tooDeep   = phrase.Phrase{En: "nests over %d deep", Zh: "嵌套超过了 %d 层的上限"}
	disagrees = phrase.Phrase{En: "is given more than once, with different values", Zh: "给了不止一次，且取值不一致"}
)

// Args joins a request's path values, query and body into one JSON object. An
// argument may stand in several of them if it is the same in each. A body that
// is no object is returned as it is, for the pipeline to refuse. Errors are
// refusals, worded in lang.
func (r *Route) Args(values []string, query string, body []byte, lang string) ([]byte, error) {
	if len(values) == 0 && query == "" {
		return body, nil
	}
	var room [4]jsontree.Node
	members, ok := bodyMembers(body)
	if !ok {
		return body, nil
	}
	if members == nil {
		members = room[:0]
	}
	args := jsontree.Node{Kind: jsontree.Object, Items: members}
	for _, s := range r.Segments {
		if s.Param == "" {
			continue
		}
		if !utf8.ValidString(values[0]) {
			return nil, waymark.InvalidField(s.Param, notUTF8.In(lang))
		}
		if !merge(&args, s.Param, jsontree.Node{Kind: jsontree.String, Text: values[0]}) {
			return nil, waymark.InvalidField(s.Param, disagrees.In(lang))
		}
		values = values[1:]
	}
	if err := r.mergeQuery(&args, query, lang); err != nil {
		return nil, err
	}
	return args.Append(make([]byte, 0, len(body)+2*len(query)+32)), nil
}

// bodyMembers takes the same forms of an object as the pipeline does.
func bodyMembers(body []byte) ([]jsontree.Node, bool) {
	if body = bytes.TrimSpace(body); len(body) == 0 {
		return nil, true
	}
	n, err := jsontree.Parse(string(body), jsontree.MaxDepth)
	if err == nil && n.Kind == jsontree.String {
		n, err = jsontree.Parse(n.Text, jsontree.MaxDepth)
	}
	return n.Items, err == nil && (n.Kind == jsontree.Object || n.Kind == jsontree.Null)
}

func (r *Route) mergeQuery(args *jsontree.Node, query, lang string) error {
	given, err := splitQuery(query, lang)
	if err != nil {
		return err
	}
	for _, texts := range given {
		values, err := r.queryValues(texts)
		if err != nil {
			return waymark.InvalidField(texts.Key, tooDeep.In(lang, jsontree.MaxDepth))
		}
		differs := slices.ContainsFunc(values[1:], func(v jsontree.Node) bool { return !same(&v, &values[0]) })
		if differs || !merge(args, texts.Key, values[0]) {
			return waymark.InvalidField(phrase.Clip(texts.Key), disagrees.In(lang))
		}
	}
	return nil
}

// splitQuery returns one list of strings per name, in the order of the query.
func splitQuery(query, lang string) ([]jsontree.Node, error) {
	var given []jsontree.Node
	for pair := range strings.SplitSeq(query, "&") {
		if pair == "" {
			continue
		}
		rawKey, rawText, _ := strings.Cut(pair, "=")
		key, keyErr := url.QueryUnescape(rawKey)
		text, textErr := url.QueryUnescape(rawText)
		if keyErr != nil || textErr != nil || key == "" || !utf8.ValidString(key) || !utf8.ValidString(text) {
			return nil, waymark.InvalidArgument.Errorf("%s", badQuery.In(lang, phrase.Clip(pair)))
		}
		i := slices.IndexFunc(given, func(list jsontree.Node) bool { return list.Key == key })
		if i < 0 {
			if i = len(given); i == maxQueryNames {
				return nil, waymark.TooLarge.Errorf("%s", wideQuery.In(lang, maxQueryNames))
			}
			given = append(given, jsontree.Node{Kind: jsontree.List, Key: key})
		}
		given[i].Items = append(given[i].Items, jsontree.Node{Kind: jsontree.String, Text: text})
	}
	return given, nil
}

// queryValues reads the texts under one name: as one list if the argument is a
// list, else as one value each. It fails only on JSON that nests too deeply.
func (r *Route) queryValues(texts jsontree.Node) ([]jsontree.Node, error) {
	isList, isJSON := slices.Contains(r.Spec.Lists, texts.Key), slices.Contains(r.Spec.JSON, texts.Key)
	if isList && len(texts.Items) == 1 {
		whole, err := jsontree.Parse(texts.Items[0].Text, valueDepth)
		if errors.Is(err, jsontree.ErrTooDeep) {
			return nil, err
		}
		if err == nil && (whole.Kind == jsontree.List || isJSON && whole.Kind == jsontree.Null) {
			return []jsontree.Node{whole}, nil
		}
	}
	for i := 0; isJSON && i < len(texts.Items); i++ {
		value, err := jsontree.Parse(texts.Items[i].Text, valueDepth)
		if errors.Is(err, jsontree.ErrTooDeep) {
			return nil, err
		}
		if err == nil {
			texts.Items[i] = value
		}
	}
	if isList {
		return []jsontree.Node{texts}, nil
	}
	return texts.Items, nil
}

// merge adds an argument, and reports false if it is there already with another value.
func merge(args *jsontree.Node, name string, value jsontree.Node) bool {
	if old := args.Get(name); old != nil && old.Kind != jsontree.Null {
		a, b := old.Sorted(), value.Sorted()
		return same(&a, &b)
	}
	args.Set(name, value)
	return true
}

// same compares scalars by their text, since a URL has no types.
func same(a, b *jsontree.Node) bool {
	if scalar(a) && scalar(b) {
		return a.Text == b.Text || (a.Kind == jsontree.Number || b.Kind == jsontree.Number) && trimZeros(a.Text) == trimZeros(b.Text)
	}
	return a.Kind == b.Kind && slices.EqualFunc(a.Items, b.Items, func(x, y jsontree.Node) bool {
		return x.Key == y.Key && same(&x, &y)
	})
}

// trimZeros makes 7.0 of a body equal to 7 of a path.
func trimZeros(number string) string {
	if !strings.Contains(number, ".") || strings.ContainsAny(number, "eE") {
		return number
	}
	return strings.TrimSuffix(strings.TrimRight(number, "0"), ".")
}
