package plane

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"fmt"
	"time"

	"github.com/waymark/waymark/cmd/internal/sqlrows"
	api "github.com/waymark/waymark/generated/meridians-central"
	"github.com/waymark/waymark/runtime/fold"
	"github.com/waymark/waymark/runtime/waymark"
)

// maxVersionBytes bounds the snapshots of one version, all together.
const maxVersionBytes = 2 << 20

// Digest returns the digest of a version: SHA-256 over each part's name and
// content, each after its length in bytes and a colon.
func Digest(parts api.Parts) string {
	sum := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(sum, "%d:%s%d:%s", len(part.Name), part.Name, len(part.Content), part.Content)
	}
	return fmt.Sprintf("sha256:%x", sum.Sum(nil))
}

// ExchangePublish makes a listing, or adds a version to one.
func (p *Plane) ExchangePublish(ctx context.Context, args api.ExchangePublishArgs) (listing api.Listing, err error) {
	size := 0
	for _, part := range args.Parts {
		size += len(part.Content)
	}
	if size > maxVersionBytes {
		return listing, waymark.TooLarge.Errorf("The snapshots come to %d bytes, and a version holds at most %d.", size, maxVersionBytes)
	}
	err = p.db.Tx(ctx, func(tx *sql.Tx) error {
		id, err := p.publish(ctx, tx, args)
		if err == nil {
			listing, err = p.listing(ctx, tx, id)
		}
		return err
	})
	return listing, err
}

func (p *Plane) publish(ctx context.Context, tx *sql.Tx, args api.ExchangePublishArgs) (api.ListingID, error) {
	card, err := p.nextVersion(ctx, tx, args)
	if err != nil {
		return 0, err
	}
	// A later version that leaves the summary or the topic empty keeps the old one.
	var summary, topic string
	err = tx.QueryRowContext(ctx, `
		UPDATE central_listings SET version = $1, title = $2,
			summary = coalesce(nullif($3, ''), summary), topic = coalesce(nullif($4, ''), topic)
		WHERE id = $5 RETURNING summary, topic`, card.Version, args.Title, args.Summary, args.Topic, card.ListingID).Scan(&summary, &topic)
	if err != nil {
		return 0, err
	}
	folded := fold.Text(string(args.Title) + "\n" + summary + "\n" + topic)
	if _, err := tx.ExecContext(ctx, `UPDATE central_listings SET folded = $1 WHERE id = $2`, folded, card.ListingID); err != nil {
		return 0, err
	}
	if _, err := tx.ExecContext(ctx, `INSERT INTO central_versions (listing, version, digest, note, published_at) VALUES ($1, $2, $3, $4, $5)`,
		card.ListingID, card.Version, Digest(args.Parts), args.Note, time.Now().Unix()); err != nil {
		return 0, err
	}
	for i, part := range args.Parts {
		if _, err := tx.ExecContext(ctx, `INSERT INTO central_parts (listing, version, position, name, digest, content) VALUES ($1, $2, $3, $4, $5, $6)`,
			card.ListingID, card.Version, i, part.Name, fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(part.Content))), part.Content); err != nil {
			return 0, err
		}
	}
	return card.ListingID, nil
}

// nextVersion returns the listing that args publish to, which it makes if they name none, at the number of the new version.
func (p *Plane) nextVersion(ctx context.Context, tx *sql.Tx, args api.ExchangePublishArgs) (card api.ShelfCard, err error) {
	kind := api.ListingKindModel
	if len(args.Parts) > 1 {
		kind = api.ListingKindCollection
	}
	if args.ListingID != nil {
		if card, err = p.owned(ctx, tx, *args.ListingID); err != nil {
			return card, err
		}
		if card.Kind == api.ListingKindModel && kind != card.Kind {
			return card, waymark.Conflict.Errorf("Listing %d is a model, which holds one record. Publish a collection as a new listing.", card.ListingID)
		}
		card.Version++
		return card, nil
	}
	if err := enrol(ctx, tx, p.director(ctx)); err != nil {
		return card, err
	}
	err = tx.QueryRowContext(ctx, `
		INSERT INTO central_listings (director, kind, visibility, version, title, summary, topic, folded)
		VALUES ($1, $2, 'snapshot', 1, '', '', '', '') RETURNING id, version`, p.director(ctx), kind).Scan(&card.ListingID, &card.Version)
	return card, err
}

// ExchangeAdopt hands over a version with the digest that was taken when it was published.
func (p *Plane) ExchangeAdopt(ctx context.Context, args api.ExchangeAdoptArgs) (result api.ExchangeAdoptResult, err error) {
	err = p.db.Tx(ctx, func(tx *sql.Tx) error {
		card, err := p.card(ctx, tx, args.ListingID)
		if err != nil {
			return err
		}
		result = api.ExchangeAdoptResult{ListingID: card.ListingID, Title: card.Title, Version: card.Version}
		if args.Version != nil {
			if result.Version = *args.Version; result.Version > card.Version {
				return waymark.NotFound.Errorf("Listing %d has no version %d; its newest is %d.", card.ListingID, result.Version, card.Version)
			}
		}
		const ofVersion = ` WHERE listing = $1 AND version = $2`
		if err := tx.QueryRowContext(ctx, `SELECT digest FROM central_versions`+ofVersion, card.ListingID, result.Version).Scan(&result.Digest); err != nil {
			return err
		}
		result.Parts, err = sqlrows.Collect(ctx, tx, func(part *api.Part) []any { return []any{&part.Name, &part.Content} },
			`SELECT name, content FROM central_parts`+ofVersion+` ORDER BY position`, card.ListingID, result.Version)
		if err != nil || card.Director == p.director(ctx) { // a director is not an adopter of their own listing
			return err
		}
		if err := enrol(ctx, tx, p.director(ctx)); err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `INSERT INTO central_adoptions (listing, director) VALUES ($1, $2) ON CONFLICT DO NOTHING`, card.ListingID, p.director(ctx))
		return err
	})
	return result, err
}

// ExchangeRate keeps one rating for each director and listing.
func (p *Plane) ExchangeRate(ctx context.Context, args api.ExchangeRateArgs) (summary api.ListingSummary, err error) {
	err = p.db.Tx(ctx, func(tx *sql.Tx) error {
		err := p.rate(ctx, tx, args)
		if err == nil {
			summary, err = seen(ctx, tx, p.director(ctx), args.ListingID, summaryColumns, summaryFields)
		}
		return err
	})
	return summary, err
}

func (p *Plane) rate(ctx context.Context, tx *sql.Tx, args api.ExchangeRateArgs) error {
	card, err := p.card(ctx, tx, args.ListingID)
	if err != nil {
		return err
	}
	if card.Director == p.director(ctx) {
		return waymark.Conflict.Errorf("Listing %d is your own, so you cannot rate it.", card.ListingID)
	}
	if err := enrol(ctx, tx, p.director(ctx)); err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `INSERT INTO central_ratings (listing, director, stars) VALUES ($1, $2, $3)
		ON CONFLICT DO UPDATE SET stars = excluded.stars`, card.ListingID, p.director(ctx), args.Stars)
	return err
}
