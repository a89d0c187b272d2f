package forge

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/waymark/waymark/testdata/gitea"
)

// Server is a running Gitea that holds the world.
type Server struct {
	*gitea.Server
	Token    string // of the agent's user
	Document []byte // the API's Swagger document
}

// Start runs program on a copy of the seeded data. That data is made once for
// each world, and kept in a folder below cache. The server prints to log.
func Start(program, cache string, log io.Writer) (*Server, error) {
	digest := sha256.Sum256(fmt.Append(nil, people, labels, world))
	kept := filepath.Join(cache, fmt.Sprintf("seed-%x", digest[:6]))
	tokenFile := filepath.Join(kept, "token") // written last, so it marks a whole copy
	token, err := os.ReadFile(tokenFile)
	if errors.Is(err, fs.ErrNotExist) {
		if token, err = seedInto(program, filepath.Join(kept, "data"), log); err == nil {
			err = os.WriteFile(tokenFile, token, 0o600)
		}
	}
	if err != nil {
		return nil, err
	}
	installed, err := gitea.Install(gitea.Options{Program: program, Data: filepath.Join(kept, "data"), Log: log})
	if err != nil {
		return nil, err
	}
	s := &Server{Server: installed, Token: string(token)}
	if s.Document, err = s.Start(); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// API returns the URL that the document's paths are relative to.
func (s *Server) API() string { return s.URL + "/api/v1" }

// Send makes a request such as "GET /user", which must succeed, and returns the reply's body.
func (s *Server) Send(route string, body []byte) ([]byte, error) {
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequest(method, s.API()+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "token "+s.Token)
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode >= http.StatusMultipleChoices {
		err = fmt.Errorf("%s: %s: %.300s", route, response.Status, reply)
	}
	return reply, err
}

// get reads a path of the API into a T.
func get[T any](s *Server, path string) (value T, err error) {
	reply, err := s.Send("GET "+path, nil)
	if err == nil {
		err = json.Unmarshal(reply, &value)
	}
	return value, err
}
