package waymark

import (
	"context"

	"github.com/waymark/waymark/runtime/internal/forwarding"
	"github.com/waymark/waymark/runtime/internal/projection"
	"github.com/waymark/waymark/runtime/say"
	"github.com/waymark/waymark/runtime/wire"
)

// startReport returns a context through which the upstream client reports on the call.
func (c *Call) startReport(ctx context.Context) context.Context {
	c.report = &forwarding.Report{Complaints: c.shown(projection.Complaint)}
	return forwarding.With(ctx, c.report)
}

// releaseReply ends the life of the upstream reply, once generated code has read it.
func (c *Call) releaseReply() {
	if c.report != nil && c.report.Release != nil {
		c.report.Release()
		c.report.Result, c.report.Release, c.reply = nil, nil, wire.Reply{}
	}
}

// sayReport amends the spec's sentence with what only the upstream client knows.
func (c *Call) sayReport() {
	if c.report == nil {
		return
	}
	if c.report.Instead != "" {
		c.sentence = say.Sentence{Lang: c.sentence.Lang}
		c.sentence.Text(c.report.Instead)
	}
	if c.report.Remark != "" {
		c.sayAlso(c.report.Remark)
	}
}
