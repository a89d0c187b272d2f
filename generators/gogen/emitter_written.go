package gogen

import "github.com/dave/jennifer/jen"

// writtenEmitter writes a handler that calls the user's method.
type writtenEmitter struct{}

func (writtenEmitter) method() (serviceMethod, bool) { return serviceMethod{}, true }

func (writtenEmitter) invoke(_ *plan, c *call) []jen.Code {
	returned := []jen.Code{jen.Id("result")}
	if c.spec.Delta != nil {
		returned = append(returned, jen.Id("delta"))
	}
	return []jen.Code{jen.List(append(returned, jen.Err())...).Op(":=").Id("service").Dot(c.method).Call(jen.Id("ctx"), jen.Id("args"))}
}

func (writtenEmitter) deliver(p *plan, c *call) []jen.Code { return p.encodeResult(c) }

func (writtenEmitter) reply() jen.Code { return nil }

func (writtenEmitter) describe(_, _ *members) {}
