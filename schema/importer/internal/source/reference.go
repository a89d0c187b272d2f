package source

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

const (
	maxHops      = 32
	maxFiles     = 20_000
	fetchTimeout = 30 * time.Second
)

// fileSet holds the files of one document, each read once.
type fileSet struct {
	files map[string]*file                        // by clean path or by URL
	left  int64                                   // bytes that may still be read
	fetch func(url string) (io.ReadCloser, error) // nil unless remote references are allowed
}

type file struct {
	set     *fileSet
	name    string
	url     *url.URL // nil for a local file
	root    *yaml.Node
	err     error
	members map[*yaml.Node]map[string]Node // of the objects that pointers have led through
}

func (s *fileSet) add(name string, at *url.URL) *file {
	f := &file{set: s, name: name, url: at, members: map[*yaml.Node]map[string]Node{}}
	if at == nil {
		name = filepath.Clean(name)
	}
	s.files[name] = f
	return f
}

// Ref returns the reference that the node is, or "".
func (n Node) Ref() string { return n.Get("$ref").Str() }

// Follow returns what a reference leads to, and any other node as it is.
func (n Node) Follow() (Node, error) {
	for range maxHops {
		ref := n.Ref()
		if ref == "" {
			return n, nil
		}
		location, pointer, _ := strings.Cut(ref, "#")
		f, err := n.file.refer(location)
		switch {
		case errors.Is(err, errRemote):
			return n, n.Errorf("the reference %.200q is remote; pass --remote-refs to follow it", ref)
		case err != nil:
			return n, n.Errorf("the reference %.200q leads nowhere: %.300v", ref, err)
		}
		target := f.point(pointer)
		if !target.Exists() {
			return n, n.Errorf("the reference %.200q leads nowhere", ref)
		}
		n = target
	}
	return n, n.Errorf("the reference %.200q leads only to other references", n.Ref())
}

// Lookup returns what a reference leads to that is written as a plain string, as in a discriminator's mapping.
func (n Node) Lookup() (Node, error) {
	key := &yaml.Node{Kind: yaml.ScalarNode, Value: "$ref"}
	return n.child(&yaml.Node{Kind: yaml.MappingNode, Line: n.value.Line, Column: n.value.Column, Content: []*yaml.Node{key, n.value}}).Follow()
}

var errRemote = errors.New("the reference is remote")

// refer returns the file that a reference in f names. One in a remote file never names a local one.
func (f *file) refer(location string) (*file, error) {
	if location == "" {
		return f, nil
	}
	var at *url.URL
	name := filepath.FromSlash(unescape(location))
	if f.url != nil || strings.Contains(location, "://") {
		var err error
		if f.set.fetch == nil {
			return nil, errRemote
		} else if at, err = url.Parse(location); err != nil {
			return nil, err
		} else if f.url != nil {
			at = f.url.ResolveReference(at)
		}
		name = at.String()
	} else if !filepath.IsAbs(name) {
		name = filepath.Join(filepath.Dir(f.name), name)
	}
	other := f.set.files[name]
	if other == nil {
		if len(f.set.files) >= maxFiles {
			return nil, fmt.Errorf("a document may refer to %d files", maxFiles)
		}
		other = f.set.add(name, at)
		other.root, other.err = other.load()
	}
	return other, other.err
}

func (f *file) load() (*yaml.Node, error) {
	open := openRegular
	if f.url != nil {
		open = f.set.fetch
	}
	in, err := open(f.name)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	data, err := f.set.read(in)
	if err != nil {
		return nil, err
	}
	return parse(data)
}

func openRegular(path string) (io.ReadCloser, error) {
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("there is no file %s", strings.Trim(strconv.Quote(path), `"`))
	}
	return os.Open(path)
}

func fetch(ctx context.Context, url string) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	reply, err := (&http.Client{Timeout: fetchTimeout}).Do(request)
	if err != nil {
		return nil, err
	}
	if reply.StatusCode != http.StatusOK {
		return nil, errors.Join(fmt.Errorf("the server answered %d", reply.StatusCode), reply.Body.Close())
	}
	return reply.Body, nil
}

// unescape leaves a % that starts no escape as it is.
func unescape(s string) string {
	if plain, err := url.PathUnescape(s); err == nil {
		return plain
	}
	return s
}

var tildes = strings.NewReplacer("~1", "/", "~0", "~")

// point follows a JSON pointer. It allows for a missing first slash.
func (f *file) point(pointer string) Node {
	n := Node{file: f, value: f.root}
	if pointer = strings.TrimPrefix(pointer, "/"); pointer == "" {
		return n
	}
	for step := range strings.SplitSeq(pointer, "/") {
		if f.members[n.value] == nil {
			members := map[string]Node{}
			for name, member := range n.Members() {
				members[name] = member
			}
			for i, item := range n.Items() {
				members[strconv.Itoa(i)] = item
			}
			f.members[n.value] = members
		}
		n = n.child(f.members[n.value][tildes.Replace(unescape(step))].value)
	}
	return n
}
