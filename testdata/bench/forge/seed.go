package forge

import (
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/waymark/waymark/testdata/gitea"
)

// seedInto puts the world into a new server through its API, and saves that server's data in folder.
func seedInto(program, folder string, log io.Writer) (token []byte, err error) {
	installed, err := gitea.Install(gitea.Options{Program: program, Log: log})
	if err != nil {
		return nil, err
	}
	defer installed.Close()
	s := seeder{Server: &Server{Server: installed}}
	if s.Token, err = s.AddUser(people[0], "--admin"); err != nil {
		return nil, err
	}
	if _, err := s.Start(); err != nil {
		return nil, err
	}
	s.organization()
	for _, r := range world {
		s.repository(r)
	}
	if s.err != nil {
		return nil, fmt.Errorf("seeding Gitea: %w", s.err)
	}
	if err := os.RemoveAll(folder); err != nil {
		return nil, err
	}
	return []byte(s.Token), s.Save(folder)
}

// seeder keeps its first error, and sends nothing after it.
type seeder struct {
	*Server
	err error
}

// object is the body of a request.
type object map[string]any

// post creates something as a user, and returns its id.
func (s *seeder) post(user, path string, body object) int64 {
	var data []byte
	var made struct{ ID int64 }
	if s.err == nil {
		data, s.err = json.Marshal(body)
	}
	if s.err == nil {
		data, s.err = s.Send("POST "+path+"?sudo="+user, data)
	}
	if s.err == nil {
		s.err = json.Unmarshal(data, &made)
	}
	return made.ID
}

func (s *seeder) send(route, body string) {
	if s.err == nil {
		_, s.err = s.Send(route, []byte(body))
	}
}

func (s *seeder) organization() {
	admin := people[0]
	s.post(admin, "/orgs", object{"username": org})
	team := s.post(admin, "/orgs/"+org+"/teams", object{
		"name": "developers", "permission": "write", "includes_all_repositories": true,
		"units": []string{"repo.code", "repo.issues", "repo.pulls", "repo.releases"},
	})
	for _, name := range people[1:] {
		s.post(admin, "/admin/users", object{"username": name, "email": name + "@example.com", "password": rand.Text(), "must_change_password": false})
		s.send(fmt.Sprintf("PUT /teams/%d/members/%s", team, name), "")
	}
}

func (s *seeder) repository(r repository) {
	admin, path := people[0], r.path()
	s.post(admin, "/orgs/"+org+"/repos", object{"name": r.name, "description": "The " + r.name + " of Acme.", "auto_init": true, "default_branch": "main"})
	ids := map[string]int64{} // of labels and milestones, by name
	for _, l := range labels {
		ids[l.name] = s.post(admin, path+"/labels", object{"name": l.name, "color": "#336699"})
	}
	for _, m := range r.milestones {
		ids[m.title] = s.post(admin, path+"/milestones", object{"title": m.title, "due_on": m.due + "T12:00:00Z"})
	}
	for _, i := range r.issues {
		var labelIDs []int64
		for _, name := range i.labels {
			labelIDs = append(labelIDs, ids[name])
		}
		s.post(i.author, path+"/issues", object{
			"title": i.title, "body": i.body, "labels": labelIDs, "milestone": ids[i.milestone], "assignees": strings.Fields(i.assignee), "closed": i.closed,
		})
		for _, c := range i.comments {
			s.post(c.author, fmt.Sprintf("%s/issues/%d/comments", path, i.number), object{"body": c.body})
		}
	}
	for _, p := range r.pulls {
		s.pull(r, p)
	}
	for _, tag := range r.releases {
		s.post(admin, path+"/releases", object{"tag_name": tag, "name": r.name + " " + tag, "target_commitish": "main", "body": "Fixes and small improvements."})
	}
}

func (s *seeder) pull(r repository, p pull) {
	path, title := r.path(), "Fix: "+r.issues[p.fixes-1].title
	var files []object
	for n := range p.files {
		files = append(files, object{"operation": "create", "path": fmt.Sprintf("notes/%d-%d.md", p.number, n), "content": base64.StdEncoding.EncodeToString([]byte(title + "\n"))})
	}
	s.post(p.author, path+"/contents", object{"new_branch": p.branch, "message": title, "files": files})
	s.post(p.author, path+"/pulls", object{"title": title, "body": fmt.Sprintf("Fixes #%d.", p.fixes), "head": p.branch, "base": "main"})
	if p.review != "" {
		reviewer := people[(slices.Index(people, p.author)+1)%len(people)]
		s.post(reviewer, fmt.Sprintf("%s/pulls/%d/reviews", path, p.number), object{"event": p.review, "body": "I have read it through."})
	}
	if p.closed {
		s.send(fmt.Sprintf("PATCH %s/pulls/%d", path, p.number), `{"state":"closed"}`)
	}
}

func (r repository) path() string { return "/repos/" + org + "/" + r.name }
