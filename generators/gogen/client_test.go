package gogen_test

import (
	"testing"

	"github.com/waymark/waymark/testdata/fixtures/caller"
	"github.com/waymark/waymark/testdata/fixtures/constructs"
	"github.com/waymark/waymark/testdata/fixtures/constructs/api"
)

func TestClientSendsDefaults(t *testing.T) {
	f := constructs.Start(t)
	client := api.NewLocalClient(f.Server)
	_, env, _ := client.Defaults(f.Ctx, api.DefaultDefaultsArgs())
	f.Equal(caller.StatusOutcome(env), `{"loud":true,"level":"low","tries":3,"tags":["a"]}`)
	_, env, _ = client.Defaults(f.Ctx, api.DefaultsArgs{})
	f.Equal(caller.StatusOutcome(env), `{"loud":false,"level":"low","tries":3,"tags":["a"]}`)
	if result, _, err := client.Defaults(f.Ctx, api.DefaultsArgs{Tries: 99}); result != nil || err != nil {
		t.Errorf("a null result is read as %v, %v", result, err)
	}
}
