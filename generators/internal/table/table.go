// Package table builds the tables of a generated document, whose rows refer to each other by number.
package table

import doc "github.com/waymark/waymark/schema/jsonschema/jsondoc"

// Table holds rows, each as one line.
type Table struct {
	Rows    doc.Array
	numbers map[doc.Raw]int
}

// Add returns the number of a row, which it adds if it is new.
func (t *Table) Add(row doc.Value) doc.Raw {
	line := doc.Raw(doc.Compact(row))
	if t.numbers == nil {
		t.numbers = map[doc.Raw]int{}
	}
	if _, ok := t.numbers[line]; !ok {
		t.numbers[line], t.Rows = len(t.Rows), append(t.Rows, line)
	}
	return doc.Int(t.numbers[line])
}

// Reserve returns the number of a new row, and the function that must write it.
func (t *Table) Reserve() (number doc.Raw, fill func(doc.Value)) {
	i := len(t.Rows)
	t.Rows = append(t.Rows, nil)
	return doc.Int(i), func(row doc.Value) { t.Rows[i] = doc.Raw(doc.Compact(row)) }
}
