package formats

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/crdbind/crdbind/internal/pattern"
)

// ParseDate reads a string of format date.
func ParseDate(text string) (time.Time, error) { return time.Parse(time.DateOnly, text) }

// isDateTime is laxer than RFC 3339: any character may stand before the fraction, and a second T ends the text.
func isDateTime(text string) bool {
	parts := strings.Split(strings.ToLower(text), "t")
	if _, err := ParseDate(parts[0]); err != nil || len(parts) < 2 {
		return false
	}
	return pattern.Compile(`^(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:.\d+)?(?:z|[+-]\d\d:\d\d)$`).MatchString(parts[1])
}

// ParseDateTime reads a string of format date-time for a rule. It refuses some that the format takes.
func ParseDateTime(text string) (time.Time, error) {
	if text == "" {
		return time.Unix(0, 0).UTC(), nil
	}
	if t, err := time.Parse(time.RFC3339, text); err == nil {
		return t, nil
	}
	return time.Parse("2006-01-02T15:04:05", text)
}

// durationUnits gives each unit's abbreviations, and the stem that its full names start with.
var durationUnits = []struct {
	length time.Duration
	short  []string
	stem   string
}{
	{time.Nanosecond, []string{"ns"}, "nano"},
	{time.Microsecond, []string{"us", "µs"}, "micro"},
	{time.Millisecond, []string{"ms"}, "milli"},
	{time.Second, []string{"s"}, "sec"},
	{time.Minute, []string{"m"}, "min"},
	{time.Hour, []string{"h", "hr"}, "hour"},
	{24 * time.Hour, []string{"d"}, "day"},
	{7 * 24 * time.Hour, []string{"w", "wk"}, "week"},
}

// ParseDuration reads a string of format duration: Go's syntax, or any text with a count and a unit in it.
func ParseDuration(text string) (time.Duration, error) {
	if exact, err := time.ParseDuration(text); err == nil {
		return exact, nil
	}
	var total time.Duration
	found := false
	for _, term := range pattern.Compile(`(\d+)\s*([A-Za-zµ]+)`).FindAllStringSubmatch(text, -1) {
		count, err := strconv.ParseInt(term[1], 10, 64)
		if err != nil {
			return 0, err
		}
		name := strings.ToLower(term[2])
		for _, unit := range durationUnits {
			if slices.Contains(unit.short, name) || strings.HasPrefix(name, unit.stem) {
				total, found = total+time.Duration(count)*unit.length, true
			}
		}
	}
	if !found {
		return 0, fmt.Errorf("%q is no duration", text)
	}
	return total, nil
}
