package main

import "github.com/waymark/waymark/runtime/store"

// migrations only ever grow. The tables named *_words hold what the package
// terms makes of a row, so a change to that package needs a step that refills them.
var migrations = []store.Migration{{SQL: `
CREATE TABLE projects (id INTEGER PRIMARY KEY, title TEXT NOT NULL);

CREATE TABLE topics (
	id         INTEGER PRIMARY KEY,
	slug       TEXT NOT NULL UNIQUE,
	title      TEXT NOT NULL,
	summary    TEXT NOT NULL,
	project_id INTEGER REFERENCES projects,
	body       TEXT NOT NULL,
	files      TEXT NOT NULL -- JSON
);

CREATE TABLE collections (
	id         INTEGER PRIMARY KEY,
	title      TEXT NOT NULL,
	project_id INTEGER REFERENCES projects,
	criterion  TEXT NOT NULL
);

CREATE TABLE cards (
	id            INTEGER PRIMARY KEY,
	project_id    INTEGER NOT NULL REFERENCES projects,
	title         TEXT NOT NULL,
	status        TEXT NOT NULL,
	priority      INTEGER NOT NULL,
	waiting       INTEGER NOT NULL DEFAULT 0, -- dependencies that are not done
	ready         INTEGER GENERATED ALWAYS AS (status = 'todo' AND waiting = 0),
	body          TEXT NOT NULL,
	topic         TEXT REFERENCES topics (slug),
	collection_id INTEGER REFERENCES collections
);
CREATE INDEX cards_by_project ON cards (project_id, id);
CREATE INDEX cards_by_status ON cards (project_id, status, id);
CREATE INDEX cards_ready ON cards (project_id, id) WHERE ready;
CREATE INDEX cards_next ON cards (project_id, priority, id) WHERE ready;

CREATE TABLE dependencies (
	card_id  INTEGER NOT NULL REFERENCES cards,
	needs_id INTEGER NOT NULL REFERENCES cards,
	PRIMARY KEY (card_id, needs_id)
) WITHOUT ROWID;
CREATE INDEX dependents ON dependencies (needs_id);

CREATE TABLE records (
	id            INTEGER PRIMARY KEY,
	collection_id INTEGER NOT NULL REFERENCES collections,
	title         TEXT NOT NULL,
	status        TEXT NOT NULL,
	note          TEXT NOT NULL,
	fields        TEXT NOT NULL, -- JSON
	remedy        TEXT NOT NULL  -- JSON
);
CREATE INDEX records_by_collection ON records (collection_id, id);
CREATE INDEX records_by_status ON records (collection_id, status, id);

CREATE TABLE connections (
	id       INTEGER PRIMARY KEY,
	provider TEXT NOT NULL UNIQUE,
	title    TEXT NOT NULL,
	digest   BLOB NOT NULL -- of the title and the operations
);

CREATE TABLE operations (
	id            INTEGER PRIMARY KEY,
	connection_id INTEGER NOT NULL REFERENCES connections,
	name          TEXT NOT NULL,
	summary       TEXT NOT NULL,
	method        TEXT NOT NULL,
	path          TEXT NOT NULL,
	required      TEXT NOT NULL, -- JSON
	optional      TEXT NOT NULL, -- JSON
	UNIQUE (connection_id, name)
);
CREATE INDEX operations_by_connection ON operations (connection_id, id);

CREATE VIRTUAL TABLE topics_words USING fts5(head, body, files, detail=column, ` + firstIndex + `);
CREATE VIRTUAL TABLE projects_words USING fts5(words, detail=none, ` + firstIndex + `);
CREATE VIRTUAL TABLE collections_words USING fts5(words, detail=none, ` + firstIndex + `);
CREATE VIRTUAL TABLE cards_words USING fts5(words, detail=none, ` + firstIndex + `);
CREATE VIRTUAL TABLE records_words USING fts5(words, detail=none, ` + firstIndex + `);
CREATE VIRTUAL TABLE connections_words USING fts5(words, detail=none, ` + firstIndex + `);
CREATE VIRTUAL TABLE operations_words USING fts5(words, detail=none, ` + firstIndex + `);

-- FTS5 can skip through a word's rows only once they fill several pages, so small pages let a rare term outrun a common one.
INSERT INTO cards_words (cards_words, rank) VALUES ('pgsz', 256);
INSERT INTO records_words (records_words, rank) VALUES ('pgsz', 256)`}}

const firstIndex = `content='', contentless_delete=1, tokenize='porter ascii'`
