package convert

import (
	"math/big"
	"reflect"
	"regexp"
	"slices"
	"strconv"

	"github.com/waymark/waymark/schema/importer/internal/source"
	"github.com/waymark/waymark/schema/model"
)

// maxEnum bounds an enum; past it the values cost more to advertise than they help.
const maxEnum = 200

func enumOf(n source.Node) []source.Node {
	values := n.Get("enum").Items()
	if constant := n.Get("const"); constant.Exists() {
		values = []source.Node{constant}
	}
	return slices.DeleteFunc(values, func(v source.Node) bool { return v.JSON() == "null" })
}

// rulesOf returns the constraints of a schema that can be checked here and that some value meets.
func rulesOf(n source.Node, kind model.Kind) []model.Rules {
	var r model.Rules
	switch r.Enum = enum(n, kind); {
	case r.Enum != nil:
	case kind == model.Int || kind == model.Float:
		r.Min, r.Max = bounds(n, kind)
	case kind == model.List:
		r.MinLen, r.MaxLen = lengths(n.Get("minItems"), n.Get("maxItems"))
	case kind == model.String:
		r.MinLen, r.MaxLen = lengths(n.Get("minLength"), n.Get("maxLength"))
		if pattern := n.Get("pattern").Str(); pattern != "" {
			if _, err := regexp.Compile(pattern); err == nil {
				r.Patterns = []string{pattern}
			}
		}
	}
	if reflect.ValueOf(r).IsZero() {
		return nil
	}
	return []model.Rules{r}
}

// enum returns nil unless every value is of the kind, or for a string can be read as one.
func enum(n source.Node, kind model.Kind) []model.JSON {
	var values []model.JSON
	for _, v := range enumOf(n) {
		switch number := v.Number(); {
		case kind == model.String && v.JSON() != "":
			values = append(values, source.Quote(v.Str()))
		case kind == model.Int && number != nil && number.IsInt() && number.Num().IsInt64():
			values = append(values, source.Decimal(number))
		default:
			return nil
		}
	}
	if len(values) > maxEnum {
		return nil
	}
	return distinct(values)
}

func bounds(n source.Node, kind model.Kind) (least, most *model.Bound) {
	read := func(key, exclusiveKey string, inward int64) (*big.Rat, *model.Bound) {
		value, exclusive := n.Get(key).Number(), n.Get(exclusiveKey).True()
		if own := n.Get(exclusiveKey).Number(); own != nil {
			value, exclusive = own, true
		}
		if value != nil && kind == model.Int && value.IsInt() && exclusive {
			value, exclusive = value.Add(value, big.NewRat(inward, 1)), false
		}
		if value == nil || !value.Num().IsInt64() || kind == model.Int && !value.IsInt() {
			return nil, nil
		}
		return value, &model.Bound{Value: source.Decimal(value), Exclusive: exclusive}
	}
	low, least := read("minimum", "exclusiveMinimum", 1)
	high, most := read("maximum", "exclusiveMaximum", -1)
	if low != nil && high != nil && low.Cmp(high) >= 0 {
		return nil, nil
	}
	return least, most
}

func lengths(shortest, longest source.Node) (least, most *int) {
	if n, err := strconv.ParseInt(shortest.Str(), 10, 32); err == nil && n > 0 {
		least = new(int(n))
	}
	if n, err := strconv.ParseInt(longest.Str(), 10, 32); err == nil && n > 0 && (least == nil || int(n) >= *least) {
		most = new(int(n))
	}
	return least, most
}
