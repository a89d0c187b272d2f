package gogen

import (
	"github.com/dave/jennifer/jen"

	"github.com/waymark/waymark/schema/model"
)

func contextParam() *jen.Statement { return jen.Id("ctx").Qual("context", "Context") }
func callParam() *jen.Statement    { return jen.Id("c").Op("*").Add(waymark("Call")) }

// writeHandlers writes, for each spec, the function that takes a call from its
// arguments through the service to its sentence and moves.
func (p *plan) writeHandlers(f *jen.File) {
	for _, c := range p.calls {
		ctx, service := contextParam(), jen.Id("service")
		if !c.isWritten() {
			ctx, service = jen.Id("_").Qual("context", "Context"), jen.Id("_")
		}
		f.Func().Id("handle"+c.method).Params(ctx, service.Id("Service"), callParam()).Error().Block(p.handler(c)...).Line()
	}
	if len(p.surface.Fallback) > 0 {
		s := &roots{plan: p}
		f.Func().Id("offerFallback").Params(callParam()).Block(s.withWorkingSet(s.moves(p.surface.Fallback, false))...)
	}
}

// withWorkingSet puts the reading of the working set before a body that uses it.
func (s *roots) withWorkingSet(body []jen.Code) []jen.Code {
	if !s.usesWorkingSet {
		return body
	}
	return append([]jen.Code{
		jen.Var().Id("workingSet").Id("WorkingSet"),
		jen.Id("c").Dot("WorkingSet").Call(jen.Id("workingSet").Dot("decode")),
	}, body...)
}

func (p *plan) handler(c *call) []jen.Code {
	spec, call, args, result := c.spec, jen.Id("c"), jen.Id("args"), jen.Id("result")
	body := []jen.Code{
		jen.Var().Id("args").Add(p.valueType(c.args)),
		jen.If(
			jen.Err().Op(":=").Add(call).Dot("Decode").Call(jen.Add(args).Dot("decode"), jen.Add(args).Dot("encode")),
			jen.Err().Op("!=").Nil(),
		).Block(jen.Return(jen.Err())),
	}
	member := func(of jen.Code, t *model.Type, role model.Role) jen.Code {
		return jen.Add(of).Dot(p.named(t).fields[string(role)])
	}
	if spec.Page != nil {
		body = append(body, jen.List(member(args, c.args, model.RoleLimit), member(args, c.args, model.RoleCursor)).
			Op("=").Add(call).Dot("Page").Call())
	}
	if spec.Staged {
		body = append(body, jen.If(jen.Add(call).Dot("Staging").Call()).Block(p.stage(c)...))
	}
	body = append(body, p.invoke(c)...)
	body = append(body, jen.If(jen.Err().Op("!=").Nil()).Block(append(p.refusals(c), jen.Return(jen.Err()))...))
	if spec.Page != nil && spec.Upstream == nil {
		next := member(result, c.returned, model.RoleNextCursor)
		body = append(body, jen.List(member(result, c.returned, model.RoleHasMore), next).Op("=").Add(call).Dot("NextPage").
			Call(jen.Len(member(result, c.returned, model.RoleItems)), next))
	}
	switch {
	case spec.Upstream == nil:
		body = append(body, p.writeResult(c))
	case !p.hasCodec(c.returned) && c.returned.Elem == nil: // it has only been assigned to, and nothing may read it
		body = append(body, jen.Id("_").Op("=").Add(result))
	}
	if spec.Delta != nil {
		body = append(body, jen.Add(call).Dot("Delta").Call(p.encoderOf("delta", spec.Delta)))
	}
	return append(append(body, p.answer(c, spec.Say, spec.Moves, spec.Fallback)...), jen.Return(jen.Nil()))
}

// stage answers the first call of a staged op.
func (p *plan) stage(c *call) []jen.Code {
	stage := jen.Return(jen.Id("c")).Dot("Stage")
	if c.spec.Preview == nil {
		return []jen.Code{stage.Call(jen.Nil())}
	}
	return []jen.Code{
		jen.List(jen.Id("preview"), jen.Err()).Op(":=").Id("service").Dot(c.previewMethod).Call(jen.Id("ctx"), jen.Id("args")),
		jen.If(jen.Err().Op("!=").Nil()).Block(append(p.refusals(c), jen.Return(jen.Err()))...),
		stage.Call(p.encoderOf("preview", c.spec.Preview)),
	}
}

// invoke declares result and err, and delta where there is one, from whatever answers the call.
func (p *plan) invoke(c *call) []jen.Code {
	args, result := jen.Id("args"), jen.Id("result")
	method := jen.Id("service").Dot(c.method)
	switch {
	case c.spec.Upstream != nil:
		return []jen.Code{
			jen.Var().Id("result").Id(c.result),
			jen.Err().Op(":=").Id("c").Dot("Forward").Call(jen.Add(args).Dot("encode"), p.decoderOf("result", c.returned)),
		}
	case c.spec.Delta != nil:
		return []jen.Code{jen.List(result, jen.Id("delta"), jen.Err()).Op(":=").Add(method).Call(jen.Id("ctx"), args)}
	case c.spec.Verb == nil:
		return []jen.Code{jen.List(result, jen.Err()).Op(":=").Add(method).Call(jen.Id("ctx"), args)}
	}
	body := []jen.Code{
		jen.Var().Id("result").Id(c.result),
		jen.Err().Op(":=").Id("c").Dot("RunMachine").Call(jen.Add(args).Dot("encode"), jen.Add(result).Dot("decode")),
	}
	if c.isWritten() {
		body = append(body, jen.If(jen.Err().Op("==").Nil()).Block(jen.List(result, jen.Err()).Op("=").Add(method).Call(jen.Id("ctx"), args, result)))
	}
	return body
}

func (p *plan) answer(c *call, sentence model.Sentence, moves []*model.Move, fallback bool) []jen.Code {
	s := &roots{plan: p, call: c}
	return s.withWorkingSet(append(s.sentence(sentence), s.moves(moves, fallback)...))
}

func (p *plan) refusals(c *call) []jen.Code {
	var body []jen.Code
	for _, e := range c.spec.Errors {
		refused := jen.Id("c").Dot("Refused").Call(jen.Err(), p.errorCode(e.Code), jen.Lit(e.Status))
		if answer := p.answer(c, e.Say, e.Moves, e.Fallback); len(answer) > 0 {
			refused = jen.If(refused).Block(answer...)
		}
		body = append(body, refused)
	}
	return body
}

func (p *plan) errorCode(code string) jen.Code {
	if name := p.errNames[code]; name != "" {
		return jen.Id(name)
	}
	return waymark(camel(code))
}
