package machine

import (
	"cmp"
	"encoding/json"
	"time"
)

// Step is a recorded step, with names in the call's language.
type Step struct {
	Number         int64        `json:"number"`  // its place on the run's path, from 1
	ID             int64        `json:"step_id"` // within the run
	Outcome        Outcome      `json:"outcome"`
	OutcomeName    string       `json:"outcome_name"`
	Domain         DomainID     `json:"domain"`
	DomainName     string       `json:"domain_name"`
	Slot           SlotID       `json:"slot,omitempty"` // "" when none was asked for and all were blocked
	SlotName       string       `json:"slot_name,omitempty"`
	From           PositionID   `json:"from"`
	FromName       string       `json:"from_name"`
	To             PositionID   `json:"to,omitempty"` // "" when it is open or blocked
	ToName         string       `json:"to_name,omitempty"`
	Target         PositionID   `json:"target,omitempty"`
	Candidates     []PositionID `json:"candidates"`
	CandidateNames []string     `json:"candidate_names"`
	Triggers       []string     `json:"triggers"`
	Why            string       `json:"why,omitempty"`
	NewGround      bool         `json:"new_ground"`
	Source         string       `json:"source"`
	At             time.Time    `json:"at"`
	SessionID      int64        `json:"session_id"`
}

// Trend is what the last steps of a run add up to.
type Trend string

// A run is Fresh before its first step, Finding while a recent step found new
// ground, Settling while one moved, and else Stuck.
const (
	Fresh    Trend = "fresh"
	Finding  Trend = "finding"
	Settling Trend = "settling"
	Stuck    Trend = "stuck"
)

// window is how many steps the measures cover.
const window = 5

// Measures describes the last five steps of a run.
type Measures struct {
	Window    int    `json:"window"`     // how many steps there were
	NewGround int    `json:"new_ground"` // how many landed where no domain had stood
	Slots     int    `json:"slots"`      // how many different ones they used
	Domains   int    `json:"domains"`
	Visited   int    `json:"visited"` // positions stood on along the whole path
	Trend     Trend  `json:"trend"`
	TrendName string `json:"trend_name"`
}

// Status is where a run stands, with names in the call's language.
type Status struct {
	SessionID     int64                   `json:"session_id"`
	SessionName   string                  `json:"session_name"`
	Domain        DomainID                `json:"domain"` // whose turn it is
	DomainName    string                  `json:"domain_name"`
	Position      PositionID              `json:"position"`
	PositionName  string                  `json:"position_name"`
	Finished      bool                    `json:"finished"`
	Steps         int64                   `json:"steps"`
	Positions     map[DomainID]PositionID `json:"positions"`
	PositionNames map[DomainID]string     `json:"position_names"`
	Last          *Step                   `json:"last"`
	Measures      Measures                `json:"measures"`
}

type namedSlot struct {
	Slot     SlotID `json:"slot"`
	SlotName string `json:"slot_name"`
}

func (w words) step(session int64, n node) Step {
	step := Step{
		Number: n.depth, ID: n.id, SessionID: session,
		Outcome: n.Outcome, OutcomeName: outcomeNames[n.Outcome].In(w.lang),
		Domain: n.Domain, DomainName: w.domainName(n.Domain),
		Slot: n.Slot, SlotName: w.slotName(n.Slot),
		From: n.From, FromName: w.positionName(n.From),
		To: n.To, ToName: w.positionName(n.To),
		Target: n.Target, Candidates: n.Candidates, CandidateNames: w.positionNames(n.Candidates),
		NewGround: n.NewGround, Source: n.Source, At: n.At,
	}
	rule, _ := w.Rule(n.From, n.Slot)
	step.Triggers = rule.Via[n.To]
	if n.Outcome == Blocked {
		step.Why = cmp.Or(n.Why, w.why(n.From, n.Slot))
	}
	return step
}

// status describes a run in state s, whose path ends with the recent steps.
func (w words) status(r run, s state, recent []node) Status {
	status := Status{
		SessionID: r.number, SessionName: r.name,
		Domain: s.Turn, DomainName: w.domainName(s.Turn),
		Position: s.here(), PositionName: w.positionName(s.here()),
		Finished: w.finished(s), Steps: r.depth,
		Positions: s.Positions, PositionNames: map[DomainID]string{},
		Measures: measure(recent),
	}
	for domain, position := range s.Positions {
		status.PositionNames[domain] = w.positionName(position)
	}
	if len(recent) > 0 {
		status.Last = new(w.step(r.number, recent[len(recent)-1]))
	}
	status.Measures.Visited, status.Measures.TrendName = len(s.Visited), trendNames[status.Measures.Trend].In(w.lang)
	return status
}

func measure(recent []node) Measures {
	m := Measures{Window: len(recent), Trend: Stuck}
	slots, domains := map[SlotID]bool{}, map[DomainID]bool{}
	for _, n := range recent {
		if domains[n.Domain] = true; n.Slot != "" {
			slots[n.Slot] = true
		}
		if n.NewGround {
			m.NewGround++
		}
		if n.Outcome.lands() && n.To != n.From {
			m.Trend = Settling
		}
	}
	switch m.Slots, m.Domains = len(slots), len(domains); {
	case len(recent) == 0:
		m.Trend = Fresh
	case m.NewGround > 0:
		m.Trend = Finding
	}
	return m
}

// marshal is [json.Marshal] for the result of a call that may have failed.
func marshal[T any](result T, err error) (json.RawMessage, error) {
	if err != nil {
		return nil, err
	}
	return json.Marshal(result)
}
