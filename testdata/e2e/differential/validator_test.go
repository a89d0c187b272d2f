package differential

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi2"
	"github.com/getkin/kin-openapi/openapi2conv"
	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"

	"github.com/waymark/waymark/schema/model"
)

// validator judges requests by the original document, as kin-openapi reads it.
type validator struct{ doc *openapi3.T }

func newValidator(t *testing.T, file string) validator {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	var v validator
	if head := (struct{ Swagger string }{}); json.Unmarshal(data, &head) == nil && head.Swagger != "" {
		v.doc, err = readSwagger(data)
	} else {
		v.doc, err = openapi3.NewLoader().LoadFromData(data)
	}
	if err != nil {
		t.Fatalf("the validator cannot read the document: %v", err)
	}
	// Credentials are not judged here, and a document may name a scheme that it does not declare.
	for _, item := range v.doc.Paths.Map() {
		for _, op := range item.Operations() {
			op.Security = openapi3.NewSecurityRequirements()
		}
	}
	return v
}

// readSwagger converts a Swagger 2.0 document. Some documents give the items of a reply's list
// as a list, which the validator cannot read, so such items are left unsaid.
func readSwagger(data []byte) (*openapi3.T, error) {
	var old openapi2.T
	if err := old.UnmarshalJSON(listedItems.ReplaceAll(data, []byte(`"items": {}, "x-items": [`))); err != nil {
		return nil, err
	}
	return openapi2conv.ToV3(&old)
}

var listedItems = regexp.MustCompile(`"items":\s*\[`)

func init() { openapi3filter.RegisterBodyDecoder("application/sdp", openapi3filter.PlainBodyDecoder) }

var hole = regexp.MustCompile(`\\\{([^{}/]*)\\\}`)

// check returns why a request is not a valid one of the operation at a route.
func (v validator) check(route model.Route, r *http.Request) error {
	var faults []error
	// A document may have several paths that differ only after a #, which is not sent.
	for path, item := range v.doc.Paths.Map() {
		if sent, _, _ := strings.Cut(path, "#"); sent != route.Path || item.GetOperation(r.Method) == nil {
			continue
		}
		values, err := pathValues(route.Path, r.URL)
		if err != nil {
			return err
		}
		if r.GetBody != nil {
			r.Body, _ = r.GetBody() // it reads from memory
		}
		err = openapi3filter.ValidateRequest(r.Context(), &openapi3filter.RequestValidationInput{
			Request: r, PathParams: values,
			Route: &routers.Route{Spec: v.doc, Path: path, PathItem: item, Method: r.Method, Operation: item.GetOperation(r.Method)},
			Options: &openapi3filter.Options{
				SkipSettingDefaults: true, RejectWhenRequestBodyNotSpecified: true,
			},
		})
		if err == nil {
			return nil
		}
		faults = append(faults, err)
	}
	if faults == nil {
		return fmt.Errorf("the document has no %s %s", r.Method, route.Path)
	}
	return errors.Join(faults...)
}

// pathValues returns what a URL has in each {name} of a path.
func pathValues(path string, sent *url.URL) (map[string]string, error) {
	path, _, _ = strings.Cut(path, "?")
	quoted := regexp.QuoteMeta(path)
	match := regexp.MustCompile("^" + hole.ReplaceAllString(quoted, "([^/]+)") + "$").FindStringSubmatch(sent.EscapedPath())
	if match == nil {
		return nil, fmt.Errorf("the path %s is not of the form %s", sent.EscapedPath(), path)
	}
	values := map[string]string{}
	for i, name := range hole.FindAllStringSubmatch(quoted, -1) {
		value, err := url.PathUnescape(match[i+1])
		if err != nil {
			return nil, err
		}
		values[strings.ReplaceAll(name[1], `\`, "")] = value
	}
	return values, nil
}
