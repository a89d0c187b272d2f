package value

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/waymark/waymark/runtime/internal/jsontree"
)

// operands gives the number of words that follow each check.
var operands = map[string]int{"==": 1, "!=": 1, "~": 1, "!~": 1, "has": 1, "!has": 1, "len": 1, "absent": 0, "present": 0}

const usage = "usage: expect PATH (== VALUE | != VALUE | ~ REGEXP | !~ REGEXP | has VALUE | !has VALUE | len N | absent | present)"

// Check applies the words of an expect command to root.
func Check(root *jsontree.Node, words []string) error {
	if len(words) < 2 {
		return errors.New(usage)
	}
	path, check := words[0], words[1]
	switch count, known := operands[check]; {
	case !known:
		return fmt.Errorf("there is no check %q\n%s", check, usage)
	case len(words) > 2+count:
		return fmt.Errorf("too many words after %s; a value with spaces needs single quotes\n%s", check, usage)
	case len(words) < 2+count:
		return fmt.Errorf("%s needs a value\n%s", check, usage)
	}
	got, err := At(root, path)
	if _, isAbsent := errors.AsType[*AbsentError](err); isAbsent {
		if check == "absent" {
			return nil
		}
		return fmt.Errorf("%s is absent: %w", path, err)
	}
	if err != nil || check == "present" {
		return err
	}
	want := "absent"
	if check != "absent" {
		var passes bool
		if want, passes, err = compare(got, check, words[2]); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		} else if passes {
			return nil
		}
	}
	return fmt.Errorf("%s is not as expected\n  want: %s\n   got: %s", path, want, Brief(got))
}

// compare applies one check, and words what it wants.
func compare(got *jsontree.Node, check, operand string) (want string, passes bool, err error) {
	wanted := Word(operand)
	switch check {
	case "==":
		return Brief(&wanted), equal(got, &wanted), nil
	case "!=":
		return "anything but " + Brief(&wanted), !equal(got, &wanted), nil
	case "~", "!~":
		pattern, err := regexp.Compile(operand)
		if err != nil {
			return "", false, err
		}
		if check == "~" {
			return "a match for " + operand, pattern.MatchString(Text(got)), nil
		}
		return "no match for " + operand, !pattern.MatchString(Text(got)), nil
	case "has", "!has":
		if got.Kind != jsontree.List {
			return "", false, fmt.Errorf("%s needs a list, and this is %s; use ~ for text", check, Brief(got))
		}
		held := slices.ContainsFunc(got.Items, func(item jsontree.Node) bool { return equal(&item, &wanted) })
		if check == "has" {
			return "a list with " + Brief(&wanted), held, nil
		}
		return "a list without " + Brief(&wanted), !held, nil
	}
	n, err := strconv.Atoi(operand)
	if err != nil {
		return "", false, fmt.Errorf("len needs a whole number, not %q", operand)
	}
	length := len(got.Items)
	switch got.Kind {
	case jsontree.String:
		length = utf8.RuneCountInString(got.Text)
	case jsontree.List, jsontree.Object:
	default:
		return "", false, fmt.Errorf("%s has no length", Brief(got))
	}
	return fmt.Sprintf("length %d, not %d", n, length), length == n, nil
}

func equal(a, b *jsontree.Node) bool {
	if a.Kind != b.Kind || len(a.Items) != len(b.Items) {
		return false
	}
	for i := range a.Items {
		other := &b.Items[i]
		if a.Kind == jsontree.Object {
			other = b.Get(a.Items[i].Key)
		}
		if other == nil || !equal(&a.Items[i], other) {
			return false
		}
	}
	if a.Kind == jsontree.Number {
		return sameNumber(a.Text, b.Text)
	}
	return a.Text == b.Text
}

var integer = regexp.MustCompile(`^-?[0-9]+$`)

// sameNumber compares integers digit by digit, since a float64 would round them.
func sameNumber(a, b string) bool {
	if a == b || integer.MatchString(a) && integer.MatchString(b) {
		return a == b
	}
	x, errX := strconv.ParseFloat(a, 64)
	y, errY := strconv.ParseFloat(b, 64)
	return errX == nil && errY == nil && x == y
}
