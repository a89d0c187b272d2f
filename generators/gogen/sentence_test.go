package gogen_test

import (
	"testing"

	"github.com/waymark/waymark/testdata/fixtures/constructs"
)

func TestSentences(t *testing.T) {
	f := constructs.Start(t)
	const tail = `/{it's} %d "\\"`
	for args, want := range map[string]string{
		`{}`: `nobody/0th/0 shares/off/angular////` + tail,
		`{"count":2,"share":1,"flag":true,"shape":{"kind":"circle","size":2.5},"name":"{x}","at":"2030-01-31T09:00:00Z","words":["a","b"],"counts":{"x":4}}`: `you and 1 other/2nd/1 share/on/round 2.5/{x}/2030-01-31/a, b/4` + tail,
		`{"count":23,"share":1.5,"name":null,"shape":{"kind":"dot"}}`:                                                                                        `you and 22 others/23rd/1.5 shares/off/angular////` + tail,
		`{"count":1,"at":"2030-01-31T09:00:00Z","words":["甲","乙"],"lang":"ZH-cn"}`:                                                                           `1 人/2030年1月31日/甲、乙`,
	} {
		f.Equal(f.Call("describe", args).Say, want)
	}
	f.Equal(f.Call("list", `{}`).Say, "2 of 7,000: 1, 2. More pages remain.")
	f.Equal(f.Call("list", `{"min":7,"lang":"zh"}`).Say, "共 7,000 条，本页是 7。")
}
