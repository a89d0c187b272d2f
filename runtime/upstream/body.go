package upstream

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"mime"
	"mime/multipart"
	"net/textproto"
	"strings"

	"github.com/waymark/waymark/runtime/internal/jsontree"
	"github.com/waymark/waymark/runtime/internal/phrase"
	"github.com/waymark/waymark/runtime/waymark"
)

// member is a part of a body, and how it is written.
type member struct {
	param
	value *jsontree.Node
}

// body returns no bytes when the argument that is the whole body was left out.
func (k *call) body() (data []byte, contentType string, err error) {
	whole, name := &jsontree.Node{Kind: jsontree.Object}, ""
	var members []member
	for _, p := range k.Params {
		switch value := k.args.Get(p.Arg); {
		case p.In == "whole" && value == nil:
			return nil, "", nil
		case p.In == "whole":
			whole, name = value, p.Arg
			for i := range value.Items {
				members = append(members, member{param{Arg: p.Arg, Name: value.Items[i].Key, Explode: true}, &value.Items[i]})
			}
		case p.In == "body" && value != nil:
			whole.Set(p.Name, *value)
			members = append(members, member{p, value})
		}
	}
	switch k.Encoding {
	case "form":
		var pairs []pair
		for _, m := range members {
			pairs = append(pairs, m.pairs(m.value, escape)...)
		}
		return append([]byte{}, join(pairs, "&")...), cmp.Or(k.ContentType, "application/x-www-form-urlencoded"), nil
	case "multipart":
		return k.multipart(members)
	case "raw":
		f, err := k.file(name, whole)
		return f.data, cmp.Or(f.contentType, k.ContentType, "application/octet-stream"), err
	}
	return whole.Append(nil), cmp.Or(k.ContentType, "application/json"), nil
}

func (k *call) multipart(members []member) ([]byte, string, error) {
	var body bytes.Buffer
	w := multipart.NewWriter(&body)
	for _, m := range members {
		values := []jsontree.Node{*m.value}
		if m.value.Kind == jsontree.List && (m.Explode || m.Style == "file") {
			values = m.value.Items
		}
		for i := range values {
			if err := k.part(w, m.param, &values[i]); err != nil {
				return nil, "", err
			}
		}
	}
	err := w.Close()
	return body.Bytes(), w.FormDataContentType(), err
}

// inQuotes writes a part's names as browsers do. Few servers read the filename* that package mime would write.
var inQuotes = strings.NewReplacer(`"`, "%22", "\r", "%0D", "\n", "%0A", `\`, `\\`)

func (k *call) part(w *multipart.Writer, p param, value *jsontree.Node) error {
	header, disposition := textproto.MIMEHeader{}, `form-data; name="`+inQuotes.Replace(p.Name)+`"`
	var data []byte
	switch {
	case value.Kind == jsontree.Null, value.Kind == jsontree.List && len(value.Items) == 0 && p.Style != "json":
		return nil
	case p.Style == "file":
		f, err := k.file(p.Arg, value)
		if err != nil {
			return err
		}
		data = f.data
		disposition += `; filename="` + inQuotes.Replace(cmp.Or(f.name, p.Name)) + `"`
		header.Set("Content-Type", cmp.Or(f.contentType, "application/octet-stream"))
	case p.Style == "json" || p.Style == "deepObject" && value.Kind == jsontree.List || value.Kind == jsontree.Object:
		data = value.Append(nil)
		header.Set("Content-Type", "application/json")
	default:
		p.Explode = false
		data = []byte(p.pairs(value, asIs)[0].value)
	}
	header.Set("Content-Disposition", disposition)
	part, err := w.CreatePart(header)
	if err == nil {
		_, err = part.Write(data)
	}
	return err
}

type file struct {
	name, contentType string
	data              []byte
}

var (
	notBase64    = phrase.Phrase{En: "is not base64", Zh: "不是合法的 base64"}
	notMediaType = phrase.Phrase{En: "is not a media type, such as image/png", Zh: "不是媒体类型，应形如 image/png"}
	textOrBase64 = phrase.Phrase{En: "needs either text or base64", Zh: "text 和 base64 须给出且只给出一个"}
)

// file reads a string as text, or an object of name, content_type, and text or base64.
func (k *call) file(arg string, value *jsontree.Node) (file, error) {
	if value.Kind != jsontree.Object {
		return file{data: append([]byte{}, text(value)...)}, nil
	}
	f := file{value.Get("name").Str(), value.Get("content_type").Str(), append([]byte{}, value.Get("text").Str()...)}
	if (value.Get("text") == nil) == (value.Get("base64") == nil) {
		return f, waymark.InvalidField(arg, textOrBase64.In(k.lang))
	}
	if f.contentType != "" {
		mediaType, params, err := mime.ParseMediaType(f.contentType)
		if err != nil {
			return f, waymark.InvalidField(arg+".content_type", notMediaType.In(k.lang))
		}
		f.contentType = mime.FormatMediaType(mediaType, params)
	}
	if encoded := value.Get("base64"); encoded != nil {
		var err error
		if f.data, err = base64.StdEncoding.DecodeString(encoded.Text); err != nil {
			return f, waymark.InvalidField(arg+".base64", notBase64.In(k.lang))
		}
	}
	return f, nil
}
