package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"

	"github.com/waymark/waymark/cmd/maked/internal/corpus"
	"github.com/waymark/waymark/generated/maked"
	"github.com/waymark/waymark/runtime/machine"
	"github.com/waymark/waymark/runtime/waymark"
)

// sourcePrefix and a document's id are the source of the step that it drove.
const sourcePrefix = "research:"

func (s service) Research(ctx context.Context, args maked.ResearchArgs) (maked.ResearchResult, error) {
	rest, total, err := s.documentsAfter(ctx, "cursor", args.Cursor)
	if err != nil {
		return maked.ResearchResult{}, err
	}
	page := maked.ResearchResult{Total: int64(total)}
	rest, page.NextCursor = waymark.Cut(rest, args.Limit, func(doc corpus.Document) string { return doc.ID })
	for _, doc := range rest {
		page.Items = append(page.Items, s.mapping.read(doc, waymark.Lang(ctx)))
	}
	return page, nil
}

func (s service) ResearchDrive(ctx context.Context, args maked.ResearchDriveArgs) (drive maked.ResearchDriveResult, err error) {
	var after string
	if args.After != nil {
		after = *args.After
	}
	if args.SessionID != nil {
		drive.SessionID = *args.SessionID
	}
	// The run is fixed here, so that a switch by another call cannot split the drive.
	status, err := s.loop.Status(ctx, drive.SessionID)
	if err != nil {
		return drive, err
	}
	drive.SessionID = status.SessionID
	rest, _, err := s.documentsAfter(ctx, "after", after)
	if err != nil {
		return drive, err
	}
	batch := rest[:min(len(rest), int(args.Limit))]
	for _, doc := range batch {
		driven, err := s.take(ctx, drive.SessionID, doc)
		if err != nil {
			return drive, interrupted(ctx, drive, doc, err)
		}
		drive.Documents = append(drive.Documents, driven)
		switch driven.Outcome {
		case maked.DrivenOutcomeMoved, maked.DrivenOutcomeHeld, maked.DrivenOutcomeSame:
			drive.Landed++
		case maked.DrivenOutcomeOpen:
			drive.Open++
		case maked.DrivenOutcomeBlocked:
			drive.Blocked++
		case maked.DrivenOutcomeSkipped:
			drive.Skipped++
		}
	}
	if drive.Remaining = int64(len(rest) - len(batch)); drive.Remaining > 0 {
		drive.After = &batch[len(batch)-1].ID
	}
	return drive, nil
}

// take makes the step that a document drives, if it drives one.
func (s service) take(ctx context.Context, sessionID int64, doc corpus.Document) (maked.Driven, error) {
	reading := s.mapping.read(doc, waymark.Lang(ctx))
	if reading.Slot == nil {
		return maked.Driven{Reading: reading, Outcome: maked.DrivenOutcomeSkipped}, nil
	}
	step, err := s.loop.Step(ctx, machine.StepRequest{SessionID: sessionID, Slot: *reading.Slot, Source: sourcePrefix + doc.ID})
	return maked.Driven{
		Reading: reading, Outcome: maked.DrivenOutcome(step.Outcome), StepID: &step.ID,
		Domain: unlessEmpty(step.Domain), From: unlessEmpty(step.From), To: unlessEmpty(step.To), Why: unlessEmpty(step.Why),
	}, err
}

// interrupted words the failure of a drive that has already taken documents.
func interrupted(ctx context.Context, drive maked.ResearchDriveResult, at corpus.Document, cause error) error {
	if len(drive.Documents) == 0 {
		return cause
	}
	refusal := waymark.Error{Code: waymark.Internal}
	if known, ok := errors.AsType[*waymark.Error](cause); ok {
		refusal.Code, refusal.Message = known.Code, known.Message+" "
	} else {
		slog.ErrorContext(ctx, "a drive stopped", "document", at.ID, "err", cause)
	}
	refusal.Message += fmt.Sprintf(inLang(ctx,
		"The drive stopped at %q. Steps recorded before it, which run %d keeps: %d. To go on, drive again with after set to %q.",
		"走到 %q 时中断。第 %d 局里此前记下的 %d 步仍然有效；把 after 设为 %q 即可接着走。"),
		at.ID, drive.SessionID, drive.Landed+drive.Open+drive.Blocked, drive.Documents[len(drive.Documents)-1].Reading.Document)
	return &refusal
}

// documentsAfter reads the corpus, and returns what follows the document with
// an id (for "", all of it) and the size of the whole.
func (s service) documentsAfter(ctx context.Context, argument, id string) (rest []corpus.Document, total int, err error) {
	all, err := s.corpus.Documents(ctx)
	if err != nil {
		return nil, 0, waymark.Upstream.Errorf(inLang(ctx, "The corpus cannot be read: %v", "语料读不出来：%v"), err)
	}
	i := slices.IndexFunc(all, func(doc corpus.Document) bool { return doc.ID == id })
	if i < 0 && id != "" {
		return nil, 0, waymark.InvalidField(argument, inLang(ctx, "names no document that the corpus now holds", "所指的文档不在现在的语料里"))
	}
	return all[i+1:], len(all), nil
}
