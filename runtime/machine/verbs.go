package machine

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
)

// verbArgs holds the arguments of any verb, which generated code has validated.
type verbArgs struct {
	SessionID int64           `json:"session_id"`
	Depth     int             `json:"depth"`
	Slot      string          `json:"slot"`
	Trigger   string          `json:"trigger"`
	Target    string          `json:"target"`
	Limit     int             `json:"limit"`
	Cursor    string          `json:"cursor"`
	Format    string          `json:"format"`
	Name      string          `json:"name"`
	Steps     int64           `json:"steps"`
	StepID    *int64          `json:"step_id"`
	Content   json.RawMessage `json:"content"`
}

type statusResult struct {
	Status
	Available []namedSlot `json:"available"`
}

type stepResult struct {
	Step
	Trigger          SlotID      `json:"trigger"`
	NextDomain       DomainID    `json:"next_domain"`
	NextDomainName   string      `json:"next_domain_name"`
	NextPosition     PositionID  `json:"next_position"`
	NextPositionName string      `json:"next_position_name"`
	Finished         bool        `json:"finished"`
	Available        []namedSlot `json:"available"`
}

// Answer implements [waymark.Engine], for the generated handlers.
func (r *Runner) Answer(ctx context.Context, verb string, args json.RawMessage) (json.RawMessage, error) {
	var a verbArgs
	if err := json.Unmarshal(args, &a); err != nil {
		return nil, err
	}
	r.meet(ctx)
	switch verb {
	case "model":
		return r.table.MarshalJSON()
	case "status":
		status, err := r.Status(ctx, a.SessionID)
		return r.answerStatus(ctx, status, err)
	case "options":
		return marshal(r.options(ctx, a.SessionID, a.Depth))
	case "step", "fire":
		return r.answerStep(ctx, StepRequest{SessionID: a.SessionID, Slot: cmp.Or(a.Slot, a.Trigger), Target: a.Target})
	case "sessions":
		return view(ctx, r, func(l *logbook) (sessions, error) { return l.sessions(a.Limit, a.Cursor) })
	case "timeline":
		return view(ctx, r, func(l *logbook) (timeline, error) { return l.timeline(a.SessionID, a.Limit, a.Cursor) })
	case "export":
		return view(ctx, r, func(l *logbook) (exported, error) { return l.export(a.SessionID, a.Format) })
	}
	var status Status
	err := r.write(ctx, func(l *logbook) error {
		changed, err := l.manage(verb, a)
		if err == nil {
			status, err = l.statusOf(changed)
		}
		return err
	})
	return r.answerStatus(ctx, status, err)
}

func (r *Runner) answerStatus(ctx context.Context, status Status, err error) (json.RawMessage, error) {
	if err != nil {
		return nil, err
	}
	return json.Marshal(statusResult{status, r.available(ctx, status.SessionID, status.Domain, status.Position)})
}

func (r *Runner) answerStep(ctx context.Context, req StepRequest) (json.RawMessage, error) {
	step, s, err := r.step(ctx, req)
	if err != nil {
		return nil, err
	}
	w, next := r.words(ctx), s.here()
	step.Candidates = r.offerable(ctx, Proposal{SessionID: step.SessionID, Domain: step.Domain, Slot: step.Slot, From: step.From}, step.Candidates)
	step.CandidateNames = w.positionNames(step.Candidates)
	available := r.available(ctx, step.SessionID, s.Turn, next)
	return json.Marshal(stepResult{step, step.Slot, s.Turn, w.domainName(s.Turn), next, w.positionName(next), w.finished(s), available})
}

func view[T any](ctx context.Context, r *Runner, get func(*logbook) (T, error)) (json.RawMessage, error) {
	var result T
	err := r.read(ctx, func(l *logbook) (err error) {
		result, err = get(l)
		return err
	})
	return marshal(result, err)
}

// manage does one of the verbs that answer with the status of the run that they change.
func (l *logbook) manage(verb string, a verbArgs) (run, error) {
	switch verb {
	case "create":
		return l.create(a.Name)
	case "switch":
		return l.switchTo(a.SessionID)
	case "rewind":
		return l.rewind(a.SessionID, a.Steps, a.StepID)
	case "reset":
		return l.rewind(a.SessionID, 0, new(int64))
	case "branch":
		return l.branch(a.SessionID, a.Name, a.StepID)
	case "import":
		return l.importRun(a.Content, a.Name)
	}
	return run{}, fmt.Errorf("there is no verb %q", verb)
}

// Choices implements [waymark.Engine], so that tools advertise the ids of the running table.
func (r *Runner) Choices(verb, argument string) []string {
	var ids []string
	switch verb + "." + argument {
	case "step.slot", "fire.trigger":
		for _, slot := range r.table.Slots() {
			ids = append(ids, string(slot.ID))
		}
	case "step.target":
		for _, rule := range r.table.file.Rules {
			ids = append(ids, texts(rule.To)...)
		}
		slices.Sort(ids)
	}
	return slices.Compact(ids)
}
