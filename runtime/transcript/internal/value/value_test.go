package value

import (
	"strings"
	"testing"
)

const answer = `{"say": "你好 there", "result": {"id": 9007199254740993, "price": 2, "none": null,
	"items": [{"id": 1, "tag": "a"}, {"id": 2}], "empty": []}}`

func TestChecks(t *testing.T) {
	root := Word(answer)
	for line, fault := range map[string]string{
		`result.id == 9007199254740993`:         "",
		`result.id == 9007199254740992`:         "got: 9007199254740993",
		`result.price == 2.0`:                   "",
		`result.price == "2"`:                   `want: "2"`,
		`result.price != 2`:                     "anything but 2",
		`result.items[0] == {"tag":"a","id":1}`: "",
		`result.items[0] == {"id":1}`:           "not as expected",
		`result.items[-1].id == 2`:              "",
		`result.items[*].id == [2,1]`:           "got: [1,2]",
		`result.items[*].tag == ["a"]`:          "",
		`result.items[*].tga !has b`:            `did you mean "tag"`,
		`result.items[*].id has 3`:              "a list with 3",
		`result.items[*].id !has 2`:             "a list without 2",
		`result.items[2] absent`:                "",
		`result.items[2].id != 1`:               "result.items has length 2",
		`result.empty[*].id len 0`:              "",
		`result.none present`:                   "",
		`result.none absent`:                    "got: null",
		`result.none len 0`:                     "has no length",
		`result..id absent`:                     "cannot read the path",
		`say len 8`:                             "",
		`say len 12`:                            "length 12, not 8",
		`say ~ ^你好`:                             "",
		`say !~ there`:                          "no match for there",
		`say ~ (`:                               "missing closing",
		`say has t`:                             "needs a list",
		`say == two words`:                      "single quotes",
		`say = x`:                               `no check "="`,
	} {
		err := Check(&root, strings.Fields(line))
		if (err == nil) != (fault == "") || err != nil && !strings.Contains(err.Error(), fault) {
			t.Errorf("expect %s: got %v, want %q", line, err, fault)
		}
	}
}

func TestArgs(t *testing.T) {
	base := Word(`{"filter":{"a":1}}`)
	args, err := Args(&base, []string{`{"n": 1}`, "filter.b=x=y", `s="7"`, "n=9007199254740993", "e="})
	if want := `{"filter":{"a":1,"b":"x=y"},"n":9007199254740993,"s":"7","e":""}`; err != nil || Text(args) != want {
		t.Errorf("got %v, %v; want %s", args, err, want)
	}
	if Text(&base) != `{"filter":{"a":1}}` {
		t.Errorf("the base became %s", Text(&base))
	}
	for _, bad := range []string{"word", "=1", "a..b=1", "filter.a.b=1", `{"a":`} {
		if _, err := Args(&base, []string{bad}); err == nil {
			t.Errorf("%s was accepted", bad)
		}
	}
}

func FuzzAValueEqualsItself(f *testing.F) {
	f.Add("result.items[*].id")
	f.Add(".result.items[-1]")
	root := Word(answer)
	f.Fuzz(func(t *testing.T, path string) {
		if found, err := At(&root, path); err == nil {
			if err := Check(&root, []string{path, "==", string(found.Append(nil))}); err != nil {
				t.Error(err)
			}
		}
	})
}
