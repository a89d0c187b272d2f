module: "github.com/waymark/waymark/schema"
language: version: "v0.17.0"
