package waymark

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/waymark/waymark/runtime/wire"
)

// Machine is a machine that a surface declares.
type Machine struct {
	Name string
	File string // the variable that may name a file to replace its table
}

// Engine answers the verbs of one machine. Package machine provides it.
type Engine interface {
	// Answer takes a verb's valid arguments to its result.
	Answer(ctx context.Context, verb string, args json.RawMessage) (json.RawMessage, error)
	// Choices lists the values to advertise for an argument of a verb, if they are a fixed few.
	Choices(verb, argument string) []string
}

// WithEngine runs the named machine on engine. Each machine that answers a spec needs one.
func WithEngine(machine string, engine Engine) Option {
	return func(s *Server) { s.engines[machine] = engine }
}

func (s *Server) checkEngines() error {
	if s.def.Upstream && s.forwarder == nil {
		return fmt.Errorf("%s has upstream specs: give NewServer a WithUpstream of what upstream.New returns", s.def.Name)
	}
	for i := range s.def.Specs {
		if name := s.def.Specs[i].Machine; name != "" && s.engines[name] == nil {
			return fmt.Errorf("the machine %s is not running: give NewServer a WithEngine of what machine.New returns", name)
		}
	}
	return nil
}

// RunMachine answers a call whose spec is a machine's verb.
func (c *Call) RunMachine(args func(*wire.Encoder), result func(wire.Value)) error {
	data, err := wire.Marshal(args)
	if err != nil {
		return err
	}
	if data, err = c.server.engines[c.spec.Machine].Answer(&c.ctx, c.spec.Verb, data); err != nil {
		return err
	}
	return wire.Unmarshal(data, result)
}
