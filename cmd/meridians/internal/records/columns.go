package records

import (
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"time"
)

// unixTime scans Unix seconds.
type unixTime struct{ to *time.Time }

func (u unixTime) Scan(value any) error {
	seconds, ok := value.(int64)
	if !ok {
		return fmt.Errorf("a stored time is a %T", value)
	}
	*u.to = time.Unix(seconds, 0).UTC()
	return nil
}

// jsonList is a list that a column holds as JSON.
type jsonList[T any] []T

func (l jsonList[T]) Value() (driver.Value, error) {
	data, err := json.Marshal(l)
	return string(data), err
}

func (l *jsonList[T]) Scan(value any) error {
	text, ok := value.(string)
	if !ok {
		return fmt.Errorf("a stored list is a %T", value)
	}
	return json.Unmarshal([]byte(text), l)
}
